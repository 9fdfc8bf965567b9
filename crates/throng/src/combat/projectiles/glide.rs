//! The first pass of a step, on any threads: it moves every projectile, and lists those to which something may happen.

use super::block::{BLOCK, Block, Prospects};
use super::guidance::Sky;
use super::leg::{Leg, is_in_the_world};
use super::{Cargo, Motion, Phase, Projectile};
use crate::Layers;
use crate::combat::stage::Stage;
use crate::combat::time::Instant;
use crate::exec::prefetch;
use glam::Vec2;

/// A projectile that needs the second pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Busy {
    /// Counted from the first row of its task.
    pub(super) row: u32,
    pub(super) prospects: Prospects,
}

/// What the first pass reads of a kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gist {
    radius: f32,
    layers: Layers,
    /// It flies straight and no wall can stop it, so its cargo need not be read.
    is_plain: bool,
}

impl Gist {
    pub(super) fn of(kind: &Projectile, has_walls: bool) -> Self {
        let is_plain = kind.flies_straight() && !(has_walls && kind.meets_walls());
        Self { radius: kind.radius, layers: kind.hits(), is_plain }
    }
}

/// The rows of one task.
pub(super) struct Rows<'a> {
    pub(super) live: &'a [bool],
    pub(super) motions: &'a mut [Motion],
    pub(super) ends_at: &'a mut [Instant],
    pub(super) cargo: &'a mut [Cargo],
    /// With room for one from each row.
    pub(super) busy: &'a mut [Busy],
    pub(super) busy_count: &'a mut usize,
}

/// The live rows of a block.
struct Members {
    rows: [u32; BLOCK],
    /// Whether each needs the second pass whatever it touches.
    is_busy: [bool; BLOCK],
}

impl<S: Stage> Sky<'_, S> {
    pub(super) fn glide(&self, kinds: &[Projectile], gists: &[Gist], mut rows: Rows<'_>) {
        let (mut block, mut members, mut count) = (Block::new(), Members { rows: [0; _], is_busy: [false; _] }, 0);
        for (live, first) in rows.live.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            let mut len = 0;
            for (&is_live, row) in live.iter().zip(first..) {
                members.rows[len % BLOCK] = row;
                len += usize::from(is_live);
            }
            block.len = len;
            self.move_block(kinds, gists, &mut rows, &mut members, &mut block);
            if let Some(catchment) = self.catchment {
                block.ask(self.level, catchment);
            }
            let (mut places, mut busy) = ([0; BLOCK], 0);
            for place in 0..len.min(BLOCK) {
                if block.is_long[place] {
                    let (leg, radius, layers) = (block.leg(place), block.radii[place], block.layers[place]);
                    let is_busy = members.is_busy[place] || self.touches_any(&leg, radius, layers);
                    block.prospects[place] = if is_busy { Prospects::UNKNOWN } else { Prospects::default() };
                }
                places[busy % BLOCK] = place as u8;
                busy += usize::from(members.is_busy[place] | !block.prospects[place].is_empty());
            }
            for (listed, &place) in rows.busy[count..].iter_mut().zip(&places[..busy]) {
                let place = usize::from(place) % BLOCK;
                *listed = Busy { row: members.rows[place], prospects: block.prospects[place] };
            }
            count += busy;
        }
        *rows.busy_count = count;
    }

    /// Moves each projectile to where it means to go.
    #[inline(never)]
    fn move_block(
        &self,
        kinds: &[Projectile],
        gists: &[Gist],
        rows: &mut Rows<'_>,
        members: &mut Members,
        block: &mut Block,
    ) {
        let (motions, ends_at) = (&mut *rows.motions, &mut *rows.ends_at);
        let (seconds, now) = (self.tick.seconds, self.now);
        for place in 0..block.len.min(BLOCK) {
            let row = members.rows[place] as usize;
            // The next block's, which then arrive while this one is looked up.
            prefetch(motions.get(row + BLOCK));
            let (motion, ends_at) = (&mut motions[row], &mut ends_at[row]);
            let (gist, from) = (gists[motion.kind as usize], Vec2::from(motion.position));
            let (to, is_busy) = if gist.is_plain {
                (from + motion.velocity() * seconds, false)
            } else {
                self.steer(&kinds[motion.kind as usize], motion, &mut rows.cargo[row], ends_at)
            };
            (motion.previous, motion.position) = (from.into(), to.into());
            block.set_leg(place, from, to);
            (block.radii[place], block.layers[place]) = (gist.radius, gist.layers);
            members.is_busy[place] = is_busy | (*ends_at <= now) | !is_in_the_world(to);
        }
    }

    /// Where a projectile that is not plain means to go, and whether it seeks, returns or meets a wall.
    #[inline(never)]
    fn steer(&self, kind: &Projectile, motion: &mut Motion, cargo: &mut Cargo, ends_at: &mut Instant) -> (Vec2, bool) {
        let from = Vec2::from(motion.position);
        let (to, is_busy) = if kind.flies_straight() {
            (from + motion.velocity() * self.tick.seconds, false)
        } else {
            (self.guide(kind, motion, cargo, ends_at), cargo.seeks || cargo.phase == Phase::Returning)
        };
        (to, is_busy || !is_in_the_world(to) || self.wall(&Leg { from, to, time: 0.0 }, kind, cargo).is_some())
    }
}
