//! Buildings and marsh: where they may go, what they cost, and the gates.

use super::data::{Tool, Work};
use super::land::{SIDE, tile_center, tiles_between};
use super::town::{BUILDINGS, COIN, ENEMIES, GATE, Town, WALL, YARD};
use crate::Error;
use crate::art::TILE;
use throng::{Handle, Shape, Visibility};

/// Nothing is built with an enemy this near to its tiles, and a gate shuts with one this near.
const ELBOW_ROOM: f32 = 12.0;
const ALARM: f32 = 72.0;
/// Steps between two looks from the gates.
const WATCH: u64 = 15;
/// About that of breaking a wall, so that an open gate does not lure the horde, only to shut in its face.
const GATE_COST: u8 = 40;
/// The longest side of a box that one drag can work on, in tiles.
const LONGEST_DRAG: u32 = 80;

/// The tiles that a drag from `from` to `to` uses a tool on.
pub(super) fn sites(work: Work, from: [u32; 2], to: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let near =
        |axis: usize| to[axis].clamp(from[axis].saturating_sub(LONGEST_DRAG), from[axis].saturating_add(LONGEST_DRAG));
    let (from, to) = if matches!(work, Work::Place | Work::Recruit) { (to, to) } else { (from, [near(0), near(1)]) };
    let is_edge = move |tile: &[u32; 2]| (0..2).any(|axis| tile[axis] == from[axis] || tile[axis] == to[axis]);
    tiles_between(from, to).filter(move |tile| work != Work::Fence || is_edge(tile))
}

impl Town {
    pub(super) fn building_on(&self, tile: [u32; 2]) -> Option<Handle> {
        self.world.nearest(tile_center(tile), 1.0, BUILDINGS).map(|hit| hit.id)
    }

    /// The tiles that a tool covers from `first`.
    pub(super) fn plot(&self, tool: &Tool, first: [u32; 2]) -> [[u32; 2]; 2] {
        let size = self.data.made_by(tool).and_then(|(_, thing)| thing.size).unwrap_or([1; 2]);
        [first, [0, 1].map(|axis| first[axis].saturating_add(size[axis] - 1))]
    }

    /// Whether a town has all that it may of what a tool makes.
    pub(super) fn has_most(&self, tool: &Tool) -> bool {
        self.data.made_by(tool).zip(tool.most).is_some_and(|((kind, _), most)| self.world.count(kind) >= most)
    }

    /// Why a tool cannot be used on a tile, whatever its price, if it cannot.
    pub(super) fn objection(&self, tool: &Tool, tile: [u32; 2]) -> Option<&'static str> {
        let [first, last] = self.plot(tool, tile);
        let is_taken = |tile @ [column, row]: [u32; 2]| {
            self.walls().is_solid_tile(column, row) && self.wall_to_replace(tool, tile).is_none()
        };
        let [low, high] = [(first, -1.0), (last, 1.0)]
            .map(|(tile, way)| tile_center(tile).map(|axis| axis + way * (TILE / 2.0 + ELBOW_ROOM)));
        match tool.work {
            _ if self.has_most(tool) => Some("You have all of those that you may"),
            Work::Recruit => None,
            _ if last[0].max(last[1]) >= SIDE || self.fog().at(tile_center(tile)) != Visibility::Visible => {
                Some("You cannot see that ground")
            }
            _ if tiles_between(first, last).any(is_taken) => Some("There is no room there"),
            Work::Flood if self.walls().pace(tile[0], tile[1]) < 1.0 => Some("That is marsh already"),
            _ if self.world.count_overlapping(Shape::rect(low, high), ENEMIES) > 0 => Some("The enemy is too near"),
            _ => None,
        }
    }

    /// Any other building may take the place of a wall.
    fn wall_to_replace(&self, tool: &Tool, tile: [u32; 2]) -> Option<Handle> {
        let replaces = self.data.made_by(tool).is_some_and(|(kind, _)| kind != WALL);
        self.building_on(tile)
            .filter(|&there| replaces && self.world.agent(there).is_some_and(|agent| agent.kind == WALL))
    }

    pub(super) fn can_pay(&self, tool: &Tool) -> bool {
        tool.price * COIN <= self.state.gold
    }

    /// Does nothing if it is not allowed or cannot be paid for.
    pub(super) fn use_tool(&mut self, tool: u8, tile @ [column, row]: [u32; 2]) -> Result<(), Error> {
        let tool = self.data.tools.get(usize::from(tool));
        let Some(tool) = tool.filter(|tool| self.can_pay(tool) && self.objection(tool, tile).is_none()) else {
            return Ok(());
        };
        self.state.gold -= tool.price * COIN;
        match (self.data.made_by(tool).map(|(kind, thing)| (kind, thing.size)), self.plot(tool, tile)) {
            (None, _) => {
                self.world.set_pace(column, row, self.data.marsh_pace)?;
                self.state.flooded += 1;
            }
            (Some((kind, None)), _) => {
                let place = self.world.random().in_circle(YARD, 10.0);
                self.world.spawn(kind, place)?;
            }
            (Some((kind, Some(size))), [first, last]) => {
                let old: Vec<_> =
                    tiles_between(first, last).filter_map(|tile| self.wall_to_replace(tool, tile)).collect();
                self.world.despawn(&old);
                let building = self.world.build(kind, tile, size)?;
                if kind == GATE {
                    self.world.set_cost(column, row, GATE_COST)?;
                    self.state.gates.push((building, tile));
                }
            }
        }
        Ok(())
    }

    /// Gives back half of the price, or less for what is damaged. What no tool makes cannot be sold.
    pub(super) fn sell(&mut self, tile: [u32; 2]) {
        let Some(building) = self.building_on(tile).and_then(|building| self.world.agent(building)) else { return };
        let makes_it = |tool: &&Tool| self.data.made_by(tool).is_some_and(|(kind, _)| kind == building.kind);
        if let Some(tool) = self.data.tools.iter().find(makes_it) {
            let share = self.world.health(building.handle).map_or(0.0, |health| health.share());
            self.state.gold += ((tool.price * COIN / 2) as f32 * share) as u64;
            self.world.despawn(building.handle);
        }
    }

    /// A gate stands open until an enemy comes near.
    pub(super) fn work_gates(&mut self) -> Result<(), Error> {
        if !self.world.steps().is_multiple_of(WATCH) {
            return Ok(());
        }
        let (world, gates) = (&mut self.world, &mut self.state.gates);
        let fallen: Vec<_> = gates.extract_if(.., |(gate, _)| !world.contains(*gate)).collect();
        for (_, tile @ [column, row]) in fallen {
            if gates.iter().all(|&(_, other)| other != tile) {
                world.set_pace(column, row, world.walls().map_or(1.0, |walls| walls.pace(column, row)))?;
            }
        }
        for &(gate, tile) in &*gates {
            world.set_open(gate, world.nearest(tile_center(tile), ALARM, ENEMIES).is_none());
        }
        Ok(())
    }
}
