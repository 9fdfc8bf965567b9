//! What one draw call needs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The host's own number for a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct TextureId(pub u32);

/// The host's own number for a palette: a small image whose top row lists colours of a sheet, and whose other rows
/// each say what those colours become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct PaletteId(pub u32);

/// How a colour `c` with alpha `a` is put over what is `below`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// `c * a + below * (1 - a)`.
    #[default]
    Alpha,
    /// `c * a + below`, for light.
    Add,
    /// `below * (c * a + 1 - a)`, for shade.
    Multiply,
}

/// Why a batch is not part of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Break {
    /// There is none before it.
    First,
    /// The host asked for a cut here.
    Cut,
    /// It is in another layer.
    Layer,
    /// It has another texture.
    Texture,
    /// It has another blend mode.
    Blend,
    /// It has another palette.
    Palette,
}

/// One draw call: a run of instances that share their GPU state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// The texture to bind.
    pub texture: TextureId,
    /// The blend mode to set.
    pub blend: Blend,
    /// The palette to bind. With none, `palette_row` is 0 throughout the batch.
    pub palette: Option<PaletteId>,
    /// Which instances, to be drawn in order.
    pub range: Range<u32>,
    /// The layer of its first instance. Higher layers are drawn later.
    pub layer: u8,
    /// How many of the host's cuts come before it.
    pub band: u32,
    /// Why it starts.
    pub reason: Break,
}

heap_bytes!(Batch { texture, blend, palette, range, layer, band, reason });

impl Batch {
    /// An alpha-blended batch in layer 0 with no palette, for instances that do not come from a draw list.
    pub fn new(texture: TextureId, range: Range<u32>) -> Self {
        Self { texture, blend: Blend::Alpha, palette: None, range, layer: 0, band: 0, reason: Break::First }
    }
}
