use super::*;
use throng::combat::{Anchor, Area, AreaHandle, AreaKind, Zone};

/// What an area is fixed to. One that is fixed to an agent ends when that agent is gone, dead or asleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongAnchor {
    /// The ground where it was cast.
    Ground = 0,
    /// The ground where its target stood, as a mortar's blast or a pool.
    UnderTarget = 1,
    /// Its owner, whom it moves with but does not turn with.
    Owner = 2,
    /// Its owner, pointing the way the owner faces, as a whip.
    Facing = 3,
    /// Its owner, pointing at its target for as long as that lives, as a beam.
    Aimed = 4,
    /// Its target, whom it moves with.
    Target = 5,
}

choices!(ThrongAnchor as Anchor { Ground, UnderTarget, Owner, Facing, Aimed, Target });

/// A kind of area: a shape that hits whoever touches it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongArea {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// What it is fixed to.
    pub anchor: Unchecked<ThrongAnchor>,
    /// What each of its hits does.
    pub damage: In<ThrongDamage>,
    /// Its shape, as if it were cast at the origin and along +x. If unset, a circle of radius 32.
    pub shape: ThrongShape,
    /// The layers that it hits. If 0, those that its weapon aims at; with no weapon, all.
    pub layers: ThrongLayers,
    /// Seconds of warning before it starts to hit.
    pub delay: f32,
    /// Seconds that it then lasts. 0 is one step; it may be infinite.
    pub lifetime: f32,
    /// Seconds until it can hit the same agent again. By default never.
    pub rehit: f32,
    /// Seconds between its looks for victims. 0 is every step; more is cheaper in a thick crowd.
    pub pulse: f32,
    /// The most that one look hits, nearest first.
    pub max_victims: u32,
    /// How fast it turns, in radians a second from +x towards +y.
    pub spin: f32,
    /// The game's own number for how it looks; see `throng_draw_list_set_sprite`.
    pub sprite: u32,
    /// Whether walls shelter those behind them.
    pub line_of_sight: Flag,
}

definition!(ThrongArea as Area {
    anchor, damage, layers, delay, lifetime, rehit, pulse, max_victims, spin, sprite, line_of_sight
} others |_| { shape: ThrongShape::UNSET } finish |given, made, context| {
    given.shape.replace(&mut made.shape, "ThrongArea.shape", context)
});

/// Fills a `ThrongArea` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_area_init(out: Out<ThrongArea>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// An area in play.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongZone {
    /// Its name.
    pub handle: u64,
    /// See `ThrongShot`.
    pub owner: ThrongHandle,
    /// The game's own number.
    pub data: u64,
    /// Its definition.
    pub kind: u32,
    /// That definition's sprite.
    pub sprite: u32,
    /// Where the origin of its definition's shape lies.
    pub position: ThrongPoint,
    /// The way that shape's +x points, of length 1.
    pub direction: ThrongPoint,
    /// Seconds since it was cast, its delay among them.
    pub age: f32,
    /// Seconds until it ends.
    pub seconds_left: f32,
}

record!(ThrongZone from Zone { handle, owner, data, kind, sprite, position, direction, age, seconds_left });

/// Adds a kind of area, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_define_area(
    world: Object<ThrongWorld>,
    area: In<ThrongArea>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.areas_mut().define(required(area, "area", context)?)?.0))
}

/// Changes a kind of area. Those in play keep their time, and take the rest.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_redefine_area(
    world: Object<ThrongWorld>,
    kind: u32,
    area: In<ThrongArea>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.areas_mut().redefine(AreaKind(kind), required(area, "area", context)?)?))
}

/// Puts an area in play, to hit from the next step on, and gives its handle. These count up from 1 in each world.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cast_area(
    world: Object<ThrongWorld>,
    kind: u32,
    shot: In<ThrongShot>,
    out: Out<u64>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.areas_mut().cast(AreaKind(kind), required(shot, "shot", context)?)?.0))
}

/// Moves and turns an area, as a beam follows the mouse.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_place_area(
    world: Object<ThrongWorld>,
    handle: u64,
    position: ThrongPoint,
    direction: ThrongPoint,
) -> ThrongStatus {
    world.with(|world, _| {
        world.areas_mut().place(AreaHandle(handle), position, direction)?.then_some(()).ok_or_else(stale)
    })
}

/// Gives one area in play.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_area(
    world: Object<ThrongWorld>,
    handle: u64,
    found: Out<ThrongZone>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        found.record(item_size, Export::export(&world.areas().get(AreaHandle(handle)).ok_or_else(stale)?, context))
    })
}

/// Gives every area in play, oldest first.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_areas(
    world: Object<ThrongWorld>,
    out: Out<ThrongZone>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        Buffer::new(out, item_size, capacity, count)?
            .fill_counted(world.areas().len(), world.areas().iter().map(|zone| Export::export(&zone, context)))
    })
}

/// Takes an area away.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_area(world: Object<ThrongWorld>, handle: u64) -> ThrongStatus {
    world.with(|world, _| world.areas_mut().remove(AreaHandle(handle)).then_some(()).ok_or_else(stale))
}
