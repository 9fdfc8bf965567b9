//! Finds those of a batch of slots who are due, and puts off the many who wait on unmarked ground. No pass branches on
//! an agent, so their cache misses overlap.

use super::tables::Wait;
use super::tag::StateTag;
use super::target_grid::Grids;
use super::thinkers::Thinkers;
use crate::combat::time::Instant;
use crate::exec::prefetch_stream;
use crate::index::cells::{GROUP, set_bits};
use fearless_simd::{Level, dispatch};
use std::hint::select_unpredictable;

/// Slots that go through the passes together.
pub(super) const BATCH: usize = 16 * GROUP;
pub(super) const NO_ID: u32 = u32::MAX;

/// A value for each who is due.
pub(super) struct Batch {
    /// Counted from the batch's first slot.
    pub(super) places: [u16; BATCH],
    pub(super) ids: [u32; BATCH],
    pub(super) x: [f32; BATCH],
    pub(super) y: [f32; BATCH],
    /// A bit for each grid that has marked the ground there, and `Wait::ANYWHERE`.
    ground: [u16; BATCH],
    /// The numbers, in the columns above, of those who were not put off.
    pub(super) left: [u16; BATCH],
}

impl Batch {
    pub(super) fn new() -> Self {
        Self { places: [0; _], ids: [NO_ID; _], x: [0.0; _], y: [0.0; _], ground: [0; _], left: [0; _] }
    }

    #[inline(never)]
    pub(super) fn locate(&mut self, stage: &impl Thinkers, first_slot: u32, len: usize) {
        for number in 0..len.min(BATCH) {
            self.ids[number] = stage.id_in(first_slot + u32::from(self.places[number])).unwrap_or(NO_ID);
        }
        stage.locate_all(&self.ids[..len], [&mut self.x, &mut self.y]);
    }

    #[inline(always)]
    pub(super) fn flag_marked(&mut self, grids: &Grids<'_>, len: usize) {
        let unknown = grids.iter().rfold(1, |bits, grid| bits << 1 | u16::from(grid.is_none()));
        self.ground[..len].fill(unknown);
        for (number, grid) in grids.iter().enumerate() {
            if let Some(grid) = grid {
                grid.flag_marked([&self.x, &self.y], len, 1 << number, &mut self.ground);
            }
        }
    }

    /// Moves on by a period those who are due on their beat and have nobody near. Returns how many are left.
    #[inline(never)]
    pub(super) fn put_off(
        &mut self,
        len: usize,
        now: Instant,
        waits: &[Wait],
        (due, tags): (&mut [Instant], &[StateTag]),
    ) -> usize {
        let (tags, mut left) = (&tags[..due.len()], 0);
        for number in 0..len.min(BATCH) {
            let place = usize::from(self.places[number]);
            let (at, wait) = (due[place], waits.get(tags[place].0 as usize).unwrap_or(&Wait::NEVER));
            prefetch_stream(tags, place + BATCH, 1);
            let next = at.wrapping_add(wait.period);
            let is_clear = (self.ground[number] & wait.looks_on == 0) & (self.ids[number] != NO_ID);
            let is_put_off = is_clear & (at != 0) & (next > now);
            due[place] = select_unpredictable(is_put_off, next, at);
            self.left[left % BATCH] = number as u16;
            left += usize::from(!is_put_off);
        }
        left
    }
}

/// Lists the places in `due` whose time has come, and returns how many there are.
#[inline(never)]
pub(super) fn list_due(level: Level, due: &[Instant], now: Instant, places: &mut [u16; BATCH]) -> usize {
    dispatch!(level, _simd => {
        let ((groups, rest), mut len) = (due.as_chunks::<GROUP>(), 0);
        let mut list = |first: usize, bits: u64| {
            for member in set_bits(bits) {
                places[len % BATCH] = (first + member) as u16;
                len += 1;
            }
        };
        for (number, group) in groups.iter().enumerate() {
            prefetch_stream(group, BATCH, GROUP);
            list(number * GROUP, (0..GROUP).fold(0, |bits, member| bits | u64::from(group[member] <= now) << member));
        }
        list(groups.len() * GROUP, rest.iter().rfold(0, |bits, &due| bits << 1 | u64::from(due <= now)));
        len
    })
}
