//! The first pass of a step, on any threads: it moves every projectile, and lists those to which something may happen.

use super::Context;
use super::block::{BLOCK, Block, Candidates};
use super::broad_phase::BroadPhase;
use super::columns::{Phase, Rows, is_in_the_world};
use super::guidance::{Course, Guidance};
use super::steer::Steerer;
use crate::combat::stage::Stage;
use crate::combat::time::Instant;
use crate::index::cells::{GROUP, pack_flags, set_bits};
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// Rows that go through each loop together. A place among them fits a byte.
pub(super) const CHUNK: usize = 256;

/// A row's flag: it may touch an agent.
const MAY_TOUCH: u8 = 1;
/// It ends, returns or meets a wall, whatever it touches.
const IS_DUE: u8 = 1 << 1;
/// It looks for a target.
pub(super) const SEEKS: u8 = 1 << 2;

/// A projectile that needs the second pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pending {
    /// Counted from the first row of its task.
    pub(super) row: u32,
    pub(super) seeks: bool,
    pub(super) candidates: Candidates,
}

/// The rows of one task.
pub(super) struct Task<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) live: &'a [bool],
    pub(super) serials: &'a [u64],
    /// With room for one from each row.
    pub(super) pending: &'a mut [Pending],
    pub(super) pending_count: &'a mut usize,
}

/// Flagged rows on their way through the narrow phase.
struct Queue<'a> {
    block: Block,
    rows: [u32; BLOCK],
    flags: [u8; BLOCK],
    pending: &'a mut [Pending],
    pending_count: usize,
}

impl<S: Stage> Context<'_, S> {
    /// Each row's `previous` holds where it starts.
    pub(super) fn integrate(&self, task: Task<'_>) {
        let mut queue =
            Queue { block: Block::new(), rows: [0; _], flags: [0; _], pending: task.pending, pending_count: 0 };
        let (mut steerer, mut radii, mut places) = (Steerer::new(), [0.0; CHUNK], [0; CHUNK]);
        let names = task.live.chunks(CHUNK).zip(task.serials.chunks(CHUNK));
        for ((mut rows, (live, serials)), first) in task.rows.chunks(CHUNK).zip(names).zip((0..).step_by(CHUNK)) {
            if !live.iter().fold(false, |any, &is_live| any | is_live) {
                continue;
            }
            let mut flags = [0; CHUNK];
            let (steered, any_phased) = self.find_steered(rows.kind, live, &mut radii, &mut places);
            steerer.steer(self, &mut rows, serials, &mut places[..steered], &mut flags);
            fly_straight(self.level, &mut rows, self.tick.seconds, self.now, &mut flags);
            if any_phased {
                self.guide_phased(&mut rows, live, serials, &mut flags);
            }
            self.flag_walls(&rows, live, &mut flags);
            match self.broad_phase {
                Some(broad_phase) => flag_near(self.level, broad_phase, &rows, &radii, &mut flags),
                None => flags.iter_mut().for_each(|flags| *flags |= MAY_TOUCH),
            }
            flags.iter_mut().zip(live).for_each(|(flags, &is_live)| *flags *= u8::from(is_live));
            flags[live.len()..].fill(0);
            self.enqueue(&rows, first, &flags, &mut queue);
        }
        self.flush(&mut queue);
        *task.pending_count = queue.pending_count;
    }

    /// Fills in each row's radius, and lists the live rows that are steered. Gives their count, and whether any row
    /// goes by its phase.
    #[inline(never)]
    fn find_steered(
        &self,
        kinds: &[u32],
        live: &[bool],
        radii: &mut [f32; CHUNK],
        places: &mut [u8; CHUNK],
    ) -> (usize, bool) {
        let (table, mut count, mut any_phased) = (self.guidance, 0_usize, false);
        if let (Ok(kinds), Ok(live)) = (kinds.try_into(), live.try_into())
            && let Some(found) = dispatch!(self.level, _simd => find_steered_by_kind(table, kinds, live, radii, places))
        {
            return found;
        }
        for (place, ((&kind, &is_live), radius)) in kinds.iter().zip(live).zip(radii).enumerate() {
            let guidance = &table[kind as usize];
            (*radius, places[count % CHUNK]) = (guidance.radius, place as u8);
            count += usize::from(is_live & (guidance.course == Course::Steered));
            any_phased |= guidance.course == Course::Phased;
        }
        (count, any_phased)
    }

    #[inline(never)]
    fn guide_phased(&self, rows: &mut Rows<'_>, live: &[bool], serials: &[u64], flags: &mut [u8; CHUNK]) {
        for place in (0..live.len()).filter(|&place| live[place]) {
            if self.guidance[rows.kind[place] as usize].course == Course::Phased {
                let mut row = rows.get(place);
                let seeks = self.guide(&mut row, serials[place]);
                let is_due = row.payload.phase == Phase::Returning
                    || row.ends_at <= self.now
                    || !is_in_the_world(row.position.into());
                flags[place] = (u8::from(seeks) * SEEKS) | (u8::from(is_due) * IS_DUE);
                rows.set(place, row);
            }
        }
    }

    #[inline(never)]
    fn flag_walls(&self, rows: &Rows<'_>, live: &[bool], flags: &mut [u8; CHUNK]) {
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
    fn enqueue(&self, rows: &Rows<'_>, first: u32, flags: &[u8; CHUNK], queue: &mut Queue<'_>) {
        let (mut places, mut count) = ([0_u8; CHUNK], 0_usize);
        for (word, eight) in flags.as_chunks::<8>().0.iter().enumerate().filter(|(_, eight)| **eight != [0; 8]) {
            for (byte, &flags) in eight.iter().enumerate() {
                places[count % CHUNK] = (8 * word + byte) as u8;
                count += usize::from(flags != 0);
            }
        }
        for place in places[..count].iter().map(|&place| usize::from(place)) {
            let (guidance, lane) = (&self.guidance[rows.kind[place] as usize], queue.block.len % BLOCK);
            queue.block.set_leg(lane, rows.previous[place].into(), rows.position[place].into());
            (queue.block.radii[lane], queue.block.layers[lane]) = (guidance.radius, guidance.layers);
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
            queue.pending[queue.pending_count] = Pending { row: queue.rows[lane], seeks, candidates };
            queue.pending_count += usize::from(is_due | !candidates.is_empty());
        }
    }
}

