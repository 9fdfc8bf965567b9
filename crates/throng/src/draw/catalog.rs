//! The looks of a list, flattened into tables that a sprite can be made from in a few loads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use super::clip::frame_number;
use super::item::{Detail, Item, PlainInstance, Template};
use super::{Blend, Facing, Frame, Look, LookId, PaletteId, Pose, TextureId};
use crate::error::{Error, check_count};

const POSES: usize = 256;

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

/// Names a look in one of its poses.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ReelId(u32);

impl ReelId {
    /// Draws nothing.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A clip as a run of templates, with all else that a plain sprite needs of its look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reel {
    pub(super) first: u32,
    pub(super) count: u32,
    pub(super) frames_per_second: f32,
    /// The look's, at a scale of 1.
    pub(super) reach: f32,
    /// The bits below.
    pub(super) traits: u32,
    pub(super) look: LookId,
    pub(super) pose: Pose,
}

impl Reel {
    pub(super) const LAYER: u32 = 0xff;
    pub(super) const LOOPS: u32 = 1 << 8;
    pub(super) const FACES_RIGHT: u32 = 1 << 9;
    pub(super) const FACES_LEFT: u32 = 1 << 10;
    pub(super) const TURNS: u32 = 1 << 11;
    /// For [`Item::template`].
    const ITEM_FLAGS: u32 = 0xff << 24;

    /// The place in [`Catalog::templates`] of the frame to show.
    #[inline(always)]
    pub(super) fn template(&self, time: f32) -> u32 {
        self.first + frame_number(time * self.frames_per_second, self.count, self.traits & Self::LOOPS != 0)
    }
}

/// A reel in four words, for the lanes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct PackedReel {
    /// The [`Item::template`] of its first frame.
    template: u32,
    /// The traits that are no item's flags, and the count from `COUNT_SHIFT` up.
    traits: u32,
    /// NaN if the count does not fit, which leaves its sprites to scalar code.
    frames_per_second: f32,
    reach: f32,
}

impl PackedReel {
    pub(super) const COUNT_SHIFT: u32 = 12;
    /// With such a reach, it is never in view.
    pub(super) const NONE: Self =
        Self { template: 0, traits: 1 << Self::COUNT_SHIFT, frames_per_second: 0.0, reach: f32::NAN };

    fn of(&Reel { first, count, frames_per_second, reach, traits, .. }: &Reel) -> Self {
        let fits = count.leading_zeros() >= Self::COUNT_SHIFT;
        Self {
            template: first | traits & Reel::ITEM_FLAGS,
            traits: traits & !Reel::ITEM_FLAGS | count << Self::COUNT_SHIFT,
            frames_per_second: if fits { frames_per_second } else { f32::NAN },
            reach,
        }
    }
}

/// A look, with what follows from it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) look: Look,
    /// Its places in [`Catalog::reels`], by pose.
    reels: Range<u32>,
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
    /// Whether every frame's pivot is its centre, so that rotating it does not move it.
    pub(super) is_centered: bool,
}

heap_bytes! {
    Entry {
        look, reels, image_reach, bar_reach, height, shadow, bar_material, flash_rate, mirrored_side, flags,
        palette_row, is_centered,
    }
}

impl Entry {
    #[inline(always)]
    pub(super) fn reel(&self, pose: Pose) -> ReelId {
        let own = self.reels.start + u32::from(pose.0);
        ReelId(if own < self.reels.end { own } else { self.reels.start })
    }

