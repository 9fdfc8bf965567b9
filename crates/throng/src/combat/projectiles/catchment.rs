//! A grid for steps with many projectiles. Its cells are sized so that a short flight can touch only agents of two by
//! two of them, which are two runs of a list and nearly always fit one vector.
//!
//! It only narrows the field, so whether it is built changes no result.

use super::dart::{Dart, LEAST_LENGTH, SLACK, Spot, spot_of};
use crate::Layers;
use crate::combat::stage::Stage;
use crate::exec::prefetch;
use crate::index::cells::{array_at, set_bits};
use crate::index::{Body, Search};
use crate::macros::{heap_bytes, reserve_total};
use fearless_simd::Simd;
use glam::Vec2;

/// Where a few huge agents would make the list longer than this for each agent, the index serves better.
const MAX_SPOTS_PER_AGENT: usize = 3;
/// Spots of each run that are tested at once.
pub(super) const RUN_LANES: u32 = 4;

/// An agent, with all that an exact test needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quarry {
    /// Where it is at the end of the step.
    pub(super) body: Body,
    pub(super) motion: Vec2,
    pub(super) id: u32,
}

/// The cells that list an agent: every second one along each axis, so that no two by two hold it twice.
#[derive(Clone, Copy, Debug)]
struct Cover {
    first: u32,
    /// How many more there are along each axis. Nearly always none.
    more: [u16; 2],
}

/// Where the spots of two by two cells lie: the start and the length of a run for each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Runs {
    starts: [u32; 2],
    lens: [u32; 2],
}

impl Runs {
    #[inline(always)]
    pub(super) fn fit_a_vector(&self) -> bool {
        self.lens[0].max(self.lens[1]) <= RUN_LANES
    }

    #[inline(always)]
    pub(super) fn skip_vector(&mut self) {
        for (start, len) in self.starts.iter_mut().zip(&mut self.lens) {
            let done = RUN_LANES.min(*len);
            (*start, *len) = (*start + done, *len - done);
        }
    }

    #[inline(always)]
    pub(super) fn spot_in(&self, lane: usize) -> u32 {
        self.starts[lane / RUN_LANES as usize % 2] + lane as u32 % RUN_LANES
    }
}

/// How points go to buckets. Rows of cells follow one another round a ring of buckets, so the plane needs no bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    cells_per_unit: f32,
    /// A row is 2 to this power long, and the ring holds as many rows.
    side_bits: u32,
    /// The most, from the middle of a flight to its rim, that the grid answers for.
    reach: f32,
}

impl Layout {
    /// The bucket of the lowest of the two by two cells that a dart reads.
    #[inline(always)]
    pub(super) fn bucket_for(&self, dart: &Dart) -> u32 {
        self.bucket_of(self.cell_of(dart.middle))
    }

    /// Whether those cells hold all that it may touch.
    #[inline(always)]
    pub(super) fn answers_for(&self, dart: &Dart) -> bool {
        dart.half_length + dart.radius <= self.reach
    }

    /// Any rule serves that keeps the order. This one rounds by adding a number so large that no fraction is left.
    #[inline(always)]
    fn cell_of(&self, point: Vec2) -> [u32; 2] {
        const LIMIT: f32 = (1 << 22) as f32;
        let along = |value: f32| {
            let cells = value * self.cells_per_unit;
            let cells = if cells > -LIMIT { cells } else { -LIMIT };
            (if cells < LIMIT { cells } else { LIMIT } + 3.0 * LIMIT).to_bits()
        };
        [along(point.x), along(point.y)]
    }

    #[inline(always)]
    fn bucket_of(&self, [column, row]: [u32; 2]) -> u32 {
        self.wrapped((row << self.side_bits).wrapping_add(column))
    }

    #[inline(always)]
    fn wrapped(&self, bucket: u32) -> u32 {
        bucket & (self.buckets() - 1)
    }

    #[inline(always)]
    fn buckets(&self) -> u32 {
        1 << (2 * self.side_bits)
    }

