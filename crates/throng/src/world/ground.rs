//! The walls, and the flow fields and paths that lead round them.

use super::World;
use super::registry::Registry;
use crate::Error;
use crate::error::{check_at_most, check_point, check_saved};
use crate::exec::Workers;
use crate::macros::{Scratch, heap_bytes};
use crate::nav::{FieldOptions, FlowField, Path};
use crate::store::{Agents, FieldId, Flags, Mover, PathId, Row, Steering, Target};
use crate::tiles::Walls;
use glam::Vec2;
use serde::Serialize;

/// Tiles by which a field's goals must jump for its old ways to be worse than none.
const NEW_ORDER: f32 = 8.0;

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Field {
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) flow: FlowField,
        /// One for each of the flow's goals.
        pub(super) targets: Vec<Target>,
        /// Leads those that have no way to a goal as near as they can come. It is made when one is first found.
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) approach: Option<FlowField>,
    }
}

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
    pub(super) fn field(&self, id: FieldId) -> Option<&FlowField> {
        Some(&self.fields.get(id.0)?.flow)
    }

    #[inline]
    pub(super) fn targets(&self, id: FieldId) -> &[Target] {
        self.fields.get(id.0).map_or(&[], |field| &field.targets)
    }

    pub(super) fn has_no_way(&self, id: FieldId, position: Vec2) -> bool {
        self.field(id).is_some_and(|field| !field.goals().is_empty() && field.heading(position.into()).is_none())
    }

    /// For an agent with no way to a field's goals, the offset to what it should make for.
    pub(super) fn approach(&self, id: FieldId, position: Vec2) -> Option<Vec2> {
        Some(self.fields.get(id.0)?.approach.as_ref()?.heading(position.into())?.offset.into())
    }

    pub(super) fn plan_approach(&mut self, id: FieldId, position: Vec2) {
        if let (Some(field), Some(walls)) = (self.fields.get_mut(id.0), &self.walls) {
            field.flow.plan_approach(walls, position.into(), &mut field.approach);
        }
    }

    #[inline]
    pub(super) fn path(&self, id: PathId) -> Option<&Path> {
        self.paths.get(id.0)
    }

    pub(super) fn check_steering(&self, steering: Steering) -> Result<(), Error> {
        match steering {
            Steering::Field(id) if self.field(id).is_none() => Err(unknown_field(id)),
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
        self.walls.as_mut().filter(|_| !self.has_own_grid).ok_or_else(no_walls)
    }

    /// Walls, fields and paths each checked themselves as they were read.
    pub(super) fn check_loaded(&self) -> Result<(), Error> {
        for Field { flow, targets, .. } in self.fields.iter() {
            check_saved(self.walls.is_some() && targets.len() == flow.goals().len(), "flow fields")?;
        }
        self.paths.iter().try_for_each(check_path)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let fields = self.fields.heap_bytes(|field| {
            field.flow.heap_bytes()
                + field.approach.as_ref().map_or(0, FlowField::heap_bytes)
                + heap_bytes(&field.targets)
        });
        fields + self.paths.heap_bytes(Path::heap_bytes) + self.walls.as_ref().map_or(0, Walls::heap_bytes)
    }
}

fn unknown_field(id: FieldId) -> Error {
    Error::Unknown { name: "flow field", id: id.0.into() }
}

pub(super) fn no_walls() -> Error {
    Error::Invalid("the world has no walls yet: set them first".into())
}

fn check_path(path: &Path) -> Result<(), Error> {
    check_at_most("the number of a path's points", path.points().len(), Mover::NO_WAYPOINT.into())
}

/// Where the targets are now. One that is an agent may stand in a wall; a field leads as near to it as it can.
fn locate(targets: &[Target], agents: &Agents, walls: &Walls, out: &mut Vec<[f32; 2]>) -> Result<(), Error> {
    out.clear();
    for &target in targets {
        out.push(match target {
            Target::Point(point) => walls.check_free("goal", point).map(|()| point)?,
            Target::Agent(agent) => agents.disc(agent).ok_or(Error::Unknown { name: "agent", id: agent.to_bits() })?.0,
        });
    }
    Ok(())
}

