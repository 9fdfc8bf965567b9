//! Interpolating, posing and culling sprites eight at a time, on any thread.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, mask32x8, u32x8};

use super::angle::angles_of;
use super::catalog::{Catalog, PackedReel, Reel, ReelId};
use super::columns::ColumnsMut;
use super::item::{Item, UNNAMED_ID};
use super::posing::Lens;
use super::sort::GAP;
use super::{Look, LookId, Pose, Sprite};
use crate::exec::prefetch_stream;
use crate::index::cells::{Fetch, LANES, Span, load_records, set_bits, store_records};

/// Sprites at a time: enough for their cache misses to overlap, and few enough to stay in the first cache.
pub(crate) const BLOCK: usize = 128;
/// Below this many frames played, `f32` finds the remainder that whole numbers do.
const MOST_PLAYED: f32 = (1 << 22) as f32;

/// Sprites in columns. The fields that it lacks have their defaults. Every number must be finite.
pub(crate) struct SpriteBlock {
    pub(crate) len: usize,
    pub(crate) position: [[f32; BLOCK]; 2],
    pub(crate) motion: [[f32; BLOCK]; 2],
    /// Not 0 unless the motion is.
    pub(crate) heading: [[f32; BLOCK]; 2],
    pub(crate) time: [f32; BLOCK],
    pub(crate) reel: [ReelId; BLOCK],
    pub(crate) id: [u64; BLOCK],
    /// If not, every id must stay [`UNNAMED_ID`], and the list is spared writing them.
    pub(crate) has_ids: bool,
}

impl SpriteBlock {
    pub(crate) fn new(has_ids: bool) -> Self {
        let zeros = [0.0; BLOCK];
        let (position, motion, heading) = ([zeros; 2], [zeros; 2], [zeros; 2]);
        let (reel, id) = ([ReelId::NONE; BLOCK], [UNNAMED_ID; BLOCK]);
        Self { len: 0, position, motion, heading, time: zeros, reel, id, has_ids }
    }

    fn sprite(&self, place: usize, reel: &Reel) -> Sprite {
        let [position, motion, heading] =
            [&self.position, &self.motion, &self.heading].map(|[x, y]| [x[place], y[place]]);
        let sprite = Sprite::new(reel.look, position).motion(motion).heading(heading);
        sprite.pose(reel.pose).time(self.time[place]).id(self.id[place])
    }
}

/// Writes one task's sprites into a frame. Each keeps a place, which is a gap if it is out of view.
pub(crate) struct SpriteWriter<'a> {
    catalog: &'a Catalog,
    lens: &'a Lens,
    level: Level,
    /// With `LANES` places to spare, since eight are always written.
    columns: ColumnsMut<'a>,
    /// The places of the latest block.
    block_start: usize,
    len: usize,
    /// How many of its sprites have details.
    details: usize,
    /// Of the latest block.
    reels: [PackedReel; BLOCK],
}

impl<'a> SpriteWriter<'a> {
    pub(super) fn new(catalog: &'a Catalog, lens: &'a Lens, level: Level, columns: ColumnsMut<'a>) -> Self {
        Self { catalog, lens, level, columns, block_start: 0, len: 0, details: 0, reels: [PackedReel::NONE; _] }
    }

    /// A look that the list is known to have.
    #[inline]
    pub(crate) fn look(&self, look: LookId) -> &'a Look {
        &self.catalog.entries[look.0 as usize].look
    }

    #[inline]
    pub(crate) fn reel(&self, look: LookId, pose: Pose) -> ReelId {
        self.catalog.reel(look, pose)
    }

    pub(crate) fn add(&mut self, block: &SpriteBlock) {
        let (mut unsure, reels) = ([0; BLOCK / LANES], &mut self.reels);
        look_up(&self.catalog.packed_reels, &block.reel[..block.len.min(BLOCK)], reels);
        let (lens, columns) = (self.lens, self.columns.part(self.len..self.len + block.len.next_multiple_of(LANES)));
        dispatch!(self.level, simd => add_groups(simd, lens, (block, reels), columns, &mut unsure));
        self.block_start = self.len;
        self.len += block.len;
        for (word, &bytes) in unsure.as_chunks().0.iter().enumerate() {
            for place in set_bits(u64::from_le_bytes(bytes)).map(|bit| word * 64 + bit) {
                let sprite = block.sprite(place, &self.catalog.reels[block.reel[place].index()]);
                self.replace(place, Some(&sprite));
            }
        }
    }

    /// Puts any sound sprite of a known look, or nothing, at a place of the latest block, once.
    #[inline]
    pub(crate) fn replace(&mut self, place: usize, sprite: Option<&Sprite>) {
        let Self { catalog, lens, .. } = *self;
        let entry = |sprite: &Sprite| &catalog.entries[sprite.look.0 as usize];
        match sprite.and_then(|sprite| lens.stage(catalog, entry(sprite), sprite, sprite.id)) {
            Some(staged) => {
                self.columns.set([self.block_start + place, self.details], &staged, &lens.view);
                self.details += usize::from(staged.item.has(Item::DETAILED));
            }
            None => self.columns.leave_gap(self.block_start + place),
        }
    }

    /// Makes gaps of the places that are left, and counts all the gaps.
    pub(super) fn finish(self) -> usize {
        let (used, left) = self.columns.coarse.split_at_mut(self.len);
        left.fill(GAP);
        left.len() + used.iter().map(|&key| u32::from(key == GAP)).sum::<u32>() as usize
    }
}

