//! What a route tells an agent at one place.

use super::sector::{Spot, middle};
use super::sheet::{DEAD_END, SectorCells, Sheet, TO_GOAL};
use crate::nav::lattice::{Cell, Lattice};
use crate::tiles::{Tile, Walls};
use glam::Vec2;

/// A way is searched again once its goal has moved by this share of what is left of it.
const DRIFT: f32 = 0.125;
/// Rings of cells, beyond an agent's width, in which one that has no room looks for some.
const EXIT_RINGS: i32 = 3;

/// From the middle of a cell to what counts as its edge, in tiles.
const EDGE: f32 = 0.47;

/// What an agent should do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lead {
    /// Walk this way. Its length is about how far that holds, in world units.
    Along(Vec2),
    /// Make straight for the goal.
    ToGoal,
    /// Stand in the tile with this middle, as no way comes nearer.
    DeadEnd(Vec2),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) lead: Lead,
    /// World units to the way's end, with dear ground and jams counted in. `None` where no way is known.
    pub(crate) left: Option<f32>,
    pub(crate) wants_search: bool,
}

impl Reading {
    /// One that walked along the very edge of its cell would meet a wall's corner head-on, and not slide.
    #[inline]
    pub(super) fn off_edges(self, to_middle: Vec2, lattice: &Lattice) -> Self {
        let (Lead::Along(way), tile) = (self.lead, lattice.frame.tile_size) else { return self };
        let is_on_edge =
            to_middle.abs().cmpgt(Vec2::splat(EDGE * tile)) & way.abs().cmplt(Vec2::splat((0.5 - EDGE) * tile));
        Self { lead: Lead::Along(Vec2::select(is_on_edge, to_middle, way)), ..self }
    }
}

#[inline]
pub(super) fn read_cell(
    lattice: &Lattice,
    sheet: &Sheet,
    block: &SectorCells,
    (cell, spot): (Cell, Spot),
) -> Option<Reading> {
    let index = Some(block.index(spot.place.into())).filter(|_| block.known & spot.bit() != 0)?;
    let (length, tile) = (sheet.lengths[index], lattice.frame.tile_size);
    let lead = match sheet.ways[index] {
        TO_GOAL => Lead::ToGoal,
        DEAD_END => Lead::DeadEnd(lattice.center(cell).into()),
        [x, y] => Lead::Along(Vec2::new(x.into(), y.into()) * (tile / 127.0)),
    };
    let has_drifted = block.fresh & spot.bit() == 0 && (sheet.odometer - block.odometer) as f32 >= DRIFT * length;
    Some(Reading { lead, left: Some(length * tile), wants_search: block.trusted & spot.bit() == 0 || has_drifted })
}

pub(super) fn read_at(lattice: &Lattice, sheet: &Sheet, cell: Cell) -> Option<Reading> {
    let spot = lattice.spot(cell);
    read_cell(lattice, sheet, sheet.block(spot.sector)?, (cell, spot))
}

/// Where the route has not been searched yet, or the agent has no room and is led out to where it has.
#[inline(never)]
pub(super) fn read_unknown(lattice: &Lattice, walls: &Walls, sheet: &Sheet, point: [f32; 2]) -> Reading {
    let cell = entry(lattice, walls, Some(sheet), point);
    let Some((cell, reading)) = cell.and_then(|cell| Some((cell, read_at(lattice, sheet, cell)?))) else {
        return Reading { lead: Lead::ToGoal, left: None, wants_search: cell.is_some() };
    };
    let to_cell = Vec2::from(lattice.center(cell)) - Vec2::from(point);
    Reading {
        lead: if matches!(reading.lead, Lead::Along(_)) { Lead::Along(to_cell) } else { reading.lead },
        ..reading
    }
}

/// The open cell by which an agent joins a route: its own, or else the best of the nearest that it can walk straight to.
pub(super) fn entry(lattice: &Lattice, walls: &Walls, sheet: Option<&Sheet>, point: [f32; 2]) -> Option<Cell> {
    let (home, at) = (lattice.clamp(lattice.cell_at(point)), lattice.in_cells(point));
    if lattice.cost(walls, home) != 0 {
        return Some(home);
    }
    let beside = |[x, y]: Tile| [home[0] + x, home[1] + y];
    let place = |offset| {
        let cell = Some(beside(offset)).filter(|&cell| lattice.contains(cell) && lattice.cost(walls, cell) != 0)?;
        let left = sheet.and_then(|sheet| read_at(lattice, sheet, cell)?.left);
        let cost = left.map_or(1e6, |left| left * lattice.frame.tiles_per_unit) + 1.5 * middle(cell).distance(at);
        Some((lattice.center(cell), cost.into()))
    };
    walls.way_out((point, 0.0), lattice.span as i32 + EXIT_RINGS, place).map(beside)
}
