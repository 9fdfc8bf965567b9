//! The looks of a list, flattened into tables that a sprite can be made from in a few loads.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::clip::frame_number;
use super::item::Item;
use super::{Blend, Facing, Frame, Look, LookId, PaletteId, Pose, TextureId};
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
    /// The [`offset`](Self::offset), then the [`size`](Self::size).
    pub(super) quad: Vec4,
    pub(super) source: [u16; 4],
    /// The core's centre from the image's, as a share of the image's size.
    pub(super) core_offset: Vec2,
    /// As a share of the image's size. 0 if the frame hides nothing.
    pub(super) core_size: Vec2,
    pub(super) material: u32,
}

impl Template {
    /// From the pivot to the centre, in world units.
    pub(super) fn offset(&self) -> Vec2 {
        self.quad.xy()
    }

    /// In world units.
    pub(super) fn size(&self) -> Vec2 {
        self.quad.zw()
    }

    /// No point of the image is farther than this from the pivot.
    fn reach(&self) -> f32 {
        (self.offset().abs() + self.size() * 0.5).length()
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
    /// For poses that have none of their own.
    first_reel: Reel,
    /// By pose.
    reels: Vec<Reel>,
    /// No frame, outline or shadow reaches farther than this from the position, at a sprite scale of 1.
    image_reach: f32,
    /// How much farther a bar can reach.
    bar_reach: f32,
    /// World units from the position up to the top of the first frame.
    pub(super) height: f32,
    pub(super) shadow: Option<Template>,
    pub(super) bar_material: u32,
    /// The share of a flash that fades in a second.
    pub(super) flash_rate: f32,
    /// The sign of the headings along x that mirror the image, or 0.
    pub(super) mirrored_side: f32,
    /// For [`Item::template`].
    pub(super) flags: u32,
    /// 0 if it has no palette.
    pub(super) palette_row: u8,
}

impl Entry {
    /// The place in [`Catalog::templates`] of the frame to show.
    #[inline(always)]
    pub(super) fn template(&self, pose: Pose, time: f32) -> u32 {
        let reel = if pose == Pose::IDLE { None } else { self.reels.get(usize::from(pose.0)) };
        let reel = reel.unwrap_or(&self.first_reel);
        reel.first + frame_number(time * reel.frames_per_second, reel.count, reel.looping)
    }

    /// Nothing of a sprite, its shadow and its bar lies farther than this from its position along either axis.
    #[inline(always)]
    pub(super) fn reach(&self, scale: f32) -> f32 {
        self.image_reach * scale + self.bar_reach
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
        let shadow = look.shadow.map(|frame| self.template(&frame, look.scale, Material::plain(frame.texture)));
        let own = &self.templates[start..];
        let outline = look.scale * std::f32::consts::SQRT_2;
        let entry = Entry {
            first_reel: reels[0],
            reels,
            mirrored_side: match look.facing {
                Facing::Right => -1.0,
                Facing::Left => 1.0,
                Facing::Fixed | Facing::Turn => 0.0,
            },
            flags: if look.never_buried { Item::EXEMPT } else { 0 },
            palette_row: if look.palette.is_some() { look.palette_row } else { 0 },
            image_reach: own.iter().chain(&shadow).map(Template::reach).fold(0.0, f32::max) + outline,
            bar_reach: look.bar.map_or(0.0, |bar| bar.gap.abs() + bar.size[0].max(bar.size[1])),
            height: own[0].size().y * 0.5 - own[0].offset().y,
            shadow,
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
            quad: Vec4::from((texels * 0.5 - Vec2::from(frame.pivot), texels)) * scale,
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
