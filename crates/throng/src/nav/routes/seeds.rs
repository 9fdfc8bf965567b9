//! The cells from which a goal can be made for directly.

use glam::Vec2;

use super::sector::{Spot, middle};
use super::sheet::{TO_GOAL, Way};
use crate::nav::lattice::{Cell, Lattice};
use crate::tiles::{Walls, ring_of};

/// How far from a goal that has no room, in cells, room is looked for.
const MAX_DETOUR: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub(super) spot: Spot,
    /// In tiles.
    pub(super) length: f32,
    pub(super) way: Way,
}

/// Replaces `seeds` with those of all goals, in the order of their spots. Returns the number of cells looked at.
pub(super) fn find_seeds(lattice: &Lattice, walls: &Walls, goals: &[[f32; 2]], seeds: &mut Vec<Seed>) -> usize {
    let mut looks = 0;
    seeds.clear();
    for &goal in goals {
        let (home, at) = (lattice.cell_at(goal), lattice.in_cells(goal));
        let seed = |cell: Cell| Seed { spot: lattice.spot(cell), length: middle(cell).distance(at), way: TO_GOAL };
        if !lattice.contains(home) && lattice.frame.open_outside {
            seeds.extend(facing_margin(lattice, home).map(seed));
        } else if lattice.contains(home) && lattice.cost(walls, home) != 0 {
            seeds.push(seed(home));
        } else {
            looks += seed_round(lattice, walls, (goal, at), seeds);
        }
    }
    seeds.sort_unstable_by_key(|seed| (seed.spot, seed.length.to_bits()));
    looks + seeds.len()
}

/// The cells along the sides of the lattice that `home` lies beyond.
fn facing_margin(lattice: &Lattice, home: Cell) -> impl Iterator<Item = Cell> {
    let edge = lattice.clamp(home);
    let count = |axis: usize, cells: u32| if edge[axis] == home[axis] { 0 } else { cells as i32 - 1 };
    let column = (1..count(0, lattice.height)).map(move |y| [edge[0], y]);
    column.chain((1..count(1, lattice.width)).map(move |x| [x, edge[1]]))
}

/// For a goal with no room: the nearest open cells that see it, or else the nearest on any side.
fn seed_round(lattice: &Lattice, walls: &Walls, (goal, at): ([f32; 2], Vec2), seeds: &mut Vec<Seed>) -> usize {
    let (first, home) = (seeds.len(), lattice.clamp(lattice.cell_at(goal)));
    let (mut last_ring, mut ring, mut looks) = (MAX_DETOUR, 0, 0);
    while ring <= last_ring {
        for cell in ring_of(home, ring).filter(|&cell| lattice.contains(cell)) {
            looks += 1;
            if lattice.cost(walls, cell) != 0 {
                seeds.push(Seed { spot: lattice.spot(cell), length: middle(cell).distance(at), way: TO_GOAL });
                last_ring = last_ring.min(ring + 1 + lattice.span as i32 / 2);
            }
        }
        ring += 1;
    }
    let sees = |seed: &Seed| {
        let cell = lattice.cell_in(seed.spot.sector, seed.spot.place.into());
        walls.is_walkable(lattice.center(cell), goal)
    };
    let needs_sight = !walls.is_solid(goal) && seeds[first..].iter().any(sees);
    let is_fair = |seed: &Seed| !needs_sight || sees(seed);
    let least =
        seeds[first..].iter().filter(|seed| is_fair(seed)).fold(f32::INFINITY, |least, seed| least.min(seed.length));
    let mut kept = first;
    for place in first..seeds.len() {
        let seed = seeds[place];
        if seed.length <= least + 1.0 && is_fair(&seed) {
            seeds[kept] = Seed { length: seed.length - least, ..seed };
            kept += 1;
        }
    }
    seeds.truncate(kept);
    looks
}

/// Those of a sorted list that lie in a sector.
#[inline]
pub(super) fn seeds_in(seeds: &[Seed], sector: u32) -> impl Iterator<Item = &Seed> {
    let first = seeds.partition_point(|seed| seed.spot.sector < sector);
    seeds[first..].iter().take_while(move |seed| seed.spot.sector == sector)
}
