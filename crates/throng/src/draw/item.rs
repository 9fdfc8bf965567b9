//! A visible sprite between culling and the instance buffer.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4, Vec4Swizzles};

use super::view::{View, transposed};
use super::{Bar, Flips, Instance, LookId};
use crate::geometry::turn;

/// The id that every [`Item::UNNAMED`] is sorted by.
pub(crate) const UNNAMED_ID: u64 = 1 << 63;

/// A frame at its look's scale. Vectors run right and down the image.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Template {
    /// The [`offset`](Self::offset), then the [`size`](Self::size).
    pub(super) quad: Vec4,
    pub(super) source: [u16; 4],
    pub(super) material: u32,
    /// For items that have none of their own.
    pub(super) detail: Detail,
    pub(super) look: LookId,
    /// The core's centre from the image's, as a share of the image's size.
    pub(super) core_offset: Vec2,
    /// As a share of the image's size. 0 if the frame hides nothing.
    pub(super) core_size: Vec2,
    /// The world's y that a ready-made item is sorted by. Any other goes by its position.
    pub(super) y: f32,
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
    pub(super) fn reach(&self) -> f32 {
        (self.offset().abs() + self.size() * 0.5).length()
    }
}

/// An instance, less what its template knows. Items are read in sorted order, so they are kept to 16 bytes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Item {
    /// Of the pivot.
    pub(super) position: [f32; 2],
    /// A place among the templates in the low 24 bits, and the flags below.
    pub(super) template: u32,
    /// Once a `DETAILED` item is staged, these bits tell where its detail lies, which has the rotation.
    pub(super) rotation: f32,
}

/// What most sprites take from their look, and so leave unwritten.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Detail {
    pub(super) rotation: f32,
    pub(super) scale: f32,
    /// 1 where no bar shows.
    pub(super) health: f32,
    pub(super) tint: [u8; 4],
    pub(super) outline: [u8; 4],
    /// Flips, flash, palette row and custom, from the low byte up.
    pub(super) bytes: u32,
}

impl Item {
    /// Its heading flips it horizontally, on top of its detail's flips.
    pub(super) const MIRRORED: u32 = 1 << 31;
    /// It is never buried.
    pub(super) const EXEMPT: u32 = 1 << 30;
    /// Its template is one of the frame's own, not the catalog's.
    pub(super) const READY_MADE: u32 = 1 << 29;
    /// It may be flipped diagonally, or rotated about a pivot that is not its centre.
    pub(super) const TURNED: u32 = 1 << 28;
    /// It has a detail of its own, in place of its template's.
    pub(super) const DETAILED: u32 = 1 << 27;
    pub(super) const HAS_SHADOW: u32 = 1 << 26;
    pub(super) const HAS_BAR: u32 = 1 << 25;
    /// Its id was not written: it has [`UNNAMED_ID`].
    pub(super) const UNNAMED: u32 = 1 << 24;

    /// Splits a ready-made instance that is sorted by `y`. Its template is to be put at `place`.
    pub(super) fn ready_made(instance: &Instance, material: u32, y: f32, place: usize) -> (Self, Template) {
        let Instance { position, size, source, rotation, tint, outline, flips, flash, palette_row, custom } = *instance;
        let turned = if flips.contains(Flips::DIAGONAL) { Self::TURNED } else { 0 };
        let bytes = u32::from_le_bytes([flips.0, flash, palette_row, custom]);
        let detail = Detail { rotation, scale: 1.0, health: 1.0, tint, outline, bytes };
        let quad = Vec4::from((Vec2::ZERO, transposed(size.into(), flips)));
        (
            Self { position, template: place as u32 | Self::READY_MADE | Self::EXEMPT | turned, rotation },
            Template { quad, source, material, detail, y, ..Template::default() },
        )
    }

    #[inline(always)]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.template & flags != 0
    }

    #[inline(always)]
    pub(super) fn template_place(&self) -> usize {
        self.template as usize % (1 << 24)
    }

    /// Its place in [`Catalog::plain`](super::catalog::Catalog::plain). That of a ready-made item is past the end.
    #[inline(always)]
    pub(super) fn plain_place(&self) -> usize {
        (self.template & (Self::MIRRORED | Self::READY_MADE | ((1 << 24) - 1))).rotate_left(1) as usize
    }

    /// It lies at `place`. The two places may count from any start.
    #[inline(always)]
    pub(super) fn point_to_detail(&mut self, place: usize, detail_place: usize) {
        self.rotation = f32::from_bits((place as u32).wrapping_sub(detail_place as u32) % (1 << 24));
    }

    /// For a `DETAILED` item that lies at `place`.
    #[inline(always)]
    pub(super) fn detail_place(&self, place: u32) -> usize {
        (place.wrapping_sub(self.rotation.to_bits()) % (1 << 24)) as usize
    }
}