impl World {
    /// Sets or replaces the walls. Flow fields are rebuilt at once, and agents that are now inside a wall are put
    /// out of it by their next step. Obstacles that were added to the world stay, and those of the old map go.
    /// Structures on tiles stay if the new map has the old one's size and place, and are despawned if not.
    pub fn set_walls(&mut self, mut walls: Walls) {
        self.move_structures_to(Some(&mut walls));
        let ground = &mut self.state.ground;
        ground.walls.iter().for_each(|old| walls.inherit_obstacles(old));
        ground.fields.iter_mut().for_each(|field| field.flow.finish(&walls));
        (ground.walls, ground.has_own_grid) = (Some(walls), false);
        self.clear_all_obstacles();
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
        self.state.ground.take_map(self.state.agents.kinds.all())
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

    /// Adds a flow field to the nearest of `goals`, whole at once. It follows goals that are agents by itself, and
    /// keeps to the last place of one that is gone.
    ///
    /// # Errors
    /// There are no walls; a point is in a wall; an agent is gone; or an option is out of range.
    pub fn add_field(&mut self, goals: &[Target], options: FieldOptions) -> Result<FieldId, Error> {
        let Ground { walls, fields, goals: Scratch(points), .. } = &mut self.state.ground;
        let walls = walls.as_ref().ok_or_else(no_walls)?;
        locate(goals, &self.state.agents, walls, points)?;
        let mut flow = FlowField::with_options(walls, &[], options)?;
        flow.chase(points);
        flow.finish(walls);
        fields.add("flow fields", Field { flow, targets: goals.to_vec(), approach: None }).map(FieldId)
    }

    /// Gives a field other goals. If all are over 8 tiles from all the old ones, it is a new order, and the field is
    /// made whole at once, as a new one is. Otherwise it follows them over the next steps.
    ///
    /// # Errors
    /// There is no such field, a point is in a wall, or an agent is gone.
    pub fn set_field_goals(&mut self, field: FieldId, goals: &[Target]) -> Result<(), Error> {
        let Ground { walls, fields, goals: Scratch(points), .. } = &mut self.state.ground;
        let found = fields.get_mut(field.0).ok_or(unknown_field(field))?;
        let walls = walls.as_ref().ok_or_else(no_walls)?;
        locate(goals, &self.state.agents, walls, points)?;
        let is_far = |new: Vec2, old: &[f32; 2]| new.distance((*old).into()) > NEW_ORDER * walls.tile_size();
        let is_new_order = points.iter().all(|&new| found.flow.goals().iter().all(|old| is_far(new.into(), old)));
        found.flow.chase(points);
        if is_new_order {
            found.flow.finish(walls);
            found.approach = None;
        }
        goals.clone_into(&mut found.targets);
        Ok(())
    }

    /// Brings every field up to date now, whatever it costs.
    pub fn finish_fields(&mut self) {
        self.chase_goals();
        let Ground { walls: Some(walls), fields, .. } = &mut self.state.ground else { return };
        for Field { flow, approach, .. } in fields.iter_mut().filter(|field| !field.flow.is_current(walls)) {
            flow.finish(walls);
            approach.iter_mut().for_each(|approach| flow.close_in(walls, approach));
        }
    }

    /// A flow field, to ask for distances and directions.
    pub fn field(&self, field: FieldId) -> Option<&FlowField> {
        self.state.ground.field(field)
    }

    /// Every flow field, in the order of adding.
    pub fn fields(&self) -> impl Iterator<Item = (FieldId, &FlowField)> {
        self.state.ground.fields.with_ids().map(|(id, field)| (FieldId(id), &field.flow))
    }

    /// Removes a field, and returns whether it was there. Its followers stand still, and its id is never reused.
    pub fn remove_field(&mut self, field: FieldId) -> bool {
        self.state.ground.fields.remove(field.0)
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

    /// Each field that has work to do is a task.
    pub(super) fn follow_goals(&mut self, workers: Workers<'_>) {
        self.chase_goals();
        let Ground { walls: Some(walls), fields, .. } = &mut self.state.ground else { return };
        let outdated = fields.iter_mut().filter(|field| {
            !field.flow.is_current(walls) || field.approach.as_ref().is_some_and(FlowField::is_searching)
        });
        workers.for_each(outdated, |field| field.flow.advance_with(walls, field.approach.as_mut()));
    }

    /// Tells each field where the agents among its goals are.
    fn chase_goals(&mut self) {
        let Ground { fields, goals: Scratch(points), .. } = &mut self.state.ground;
        for Field { flow, targets, .. } in fields.iter_mut() {
            points.clear();
            points.extend(targets.iter().zip(flow.goals()).map(|(target, &last)| match *target {
                Target::Agent(agent) => self.state.agents.disc(agent).map_or(last, |(position, _)| position),
                Target::Point(_) => last,
            }));
            if points != flow.goals() {
                flow.chase(points);
            }
        }
    }
}
