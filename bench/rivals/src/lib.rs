//! The fastest crates and hand-tuned plain grids, each in every mode worth trying, and the scenes that they race on.
//! This crate does not depend on Throng, so a change to the library does not rebuild it.

pub mod geom;
pub mod peers;
pub mod race;
pub mod scenes;
pub mod sink;
pub mod still;
