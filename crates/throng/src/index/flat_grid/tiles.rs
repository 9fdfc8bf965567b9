//! The coarse level: which squares of about 16 by 16 cells hold bodies, and on which layers.
//!
//! Where a class has a bucket for each cell, its tiles are read off the table of buckets. Otherwise they are found
//! by hashing its rows, so their number follows the bodies and not the size of the world. A `Tree` over each
//! class's tiles lets a search skip empty space and unwanted layers.

use super::tile::{CLASS_BITS, CLASS_MASK, Tile};
use super::tree::{Forest, Tree};
use crate::exec::Simd as SimdLevel;
use crate::index::cells::{Cells, Class, Fetch, GROUP, LANES, Span, first_lanes, set_bits};
use crate::macros::reserve_total;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4, f32x8, mask32x8, u32x8};
use std::ops::Range;

const TILE_CELLS: usize = 16;
/// A class of at most this many rows is read whole, and has no tiles.
pub(super) const FEW_ROWS: usize = 32;
const NO_TILE: u32 = u32::MAX;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Tiles {
        /// Those of the frozen classes, and those of the rest.
        sets: [TileSet; 2],
        frozen_classes: usize,
    }
}

state! {
    #[derive(Debug, Default)]
    struct TileSet {
        tiles: Vec<Tile>,
        /// A hash table of places in `tiles`, at most half full.
        slots: Vec<u32>,
        forest: Forest,
    }
}

/// Hashed tiles to a world unit: a power of two, so that a product with it is exact.
#[inline(always)]
pub(super) fn tile_scale(class: &Class) -> f32 {
    let exponent = (1.5 * TILE_CELLS as f32 * class.cell_size()).to_bits() & f32::INFINITY.to_bits();
    f32::from_bits(2 * 1.0_f32.to_bits() - exponent)
}

impl Tiles {
    /// Those of the classes that are not frozen.
    pub(super) fn rebuild(&mut self, cells: &Cells, simd: SimdLevel) {
        let rows = cells.len() - cells.frozen_rows();
        self.frozen_classes = cells.frozen_classes().len();
        self.sets[1].reserve(rows);
        let mut room = usual_tiles(rows);
        while self.sets[1].try_rebuild(cells, room, simd).is_none() {
            room *= 4;
        }
    }

    /// Keeps those of the last `rebuild`, which must have had no frozen class. Another must follow.
    pub(super) fn freeze(&mut self) {
        self.sets.swap(0, 1);
        // From now on both sets have the room that was reserved.
        let room = self.sets[0].tiles.capacity();
        self.sets[1].reserve_tiles(room);
    }

    pub(super) fn reserve(&mut self, bodies: usize) {
        self.sets[1].reserve(bodies);
    }

    /// The set that has a class's tiles, and the class's number in it.
    #[inline(always)]
    fn set_of(&self, class_number: usize) -> (&TileSet, u32) {
        match class_number.checked_sub(self.frozen_classes) {
            Some(number) => (&self.sets[1], number as u32),
            None => (&self.sets[0], class_number as u32),
        }
    }

    /// For a class of over `FEW_ROWS`.
    #[inline(always)]
    pub(super) fn tree(&self, class_number: usize) -> Tree<'_> {
        let (set, number) = self.set_of(class_number);
        set.forest.tree(number as usize)
    }

    /// The tile at a column and line, which are whole numbers, of a class that has tiles and shares buckets.
    #[inline(always)]
    pub(super) fn hashed(&self, class_number: usize, place: [f32; 2]) -> Option<&Tile> {
        let (set, number) = self.set_of(class_number);
        probe(&set.slots, &set.tiles, number, bits_of(place)).ok().map(|index| &set.tiles[index])
    }

    /// False only if `hashed` finds nothing.
    #[inline(always)]
    pub(super) fn may_have(&self, class_number: usize, place: [f32; 2]) -> bool {
        let (set, number) = self.set_of(class_number);
        set.slots[first_slot(&set.slots, number, bits_of(place))] != NO_TILE
    }
}

impl TileSet {
    /// Makes room for any scene but one in which over one body in eight lies far from all others.
    fn reserve(&mut self, bodies: usize) {
        self.reserve_tiles(usual_tiles(bodies));
    }

    fn reserve_tiles(&mut self, tiles: usize) {
        reserve_total(&mut self.slots, slots_for(tiles));
        reserve_total(&mut self.tiles, tiles);
        self.forest.reserve(tiles);
    }

