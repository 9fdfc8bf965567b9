//! Projectiles, areas and damage.

mod bolts;
mod pile_up;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] =
    &[("bolts", bolts::race), ("targeting", pile_up::targeting), ("pile-up", pile_up::step)];
