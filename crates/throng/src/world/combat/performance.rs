//! A pattern that a weapon is playing.

use crate::combat::time::Instant;
use crate::combat::{Carried, Playback, WeaponId};
use crate::store::Handle;
use serde::Serialize;

/// One agent's weapon in the middle of its pattern.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Performance {
    pub(super) owner: Handle,
    pub(super) weapon: WeaponId,
    pub(super) target: Handle,
    /// The way the weapon pointed as it began.
    pub(super) direction: [f32; 2],
    /// The state whose attack it is, and that it stops with.
    pub(super) state: Option<u32>,
    pub(super) began_at: Instant,
    /// An endless pattern stops then, unless its weapon has attacked again.
    pub(super) lapses_at: Instant,
    pub(super) playback: Playback,
    pub(super) is_over: bool,
}

impl Carried for Performance {
    #[inline]
    fn key(&self) -> (Handle, u32) {
        (self.owner, self.weapon.0)
    }

    #[inline]
    fn is_removed(&self) -> bool {
        self.is_over
    }
}
