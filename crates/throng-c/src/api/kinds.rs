//! Kinds of agent.

use super::*;
use throng::{Kind, KindId, Offscreen};

/// What an agent does once it has left every active region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongOffscreen {
    /// Carry on as ever.
    Stay = 0,
    /// Sleep, at no cost, until a region reaches it.
    Sleep = 1,
    /// Sleep, but catch up on its steering once in `slow_period` steps. It minds walls, but not other agents.
    Slow = 2,
    /// Vanish, without a death.
    Despawn = 3,
    /// Reappear on free ground just outside the nearest region, on its far side.
    Recycle = 4,
}

choices!(ThrongOffscreen { Stay, Sleep, Slow, Despawn, Recycle });

/// What agents of one sort start with.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongKind {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The kind that this is a sort of, or `THRONG_NONE`. A selection of the parent takes in this kind too.
    pub parent: u32,
    /// A name to find it by after a load, or null.
    pub name: In<c_char>,
    /// Where it wants to go.
    pub steering: ThrongSteering,
    /// In world units. The default is 8.
    pub radius: f32,
    /// Of two that overlap, the lighter gives way more. Nothing pushes `INFINITY`. The default is 1.
    pub mass: f32,
    /// In world units a second. The default is 60.
    pub speed: f32,
    /// The layers that it is on, at least one. The default is the first.
    pub layers: ThrongLayers,
    /// The layers whose agents push it. The default is all.
    pub collides: ThrongLayers,
    /// What it does outside the active regions.
    pub offscreen: Unchecked<ThrongOffscreen>,
    /// For `THRONG_OFFSCREEN_SLOW`, from 1 to 3,600 steps.
    pub slow_period: u32,
    /// Whether it slows down behind others and steps round them, which lets a crowd pass and rest. On by default.
    pub slows_when_blocked: Flag,
    /// Whether walls stop it. On by default.
    pub stops_at_walls: Flag,
    /// Whether it is removed, without a death, on reaching its goal. In a crowd, four radii off is near enough.
    pub despawns_on_arrival: Flag,
    /// The layers, besides its own, whose agents it makes way for. The default is none.
    pub allies: ThrongLayers,
    /// Whether it steps aside for those that share a layer with it, and for its allies. On by default.
    pub makes_way: Flag,
}

definition!(ThrongKind as Kind {
    parent, name, steering, radius, mass, speed, layers, collides, slows_when_blocked, stops_at_walls,
    despawns_on_arrival, allies, makes_way
} others |kind| {
    offscreen: match kind.offscreen {
        Offscreen::Stay => ThrongOffscreen::Stay.into(),
        Offscreen::Sleep => ThrongOffscreen::Sleep.into(),
        Offscreen::Slow(_) => ThrongOffscreen::Slow.into(),
        Offscreen::Despawn => ThrongOffscreen::Despawn.into(),
        Offscreen::Recycle => ThrongOffscreen::Recycle.into(),
        _ => Unchecked::UNKNOWN,
    },
    slow_period: if let Offscreen::Slow(period) = kind.offscreen { period } else { 0 }
} finish |given, made, context| {
    made.offscreen = match given.offscreen.import("ThrongKind.offscreen", context)? {
        ThrongOffscreen::Stay => Offscreen::Stay,
        ThrongOffscreen::Sleep => Offscreen::Sleep,
        ThrongOffscreen::Slow => Offscreen::Slow(given.slow_period),
        ThrongOffscreen::Despawn => Offscreen::Despawn,
        ThrongOffscreen::Recycle => Offscreen::Recycle,
    };
    Ok(())
});

/// Fills a `ThrongKind` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_kind_init(out: Out<ThrongKind>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Adds a kind of agent, and gives its id. Ids count up from 0, and are the same after a load.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_kind(
    world: Object<ThrongWorld>,
    kind: In<ThrongKind>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_kind(required(kind, "kind", context)?)?.0))
}

/// Gives a nameless copy of `parent` with that as its parent, to change and then add.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_derive_kind(
    world: Object<ThrongWorld>,
    parent: u32,
    out: Out<ThrongKind>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        write_definition(out, item_size, ThrongKind::export(&world.derive_kind(KindId(parent))?, context))
    })
}

/// Changes what later spawns of a kind start with. Its parent and what it does offscreen must stay.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_kind(world: Object<ThrongWorld>, id: u32, kind: In<ThrongKind>) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_kind(KindId(id), required(kind, "kind", context)?)?))
}

/// Finds the first kind with this name.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_find_kind(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    found: Out<u32>,
) -> ThrongStatus {
    world.with(|world, _| found.put(answer(world.find_kind(name.text("name")?), "no kind has that name")?.0))
}
