//! Sorts a chunk's rows by the code that moves them, and curves those that can be curved where they lie.
//!
//! A chunk holds few kinds, as a rule, so each gets a pass over all of it in the lanes, with the others masked.

use super::Context;
use super::columns::Rows;
use super::curve::turned;
use super::guidance::{Course, Guidance};
use super::integrate::CHUNK;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, NEVER};
use crate::index::cells::{GROUP, pack_flags, set_bits};
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// With kinds that are further apart than this, each row looks its own up.
const MOST_PASSES: u32 = 6;
const NONE: u32 = u32::MAX;

pub(super) struct Courses {
    /// How near each row must come to an agent for anything to happen.
    pub(super) reaches: [f32; CHUNK],
    /// Each row's place in the table of guidance. It is filled only if any row is varied.
    guides: [u32; CHUNK],
    /// A `Course` for each row, and `Straight` for the ended.
    courses: [u8; CHUNK],
    /// How far each row weaves to its side in this step.
    asides: [f32; CHUNK],
    /// A bit for each `Course` that any row may have.
    found: u8,
    any_weave: bool,
}

impl Courses {
    pub(super) fn new() -> Self {
        Self { reaches: [0.0; _], guides: [0; _], courses: [0; _], asides: [0.0; _], found: 0, any_weave: false }
    }

