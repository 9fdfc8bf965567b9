//! A grid for steps with more projectiles than agents. Each agent is listed in every cell from which a short flight
//! could touch it, so a projectile reads one cell where a search of the index would read many.
//!
//! It only narrows the field, so whether it is built changes no result.

use crate::Layers;
use crate::combat::reserve_rows;
use crate::combat::stage::{Stage, disc_round};
use crate::index::Search;
use crate::macros::heap_bytes;
use glam::Vec2;

/// Where a few huge agents would make the lists longer than this for each agent, the index serves better.
const MAX_LISTINGS_PER_AGENT: usize = 12;
/// Far over the rounding error of a test, as a share of the distances in it.
const SLACK: f32 = 1e-4;
/// Well over the rounding error of a position, as a share of its size.
const POSITION_SLACK: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listing {
    /// Where it is at the end of the step.
    center: Vec2,
    motion: Vec2,
    radius: f32,
    layers: u32,
    pub(super) id: u32,
}

impl Listing {
    /// False only if a projectile that flies from `from` to `to` in the whole step cannot hit it.
    #[inline(always)]
    pub(super) fn may_be_hit(&self, from: Vec2, to: Vec2, radius: f32, layers: Layers) -> bool {
        let (from, to) = (from - self.center + self.motion, to - self.center);
        layers.matches(Layers(self.layers)) & !surely_misses(from, to, radius + self.radius)
    }

    /// The lowest and highest cells that hold the middle of a flight within `reach` of it.
    #[inline]
    fn cells(&self, reach: f32, cells_per_unit: f32) -> [[i32; 2]; 2] {
        let (start, size) = (self.center - self.motion, self.center.abs() + self.motion.abs());
        let margin = size * POSITION_SLACK + (self.radius + reach) * (1.0 + SLACK);
        [start.min(self.center) - margin, start.max(self.center) + margin].map(|corner| cell_of(corner, cells_per_unit))
    }
}

/// Whether the line between two points stays well over `reach` from the origin.
#[inline(always)]
pub(super) fn surely_misses(from: Vec2, to: Vec2, reach: f32) -> bool {
    let travel = to - from;
    let share = -from.dot(travel) / (travel.length_squared() + f32::MIN_POSITIVE);
    let share = if share > 0.0 { share } else { 0.0 };
    let nearest = from + travel * if share < 1.0 { share } else { 1.0 };
    let safe = reach + (from.abs() + to.abs()).element_sum() * SLACK;
    nearest.length_squared() > safe * safe
}

/// The cast rounds towards zero and saturates, and any rule serves that keeps the order.
#[inline(always)]
fn cell_of(point: Vec2, cells_per_unit: f32) -> [i32; 2] {
    [(point.x * cells_per_unit) as i32, (point.y * cells_per_unit) as i32]
}

#[derive(Debug, Default)]
pub(super) struct Catchment {
    agents: Vec<(Listing, [[i32; 2]; 2])>,
    /// By bucket, where its listings start; and at the end, where the last bucket's stop.
    starts: Vec<u32>,
    listings: Vec<Listing>,
    cells_per_unit: f32,
    /// The plane wraps round a square of buckets that is 2 to this power on a side.
    side_bits: u32,
    /// The most, from the middle of a flight to its rim, that it answers for.
    reach: f32,
}

impl Catchment {
    /// Lists the agents on `layers`, or gives `None` if that would not pay.
    pub(super) fn build(&mut self, stage: &impl Stage, layers: Layers, reach: f32) -> Option<&Self> {
        let mut widths = 0.0_f64;
        self.agents.clear();
        stage.index().find_all(layers, |id, body| {
            let ((center, radius), motion) = (disc_round(body), stage.motion(id));
            widths += f64::from(2.0 * (radius + reach) + motion.abs().max_element());
            self.agents.push((Listing { center, motion, radius, layers: body.layers.0, id }, [[0; 2]; 2]));
        });
        // A cell as wide as what the usual agent covers lists that agent about four times.
        self.cells_per_unit = ((self.agents.len() as f64 / widths) as f32).min(1e20);
        (self.side_bits, self.reach) = ((self.agents.len().max(1).ilog2() + 2).div_euclid(2).max(4), reach);

        let mut listings = 0_u64;
        for (listing, cells) in &mut self.agents {
            let [low, high] = listing.cells(reach, self.cells_per_unit);
            // No more than once round, or a bucket would list it twice.
            let high = [0, 1].map(|axis: usize| high[axis].min(low[axis].saturating_add((1 << self.side_bits) - 1)));
            listings += (high[0].abs_diff(low[0]) as u64 + 1) * (high[1].abs_diff(low[1]) as u64 + 1);
            *cells = [low, high];
        }
        (listings <= (MAX_LISTINGS_PER_AGENT * self.agents.len()) as u64).then(|| self.sort(listings as usize))
    }

    /// A counting sort that fills each bucket from its end.
    fn sort(&mut self, listings: usize) -> &Self {
        let side_bits = self.side_bits;
        self.starts.clear();
        self.starts.resize((1 << (2 * side_bits)) + 1, 0);
        self.agents.iter().for_each(|&(_, cells)| each_bucket(cells, side_bits, |bucket| self.starts[bucket] += 1));
        self.starts.iter_mut().fold(0, |total, count| {
            *count += total;
            *count
        });
        self.listings.resize(listings, Listing::default());
        for &(listing, cells) in &self.agents {
            each_bucket(cells, side_bits, |bucket| {
                self.starts[bucket] -= 1;
                self.listings[self.starts[bucket] as usize] = listing;
            });
        }
        self
    }

    /// Every agent that a projectile may touch between two points, and others; `None` if the flight is too long.
    #[inline(always)]
    pub(super) fn near(&self, from: Vec2, to: Vec2, radius: f32) -> Option<&[Listing]> {
        let half = (to - from) * 0.5;
        (half.abs().max_element() + radius <= self.reach).then(|| {
            let bucket = bucket_of(cell_of(from + half, self.cells_per_unit), self.side_bits);
            &self.listings[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
        })
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_rows(&mut self.agents, agents);
        reserve_rows(&mut self.starts, 4 * agents + 257);
        reserve_rows(&mut self.listings, 5 * agents);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.agents) + heap_bytes(&self.starts) + heap_bytes(&self.listings)
    }
}

#[inline(always)]
fn bucket_of([column, row]: [i32; 2], side_bits: u32) -> usize {
    let mask: i32 = (1 << side_bits) - 1;
    ((row & mask) << side_bits | column & mask) as usize
}

#[inline(always)]
fn each_bucket([low, high]: [[i32; 2]; 2], side_bits: u32, mut visit: impl FnMut(usize)) {
    for down in 0..high[1] - low[1] + 1 {
        (0..high[0] - low[0] + 1).for_each(|across| visit(bucket_of([low[0] + across, low[1] + down], side_bits)));
    }
}
