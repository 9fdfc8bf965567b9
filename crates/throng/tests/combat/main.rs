//! Combat through its public API: each part alone, and in a `World`. The whole battle is among the world's tests.

mod areas;
mod bad_input;
mod behavior;
mod cookbook;
mod damage;
mod field;
mod lasting;
mod patterns;
mod pickups;
mod projectiles;
mod rates;
mod shots;
mod sweeps;
mod targeting;
mod weapons;
