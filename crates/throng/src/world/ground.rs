//! The walls, and the flow fields and paths that lead round them.

use super::World;
use super::field::Field;
use super::registry::Registry;
use crate::Error;
use crate::error::{check_at_most, check_point, check_saved};
use crate::macros::Scratch;
use crate::nav::Path;
use crate::store::{FieldId, Flags, Mover, PathId, Row, Steering};
use crate::tiles::Walls;
use serde::Serialize;

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Ground {
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) walls: Option<Walls>,
        /// The walls are no map of the game's, but a grid that holds the obstacles.
        pub(super) has_own_grid: bool,
        pub(super) fields: Registry<Field>,
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) paths: Registry<Path>,
        #[serde(skip)]
        pub(super) goals: Scratch<Vec<[f32; 2]>>,
    }
}

impl Ground {
    #[inline]
    pub(super) fn path(&self, id: PathId) -> Option<&Path> {
        self.paths.get(id.0)
    }

    pub(super) fn check_steering(&self, steering: Steering) -> Result<(), Error> {
        match steering {
            Steering::Field(id) if self.fields.get(id.0).is_none() => Err(unknown_field(id)),
            Steering::Path(id) if self.path(id).is_none() => Err(Error::Unknown { name: "path", id: id.0.into() }),
            _ => steering.check(),
        }
    }

    /// The walls, if there are any and they stop this agent.
    #[inline]
    pub(super) fn walls_for(&self, row: &Row) -> Option<&Walls> {
        self.walls.as_ref().filter(|_| row.movers.flags.has(Flags::STOPS_AT_WALLS))
    }

    /// Where an agent that is put on `point` comes to stand.
    #[inline]
    pub(super) fn landing(&self, row: &Row, point: [f32; 2]) -> Result<[f32; 2], Error> {
        check_point("a position", point)?;
        let Some(walls) = self.walls_for(row).filter(|walls| walls.is_solid(point)) else { return Ok(point) };
        let free = walls.nearest_free(point, row.radius).or_else(|| walls.nearest_free(point, 0.0));
        free.ok_or(Error::InWall { name: "the position", point })
    }

    pub(super) fn walls_mut(&mut self) -> Result<&mut Walls, Error> {
        self.fields.iter_mut().for_each(Field::forget_exact);
        self.walls.as_mut().filter(|_| !self.has_own_grid).ok_or_else(no_walls)
    }

    /// Walls, fields and paths each checked themselves as they were read.
    pub(super) fn check_loaded(&self) -> Result<(), Error> {
        for Field { flow, targets, approach, .. } in self.fields.iter() {
            check_saved(approach.iter().all(|approach| approach.is_charted() && flow.is_charted()), "flow fields")?;
            check_saved(self.walls.is_some() && targets.len() == flow.goals().len(), "flow fields")?;
        }
        self.paths.iter().try_for_each(check_path)
    }
}

pub(super) fn unknown_field(id: FieldId) -> Error {
    Error::Unknown { name: "flow field", id: id.0.into() }
}

pub(super) fn no_walls() -> Error {
    Error::Invalid("the world has no walls yet: set them first".into())
}

fn check_path(path: &Path) -> Result<(), Error> {
    check_at_most("the number of a path's points", path.points().len(), Mover::NO_WAYPOINT.into())
}

impl World {
    /// Sets or replaces the walls. Flow fields are rebuilt at once, and agents that are now inside a wall are put
    /// out of it by their next step. Obstacles that were added to the world stay, and those of the old map go.
    /// Structures on tiles stay if the new map has the old one's size and place, and are despawned if not.
    pub fn set_walls(&mut self, mut walls: Walls) {
        self.move_structures_to(Some(&mut walls));
        let ground = &mut self.state.ground;
        ground.walls.iter().for_each(|old| walls.inherit_obstacles(old));
        ground.fields.iter_mut().for_each(|field| field.finish(&walls));
        (ground.walls, ground.has_own_grid) = (Some(walls), false);
        self.despawn_lost_structures();
        self.clear_all_obstacles();
    }

    /// Gives the map `size` columns and rows, from what is now its tile `first`, which may be negative. Walls, water,
    /// costs, paces, obstacles, structures and fog stay where they are, on tiles that are numbered anew. New tiles are
    /// free ground. Flow fields are rebuilt at once.
    ///
    /// # Errors
    /// There are no walls, a structure would be left off the map, or [`Walls::from_fn`] refuses the size.
    pub fn resize_walls(&mut self, first: [i32; 2], size: [u32; 2]) -> Result<(), Error> {
        let mut walls = self.walls().ok_or_else(no_walls)?.resized(first, size)?;
        self.renumber_structures(first, &mut walls)?;
        self.state.ground.fields.iter_mut().for_each(|field| field.finish(&walls));
        self.renumber_fogs(first, &walls);
        self.state.ground.walls = Some(walls);
        Ok(())
    }

    /// The walls, if any were set.
    pub fn walls(&self) -> Option<&Walls> {
        self.state.ground.map()
    }

    /// Takes the walls away, and with them every flow field, as [`remove_field`](Self::remove_field) does. Paths stay,
    /// and so do the obstacles that were added to the world. Structures that stood on the map are despawned.
    pub fn remove_walls(&mut self) -> Option<Walls> {
        self.state.ground.map()?;
        self.move_structures_to(None);
        self.state.ground.fields.clear();
        let mut map = self.state.ground.take_map(self.state.agents.kinds.all())?;
        map.release_all();
        self.despawn_lost_structures();
        Some(map)
    }

    /// Builds or removes one wall. Flow fields follow over the next steps, or at [`finish_fields`](Self::finish_fields).
    ///
    /// # Errors
    /// There are no walls, or the tile is off the map or would be freed from under a structure.
    pub fn set_solid(&mut self, column: u32, row: u32, solid: bool) -> Result<(), Error> {
        self.state.ground.walls_mut()?.set_solid(column, row, solid)
    }

    /// Changes one tile's cost; see [`Walls::set_cost`].
    ///
    /// # Errors
    /// There are no walls, the tile is off the map, or the cost is 0.
    pub fn set_cost(&mut self, column: u32, row: u32, cost: u8) -> Result<(), Error> {
        self.state.ground.walls_mut()?.set_cost(column, row, cost)
    }

    /// Adds a path for agents to follow.
    ///
    /// # Errors
    /// It has over 65,535 points.
    pub fn add_path(&mut self, path: Path) -> Result<PathId, Error> {
        check_path(&path)?;
        self.state.ground.paths.add("paths", path).map(PathId)
    }

    /// A path that was added.
    pub fn path(&self, path: PathId) -> Option<&Path> {
        self.state.ground.path(path)
    }

    /// Every path, in the order of adding.
    pub fn paths(&self) -> impl Iterator<Item = (PathId, &Path)> {
        self.state.ground.paths.with_ids().map(|(id, path)| (PathId(id), path))
    }

    /// Removes a path, and returns whether it was there. Its followers stand still, and its id is never reused.
    pub fn remove_path(&mut self, path: PathId) -> bool {
        self.state.ground.paths.remove(path.0)
    }
}
