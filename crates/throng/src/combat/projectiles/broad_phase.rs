//! A grid for steps with many projectiles. Its cells are sized so that a short flight can touch only agents of two by
//! two of them, which are two runs of a list and nearly always fit one vector.
//!
//! It only narrows the field, so whether it is built changes no result.

use super::capsule::{Capsule, LEAST_LENGTH, Proxy, SLACK, proxy_of};
use crate::Layers;
use crate::combat::bounds_list::BoundsList;
use crate::combat::stage::Stage;
use crate::exec::prefetch;
use crate::geometry::Bounds;
use crate::index::cells::{array_at, set_bits};
use crate::index::{Body, Search};
use crate::macros::reserve_total;
use fearless_simd::Simd;
use glam::Vec2;

/// Where large agents would make the list longer than this for each agent, the index serves better.
const MAX_PROXIES_PER_AGENT: usize = 3;
/// An agent that is wider than this many cells in a step, by size or by speed, is kept out of the grid.
const MAX_CELLS_ACROSS: u16 = 16;
/// With more than this many of those, the index serves better.
const MAX_OVERSIZED: usize = 256;
/// Lets each of a few agents be as wide as the grid takes.
const SPARE_PROXIES: usize = 1024;
/// Proxies of each run that are tested at once.
pub(super) const RUN_LANES: u32 = 4;

/// An agent, with all that an exact test needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Collider {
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

impl Cover {
    #[inline(always)]
    fn is_oversized(&self) -> bool {
        self.more[0].max(self.more[1]) > MAX_CELLS_ACROSS / 2
    }
}

/// The test that rules out most flights before any agent is looked at.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    layout: Layout,
    /// Holds the middle of every short flight that may touch an oversized agent.
    oversized: Bounds,
}

impl Filter {
    /// A flight's bucket, and whether it may touch an agent even if that bucket is not occupied.
    #[inline(always)]
    pub(super) fn classify(&self, from: Vec2, to: Vec2, radius: f32) -> (u32, bool) {
        let half = (to - from) * 0.5;
        let (middle, room) = (from + half, self.layout.reach * (1.0 - 2.0 * SLACK) - radius - 2.0 * LEAST_LENGTH);
        let is_short = (room >= 0.0) & (half.length_squared() <= room * room);
        let is_by_oversized = self.oversized.overlaps(&Bounds { min: middle.into(), max: middle.into() });
        (self.layout.bucket_of(self.layout.cell_of(middle)), !is_short | is_by_oversized)
    }
}

