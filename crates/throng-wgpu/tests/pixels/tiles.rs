//! A frame of cached chunks equals the same map drawn one tile at a time, and has no seams.

use crate::rig::{A, B, BLACK, C, D, LETTERS, LETTERS_SOURCE, Pixels, Rig, WHITE, letters, square};
use throng::draw::{Batch, Camera, Flips, Frame, Instance, TextureId, Tile, TileLayer, TileMap, TileSet};
use throng::random::Random;
use throng_wgpu::{Filter, View};

const SHEET: TextureId = TextureId(0);
const SIDE: u32 = 80;
const CELL: f32 = 8.0;

/// Four tiles of 8 texels, with a white gutter that must never show. Each has a lopsided mark, and the last is clear
/// round it.
fn tile_set(rig: &mut Rig) -> TileSet {
    rig.set_texture(SHEET, [40, 10], Filter::Nearest, |x, y| match (x % 10, y) {
        (0 | 9, _) | (_, 0 | 9) => WHITE,
        (2, 2..=6) | (3..=4, 2) => D,
        _ => [A, B, C, [0; 4]][x as usize / 10],
    });
    let mut tiles = TileSet::default();
    (0..4).for_each(|place| _ = tiles.add(Frame::new(SHEET, [place * 10 + 1, 1, 8, 8])).unwrap());
    tiles
}

/// Ground that fills the map, and marks over some of it that scroll at half speed.
fn map(rig: &mut Rig) -> TileMap {
    let (mut map, mut random) = (TileMap::new(tile_set(rig)).unwrap(), Random::new(2));
    let layer = TileLayer::default().tile_size([CELL; 2]);
    let ground = |_, _| Tile::new(1 + random.below(3)).flipped(Flips(random.below(8) as u8));
    map.add_layer(layer, SIDE, SIDE, ground).unwrap();
    let marks = |_, _| if random.below(9) == 0 { Tile::new(4) } else { Tile::EMPTY };
    map.add_layer(layer.parallax([0.5; 2]).tint([0, 255, 255, 255]), SIDE, SIDE, marks).unwrap();
    map
}

/// The frame, and how many chunks were uploaded for it.
fn chunked(rig: &mut Rig, map: &mut TileMap, camera: &Camera) -> (Pixels, usize) {
    map.update(camera, 0.0).unwrap();
    let uploaded = rig.view.set_tiles(&rig.renderer, map).unwrap();
    (rig.frame(camera).0, uploaded)
}

fn naive(rig: &mut Rig, map: &TileMap, camera: &Camera) -> Pixels {
    let cells = (0..2).flat_map(|layer| (0..SIDE * SIDE).map(move |place| (layer, [place % SIDE, place / SIDE])));
    let quad = |(layer, cell): (usize, [u32; 2])| {
        let (settings, tile) = (map.layer(layer)?, map.tile(layer, cell[0], cell[1])?);
        let shift = |axis: usize| camera.center[axis] * (1.0 - settings.parallax[axis]);
        let center = [0, 1].map(|axis| (cell[axis] as f32 + 0.5) * CELL + shift(axis));
        let plain = Instance::new(center, [CELL; 2], map.tile_set().look(tile)?.frame.source);
        Some((Batch::new(SHEET, 0..1), Instance { flips: tile.flips(), tint: settings.tint, ..plain }))
    };
    let chunks = std::mem::replace(&mut rig.view, View::new(&rig.renderer));
    let frame = rig.one_at_a_time(camera, &cells.filter_map(quad).collect::<Vec<_>>());
    rig.view = chunks;
    frame
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn chunks_show_what_single_tiles_show_and_only_a_changed_one_is_uploaded() {
    let mut rig = Rig::new();
    let mut map = map(&mut rig);
    let camera = Camera::new([500.25, 510.5], [400.0, 300.0]).zoom(1.7);
    let (first, uploaded) = chunked(&mut rig, &mut map, &camera);
    first.keep("tiles");
    assert!(uploaded > 2, "the view must cross the edge of a chunk");
    assert_eq!(first.differences(&naive(&mut rig, &map, &camera)), 0);
    assert_eq!(chunked(&mut rig, &mut map, &camera).1, 0);

    map.set_tile(0, 62, 63, Tile::EMPTY).unwrap();
    let (changed, uploaded) = chunked(&mut rig, &mut map, &camera);
    assert!(uploaded == 1 && changed.differences(&first) > 0);
    assert_eq!(changed.differences(&naive(&mut rig, &map, &camera)), 0);
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn there_is_no_seam_and_no_bleeding_at_any_zoom() {
    let (mut rig, mut random) = (Rig::new(), Random::new(3));
    let mut map = map(&mut rig);
    for round in 0..40 {
        // Odd viewports at whole zooms put the tiles' edges exactly on the centres of pixels.
        let (center, zoom) = match round {
            ..4 => ([256.0; 2], (round + 1) as f32),
            _ => (random.in_circle([320.0; 2], 60.0), random.between(0.55, 2.5).powi(2)),
        };
        let frame = chunked(&mut rig, &mut map, &Camera::new(center, [101.0, 75.0]).zoom(zoom)).0;
        assert_eq!((frame.count(BLACK), frame.count(WHITE)), (0, 0), "at {center:?} and zoom {zoom}");
    }
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn evicted_chunks_leave_the_gpu() {
    let mut rig = Rig::new();
    let mut map = map(&mut rig);
    chunked(&mut rig, &mut map, &square(700.0).center([320.0; 2]));
    let whole = rig.view.buffer_bytes();
    map.set_budget(0);
    chunked(&mut rig, &mut map, &square(8.0).center([636.0; 2]));
    assert!(rig.view.buffer_bytes() < whole / 2, "{} of {whole}", rig.view.buffer_bytes());
}

#[test]
#[ignore = "needs a GPU, or llvmpipe"]
fn tiles_lie_among_the_sprites_by_their_draw_layer() {
    let (mut rig, mut tiles) = (Rig::new(), TileSet::default());
    let tile = tiles.add(Frame::new(LETTERS, LETTERS_SOURCE)).unwrap();
    let mut map = TileMap::new(tiles).unwrap();
    map.add_layer(TileLayer::default().origin([-1.0; 2]).tile_size([2.0; 2]).draw_layer(5), 1, 1, |_, _| tile).unwrap();
    for (layer, expected) in [(4, "ab/cd"), (5, "##/##")] {
        let (mut batch, quad) = letters();
        batch.layer = layer;
        rig.view.set_sprites(&rig.renderer, &[Instance { flash: 255, ..quad }], &[batch]).unwrap();
        assert_eq!(chunked(&mut rig, &mut map, &square(2.0)).0.text(), expected);
    }
}
