//! The lie of the land. It follows from the seed alone, so a save does not hold it.

use crate::art::{TILE, landscape};

/// Tiles along a side.
pub(super) const SIDE: u32 = 1024;
pub(super) const MIDDLE: [f32; 2] = [SIDE as f32 * TILE / 2.0; 2];

/// Each lies on top of the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Ground {
    Sea,
    Shallows,
    Sand,
    Grass,
    Forest,
}

pub(super) struct Land {
    seed: u64,
    tiles: Vec<Ground>,
}

impl Land {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, tiles: Vec::with_capacity((SIDE * SIDE) as usize) }
    }

    /// From 0 to 1.
    pub(super) fn made(&self) -> f32 {
        self.tiles.len() as f32 / (SIDE * SIDE) as f32
    }

    pub(super) fn make_rows(&mut self, rows: u32) {
        let (first, seed) = (self.tiles.len() as u32, self.seed);
        self.tiles.extend(
            (first..(first + rows * SIDE).min(SIDE * SIDE)).map(|place| ground(seed, place % SIDE, place / SIDE)),
        );
    }

    pub(super) fn at(&self, column: u32, row: u32) -> Ground {
        self.tiles[(row * SIDE + column) as usize]
    }
}

fn ground(seed: u64, column: u32, row: u32) -> Ground {
    let from = |[x, y]: [u32; 2]| ((column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2)) as f32).sqrt();
    let (from_middle, roughness) = (from([SIDE / 2; 2]), landscape(seed, column, row, 9));
    // A lagoon lies just south of the start, so that the first view has a shore in it.
    let lagoon = (from([SIDE / 2 + 6, SIDE / 2 + 19]) + 4.0 * roughness - 15.0) * 0.012;
    let coast =
        (0.96 - from_middle / (SIDE / 2) as f32 - 0.16 * landscape(seed, column, row, 80) - 0.02 * roughness) * 2.0;
    let lakes =
        (landscape(seed, column, row, 40) - 0.1 + 0.05 * roughness) * 0.4 + (1.0 - from_middle / 120.0).max(0.0);
    match coast.min(lagoon).min(lakes) {
        ..-0.035 => Ground::Sea,
        ..0.0 => Ground::Shallows,
        ..0.025 => Ground::Sand,
        _ if from_middle > 9.0 && landscape(seed, column, row, 22) + 0.3 * roughness > 0.68 => Ground::Forest,
        _ => Ground::Grass,
    }
}