    #[inline(always)]
    fn cover(&self, spot: Spot) -> Cover {
        let [x, y, radius, _] = spot.map(f32::from_bits);
        let (center, margin) = (Vec2::new(x, y), radius + self.reach * (1.0 + SLACK));
        let (low, high) = (self.cell_of(center - margin), self.cell_of(center + margin));
        let more = |axis: usize| ((high[axis] - low[axis]) / 2).min(u16::MAX.into()) as u16;
        Cover { first: self.bucket_of([low[0] + 1, low[1] + 1]), more: [more(0), more(1)] }
    }

    #[inline(always)]
    fn each_bucket(&self, cover: Cover, mut visit: impl FnMut(usize)) {
        if cover.more == [0; 2] {
            return visit(cover.first as usize);
        }
        let [across, down] = cover.more.map(u32::from);
        for row in 0..=down {
            (0..=across)
                .for_each(|column| visit(self.wrapped(cover.first + 2 * ((row << self.side_bits) + column)) as usize));
        }
    }
}

/// From one to four buckets an agent, and a side that big agents do not reach round.
fn side_bits_for(agents: usize) -> u32 {
    (agents.max(1).ilog2() / 2 + 1).max(5)
}

#[derive(Debug, Default)]
pub(super) struct Catchment {
    pub(super) layout: Layout,
    /// These three are in the index's order.
    quarries: Vec<Quarry>,
    unsorted: Vec<Spot>,
    covers: Vec<Cover>,
    /// By bucket, where its spots start. The first bucket comes again after the last, and then where that stops.
    starts: Vec<u32>,
    spots: Vec<Spot>,
    /// For each spot, its place in `quarries`.
    owners: Vec<u32>,
}

impl Catchment {
    /// Lists the agents on `layers`, or gives `None` if that would not pay.
    pub(super) fn build(&mut self, stage: &impl Stage, layers: Layers, reach: f32) -> Option<&Self> {
        self.quarries.clear();
        stage.index().find_all(layers, |id, &body| self.quarries.push(Quarry { body, motion: Vec2::ZERO, id }));
        // Apart, so that these scattered reads overlap.
        self.quarries.iter_mut().for_each(|quarry| quarry.motion = stage.motion(quarry.id));
        self.arrange(reach)
    }

    fn arrange(&mut self, reach: f32) -> Option<&Self> {
        let (agents, mut radii) = (self.quarries.len(), 0.0_f64);
        self.reserve(agents);
        self.unsorted.clear();
        self.unsorted.extend(self.quarries.iter().map(|quarry| {
            let spot = spot_of(&quarry.body, quarry.motion);
            radii += f64::from(f32::from_bits(spot[2]));
            spot
        }));
        // A cell a little wider than what the usual agent covers lists that agent once.
        let cell_size = 2.05 * ((radii / agents.max(1) as f64) as f32 + reach) + LEAST_LENGTH;
        let layout = Layout { cells_per_unit: 1.0 / cell_size, side_bits: side_bits_for(agents), reach };

        let (mut spots, mut widest) = (0_u64, 0);
        self.covers.clear();
        self.covers.extend(self.unsorted.iter().map(|&spot| {
            let cover = layout.cover(spot);
            let [across, down] = cover.more.map(u64::from);
            (spots, widest) = (spots + (across + 1) * (down + 1), widest.max(across).max(down));
            cover
        }));
        self.layout = layout;
        // One that went right round the ring could be met twice.
        let pays = spots <= (MAX_SPOTS_PER_AGENT * agents) as u64 && 2 * (widest + 2) < 1 << layout.side_bits;
        pays.then(|| self.sort(spots as usize))
    }

