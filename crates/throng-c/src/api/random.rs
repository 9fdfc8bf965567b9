//! The world's own random numbers.

use super::*;

/// Draws a number from 0 up to 1, from the generator that is saved, hashed and rolled back with the world.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_random_unit(world: Object<ThrongWorld>, out: Out<f32>) -> ThrongStatus {
    world.make(out, |world, _| Ok(world.random().unit()))
}

/// Draws a whole number below `limit` from the same generator, or 0 if `limit` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_random_below(world: Object<ThrongWorld>, limit: u32, out: Out<u32>) -> ThrongStatus {
    world.make(out, |world, _| Ok(world.random().below(limit)))
}
