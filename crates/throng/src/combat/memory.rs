//! Whom each projectile or area has hit, and until when it spares them. One buffer serves a whole pool.

use super::ledger::slot_in;
use super::stage::Stage;
use super::time::Instant;
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::Handle;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Entries that may lie unused before tidying is worth a pass over the pool.
const SLACK: usize = 1024;

/// One attacker's part of the buffer.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Spared {
    pub(super) victim: Handle,
    pub(super) until: Instant,
}

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct Memories {
        pub(super) entries: Vec<Spared>,
        /// How many entries the last tidying kept.
        pub(super) kept: u32,
        #[serde(skip)]
        pub(super) spare: Scratch<Vec<Spared>>,
        #[serde(skip)]
        pub(super) recalled: Scratch<Recalled>,
    }
}

/// The agents in one memory, as marks by id that are dropped by moving on to the next number.
#[derive(Debug, Default)]
pub(super) struct Recalled {
    marks: Vec<u32>,
    current: u32,
}

impl Memories {
    /// Turns to one attacker's memory, for [`spares`](Self::spares) to answer from.
    pub(super) fn recall(&mut self, span: Span, now: Instant, stage: &impl Stage) {
        let recalled = &mut self.recalled.0;
        if recalled.current == u32::MAX {
            recalled.marks.clear();
            recalled.current = 0;
        }
        recalled.current += 1;
        reserve_total(&mut recalled.marks, stage.rows());
        let spared = self.entries[span.range()].iter().filter(|spared| spared.until > now);
        for id in spared.filter_map(|spared| stage.id_of(spared.victim)) {
            *slot_in(&mut recalled.marks, id) = recalled.current;
        }
    }

    #[inline]
    pub(super) fn spares(&self, id: u32) -> bool {
        self.recalled.0.marks.get(id as usize) == Some(&self.recalled.0.current)
    }

    /// Adds to the memory last recalled. A span grows only at the buffer's end, so it is moved there first.
    pub(super) fn remember(&mut self, span: &mut Span, now: Instant, id: u32, victim: Handle, until: Instant) {
        *slot_in(&mut self.recalled.0.marks, id) = self.recalled.0.current;
        let oldest_is_over = self.entries[span.range()].first().is_some_and(|oldest| oldest.until <= now);
        if span.range().end != self.entries.len() || oldest_is_over {
            let start = self.entries.len();
            for place in span.range() {
                let spared = self.entries[place];
                self.entries.extend((spared.until > now).then_some(spared));
            }
            *span = Span { start: start as u32, len: (self.entries.len() - start) as u32 };
        }
        if until > now {
            self.entries.push(Spared { victim, until });
            span.len += 1;
        }
    }

    /// Drops what `spans` no longer need, once that is most of the buffer.
    pub(super) fn tidy<'a>(&mut self, now: Instant, spans: impl Iterator<Item = &'a mut Span>) {
        if self.entries.len() <= 2 * self.kept as usize + SLACK {
            return;
        }
        let spare = &mut self.spare.0;
        spare.clear();
        spare.reserve_exact(self.entries.capacity());
        for span in spans {
            let start = spare.len();
            spare.extend(self.entries[span.range()].iter().filter(|spared| spared.until > now));
            *span = Span { start: start as u32, len: (spare.len() - start) as u32 };
        }
        std::mem::swap(&mut self.entries, spare);
        self.kept = self.entries.len() as u32;
    }

    /// Makes room to remember so many victims at a time.
    pub(super) fn reserve(&mut self, victims: usize) {
        reserve_total(&mut self.entries, 3 * victims + SLACK);
        reserve_total(&mut self.spare.0, self.entries.capacity());
        reserve_total(&mut self.recalled.0.marks, victims);
    }

    /// Whether `spans` lie in the buffer, and are together no longer than it.
    pub(super) fn holds(&self, mut spans: impl Iterator<Item = Span>) -> bool {
        let (entries, mut total) = (self.entries.len() as u64, 0);
        self.kept as usize <= self.entries.len()
            && spans.all(|span| {
                total += u64::from(span.len);
                u64::from(span.start) + u64::from(span.len) <= entries && total <= entries
            })
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.entries) + heap_bytes(&self.spare.0) + heap_bytes(&self.recalled.0.marks)
    }
}