    /// A counting sort that fills each bucket from its end.
    fn sort(&mut self, count: usize) -> &Self {
        let layout = self.layout;
        self.starts.clear();
        self.starts.resize(layout.buckets() as usize + 2, 0);
        let (starts, buckets) = (&mut self.starts[..], layout.buckets() as usize);
        self.covers.iter().for_each(|&cover| layout.each_bucket(cover, |bucket| starts[bucket] += 1));
        let repeated = starts[0] as usize;
        starts[buckets + 1] = starts[0];
        starts.iter_mut().fold(0, |total, count| {
            *count += total;
            *count
        });
        // With room to read a whole vector from any start.
        self.spots.resize(count + repeated + RUN_LANES as usize, Spot::default());
        self.owners.resize(self.spots.len(), 0);
        let (spots, owners) = (&mut self.spots[..], &mut self.owners[..]);
        for ((&cover, &spot), owner) in self.covers.iter().zip(&self.unsorted).zip(0..) {
            layout.each_bucket(cover, |bucket| {
                starts[bucket] -= 1;
                let place = starts[bucket] as usize;
                (spots[place], owners[place]) = (spot, owner);
            });
        }
        spots.copy_within(..repeated, count);
        owners.copy_within(..repeated, count);
        self
    }

    /// The runs of the two by two cells from `bucket` on.
    #[inline(always)]
    pub(super) fn runs(&self, bucket: u32) -> Runs {
        let above: [u32; 3] = array_at(&self.starts, bucket as usize);
        let below: [u32; 3] =
            array_at(&self.starts, self.layout.wrapped(bucket + (1 << self.layout.side_bits)) as usize);
        Runs { starts: [above[0], below[0]], lens: [above[2] - above[0], below[2] - below[0]] }
    }

    #[inline(always)]
    pub(super) fn prefetch_spots(&self, runs: &Runs) {
        for start in runs.starts {
            prefetch(self.spots.get(start as usize));
            prefetch(self.spots.get(start as usize + RUN_LANES as usize - 1));
        }
    }

    /// A bit for each of the first spots of two runs that a dart may touch.
    #[inline(always)]
    pub(super) fn first_near<S: Simd>(&self, simd: S, dart: &Dart, runs: &Runs) -> u8 {
        let [first, second] = runs.starts;
        let near = dart.near(simd, [array_at(&self.spots, first as usize), array_at(&self.spots, second as usize)]);
        let [in_first, in_second] = runs.lens.map(|len| (1_u32 << len.min(RUN_LANES)) - 1);
        near & (in_first | in_second << RUN_LANES) as u8
    }

    /// Visits the spots in `runs` of all agents that a dart may touch, and of a few others. None comes twice.
    #[inline(always)]
    pub(super) fn each_near<S: Simd>(&self, simd: S, dart: &Dart, mut runs: Runs, mut visit: impl FnMut(u32)) {
        while runs.lens != [0; 2] {
            for lane in set_bits(self.first_near(simd, dart, &runs)) {
                visit(runs.spot_in(lane));
            }
            runs.skip_vector();
        }
    }

    /// The number of a spot's agent, for [`quarry`](Self::quarry).
    #[inline(always)]
    pub(super) fn owner(&self, spot: u32) -> u32 {
        self.owners[spot as usize]
    }

    #[inline(always)]
    pub(super) fn quarry(&self, owner: u32) -> &Quarry {
        &self.quarries[owner as usize]
    }

    #[cfg(test)]
    pub(super) fn is_unused(&self) -> bool {
        self.spots.is_empty()
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.quarries, agents);
        reserve_total(&mut self.unsorted, agents);
        reserve_total(&mut self.covers, agents);
        reserve_total(&mut self.starts, (1 << (2 * side_bits_for(agents))) + 2);
        // At worst all are in the bucket that comes twice.
        reserve_total(&mut self.spots, 2 * MAX_SPOTS_PER_AGENT * agents + RUN_LANES as usize);
        reserve_total(&mut self.owners, self.spots.capacity());
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let by_agent = heap_bytes(&self.quarries) + heap_bytes(&self.unsorted) + heap_bytes(&self.covers);
        by_agent + heap_bytes(&self.starts) + heap_bytes(&self.spots) + heap_bytes(&self.owners)
    }
}
