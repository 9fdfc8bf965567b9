//! Turns files into the types of [`throng`].

#![forbid(unsafe_code)]

mod error;
mod grid_map;
mod source;
#[cfg(not(target_family = "wasm"))]
mod write;

pub use error::{Error, ErrorKind};
pub use grid_map::GridMap;
pub use source::Source;
#[cfg(not(target_family = "wasm"))]
pub use write::write_atomically;

/// The most tiles that a map may have along a side.
const MAX_MAP_SIDE: u32 = 8192;
