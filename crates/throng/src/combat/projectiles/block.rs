//! A block of flights in columns, and the agents that the broad phase says each one touches.
//!
//! Each stage is a short loop over the whole block with few branches that depend on the data, so that the cache misses
//! and the long sums of many flights overlap.

use super::broad_phase::{BroadPhase, RUN_LANES, Runs};
use super::candidates::Candidates;
use super::capsule::Capsule;
use super::leg::Leg;
use crate::Layers;
use crate::exec::prefetch;
use crate::index::cells::{LANES, set_bits};
use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

pub(super) const BLOCK: usize = 128;
/// A flight that comes near more agents than this is left to the second pass.
const MAX_NEAR: usize = 2 * RUN_LANES as usize;
/// How many flights ahead their proxies are asked for.
const LOOK_AHEAD: usize = 8;

pub(super) struct FlightBlock {
    pub(super) len: usize,
    /// The x and y of the start of each flight, and then those of its end.
    ends: [[f32; BLOCK]; 4],
    pub(super) radii: [f32; BLOCK],
    pub(super) layers: [Layers; BLOCK],
    /// Whether a flight is too long for the broad phase to answer for.
    pub(super) is_long: [bool; BLOCK],
    pub(super) candidates: [Candidates; BLOCK],
    /// The numbers of each flight's `Capsule`, in the order of its fields.
    capsules: [[f32; BLOCK]; 6],
    buckets: [u32; BLOCK],
    runs: [Runs; BLOCK],
    /// A place in the block, and a proxy that its flight comes near; later, the owner of that proxy.
    pairs: [(u32, u32); MAX_NEAR * BLOCK],
}

impl FlightBlock {
    /// Until it is first asked, no broad phase answers for any flight.
    pub(super) fn new() -> Self {
        Self {
            len: 0,
            ends: [[0.0; _]; _],
            radii: [0.0; _],
            layers: [Layers::NONE; _],
            is_long: [true; _],
            candidates: [Candidates::default(); _],
            capsules: [[0.0; _]; _],
            buckets: [0; _],
            runs: [Runs::default(); _],
            pairs: [(0, 0); _],
        }
    }

    #[inline(always)]
    pub(super) fn set_leg(&mut self, place: usize, from: Vec2, to: Vec2) {
        let [from_x, from_y, to_x, to_y] = &mut self.ends;
        ([from_x[place], from_y[place]], [to_x[place], to_y[place]]) = (from.into(), to.into());
    }

    #[inline(always)]
    pub(super) fn leg(&self, place: usize) -> Leg {
        let [from_x, from_y, to_x, to_y] = &self.ends;
        Leg { from: Vec2::new(from_x[place], from_y[place]), to: Vec2::new(to_x[place], to_y[place]), time: 0.0 }
    }

    #[inline(always)]
    fn capsule(&self, place: usize) -> Capsule {
        let [x, y, heading_x, heading_y, half_lengths, radii] = &self.capsules;
        let (middle, heading) = (Vec2::new(x[place], y[place]), Vec2::new(heading_x[place], heading_y[place]));
        Capsule { middle, heading, half_length: half_lengths[place], radius: radii[place], layers: self.layers[place] }
    }

    /// Fills in `is_long`, and the `candidates` of the other flights.
    #[inline(never)]
    pub(super) fn ask(&mut self, level: Level, broad_phase: &BroadPhase) {
        self.candidates.iter_mut().for_each(|candidates| candidates.count = 0);
        dispatch!(level, simd => {
            self.find_runs(broad_phase);
            let pairs = self.find_pairs(simd, broad_phase);
            self.test_pairs(broad_phase, pairs);
        });
        if broad_phase.has_oversized() {
            for place in 0..self.len.min(BLOCK) {
                let (leg, radius, candidates) = (self.leg(place), self.radii[place], &mut self.candidates[place]);
                broad_phase.each_oversized(leg.bounds(radius), self.layers[place], |collider| {
                    candidates.add(leg.share_to(radius, collider), collider.id);
                });
            }
        }
    }

    #[inline(always)]
    fn find_runs(&mut self, broad_phase: &BroadPhase) {
        let (len, layout) = (self.len.min(BLOCK), broad_phase.layout);
        // Whole vectors, with the spare lanes ignored afterwards.
        for place in 0..BLOCK {
            let leg = self.leg(place);
            let capsule = Capsule::new(leg.from, leg.to, self.radii[place], self.layers[place]);
            (self.buckets[place], self.is_long[place]) = (layout.bucket_for(&capsule), !layout.answers_for(&capsule));
            let [x, y, heading_x, heading_y, half_lengths, radii] = &mut self.capsules;
            ([x[place], y[place]], [heading_x[place], heading_y[place]]) =
                (capsule.middle.into(), capsule.heading.into());
            (half_lengths[place], radii[place]) = (capsule.half_length, capsule.radius);
        }
        for place in 0..len {
            self.runs[place] = broad_phase.runs(self.buckets[place]);
        }
    }

    /// Lists `pairs`, and returns how many there are.
    #[inline(always)]
    fn find_pairs<S: Simd>(&mut self, simd: S, broad_phase: &BroadPhase) -> usize {
        let (len, mut lanes, mut is_crowded, mut count) = (self.len.min(BLOCK), [0; BLOCK], [0; BLOCK], 0);
        for place in 0..len {
            broad_phase.prefetch_proxies(&self.runs[(place + LOOK_AHEAD) % BLOCK]);
            lanes[place] = broad_phase.first_near(simd, &self.capsule(place), &self.runs[place]);
            is_crowded[place] = u8::from(!self.runs[place].fit_a_vector());
        }
        each_bit(
            &is_crowded,
            #[inline(always)]
            |place, _| {
                let (capsule, mut runs, mut near) =
                    (self.capsule(place), self.runs[place], lanes[place].count_ones() as usize);
                runs.skip_vector();
                broad_phase.each_near(simd, &capsule, runs, |proxy| {
                    near += 1;
                    if near <= MAX_NEAR {
                        self.pairs[count] = (place as u32, proxy);
                        count += 1;
                    }
                });
                if near > MAX_NEAR {
                    self.candidates[place] = Candidates::UNKNOWN;
                }
            },
        );
        each_bit(&lanes, |place, lane| {
            self.pairs[count] = (place as u32, self.runs[place].proxy_in(lane));
            count += 1;
        });
        count
    }

    #[inline(always)]
    fn test_pairs(&mut self, broad_phase: &BroadPhase, count: usize) {
        for (_, proxy) in &mut self.pairs[..count] {
            *proxy = broad_phase.owner(*proxy);
            let collider = broad_phase.collider(*proxy);
            prefetch(Some(&collider.body));
            prefetch(Some(&collider.id));
        }
        for &(place, owner) in &self.pairs[..count] {
            let (place, collider) = (place as usize % BLOCK, broad_phase.collider(owner));
            let share = self.leg(place).share_to(self.radii[place], collider);
            self.candidates[place].add(share, collider.id);
        }
    }
}

/// Visits the place and the number of each set bit. Eight places make a word, so that the inner loop's end is seldom
/// guessed wrong.
#[inline(always)]
fn each_bit(sets: &[u8; BLOCK], mut visit: impl FnMut(usize, usize)) {
    for (word, &bytes) in sets.as_chunks::<LANES>().0.iter().enumerate() {
        for bit in set_bits(u64::from_le_bytes(bytes)) {
            visit(LANES * word + bit / 8, bit % 8);
        }
    }
}
