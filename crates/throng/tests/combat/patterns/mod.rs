//! Patterns, flight, bursts, beams, selections and grazes.

mod beams;
mod bursts;
mod flight;
mod limits;
mod pictures;
mod playing;
mod recipes;
mod selections;

use crate::field::{ENEMIES, Field};
use throng::combat::{Aim, Pattern, Pointing, Projectile, Weapon};

/// It points along +x, and attacks once.
fn gun(pattern: Pattern) -> Weapon {
    let bullet = Projectile::new(100.0, 1.0).lifetime(10.0);
    Weapon::launching(1e6, Aim::within(1000.0, ENEMIES), bullet).pointing(Pointing::Facing).pattern(pattern)
}

impl Field {
    fn bullets(&self) -> Vec<[f32; 2]> {
        self.world.projectiles().iter().map(|flight| flight.position).collect()
    }
}
