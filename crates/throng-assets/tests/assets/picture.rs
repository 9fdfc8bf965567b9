//! Reads back what quads would show, one point at a time.

use throng::draw::{Camera, Instance, TextureId, TileMap};
use throng_assets::Atlas;

/// The texel that an upright quad shows at a point of the world, if it covers it.
pub(crate) fn texel_at(atlas: &Atlas, texture: TextureId, quad: &Instance, point: [f32; 2]) -> Option<[u8; 4]> {
    let within = [0, 1].map(|axis| (point[axis] - quad.position[axis]) / quad.size[axis] + 0.5);
    if !within.iter().all(|part| (0.0..1.0).contains(part)) {
        return None;
    }
    let (on_image, source) = (quad.flips.apply(within), quad.source.map(f32::from));
    let [x, y] = [0, 1].map(|axis| (source[axis] + on_image[axis] * source[axis + 2]) as u32);
    atlas.pages().find(|page| page.0 == texture)?.1.pixel(x, y)
}

/// The front opaque pixel of each unit square from the origin, as the letter in its red, with `/` between rows.
pub(crate) fn letters(atlas: &Atlas, map: &mut TileMap, [width, height]: [u32; 2], seconds: f32) -> String {
    map.update(&Camera::default(), seconds).unwrap();
    let mut quads = Vec::new();
    for chunk in map.chunks() {
        for batch in chunk.batches {
            quads.extend(batch.range.clone().map(|index| (batch.texture, chunk.instances[index as usize])));
        }
    }
    let letter = |x: u32, y: u32| {
        let point = [x as f32 + 0.5, y as f32 + 0.5];
        let texels = quads.iter().filter_map(|(texture, quad)| texel_at(atlas, *texture, quad, point));
        texels.rev().find(|texel| texel[3] > 0).map_or('.', |texel| texel[0].into())
    };
    (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect::<String>()).collect::<Vec<_>>().join("/")
}
