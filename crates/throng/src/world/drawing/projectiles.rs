//! Projectiles' sprites, a block of rows at a time. They are in no index, so the list culls each.

use super::Looks;
use super::pools::PROJECTILE;
use super::poses::Moment;
use crate::Error;
use crate::combat::time::between;
use crate::combat::{FlightRows, Projectiles};
use crate::draw::{BLOCK, DrawList, Pose, ReelId, SpriteBlock};
use crate::exec::{Workers, prefetch_stream};
use fearless_simd::dispatch;
use std::hint::select_unpredictable;

/// With kinds that are further apart than this, each row looks its own reel up.
const MOST_PASSES: u32 = 6;

impl Looks {
    pub(super) fn draw_projectiles(
        &mut self,
        projectiles: &Projectiles,
        now: &Moment,
        list: &mut DrawList,
        workers: Workers<'_>,
    ) -> Result<(), Error> {
        let all = projectiles.rows(0..projectiles.row_count());
        self.projectile_reels.clear();
        for (projectile, kind) in all.kinds.iter().zip(0..) {
            let look = self.sprites.get(projectile.sprite);
            if let Some(Err(unknown)) = look.map(|look| list.expect(look))
                && all.kind.iter().zip(all.live).any(|(&own, &is_live)| is_live && own == kind)
            {
                return Err(unknown);
            }
            self.projectile_reels.push(look.map_or(ReelId::NONE, |look| list.reel(look, Pose::IDLE)));
        }
        let reels = &self.projectile_reels[..];
        if reels.iter().all(|&reel| reel == ReelId::NONE) {
            return Ok(());
        }
        // Rows are in the order of their ids, so only burying, which remembers sprites, needs those.
        let has_ids = list.settings().burying.is_some();
        list.add_in_bulk(all.live.len(), workers, |share, writer| {
            let mut block = SpriteBlock::new(has_ids);
            for first in share.clone().step_by(BLOCK) {
                let rows = projectiles.rows(first..share.end.min(first + BLOCK));
                dispatch!(workers.simd.level(), _simd => fill(&mut block, rows, reels, now));
                writer.add(&block);
            }
        })
    }
}

/// `reels` are by kind. There are at most `BLOCK` rows.
#[inline(always)]
fn fill(block: &mut SpriteBlock, rows: FlightRows<'_>, reels: &[ReelId], now: &Moment) {
    let SpriteBlock { len, position, motion, heading, time, reel, id, has_ids } = block;
    *len = rows.live.len().min(BLOCK);
    let (at, from, way) = (&rows.position[..*len], &rows.previous[..*len], &rows.heading[..*len]);
    for place in 0..*len {
        for axis in 0..2 {
            position[axis][place] = at[place][axis];
            motion[axis][place] = at[place][axis] - from[place][axis];
            heading[axis][place] = way[place][axis];
        }
    }
    if *has_ids {
        prefetch_stream(rows.serial, 2 * BLOCK, BLOCK);
        id.iter_mut().zip(rows.serial).for_each(|(id, serial)| *id = PROJECTILE | serial);
    }
    prefetch_stream(rows.launched_at, 2 * BLOCK, BLOCK);
    prefetch_stream(rows.kind, 2 * BLOCK, BLOCK);
    time.iter_mut().zip(rows.launched_at).for_each(|(time, &at)| *time = now.shown_age(between(at, rows.now)));
    look_up(reels, rows.kind, reel);
    reel.iter_mut()
        .zip(rows.live)
        .for_each(|(reel, &is_live)| *reel = select_unpredictable(is_live, *reel, ReelId::NONE));
    // Last, so that this block's own reads do not queue behind these.
    [at, from, way].into_iter().for_each(|column| prefetch_stream(column, 2 * BLOCK, BLOCK));
}

/// A block holds few kinds, as a rule, and a pass in the lanes for each is quicker than a read for each row.
#[inline(always)]
fn look_up(table: &[ReelId], kinds: &[u32], reels: &mut [ReelId; BLOCK]) {
    let (least, most) = kinds.iter().fold((u32::MAX, 0), |(least, most), &kind| (least.min(kind), most.max(kind)));
    if most.wrapping_sub(least) >= MOST_PASSES {
        return reels.iter_mut().zip(kinds).for_each(|(reel, &kind)| *reel = table[kind as usize]);
    }
    for kind in least..most + 1 {
        let found = table[kind as usize];
        reels.iter_mut().zip(kinds).for_each(|(reel, &own)| *reel = select_unpredictable(own == kind, found, *reel));
    }
}
