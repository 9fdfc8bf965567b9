//! A pattern in play, and the shots that it sends as it ages.

use super::Pattern;
use super::timing::Timed;
use super::volley::{Emitter, Volley};
use crate::combat::time::NEVER;
use crate::random::Random;
use crate::saving::saved_columns;
use glam::Vec2;
use serde::Serialize;
use std::ops::Range;

pub(super) const MAX_KEPT_AIMS: usize = 4;

/// One shot of a pattern.
#[derive(Debug)]
pub(crate) struct Launch {
    pub(crate) from: Emitter,
    /// Microseconds into the window.
    pub(crate) delay: u64,
    /// Its place among the projectiles that the pattern names. `None` is the weapon's.
    pub(crate) projectile: Option<usize>,
}

heap_bytes!(Launch { from, delay, projectile });

/// How many more volleys and shots a step may work out.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    left: u32,
    /// The patterns that it has cut short.
    pub(crate) cut_short: u64,
}

heap_bytes!(Budget { left, cut_short });

impl Budget {
    pub(crate) const STEP: u32 = 1 << 18;
    /// So that one pattern leaves room for others.
    const PATTERN: u32 = 1 << 17;

    pub(crate) fn of_a_step() -> Self {
        Self { left: Self::STEP, cut_short: 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Playback {
    /// Microseconds that have been played.
    pub(crate) age: u64,
    /// It has nothing to do before this age.
    pub(crate) next_volley: u64,
    pub(crate) seed: u64,
    /// Where the target stood when each aimed part began.
    aims: [[Option<[f32; 2]>; 2]; MAX_KEPT_AIMS / 2],
}

saved_columns!(Playback { age, next_volley, seed, aims });

impl Playback {
    pub(crate) fn new(seed: u64, age: u64) -> Self {
        Self { age, seed, ..Self::default() }
    }

    /// Whether it has anything to do in the next so many microseconds.
    #[inline]
    pub(crate) fn is_due(&self, micros: u64) -> bool {
        self.next_volley < self.age.saturating_add(micros)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.next_volley == NEVER
    }

    /// Sends the shots of the next so many microseconds, for one emitter. [`pass`](Self::pass) follows.
    pub(crate) fn play(
        &mut self,
        pattern: &Pattern,
        micros: u64,
        (from, target): (Emitter, Option<Vec2>),
        budget: &mut Budget,
        launch: &mut dyn FnMut(Launch),
    ) {
        let (window, allowed) = (self.age..self.age.saturating_add(micros), budget.left.min(Budget::PATTERN));
        let mut player = Player { window, target, aims: self.aims.as_flattened_mut(), left: allowed, launch };
        let (whole, place) = (Timed::whole(pattern), Place { projectile: None, projectiles_before: 0, aim: 0 });
        let from = Emitter { speed: from.speed * whole.difficulty.sqrt(), ..from };
        budget.cut_short += u64::from(player.play(whole, from, place).is_none());
        budget.left -= allowed - player.left;
    }

    /// Lets so many microseconds go by.
    #[inline]
    pub(crate) fn pass(&mut self, pattern: &Pattern, micros: u64) {
        self.age = self.age.saturating_add(micros).min(NEVER - 1);
        if self.next_volley < self.age {
            self.next_volley = pattern.next_volley(self.age);
        }
    }
}

/// What a part needs to know of those before it and round it.
#[derive(Clone, Copy)]
struct Place {
    projectile: Option<usize>,
    projectiles_before: usize,
    /// The first of the kept aims that is free.
    aim: usize,
}

struct Player<'a> {
    window: Range<u64>,
    target: Option<Vec2>,
    aims: &'a mut [Option<[f32; 2]>],
    left: u32,
    launch: &'a mut dyn FnMut(Launch),
}

impl Player<'_> {
    /// `None` once the budget has run out.
    fn play(&mut self, timed: Timed<'_>, outer: Emitter, place: Place) -> Option<()> {
        let pattern = timed.pattern;
        let inner = Place {
            projectile: pattern.projectile.as_ref().map(|_| place.projectiles_before).or(place.projectile),
            projectiles_before: place.projectiles_before + usize::from(pattern.projectile.is_some()),
            aim: place.aim + usize::from(pattern.keeps_aim()),
        };
        self.left = self.left.checked_sub(1)?;
        for number in timed.volleys_in(&self.window) {
            self.left = self.left.checked_sub(1)?;
            let start = timed.start_of(number);
            let target = if pattern.keeps_aim() { self.kept_aim(place.aim, start) } else { self.target };
            let volley = Volley::new(&timed, number, &outer, target);
            for shot in 0..volley.shots {
                self.left = self.left.checked_sub(1)?;
                match volley.shot(shot) {
                    Some(from) if pattern.parts.is_empty() => {
                        (self.launch)(Launch { from, delay: start - self.window.start, projectile: inner.projectile });
                    }
                    Some(from) => self.play_parts(timed, start, from, inner)?,
                    None => {}
                }
            }
        }
        Some(())
    }

    fn play_parts(&mut self, timed: Timed<'_>, start: u64, from: Emitter, mut place: Place) -> Option<()> {
        for (part, number) in timed.parts_from(start).zip(0..) {
            let (speed, seed) = (from.speed * (part.difficulty / timed.difficulty).sqrt(), from.seed);
            self.play(part, Emitter { speed, seed: Random::keyed(seed, &[number]).bits(), ..from }, place)?;
            place.projectiles_before += part.pattern.projectile_count();
            place.aim += if timed.pattern.together { part.pattern.kept_aims() } else { 0 };
        }
        Some(())
    }

    /// For a volley that begins at `start`.
    fn kept_aim(&mut self, place: usize, start: u64) -> Option<Vec2> {
        let kept = &mut self.aims[place];
        if start >= self.window.start || kept.is_none() {
            *kept = self.target.map(Into::into);
        }
        kept.map(Vec2::from)
    }
}
