//! Areas and pickups. They are in no index, so the list culls each.

use super::Looks;
use super::poses::Moment;
use crate::Error;
use crate::draw::{DrawList, Sprite};
use crate::world::World;

/// The top bits of a sprite's id, which keep these apart from agents and from each other.
pub(super) const PROJECTILE: u64 = 0b100 << 61;
const AREA: u64 = 0b101 << 61;
const PICKUP: u64 = 0b110 << 61;

impl World {
    pub(super) fn draw_pools(&self, looks: &Looks, now: &Moment, list: &mut DrawList) -> Result<(), Error> {
        list.add_all(self.areas().iter().filter_map(|zone| {
            let sprite = Sprite::new(looks.sprites.get(zone.sprite)?, zone.position).heading(zone.direction);
            // One that is on its owner moves with it between steps.
            let owner = self.agent(zone.owner).filter(|owner| owner.position == zone.position);
            let sprite = sprite.moved_from(owner.map_or(zone.position, |owner| owner.previous_position));
            Some(sprite.time(now.shown_age(zone.age)).id(AREA | zone.handle.0))
        }))?;
        list.add_all(self.pickups().iter().filter_map(|loot| {
            let sprite = Sprite::new(looks.sprites.get(loot.sprite)?, loot.position).moved_from(loot.previous_position);
            // A pickup has no handle, but while it lies still its place serves as one.
            let [x, y] = loot.position.map(f32::to_bits);
            let seed = if loot.position == loot.previous_position { x ^ y } else { 0 };
            Some(sprite.time(now.looping(seed)).id(PICKUP | u64::from(x) << 29 ^ u64::from(y)))
        }))
    }
}
