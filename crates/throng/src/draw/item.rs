//! A visible sprite between culling and the instance buffer.

use glam::{Vec2, Vec4};

use super::catalog::Template;
use super::view::{View, transposed};
use super::{Flips, Instance};
use crate::geometry::turn;

/// An instance, less what its template knows. Items are read in sorted order, which is all over memory, so each is
/// kept within one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Item {
    /// Of the pivot.
    pub(super) position: Vec2,
    pub(super) scale: f32,
    /// A place among the templates, with the flags below.
    pub(super) template: u32,
    pub(super) rotation: f32,
    pub(super) tint: [u8; 4],
    pub(super) outline: [u8; 4],
    /// Flips, flash, palette row and custom, from the low byte up.
    pub(super) bytes: u32,
}

impl Item {
    /// It is never buried.
    pub(super) const EXEMPT: u32 = 1 << 31;
    /// Its template is one of the frame's own, not the catalog's.
    pub(super) const READY_MADE: u32 = 1 << 30;
    /// It may be rotated or flipped diagonally.
    pub(super) const TURNED: u32 = 1 << 29;

    /// Splits a ready-made instance. Its template is to be put at `place`.
    pub(super) fn ready_made(instance: &Instance, material: u32, place: usize) -> (Self, Template) {
        let Instance { position, size, source, rotation, tint, outline, flips, flash, palette_row, custom } = *instance;
        let template = place as u32 | Self::READY_MADE | Self::EXEMPT | Self::turned(rotation, flips);
        let bytes = u32::from_le_bytes([flips.0, flash, palette_row, custom]);
        let size = transposed(size.into(), flips);
        (
            Self { position: position.into(), scale: 1.0, template, rotation, tint, outline, bytes },
            Template { quad: Vec4::new(0.0, 0.0, size.x, size.y), source, material, ..Template::default() },
        )
    }

    /// The `TURNED` flag, if it is due.
    #[inline(always)]
    pub(super) fn turned(rotation: f32, flips: Flips) -> u32 {
        if rotation != 0.0 || flips.contains(Flips::DIAGONAL) { Self::TURNED } else { 0 }
    }

    #[inline(always)]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.template & flag != 0
    }

    #[inline(always)]
    pub(super) fn template_place(&self) -> usize {
        (self.template % Self::TURNED) as usize
    }

    #[inline(always)]
    pub(super) fn instance(&self, template: &Template, view: &View) -> Instance {
        let [flips, flash, palette_row, custom] = self.bytes.to_le_bytes();
        let (flips, Self { rotation, tint, outline, .. }) = (Flips(flips), *self);
        let quad =
            if self.has(Self::TURNED) { self.turned_quad(template, view) } else { template.quad * view.signs(flips) };
        let quad = quad * self.scale + Vec4::new(self.position.x, self.position.y, 0.0, 0.0);
        let ([x, y, width, height], source) = (quad.to_array(), template.source);
        Instance {
            position: [x, y],
            size: [width, height],
            source,
            rotation,
            tint,
            outline,
            flips,
            flash,
            palette_row,
            custom,
        }
    }

    #[cold]
    #[inline(never)]
    fn turned_quad(&self, template: &Template, view: &View) -> Vec4 {
        let flips = Flips(self.bytes as u8);
        let (mut offset, size) = (view.orient(template.offset(), flips), transposed(template.size(), flips));
        if self.rotation != 0.0 && offset != Vec2::ZERO {
            offset = turn(self.rotation).rotate(offset);
        }
        Vec4::new(offset.x, offset.y, size.x, size.y)
    }
}
