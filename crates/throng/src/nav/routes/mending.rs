//! What outdates a route: an edit on its way, a goal that moves, and a jam. Its followers then ask for a search where
//! they are, and keep to the old way until they have it.

use glam::Vec2;

use super::sector::{SIDE, middle};
use super::{Destination, Route, RouteKey, Routes};
use crate::index::cells::set_bits;
use crate::nav::lattice::Lattice;
use crate::tiles::{Tile, Walls};

/// The fewest steps between two mendings of a route, so that a wall that changes all the time does not eat the budget.
const MENDING_STEPS: u64 = 12;
/// An edit off a route's way matters only if the straight line through it is under this share of that way.
const SHORT_CUT: f32 = 0.9;
/// One block in so many is asked whether it would gain.
const SAMPLED: usize = 4;
/// So many followers must be held up for a route to be searched again, from so many tiles beyond the first of them.
const LEAST_JAM: u32 = 12;
const BEYOND_JAM: f32 = 24.0;
/// The memory of so many dropped routes is kept, if each has at most so many blocks.
const SPARE_ROUTES: usize = 64;
const SPARE_BLOCKS: usize = 256;

/// Whether a way of `length` tiles is worth a search in place of the one that is `known`.
pub(super) fn is_short_cut(length: f32, known: f32) -> bool {
    length + (SIDE as f32) < SHORT_CUT * known
}

impl Routes {
    /// Takes in what has changed since the last step. `locate` appends the points of a destination.
    pub(crate) fn follow(
        &mut self,
        walls: Option<&Walls>,
        step: u64,
        locate: impl Fn(Destination, &mut Vec<[f32; 2]>),
    ) {
        let frame = walls.map(|walls| *walls.frame());
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.all.clear();
            self.jams.all.clear();
        }
        let Some(walls) = walls else { return };
        let (revision, goals) = (std::mem::replace(&mut self.revision, walls.revision()), &mut self.work.0.goals);
        for route in &mut self.all {
            if revision != walls.revision() {
                let lattice = route.key.lattice(walls);
                let affected = |tiles| route.affected_from(&lattice, walls, tiles);
                let from =
                    walls.edits_since(revision).map_or(0.0, |edits| edits.map(affected).fold(f32::INFINITY, f32::min));
                route.spoiled_from = route.spoiled_from.min(from);
            }
            if route.spoiled_from < f32::INFINITY && step.wrapping_sub(route.spoiled_at) >= MENDING_STEPS {
                route.sheet.spoil_from(std::mem::replace(&mut route.spoiled_from, f32::INFINITY));
                route.spoiled_at = step;
            }
            if !matches!(route.key.destination, Destination::Point(_)) {
                goals.clear();
                locate(route.key.destination, goals);
                route.move_goals(walls, goals);
            }
        }
    }

    /// For a route that has a follower.
    pub(crate) fn keep(&mut self, key: RouteKey, until: u64) {
        if let Ok(place) = self.place_of(key) {
            self.all[place].kept_until = self.all[place].kept_until.max(until);
        }
    }

    /// For a survey: notes a follower that is held up with so many tiles left.
    pub(crate) fn note_held_up(&mut self, key: RouteKey, left: f32) {
        if let Ok(place) = self.place_of(key) {
            let route = &mut self.all[place];
            (route.jammed_from[0], route.jammed) = (route.jammed_from[0].min(left), route.jammed.saturating_add(1));
        }
    }

    /// Outdates the routes that have a jam or have just had one, and drops those that nobody follows.
    pub(crate) fn end_survey(&mut self, step: u64) {
        self.jams.end_survey();
        for route in &mut self.all {
            let now = if std::mem::take(&mut route.jammed) >= LEAST_JAM { route.jammed_from[0] } else { f32::INFINITY };
            route.spoiled_from = route.spoiled_from.min(now.min(route.jammed_from[1]) - BEYOND_JAM);
            route.jammed_from = [f32::INFINITY, now];
        }
        let spare = &mut self.work.0.spare;
        for route in self.all.extract_if(.., |route| route.kept_until < step) {
            if spare.len() < SPARE_ROUTES && route.sheet.blocks.capacity() <= SPARE_BLOCKS {
                spare.push(route);
            }
        }
    }
}

impl Route {
    /// The least that is left from any cell whose way an edit of these tiles may change, in tiles. Infinite for none.
    fn affected_from(&self, lattice: &Lattice, walls: &Walls, tiles: [Tile; 2]) -> f32 {
        let sheet = &self.sheet;
        let blocks = lattice.sectors_round(tiles).filter_map(|sector| sheet.block(sector));
        let lengths = blocks.flat_map(|block| set_bits(block.known).map(|place| sheet.lengths_of(block)[place]));
        let on_way = lengths.fold(f32::INFINITY, f32::min) - 2.0;

        let [low, high] = lattice.cells_round(tiles);
        let is_wall = tiles[0] == tiles[1] && lattice.cost(walls, lattice.clamp(lattice.cell_over(tiles[0]))) == 0;
        if is_wall {
            return on_way;
        }
        if sheet.has_dead_end {
            return 0.0;
        }
        if !sheet.is_roundabout {
            return on_way;
        }
        let gap = |point: Vec2| point.distance(point.max(middle(low)).min(middle(high)));
        let to_goal = self.goals.iter().map(|&goal| gap(lattice.in_cells(goal))).fold(f32::INFINITY, f32::min);
        let gains = sheet.blocks.iter().step_by(SAMPLED).filter(|block| block.trusted != 0).any(|block| {
            let place = block.trusted.trailing_zeros() as usize;
            let through = gap(middle(lattice.cell_in(block.sector % lattice.sector_count() as u32, place))) + to_goal;
            is_short_cut(through, sheet.lengths_of(block)[place])
        });
        if gains { on_way.min(to_goal) } else { on_way }
    }

    fn move_goals(&mut self, walls: &Walls, goals: &[[f32; 2]]) {
        if goals == self.goals {
            return;
        }
        let lattice = self.key.lattice(walls);
        let pairs = goals.iter().zip(&self.goals).filter(|&(&new, &old)| lattice.cell_at(new) != lattice.cell_at(old));
        let farthest = pairs.map(|(&new, &old)| Vec2::from(new).distance(old.into())).reduce(f32::max);
        match farthest {
            _ if goals.len() != self.goals.len() => self.sheet.clear(),
            Some(farthest) => self.sheet.note_move((farthest * lattice.frame.tiles_per_unit).max(1.0)),
            None => return,
        }
        goals.clone_into(&mut self.goals);
    }
}
