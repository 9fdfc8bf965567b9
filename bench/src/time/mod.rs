//! Sleep, time slicing and snapshots.

mod sleep;
mod slicing;
mod snapshots;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("sleep", sleep::run), ("slicing", slicing::run), ("snapshots", snapshots::run)];