/// Moves every row along its heading, and flags those whose time or world has run out.
#[inline(never)]
fn fly_straight(level: Level, rows: &mut Rows<'_>, seconds: f32, now: Instant, flags: &mut [u8; CHUNK]) {
    dispatch!(level, _simd => {
        move_rows(rows.position, rows.previous, rows.heading, rows.speed, seconds, flags);
        for (flags, &ends_at) in flags.iter_mut().zip(&*rows.ends_at) {
            *flags |= u8::from(ends_at <= now) * IS_DUE;
        }
    });
}

#[inline(always)]
fn move_rows(
    positions: &mut [[f32; 2]],
    previous: &[[f32; 2]],
    headings: &[[f32; 2]],
    speeds: &[f32],
    seconds: f32,
    flags: &mut [u8; CHUNK],
) {
    let len = positions.len().min(CHUNK);
    let (previous, headings, speeds) = (&previous[..len], &headings[..len], &speeds[..len]);
    for place in 0..len {
        let to = Vec2::from(previous[place]) + Vec2::from(headings[place]) * speeds[place] * seconds;
        (positions[place][0], positions[place][1]) = (to.x, to.y);
        flags[place] |= u8::from(!is_in_the_world(to)) * IS_DUE;
    }
}

/// Flags the rows that the broad phase cannot rule out by their cell alone.
#[inline(never)]
fn flag_near(level: Level, broad_phase: &BroadPhase, rows: &Rows<'_>, radii: &[f32; CHUNK], flags: &mut [u8; CHUNK]) {
    let (len, filter, mut buckets) = (rows.position.len().min(CHUNK), broad_phase.filter(), [0; CHUNK]);
    let (previous, positions) = (&rows.previous[..len], &rows.position[..len]);
    dispatch!(level, _simd => {
        for place in 0..len {
            let (bucket, is_unsure) = filter.classify(previous[place].into(), positions[place].into(), radii[place]);
            buckets[place] = bucket;
            flags[place] |= u8::from(is_unsure) * MAY_TOUCH;
        }
    });
    let occupied = broad_phase.occupied();
    for (flags, &bucket) in flags.iter_mut().zip(&buckets[..len]) {
        *flags |= u8::from(occupied[bucket as usize]) * MAY_TOUCH;
    }
}

/// As `find_steered`, with a pass in the lanes for each kind. `None` if that would be too many.
#[inline(always)]
fn find_steered_by_kind(
    table: &[Guidance],
    kinds: &[u32; CHUNK],
    live: &[bool; CHUNK],
    radii: &mut [f32; CHUNK],
    places: &mut [u8; CHUNK],
) -> Option<(usize, bool)> {
    const MOST_PASSES: u32 = 6;
    let (least, most) = kinds.iter().fold((u32::MAX, 0), |(least, most), &kind| (least.min(kind), most.max(kind)));
    if most - least >= MOST_PASSES {
        return None;
    }
    let (mut steered, mut count, mut any_phased) = ([0; CHUNK], 0, false);
    for (guidance, kind) in table[least as usize..=most as usize].iter().zip(least..) {
        let own = guidance.radius;
        radii.iter_mut().zip(kinds).for_each(|(radius, &other)| *radius = if other == kind { own } else { *radius });
        match guidance.course {
            Course::Straight => {}
            Course::Steered => {
                (0..CHUNK).for_each(|place| steered[place] |= u8::from((kinds[place] == kind) & live[place]))
            }
            Course::Phased => any_phased |= kinds.contains(&kind),
        }
    }
    for (steered, first) in steered.as_chunks().0.iter().zip((0..).step_by(GROUP)) {
        for member in set_bits(pack_flags(steered)) {
            (places[count % CHUNK], count) = ((first + member) as u8, count + 1);
        }
    }
    Some((count, any_phased))
}
