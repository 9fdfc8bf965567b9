//! Tile chunks.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::Error;
use throng::draw::{Camera, Flips, Frame, Instance, TextureId, Tile, TileLayer, TileLook, TileMap, TileSet};
use throng::random::Random;

const GRASS: u32 = 1;
const ROCK: u32 = 2;
const WATER: u32 = 3;
const TOWER: u32 = 4;
const TREE: u32 = 5;

fn tile_set() -> TileSet {
    let look = |texture, left| TileLook::from(Frame::new(TextureId(texture), [left, 0, 8, 8]));
    let water = look(0, 16).animation(vec![(WATER, 0.25), (ROCK, 0.5)]);
    let (tower, tree) = (look(1, 24).size([1.0, 3.0]), look(0, 32).size([2.0, 2.0]).offset([-0.5, 0.25]));
    let mut set = TileSet::default();
    for look in [look(0, 0), look(1, 8), water, tower, tree] {
        set.add(look).unwrap();
    }
    set
}

fn meadow(side: u32, settings: TileLayer) -> TileMap {
    let mut map = TileMap::new(tile_set()).unwrap();
    map.add_layer(settings, side, side, |_, _| Tile::new(GRASS)).unwrap();
    map
}

/// A view of one chunk of 32 by 32 tiles of 32 units.
fn over_chunk(column: u32, row: u32) -> Camera {
    Camera::new([column, row].map(|index| index as f32 * 1024.0 + 512.0), [640.0, 360.0])
}

fn revisions(map: &TileMap) -> BTreeMap<u64, u64> {
    map.chunks().map(|chunk| (chunk.key, chunk.revision)).collect()
}

type Quad = (TextureId, Instance);

fn chunked(map: &TileMap) -> Vec<Quad> {
    let mut quads = Vec::new();
    for chunk in map.chunks() {
        for batch in chunk.batches {
            quads.extend(batch.range.clone().map(|index| {
                let quad = chunk.instances[index as usize];
                let position = [0, 1].map(|axis| quad.position[axis] + chunk.offset[axis]);
                (batch.texture, Instance { position, ..quad })
            }));
        }
    }
    quads
}

/// The plain twin: every tile of square layers, one at a time, row by row.
fn one_by_one(map: &TileMap, side: u32, reversed: [bool; 2], camera: &Camera, seconds: f32) -> Vec<Quad> {
    let (mut quads, down) = (Vec::new(), if camera.y_up { -1.0 } else { 1.0 });
    for (index, layer) in (0..).map_while(|index| map.layer(index)).enumerate().filter(|(_, layer)| layer.visible) {
        let along = |axis: usize, step: u32| if reversed[axis] { side - 1 - step } else { step };
        for (column, row) in (0..side * side).map(|cell| (along(0, cell % side), along(1, cell / side))) {
            let tile = map.tile_set().shown_at(map.tile(index, column, row).unwrap(), seconds);
            let Some(look) = map.tile_set().look(tile) else { continue };
            let size = if tile.flips().contains(Flips::DIAGONAL) { [look.size[1], look.size[0]] } else { look.size };
            let cells = [column as f32 + size[0] / 2.0, row as f32 + 1.0 - size[1] / 2.0];
            let position = [(0, 1.0), (1, down)].map(|(axis, sign)| {
                let in_layer = layer.origin[axis] + (cells[axis] + look.offset[axis]) * layer.tile_size[axis];
                in_layer * sign + camera.center[axis] * (1.0 - layer.parallax[axis])
            });
            let quad = Instance::new(position, size.map(|side| side * layer.tile_size[0]), look.frame.source);
            quads.push((look.frame.texture, Instance { flips: tile.flips(), tint: layer.tint, ..quad }));
        }
    }
    quads
}

