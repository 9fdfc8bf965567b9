//! Small values that never grow.

use super::*;

/// Names one agent for ever, through sleep, saves and rollback. 0 names none. Handles sort in spawn order, and the low
/// 24 bits are a small index that is reused after the agent is gone.
pub type ThrongHandle = u64;

/// A set of up to 32 layers, one to a bit. Two sets match when they share a bit.
pub type ThrongLayers = u32;

/// In place of an id that may be absent.
pub const THRONG_NONE: u32 = 0xffff_ffff;

/// Every layer, or every status.
pub const THRONG_ALL: u32 = 0xffff_ffff;

/// How deep patterns, projectiles and bursts may lie within each other. A cycle is refused by this.
pub const THRONG_MAX_DEPTH: u32 = 32;

/// How many patterns, projectiles and bursts one of them may hold in all, itself included.
pub const THRONG_MAX_NESTED: u32 = 1024;

/// A position, a direction or a size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongPoint {
    /// In world units, unless its use says otherwise.
    pub x: f32,
    /// The simulation does not care which way it points.
    pub y: f32,
}

impl ThrongPoint {
    pub(crate) const ORIGIN: Self = Self { x: 0.0, y: 0.0 };

    /// The point of a question, in which a NaN is refused.
    pub(crate) fn checked(self, name: &str) -> Outcome<[f32; 2]> {
        Ok([number(name, self.x)?, number(name, self.y)?])
    }
}

impl From<ThrongPoint> for [f32; 2] {
    #[inline]
    fn from(point: ThrongPoint) -> Self {
        [point.x, point.y]
    }
}

impl From<[f32; 2]> for ThrongPoint {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongColor {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

/// A rectangle of a texture, in texels from its top left corner.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongTexels {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// To the right.
    pub width: u16,
    /// Downwards.
    pub height: u16,
}

conversions! {
    ThrongPoint as [f32; 2]: From::from, From::from;
    ThrongColor as [u8; 4]: |it| [it.r, it.g, it.b, it.a], |[r, g, b, a]| ThrongColor { r, g, b, a };
    ThrongTexels as [u16; 4]:
        |it| [it.x, it.y, it.width, it.height], |[x, y, width, height]| ThrongTexels { x, y, width, height };
}
