//! Whom a test of the walls is for: a walker, or a shot that may go over structures.

use super::obstacle::Placed;
use crate::Layers;

/// Which structures do not stop an attack: those on any of its side's layers, and on none that it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vantage {
    friends: Layers,
    foes: Layers,
}

impl Vantage {
    pub(crate) const NONE: Self = Self { friends: Layers::NONE, foes: Layers::NONE };

    #[inline]
    pub(crate) fn new(friends: Layers, foes: Layers) -> Self {
        Self { friends: Layers(friends.0 & !foes.0), foes }
    }

    /// Whether every wall stops it.
    #[inline]
    pub(crate) fn is_none(self) -> bool {
        self.friends == Layers::NONE
    }

    #[inline]
    pub(super) fn clears(self, owner: Layers) -> bool {
        owner.matches(self.friends) && !owner.matches(self.foes)
    }
}

/// Whom a test is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mover {
    Walker,
    Shot,
    /// A shot that goes over some structures.
    Over(Vantage),
}

impl Mover {
    #[inline]
    pub(super) fn is_stopped_by(self, placed: &Placed) -> bool {
        self == Self::Walker || placed.obstacle.stops_shots
    }
}
