//! The draw list.

mod chunks;
mod horde;
mod list;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("list", list::list), ("sorts", list::sorts), ("chunks", chunks::chunks)];