    /// `None` if over `room` tiles would be hashed.
    fn try_rebuild(&mut self, cells: &Cells, room: usize, simd: SimdLevel) -> Option<()> {
        self.slots.clear();
        self.tiles.clear();
        self.forest.clear();
        for (class, number) in cells.unfrozen_classes().iter().zip(0..) {
            let first = self.tiles.len();
            if class.rows().len() > FEW_ROWS && class.shares_buckets() {
                self.slots.resize(slots_for(room), NO_TILE);
                dispatch!(simd.level(), simd => self.hash_rows(simd, cells, (class, number), room))?;
            } else if class.rows().len() > FEW_ROWS {
                self.read_buckets(cells, class, number);
            }
            self.forest.plant(&self.tiles[first..]);
        }
        Some(())
    }

    #[inline(always)]
    fn hash_rows<S: Simd>(
        &mut self,
        simd: S,
        cells: &Cells,
        (class, class_number): (&Class, u32),
        room: usize,
    ) -> Option<()> {
        let (discs, scale, Self { tiles, slots, .. }) = (cells.columns().padded(), tile_scale(class), self);
        let (slots, has_layers) = (&mut slots[..], cells.sole_layers().is_none());
        for first in class.rows().step_by(LANES) {
            let (x, y) = (Span(first).floats(simd, discs.x), Span(first).floats(simd, discs.y));
            // Adding zero leaves one zero.
            let columns: u32x8<S> = ((x * scale).floor() + 0.0).bitcast();
            let lines: u32x8<S> = ((y * scale).floor() + 0.0).bitcast();
            let (places, present) =
                ([columns.to_array(), lines.to_array()], first_lanes(simd, class.rows().end - first));
            // Rows side by side mostly share a tile, so each tile takes all its lanes at once.
            let mut left = present.to_bitmask();
            while left != 0 {
                let lane = left.trailing_zeros() as usize % LANES;
                let place = [places[0][lane], places[1][lane]];
                let same = columns.simd_eq(place[0]) & lines.simd_eq(place[1]) & present;
                let (index, lone_row) = match probe(slots, tiles, class_number, place) {
                    Ok(index) => (index, 0),
                    Err(slot) => {
                        let is_alone = same.to_bitmask().is_power_of_two();
                        (add(&mut slots[slot], tiles, place, room)?, if is_alone { first + lane + 1 } else { 0 })
                    }
                };
                let tile = &mut tiles[index];
                tile.class_and_row = (lone_row as u32) << CLASS_BITS | class_number;
                tile.sides = lesser(least_of_each([x, y, -x, -y], same), tile.sides.simd_into(simd)).to_array();
                if has_layers {
                    let layers = same.select(Span(first).bits(simd, discs.layers), u32x8::splat(simd, 0));
                    tile.layers |= layers.to_array().into_iter().fold(0, |all, layers| all | layers);
                }
                left &= !same.to_bitmask();
            }
        }
        tiles.iter_mut().for_each(|tile| tile.layers |= cells.common_layers());
        Some(())
    }

    fn read_buckets(&mut self, cells: &Cells, class: &Class, class_number: u32) {
        let ([low, high], starts, stride) = (class.extent(), cells.starts(class), class.stride as usize);
        let sole_layers = cells.sole_layers_of(class).or_else(|| sole_value(&cells.rows().layers[class.rows()]));
        // Tiles side by side share most of their borders.
        let mut known = [(i64::MAX, 0.0); 3];
        let mut border = |side: usize, at: i64| {
            if known[side].0 != at {
                known[side] = (at, class.border(at));
            }
            known[side].1
        };
        for top in (low[1]..=high[1]).step_by(TILE_CELLS) {
            for left in (low[0]..=high[0]).step_by(TILE_CELLS) {
                let [columns, lines] = [high[0] - left, high[1] - top].map(|last| TILE_CELLS.min(last as usize + 1));
                let starts = &starts[class.bucket_of([left, top]) as usize..];
                let run = |line: usize| starts[line * stride] as usize..starts[line * stride + columns] as usize;
                let has_rows = |line: usize| !run(line).is_empty();
                // Within a horde the first and last lines tell all.
                let used = if sole_layers.is_some() && has_rows(0) && has_rows(lines - 1) {
                    1 | 1 << (lines - 1)
                } else {
                    (0..lines).fold(0_u32, |used, line| used | u32::from(has_rows(line)) << line)
                };
                if used != 0 {
                    let min = [border(0, left), border(1, top + i64::from(used.trailing_zeros()))];
                    let max = [border(0, left + columns as i64), border(2, top + i64::from(used.ilog2()) + 1)]
                        .map(f32::next_down);
                    let layers = sole_layers.unwrap_or_else(|| layers_near(cells, set_bits(used).map(run)));
                    self.tiles.push(Tile {
                        sides: [min[0], min[1], -max[0], -max[1]],
                        place: [0; 2],
                        class_and_row: class_number,
                        layers,
                    });
                }
            }
        }
    }
}

