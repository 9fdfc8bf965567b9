//! The examples' images, made in code so that they need no files.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// The side of each frame, in texels.
pub(crate) const SIDE: u16 = 16;

/// Four frames in a row, all for tinting: a blob that faces right, the same squashed, a shadow, and a white disc.
pub(crate) fn sheet() -> Image {
    let (side, width) = (u32::from(SIDE), 4 * u32::from(SIDE));
    let texels = (0..side * width).flat_map(|texel| {
        let (x, y) = (texel % width, texel / width);
        let point = UVec2::new(x % side, y).as_vec2() + 0.5 - side as f32 / 2.0;
        match x / side {
            0 => blob(point),
            1 => blob((point - Vec2::Y) * Vec2::new(1.0, 1.15)),
            2 => [0, 0, 0, if ((point - Vec2::Y * 5.0) / Vec2::new(8.0, 3.0)).length() < 1.0 { 90 } else { 0 }],
            _ => [255, 255, 255, if point.length() < 8.0 { 255 } else { 0 }],
        }
    });
    let size = Extent3d { width, height: side, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, texels.collect(), TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all())
}

/// `point` runs right and down from the middle.
fn blob(point: Vec2) -> [u8; 4] {
    let is_eye = [0.5, 3.5].into_iter().any(|x| (point - Vec2::new(x, -2.0)).abs().cmplt(Vec2::new(0.6, 1.2)).all());
    let shade = match point.length() {
        7.5.. => return [0; 4],
        6.4.. => 70,
        _ if is_eye => 20,
        _ if point.y > 3.0 => 190,
        _ => 255,
    };
    [shade, shade, shade, 255]
}
