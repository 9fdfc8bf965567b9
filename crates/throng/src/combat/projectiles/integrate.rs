//! The first pass of a step, on any threads: it moves every projectile, and lists those to which something may happen.

use super::Context;
use super::block::{BLOCK, FlightBlock};
use super::broad_phase::BroadPhase;
use super::candidates::Candidates;
use super::chunk::{CHUNK, IS_DUE, LINE_ROWS, MAY_TOUCH, SEEKS, prefetch_line};
use super::columns::{Phase, ProjectileRows, is_in_the_world};
use super::courses::Courses;
use super::guidance::Course;
use super::single::moved_aside;
use super::steer::Steerer;
use crate::Layers;
use crate::combat::stage::Stage;
use crate::combat::time::Instant;
use crate::exec::prefetch_at;
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// A projectile that needs the second pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pending {
    /// Counted from the first row of its task.
    pub(super) row: u32,
    pub(super) seeks: bool,
    /// Microseconds of the step that it did not live through.
    pub(super) lost: u32,
    pub(super) candidates: Candidates,
}

/// The rows of one task.
pub(super) struct Task<'a> {
    pub(super) rows: ProjectileRows<'a>,
    pub(super) live: &'a [bool],
    pub(super) serials: &'a [u64],
    /// With room for one from each row.
    pub(super) pending: &'a mut [Pending],
    pub(super) pending_count: &'a mut usize,
}

/// What has been found out about the rows of a chunk.
struct Marks {
    flags: [u8; CHUNK],
    lost: [u32; CHUNK],
}

/// Flagged rows on their way through the narrow phase.
struct Queue<'a> {
    block: FlightBlock,
    rows: [u32; BLOCK],
    flags: [u8; BLOCK],
    lost: [u32; BLOCK],
    pending: &'a mut [Pending],
    pending_count: usize,
}

