//! What the broad phase finds for one flight.

/// The agents that a flight touches, if they are few.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidates {
    /// For each, the share of the flight before the touch, and its id. The last place takes what is not kept.
    touches: [(f32, u32); 3],
    pub(super) count: u32,
}

impl Candidates {
    /// They are not known.
    pub(super) const UNKNOWN: Self = Self { touches: [(0.0, 0); _], count: u32::MAX };

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// All of them, or `None` if they are many or not known.
    #[inline(always)]
    pub(super) fn all(&self) -> Option<&[(f32, u32)]> {
        self.touches.get(..self.count as usize).filter(|touches| touches.len() < self.touches.len())
    }

    /// A miss is written too, and then overwritten, which spares a branch.
    #[inline(always)]
    pub(super) fn add(&mut self, share: f32, id: u32) {
        self.touches[(self.count as usize).min(self.touches.len() - 1)] = (share, id);
        self.count = self.count.saturating_add((share <= 1.0).into());
    }
}
