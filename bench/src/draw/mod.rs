//! The draw list.

mod horde;
mod list;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("list", list::list), ("sorts", list::sorts)];
