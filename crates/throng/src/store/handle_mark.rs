//! Handles as numbers that tell worlds apart.

use super::handle::{Handle, SLOT_BITS};

/// 2^64 over the golden ratio, which sends neighbouring keys far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Makes one world's handles differ from another's, for a binding that gives them out as plain numbers.
///
/// Every world numbers its agents alike, so one world's handle would name an agent of the next. Marked handles still
/// sort in spawn order, are positive as an `i64` for the first 2^38 spawns, and have 0 for [`Handle::NONE`]. The default
/// mark, which is that of key 0, gives [`Handle::to_bits`].
///
/// ```
/// use throng::{HandleMark, Kind, World};
///
/// let mut world = World::default();
/// let kind = world.add_kind(Kind::default())?;
/// let agent = world.spawn(kind, [0.0, 0.0])?;
///
/// let (ours, theirs) = (HandleMark::new(1), HandleMark::new(2));
/// assert_eq!(ours.remove(ours.apply(agent)), agent);
/// assert!(ours.is_foreign(theirs.apply(agent), world.spawns()));
/// # Ok::<(), throng::Error>(())
/// ```
// Whole lists go through these methods, so they have no branch, and are done in vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandleMark(u64);

impl HandleMark {
    /// The mark of a key, which should stay the same across a load and between peers, as a world's seed does.
    #[inline]
    pub const fn new(key: u64) -> Self {
        Self(key.wrapping_mul(SPREAD) >> (SLOT_BITS + 2) << SLOT_BITS)
    }

    /// The number to give out for a handle.
    #[inline]
    pub const fn apply(self, agent: Handle) -> u64 {
        let bits = agent.to_bits();
        if bits == 0 { 0 } else { bits.wrapping_add(self.0) }
    }

    /// The handle that a number was given out for. A foreign number is safe, and is treated as a stale handle.
    #[inline]
    pub const fn remove(self, number: u64) -> Handle {
        Handle::from_bits(if number == 0 { 0 } else { number.wrapping_sub(self.0) })
    }

    /// Whether a world with this mark and this many [`spawns`](crate::World::spawns) cannot have given the number out.
    /// Neither 0 nor a stale handle is foreign.
    #[inline]
    pub const fn is_foreign(self, number: u64, spawns: u64) -> bool {
        (number != 0) & (Handle::from_bits(number.wrapping_sub(self.0)).serial().wrapping_sub(1) >= spawns)
    }
}
