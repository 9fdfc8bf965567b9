use super::{FieldId, Handle, PathId};
use crate::Error;
use crate::error::{check_point, check_size};
use serde::{Deserialize, Serialize};

/// Something to head for or away from. A point or a [`Handle`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// A fixed point.
    Point([f32; 2]),
    /// An agent, wherever it goes. Once it is gone, those who steered by it stand still.
    Agent(Handle),
}

impl From<Handle> for Target {
    fn from(agent: Handle) -> Self {
        Self::Agent(agent)
    }
}

impl<Point: Into<[f32; 2]>> From<Point> for Target {
    fn from(point: Point) -> Self {
        Self::Point(point.into())
    }
}

impl Target {
    pub(crate) fn check(self) -> Result<(), Error> {
        match self {
            Self::Point(point) => check_point("a target's position", point),
            Self::Agent(_) => Ok(()),
        }
    }
}

/// Where an agent wants to go. The crowd and the walls have their say after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Steering {
    /// Stand, unless pushed.
    #[default]
    Idle,
    /// Go straight for a target, and arrive on touching it.
    Seek(Target),
    /// Go straight away from a target.
    Flee(Target),
    /// Close in or back off until the gap to a target, rim to rim, is this many world units.
    KeepDistance(Target, f32),
    /// Join a path at its nearest stretch, follow it, and arrive at its end.
    Path(PathId),
    /// Follow a flow field round the walls, and arrive at one of its goals.
    Field(FieldId),
    /// Move at the host's velocity, in world units a second, whatever the agent's speed. Slows and stuns apply.
    Velocity([f32; 2]),
    /// Never move: the host does, with [`World::move_to`](crate::World::move_to). It still pushes others.
    Host,
    /// Amble about this many world units one way, rest, and pick another way.
    Wander(f32),
    /// Go round the walls to a target, by a way that it fits, and arrive on touching it. With no way there, come as
    /// near as it can. On the way to a point it also goes round jams. It needs no field.
    Route(Target),
}

impl Steering {
    /// [`Steering::Seek`] of a point or a handle.
    pub fn seek(target: impl Into<Target>) -> Self {
        Self::Seek(target.into())
    }

    /// [`Steering::Route`] to a point or a handle.
    pub fn route(target: impl Into<Target>) -> Self {
        Self::Route(target.into())
    }

    /// [`Steering::Flee`] of a point or a handle.
    pub fn flee(target: impl Into<Target>) -> Self {
        Self::Flee(target.into())
    }

    /// [`Steering::KeepDistance`] of a point or a handle.
    pub fn keep_distance(target: impl Into<Target>, distance: f32) -> Self {
        Self::KeepDistance(target.into(), distance)
    }

    /// Checks the numbers. Whether a path or a field exists is the world's to say.
    pub(crate) fn check(self) -> Result<(), Error> {
        match self {
            Self::Seek(target) | Self::Flee(target) | Self::Route(target) => target.check(),
            Self::KeepDistance(target, distance) => target.check().and(check_size("the distance to keep", distance)),
            Self::Velocity(velocity) => check_point("a velocity", velocity),
            Self::Wander(distance) => check_size("the distance to wander", distance),
            Self::Idle | Self::Path(_) | Self::Field(_) | Self::Host => Ok(()),
        }
    }
}