    /// What its reels have in common.
    fn traits(&self) -> u32 {
        let facing = match self.look.facing {
            Facing::Fixed => 0,
            Facing::Right => Reel::FACES_RIGHT,
            Facing::Left => Reel::FACES_LEFT,
            Facing::Turn if self.is_centered => Reel::TURNS,
            Facing::Turn => Reel::TURNS | Item::TURNED,
        };
        let bar = if self.look.bar.is_some_and(|bar| bar.shows(1.0)) { Item::HAS_BAR } else { 0 };
        u32::from(self.look.layer) | facing | bar | self.flags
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
    pub(super) reels: Vec<Reel>,
    /// By reel.
    pub(super) packed_reels: Vec<PackedReel>,
    pub(super) templates: Vec<Template>,
    /// Two for each template.
    pub(super) plain: Vec<PlainInstance>,
    pub(super) materials: Vec<Material>,
}

heap_bytes!(Catalog { entries, reels, packed_reels, templates, plain, materials });

impl Catalog {
    pub(super) fn add(&mut self, look: Look) -> Result<LookId, Error> {
        look.check()?;
        check_count("the number of looks", self.entries.len() + 1)?;
        let frames: usize = look.clips.iter().map(|clip| clip.frames.len()).sum();
        check_count("the number of frames", self.templates.len() + frames)?;

        let (id, start) = (LookId(self.entries.len() as u32), self.templates.len());
        let palette_row = if look.palette.is_some() { look.palette_row } else { 0 };
        let bytes = u32::from_le_bytes([0, 0, palette_row, 0]);
        let detail = Detail { rotation: 0.0, scale: 1.0, health: 1.0, tint: look.tint, outline: look.outline, bytes };
        for frame in look.clips.iter().flat_map(|clip| &clip.frames) {
            let material = Material { texture: frame.texture, blend: look.blend, palette: look.palette };
            let template = self.template(frame, look.scale, material);
            let template = Template { detail, look: id, ..template };
            self.plain.extend(PlainInstance::both_of(&template));
            self.templates.push(template);
        }
        let shadow = look.shadow.map(|frame| self.template(&frame, look.scale, Material::plain(frame.texture)));
        let own = &self.templates[start..];
        let outline = look.scale * std::f32::consts::SQRT_2;
        let entry = Entry {
            reels: self.reels.len() as u32..(self.reels.len() + look.clips.len().min(POSES)) as u32,
            mirrored_side: match look.facing {
                Facing::Right => -1.0,
                Facing::Left => 1.0,
                Facing::Fixed | Facing::Turn => 0.0,
            },
            flags: if look.never_buried { Item::EXEMPT } else { 0 } | shadow.map_or(0, |_| Item::HAS_SHADOW),
            palette_row,
            is_centered: own.iter().all(|template| template.offset() == Vec2::ZERO),
            image_reach: own.iter().chain(&shadow).map(Template::reach).fold(0.0, f32::max) + outline,
            bar_reach: look.bar.map_or(0.0, |bar| bar.gap.abs() + bar.size[0].max(bar.size[1])),
            height: own[0].size().y * 0.5 - own[0].offset().y,
            shadow,
            bar_material: look.bar.map_or(0, |bar| self.material(Material::plain(bar.frame.texture))),
            flash_rate: 1.0 / look.flash_seconds,
            look,
        };
        self.add_reels(&entry, id, start as u32);
        self.entries.push(entry);
        Ok(id)
    }

    /// The tables have no gaps, so all are made anew.
    pub(super) fn replace(&mut self, id: LookId, look: Look) -> Result<(), Error> {
        if self.entry(id)?.look != look {
            let mut rebuilt = Self::default();
            for (entry, number) in self.entries.iter().zip(0..) {
                rebuilt.add(if number == id.0 { &look } else { &entry.look }.clone())?;
            }
            *self = rebuilt;
        }
        Ok(())
    }

    /// Adds a reel for each pose of a look whose templates begin at `first`.
    fn add_reels(&mut self, entry: &Entry, look: LookId, mut first: u32) {
        for (clip, pose) in entry.look.clips.iter().zip((0..=u8::MAX).map(Pose)) {
            let (count, frames_per_second) = (clip.frames.len() as u32, clip.frames_per_second);
            let traits = entry.traits() | if clip.looping { Reel::LOOPS } else { 0 };
            let own = Reel { first, count, frames_per_second, reach: entry.reach(1.0), traits, look, pose };
            let reel = if count == 0 { self.reels[entry.reels.start as usize] } else { own };
            self.packed_reels.push(PackedReel::of(&reel));
            self.reels.push(reel);
            first += count;
        }
    }

    #[inline(always)]
    pub(super) fn entry(&self, look: LookId) -> Result<&Entry, Error> {
        match self.entries.get(look.0 as usize) {
            Some(entry) => Ok(entry),
            None => Err(Error::Unknown { name: "look", id: look.0.into() }),
        }
    }

    #[inline]
    pub(super) fn reel(&self, look: LookId, pose: Pose) -> ReelId {
        self.entries.get(look.0 as usize).map_or(ReelId::NONE, |entry| entry.reel(pose))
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
