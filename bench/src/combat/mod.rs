//! Projectiles, areas and damage.

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
