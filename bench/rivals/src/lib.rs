//! The fastest crates in every mode worth trying, scalar grids with their cell sizes tuned, and the scenes to race on.
//! This crate does not depend on Throng, so a change to the library does not rebuild it.

pub mod geom;
pub mod peers;
pub mod race;
pub mod scenes;
pub mod sink;
pub mod still;
