//! The indexes and their queries.

mod cliffs;
mod flat_grid;
mod mostly_still;
mod sizes;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[
    ("flat-grid", flat_grid::race),
    ("mostly-still", mostly_still::measure),
    ("cliffs", cliffs::measure),
    ("sizes", sizes::measure),
];
