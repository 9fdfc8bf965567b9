//! The draw list.

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
