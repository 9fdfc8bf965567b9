//! Named parts of a step or a frame.

use super::timer::{mean_seconds, seconds};

/// Names past this many share one section, so a game that makes names up as it goes cannot fill memory.
const MAX_SECTIONS: usize = 64;
const MAX_NAME_BYTES: usize = 64;
const OVERFLOW_NAME: &str = "other";

/// The times of one named section since the last reset, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section<'a> {
    /// The name that it was recorded under.
    pub name: &'a str,
    /// How many times it was recorded.
    pub calls: u64,
    /// All its time, shared out over the steps.
    pub per_step: f32,
    /// Its mean call.
    pub mean: f32,
    /// Its latest call.
    pub last: f32,
    /// Its longest call.
    pub worst: f32,
}

/// A run of times, in nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) count: u64,
    pub(super) total: u64,
    pub(super) last: u64,
    pub(super) worst: u64,
}

impl Tally {
    pub(super) fn add(&mut self, nanoseconds: u64) {
        self.count += 1;
        self.total = self.total.saturating_add(nanoseconds);
        self.last = nanoseconds;
        self.worst = self.worst.max(nanoseconds);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sections {
    tallies: Vec<(Box<str>, Tally)>,
}

heap_bytes!(Sections { tallies });

impl Sections {
    pub(super) fn add(&mut self, name: &str, nanoseconds: u64) {
        let name = shortened(name);
        let place = self.place_of(name).unwrap_or_else(|| self.open(name));
        self.tallies[place].1.add(nanoseconds);
    }

    /// Keeps the names, so that recording them again allocates nothing.
    pub(super) fn clear(&mut self) {
        self.tallies.iter_mut().for_each(|(_, tally)| *tally = Tally::default());
    }

    pub(super) fn iter(&self, steps: u64) -> impl Iterator<Item = Section<'_>> {
        self.tallies.iter().filter(|(_, tally)| tally.count > 0).map(move |(name, tally)| Section {
            name,
            calls: tally.count,
            per_step: mean_seconds(tally.total, steps),
            mean: mean_seconds(tally.total, tally.count),
            last: seconds(tally.last),
            worst: seconds(tally.worst),
        })
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.tallies.iter().position(|(known, _)| **known == *name)
    }

    fn open(&mut self, name: &str) -> usize {
        let name = if self.tallies.len() < MAX_SECTIONS { name } else { OVERFLOW_NAME };
        self.place_of(name).unwrap_or_else(|| {
            self.tallies.push((name.into(), Tally::default()));
            self.tallies.len() - 1
        })
    }
}

pub(super) fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(MAX_NAME_BYTES)]
}