#[inline(never)]
fn look_up(table: &[PackedReel], ids: &[ReelId], reels: &mut [PackedReel; BLOCK]) {
    for (reel, id) in reels.iter_mut().zip(ids) {
        *reel = *table.get(id.index()).unwrap_or(&PackedReel::NONE);
    }
    reels[ids.len()..ids.len().next_multiple_of(LANES)].fill(PackedReel::NONE);
}

/// Writes the sprites that are well inside the view, and sets a bit of `unsure` for each that needs a closer look.
/// Places past the block's end have no reel.
#[inline(always)]
fn add_groups<S: Simd>(
    simd: S,
    &Lens { view, lag, teleport_distance }: &Lens,
    (block, reels): (&SpriteBlock, &[PackedReel; BLOCK]),
    columns: ColumnsMut<'_>,
    unsure: &mut [u8; BLOCK / LANES],
) {
    let groups = (columns.coarse.len() / LANES).min(BLOCK / LANES);
    let coarse = &mut columns.coarse.as_chunks_mut().0[..groups];
    let items: &mut [[[f32; LANES]; 4]] = &mut bytemuck::cast_slice_mut(columns.items)[..groups];
    let (reels, zero): (&[[[f32; LANES]; 4]; BLOCK / LANES], _) = (bytemuck::cast_ref(reels), f32x8::splat(simd, 0.0));
    let (ids, unnamed) = (&mut columns.ids.as_chunks_mut().0[..groups], if block.has_ids { 0 } else { Item::UNNAMED });
    for group in 0..groups {
        let ahead = group + 2 * BLOCK / LANES;
        prefetch_stream(items, ahead, 1);
        prefetch_stream(coarse, ahead, 1);
        if block.has_ids {
            prefetch_stream(ids, ahead, 1);
            ids[group] = block.id.as_chunks::<LANES>().0[group];
        }
        let (lanes, [first, traits, frames_per_second, reach]) =
            (Span(group * LANES), load_records(simd, &reels[group]));
        let (first, traits): (u32x8<S>, u32x8<S>) = (first.bitcast(), traits.bitcast());

        let (motion_x, motion_y) = (lanes.floats(simd, &block.motion[0]), lanes.floats(simd, &block.motion[1]));
        let glides = motion_x.abs().max(motion_y.abs()).simd_le(teleport_distance);
        let x = lanes.floats(simd, &block.position[0]) - glides.select(motion_x * lag, zero);
        let y = lanes.floats(simd, &block.position[1]) - glides.select(motion_y * lag, zero);
        let (across, down) = ((x - view.center.x).abs(), (y - view.center.y).abs());
        let near = (across - reach).simd_le(view.half.x) & (down - reach).simd_le(view.half.y);
        let well_inside = (across + reach).simd_le(view.half.x) & (down + reach).simd_le(view.half.y);

        let played = lanes.floats(simd, &block.time) * frames_per_second;
        let sure = well_inside & played.simd_lt(MOST_PLAYED);
        let played = whole(played.max(0.0).min(MOST_PLAYED));
        let count: f32x8<S> = (traits >> PackedReel::COUNT_SHIFT).bitcast::<i32x8<S>>().to_float();
        let frame = has(traits, Reel::LOOPS).select(played - whole(played / count) * count, played.min(count - 1.0));
        let frame = first + frame.to_int::<i32x8<S>>().bitcast::<u32x8<S>>();

        let (heading_x, turns) = (lanes.floats(simd, &block.heading[0]), has(traits, Reel::TURNS));
        let mirrored = has(traits, Reel::FACES_RIGHT) & heading_x.simd_lt(0.0)
            | has(traits, Reel::FACES_LEFT) & heading_x.simd_gt(0.0);
        let template = mirrored.select(frame | Item::MIRRORED, frame) | unnamed;
        let mut rotation = zero;
        if turns.any_true() {
            rotation += turns.select(angles_of(heading_x, lanes.floats(simd, &block.heading[1])), zero);
        }

        let key = view.depth_scale.keys(traits & Reel::LAYER, y * view.down);
        sure.select(key, u32x8::splat(simd, GAP)).store_array(&mut coarse[group]);
        store_records([x, y, template.bitcast(), rotation], &mut items[group]);
        unsure[group] = (near & !sure).to_bitmask() as u8;
    }
}

#[inline(always)]
fn has<S: Simd>(bits: u32x8<S>, flag: u32) -> mask32x8<S> {
    (bits & flag).simd_eq(flag)
}

/// Rounds down numbers from 0 to 2^31.
#[inline(always)]
fn whole<S: Simd>(numbers: f32x8<S>) -> f32x8<S> {
    numbers.to_int::<i32x8<S>>().to_float()
}
