//! Which projectiles and areas a lasting weapon has put in play.

use crate::combat::{Areas, Projectiles};
use serde::Serialize;

/// What a lasting weapon has put in play for one owner. Each pair is for projectiles and for areas.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Deployment {
    pub(super) first_serials: [u64; 2],
    /// How many serials from each first one. `u32::MAX` is all.
    pub(super) serial_count: u32,
    /// Whether the pool's cap refused any.
    pub(super) was_refused: [bool; 2],
}

/// The pools' counters just before a weapon attacks.
pub(super) struct Counters {
    next_serials: [u64; 2],
    refused: [u64; 2],
}

impl Counters {
    pub(super) fn of(projectiles: &Projectiles, areas: &Areas) -> Self {
        let next_serials = [projectiles.next_serial(), areas.next_serial()];
        Self { next_serials, refused: [projectiles.refused(), areas.refused()] }
    }

    /// What has been put in play since.
    pub(super) fn deployment(self, projectiles: &Projectiles, areas: &Areas) -> Deployment {
        let now = Self::of(projectiles, areas);
        let [shots, casts] = [0, 1].map(|pool| now.next_serials[pool] - self.next_serials[pool]);
        let was_refused = [0, 1].map(|pool| now.refused[pool] != self.refused[pool]);
        Deployment { first_serials: self.next_serials, serial_count: shots.max(casts) as u32, was_refused }
    }
}

impl Deployment {
    pub(super) const EVERYTHING: Self = Self { first_serials: [0; 2], serial_count: u32::MAX, was_refused: [false; 2] };
}
