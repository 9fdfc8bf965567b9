//! The main world's side: filling the draw list.

use crate::Throng;
use crate::cameras::Cameras;
use crate::plugin::Interpolating;
use crate::resource::WorldId;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use throng::Looks;
use throng::draw::{self, DrawList, PaletteId, TextureId};

/// How agents look, and the draw list that they are drawn through. An agent with an entity can have a look too.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Drawing {
    /// Holds the looks and the settings. The plugin begins and finishes its frames.
    pub list: DrawList,
    /// Which look each kind has, and the styles of single agents.
    pub looks: Looks,
    /// The z of layer 0. A batch lies at this plus its layer, and sorts with Bevy's sprites and meshes by that.
    pub z: f32,
    /// Only cameras that share one of these show it.
    pub render_layers: RenderLayers,
    pub(super) textures: Vec<Handle<Image>>,
    pub(super) palettes: Vec<Handle<Image>>,
    /// The world whose agents `looks` remembers.
    world: Option<WorldId>,
}

/// The making of a frame's draw list, in [`PostUpdate`] and in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawingSystems {
    /// Begins the frame for what the cameras see, and adds the simulation's things.
    Begin,
    /// For the game's systems that add sprites, particles or numbers to [`Drawing::list`].
    Add,
    /// Sorts, buries and batches.
    Finish,
}

impl Drawing {
    /// Names an image for the [`Frame`](draw::Frame)s of looks, and keeps it loaded. Until it has loaded, they are not
    /// drawn. It is read through its own sampler.
    pub fn add_texture(&mut self, image: Handle<Image>) -> TextureId {
        TextureId(place_of(image, &mut self.textures))
    }

    /// Names a palette for looks: an image whose top row lists colours of a sheet, and whose other rows each say what
    /// those become.
    pub fn add_palette(&mut self, image: Handle<Image>) -> PaletteId {
        PaletteId(place_of(image, &mut self.palettes))
    }

    fn follow(&mut self, throng: &Throng) {
        if self.world.replace(throng.id).is_some_and(|last| last != throng.id) {
            self.looks.forget_agents();
        }
    }
}

/// An image that is added twice keeps its number, so that its sprites share batches.
fn place_of(image: Handle<Image>, images: &mut Vec<Handle<Image>>) -> u32 {
    images.iter().position(|known| *known == image).unwrap_or_else(|| {
        images.push(image);
        images.len() - 1
    }) as u32
}

/// Runs after every step, so that a frame of several steps shows the deaths and attacks of all.
pub(crate) fn observe(throng: Res<Throng>, mut drawing: If<ResMut<Drawing>>) {
    drawing.follow(&throng);
    let Drawing { looks, list, .. } = &mut **drawing;
    looks.observe(&throng, list);
}

pub(super) fn begin(
    mut drawing: ResMut<Drawing>,
    throng: Option<Res<Throng>>,
    cameras: Cameras,
    time: Res<Time<Fixed>>,
    interpolating: Option<Res<Interpolating>>,
    mut last_error: Local<Option<throng::Error>>,
) {
    let view = cameras.bounds(&drawing.render_layers);
    let bounds = view.unwrap_or_default();
    let camera = draw::Camera::new(bounds.center(), bounds.size()).y_up(true);
    let alpha = throng.as_ref().filter(|_| interpolating.is_some()).map_or(1.0, |throng| throng.alpha(&time));
    let drawing = &mut *drawing;
    let outcome = drawing.list.begin(&camera, alpha).and_then(|()| {
        let Some(throng) = throng.filter(|_| view.is_some()) else { return Ok(()) };
        drawing.follow(&throng);
        throng.draw_on(&mut drawing.looks, &mut drawing.list, &crate::ComputeExecutor)
    });
    if let Err(error) = outcome
        && last_error.as_ref() != Some(&error)
    {
        log::warn!("the horde is not drawn: {error}");
        *last_error = Some(error);
    }
}

pub(super) fn finish(mut drawing: ResMut<Drawing>) {
    drawing.list.finish_on(&crate::ComputeExecutor);
}
