//! Weapons, damage and enemy behaviour for a whole horde, with no script for each agent.
//!
//! A [`World`](crate::World) runs all of it from definitions:
//!
//! ```
//! use throng::combat::{Aim, Projectile, Vitals, Weapon};
//! use throng::{Kind, Layers, Settings, World, exec::Serial};
//!
//! const ENEMIES: Layers = Layers(2);
//!
//! let mut world = World::new(Settings::default())?;
//! let (tower, bat) = (world.add_kind(Kind::default())?, world.add_kind(Kind::default().layers(ENEMIES))?);
//! world.set_vitals(bat, Vitals::new(15.0))?;
//! let bow = world.add_weapon(Weapon::launching(0.5, Aim::within(200.0, ENEMIES), Projectile::new(400.0, 10.0)))?;
//! world.set_weapons(tower, &[bow])?;
//!
//! let (archer, victim) = (world.spawn(tower, [0.0, 0.0])?, world.spawn(bat, [150.0, 0.0])?);
//! while world.events().deaths().is_empty() {
//!     world.step(&Serial);
//! }
//! let death = world.events().deaths()[0];
//! assert_eq!((death.agent, death.killer), (victim, archer));
//! # Ok::<(), throng::Error>(())
//! ```
//!
//! Each part also works alone, on a game's own index and arrays lent as an [`Arena`]: [`Projectiles`], [`Areas`],
//! [`Contacts`], [`Healths`], [`Targeter`], [`Behaviors`] and [`Pickups`].

mod areas;
mod arena;
mod behavior;
mod bounds_list;
mod contacts;
mod damage;
mod definitions;
mod effect;
mod health;
mod hit;
mod ids;
mod ledger;
mod memory;
mod movers;
mod pickups;
mod projectiles;
mod reports;
mod saved;
mod sight;
mod sorted_list;
mod stage;
mod sweep;
mod targeting;
pub(crate) mod time;
mod weapon;

pub use areas::{Anchor, Area, Areas, Beam, Zone};
pub use arena::{Arena, handle_in_generation, handle_of};
pub use behavior::{Behavior, Behaviors, Decision, Movement, State, Transition};
pub use contacts::{Contact, Contacts};
pub use damage::{Damage, Vitals};
pub use effect::{Effect, EffectKind, Stacking, Statuses};
pub use health::{Health, Healths};
pub use hit::{Hit, Shot, Source};
pub use ids::{
    AreaHandle, AreaKind, BehaviorId, ContactId, PickupKind, ProjectileHandle, ProjectileKind, VitalsId, WeaponId,
};
pub use pickups::{Collection, Loot, Magnet, Pickup, Pickups};
pub use projectiles::{
    End, Ending, Flight, Graze, Maneuver, Pattern, Projectile, ProjectileBurst, ProjectileFilter, Projectiles, Toward,
    Trigger,
};
pub use reports::{Attack, Death, StateChange};
pub use targeting::{Aim, Choice, Priority, Seeker, Targeter};
pub use weapon::{Pointing, Weapon};

pub(crate) use behavior::{Command, Disc, News, Steered, Thinkers};
pub(crate) use definitions::Definitions;
pub(crate) use health::{check_healing, check_health};
pub(crate) use ledger::{Removal, slot_in};
pub(crate) use projectiles::{Budget, Emitter, FlightRows, Launch, Playback};
pub(crate) use saved::sorted_table;
pub(crate) use sorted_list::{Carried, SortedList};
pub(crate) use stage::{Stage, longest_squared};
pub(crate) use targeting::check_seekers;
