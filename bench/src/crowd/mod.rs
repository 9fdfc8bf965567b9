//! Separation, whole steps and flow fields.

mod flow_field;
mod separator;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[("separator", separator::race), ("flow-field", flow_field::race)];
