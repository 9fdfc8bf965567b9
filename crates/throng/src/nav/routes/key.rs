//! What tells one route from another.

use crate::Layers;
use crate::nav::lattice::Lattice;
use crate::store::{FieldId, Handle, Target};
use crate::tiles::Walls;
use serde::{Deserialize, Serialize};

/// What a route leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Destination {
    /// The bits of its x and y.
    Point([u32; 2]),
    Agent(Handle),
    Field(FieldId),
}

impl From<Target> for Destination {
    #[inline]
    fn from(target: Target) -> Self {
        match target {
            Target::Point(point) => Self::Point(point.map(f32::to_bits)),
            Target::Agent(agent) => Self::Agent(agent),
        }
    }
}

/// Agents with the same key share a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RouteKey {
    pub(crate) destination: Destination,
    /// The agent's width, in whole tiles.
    pub(super) span: u8,
    /// The layers of the structures that it goes through.
    pub(super) breaks: u32,
    pub(crate) avoids_jams: bool,
}

impl RouteKey {
    #[inline]
    pub(crate) fn new(walls: &Walls, destination: Destination, radius: f32, breaks: Layers, avoids_jams: bool) -> Self {
        Self { destination, span: Lattice::span_of(walls.frame(), radius) as u8, breaks: breaks.0, avoids_jams }
    }

    pub(super) fn lattice(&self, walls: &Walls) -> Lattice {
        Lattice::new(walls.frame(), (f32::from(self.span) - 0.5) / 2.0 * walls.tile_size())
            .breaking(Layers(self.breaks))
    }
}
