//! The fast paths of a search, each held to a plain twin on seeded maps.

use fearless_simd::dispatch;

use super::batch::{BATCH, Batch};
use super::build::Build;
use super::chart::{Aim, CLOSED, DIAGONAL, STRAIGHT, UNREACHED};
use super::inherit::inherited;
use super::lattice::{Cell, Lattice, MOVES, step};
use super::sight::{Sight, aims_ahead, sides_towards};
use crate::exec::Simd;
use crate::random::Random;
use crate::tiles::Walls;

/// A search that has begun, over scattered walls or rooms.
fn begun(seed: u64, is_muddy: bool) -> (Walls, Build) {
    let mut random = Random::new(seed);
    let (columns, rows, density) = (1 + random.below(70), 1 + random.below(70), random.unit() * random.unit() * 0.4);
    let is_wall = |column: u32, row: u32| match seed % 3 {
        0 => (column % 7 == 6 || row % 9 == 8) && random.unit() < 0.85,
        _ => random.unit() < density,
    };
    let mut walls = Walls::from_fn(columns, rows, 1.0, is_wall).unwrap();
    for _ in 0..u32::from(is_muddy) * columns * rows / 4 {
        walls.set_cost(random.below(columns), random.below(rows), 1 + random.below(255) as u8).unwrap();
    }
    let goals: Vec<_> = (0..=seed % 2).map(|_| walls.tile_center(random.below(columns), random.below(rows))).collect();
    let lattice = Lattice::new(walls.frame(), 0.0);
    let mut build = Build::idle(lattice);
    build.begin(lattice, &goals);
    (walls, build)
}

fn reached_cells(build: &Build) -> Vec<Cell> {
    let lattice = build.chart.lattice;
    let cells = (0..lattice.height as i32).flat_map(|row| (0..lattice.width as i32).map(move |column| [column, row]));
    cells.filter(|&cell| ![CLOSED, UNREACHED].contains(&build.chart.distances[lattice.index(cell)])).collect()
}

/// The promising moves of a cell and its moves onward.
fn plain_moves(build: &Build, cell: Cell) -> (u8, u8) {
    let distance_at = |offset: Cell| u64::from(build.chart.distances[build.chart.lattice.index(step(cell, offset))]);
    let (own, cost) = (distance_at([0, 0]), u64::from(build.costs[build.chart.lattice.index(cell)]));
    let (mut promising, mut onward) = (0, 0);
    for (side, [x, y]) in MOVES.into_iter().enumerate() {
        if [[x, y], [x, 0], [0, y]].iter().all(|&offset| distance_at(offset) != CLOSED.into()) {
            let length = u64::from(if x != 0 && y != 0 { DIAGONAL } else { STRAIGHT });
            promising |= u8::from(own + length < distance_at([x, y])) << side;
            onward |= u8::from(distance_at([x, y]) + cost * length == own) << side;
        }
    }
    (promising, onward)
}

#[test]
fn the_front_gives_the_chart_that_the_queue_gives() {
    for seed in 0..150 {
        let (walls, mut fast) = begun(seed, false);
        let mut plain = fast.clone();
        plain.is_even = false;
        while !fast.run(&walls, 1 + seed as i64) {}
        assert!(fast.is_even && plain.run(&walls, i64::MAX));
        assert!(fast.chart.distances == plain.chart.distances && fast.chart.aims == plain.chart.aims, "seed {seed}");
    }
}

#[test]
fn every_vector_level_sorts_moves_as_a_plain_loop_does() {
    for seed in 0..100 {
        let (walls, mut build) = begun(seed, seed % 4 < 2);
        let lattice = build.chart.lattice;
        // Half done, so that there are neighbours left to improve.
        build.run(&walls, 20 + lattice.cell_count() as i64 / 2);
        for cells in reached_cells(&build).chunks(BATCH) {
            for level in Simd::all() {
                let mut batch = Batch { len: cells.len(), ..Batch::new(&lattice) };
                for (place, index) in cells.iter().map(|&cell| lattice.index(cell)).enumerate() {
                    (batch.indexes[place], batch.costs[place]) = (index as u32, build.costs[index].into());
                }
                dispatch!(level.level(), simd => batch.sort_moves(simd, &build.chart.distances, lattice.width));
                for (place, &cell) in cells.iter().enumerate() {
                    let moves = (batch.promising[place], batch.onward[place]);
                    assert_eq!(moves, plain_moves(&build, cell), "seed {seed} at {cell:?}");
                }
            }
        }
    }
}