fn covering(quads: &[Quad], point: [f32; 2]) -> Vec<Quad> {
    let covers = |quad: &Instance| (0..2).all(|axis| (point[axis] - quad.position[axis]).abs() < quad.size[axis] / 2.0);
    quads.iter().filter(|quad| covers(&quad.1)).copied().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn chunks_show_what_single_tiles_show(seed: u64, highest in WATER..=TREE, budget in 0..400_000_usize) {
        const SIDE: u32 = 70;
        let mut random = Random::new(seed);
        let any_tile = |random: &mut Random, highest| {
            Tile::new(random.below(highest + 1)).flipped(Flips(random.below(8) as u8))
        };
        let mut map = TileMap::new(tile_set()).unwrap();
        map.set_budget(budget);
        for parallax in [1.0, 0.5] {
            let layer = TileLayer::default().tile_size([8.0; 2]).origin([-100.0, -60.0]).parallax([parallax; 2]);
            map.add_layer(layer, SIDE, SIDE, |_, _| any_tile(&mut random, highest)).unwrap();
        }
        // What a renderer would hold on the GPU.
        let mut uploaded: BTreeMap<u64, (u64, Vec<Instance>)> = BTreeMap::new();
        for frame in 0..8 {
            let reversed = [0, 1].map(|axis| seed >> (axis + frame / 6 * 2) & 1 == 1);
            map.set_reversed(reversed[0], reversed[1]);
            let layer = random.below(2) as usize;
            map.set_tile(layer, random.below(SIDE), random.below(SIDE), any_tile(&mut random, TREE)).unwrap();
            if random.below(4) == 0 {
                let changed = map.layer(layer).unwrap().tint([frame; 4]).visible(random.below(3) > 0);
                map.set_layer(layer, changed).unwrap();
            }
            let y_up = random.below(6) == 0;
            let center = [1.0, if y_up { -1.0 } else { 1.0 }].map(|sign| sign * (random.below(600) as f32 - 120.0));
            let camera = Camera::new(center, [320.0, 200.0]).zoom(random.between(0.7, 4.0)).y_up(y_up);
            let seconds = f32::from(frame) * 0.2;
            map.update(&camera, seconds).unwrap();

            uploaded.retain(|key, _| !map.evicted().contains(key));
            for chunk in map.chunks() {
                let held = uploaded.entry(chunk.key).or_default();
                if held.0 != chunk.revision {
                    *held = (chunk.revision, chunk.instances.to_vec());
                }
                prop_assert_eq!(&held.1, chunk.instances);
            }
            prop_assert!(uploaded.keys().all(|&key| map.is_cached(key)));

            let (fast, plain) = (chunked(&map), one_by_one(&map, SIDE, reversed, &camera, seconds));
            for probe in 0..24 {
                let screen = match probe {
                    0..4 => [(probe % 2) as f32 * 320.0, (probe / 2) as f32 * 200.0],
                    _ => [random.between(0.0, 320.0), random.between(0.0, 200.0)],
                };
                let point = camera.to_world(screen);
                prop_assert_eq!(covering(&fast, point), covering(&plain, point));
            }
        }
    }

    #[test]
    fn neighbours_share_their_edges_to_the_bit(origin in -1e4_f32..1e4, tile_size in 0.01_f32..100.0) {
        let mut map = meadow(70, TileLayer::default().origin([origin, -origin]).tile_size([tile_size; 2]));
        map.update(&Camera::default().zoom(1e-3), 0.0).unwrap();
        for axis in 0..2 {
            let ends = |quad: &Quad| [-0.5, 0.5].map(|side| quad.1.position[axis] + side * quad.1.size[axis]);
            let mut spans: Vec<_> = chunked(&map).iter().map(ends).collect();
            spans.sort_by(|a, b| a.partial_cmp(b).unwrap());
            spans.dedup();
            prop_assert_eq!(spans.len(), 70);
            prop_assert!(spans.windows(2).all(|pair| pair[0][1] == pair[1][0]));
        }
    }
}

#[test]
fn a_tall_tile_is_drawn_while_only_its_top_is_in_view() {
    let mut map = TileMap::new(tile_set()).unwrap();
    map.add_layer(TileLayer::default(), 64, 64, |x, y| Tile::new(if (x, y) == (5, 33) { TOWER } else { 0 })).unwrap();
    let visible_from =
        |map: &mut TileMap, row: f32| map.update(&Camera::new([176.0, row * 32.0], [8.0; 2]), 0.0).unwrap().visible;
    assert_eq!((visible_from(&mut map, 31.5), visible_from(&mut map, 28.0)), (1, 0));
}

#[test]
fn only_a_changed_chunk_is_baked_again() {
    let (mut map, camera) = (meadow(1024, TileLayer::default()), Camera::new([1024.0; 2], [640.0, 360.0]));
    assert_eq!(map.update(&camera, 0.0).unwrap().baked, 4);
    let before = revisions(&map);

    map.set_tile(0, 31, 31, Tile::new(GRASS)).unwrap();
    map.set_tile(0, 900, 900, Tile::new(ROCK)).unwrap();
    map.set_layer(0, TileLayer::default().parallax_origin([5.0; 2])).unwrap();
    assert_eq!(map.update(&camera, 9.0).unwrap().baked, 0);

    map.set_tile(0, 32, 31, Tile::new(ROCK)).unwrap();
    assert_eq!(map.update(&camera, 9.0).unwrap().baked, 1);
    let changed: Vec<_> = map.chunks().filter(|chunk| before[&chunk.key] != chunk.revision).collect();
    assert_eq!((changed.len(), changed[0].batches.len()), (1, 2));
}

