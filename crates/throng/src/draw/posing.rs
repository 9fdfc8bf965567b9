//! Interpolating, posing and culling one sprite. `block` does the same for eight plain ones.

use glam::Vec2;

use super::angle::angle_of;
use super::catalog::{Catalog, Entry};
use super::columns::Staged;
use super::instance::{WHITE, multiply};
use super::item::{Detail, Item, Quad};
use super::view::View;
use super::{Facing, Flips, Sprite};

/// Where and when a frame looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lens {
    pub(super) view: View,
    /// The share of the latest step's motion that is still to be shown.
    pub(super) lag: f32,
    /// At most 1e9.
    pub(super) teleport_distance: f32,
}

impl Lens {
    /// A sound sprite of the look `entry`, if any of it is in view.
    #[inline(always)]
    pub(super) fn stage(&self, catalog: &Catalog, entry: &Entry, sprite: &Sprite, id: u64) -> Option<Staged> {
        let (mut position, motion) = (Vec2::from(sprite.position), Vec2::from(sprite.motion));
        if motion.x.abs() <= self.teleport_distance && motion.y.abs() <= self.teleport_distance {
            position -= motion * self.lag;
        }
        // Most sprites are culled or kept without a look at their frame.
        let reach = entry.reach(sprite.scale);
        let is_in_view = self.view.holds(position, reach)
            || self.view.holds(position, -reach) && self.shows(catalog, entry, *sprite, position);
        if !is_in_view {
            return None;
        }
        let (item, detail) = pose(catalog, entry, sprite, position);
        Some(Staged { item, detail, layer: entry.look.layer, y: position.y, id })
    }

    /// Whether any of a sprite, its shadow or its bar is in view. It poses a copy, so that the caller's can stay in
    /// registers.
    #[cold]
    fn shows(&self, catalog: &Catalog, entry: &Entry, sprite: Sprite, position: Vec2) -> bool {
        let (item, detail) = pose(catalog, entry, &sprite, position);
        let quad = Quad { item: &item, detail: &detail, template: &catalog.templates[item.template_place()] };
        let (view, bar) = (&self.view, entry.look.bar.as_ref().filter(|_| item.has(Item::HAS_BAR)));
        view.shows(&quad.instance(view))
            || entry.shadow.as_ref().is_some_and(|shadow| view.shows(&quad.shadow(shadow, view)))
            || bar.is_some_and(|bar| view.shows(&quad.bar(bar, entry.height, view)[0]))
    }
}

#[inline(always)]
fn pose(catalog: &Catalog, entry: &Entry, sprite: &Sprite, position: Vec2) -> (Item, Detail) {
    let flag = |flag: u32, is_set: bool| if is_set { flag } else { 0 };
    let look = &entry.look;
    let heading = Vec2::from(if sprite.heading == [0.0; 2] { sprite.motion } else { sprite.heading });
    let rotation = sprite.rotation + if look.facing == Facing::Turn { angle_of(heading) } else { 0.0 };
    let has_bar = look.bar.as_ref().is_some_and(|bar| bar.shows(sprite.health));
    let flashing = sprite.since_hit < look.flash_seconds && sprite.since_hit >= 0.0;
    let flash = if flashing { ((1.0 - sprite.since_hit * entry.flash_rate) * 255.0) as u8 } else { 0 };
    let own_row = sprite.palette_row != 0 && look.palette.is_some();
    let palette_row = if own_row { sprite.palette_row } else { entry.palette_row };
    let detail = Detail {
        rotation,
        scale: sprite.scale,
        health: if has_bar { sprite.health } else { 1.0 },
        tint: if sprite.tint == WHITE { look.tint } else { multiply(look.tint, sprite.tint) },
        outline: if sprite.outline[3] == 0 { look.outline } else { sprite.outline },
        bytes: u32::from_le_bytes([sprite.flips.0 % 8, flash, palette_row, sprite.custom]),
    };
    // Fields that the caller leaves alone fold away.
    let is_detailed = (sprite.scale != 1.0)
        | (detail.health != 1.0)
        | (sprite.tint != WHITE)
        | (sprite.outline[3] != 0)
        | ((sprite.flips.0 | sprite.custom) != 0)
        | flashing
        | own_row;
    // No branch on the heading: in a crowd it is a coin toss.
    let flags = flag(Item::MIRRORED, heading.x * entry.mirrored_side > 0.0)
        | flag(Item::EXEMPT, sprite.never_buried)
        | flag(Item::TURNED, sprite.flips.contains(Flips::DIAGONAL) || rotation != 0.0 && !entry.is_centered)
        | flag(Item::DETAILED, is_detailed)
        | flag(Item::HAS_BAR, has_bar);
    let frame = catalog.reels[entry.reel(sprite.pose).index()].template(sprite.time);
    (Item { position: position.into(), template: frame | entry.flags | flags, rotation }, detail)
}
