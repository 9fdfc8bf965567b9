//! Flow fields and paths.

use super::*;
use throng::nav::{FlowField, Path};
use throng::{FieldId, PathId, Target, World};

fn read_goals(world: &World, goals: In<ThrongTarget>, count: usize) -> Outcome<Vec<Target>> {
    let goals = goals.list("goals", count)?.iter().map(|goal| goal.import("a goal", Context::of(world)));
    let goals: Vec<Target> = goals.collect::<Outcome<_>>()?;
    match goals.iter().position(|&goal| matches!(goal, Target::Agent(agent) if !world.contains(agent))) {
        Some(place) => Err(Failure::new(ThrongStatus::StaleHandle, format!("item {place} of goals is stale"))),
        None => Ok(goals),
    }
}

/// Adds a flow field to the nearest of `goals`, and gives its id. It follows goals that are agents by itself.
/// `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_field(
    world: Object<ThrongWorld>,
    goals: In<ThrongTarget>,
    goal_count: usize,
    options: In<ThrongFieldOptions>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| {
        let goals = read_goals(world, goals, goal_count)?;
        Ok(world.add_field(&goals, options.import("options", context)?)?.0)
    })
}

/// Gives a field other goals, which it follows over the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_field_goals(
    world: Object<ThrongWorld>,
    field: u32,
    goals: In<ThrongTarget>,
    goal_count: usize,
) -> ThrongStatus {
    world.with(|world, _| {
        let goals = read_goals(world, goals, goal_count)?;
        Ok(world.set_field_goals(FieldId(field), &goals)?)
    })
}

/// Brings every field up to date now, whatever it costs.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_finish_fields(world: Object<ThrongWorld>) -> ThrongStatus {
    world.change(World::finish_fields)
}

/// Removes a field. Its followers stand still, and its id is never reused.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_field(world: Object<ThrongWorld>, field: u32) -> ThrongStatus {
    world.with(|world, _| {
        world.remove_field(FieldId(field)).then_some(()).ok_or_else(|| Failure::unknown("field", field))
    })
}

impl Object<ThrongWorld> {
    fn ask_field<T>(
        self,
        id: u32,
        point: ThrongPoint,
        found: Out<T>,
        ask: impl FnOnce(&FlowField, [f32; 2]) -> Option<T>,
    ) -> ThrongStatus {
        self.with(|world, _| {
            let field = world.field(FieldId(id)).ok_or_else(|| Failure::unknown("field", id))?;
            found.put(answer(ask(field, point.checked("point")?), "there is no way from there")?)
        })
    }
}

/// Finds the way to walk from a point, of length 1.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_field_direction(
    world: Object<ThrongWorld>,
    field: u32,
    point: ThrongPoint,
    found: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask_field(field, point, found, |field, point| field.direction(point).map(Into::into))
}

/// Finds the length of the way from the middle of a point's tile to the middle of a goal's.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_field_distance(
    world: Object<ThrongWorld>,
    field: u32,
    point: ThrongPoint,
    found: Out<f32>,
) -> ThrongStatus {
    world.ask_field(field, point, found, |field, point| field.distance(point))
}

/// Finds the length of the way from the point itself to the goal itself.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_field_remaining(
    world: Object<ThrongWorld>,
    field: u32,
    point: ThrongPoint,
    found: Out<f32>,
) -> ThrongStatus {
    world.ask_field(field, point, found, |field, point| field.remaining(point))
}

/// Adds a path through waypoints, and gives its id. A looped one goes on from its last to its first, for ever.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_path(
    world: Object<ThrongWorld>,
    points: In<ThrongPoint>,
    point_count: usize,
    looped: Flag,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, _| {
        let points = points.twins("points", point_count)?;
        Ok(world.add_path(if looped.into() { Path::looped(points) } else { Path::new(points) }?)?.0)
    })
}

/// Removes a path. Its followers stand still, and its id is never reused.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_path(world: Object<ThrongWorld>, path: u32) -> ThrongStatus {
    world.with(|world, _| world.remove_path(PathId(path)).then_some(()).ok_or_else(|| Failure::unknown("path", path)))
}