#[test]
fn an_inherited_aim_is_safe_and_mostly_the_one_that_a_look_finds() {
    // For cells whose two aims ahead are alike, and for the rest: how many there are, are clear, and agree.
    let mut tallies = [[0; 3]; 2];
    for seed in 0..150 {
        let (walls, mut build) = begun(seed, false);
        assert!(build.run(&walls, i64::MAX));
        let (chart, lattice) = (&build.chart, build.chart.lattice);
        let offsets = &lattice.offsets();
        for cell in reached_cells(&build) {
            let (index, (_, onward)) = (lattice.index(cell), plain_moves(&build, cell));
            let ahead = aims_ahead(&chart.aims, offsets, index, onward);
            let (aim, is_clear) = inherited(Aim::at_cell(cell), onward, ahead, Aim::at_cell(chart.cell_of(ahead[0])));
            let [cells, clear, agreed] = &mut tallies[usize::from(ahead[0] != ahead[1])];
            *cells += 1;
            if is_clear && onward != 0 {
                let target = chart.cell_of(aim);
                let (x, y) = (target[0] - cell[0], target[1] - cell[1]);
                let length =
                    x.abs().max(y.abs()) as u32 * STRAIGHT + x.abs().min(y.abs()) as u32 * (DIAGONAL - STRAIGHT);
                assert_eq!(chart.aims[index], aim, "seed {seed} at {cell:?}");
                assert_eq!(sides_towards(x as i16, y as i16) as u8 & !onward, 0, "seed {seed} at {cell:?}");
                assert_eq!(chart.distances[index], chart.distances[lattice.index(target)] + length, "seed {seed}");
                let sight = Sight { chart, costs: &build.costs, offsets, cell, index, onward };
                *clear += 1;
                *agreed += usize::from(sight.look_round(ahead, &mut 0) == aim);
            }
        }
    }
    // At a shadow's edge the rule may take a corner that a look would just see past.
    for ([cells, clear, agreed], [clear_percent, agreed_percent]) in tallies.into_iter().zip([[99, 99], [40, 70]]) {
        assert!(100 * clear > clear_percent * cells && 100 * agreed > agreed_percent * clear, "{tallies:?}");
    }
}

#[test]
fn a_breaking_lattice_costs_what_the_dearest_tile_of_each_block_does() {
    let mut breached = 0;
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let walls = Walls::from_fn(14, 11, 1.0, |_, _| random.below(14) == 0).unwrap();
        let (mut walls, mut breaches) = (walls.with_open_outside(seed % 2 == 0), Vec::new());
        for _ in 0..12 {
            let low = [random.below(14) as i32, random.below(11) as i32];
            let high = low.map(|value| value + random.below(3) as i32);
            let (owner, cost) = (crate::Layers(1 + random.below(3)), [0, 2, 40, 255][random.below(4) as usize]);
            if walls.first_taken([low, high]).is_none() {
                walls.claim([low, high], owner, cost);
                breaches.push((low, high, if owner.0 & 2 != 0 { cost } else { 0 }));
            }
        }
        let tile_cost = |[x, y]: [i32; 2]| {
            let on = breaches.iter().find(|(low, high, _)| low[0] <= x && x <= high[0] && low[1] <= y && y <= high[1]);
            on.map_or(u8::from(!walls.blocks([x, y])), |breach| breach.2)
        };
        let span = 1 + seed as i32 / 2 % 3;
        let lattice = Lattice::new(walls.frame(), span as f32 / 2.0).breaking(crate::Layers(2));
        for row in 1..lattice.height as i32 - 1 {
            let mut costs = Vec::new();
            lattice.push_costs(&walls, row, &mut costs);
            for column in 1..lattice.width as i32 - 1 {
                let [x, y] = lattice.center([column, row]).map(|at| (at - span as f32 / 2.0).round() as i32);
                let block: Vec<_> =
                    (0..span * span).map(|tile| tile_cost([x + tile % span, y + tile / span])).collect();
                let plain = if block.contains(&0) { 0 } else { *block.iter().max().unwrap() };
                assert_eq!([costs[column as usize], lattice.cost(&walls, [column, row])], [plain; 2], "seed {seed}");
                breached += usize::from(plain > 1);
            }
        }
    }
    assert!(breached > 500, "{breached}");
}
