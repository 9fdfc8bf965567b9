//! A second field, for agents that have no way to a field's goals. Its goals are the places that they can reach
//! nearest to those, one for each piece of ground that is cut off.

use super::routes::OFF_CENTER;
use glam::Vec2;

use super::FlowField;
use super::chart::{Aim, Chart, UNREACHED};
use crate::tiles::Walls;

/// The most pieces of ground that are given a way. Each new one costs a search.
const MAX_PIECES: usize = 32;
/// Points tried to a tile, along the line from a goal to an agent.
const SAMPLES: f32 = 4.0;
/// The most corners that are followed to learn which piece a cell is in.
const MAX_CORNERS: usize = 1024;
/// How much nearer to its goal a place must be to be worth a search, in tiles.
const LEAST_GAIN: f32 = 0.25;

impl Chart {
    /// Whether `point` is on open ground with no way to a goal.
    fn is_cut_off(&self, point: [f32; 2]) -> bool {
        let cell = self.lattice.cell_at(point);
        self.lattice.contains(cell) && self.distances[self.lattice.index(cell)] == UNREACHED
    }

    /// The place in the list of the goal that the way from `point` ends at.
    fn goal_reached_from(&self, point: [f32; 2]) -> Option<usize> {
        self.piece_of(self.aims[self.lattice.index(self.reached_cell(point)?)])
    }

    fn piece_of(&self, aim: Aim) -> Option<usize> {
        if self.goals.len() == 1 { Some(0) } else { self.goal_within(aim, MAX_CORNERS) }
    }
}

impl FlowField {
    /// Sees to it that `approach` comes to lead an agent at `point`, which has no way in this field, towards a goal.
    /// The first guess is where the straight line between them meets the agent's ground, and
    /// [`advance_with`](Self::advance_with) betters it.
    pub(crate) fn plan_approach(&self, walls: &Walls, point: [f32; 2], approach: &mut Option<Self>) {
        let way_in = walls.has_obstacles().then(|| self.chart.way_in(walls, point, 0.0)).flatten();
        let point = way_in.map_or(point, |cell| self.chart.lattice.center(cell));
        if !self.chart.is_cut_off(point) || approach.as_ref().is_some_and(Self::is_searching) {
            return;
        }
        let from = Vec2::from(point);
        let Some(goal) = self.goal_nearest_to(from) else { return *approach = None };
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
        let has_room = approach.goals.len() < MAX_PIECES;
        let left = |at: [f32; 2]| self.goal_nearest_to(at.into()).unwrap_or(goal).distance(at.into());
        match piece.and_then(|piece| Some((piece, *approach.goals.get(piece)?))) {
            Some((piece, known)) if left(best) + tile < left(known) || !self.chart.is_cut_off(known) => {
                approach.goals[piece] = best;
            }
            None if has_room && !approach.goals.contains(&best) => approach.goals.push(best),
            _ if is_outdated => {}
            _ => return,
        }
        approach.goals.retain(|&at| self.chart.is_cut_off(at));
        approach.begin(walls);
    }

    /// Advances this field and its approach by `work` each. When either has become whole, the approach's goals are looked at again.
    pub(crate) fn advance_with(&mut self, walls: &Walls, approach: Option<&mut Self>, work: i64) {
        let has_worked = !self.is_current(walls);
        self.work(walls, work);
        let Some(approach) = approach else { return };
        let was_searching = approach.is_searching();
        if was_searching {
            approach.work(walls, work);
        }
        if was_searching || has_worked && !self.is_searching() {
            self.close_in(walls, approach);
        }
    }

    /// Moves each goal of a whole `approach` to the place in its piece of ground that is nearest to a goal of this field.
    pub(crate) fn close_in(&self, walls: &Walls, approach: &mut Self) {
        let (lattice, tile) = (&self.chart.lattice, walls.tile_size());
        if approach.is_searching() || approach.chart.lattice != *lattice {
            return;
        }
        // For each piece, the goal that it is cut off from and the distance to beat. Then a box round all that is nearer.
        let mut pieces = [(Vec2::ZERO, 0.0); MAX_PIECES];
        let (mut low, mut high, mut has_moved) = (Vec2::MAX, Vec2::MIN, false);
        for (piece, &known) in pieces.iter_mut().zip(&approach.goals) {
            let Some(goal) = self.goal_nearest_to(known.into()) else { return };
            let left = goal.distance(known.into());
            (*piece, low, high) = ((goal, left - LEAST_GAIN * tile), low.min(goal - left), high.max(goal + left));
        }
        let [low, high] = [low, high].map(|corner| lattice.clamp(lattice.cell_at(corner.into())));
        let mut recent = (Aim::NONE, None);
        for cell in (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| [column, row])) {
            let aim = approach.chart.aims[lattice.index(cell)];
            if !aim.is_some() || self.chart.distances[lattice.index(cell)] != UNREACHED {
                continue;
            }
            if aim != recent.0 {
                recent = (aim, approach.chart.piece_of(aim));
            }
            let Some(piece) = recent.1.filter(|&piece| piece < approach.goals.len().min(MAX_PIECES)) else { continue };
            let (center, (goal, left)) = (Vec2::from(lattice.center(cell)), &mut pieces[piece]);
            let nearest = goal.clamp(center - OFF_CENTER * tile, center + OFF_CENTER * tile);
            if goal.distance(nearest) < *left {
                (*left, approach.goals[piece], has_moved) = (goal.distance(nearest), nearest.into(), true);
            }
        }
        if has_moved {
            approach.begin(walls);
        }
    }

    #[inline]
    pub(crate) fn goal_nearest_to(&self, point: Vec2) -> Option<Vec2> {
        let goals = self.goals.iter().map(|&goal| Vec2::from(goal));
        goals.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    /// Whether a search has begun, which [`advance`](Self::advance) would go on with.
    pub(crate) fn is_searching(&self) -> bool {
        !self.next.is_idle()
    }
}
