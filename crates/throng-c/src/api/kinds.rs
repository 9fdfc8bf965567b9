//! Kinds, and the steering that they start with.

use super::*;
use throng::{FieldId, Kind, KindId, Offscreen, PathId, Steering, Target};

/// Something to head for or away from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongTarget {
    /// An agent, wherever it goes, or 0 for `point`. Once it is gone, those who steered by it stand still.
    pub agent: ThrongHandle,
    /// A fixed point.
    pub point: ThrongPoint,
}

impl Import<Target> for ThrongTarget {
    fn import(self, name: &str, context: Context) -> Outcome<Target> {
        Ok(if self.agent == 0 { Target::Point(self.point.into()) } else { context.import(name, self.agent)?.into() })
    }
}

/// The ways to steer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongSteeringMode {
    /// Stand, unless pushed.
    Idle = 0,
    /// Go straight for `target`, and arrive on touching it.
    Seek = 1,
    /// Go straight away from `target`.
    Flee = 2,
    /// Close in or back off until the gap to `target`, rim to rim, is `distance`.
    KeepDistance = 3,
    /// Join the path `id` at its nearest stretch, follow it, and arrive at its end.
    Path = 4,
    /// Follow the flow field `id` round the walls, and arrive at one of its goals.
    Field = 5,
    /// Move at `velocity`, whatever the agent's speed. Slows and stuns apply.
    Velocity = 6,
    /// Never move: the host does, with `throng_world_move_to`. It still pushes others.
    Host = 7,
    /// Amble about `distance` one way, rest, and pick another way.
    Wander = 8,
}

choices!(ThrongSteeringMode { Idle, Seek, Flee, KeepDistance, Path, Field, Velocity, Host, Wander });

/// Where an agent wants to go. Fields that its mode does not name are ignored, and all zeros is idle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSteering {
    /// How it steers.
    pub mode: Unchecked<ThrongSteeringMode>,
    /// A path or a field.
    pub id: u32,
    /// What it seeks, flees or keeps its distance from.
    pub target: ThrongTarget,
    /// In world units a second.
    pub velocity: ThrongPoint,
    /// In world units.
    pub distance: f32,
}

impl ThrongSteering {
    const UNKNOWN: Self = Self {
        mode: Unchecked::UNKNOWN,
        id: 0,
        target: ThrongTarget { agent: 0, point: ThrongPoint::ORIGIN },
        velocity: ThrongPoint::ORIGIN,
        distance: 0.0,
    };
}

impl Import<Steering> for ThrongSteering {
    fn import(self, name: &str, context: Context) -> Outcome<Steering> {
        let target = || self.target.import("ThrongSteering.target", context);
        Ok(match self.mode.import(name, context)? {
            ThrongSteeringMode::Idle => Steering::Idle,
            ThrongSteeringMode::Seek => Steering::Seek(target()?),
            ThrongSteeringMode::Flee => Steering::Flee(target()?),
            ThrongSteeringMode::KeepDistance => Steering::KeepDistance(target()?, self.distance),
            ThrongSteeringMode::Path => Steering::Path(PathId(self.id)),
            ThrongSteeringMode::Field => Steering::Field(FieldId(self.id)),
            ThrongSteeringMode::Velocity => Steering::Velocity(self.velocity.into()),
            ThrongSteeringMode::Host => Steering::Host,
            ThrongSteeringMode::Wander => Steering::Wander(self.distance),
        })
    }
}

impl Export<Steering> for ThrongSteering {
    #[inline(always)]
    fn export(steering: &Steering, context: Context) -> Self {
        use ThrongSteeringMode as Mode;
        let of = |mode: Mode| Self { mode: mode.into(), ..Self::UNKNOWN };
        let towards = |mode: Mode, target: Target| match target {
            Target::Agent(agent) => {
                Self { target: ThrongTarget { agent: context.export(agent), point: ThrongPoint::ORIGIN }, ..of(mode) }
            }
            Target::Point(point) => Self { target: ThrongTarget { agent: 0, point: point.into() }, ..of(mode) },
            _ => of(mode),
        };
        match *steering {
            Steering::Idle => of(Mode::Idle),
            Steering::Seek(target) => towards(Mode::Seek, target),
            Steering::Flee(target) => towards(Mode::Flee, target),
            Steering::KeepDistance(target, distance) => Self { distance, ..towards(Mode::KeepDistance, target) },
            Steering::Path(PathId(id)) => Self { id, ..of(Mode::Path) },
            Steering::Field(FieldId(id)) => Self { id, ..of(Mode::Field) },
            Steering::Velocity(velocity) => Self { velocity: velocity.into(), ..of(Mode::Velocity) },
            Steering::Host => of(Mode::Host),
            Steering::Wander(distance) => Self { distance, ..of(Mode::Wander) },
            _ => Self::UNKNOWN,
        }
    }
}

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
    /// Whether it slows down behind others, which is what lets a crowd come to rest. On by default.
    pub slows_when_blocked: Flag,
    /// Whether walls stop it. On by default.
    pub stops_at_walls: Flag,
    /// Whether it is removed, without a death, on reaching its goal. In a crowd, four radii off is near enough.
    pub despawns_on_arrival: Flag,
}

definition!(ThrongKind as Kind {
    parent, name, steering, radius, mass, speed, layers, collides, slows_when_blocked, stops_at_walls,
    despawns_on_arrival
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
