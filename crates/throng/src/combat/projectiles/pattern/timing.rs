//! When a pattern's volleys fall, in microseconds from its start.

use super::Pattern;
use crate::combat::time::{Instant, NEVER, micros};
use std::ops::Range;

/// A pattern at its place in a whole.
#[derive(Clone, Copy)]
pub(super) struct Timed<'a> {
    pub(super) pattern: &'a Pattern,
    /// Its own, times those of the patterns round it.
    pub(super) difficulty: f32,
    /// When its first volley begins.
    first: Instant,
    /// From one volley to the next.
    pub(super) period: u64,
}

impl<'a> Timed<'a> {
    pub(super) fn whole(pattern: &'a Pattern) -> Self {
        Self::new(pattern, 1.0, 0)
    }

    fn new(pattern: &'a Pattern, outer_difficulty: f32, start: Instant) -> Self {
        let difficulty = (outer_difficulty * pattern.difficulty).clamp(0.01, 100.0);
        let length = |seconds: f32| micros(seconds / difficulty.sqrt());
        let mut timed = Self { pattern, difficulty, first: start.saturating_add(length(pattern.delay)), period: 0 };
        let parts_end = timed.parts_from(0).map(|part| part.end()).max().unwrap_or(0);
        timed.period = parts_end.saturating_add(length(pattern.wait));
        timed
    }

    /// Its parts, in a volley that begins at `start`.
    pub(super) fn parts_from(self, mut start: Instant) -> impl Iterator<Item = Self> {
        self.pattern.parts.iter().map(move |part| {
            let part = Self::new(part, self.difficulty, start);
            start = if self.pattern.together { start } else { part.end() };
            part
        })
    }

    pub(super) fn volleys(&self) -> u64 {
        if self.pattern.endless { u64::MAX } else { self.pattern.repeats.into() }
    }

    pub(super) fn start_of(&self, volley: u64) -> Instant {
        self.first.saturating_add(self.period.saturating_mul(volley))
    }

    pub(super) fn end(&self) -> Instant {
        self.start_of(self.volleys())
    }

    /// The first volley that may still send something at `time` or later. Its last part may do so as it ends.
    fn first_from(&self, time: Instant) -> u64 {
        let Some(late) = time.checked_sub(self.first.saturating_add(1)) else { return 0 };
        let over = late.checked_div(self.period).unwrap_or(u64::MAX);
        if self.pattern.parts.is_empty() { over.saturating_add(1) } else { over }
    }

    /// The volleys that may send something within `window`.
    pub(super) fn volleys_in(&self, window: &Range<Instant>) -> Range<u64> {
        let Some(late) = window.end.checked_sub(self.first.saturating_add(1)) else { return 0..0 };
        let begun = late.checked_div(self.period).map_or(u64::MAX, |volley| volley + 1);
        self.first_from(window.start)..begun.min(self.volleys())
    }

    /// When a volley of it or of any part next begins, at `time` or later.
    fn next_from(&self, time: Instant) -> Instant {
        let volley = self.first_from(time);
        let start_of = |volley: u64| if volley < self.volleys() { self.start_of(volley) } else { NEVER };
        match start_of(volley) {
            start if start >= time => start,
            start => self.parts_from(start).map(|part| part.next_from(time)).fold(start_of(volley + 1), u64::min),
        }
    }
}

impl Pattern {
    /// Microseconds from its start to the end of its last wait, or [`NEVER`].
    pub(crate) fn duration(&self) -> u64 {
        Timed::whole(self).end()
    }

    /// Its age when it next has anything to do, at `age` or later; or [`NEVER`].
    pub(crate) fn next_volley(&self, age: u64) -> u64 {
        Timed::whole(self).next_from(age)
    }
}
