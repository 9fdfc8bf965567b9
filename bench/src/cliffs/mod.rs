//! Scenes in which one odd thing could make everyone pay, each beside its ordinary scene.

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[];
