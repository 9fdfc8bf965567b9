//! An agent's state, in short.

use super::tables::Tables;
use super::thought::BehaviorState;
use crate::store::Handle;

/// What most looks read of a [`BehaviorState`], in four bytes: the number of its state among those of
/// all behaviours, and whether it only waits for a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct StateTag(pub(super) u32);

impl StateTag {
    pub(super) const NONE: Self = Self(!1);

    #[inline]
    pub(super) fn of(own: &BehaviorState, tables: &Tables) -> Self {
        let number = tables.behaviors[own.behavior as usize].first_state + u32::from(own.state);
        let is_settled = own.target == Handle::NONE && !own.is_entering && own.left.is_none();
        Self(number << 1 | u32::from(is_settled && tables.states[number as usize].waits_for_target))
    }

    #[inline]
    pub(super) fn state_number(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(super) fn is_waiting(self) -> bool {
        self.0 & 1 != 0
    }
}
