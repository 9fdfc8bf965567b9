//! One textured quad, as the GPU reads it.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_point, check_signed, check_size};

/// The tint that changes nothing.
pub(crate) const WHITE: [u8; 4] = [255; 4];

/// One tint on top of another.
#[inline]
pub(crate) fn multiply(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| ((u16::from(a[channel]) * u16::from(b[channel]) + 127) / 255) as u8)
}

/// The colour `share` of the way from one to the other.
#[inline]
pub(super) fn mix(from: [u8; 4], to: [u8; 4], share: f32) -> [u8; 4] {
    let weight = ((share * 256.0) as u16).min(256);
    std::array::from_fn(|channel| {
        ((u16::from(from[channel]) * (256 - weight) + u16::from(to[channel]) * weight) >> 8) as u8
    })
}

/// How an image is mirrored on its quad. Combine with `|`. They mean what Tiled's flags mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Flips(pub u8);

impl Flips {
    /// As it is on the sheet.
    pub const NONE: Self = Self(0);
    /// Left and right change places.
    pub const HORIZONTAL: Self = Self(1);
    /// Top and bottom change places.
    pub const VERTICAL: Self = Self(2);
    /// Top right and bottom left change places, before the other two flips.
    pub const DIAGONAL: Self = Self(4);

    /// Whether every flip of `other` is set.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The point of the image that shows at `point` of the quad. Both run from (0, 0), top left, to (1, 1).
    pub fn apply(self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        let [u, v] = point.into();
        let u = if self.contains(Self::HORIZONTAL) { 1.0 - u } else { u };
        let v = if self.contains(Self::VERTICAL) { 1.0 - v } else { v };
        if self.contains(Self::DIAGONAL) { [v, u] } else { [u, v] }
    }
}

impl std::ops::BitOr for Flips {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One quad: 40 bytes with no padding, ready for a vertex buffer.
///
/// | offset | field | vertex format |
/// |---|---|---|
/// | 0 | `position` | 2 × f32 |
/// | 8 | `size` | 2 × f32 |
/// | 16 | `source` | 4 × u16 |
/// | 24 | `rotation` | f32 |
/// | 28 | `tint` | 4 × u8 |
/// | 32 | `outline` | 4 × u8 |
/// | 36 | `flips`, `flash`, `palette_row`, `custom` | 4 × u8 |
///
/// # What a shader does with it
///
/// For a point `q` of the quad, from (0, 0) at its top left on screen to (1, 1):
///
/// ```text
/// local = (q - 0.5) * size;  if the camera has y up: local.y = -local.y
/// world = position + (local.x * cos - local.y * sin, local.x * sin + local.y * cos)     of rotation
/// uv    = q;  HORIZONTAL: uv.x = 1 - uv.x;  VERTICAL: uv.y = 1 - uv.y;  then DIAGONAL: uv = uv.yx
/// color = the texel at source.xy + uv * source.zw, never one outside source
/// ```
///
/// Colours are sRGB with straight alpha, and the arithmetic is done on those values, in this order:
///
/// 1. **Palette.** If `palette_row` is not 0 and `color.rgb` is in the top row of the batch's palette, it becomes the
///    colour in the same column of row `palette_row`. Alpha stays.
/// 2. **Tint.** `color.rgb *= tint.rgb`.
/// 3. **Flash.** `color.rgb = mix(color.rgb, white, flash / 255)`.
/// 4. **Outline.** If `outline.a` is not 0, the quad grows by one texel on every side, and texels outside `source`
///    count as clear. A texel with alpha under a half, beside one (of four) with a half or more, becomes `outline`.
/// 5. **Fade.** `color.a *= tint.a`, and the batch's [`Blend`](super::Blend) is applied.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The quad's centre, in world units.
    pub position: [f32; 2],
    /// The quad's whole width and height before rotation, in world units. Never negative.
    pub size: [f32; 2],
    /// Left, top, width and height on the texture, in texels from its top left corner.
    pub source: [u16; 4],
    /// Radians about the centre, from the world's +x towards its +y.
    pub rotation: f32,
    /// Multiplies red, green, blue and alpha.
    pub tint: [u8; 4],
    /// The colour of a line one texel wide round the image. Alpha 0 means none.
    pub outline: [u8; 4],
    /// How the image is mirrored.
    pub flips: Flips,
    /// From 0, the image's own colours, to 255, all white.
    pub flash: u8,
    /// The row of the batch's palette to swap colours with. Row 0 swaps nothing.
    pub palette_row: u8,
    /// Passed through untouched, for the host's own shader.
    pub custom: u8,
}

impl Default for Instance {
    #[inline]
    fn default() -> Self {
        Self { tint: WHITE, ..Self::zeroed() }
    }
}

impl Instance {
    /// An upright, untinted quad.
    #[inline]
    pub fn new(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, source: [u16; 4]) -> Self {
        Self { position: center.into(), size: size.into(), source, ..Self::default() }
    }

    /// The same memory as bytes, to upload.
    pub fn as_bytes(instances: &[Self]) -> &[u8] {
        bytemuck::cast_slice(instances)
    }

    /// Where the image lies, for engines that take a matrix: its left-to-right edge, its top-to-bottom edge and its
    /// centre, in world units. Rotation and flips are folded in, so draw `source` unflipped.
    pub fn transform(&self, y_up: bool) -> [[f32; 2]; 3] {
        let (sin, cos) = if self.rotation == 0.0 { (0.0, 1.0) } else { libm::sincosf(self.rotation) };
        let width = if self.flips.contains(Flips::HORIZONTAL) { -self.size[0] } else { self.size[0] };
        let height = if self.flips.contains(Flips::VERTICAL) != y_up { -self.size[1] } else { self.size[1] };
        let (across, down) = ([width * cos, width * sin], [-height * sin, height * cos]);
        if self.flips.contains(Flips::DIAGONAL) { [down, across, self.position] } else { [across, down, self.position] }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_point("an instance's position", self.position)?;
        self.size.into_iter().try_for_each(|side| check_size("an instance's size", side))?;
        check_signed("an instance's rotation", self.rotation)
    }
}
