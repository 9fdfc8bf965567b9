//! The draw list.

#[cfg(feature = "macroquad")]
mod against_macroquad;
mod chunks;
mod horde;
mod list;
mod million;

use crate::kit::Benchmark;

pub const BENCHMARKS: &[Benchmark] = &[
    ("list", list::list),
    ("sorts", list::sorts),
    ("million", million::million),
    ("chunks", chunks::chunks),
    #[cfg(feature = "macroquad")]
    ("macroquad", against_macroquad::against_macroquad),
];
