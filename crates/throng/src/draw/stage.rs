//! Interpolating, posing and culling: from sprites to instances, in the order they were added.

use glam::Vec2;

use super::catalog::{Catalog, Entry, Template};
use super::instance::{WHITE, multiply};
use super::sort::{Keys, MAX_ITEMS};
use super::view::{View, transposed, turn};
use super::{Facing, Flips, Instance, Sprite};
use crate::error::{Error, check_at_most};

/// Stands for no template, or no extras.
pub(super) const NONE: u32 = u32::MAX;

/// A visible instance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) instance: Instance,
    pub(super) material: u32,
    /// Twice its template's place, plus 1 if it is exempt from burying. `NONE` for a ready-made instance.
    burial: u32,
}

impl Item {
    /// Its template's place in the catalog, and whether it is exempt from burying.
    #[inline]
    pub(super) fn burial(&self) -> Option<(usize, bool)> {
        (self.burial != NONE).then_some((self.burial as usize / 2, self.burial % 2 == 1))
    }
}

/// What a sprite's shadow and bar are made from, once it is known not to be buried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extras {
    pub(super) item: u32,
    pub(super) look: u32,
    pub(super) position: Vec2,
    pub(super) scale: f32,
    pub(super) health: f32,
    pub(super) alpha: u8,
}

impl Extras {
    pub(super) fn shadow(&self, shadow: &Template, view: &View) -> Instance {
        let center = self.position + view.orient(shadow.offset, Flips::NONE) * self.scale;
        Instance { tint: [255, 255, 255, self.alpha], ..Instance::new(center, shadow.size * self.scale, shadow.source) }
    }

    pub(super) fn bar(&self, entry: &Entry, view: &View) -> Option<[Instance; 2]> {
        let bar = entry.look.bar.as_ref().filter(|bar| bar.shows(self.health))?;
        let lift = entry.height * self.scale + bar.gap + bar.size[1] * 0.5;
        Some(bar.quads(self.position - Vec2::new(0.0, lift * view.down), self.health))
    }

    #[inline(never)]
    fn is_in_view(&self, entry: &Entry, view: &View) -> bool {
        entry.shadow.is_some_and(|shadow| view.shows(&self.shadow(&shadow, view)))
            || self.bar(entry, view).is_some_and(|[back, _]| view.shows(&back))
    }
}

/// How much was staged at some moment, to undo a refused call.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    items: usize,
    extras: usize,
    offered: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    pub(super) view: View,
    /// The share of the latest step's motion that is still to be shown.
    pub(super) lag: f32,
    pub(super) teleport_distance: f32,
    /// Sprites and instances added this frame, in view or not.
    pub(super) offered: u32,
    pub(super) items: Vec<Item>,
    /// One for each item.
    pub(super) keys: Keys,
    pub(super) extras: Vec<Extras>,
}

impl Stage {
    pub(super) fn clear(&mut self) {
        self.undo(Mark { items: 0, extras: 0, offered: 0 });
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { items: self.items.len(), extras: self.extras.len(), offered: self.offered }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.items.truncate(mark.items);
        self.keys.truncate(mark.items);
        self.extras.truncate(mark.extras);
        self.offered = mark.offered;
    }

    pub(super) fn reserve(&mut self, items: usize) {
        reserve_total(&mut self.items, items);
        reserve_total(&mut self.extras, items);
        self.keys.reserve(items);
    }

