//! Sleep, time slicing and snapshots.

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
