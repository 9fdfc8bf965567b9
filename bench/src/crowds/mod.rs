//! Crowds that must get past each other and through gaps, beside ORCA.

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
