//! Routes, orders and fog on large maps, and the game that uses them.

mod chase;
mod doors;
mod fog;
mod holdout;
#[cfg(feature = "polyanya")]
mod navmesh;
mod squads;
mod ways;

use crate::frames::Town;
use crate::kit::Benchmark;
use throng::tiles::Walls;

pub const BENCHMARKS: &[Benchmark] = &[
    ("squads", squads::run),
    ("ways", ways::run),
    ("chase", chase::run),
    ("doors", doors::run),
    ("fog", fog::run),
    ("holdout", holdout::run),
];

const SIDE: usize = 1024;
const TILE: f32 = Town::TILE;

fn walls_of(town: &Town) -> Walls {
    let is_solid = |column, row| town.solid[row as usize * town.side + column as usize];
    Walls::from_fn(town.side as u32, town.side as u32, TILE, is_solid).expect("a valid map")
}
