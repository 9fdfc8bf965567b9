//! Where agents want to go.

use super::*;
use throng::{FieldId, PathId, Steering, Target};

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
    /// Join the path `route` at its nearest stretch, follow it, and arrive at its end.
    Path = 4,
    /// Follow the flow field `route` round the walls, and arrive at one of its goals.
    Field = 5,
    /// Move at `velocity`, whatever the agent's speed. Slows and stuns apply.
    Velocity = 6,
    /// Never move: the host does, with `throng_world_move_to`. It still pushes others.
    Host = 7,
    /// Amble about `distance` one way, rest, and pick another way.
    Wander = 8,
    /// Go round the walls to `target`, by a way that it fits, and arrive on touching it. It needs no field.
    Route = 9,
}

choices!(ThrongSteeringMode { Idle, Seek, Flee, KeepDistance, Path, Field, Velocity, Host, Wander, Route });

/// Where an agent wants to go. Fields that its mode does not name are ignored, and all zeros is idle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSteering {
    /// How it steers.
    pub mode: Unchecked<ThrongSteeringMode>,
    /// The id of a path or a field.
    pub route: u32,
    /// What it seeks, flees, keeps its distance from or finds a route to.
    pub target: ThrongTarget,
    /// In world units a second.
    pub velocity: ThrongPoint,
    /// In world units.
    pub distance: f32,
}

impl ThrongSteering {
    const UNKNOWN: Self = Self {
        mode: Unchecked::UNKNOWN,
        route: 0,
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
            ThrongSteeringMode::Path => Steering::Path(PathId(self.route)),
            ThrongSteeringMode::Field => Steering::Field(FieldId(self.route)),
            ThrongSteeringMode::Velocity => Steering::Velocity(self.velocity.into()),
            ThrongSteeringMode::Host => Steering::Host,
            ThrongSteeringMode::Wander => Steering::Wander(self.distance),
            ThrongSteeringMode::Route => Steering::Route(target()?),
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
            Steering::Path(PathId(route)) => Self { route, ..of(Mode::Path) },
            Steering::Field(FieldId(route)) => Self { route, ..of(Mode::Field) },
            Steering::Velocity(velocity) => Self { velocity: velocity.into(), ..of(Mode::Velocity) },
            Steering::Host => of(Mode::Host),
            Steering::Wander(distance) => Self { distance, ..of(Mode::Wander) },
            Steering::Route(target) => towards(Mode::Route, target),
            _ => Self::UNKNOWN,
        }
    }
}
