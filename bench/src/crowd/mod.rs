//! Separation, whole steps and flow fields.

mod flow_field;
mod quality;
#[cfg(feature = "rapier")]
mod rigid_bodies;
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
    #[cfg(feature = "rapier")]
    ("rapier", rigid_bodies::run),
    ("flow-field", flow_field::race),
];
