//! What a finished frame is made of.

use super::*;
use std::mem::offset_of;
use throng::draw::{Batch, Instance};

/// One quad: 40 bytes with no padding, ready for a vertex buffer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongInstance {
    /// The quad's centre, in world units.
    pub position: ThrongPoint,
    /// The quad's whole width and height before rotation, in world units. Never negative.
    pub size: ThrongPoint,
    /// Left, top, width and height on the texture, in texels from its top left corner.
    pub source: ThrongTexels,
    /// Radians about the centre, from the world's +x towards its +y.
    pub rotation: f32,
    /// Multiplies red, green, blue and alpha.
    pub tint: ThrongColor,
    /// The colour of a line one texel wide round the image. Alpha 0 means none.
    pub outline: ThrongColor,
    /// The `THRONG_FLIPS_` bits that mirror the image.
    pub flips: u8,
    /// From 0, the image's own colours, to 255, all white.
    pub flash: u8,
    /// The row of the batch's palette to swap colours with. Row 0 swaps nothing.
    pub palette_row: u8,
    /// Passed through untouched, for the host's own shader.
    pub custom: u8,
}

// SAFETY: both are `repr(C)` and hold only numbers, and their layouts are compared below.
unsafe impl Twin<Instance> for ThrongInstance {}

macro_rules! same_offsets {
    ($($field:ident)*) => { $(offset_of!(ThrongInstance, $field) == offset_of!(Instance, $field))&&* };
}

const _: () = assert!(
    size_of::<ThrongInstance>() == size_of::<Instance>()
        && same_offsets!(position size source rotation tint outline flips flash palette_row custom)
);

/// One draw call: a run of instances that share their GPU state.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongBatch {
    /// The place of its first instance, from 0.
    pub first: u32,
    /// How many instances it has, to be drawn in order.
    pub count: u32,
    /// The texture to bind.
    pub texture: u32,
    /// The blend mode to set.
    pub blend: Unchecked<ThrongBlend>,
    /// The palette to bind, or `THRONG_NONE`.
    pub palette: u32,
    /// How many of the host's cuts come before it.
    pub band: u32,
    /// Why it starts.
    pub reason: Unchecked<ThrongBreak>,
    /// The layer of its first instance. Higher layers are drawn later.
    pub layer: u8,
}

record!(ThrongBatch from Batch { texture, blend, palette, band, reason, layer }
|batch, _| { first: batch.range.start, count: batch.range.end - batch.range.start });
