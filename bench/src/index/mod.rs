//! The indexes and their queries.

mod flat_grid;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("flat-grid", flat_grid::race)];
