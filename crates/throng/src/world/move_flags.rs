//! A mover's flags, as steering hands them to the later stages.

use crate::crowd::Gait;
use crate::store::{Flags, Mover, Steering};

/// What moving needs to know of a mover, as bits: its flags, and two more. Steering notes it, so that most movers are
/// read once in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct MoveFlags(pub(super) u32);

impl MoveFlags {
    const SLOWS: u32 = Flags::SLOWS_WHEN_BLOCKED.bits();
    pub(super) const JOSTLED: u32 = Flags::JOSTLED.bits();
    /// Its steering leaves all moving to the host.
    pub(super) const HOSTED: u32 = 1 << 16;
    const WANTS_SEARCH: u32 = 1 << 17;

    /// Marked, if `wants`, as asking for its route to be searched.
    #[inline(always)]
    pub(super) fn wanting_search(self, wants: bool) -> Self {
        Self(self.0 | if wants { Self::WANTS_SEARCH } else { 0 })
    }

    #[inline(always)]
    pub(super) fn wants_search(self) -> bool {
        self.has(Self::WANTS_SEARCH)
    }

    #[inline(always)]
    pub(super) fn of(mover: &Mover) -> Self {
        Self(mover.flags.bits() | if matches!(mover.steering, Steering::Host) { Self::HOSTED } else { 0 })
    }

    /// As `of`, for one that is known not to be moved by the host.
    #[inline(always)]
    pub(super) fn of_seeker(mover: &Mover) -> Self {
        Self(mover.flags.bits())
    }

    #[inline(always)]
    pub(super) fn any_has(flags: &[Self], flag: Flags) -> bool {
        Self(flags.iter().fold(0, |all, flags| all | flags.0)).has(flag.bits())
    }

    #[inline(always)]
    pub(super) fn has_flag(self, flag: Flags) -> bool {
        self.has(flag.bits())
    }

    #[inline(always)]
    pub(super) fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

impl Gait for MoveFlags {
    #[inline(always)]
    fn was_jostled(self) -> bool {
        self.has(Self::JOSTLED)
    }

    #[inline(always)]
    fn is_settled(self) -> bool {
        self.has_flag(Flags::SETTLED)
    }

    #[inline(always)]
    fn yields(self) -> bool {
        self.0 & (Self::SLOWS | Self::HOSTED) == Self::SLOWS
    }
}