    #[inline(always)]
    pub(super) fn add_sprite(&mut self, catalog: &Catalog, sprite: Sprite) -> Result<(), Error> {
        if !sprite.is_plainly_good() {
            sprite.check()?;
        }
        let entry = catalog.entry(sprite.look)?;
        let look = &entry.look;
        self.offered = self.offered.wrapping_add(1);

        let motion = Vec2::from(sprite.motion);
        let lag = if motion.abs().max_element() > self.teleport_distance { 0.0 } else { self.lag };
        let position = Vec2::from(sprite.position) - motion * lag;
        let place = entry.template(sprite.pose, sprite.time);
        let template = &catalog.templates[place as usize];
        let instance = self.pose(entry, template, &sprite, position);

        let (item, scale, health, alpha) = (self.items.len() as u32, sprite.scale, sprite.health, instance.tint[3]);
        let extras = Extras { item, look: sprite.look.0, position, scale, health, alpha };
        let has_extras = look.shadow.is_some() || look.bar.as_ref().is_some_and(|bar| bar.shows(health));
        if !(self.view.shows(&instance) || has_extras && extras.is_in_view(entry, &self.view)) {
            return Ok(());
        }
        let burial = place * 2 + u32::from(look.never_buried | sprite.never_buried);
        self.push(Item { instance, material: template.material, burial }, look.layer, position.y, sprite.id)?;
        if has_extras {
            self.extras.push(extras);
        }
        Ok(())
    }

    /// Adds a ready-made instance, sorted as if it stood at `y`.
    pub(super) fn add_instance(
        &mut self,
        instance: Instance,
        material: u32,
        layer: u8,
        y: f32,
        id: u64,
    ) -> Result<(), Error> {
        self.offered = self.offered.wrapping_add(1);
        if !self.view.shows(&instance) {
            return Ok(());
        }
        self.push(Item { instance, material, burial: NONE }, layer, y, id)
    }

    #[inline(always)]
    fn push(&mut self, item: Item, layer: u8, y: f32, id: u64) -> Result<(), Error> {
        check_at_most("the number of sprites in view", self.items.len() + 1, MAX_ITEMS)?;
        self.keys.push(layer, y * self.view.down, id, self.offered);
        self.items.push(item);
        Ok(())
    }

    #[inline(always)]
    fn pose(&self, entry: &Entry, template: &Template, sprite: &Sprite, position: Vec2) -> Instance {
        let look = &entry.look;
        let heading = Vec2::from(if sprite.heading == [0.0; 2] { sprite.motion } else { sprite.heading });
        // No branch on the heading: in a crowd it is a coin toss.
        let mirrored =
            (look.facing == Facing::Right) & (heading.x < 0.0) | (look.facing == Facing::Left) & (heading.x > 0.0);
        let flips = Flips(sprite.flips.0 & 7 ^ u8::from(mirrored));
        let mut offset = self.view.orient(template.offset, sprite.flips) * sprite.scale;
        offset.x = f32::from_bits(offset.x.to_bits() ^ u32::from(mirrored) << 31);

        let mut rotation = sprite.rotation;
        if look.facing == Facing::Turn && heading != Vec2::ZERO {
            rotation += libm::atan2f(heading.y, heading.x);
        }
        if rotation != 0.0 && offset != Vec2::ZERO {
            offset = turn(rotation).rotate(offset);
        }
        let flashing = sprite.since_hit < look.flash_seconds && sprite.since_hit >= 0.0;
        let palette_row = if sprite.palette_row == 0 { look.palette_row } else { sprite.palette_row };
        Instance {
            position: (position + offset).into(),
            size: (transposed(template.size, sprite.flips) * sprite.scale).into(),
            source: template.source,
            rotation,
            tint: if sprite.tint == WHITE { look.tint } else { multiply(look.tint, sprite.tint) },
            outline: if sprite.outline[3] == 0 { look.outline } else { sprite.outline },
            flips,
            flash: if flashing { ((1.0 - sprite.since_hit * entry.flash_rate) * 255.0) as u8 } else { 0 },
            palette_row: if look.palette.is_some() { palette_row } else { 0 },
            custom: sprite.custom,
        }
    }
}

/// Makes room for `total` items in all.
pub(super) fn reserve_total<T>(vector: &mut Vec<T>, total: usize) {
    vector.reserve(total.saturating_sub(vector.len()));
}