impl<S: Stage> Context<'_, S> {
    /// Each row's `previous` holds where it starts.
    pub(super) fn integrate(&self, task: Task<'_>) {
        let (block, pending) = (FlightBlock::new(), task.pending);
        let mut queue = Queue { block, rows: [0; _], flags: [0; _], lost: [0; _], pending, pending_count: 0 };
        let (mut steerer, mut courses, mut places) = (Steerer::new(), Courses::new(), [0; CHUNK]);
        let mut marks = Marks { flags: [0; _], lost: [0; _] };
        let names = task.live.chunks(CHUNK).zip(task.serials.chunks(CHUNK));
        for ((mut rows, (live, serials)), first) in task.rows.chunks(CHUNK).zip(names).zip((0..).step_by(CHUNK)) {
            if !live.iter().fold(false, |any, &is_live| any | is_live) {
                continue;
            }
            // Only a chunk's last launch is read, which the CPU does not take for a stream.
            prefetch_at(rows.launched_at, 3 * CHUNK - 1);
            let flags = &mut marks.flags;
            flags.fill(0);
            courses.sort(self, &mut rows, live);
            let steered = courses.list(self.level, Course::Steered, &mut places);
            steerer.steer(self, &mut rows, (serials, &courses), steered, flags);
            fly(self.level, &mut rows, courses.asides(), (self.tick.seconds, self.now), flags);
            self.guide_singly(&mut rows, serials, courses.list(self.level, Course::Single, &mut places), &mut marks);
            let flags = &mut marks.flags;
            self.flag_walls(&rows, live, flags);
            match self.broad_phase {
                Some(broad_phase) => flag_near(self.level, broad_phase, &rows, &courses.reaches, flags),
                None => flags.iter_mut().for_each(|flags| *flags |= MAY_TOUCH),
            }
            flags.iter_mut().zip(live).for_each(|(flags, &is_live)| *flags *= u8::from(is_live));
            flags[live.len()..].fill(0);
            self.enqueue(&rows, first, &marks, &mut queue);
            if courses.has(Course::Single) {
                marks.lost.fill(0);
            }
        }
        self.flush(&mut queue);
        *task.pending_count = queue.pending_count;
    }

    #[inline(never)]
    fn guide_singly(&self, rows: &mut ProjectileRows<'_>, serials: &[u64], places: &[u8], marks: &mut Marks) {
        for place in places.iter().map(|&place| usize::from(place)) {
            let mut row = rows.get(place);
            let tick = self.own_tick(&mut row);
            let (seeks, age) = (self.guide(&mut row, serials[place], tick), self.now.saturating_sub(row.launched_at));
            let is_due = row.payload.phase == Phase::Returning
                || row.ends_at <= self.now
                || !is_in_the_world(row.position.into())
                || self.kinds[row.kind as usize].next_timer(age - tick.micros) < age;
            marks.flags[place] = (u8::from(seeks) * SEEKS) | (u8::from(is_due) * IS_DUE);
            marks.lost[place] = (self.tick.micros - tick.micros) as u32;
            rows.set(place, row);
        }
    }

    #[inline(never)]
    fn flag_walls(&self, rows: &ProjectileRows<'_>, live: &[bool], flags: &mut [u8; CHUNK]) {
        let Some(walls) = self.stage.walls() else { return };
        // One that is over a structure is not leaving it, and only the second pass knows which it goes over.
        let may_meet_wall = |from, to, radius| match self.stage.has_structures() {
            true => walls.cast_shot(from, to, radius).is_some(),
            false => walls.cast_leaving(from, to, radius).is_some(),
        };
        for place in 0..live.len() {
            let guidance = &self.guidance[rows.kind[place] as usize];
            if live[place]
                && guidance.meets_walls
                && flags[place] == 0
                && may_meet_wall(rows.previous[place], rows.position[place], guidance.radius)
            {
                flags[place] = IS_DUE;
            }
        }
    }

    #[inline(never)]
    fn enqueue(&self, rows: &ProjectileRows<'_>, first: u32, Marks { flags, lost }: &Marks, queue: &mut Queue<'_>) {
        let (mut places, mut count) = ([0_u8; CHUNK], 0_usize);
        for (word, eight) in flags.as_chunks::<8>().0.iter().enumerate().filter(|(_, eight)| **eight != [0; 8]) {
            for (byte, &flags) in eight.iter().enumerate() {
                places[count % CHUNK] = (8 * word + byte) as u8;
                count += usize::from(flags != 0);
            }
        }
        // A volley that expires far from anyone needs no narrow phase, once those before it are through.
        let places = &places[..count];
        if count > BLOCK / 2 && places.iter().all(|&place| flags[usize::from(place)] & MAY_TOUCH == 0) {
            self.flush(queue);
        }
        for place in places.iter().map(|&place| usize::from(place)) {
            if queue.block.len == 0 && flags[place] & MAY_TOUCH == 0 {
                let (row, seeks) = (first + place as u32, flags[place] & SEEKS != 0);
                queue.pending[queue.pending_count] = Pending { row, seeks, lost: lost[place], ..Pending::default() };
                queue.pending_count += 1;
                continue;
            }
            let (guidance, lane) = (&self.guidance[rows.kind[place] as usize], queue.block.len % BLOCK);
            queue.block.set_leg(lane, rows.previous[place].into(), rows.position[place].into());
            let own = if self.any_reflected { rows.layers[place] } else { Layers::NONE };
            queue.block.layers[lane] = if own == Layers::NONE { guidance.layers } else { own };
            (queue.block.radii[lane], queue.lost[lane]) = (guidance.reach, lost[place]);
            (queue.rows[lane], queue.flags[lane]) = (first + place as u32, flags[place]);
            queue.block.len += 1;
            if queue.block.len == BLOCK {
                self.flush(queue);
            }
        }
    }

    /// Finds what each row in the queue touches, and lists those that need the second pass.
    #[inline(never)]
    fn flush(&self, queue: &mut Queue<'_>) {
        let block = &mut queue.block;
        if let Some(broad_phase) = self.broad_phase.filter(|_| block.len > 0) {
            block.ask(self.level, broad_phase);
        }
        for lane in 0..std::mem::take(&mut block.len).min(BLOCK) {
            let is_due = queue.flags[lane] & (IS_DUE | SEEKS) != 0;
            let candidates = match (block.is_long[lane], is_due) {
                (false, _) => block.candidates[lane],
                (true, true) => Candidates::UNKNOWN,
                (true, false) => self.search_index(&block.leg(lane), block.radii[lane], block.layers[lane]),
            };
            // Every row is written, and most are then overwritten, which spares a branch.
            let seeks = queue.flags[lane] & SEEKS != 0;
            queue.pending[queue.pending_count] =
                Pending { row: queue.rows[lane], seeks, lost: queue.lost[lane], candidates };
            queue.pending_count += usize::from(is_due | !candidates.is_empty());
        }
    }
}