/// The least of the `wanted` lanes in each of four vectors.
#[inline(always)]
fn least_of_each<S: Simd>(vectors: [f32x8<S>; 4], wanted: mask32x8<S>) -> f32x4<S> {
    let simd = vectors[0].simd;
    let mut halved = [f32x4::splat(simd, 0.0); 4];
    for (halved, vector) in halved.iter_mut().zip(vectors) {
        let (low, high) = wanted.select(vector, f32x8::splat(simd, f32::INFINITY)).split();
        *halved = lesser(low, high);
    }
    let [a, b, c, d] = halved;
    let (even, odd) = (lesser(a.zip_low(c), a.zip_high(c)), lesser(b.zip_low(d), b.zip_high(d)));
    lesser(even.zip_low(odd), even.zip_high(odd))
}

/// As `min`, which on wasm spends several instructions on NaN and signed zeros.
#[inline(always)]
fn lesser<S: Simd>(a: f32x4<S>, b: f32x4<S>) -> f32x4<S> {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return std::arch::wasm32::f32x4_pmin(b.into(), a.into()).simd_into(a.simd);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    a.simd_lt(b).select(a, b)
}

/// The value of all, if they are alike. So a horde costs no more for a hero on another layer.
fn sole_value(values: &[u32]) -> Option<u32> {
    let &first = values.first()?;
    let is_alike = |group: &[u32]| group.iter().fold(0, |odd, &value| odd | (value ^ first)) == 0;
    values.chunks(4 * GROUP).all(is_alike).then_some(first)
}

/// The layers of some runs of rows, and of up to seven rows after each.
#[inline(always)]
fn layers_near(cells: &Cells, runs: impl Iterator<Item = Range<usize>>) -> u32 {
    let (column, mut all) = (cells.columns().padded().layers, [0; LANES]);
    for first in runs.flat_map(|run| run.step_by(LANES)) {
        all.iter_mut().zip(Span(first).array(column)).for_each(|(all, layers)| *all |= layers);
    }
    all.into_iter().fold(0, |all, layers| all | layers)
}

/// Adding zero leaves one zero.
#[inline(always)]
fn bits_of(place: [f32; 2]) -> [u32; 2] {
    [(place[0] + 0.0).to_bits(), (place[1] + 0.0).to_bits()]
}

#[inline(always)]
fn first_slot(slots: &[u32], class_number: u32, place: [u32; 2]) -> usize {
    let bits = u64::from(place[0]) | u64::from(place[1]) << 32;
    let hash = (bits + u64::from(class_number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> (u64::BITS - slots.len().trailing_zeros())) as usize
}

/// The index of a hashed tile, or else the free slot where it belongs.
#[inline(always)]
fn probe(slots: &[u32], tiles: &[Tile], class_number: u32, place: [u32; 2]) -> Result<usize, usize> {
    let mut slot = first_slot(slots, class_number, place);
    loop {
        let index = slots[slot] as usize;
        let tile = tiles.get(index).ok_or(slot)?;
        if tile.place == place && tile.class_and_row & CLASS_MASK == class_number {
            return Ok(index);
        }
        slot = (slot + 1) & (slots.len() - 1);
    }
}

/// `None` if there is no room.
#[inline(always)]
fn add(slot: &mut u32, tiles: &mut Vec<Tile>, place: [u32; 2], room: usize) -> Option<usize> {
    (tiles.len() < room).then(|| {
        *slot = tiles.len() as u32;
        tiles.push(Tile { sides: [f32::INFINITY; 4], place, class_and_row: 0, layers: 0 });
        tiles.len() - 1
    })
}

/// A tile for each body of a small scene, and for one in eight of a large one.
fn usual_tiles(bodies: usize) -> usize {
    if bodies <= FEW_ROWS { 0 } else { bodies.min(2048 + bodies / 8) }
}

fn slots_for(tiles: usize) -> usize {
    (2 * tiles).next_power_of_two().max(2)
}