/// The instance of a plain item, one that is neither `TURNED` nor `DETAILED`, at the origin and with y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlainInstance {
    quad: Vec4,
    /// From `source` on, as in [`Instance`].
    rest: [u32; 6],
    pub(super) material: u32,
}

impl PlainInstance {
    /// As it is on the sheet, and mirrored.
    pub(super) fn both_of(template: &Template) -> [Self; 2] {
        [(1.0, 0), (-1.0, 1)].map(|(sign, flips)| {
            let plain = Quad { item: &Item::default(), detail: &template.detail, template };
            let instance = plain.placed(Vec4::ZERO, template.detail.bytes ^ flips);
            let rest = bytemuck::cast::<_, Words>(instance).rest;
            Self { quad: template.quad * Vec4::new(sign, 1.0, 1.0, 1.0), rest, material: template.material }
        })
    }

    /// Writes what [`Quad::instance`] gives. `signs` are the view's for no flips.
    #[inline(always)]
    pub(super) fn write(&self, item: &Item, signs: Vec4, instance: &mut Instance) {
        let words: &mut Words = bytemuck::cast_mut(instance);
        words.quad = (self.quad * signs + Vec4::new(item.position[0], item.position[1], 0.0, 0.0)).to_array();
        words.rest = self.rest;
        instance.rotation = item.rotation;
    }
}

/// An item with all that it refers to.
#[derive(Clone, Copy)]
pub(super) struct Quad<'a> {
    pub(super) item: &'a Item,
    pub(super) detail: &'a Detail,
    pub(super) template: &'a Template,
}

impl Quad<'_> {
    #[inline(always)]
    pub(super) fn instance(self, view: &View) -> Instance {
        let Self { item, detail, template } = self;
        let bytes = detail.bytes ^ u32::from(item.has(Item::MIRRORED));
        let flips = Flips(bytes as u8);
        let quad = if item.has(Item::TURNED) {
            turned(template, self.rotation(), flips, view)
        } else {
            template.quad * view.signs(flips)
        };
        self.placed(quad * detail.scale, bytes)
    }

    #[inline(always)]
    fn rotation(self) -> f32 {
        if self.item.has(Item::DETAILED) { self.detail.rotation } else { self.item.rotation }
    }

    /// `quad` is the image's offset from the pivot, and its size.
    #[inline(always)]
    fn placed(self, quad: Vec4, bytes: u32) -> Instance {
        let quad = quad + Vec4::new(self.item.position[0], self.item.position[1], 0.0, 0.0);
        let [tint, outline] = [self.detail.tint, self.detail.outline].map(u32::from_ne_bytes);
        // In the order of `Instance`. Field by field, the last four bytes would be written one at a time.
        let source: [u32; 2] = bytemuck::cast(self.template.source);
        let rest = [source[0], source[1], self.rotation().to_bits(), tint, outline, bytes.to_le()];
        bytemuck::cast(Words { quad: quad.to_array(), rest })
    }

    /// Its shadow, cut from this template.
    #[inline]
    pub(super) fn shadow(self, shadow: &Template, view: &View) -> Instance {
        let Detail { scale, tint, .. } = *self.detail;
        let center = Vec2::from(self.item.position) + view.orient(shadow.offset(), Flips::NONE) * scale;
        Instance { tint: [255, 255, 255, tint[3]], ..Instance::new(center, shadow.size() * scale, shadow.source) }
    }

    /// The back and the fill of a bar over a look that is `height` tall.
    #[inline]
    pub(super) fn bar(self, bar: &Bar, height: f32, view: &View) -> [Instance; 2] {
        let lift = height * self.detail.scale + bar.gap + bar.size[1] * 0.5;
        bar.quads(Vec2::from(self.item.position) - Vec2::new(0.0, lift * view.down), self.detail.health)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Words {
    quad: [f32; 4],
    rest: [u32; 6],
}

/// The offset and the size of an image.
#[cold]
#[inline(never)]
fn turned(template: &Template, rotation: f32, flips: Flips, view: &View) -> Vec4 {
    let (mut offset, size) = (view.orient(template.offset(), flips), transposed(template.size(), flips));
    if rotation != 0.0 && offset != Vec2::ZERO {
        offset = turn(rotation).rotate(offset);
    }
    Vec4::from((offset, size))
}
