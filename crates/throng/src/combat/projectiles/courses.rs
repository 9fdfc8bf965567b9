//! Sorts a chunk's rows by the code that moves them, and curves those that can be curved where they lie.
//!
//! A chunk holds few kinds, as a rule, so each gets a pass over all of it in the lanes, with the others masked.

use super::chunk::{CHUNK, replace};
use super::columns::ProjectileRows;
use super::curve::turned;
use super::guidance::{Course, Guidance};
use super::{Context, Projectile};
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, NEVER};
use crate::index::cells::{GROUP, LANES, pack_flags, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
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
    pub(super) fn sort(&mut self, context: &Context<'_, impl Stage>, rows: &mut ProjectileRows<'_>, live: &[bool]) {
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
            self.vary(level, table, context.kinds, rows, [start, context.now]);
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
        let Self { reaches, courses, .. } = self;
        let sorted = match (kinds.try_into(), live.try_into()) {
            (Ok(kinds), Ok(live)) => dispatch!(level, _simd => sort_in_lanes(table, kinds, live, reaches, courses)),
            _ => None,
        };
        self.found = sorted.unwrap_or_else(|| {
            courses.fill(0);
            let rows = kinds.iter().zip(live).zip(reaches.iter_mut().zip(courses));
            rows.fold(0, |found, ((&kind, &is_live), (reach, course))| {
                let guidance = &table[kind as usize];
                (*reach, *course) = (guidance.reach, guidance.course as u8 * u8::from(is_live));
                found | *course
            })
        });
    }

    /// Takes the varied rows one maneuver of one kind at a time.
    #[inline(never)]
    fn vary(
        &mut self,
        level: Level,
        table: &[Guidance],
        kinds: &[Projectile],
        rows: &mut ProjectileRows<'_>,
        times: [Instant; 2],
    ) {
        let (len, mut waiting) = (rows.kind.len().min(CHUNK), [NONE; CHUNK]);
        let (kind_count, tables) = (kinds.len() as u32, (table.len() / kinds.len()) as u32);
        self.guides[..len].copy_from_slice(&rows.kind[..len]);
        dispatch!(level, simd => {
            if tables > 1 {
                add_maneuvers(&mut self.guides, rows.begun, tables, kind_count);
            }
            list_varied(&self.guides, &self.courses, &mut waiting);
            let mut guide = least_from(&waiting, 0);
            while let Some(guidance) = table.get(guide as usize) {
                if guidance.until != NEVER || guidance.has_timers {
                    let kind = &kinds[(guide % kind_count) as usize];
                    self.single_out_due(guidance, kind, rows.launched_at, (&mut waiting, guide), times);
                }
                self.curve(simd, guidance, rows, (&waiting, guide), times[1]);
                guide = least_from(&waiting, guide + 1);
            }
        });
    }

    /// Leaves to scalar code those whose next maneuver begins, or whose timer goes off.
    #[inline(always)]
    fn single_out_due(
        &mut self,
        guidance: &Guidance,
        kind: &Projectile,
        launched_at: &[Instant],
        (waiting, guide): (&mut [u32; CHUNK], u32),
        [start, now]: [Instant; 2],
    ) {
        let is_due = |earliest: Instant, latest: Instant| {
            start.saturating_sub(earliest) >= guidance.until
                || guidance.has_timers && kind.next_timer(start.saturating_sub(latest)) < now.saturating_sub(earliest)
        };
        let earliest = launched_at.iter().fold(NEVER, |least, &at| least.min(at));
        let latest = if guidance.has_timers { launched_at.iter().fold(0, |most, &at| most.max(at)) } else { earliest };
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
    fn curve<S: Simd>(
        &mut self,
        simd: S,
        guidance: &Guidance,
        rows: &mut ProjectileRows<'_>,
        own: (&[u32; CHUNK], u32),
        now: Instant,
    ) {
        if let Some(by) = guidance.curve.turn {
            turn_rows(simd, rows.heading, own, by);
        }
        if let Some(thrust) = guidance.curve.thrust {
            replace(rows.speed, own, |_, speed| thrust.accelerate(speed));
        }
        if let Some(weave) = guidance.weave {
            if !std::mem::replace(&mut self.any_weave, true) {
                self.asides.fill(0.0);
            }
            let launched_at = &*rows.launched_at;
            replace(&mut self.asides[..launched_at.len()], own, |place, _| {
                weave.aside(now.wrapping_sub(launched_at[place]))
            });
        }
        if guidance.is_steered() {
            self.found |= Course::Steered as u8;
            replace(&mut self.courses, own, |_, _| Course::Steered as u8);
        }
    }

    /// `None` if no row weaves.
    #[inline(always)]
    pub(super) fn asides(&self) -> Option<&[f32; CHUNK]> {
        self.any_weave.then_some(&self.asides)
    }
}

/// Gives the bits of the courses that it found, or `None` if the passes would be too many.
#[inline(always)]
fn sort_in_lanes(
    table: &[Guidance],
    kinds: &[u32; CHUNK],
    live: &[bool; CHUNK],
    reaches: &mut [f32; CHUNK],
    courses: &mut [u8; CHUNK],
) -> Option<u8> {
    let (least, most) = kinds.iter().fold((NONE, 0), |(least, most), &kind| (least.min(kind), most.max(kind)));
    let (first, others) = table[least as usize..=most as usize].split_first().filter(|_| most - least < MOST_PASSES)?;
    (*reaches, *courses) = ([first.reach; CHUNK], [first.course as u8; CHUNK]);
    for (&Guidance { reach, course, .. }, kind) in others.iter().zip(least + 1..) {
        replace(reaches, (kinds, kind), |_, _| reach);
        replace(courses, (kinds, kind), |_, _| course as u8);
    }
    (0..CHUNK).for_each(|place| courses[place] &= u8::from(live[place]).wrapping_neg());
    Some(courses.iter().fold(0, |found, &course| found | course))
}

#[inline(always)]
fn add_maneuvers(guides: &mut [u32; CHUNK], begun: &[u8], tables: u32, kind_count: u32) {
    for (guide, &begun) in guides.iter_mut().zip(begun) {
        *guide = guide.wrapping_add(u32::from(begun).min(tables - 1).wrapping_mul(kind_count));
    }
}

#[inline(always)]
fn list_varied(guides: &[u32; CHUNK], courses: &[u8; CHUNK], waiting: &mut [u32; CHUNK]) {
    (0..CHUNK).for_each(|place| {
        waiting[place] = guides[place] | u32::from(courses[place] != Course::Varied as u8).wrapping_neg()
    });
}

/// The least value that is `from` or more, or `NONE`. Those below wrap round to above `NONE`.
#[inline(always)]
fn least_from(values: &[u32; CHUNK], from: u32) -> u32 {
    values.iter().fold(NONE - from, |least, &value| least.min(value.wrapping_sub(from))) + from
}

/// As [`turned`], which the compiler would make a scatter.
#[inline(always)]
fn turn_rows<S: Simd>(simd: S, headings: &mut [[f32; 2]], (keys, key): (&[u32; CHUNK], u32), by: Vec2) {
    let (groups, rest) = headings.as_chunks_mut::<LANES>();
    for (heading, &own) in rest.iter_mut().zip(&keys[groups.len() * LANES..]) {
        *heading = if own == key { turned(Vec2::from(*heading), by).into() } else { *heading };
    }
    for (group, &keys) in groups.iter_mut().zip(keys.as_chunks::<LANES>().0) {
        let [front, back]: &mut [[f32; LANES]; 2] = bytemuck::cast_mut(group);
        let (x, y) = f32x8::simd_from(simd, *front).deinterleave(*back);
        let (new_x, new_y, is_own) =
            (x * by.x - y * by.y, x * by.y + y * by.x, u32x8::simd_from(simd, keys).simd_eq(key));
        let scale = f32x8::splat(simd, 1.5) - (new_x * new_x + new_y * new_y) * 0.5;
        let (new_front, new_back) = is_own.select(new_x * scale, x).interleave(is_own.select(new_y * scale, y));
        (*front, *back) = (new_front.into(), new_back.into());
    }
}
