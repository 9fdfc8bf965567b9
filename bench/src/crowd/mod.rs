//! Separation, whole steps and flow fields.

mod flow_field;
mod quality;
mod separator;
mod step;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[
    ("separator", separator::race),
    ("step", step::against_the_plain_grid),
    ("threads", step::threads),
    ("scale", step::scale),
    ("memory", step::memory),
    ("pile", step::pile),
    ("quality", quality::run),
    ("flow-field", flow_field::race),
];