#[test]
fn an_animation_bakes_its_chunk_only_when_its_frame_turns() {
    let mut map = meadow(32, TileLayer::default());
    map.set_tile(0, 3, 3, Tile::new(WATER)).unwrap();
    let baked = [0.0, 0.2, 0.3, 0.7, 0.8].map(|seconds| map.update(&over_chunk(0, 0), seconds).unwrap().baked);
    assert_eq!(baked, [1, 0, 1, 0, 1]);
    let shown = [0.0, 0.25, 0.75, -0.1].map(|seconds| map.tile_set().shown_at(Tile::new(WATER), seconds).number());
    assert_eq!(shown, [WATER, ROCK, WATER, ROCK]);
}

#[test]
fn the_farthest_chunks_go_when_the_budget_is_passed() {
    let mut map = meadow(256, TileLayer::default());
    let chunk_bytes = map.update(&over_chunk(3, 0), 0.0).unwrap().bytes;
    map.set_budget(3 * chunk_bytes);
    let keys = [3, 7, 2, 1].map(|column| {
        assert!(map.update(&over_chunk(column, 0), 0.0).unwrap().bytes <= 3 * chunk_bytes);
        map.chunks().next().unwrap().key
    });
    assert_eq!(map.evicted(), [keys[1]]);

    map.set_budget(0);
    let stats = map.update(&over_chunk(1, 0), 0.0).unwrap();
    assert_eq!((stats.visible, stats.baked, stats.evicted, stats.bytes), (1, 0, 2, chunk_bytes));
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let mut map = meadow(64, TileLayer::default());
    map.set_tile(0, 3, 3, Tile::new(WATER)).unwrap();
    let mut play = || (0..20).for_each(|frame| _ = map.update(&over_chunk(frame % 2, 0), frame as f32 * 0.1).unwrap());
    play();
    assert_eq!(throng_alloc::allocated_by(play), 0);
}

#[test]
fn bits_are_read_as_tiled_writes_them() {
    let flips = [1 << 31, 1 << 30, 1 << 29, 1 << 28].map(|flag| Tile::from_bits(flag | 7));
    assert_eq!(flips.map(Tile::flips), [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::NONE]);
    assert_eq!(flips.map(Tile::number), [7; 4]);
    assert!(Tile::from_bits(1 << 31).is_empty());
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut map = meadow(8, TileLayer::default());
    map.update(&Camera::default(), 0.0).unwrap();
    let before = revisions(&map);
    let refusals = [
        (map.set_tile(0, 1, 1, Tile::new(99)), "no tile 99"),
        (map.set_tile(0, 8, 1, Tile::new(TREE)), "column 8"),
        (map.set_tile(1, 0, 0, Tile::EMPTY), "no tile layer 1"),
        (map.set_layer(0, TileLayer::default().tile_size([0.0, 1.0])), "tile_size is 0"),
        (map.add_layer(TileLayer::default(), 8193, 1, |_, _| Tile::EMPTY).map(drop), "8193"),
        (map.add_layer(TileLayer::default(), 2, 2, |_, _| Tile::new(6)).map(drop), "no tile 6"),
        (map.update(&Camera::default().zoom(f32::NAN), 0.0).map(drop), "zoom is NaN"),
        (map.update(&Camera::default(), f32::INFINITY).map(drop), "time"),
    ];
    for (result, words) in refusals {
        assert!(result.as_ref().unwrap_err().to_string().contains(words), "{result:?}");
    }
    map.update(&Camera::default(), 0.0).unwrap();
    assert_eq!((revisions(&map), map.layer(1)), (before, None));

    let mut set = TileSet::default();
    assert!(set.insert(0, TileLook::default()).is_err() && set.insert(1 << 20, TileLook::default()).is_err());
    set.add(TileLook::default().animation(vec![(2, 0.1)])).unwrap();
    assert!(matches!(TileMap::new(set), Err(Error::Unknown { id: 2, .. })));
}

#[test]
fn a_view_of_too_many_tiles_is_refused() {
    let mut map = TileMap::new(tile_set()).unwrap();
    map.add_layer(TileLayer::default(), 4096, 4096, |_, _| Tile::EMPTY).unwrap();
    assert!(matches!(map.update(&Camera::default().zoom(1e-4), 0.0), Err(Error::TooLarge { .. })));
}
