//! Shortens the strides of those who walk on slow tiles.

use super::World;
use super::ground::Ground;
use super::move_flags::MoveFlags;
use crate::Error;
use crate::exec::Workers;
use crate::index::cells::GROUP;
use crate::store::Flags;
use crate::tiles::Walls;
use fearless_simd::{Level, dispatch};

impl Ground {
    /// The share of its speed that the ground leaves an agent with these flags.
    pub(super) fn pace_for(&self, flags: Flags, position: [f32; 2]) -> f32 {
        let walls = self.walls.as_ref().filter(|_| flags.has(Flags::STOPS_AT_WALLS));
        walls.map_or(1.0, |walls| walls.pace_at(position))
    }

    /// How far a walker may be moved at one pace.
    pub(super) fn even_stretch(&self) -> f32 {
        self.walls.as_ref().filter(|walls| walls.has_paces()).map_or(f32::INFINITY, |walls| walls.tile_size() / 2.0)
    }
}

impl World {
    /// Makes one tile slow ground, and sets its cost to match; see [`Walls::set_pace`].
    ///
    /// # Errors
    /// There are no walls, the tile is off the map, or the pace is not between 0.1 and 1.
    pub fn set_pace(&mut self, column: u32, row: u32, pace: f32) -> Result<(), Error> {
        self.state.ground.walls_mut()?.set_pace(column, row, pace)
    }

    pub(super) fn slow_on_ground(&mut self, workers: Workers<'_>) {
        let Some(walls) = self.state.ground.walls.as_ref().filter(|walls| walls.has_paces()) else { return };
        let (active, rows) = (self.active_rows(), &self.state.agents.rows);
        let (task_rows, level, flags) = (workers.task_rows(active.len()), workers.simd.level(), &self.work.move_flags);
        let tasks = self.work.stride[active.clone()].chunks_mut(task_rows).zip(active.step_by(task_rows));
        workers.for_each(tasks, |(strides, first)| {
            let own = first..first + strides.len();
            shorten(level, walls, [&rows.x[own.clone()], &rows.y[own.clone()]], &flags[own], strides);
        });
    }
}

fn shorten(level: Level, walls: &Walls, [x, y]: [&[f32]; 2], flags: &[MoveFlags], strides: &mut [f32]) {
    let (groups, rest) = strides.as_chunks_mut::<GROUP>();
    let first_of_rest = groups.len() * GROUP;
    let places = x.as_chunks::<GROUP>().0.iter().zip(y.as_chunks::<GROUP>().0);
    for ((strides, flags), (x, y)) in groups.iter_mut().zip(flags.as_chunks::<GROUP>().0).zip(places) {
        dispatch!(level, _simd => {
            let paces = walls.paces_at(x, y);
            for row in 0..GROUP {
                strides[row] *= if flags[row].has_flag(Flags::STOPS_AT_WALLS) { paces[row] } else { 1.0 };
            }
        });
    }
    for (stride, row) in rest.iter_mut().zip(first_of_rest..) {
        if flags[row].has_flag(Flags::STOPS_AT_WALLS) {
            *stride *= walls.pace_at([x[row], y[row]]);
        }
    }
}
