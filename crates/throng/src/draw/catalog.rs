//! The looks of a list, flattened into tables that a sprite can be made from in a few loads.

use glam::Vec2;

use super::clip::frame_number;
use super::{Blend, Frame, Look, LookId, PaletteId, Pose, TextureId};
use crate::error::{Error, check_count};

/// The GPU state that instances must share to be in one batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Material {
    pub(super) texture: TextureId,
    pub(super) blend: Blend,
    pub(super) palette: Option<PaletteId>,
}

impl Material {
    pub(super) fn plain(texture: TextureId) -> Self {
        Self { texture, blend: Blend::Alpha, palette: None }
    }
}

/// A frame at its look's scale. Vectors run right and down the image.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Template {
    /// World units.
    pub(super) size: Vec2,
    /// From the pivot to the centre, in world units.
    pub(super) offset: Vec2,
    pub(super) source: [u16; 4],
    /// The core's centre from the image's, as a share of the image's size.
    pub(super) core_offset: Vec2,
    /// As a share of the image's size. 0 if the frame hides nothing.
    pub(super) core_size: Vec2,
    pub(super) material: u32,
}

impl Template {
    /// No point of the image is farther than this from the pivot.
    fn reach(&self) -> f32 {
        (self.offset.abs() + self.size * 0.5).length()
    }
}

/// A clip, as a run of templates.
#[derive(Clone, Copy, Debug)]
struct Reel {
    first: u32,
    count: u32,
    frames_per_second: f32,
    looping: bool,
}

/// A look, with what follows from it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) look: Look,
    /// By pose; never empty.
    reels: Vec<Reel>,
    /// No frame, outline included, reaches farther than this from the position, at a sprite scale of 1.
    pub(super) body_reach: f32,
    /// World units from the position up to the top of the first frame.
    pub(super) height: f32,
    pub(super) shadow: Option<Template>,
    pub(super) bar_material: u32,
    /// The share of a flash that fades in a second.
    pub(super) flash_rate: f32,
}

impl Entry {
    /// The place in [`Catalog::templates`] of the frame to show.
    #[inline(always)]
    pub(super) fn template(&self, pose: Pose, time: f32) -> u32 {
        let reel = self.reels.get(usize::from(pose.0)).unwrap_or(&self.reels[0]);
        if reel.count == 1 {
            return reel.first;
        }
        reel.first + frame_number(time * reel.frames_per_second, reel.count, reel.looping)
    }

    /// Nothing of a sprite, its shadow and its bar lies farther than this from its position along either axis.
    fn reach(&self, scale: f32) -> f32 {
        let bar = self.look.bar.map_or(0.0, |bar| bar.gap.abs() + bar.size[0].max(bar.size[1]));
        self.body_reach.max(self.shadow.map_or(0.0, |shadow| shadow.reach())) * scale + bar
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    pub(super) entries: Vec<Entry>,
    pub(super) templates: Vec<Template>,
    pub(super) materials: Vec<Material>,
}

impl Catalog {
    pub(super) fn add(&mut self, look: Look) -> Result<LookId, Error> {
        look.check()?;
        check_count("the number of looks", self.entries.len() + 1)?;
        let frames: usize = look.clips.iter().map(|clip| clip.frames.len()).sum();
        check_count("the number of frames", self.templates.len() + frames)?;

        let start = self.templates.len();
        let material = |frame: &Frame| Material { texture: frame.texture, blend: look.blend, palette: look.palette };
        let mut reels: Vec<Reel> = Vec::with_capacity(look.clips.len());
        for clip in &look.clips {
            let (first, count) = (self.templates.len() as u32, clip.frames.len() as u32);
            for frame in &clip.frames {
                let template = self.template(frame, look.scale, material(frame));
                self.templates.push(template);
            }
            let own = Reel { first, count, frames_per_second: clip.frames_per_second, looping: clip.looping };
            reels.push(if count == 0 { reels[0] } else { own });
        }
        let own = &self.templates[start..];
        let outline = look.scale * std::f32::consts::SQRT_2;
        let entry = Entry {
            reels,
            body_reach: own.iter().map(Template::reach).fold(0.0, f32::max) + outline,
            height: own[0].size.y * 0.5 - own[0].offset.y,
            shadow: look.shadow.map(|frame| self.template(&frame, look.scale, Material::plain(frame.texture))),
            bar_material: look.bar.map_or(0, |bar| self.material(Material::plain(bar.frame.texture))),
            flash_rate: 1.0 / look.flash_seconds,
            look,
        };
        self.entries.push(entry);
        Ok(LookId(self.entries.len() as u32 - 1))
    }

    #[inline(always)]
    pub(super) fn entry(&self, look: LookId) -> Result<&Entry, Error> {
        match self.entries.get(look.0 as usize) {
            Some(entry) => Ok(entry),
            None => Err(Error::Unknown { name: "look", id: look.0.into() }),
        }
    }

    pub(super) fn reach(&self, look: LookId, scale: f32) -> Result<f32, Error> {
        Ok(self.entry(look)?.reach(scale))
    }

    /// The material's place in `materials`, where it is added if new.
    pub(super) fn material(&mut self, material: Material) -> u32 {
        let found = self.materials.iter().position(|known| *known == material);
        found.unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        }) as u32
    }

    fn template(&mut self, frame: &Frame, scale: f32, material: Material) -> Template {
        let vector = |x: u16, y: u16| Vec2::new(x.into(), y.into());
        let texels = vector(frame.source[2], frame.source[3]);
        let [left, top, width, height] = frame.core;
        let mut template = Template {
            size: texels * scale,
            offset: (texels * 0.5 - Vec2::from(frame.pivot)) * scale,
            source: frame.source,
            material: self.material(material),
            ..Template::default()
        };
        if material.blend == Blend::Alpha && width > 0 && height > 0 {
            template.core_size = vector(width, height) / texels;
            template.core_offset = vector(left, top) / texels + template.core_size * 0.5 - 0.5;
        }
        template
    }
}
