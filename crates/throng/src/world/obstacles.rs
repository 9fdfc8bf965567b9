//! A world's obstacles and water, and the grid that holds the obstacles where there is no map.

use super::World;
use super::ground::Ground;
use crate::geometry::Bounds;
use crate::store::{Flags, Kind, Place};
use crate::tiles::{Obstacle, ObstacleId, Placed, Walls};
use crate::{Error, Shape};

/// The most cells that the obstacles span, each way, in a grid of the world's own. Its margins come on top.
const MAX_CELLS: f32 = 1024.0;
/// The least margin, in cells. A quarter of the span is added, so that a growing set seldom needs a new grid.
const MARGIN: f32 = 4.0;

/// A world's obstacles, to read.
#[derive(Clone, Copy, Debug)]
pub struct Obstacles<'a>(Option<&'a Walls>);

impl<'a> Obstacles<'a> {
    /// An obstacle as it stands now.
    pub fn get(self, id: ObstacleId) -> Option<&'a Obstacle> {
        self.0?.obstacle(id)
    }

    /// Every obstacle, in the order of adding.
    pub fn iter(self) -> impl Iterator<Item = (ObstacleId, &'a Obstacle)> {
        self.0.into_iter().flat_map(Walls::obstacles)
    }

    /// The earliest added obstacle that holds a point.
    pub fn at(self, point: impl Into<[f32; 2]>) -> Option<ObstacleId> {
        self.0?.obstacle_at(point)
    }

    /// The walls that hold them, for casts, sight and outlines: the map, or else a grid of the world's own. `None` if
    /// there is no map and there has been no obstacle.
    pub fn walls(self) -> Option<&'a Walls> {
        self.0
    }
}

/// A world's obstacles and water, to edit. Each edit puts the agents that walls stop out of the way at once, awake
/// or asleep.
#[derive(Debug)]
pub struct ObstaclesMut<'a>(&'a mut World);

impl ObstaclesMut<'_> {
    /// Adds an obstacle, with or without a map. It stays when the map is replaced or removed.
    ///
    /// # Errors
    /// As [`Walls::add_obstacle`].
    pub fn add(&mut self, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        let (placed, state) = (Placed::new(obstacle, true)?, &mut self.0.state);
        let bounds = placed.bounds();
        state.ground.make_room(bounds, state.agents.kinds.all());
        let id = self.0.edit_walls(|walls| walls.add_placed(placed))?;
        self.0.clear_ground(bounds);
        Ok(id)
    }

    /// Gives an obstacle another position and angle. It jumps there, so move it in small steps to push a crowd.
    ///
    /// # Errors
    /// As [`Walls::move_obstacle`].
    pub fn move_to(&mut self, id: ObstacleId, position: impl Into<[f32; 2]>, angle: f32) -> Result<(), Error> {
        let before = self.bounds(id).ok_or(Error::Unknown { name: "obstacle", id: id.0.into() })?;
        self.0.edit_walls(|walls| walls.move_obstacle(id, position, angle))?;
        let (after, state) = (self.bounds(id).unwrap_or(before), &mut self.0.state);
        state.ground.make_room(after, state.agents.kinds.all());
        self.0.follow_obstacle(id);
        if before.overlaps(&after) {
            self.0.clear_ground(before.joined(&after));
        } else {
            [before, after].into_iter().for_each(|bounds| self.0.clear_ground(bounds));
        }
        Ok(())
    }

    /// Removes an obstacle, with any structure that it is, and returns whether it was there.
    pub fn remove(&mut self, id: ObstacleId) -> bool {
        let Some(bounds) = self.bounds(id) else { return false };
        self.0.structure_on(id).into_iter().for_each(|structure| _ = self.0.despawn(structure));
        _ = self.0.edit_walls(|walls| Ok(walls.remove_obstacle(id)));
        self.0.clear_ground(bounds);
        true
    }

    /// Makes a tile of the map water, or free ground again; see [`Walls::set_water`].
    ///
    /// # Errors
    /// There is no map, the tile is off it, or a structure stands there.
    pub fn set_water(&mut self, column: u32, row: u32, water: bool) -> Result<(), Error> {
        let map = self.0.state.ground.walls_mut()?;
        let (center, half) = (map.tile_center(column, row), 0.5 * map.tile_size());
        self.0.edit_walls(|walls| walls.set_water(column, row, water))?;
        self.0.clear_ground(Bounds { min: center, max: center }.grown(half));
        Ok(())
    }

    fn bounds(&self, id: ObstacleId) -> Option<Bounds> {
        self.0.state.ground.walls.as_ref()?.obstacle_bounds(id)
    }
}