/// Moves every row along its heading, and flags those whose time or world has run out.
#[inline(never)]
fn fly(
    level: Level,
    rows: &mut ProjectileRows<'_>,
    asides: Option<&[f32; CHUNK]>,
    (seconds, now): (f32, Instant),
    flags: &mut [u8; CHUNK],
) {
    dispatch!(level, _simd => {
        let (from, along) = ((&*rows.previous, &*rows.heading), (&*rows.speed, seconds));
        match asides {
            Some(asides) => move_rows(rows.position, from, along, flags, |to, heading, place| moved_aside(to, heading, asides[place])),
            None => move_rows(rows.position, from, along, flags, |to, _, _| to),
        }
        for (flags, &ends_at) in flags.iter_mut().zip(&*rows.ends_at) {
            *flags |= u8::from(ends_at <= now) * IS_DUE;
        }
    });
}

#[inline(always)]
fn move_rows(
    positions: &mut [[f32; 2]],
    (previous, headings): (&[[f32; 2]], &[[f32; 2]]),
    (speeds, seconds): (&[f32], f32),
    flags: &mut [u8; CHUNK],
    weave: impl Fn(Vec2, Vec2, usize) -> Vec2,
) {
    let len = positions.len().min(CHUNK);
    let (previous, headings, speeds) = (&previous[..len], &headings[..len], &speeds[..len]);
    for place in 0..len {
        let heading = Vec2::from(headings[place]);
        let to = weave(Vec2::from(previous[place]) + heading * speeds[place] * seconds, heading, place);
        (positions[place][0], positions[place][1]) = (to.x, to.y);
        flags[place] |= u8::from(!is_in_the_world(to)) * IS_DUE;
    }
}

/// Flags the rows that the broad phase cannot rule out by their cell alone. Flags past the last row mean nothing.
#[inline(never)]
fn flag_near(
    level: Level,
    broad_phase: &BroadPhase,
    rows: &ProjectileRows<'_>,
    radii: &[f32; CHUNK],
    flags: &mut [u8; CHUNK],
) {
    let (filter, mut buckets) = (broad_phase.filter(), [0; CHUNK]);
    dispatch!(level, _simd => {
        let len = rows.position.len().min(CHUNK);
        let (previous, positions) = (&rows.previous[..len], &rows.position[..len]);
        for place in 0..len {
            let (bucket, is_unsure) = filter.classify(previous[place].into(), positions[place].into(), radii[place]);
            buckets[place] = bucket;
            flags[place] |= u8::from(is_unsure) * MAY_TOUCH;
        }
    });
    let occupied = broad_phase.occupied();
    let lines = flags.as_chunks_mut::<LINE_ROWS>().0.iter_mut().zip(buckets.as_chunks::<LINE_ROWS>().0);
    for (line, (flags, buckets)) in lines.enumerate() {
        prefetch_line(rows.position, line);
        prefetch_line(rows.ends_at, line);
        prefetch_line(rows.kind, line);
        for (flags, &bucket) in flags.iter_mut().zip(buckets) {
            *flags |= u8::from(occupied[bucket as usize]) * MAY_TOUCH;
        }
    }
}
