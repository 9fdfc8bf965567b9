//! What was decided for each sprite in the last frame.

use super::Verdict;
use crate::macros::reserve_total;

/// The bits of a slot that hold a record. The rest are of the name's hash, and an empty slot is 0.
const RECORD: u64 = 0xff;
const COUNTDOWN_BITS: u8 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) verdict: Verdict,
    /// Frames before the least cover is enough to hide it. Below 64.
    pub(super) countdown: u8,
}

/// Two hash tables, each empty or at most half full, which swap roles every frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    last: Vec<u64>,
    current: Vec<u64>,
}

heap_bytes!(Memory { last, current });

impl Memory {
    /// Starts a frame in which at most `count` sprites are noted.
    pub(super) fn next_frame(&mut self, count: usize) {
        self.reserve(count);
        std::mem::swap(&mut self.last, &mut self.current);
        self.current.clear();
        self.current.resize(slots_for(count), 0);
    }

    #[inline]
    pub(super) fn recall(&self, name: u64) -> Option<Record> {
        if self.last.is_empty() {
            return None;
        }
        let bits = self.last[find(&self.last, hash(name))] as u8;
        let verdicts = [None, Some(Verdict::Hidden), Some(Verdict::WithoutBar), Some(Verdict::Whole)];
        verdicts[usize::from(bits >> COUNTDOWN_BITS)]
            .map(|verdict| Record { verdict, countdown: bits % (1 << COUNTDOWN_BITS) })
    }

    /// Sprites that share a name are remembered as the most visible of them.
    #[inline]
    pub(super) fn note(&mut self, name: u64, record: Record) {
        let hash = hash(name);
        let place = find(&self.current, hash);
        self.current[place] =
            self.current[place].max(hash | u64::from((record.verdict as u8) << COUNTDOWN_BITS | record.countdown));
    }

    pub(super) fn reserve(&mut self, count: usize) {
        reserve_total(&mut self.last, slots_for(count));
        reserve_total(&mut self.current, slots_for(count));
    }
}

fn slots_for(count: usize) -> usize {
    if count == 0 { 0 } else { (count * 2).next_power_of_two() }
}

/// Fibonacci hashing, which spreads ids that count up with hardly a collision.
#[inline]
fn hash(name: u64) -> u64 {
    name.wrapping_mul(0x9e37_79b9_7f4a_7c15) & !RECORD
}

/// The slot that holds `hash`, or else the empty one where it belongs.
#[inline]
fn find(table: &[u64], hash: u64) -> usize {
    let mut place = (hash >> (64 - table.len().trailing_zeros())) as usize;
    while table[place] != 0 && table[place] & !RECORD != hash {
        place = (place + 1) & (table.len() - 1);
    }
    place
}