    #[inline(never)]
    pub(super) fn sort(&mut self, context: &Context<'_, impl Stage>, rows: &mut Rows<'_>, live: &[bool]) {
        let (level, table, start) = (context.level, context.guidance, context.start());
        self.sort_by_kind(level, table, rows.kind, live);
        // Those launched since the last step are the last rows.
        if context.any_slowed || rows.launched_at.last().is_some_and(|&at| at >= start) {
            for place in (0..live.len()).filter(|&place| live[place]) {
                let (launched_at, kind) = (rows.launched_at[place], &context.kinds[rows.kind[place] as usize]);
                if launched_at > start
                    || launched_at == start && kind.owner_velocity != 0.0
                    || context.any_slowed && rows.payload[place].slowed_until > start
                {
                    (self.courses[place], self.found) = (Course::Single as u8, self.found | Course::Single as u8);
                }
            }
        }
        self.any_weave = false;
        if self.has(Course::Varied) {
            self.vary(level, table, context.kinds.len() as u32, rows, [start, context.now], context.kinds);
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, course: Course) -> bool {
        self.found & course as u8 != 0
    }

    pub(super) fn guides<'a>(&'a self, kinds: &'a [u32]) -> &'a [u32] {
        if self.has(Course::Varied) { &self.guides } else { kinds }
    }

    /// The places of the rows on one course.
    #[inline(never)]
    pub(super) fn list<'a>(&self, level: Level, course: Course, places: &'a mut [u8; CHUNK]) -> &'a mut [u8] {
        let mut count = 0;
        if self.has(course) {
            dispatch!(level, _simd => {
                for (courses, first) in self.courses.as_chunks::<GROUP>().0.iter().zip((0..).step_by(GROUP)) {
                    for member in set_bits(pack_flags(&courses.map(|own| u8::from(own == course as u8)))) {
                        (places[count % CHUNK], count) = ((first + member) as u8, count + 1);
                    }
                }
            });
        }
        &mut places[..count]
    }

    fn sort_by_kind(&mut self, level: Level, table: &[Guidance], kinds: &[u32], live: &[bool]) {
        let len = kinds.len().min(CHUNK);
        let (reaches, courses, mut found) = (&mut self.reaches[..len], &mut self.courses[..len], 0);
        dispatch!(level, _simd => {
            let (least, most) = kinds.iter().fold((NONE, 0), |(least, most), &kind| (least.min(kind), most.max(kind)));
            if most - least < MOST_PASSES {
                for (guidance, kind) in table[least as usize..=most as usize].iter().zip(least..) {
                    let (reach, course) = (guidance.reach, guidance.course as u8);
                    for place in 0..len {
                        let is_own = kinds[place] == kind;
                        reaches[place] = if is_own { reach } else { reaches[place] };
                        courses[place] = if is_own { course } else { courses[place] };
                    }
                }
            } else {
                for place in 0..len {
                    let guidance = &table[kinds[place] as usize];
                    (reaches[place], courses[place]) = (guidance.reach, guidance.course as u8);
                }
            }
            for (course, &is_live) in courses.iter_mut().zip(live) {
                *course *= u8::from(is_live);
                found |= *course;
            }
        });
        self.courses[len..].fill(0);
        self.found = found;
    }

    /// Takes the varied rows one maneuver of one kind at a time.
    #[inline(never)]
    fn vary(
        &mut self,
        level: Level,
        table: &[Guidance],
        kind_count: u32,
        rows: &mut Rows<'_>,
        [start, now]: [Instant; 2],
        kinds: &[super::Projectile],
    ) {
        let (len, mut waiting) = (rows.kind.len().min(CHUNK), [NONE; CHUNK]);
        let (waiting, last_stage) = (&mut waiting[..len], table.len() as u32 / kind_count - 1);
        dispatch!(level, _simd => {
            let (kind, stage) = (&rows.kind[..len], &rows.stage[..len]);
            for place in 0..len {
                self.guides[place] = kind[place] + u32::from(stage[place]).min(last_stage) * kind_count;
                waiting[place] = if self.courses[place] == Course::Varied as u8 { self.guides[place] } else { NONE };
            }
            let mut guide = waiting.iter().fold(NONE, |least, &own| least.min(own));
            while let Some(guidance) = table.get(guide as usize) {
                if guidance.until != NEVER || guidance.has_timers {
                    let kind = &kinds[(guide % kind_count) as usize];
                    self.single_out_due(guidance, kind, &rows.launched_at[..len], (waiting, guide), [start, now]);
                }
                self.curve(guidance, rows, (waiting, guide), now);
                let after = guide + 1;
                guide = waiting.iter().fold(NONE, |least, &own| least.min(if own < after { NONE } else { own }));
            }
        });
    }

    /// Leaves to scalar code those whose next maneuver begins, or whose timer goes off.
    #[inline(always)]
    fn single_out_due(
        &mut self,
        guidance: &Guidance,
        kind: &super::Projectile,
        launched_at: &[Instant],
        (waiting, guide): (&mut [u32], u32),
        [start, now]: [Instant; 2],
    ) {
        let is_due = |earliest: Instant, latest: Instant| {
            start.saturating_sub(earliest) >= guidance.until
                || guidance.has_timers && kind.next_timer(start.saturating_sub(latest)) < now.saturating_sub(earliest)
        };
        let (earliest, latest) =
            launched_at.iter().fold((NEVER, 0), |(least, most), &at| (least.min(at), most.max(at)));
        if !is_due(earliest, latest) {
            return;
        }
        let mut known = (NEVER, false);
        for ((own, &at), course) in waiting.iter_mut().zip(launched_at).zip(&mut self.courses) {
            if *own == guide {
                known = if known.0 == at { known } else { (at, is_due(at, at)) };
                if known.1 {
                    (*own, *course, self.found) = (NONE, Course::Single as u8, self.found | Course::Single as u8);
                }
            }
        }
    }

    #[inline(always)]
    fn curve(&mut self, guidance: &Guidance, rows: &mut Rows<'_>, (waiting, guide): (&[u32], u32), now: Instant) {
        if let Some(by) = guidance.curve.turn {
            for (heading, &own) in rows.heading.iter_mut().zip(waiting) {
                let new = turned(Vec2::from(*heading), by);
                heading[0] = if own == guide { new.x } else { heading[0] };
                heading[1] = if own == guide { new.y } else { heading[1] };
            }
        }
        if let Some(thrust) = guidance.curve.thrust {
            for (speed, &own) in rows.speed.iter_mut().zip(waiting) {
                *speed = if own == guide { thrust.accelerate(*speed) } else { *speed };
            }
        }
        if let Some(weave) = guidance.weave {
            if !std::mem::replace(&mut self.any_weave, true) {
                self.asides.fill(0.0);
            }
            for ((aside, &at), &own) in self.asides.iter_mut().zip(&*rows.launched_at).zip(waiting) {
                *aside = if own == guide { weave.aside(now.wrapping_sub(at)) } else { *aside };
            }
        }
        if guidance.is_steered() {
            self.found |= Course::Steered as u8;
            for (course, &own) in self.courses.iter_mut().zip(waiting) {
                *course = if own == guide { Course::Steered as u8 } else { *course };
            }
        }
    }

    /// `None` if no row weaves.
    #[inline(always)]
    pub(super) fn asides(&self) -> Option<&[f32; CHUNK]> {
        self.any_weave.then_some(&self.asides)
    }
}
