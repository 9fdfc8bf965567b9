//! Debug lines.

use bytemuck::{Pod, Zeroable};

/// A straight line between two points of the world, as wide on screen at any zoom. The GPU reads it as it is, so
/// it will never have more fields.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// One end.
    pub from: [f32; 2],
    /// The other end.
    pub to: [f32; 2],
    /// Red, green, blue and straight alpha.
    pub color: [u8; 4],
    /// In pixels.
    pub width: f32,
}

impl Line {
    /// A line one pixel wide.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, color: [u8; 4]) -> Self {
        Self { from: from.into(), to: to.into(), color, width: 1.0 }
    }
}
