//! Areas and pickups. They are in no index, so the list culls each.

use super::Looks;
use super::poses::Moment;
use crate::Error;
use crate::combat::Area;
use crate::draw::{DrawList, Sprite, Stretch, UNNAMED_ID};
use crate::geometry::turn;
use crate::world::World;
use glam::Vec2;

/// The top bits of a sprite's id, which keep these apart from agents and from each other.
pub(super) const PROJECTILE: u64 = UNNAMED_ID;
const AREA: u64 = 0b101 << 61;
const PICKUP: u64 = 0b110 << 61;

/// The shares of a beam's width and opacity that its warning has, if that has no look of its own.
const WARNING: (f32, f32) = (0.25, 0.5);

impl World {
    pub(super) fn draw_pools(&self, looks: &Looks, now: &Moment, list: &mut DrawList) -> Result<(), Error> {
        for zone in self.areas().iter() {
            // One that is on its owner moves with it between steps.
            let owner = self.agent(zone.owner).filter(|owner| owner.position == zone.position);
            let previous = owner.map_or(zone.position, |owner| owner.previous_position);
            let (time, id) = (now.shown_age(zone.age), AREA | zone.handle.0);
            if let Some(area @ Area { beam: Some(beam), .. }) = self.areas().definition(zone.kind) {
                let own_warning = beam.warning_sprite.filter(|_| zone.is_warning);
                let Some(look) = looks.sprites.get(own_warning.unwrap_or(zone.sprite)) else { continue };
                let (width, opacity) = if zone.is_warning && own_warning.is_none() { WARNING } else { (1.0, 1.0) };
                let spun = area.spin * (zone.age - time).min(time - area.delay).max(0.0);
                let from = Vec2::from(previous).lerp(zone.position.into(), list.alpha());
                let to = from + turn(-spun).rotate(zone.direction.into()) * zone.length;
                list.add_stretch(&Stretch { look, from, to, width: beam.width * width, time, opacity, id })?;
            } else if let Some(look) = looks.sprites.get(zone.sprite) {
                list.add(
                    Sprite::new(look, zone.position).heading(zone.direction).moved_from(previous).time(time).id(id),
                )?;
            }
        }
        list.add_all(self.pickups().iter().filter_map(|loot| {
            let sprite = Sprite::new(looks.sprites.get(loot.sprite)?, loot.position).moved_from(loot.previous_position);
            // A pickup has no handle, but while it lies still its place serves as one.
            let [x, y] = loot.position.map(f32::to_bits);
            let seed = if loot.position == loot.previous_position { x ^ y } else { 0 };
            Some(sprite.time(now.looping(seed)).id(PICKUP | u64::from(x) << 29 ^ u64::from(y)))
        }))
    }
}