impl World {
    /// The obstacles: those added to the world, and those that came with its map.
    pub fn obstacles(&self) -> Obstacles<'_> {
        Obstacles(self.state.ground.walls.as_ref())
    }

    /// The obstacles, to add, move and remove.
    pub fn obstacles_mut(&mut self) -> ObstaclesMut<'_> {
        ObstaclesMut(self)
    }

    /// For an edit that `clear_ground` follows, so that the next step need not look at all who rest.
    fn edit_walls<T>(&mut self, edit: impl FnOnce(&mut Walls) -> Result<T, Error>) -> Result<T, Error> {
        let walls = self.state.ground.walls.as_mut().ok_or_else(super::ground::no_walls)?;
        let (before, result) = (walls.revision(), edit(walls));
        if self.state.rest.walls_revision == Some(before) {
            self.state.rest.walls_revision = Some(walls.revision());
        }
        result
    }

    /// Puts those in a box out of what is solid there now, and sets going those that may have leant on what was.
    pub(super) fn clear_ground(&mut self, bounds: Bounds) {
        let margin = self.state.ground.walls.as_ref().map_or(0.0, Walls::tile_size) / 8.0;
        let Bounds { min, max } = bounds.grown(margin);
        self.edit_each(Shape::rect(min, max).into(), |world, _, place| {
            let mut row = world.state.agents.get(place);
            let (Some(walls), from) = (world.state.ground.walls_for(&row), row.position()) else { return };
            if walls.is_solid(from) {
                row.teleport(world.state.ground.landing(&row, from).unwrap_or(from));
            } else if !walls.fits(from, row.radius) {
                [row.x, row.y] = walls.slide(from, from, row.radius);
                if let Place::Asleep(_) = place {
                    row.previous = row.position();
                }
            }
            let rests = matches!(place, Place::Awake(row) if row < world.state.rest.rows);
            if row.position() == from && rests && row.movers.flags.has(Flags::JOSTLED) {
                row.movers.flags.set(Flags::DISTURBED, true);
            } else if row.position() == from {
                return;
            }
            world.rewrite(place, row);
        });
    }

    /// Follows a change of map.
    pub(super) fn clear_all_obstacles(&mut self) {
        let Some(walls) = &self.state.ground.walls else { return };
        let all = walls.obstacles().filter_map(|(id, _)| walls.obstacle_bounds(id));
        if let Some(bounds) = all.reduce(|all, bounds| all.joined(&bounds)) {
            self.clear_ground(bounds);
        }
    }
}

impl Ground {
    /// The map that the game set.
    pub(super) fn map(&self) -> Option<&Walls> {
        self.walls.as_ref().filter(|_| !self.has_own_grid)
    }

    /// With no map, sees to it that the world's own grid holds `bounds`.
    fn make_room(&mut self, bounds: Bounds, kinds: &[Kind]) {
        let holds = |grid: &Walls| grid.tile_at(bounds.min).is_some() && grid.tile_at(bounds.max).is_some();
        if self.map().is_none() && !self.walls.as_ref().is_some_and(holds) {
            self.walls = Some(own_grid(self.walls.as_ref(), bounds, kinds));
            self.has_own_grid = true;
        }
    }

    /// Gives the world's own grid the cells that these kinds call for.
    pub(super) fn fit_own_grid(&mut self, kinds: &[Kind]) {
        if let Some(grid) = self.walls.as_ref().filter(|_| self.has_own_grid)
            && cell_size(grid.lasting_bounds(), kinds) != grid.tile_size()
        {
            self.walls = Some(own_grid(Some(grid), Bounds::EMPTY, kinds));
        }
    }

    /// Takes the map away, and keeps the obstacles that outlive it.
    pub(super) fn take_map(&mut self, kinds: &[Kind]) -> Option<Walls> {
        let mut map = self.walls.take_if(|_| !self.has_own_grid)?;
        self.has_own_grid = map.has_had_obstacles();
        self.walls = self.has_own_grid.then(|| own_grid(Some(&map), Bounds::EMPTY, kinds));
        map.disown_obstacles();
        Some(map)
    }
}

/// An empty grid with an open outside, which holds `more` and takes over the obstacles that outlive `old`.
fn own_grid(old: Option<&Walls>, more: Bounds, kinds: &[Kind]) -> Walls {
    let all = || old.into_iter().flat_map(Walls::lasting_bounds).chain((more != Bounds::EMPTY).then_some(more));
    let (cell, Bounds { min, max }) = (cell_size(all(), kinds), extent_of(all()));
    let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
        let margin = MARGIN + (max[axis] - min[axis]) / cell / 4.0;
        let first = (min[axis] / cell - margin).floor();
        (first * cell, ((max[axis] / cell + margin).ceil() - first) as u32)
    });
    let grid = Walls::from_fn(columns, rows, cell, |_, _| false).and_then(|grid| grid.with_origin([left, top]));
    let mut grid = grid.expect("the cells were sized to be within a map's limits").with_open_outside(true);
    old.into_iter().for_each(|old| grid.inherit_obstacles(old));
    grid
}

fn extent_of(all: impl Iterator<Item = Bounds>) -> Bounds {
    all.reduce(|all, bounds| all.joined(&bounds)).unwrap_or(Bounds { min: [0.0; 2], max: [0.0; 2] })
}

/// A power of two. It is about as wide as the smallest kind that walls stop, or with no such kind a quarter of the
/// smallest obstacle, and as much wider as keeps the grid within its limits.
fn cell_size(all: impl Iterator<Item = Bounds>, kinds: &[Kind]) -> f32 {
    let span = |Bounds { min, max }: Bounds| (max[0] - min[0]).max(max[1] - min[1]);
    let mut smallest = f32::INFINITY;
    let extent = extent_of(all.inspect(|&bounds| smallest = smallest.min(span(bounds))));
    let widths = kinds.iter().filter(|kind| kind.stops_at_walls && kind.radius > 0.0).map(|kind| 2.0 * kind.radius);
    let wanted = widths.clone().reduce(f32::min).unwrap_or(smallest / 4.0).max(widths.fold(0.0, f32::max) / 16.0);
    let from_zero = extent.min.into_iter().chain(extent.max).map(f32::abs).fold(0.0, f32::max);
    let least = wanted.min(1e7).max(span(extent) / MAX_CELLS).max(from_zero / 1e5).max(1e-5);
    f32::from_bits(least.to_bits().next_multiple_of(1 << 23))
}
