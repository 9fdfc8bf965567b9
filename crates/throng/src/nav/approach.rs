//! A second field, for agents that have no way to a field's goals. Its goals are the places that they can reach
//! nearest to those, one for each piece of ground that is cut off.

use glam::Vec2;

use super::FlowField;
use super::chart::{Chart, UNREACHED};
use crate::tiles::Walls;

/// The most pieces of ground that are given a way. Each new one costs a search.
const MAX_PIECES: usize = 32;
/// Points tried to a tile, along the line from a goal to an agent.
const SAMPLES: f32 = 4.0;

impl Chart {
    /// Whether `point` is on open ground with no way to a goal.
    fn is_cut_off(&self, point: [f32; 2]) -> bool {
        let cell = self.lattice.cell_at(point);
        self.lattice.contains(cell) && self.distances[self.lattice.index(cell)] == UNREACHED
    }

    /// The place in the list of the goal that the way from `point` ends at.
    fn goal_reached_from(&self, point: [f32; 2]) -> Option<usize> {
        self.goal_after(self.aims[self.lattice.index(self.reached_cell(point)?)])
    }
}

impl FlowField {
    /// Sees to it that `approach` comes to lead an agent at `point`, which has no way in this field, as near to a goal
    /// as the straight line between them allows. `approach` must then be [resumed](Self::resume) until it is whole.
    pub(crate) fn plan_approach(&self, walls: &Walls, point: [f32; 2], approach: &mut Option<Self>) {
        if !self.chart.is_cut_off(point) || approach.as_ref().is_some_and(|approach| !approach.next.is_idle()) {
            return;
        }
        let from = Vec2::from(point);
        let nearest = self.goals.iter().map(|&goal| Vec2::from(goal));
        let Some(goal) = nearest.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from))) else {
            return *approach = None;
        };
        let piece_of = |point| approach.as_ref().and_then(|approach| approach.chart.goal_reached_from(point));
        let (piece, tile) = (piece_of(point), walls.tile_size());
        let longest = (self.chart.lattice.width + self.chart.lattice.height) as f32;
        let samples = ((goal.distance(from) / tile).min(longest) * SAMPLES) as u32 + 1;
        let mut line = (0..samples).map(|sample| goal.lerp(from, sample as f32 / samples as f32).to_array());
        let best = line.find(|&at| self.chart.is_cut_off(at) && piece_of(at) == piece).unwrap_or(point);

        let approach = approach.get_or_insert_with(|| {
            let mut field = Self::empty(walls, self.options.clone());
            field.finish(walls);
            field
        });
        let is_outdated = approach.revision != walls.revision();
        let (has_room, left) = (approach.goals.len() < MAX_PIECES, |at: [f32; 2]| goal.distance(at.into()));
        match piece.and_then(|piece| Some((piece, *approach.goals.get(piece)?))) {
            Some((piece, known)) if is_outdated || left(best) + tile < left(known) || !self.chart.is_cut_off(known) => {
                approach.goals[piece] = best;
            }
            None if has_room && !approach.goals.contains(&best) => approach.goals.push(best),
            _ if is_outdated => {}
            _ => return,
        }
        approach.goals.retain(|&at| self.chart.is_cut_off(at));
        approach.begin(walls);
    }

    /// As [`advance`](Self::advance), but begins no search.
    pub(crate) fn resume(&mut self, walls: &Walls) {
        if !self.next.is_idle() {
            self.advance(walls);
        }
    }
}
