use super::*;
use crate::convert::apart;
use crate::pointer::{current_definitions, is_current};
use throng::combat::{ProjectileHandle, ProjectileKind, Shot};
use throng::{Error, Shape};

/// Changes to a projectile in flight. Each points at its new value, or is null to leave it. `ThrongFlight` explains
/// them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongFlightEdit {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Where it now is.
    pub position: In<ThrongPoint>,
    /// The way it now points.
    pub direction: In<ThrongPoint>,
    /// Its new speed.
    pub speed: In<f32>,
    /// The time that it now has left.
    pub seconds_left: In<f32>,
    /// Its new owner.
    pub owner: In<ThrongHandle>,
    /// Its new target.
    pub target: In<ThrongHandle>,
    /// Its new power.
    pub power: In<f32>,
    /// The agents that it can now pass through.
    pub pierce: In<u32>,
    /// The bounces that it now has left.
    pub bounces: In<u32>,
    /// The leaps that it now has left.
    pub chains: In<u32>,
    /// The game's new number for it.
    pub data: In<u64>,
}

defaults!(
    ThrongFlightEdit,
    ThrongFlightEdit {
        size: size_of::<ThrongFlightEdit>() as u32,
        position: In::NULL,
        direction: In::NULL,
        speed: In::NULL,
        seconds_left: In::NULL,
        owner: In::NULL,
        target: In::NULL,
        power: In::NULL,
        pierce: In::NULL,
        bounces: In::NULL,
        chains: In::NULL,
        data: In::NULL,
    }
);

/// Fills a `ThrongFlightEdit` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_flight_edit_init(out: Out<ThrongFlightEdit>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Adds a kind of projectile, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_define_projectile(
    world: Object<ThrongWorld>,
    projectile: In<ThrongProjectile>,
    out: Out<u32>,
) -> ThrongStatus {
    world
        .make(out, |world, context| Ok(world.projectiles_mut().define(required(projectile, "projectile", context)?)?.0))
}

/// Changes a kind of projectile. Those in flight keep their speed, time and counts, and take the rest.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_redefine_projectile(
    world: Object<ThrongWorld>,
    kind: u32,
    projectile: In<ThrongProjectile>,
) -> ThrongStatus {
    world.with(|world, context| {
        Ok(world.projectiles_mut().redefine(ProjectileKind(kind), required(projectile, "projectile", context)?)?)
    })
}

/// Launches a projectile, and gives its handle. These count up from 1 in each world.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_launch(
    world: Object<ThrongWorld>,
    kind: u32,
    shot: In<ThrongShot>,
    out: Out<u64>,
) -> ThrongStatus {
    world.make(out, |world, context| {
        Ok(world.projectiles_mut().launch(ProjectileKind(kind), required(shot, "shot", context)?)?.0)
    })
}

/// Launches all, or none. Gives the handle of the first, from which the others count up, or 0 for no shots.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_launch_many(
    world: Object<ThrongWorld>,
    kind: u32,
    shots: In<ThrongShot>,
    shot_count: usize,
    out: Out<u64>,
) -> ThrongStatus {
    world.with(|world, context| {
        let (pool, kind) = (world.projectiles_mut(), ProjectileKind(kind));
        let translated = || shots.import_list("shots", shot_count, context);
        let first = match current_definitions(&shots, "shots", shot_count)? {
            Some(shots) => apart(pool, shots, |pool, shots| {
                pool.launch_many(kind, shots.iter().map(|shot| translated_or_refused(shot, context)))
            })
            .map_err(|error| match error {
                // This one has been counted, so the caller must hear of no other.
                Error::Full { .. } => error.into(),
                _ => translated().err().unwrap_or_else(|| error.into()),
            })?,
            None => pool.launch_many(kind, translated()?)?,
        };
        out.offer(first.map_or(0, |first| first.0));
        Ok(())
    })
}

/// A shot that cannot be translated gets a NaN, which the launch refuses. A second reading then finds the cause.
#[inline(always)]
fn translated_or_refused(shot: &ThrongShot, context: Context) -> Shot {
    let made: Shot = shot.import("shots", context).unwrap_or_else(|_| Shot::default().power(f32::NAN));
    made.power(if is_current(shot) { made.power } else { f32::NAN })
}

/// Gives one projectile in flight.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_projectile(
    world: Object<ThrongWorld>,
    handle: u64,
    found: Out<ThrongFlight>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let flight = world.projectiles().get(ProjectileHandle(handle)).ok_or_else(stale)?;
        found.record(item_size, Export::export(&flight, context))
    })
}

/// Gives every projectile in flight, oldest first.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_projectiles(
    world: Object<ThrongWorld>,
    out: Out<ThrongFlight>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        let flights = world.projectiles().iter().map(|flight| Export::export(&flight, context));
        Buffer::new(out, item_size, capacity, count)?.fill_counted(world.projectiles().len(), flights)
    })
}

/// Changes a projectile in flight.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_edit_projectile(
    world: Object<ThrongWorld>,
    handle: u64,
    edit: In<ThrongFlightEdit>,
) -> ThrongStatus {
    world.with(|world, context| {
        let (edit, handle) = (definition(edit, "edit")?, ProjectileHandle(handle));
        let mut changed = world.projectiles().get(handle).ok_or_else(stale)?;
        macro_rules! change {
            ($($field:ident)*) => {$(
                if let Some(value) = edit.$field.optional(field_name!(ThrongFlightEdit, $field))? {
                    changed.$field = value.import(field_name!(ThrongFlightEdit, $field), context)?;
                }
            )*};
        }
        change!(position direction speed seconds_left owner target power pierce bounces chains data);
        Ok(world.projectiles_mut().edit(handle, |flight| *flight = changed).map(drop)?)
    })
}

/// Takes a projectile away, with no hit and no event.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_projectile(world: Object<ThrongWorld>, handle: u64) -> ThrongStatus {
    world.with(|world, _| world.projectiles_mut().remove(ProjectileHandle(handle)).then_some(()).ok_or_else(stale))
}

/// Takes away the projectiles of a kind inside a shape, as a bomb clears the screen. A null `shape` is everywhere, and
/// `THRONG_NONE` is every kind.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_projectiles(
    world: Object<ThrongWorld>,
    shape: In<ThrongShape>,
    kind: u32,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| {
        let shape: Option<Shape> = shape.import("shape", context)?;
        Ok(world.projectiles_mut().remove_where(|flight| {
            [THRONG_NONE, flight.kind.0].contains(&kind) && shape.is_none_or(|shape| shape.contains(flight.position))
        }))
    })
}
