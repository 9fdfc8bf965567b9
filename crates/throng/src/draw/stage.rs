//! Interpolating, posing and culling: from sprites to instances, in the order they were added.

use glam::Vec2;

use super::catalog::{Catalog, Entry, Template};
use super::instance::{WHITE, multiply};
use super::item::Item;
use super::sort::{Keys, MAX_ITEMS};
use super::sprite::NO_ID;
use super::view::View;
use super::{Facing, Flips, Instance, Sprite};
use crate::error::{Error, check_at_most};
use crate::macros::{heap_bytes, reserve_total};

/// Stands for no place in a list.
pub(super) const NONE: u32 = u32::MAX;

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
        let center = self.position + view.orient(shadow.offset(), Flips::NONE) * self.scale;
        Instance {
            tint: [255, 255, 255, self.alpha],
            ..Instance::new(center, shadow.size() * self.scale, shadow.source)
        }
    }

    pub(super) fn bar(&self, entry: &Entry, view: &View) -> Option<[Instance; 2]> {
        let bar = entry.look.bar.as_ref().filter(|bar| bar.shows(self.health))?;
        let lift = entry.height * self.scale + bar.gap + bar.size[1] * 0.5;
        Some(bar.quads(self.position - Vec2::new(0.0, lift * view.down), self.health))
    }
}

/// How much was staged at some moment, to undo a refused call.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    items: usize,
    extras: usize,
    templates: usize,
    unnamed: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    pub(super) view: View,
    /// The share of the latest step's motion that is still to be shown.
    pub(super) lag: f32,
    /// At most 1e9.
    pub(super) teleport_distance: f32,
    /// Sprites and instances added this frame with no id, in view or not.
    unnamed: u32,
    pub(super) items: Vec<Item>,
    /// One for each item.
    pub(super) keys: Keys,
    pub(super) extras: Vec<Extras>,
    /// Of ready-made instances.
    templates: Vec<Template>,
}

impl Stage {
    pub(super) fn clear(&mut self) {
        self.undo(Mark { items: 0, extras: 0, templates: 0, unnamed: 0 });
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            items: self.items.len(),
            extras: self.extras.len(),
            templates: self.templates.len(),
            unnamed: self.unnamed,
        }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.items.truncate(mark.items);
        self.keys.truncate(mark.items);
        self.extras.truncate(mark.extras);
        self.templates.truncate(mark.templates);
        self.unnamed = mark.unnamed;
    }

    pub(super) fn reserve(&mut self, items: usize) {
        reserve_total(&mut self.items, items);
        reserve_total(&mut self.extras, items);
        self.keys.reserve(items);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.items) + heap_bytes(&self.extras) + heap_bytes(&self.templates) + self.keys.heap_bytes()
    }

    #[inline(always)]
    pub(super) fn template<'a>(&'a self, catalog: &'a Catalog, item: &Item) -> &'a Template {
        let templates = if item.has(Item::READY_MADE) { &self.templates } else { &catalog.templates };
        &templates[item.template_place()]
    }

    #[inline(always)]
    pub(super) fn add_sprite(&mut self, catalog: &Catalog, sprite: &Sprite) -> Result<(), Error> {
        let mut position = Vec2::from(sprite.position) - Vec2::from(sprite.motion) * self.lag;
        if !sprite.is_ordinary(self.teleport_distance) {
            sprite.check()?;
            if Vec2::from(sprite.motion).abs().max_element() > self.teleport_distance {
                position = sprite.position.into();
            }
        }
        let entry = catalog.entry(sprite.look)?;
        let id = self.name(sprite.id);
        // Most sprites are culled or kept without a look at their frame.
        let reach = entry.reach(sprite.scale);
        let well_inside = self.view.holds(position, reach);
        if !well_inside && !self.view.holds(position, -reach) {
            return Ok(());
        }
        let (look, item) = (&entry.look, pose(entry, sprite, position));
        let (place, alpha) = (self.items.len() as u32, item.tint[3]);
        let extras = move || Extras {
            item: place,
            look: sprite.look.0,
            position,
            scale: sprite.scale,
            health: sprite.health,
            alpha,
        };
        if !well_inside && !self.shows(catalog, item, extras()) {
            return Ok(());
        }
        self.push(item, look.layer, position.y, id)?;
        if look.shadow.is_some() || look.bar.as_ref().is_some_and(|bar| bar.shows(sprite.health)) {
            self.extras.push(extras());
        }
        Ok(())
    }

    /// Gives what has no id one that follows the order of adding.
    #[inline(always)]
    fn name(&mut self, id: u64) -> u64 {
        if id != NO_ID {
            return id;
        }
        self.unnamed = self.unnamed.wrapping_add(1);
        NO_ID << 32 | u64::from(self.unnamed)
    }

    /// Whether any of a sprite, its shadow or its bar is in view.
    #[cold]
    fn shows(&self, catalog: &Catalog, item: Item, extras: Extras) -> bool {
        let (view, entry) = (&self.view, &catalog.entries[extras.look as usize]);
        view.shows(&item.instance(self.template(catalog, &item), view))
            || entry.shadow.is_some_and(|shadow| view.shows(&extras.shadow(&shadow, view)))
            || extras.bar(entry, view).is_some_and(|[back, _]| view.shows(&back))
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
        let id = self.name(id);
        if !self.view.shows(&instance) {
            return Ok(());
        }
        let (item, template) = Item::ready_made(&instance, material, self.templates.len());
        self.templates.push(template);
        self.push(item, layer, y, id)
    }

    #[inline(always)]
    fn push(&mut self, item: Item, layer: u8, y: f32, id: u64) -> Result<(), Error> {
        check_at_most("the number of sprites in view", self.items.len() + 1, MAX_ITEMS)?;
        self.keys.push(layer, y * self.view.down, id);
        self.items.push(item);
        Ok(())
    }
}

#[inline(always)]
fn pose(entry: &Entry, sprite: &Sprite, position: Vec2) -> Item {
    let look = &entry.look;
    let heading = Vec2::from(if sprite.heading == [0.0; 2] { sprite.motion } else { sprite.heading });
    // No branch on the heading: in a crowd it is a coin toss.
    let flips = (sprite.flips.0 % 8) ^ u8::from(heading.x * entry.mirrored_side > 0.0);
    let mut rotation = sprite.rotation;
    let mut flags = entry.flags | Item::turned(rotation, sprite.flips);
    if sprite.never_buried {
        flags |= Item::EXEMPT;
    }
    if look.facing == Facing::Turn && heading != Vec2::ZERO {
        rotation += angle_of(heading);
        flags |= Item::TURNED;
    }
    let flashing = sprite.since_hit < look.flash_seconds && sprite.since_hit >= 0.0;
    let flash = if flashing { ((1.0 - sprite.since_hit * entry.flash_rate) * 255.0) as u8 } else { 0 };
    let own_row = sprite.palette_row != 0 && look.palette.is_some();
    Item {
        position,
        scale: sprite.scale,
        template: entry.template(sprite.pose, sprite.time) | flags,
        rotation,
        tint: if sprite.tint == WHITE { look.tint } else { multiply(look.tint, sprite.tint) },
        outline: if sprite.outline[3] == 0 { look.outline } else { sprite.outline },
        bytes: u32::from_le_bytes([
            flips,
            flash,
            if own_row { sprite.palette_row } else { entry.palette_row },
            sprite.custom,
        ]),
    }
}

/// Out of line, so that the loop round it keeps its values in registers.
#[cold]
#[inline(never)]
fn angle_of(heading: Vec2) -> f32 {
    libm::atan2f(heading.y, heading.x)
}
