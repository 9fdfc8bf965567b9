use crate::combat::{Damage, Statuses};
use crate::store::Handle;
use crate::{Error, Layers, Shape};
use serde::{Deserialize, Serialize};

/// Which of the agents in range is the best target. Ties go to the lowest handle: in a `World`, the earliest spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Priority {
    /// The one whose rim is nearest.
    #[default]
    Nearest,
    /// The one whose rim is farthest.
    Farthest,
    /// The one with the least distance left to go. Those going nowhere come last.
    First,
    /// The one with the most distance left to go. Those going nowhere come last.
    Last,
    /// The one with the most health. Those without health come last.
    Strongest,
    /// The one with the least health. Those without health come last.
    Weakest,
    /// The one with the most other targets about it, counted on a grid; see [`Aim::cluster_radius`].
    Densest,
    /// Any, with equal chances.
    Random,
}

definition! {
    /// How targets are chosen.
    #[derive(Copy)]
    pub struct Aim {
        /// The range, as if its owner stood at the origin and faced +x. The default has no end.
        pub shape: Shape = Shape::circle([0.0; 2], f32::INFINITY),
        /// The layers of its targets.
        pub layers: Layers = Layers::ALL,
        /// Which is the best.
        pub priority: Priority = Priority::Nearest,
        /// How many it takes, best first.
        #[range("the number of targets", 0, 16_777_215)]
        pub count: u32 = 1,
        /// Whether it keeps its last best target for as long as that passes every test.
        pub sticky: bool = false,
        /// If not empty, only agents with one of these statuses.
        pub with: Statuses = Statuses::NONE,
        /// Only agents with none of these statuses.
        pub without: Statuses = Statuses::NONE,
        /// Only agents that no wall hides.
        pub line_of_sight: bool = false,
        /// Passes over agents that the shots already meant for them will kill.
        pub skips_doomed: bool = false,
        /// About how far round an agent [`Priority::Densest`] counts, in world units.
        #[range("the cluster radius", 0, 1e9)]
        pub cluster_radius: f32 = 48.0,
    }
}

impl Aim {
    /// The nearest agent on `layers` within `range`.
    pub fn within(range: f32, layers: Layers) -> Self {
        Self::inside(Shape::circle([0.0; 2], range), layers)
    }

    /// The nearest agent on `layers` that touches `shape`.
    pub fn inside(shape: Shape, layers: Layers) -> Self {
        Self::default().shape(shape).layers(layers)
    }

    /// The radius of its range, if that is a circle round its owner.
    #[inline]
    pub(crate) fn radius(&self) -> Option<f32> {
        self.shape.centered_radius()
    }

    /// That radius, if it wants just the nearest, which an index finds without reading the others.
    #[inline]
    pub(super) fn nearest_within(&self) -> Option<f32> {
        self.radius().filter(|_| self.priority == Priority::Nearest && self.count == 1)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.shape.check()?;
        self.check_ranges()
    }
}

/// A tower, or anything else that wants targets now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Seeker<'a> {
    /// How it chooses.
    pub aim: Aim,
    /// Where it stands.
    pub position: [f32; 2],
    /// The way it faces, of any length.
    pub facing: [f32; 2],
    /// Its own agent, which it never chooses.
    pub owner: Handle,
    /// Its last target, for a sticky aim.
    pub current: Handle,
    /// What it will do to each target, and how many times, for later seekers that skip the doomed.
    pub damage: Option<(&'a Damage, u32)>,
}

impl<'a> Seeker<'a> {
    /// A seeker that faces +x.
    pub fn new(aim: Aim, position: impl Into<[f32; 2]>) -> Self {
        let (owner, current) = (Handle::NONE, Handle::NONE);
        Self { aim, position: position.into(), facing: [1.0, 0.0], owner, current, damage: None }
    }

    /// Sets the way it faces.
    pub fn facing(self, facing: impl Into<[f32; 2]>) -> Self {
        Self { facing: facing.into(), ..self }
    }

    /// Sets its own agent.
    pub fn owner(self, owner: Handle) -> Self {
        Self { owner, ..self }
    }

    /// Sets its last target.
    pub fn current(self, current: Handle) -> Self {
        Self { current, ..self }
    }

    /// Sets what it will do to each target, once.
    pub fn damage(self, damage: &'a Damage) -> Self {
        Self { damage: Some((damage, 1)), ..self }
    }
}

/// A target that a seeker chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The seeker's place in the call.
    pub seeker: u32,
    /// Its target.
    pub target: Handle,
}