/// Where the proxies of two by two cells lie: the start and the length of a run for each row.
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
    pub(super) fn proxy_in(&self, lane: usize) -> u32 {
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
    /// The bucket of the lowest of the two by two cells that a capsule reads.
    #[inline(always)]
    pub(super) fn bucket_for(&self, capsule: &Capsule) -> u32 {
        self.bucket_of(self.cell_of(capsule.middle))
    }

    /// Whether those cells hold all that it may touch.
    #[inline(always)]
    pub(super) fn answers_for(&self, capsule: &Capsule) -> bool {
        capsule.half_length + capsule.radius <= self.reach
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
    fn cover(&self, proxy: Proxy) -> Cover {
        let [x, y, radius, _] = proxy.map(f32::from_bits);
        let (center, margin) = (Vec2::new(x, y), radius + self.reach * (1.0 + SLACK));
        let (low, high) = (self.cell_of(center - margin), self.cell_of(center + margin));
        let more = |axis: usize| ((high[axis] - low[axis]) / 2).min(u16::MAX.into()) as u16;
        Cover { first: self.bucket_of([low[0] + 1, low[1] + 1]), more: [more(0), more(1)] }
    }

    #[inline(always)]
    fn each_bucket(&self, cover: Cover, mut visit: impl FnMut(usize)) {
        if cover.more == [0; 2] {
            return visit(cover.first as usize);
        } else if cover.is_oversized() {
            return;
        }
        let [across, down] = cover.more.map(u32::from);
        for row in 0..=down {
            (0..=across)
                .for_each(|column| visit(self.wrapped(cover.first + 2 * ((row << self.side_bits) + column)) as usize));
        }
    }
}

/// From one to four buckets an agent, and a side that no listed agent reaches round.
fn side_bits_for(agents: usize) -> u32 {
    (agents.max(1).ilog2() / 2 + 1).max(6)
}

#[derive(Debug, Default)]
pub(super) struct BroadPhase {
    pub(super) layout: Layout,
    /// These three are in the index's order.
    colliders: Vec<Collider>,
    unsorted: Vec<Proxy>,
    covers: Vec<Cover>,
    /// By bucket, where its proxies start. The first bucket comes again after the last, and then where that stops.
    starts: Vec<u32>,
    proxies: Vec<Proxy>,
    /// For each proxy, its place in `colliders`.
    owners: Vec<u32>,
    /// By bucket, whether the two by two cells from it on hold anyone.
    occupied: Vec<bool>,
    /// Places in `colliders`.
    oversized: BoundsList,
}

heap_bytes!(BroadPhase { layout, colliders, unsorted, covers, starts, proxies, owners, occupied, oversized });

impl BroadPhase {
    /// Lists the agents on `layers` for so many `flights`, most of them within `reach`, or gives `None` if that
    /// would not pay.
    pub(super) fn build(&mut self, stage: &impl Stage, layers: Layers, reach: f32, flights: usize) -> Option<&Self> {
        self.colliders.clear();
        stage.index().find_all(layers, |id, &body| self.colliders.push(Collider { body, motion: Vec2::ZERO, id }));
        // Apart, so that these scattered reads overlap.
        self.colliders.iter_mut().for_each(|collider| collider.motion = stage.motion(collider.id));
        // Among few agents, wide cells cost less than the searches of the flights that would outreach narrow ones.
        self.arrange(if 16 * self.colliders.len() < flights { 2.0 * reach } else { reach })
    }

    fn arrange(&mut self, reach: f32) -> Option<&Self> {
        let agents = self.colliders.len();
        self.reserve(agents);
        self.unsorted.clear();
        self.unsorted.extend(self.colliders.iter().map(|collider| proxy_of(&collider.body, collider.motion)));
        // A cell a little wider than what the usual agent covers lists that agent once.
        let cell_size = 2.05 * (self.usual_radius() + reach) + LEAST_LENGTH;
        let layout = Layout { cells_per_unit: 1.0 / cell_size, side_bits: side_bits_for(agents), reach };

        let mut proxies = 0;
        self.covers.clear();
        self.covers.extend(self.unsorted.iter().map(|&proxy| layout.cover(proxy)));
        self.oversized.clear();
        for (cover, place) in self.covers.iter().zip(0..) {
            if !cover.is_oversized() {
                proxies += usize::from((cover.more[0] + 1) * (cover.more[1] + 1));
            } else if self.oversized.len() < MAX_OVERSIZED {
                let Collider { body, motion, .. } = &self.colliders[place as usize];
                self.oversized.push(body.swept_bounds(*motion), place);
            } else {
                return None;
            }
        }
        self.oversized.finish();
        self.layout = layout;
        (proxies <= MAX_PROXIES_PER_AGENT * agents + SPARE_PROXIES).then(|| self.sort(proxies))
    }

    /// The mean radius of a sample of the proxies, in which none counts for much more than the median.
    fn usual_radius(&self) -> f32 {
        const SAMPLES: usize = 64;
        let sample = |sample: usize| self.unsorted.get(sample * self.unsorted.len() / SAMPLES);
        let mut radii: [f32; SAMPLES] =
            std::array::from_fn(|at| sample(at).map_or(0.0, |proxy| f32::from_bits(proxy[2])));
        let most = 8.0 * *radii.select_nth_unstable_by(SAMPLES / 2 - 1, f32::total_cmp).1;
        radii.iter().map(|radius| radius.min(most)).sum::<f32>() / SAMPLES as f32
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
        self.proxies.resize(count + repeated + RUN_LANES as usize, Proxy::default());
        self.owners.resize(self.proxies.len(), 0);
        let (proxies, owners) = (&mut self.proxies[..], &mut self.owners[..]);
        for ((&cover, &proxy), owner) in self.covers.iter().zip(&self.unsorted).zip(0..) {
            layout.each_bucket(cover, |bucket| {
                starts[bucket] -= 1;
                let place = starts[bucket] as usize;
                (proxies[place], owners[place]) = (proxy, owner);
            });
        }
        proxies.copy_within(..repeated, count);
        owners.copy_within(..repeated, count);
        self.mark_occupied();
        self
    }

    fn mark_occupied(&mut self) {
        let side = 1 << self.layout.side_bits;
        self.occupied.clear();
        self.occupied.extend(self.starts.iter().zip(&self.starts[2..]).map(|(start, end)| start != end));
        // Each row takes in the next, and the last row the first.
        let buckets = self.occupied.len();
        self.occupied.extend_from_within(..side);
        for first in (0..buckets).step_by(side) {
            let (row, next) = self.occupied[first..][..2 * side].split_at_mut(side);
            row.iter_mut().zip(next).for_each(|(own, next)| *own |= *next);
        }
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> &[bool] {
        &self.occupied
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Filter {
        let oversized = self.oversized.bounds().map_or(Bounds::EMPTY, |all| all.grown(2.0 * self.layout.reach));
        Filter { layout: self.layout, oversized }
    }

    #[inline(always)]
    pub(super) fn has_oversized(&self) -> bool {
        self.oversized.len() > 0
    }

    /// Visits the agents that were kept out of the grid and may be met within `bounds`.
    #[inline]
    pub(super) fn each_oversized(&self, bounds: Bounds, layers: Layers, mut visit: impl FnMut(&Collider)) {
        let near = self.oversized.overlapping(bounds).map(|place| self.collider(place));
        near.filter(|collider| collider.body.layers.matches(layers)).for_each(&mut visit);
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
    pub(super) fn prefetch_proxies(&self, runs: &Runs) {
        for start in runs.starts {
            prefetch(self.proxies.get(start as usize));
            prefetch(self.proxies.get(start as usize + RUN_LANES as usize - 1));
        }
    }

    /// A bit for each of the first proxies of two runs that a capsule may touch.
    #[inline(always)]
    pub(super) fn first_near<S: Simd>(&self, simd: S, capsule: &Capsule, runs: &Runs) -> u8 {
        let [first, second] = runs.starts;
        let near =
            capsule.near(simd, [array_at(&self.proxies, first as usize), array_at(&self.proxies, second as usize)]);
        let [in_first, in_second] = runs.lens.map(|len| (1_u32 << len.min(RUN_LANES)) - 1);
        near & (in_first | in_second << RUN_LANES) as u8
    }

    /// Visits the proxies in `runs` of all agents that a capsule may touch, and of a few others. None comes twice.
    #[inline(always)]
    pub(super) fn each_near<S: Simd>(&self, simd: S, capsule: &Capsule, mut runs: Runs, mut visit: impl FnMut(u32)) {
        while runs.lens != [0; 2] {
            for lane in set_bits(self.first_near(simd, capsule, &runs)) {
                visit(runs.proxy_in(lane));
            }
            runs.skip_vector();
        }
    }

    /// The number of a proxy's agent, for [`collider`](Self::collider).
    #[inline(always)]
    pub(super) fn owner(&self, proxy: u32) -> u32 {
        self.owners[proxy as usize]
    }

    #[inline(always)]
    pub(super) fn collider(&self, owner: u32) -> &Collider {
        &self.colliders[owner as usize]
    }

    #[cfg(test)]
    pub(super) fn is_unused(&self) -> bool {
        self.proxies.is_empty()
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.colliders, agents);
        reserve_total(&mut self.unsorted, agents);
        reserve_total(&mut self.covers, agents);
        reserve_total(&mut self.starts, (1 << (2 * side_bits_for(agents))) + 2);
        reserve_total(&mut self.occupied, 2 << (2 * side_bits_for(agents)));
        self.oversized.reserve(MAX_OVERSIZED);
        // At worst all are in the bucket that comes twice.
        reserve_total(&mut self.proxies, 2 * (MAX_PROXIES_PER_AGENT * agents + SPARE_PROXIES) + RUN_LANES as usize);
        reserve_total(&mut self.owners, self.proxies.capacity());
    }
}
