//! Whom each projectile or area has hit, and until when it spares them. One buffer serves a whole pool.

use super::ledger::slot_in;
use super::stage::Stage;
use super::time::{Instant, Tick};
use crate::macros::{Scratch, reserve_total};
use crate::store::Handle;
use serde::Serialize;
use std::ops::Range;

/// Entries that may lie unused before tidying is worth a pass over the pool.
const SLACK: usize = 1024;

/// One attacker's part of the buffer.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Spared {
    pub(super) victim: Handle,
    pub(super) until: Instant,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Memories {
        pub(super) entries: Vec<Spared>,
        /// How many entries the last tidying kept.
        pub(super) kept: u32,
        #[serde(skip)]
        pub(super) spare: Scratch<Vec<Spared>>,
    }
}

/// One attacker's memory, turned into ids for one step.
#[derive(Debug, Default)]
pub(super) struct Recall {
    /// A bit by id.
    spared: Vec<u64>,
    /// The words of `spared` that have a bit set.
    words: Vec<u32>,
    /// In order, the ids whose time ran out in this step, and when.
    lapsed: Vec<(u32, Instant)>,
}

heap_bytes!(Recall { spared, words, lapsed });

impl Recall {
    #[inline]
    pub(super) fn spares(&self, id: u32) -> bool {
        self.spared.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 != 0)
    }

    /// Tells whether it was not spared before.
    #[inline]
    pub(super) fn spare(&mut self, id: u32) -> bool {
        let (word, bit) = (slot_in(&mut self.spared, id / 64), 1 << (id % 64));
        let old = std::mem::replace(word, *word | bit);
        self.words.extend((old == 0).then_some(id / 64));
        old & bit == 0
    }

    /// When an agent's next hit fell due, if that was within this step.
    #[inline]
    pub(super) fn due(&self, id: u32) -> Option<Instant> {
        self.lapsed.binary_search_by_key(&id, |&(id, _)| id).ok().map(|place| self.lapsed[place].1)
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        self.reserve_ids(agents);
        reserve_total(&mut self.lapsed, agents);
    }

    fn reserve_ids(&mut self, ids: usize) {
        reserve_total(&mut self.spared, ids.div_ceil(64));
        reserve_total(&mut self.words, ids.div_ceil(64));
    }
}

impl Memories {
    /// Replaces `recall` with one attacker's memory.
    #[inline]
    pub(super) fn recall(&self, span: Span, stage: &impl Stage, tick: Tick, now: Instant, recall: &mut Recall) {
        recall.words.drain(..).for_each(|word| recall.spared[word as usize] = 0);
        recall.lapsed.clear();
        recall.reserve_ids(stage.rows());
        for spared in
            self.entries[span.range()].iter().filter(|spared| now.saturating_sub(spared.until) < tick.micros.max(1))
        {
            match stage.id_of(spared.victim) {
                Some(id) if spared.until > now => _ = recall.spare(id),
                Some(id) => recall.lapsed.push((id, spared.until)),
                None => {}
            }
        }
        recall.lapsed.sort_unstable();
    }

    /// Adds to a memory. A span grows only at the buffer's end, so it is moved there first.
    pub(super) fn remember(&mut self, span: &mut Span, now: Instant, victim: Handle, until: Instant) {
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
    pub(super) fn tidy<'a>(&mut self, now: Instant, stage: &impl Stage, spans: impl Iterator<Item = &'a mut Span>) {
        if self.entries.len() <= 2 * self.kept as usize + SLACK {
            return;
        }
        let spare = &mut self.spare.0;
        spare.clear();
        spare.reserve_exact(self.entries.capacity());
        for span in spans {
            let start = spare.len();
            spare.extend(
                self.entries[span.range()].iter().filter(|spared| spared.until > now && stage.exists(spared.victim)),
            );
            *span = Span { start: start as u32, len: (spare.len() - start) as u32 };
        }
        std::mem::swap(&mut self.entries, spare);
        self.kept = self.entries.len() as u32;
    }

    /// Makes room to remember so many victims at a time.
    pub(super) fn reserve(&mut self, victims: usize) {
        reserve_total(&mut self.entries, 3 * victims + SLACK);
        reserve_total(&mut self.spare.0, self.entries.capacity());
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
}
