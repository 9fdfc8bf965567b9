//! Separation, whole steps and flow fields.

mod separator;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("separator", separator::race)];
