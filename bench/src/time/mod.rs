//! Sleep, time slicing and snapshots.

mod slicing;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("slicing", slicing::run)];
