//! The best few of any number of candidates, whatever order they come in.

use crate::store::Handle;

/// Bits that order as the numbers do. Adding zero turns -0 into 0.
#[inline(always)]
pub(super) fn ordered(score: f32) -> u32 {
    let bits = (score + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// A score and then a handle, as one number. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u128);

impl Rank {
    pub(super) const WORST: Self = Self(u128::MAX);

    /// `score` is never NaN.
    #[inline]
    pub(super) fn new(score: f32, agent: Handle) -> Self {
        Self(u128::from(ordered(score)) << 64 | u128::from(agent.to_bits()))
    }

    /// The score, as [`ordered`] gives it.
    #[inline]
    pub(super) fn score(self) -> u32 {
        (self.0 >> 64) as u32
    }

    pub(super) fn agent(self) -> Handle {
        Handle::from_bits(self.0 as u64)
    }
}

#[derive(Debug, Default)]
pub(super) struct Shortlist {
    pub(super) ranks: Vec<Rank>,
    wanted: usize,
    /// Only a better rank can still get on.
    bar: Option<Rank>,
}

heap_bytes!(Shortlist { ranks, wanted, bar });

impl Shortlist {
    /// `wanted` is at least 1.
    pub(super) fn start(&mut self, wanted: usize) {
        self.ranks.clear();
        (self.wanted, self.bar) = (wanted, None);
    }

    #[inline]
    pub(super) fn bar(&self) -> Rank {
        self.bar.unwrap_or(Rank::WORST)
    }

    /// `passes` is asked only of a candidate that is good enough, since its tests are the dear part.
    #[inline]
    pub(super) fn offer(&mut self, rank: Rank, passes: impl FnOnce() -> bool) {
        if rank < self.bar() && passes() {
            if self.wanted == 1 {
                self.ranks.clear();
                self.bar = Some(rank);
            }
            self.ranks.push(rank);
            if self.ranks.len() >= 2 * self.wanted || self.bar.is_none() && self.ranks.len() == self.wanted {
                self.bar = Some(*self.ranks.select_nth_unstable(self.wanted - 1).1);
                self.ranks.truncate(self.wanted);
            }
        }
    }

    /// Best first.
    pub(super) fn finish(&mut self) -> impl Iterator<Item = Handle> {
        self.ranks.sort_unstable();
        self.ranks.iter().take(self.wanted).map(|rank| rank.agent())
    }
}
