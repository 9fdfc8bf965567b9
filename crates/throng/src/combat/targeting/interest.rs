//! What seekers have in common, and what their searches cost.

use super::Aim;
use crate::Layers;
use crate::combat::Statuses;
use crate::combat::stage::Stage;

/// What two seekers must have in common to share work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interest {
    pub(super) layers: Layers,
    pub(super) with: Statuses,
    pub(super) without: Statuses,
    pub(super) needs_sight: bool,
    /// Whether they read all who are in range, and not only the nearest.
    pub(super) scans: bool,
}

impl Interest {
    #[inline]
    pub(super) fn of(aim: &Aim) -> Self {
        let Aim { layers, with, without, line_of_sight: needs_sight, .. } = *aim;
        Self { layers, with, without, needs_sight, scans: aim.nearest_within().is_none() }
    }

    #[inline]
    pub(super) fn minds_statuses(&self) -> bool {
        self.with | self.without != Statuses::NONE
    }

    /// Whether an agent is alive and has the right statuses.
    #[inline]
    pub(super) fn admits(&self, stage: &impl Stage, id: u32) -> bool {
        (self.with == Statuses::NONE || stage.shows(id, self.with))
            && (self.without == Statuses::NONE || !stage.shows(id, self.without))
            && !stage.is_dead(stage.handle(id))
    }
}

/// What some searches cost.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) seekers: usize,
    pub(super) reads: usize,
    /// Searches that found no one, and those of them in which a wall was in the way.
    pub(super) misses: usize,
    pub(super) blind: usize,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.seekers += other.seekers;
        self.reads += other.reads;
        self.misses += other.misses;
        self.blind += other.blind;
    }
}
