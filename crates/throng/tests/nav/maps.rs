//! Maps to test on, and plain ways to measure them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, Vec2};
use proptest::prelude::*;
use throng::random::Random;
use throng::tiles::Walls;

pub(crate) type Tile = [i32; 2];

/// Rows of `#` for a wall, a digit for a cost and anything else for plain ground, with tiles 10 units wide.
pub(crate) fn drawn(rows: &[&str]) -> Walls {
    let at = |column: u32, row: u32| rows[row as usize].as_bytes()[column as usize];
    let mut walls = Walls::from_fn(rows[0].len() as u32, rows.len() as u32, 10.0, |x, y| at(x, y) == b'#').unwrap();
    for [column, row] in tiles(&walls).filter(|&[column, row]| at(column, row).is_ascii_digit()) {
        walls.set_cost(column, row, at(column, row) - b'0').unwrap();
    }
    walls
}

pub(crate) fn tiles(walls: &Walls) -> impl Iterator<Item = [u32; 2]> + use<> {
    let columns = walls.columns();
    (0..walls.rows()).flat_map(move |row| (0..columns).map(move |column| [column, row]))
}

/// Scattered walls at awkward sizes and origins, with at least one free tile, and a generator for what happens there.
pub(crate) fn scenes() -> impl Strategy<Value = (Walls, Random)> {
    let density = prop::sample::select(vec![0.0, 0.02, 0.08, 0.2, 0.4]);
    let tile_size = prop::sample::select(vec![0.1, 1.0, 7.3, 64.0]);
    (1..28_u32, 1..28_u32, density, tile_size, any::<bool>(), any::<u64>()).prop_map(
        |(columns, rows, density, tile_size, open, seed)| {
            let mut random = Random::new(seed);
            let origin = random.in_circle([0.0; 2], 100.0 * tile_size);
            let walls = Walls::from_fn(columns, rows, tile_size, |_, _| random.unit() < density).unwrap();
            let mut walls = walls.with_origin(origin).unwrap().with_open_outside(open);
            walls.set_solid(random.below(columns), random.below(rows), false).unwrap();
            (walls, random)
        },
    )
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() }
}

pub(crate) fn add_mud(walls: &mut Walls, random: &mut Random) {
    let (share, dearest) = (random.unit() * 0.5, [2, 9, 255][random.below(3) as usize]);
    for [column, row] in tiles(walls) {
        if random.unit() < share {
            walls.set_cost(column, row, 1 + random.below(dearest) as u8).unwrap();
        }
    }
}

pub(crate) fn any_point(walls: &Walls, random: &mut Random) -> [f32; 2] {
    let center = walls.tile_center(random.below(walls.columns()), random.below(walls.rows()));
    center.map(|value| value + random.between(-0.499, 0.499) * walls.tile_size())
}

pub(crate) fn free_point(walls: &Walls, random: &mut Random) -> [f32; 2] {
    std::iter::repeat_with(|| any_point(walls, random)).find(|&point| !walls.is_solid(point)).unwrap()
}

pub(crate) fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    Vec2::from(a).distance(b.into())
}

fn in_tiles(walls: &Walls, point: [f32; 2]) -> DVec2 {
    (Vec2::from(point).as_dvec2() - Vec2::from(walls.origin()).as_dvec2()) / f64::from(walls.tile_size())
}

/// The tile that holds a point, where one ring of tiles stands for the whole outside.
pub(crate) fn tile_of(walls: &Walls, point: [f32; 2]) -> Tile {
    let last = DVec2::new(walls.columns().into(), walls.rows().into());
    in_tiles(walls, point).floor().clamp(DVec2::NEG_ONE, last).to_array().map(|value| value as i32)
}

/// How far a point is from the nearest wall, by trying them all.
pub(crate) fn room_at(walls: &Walls, point: [f32; 2]) -> f32 {
    let position = in_tiles(walls, point);
    let corners = tiles(walls).filter(|&[x, y]| walls.is_solid_tile(x, y)).map(|[x, y]| DVec2::new(x.into(), y.into()));
    let to_walls = corners.map(|corner| position.distance(position.clamp(corner, corner + 1.0)));
    let to_edge = position.min(DVec2::new(walls.columns().into(), walls.rows().into()) - position).min_element();
    let to_outside = if walls.is_open_outside() { f64::INFINITY } else { to_edge.max(0.0) };
    to_walls.fold(to_outside, f64::min) as f32 * walls.tile_size()
}

/// The twin of a flow field: Dijkstra's search with a binary heap. Distances are in tiles.
pub(crate) fn plain_distances(walls: &Walls, goals: &[[f32; 2]]) -> BTreeMap<Tile, f64> {
    let is_free = |[x, y]: Tile| {
        let is_near = (-1..=walls.columns() as i32).contains(&x) && (-1..=walls.rows() as i32).contains(&y);
        is_near && !walls.is_solid_tile(x as u32, y as u32)
    };
    let mut distances = BTreeMap::new();
    let starts = goals.iter().map(|&goal| tile_of(walls, goal)).filter(|&tile| is_free(tile));
    // The bits of positive numbers sort as the numbers do.
    let mut heap: BinaryHeap<_> = starts.map(|tile| Reverse((0, tile))).collect();
    while let Some(Reverse((bits, [x, y]))) = heap.pop() {
        if distances.contains_key(&[x, y]) {
            continue;
        }
        distances.insert([x, y], f64::from_bits(bits));
        for [column, row] in (-1..=1).flat_map(|down| (-1..=1).map(move |across| [x + across, y + down])) {
            if is_free([column, row]) && is_free([column, y]) && is_free([x, row]) {
                let length = f64::from((column - x).abs() + (row - y).abs()).sqrt();
                let distance = f64::from_bits(bits) + length * f64::from(walls.cost(column as u32, row as u32));
                heap.push(Reverse((distance.to_bits(), [column, row])));
            }
        }
    }
    distances
}
