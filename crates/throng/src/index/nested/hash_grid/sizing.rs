//! Chooses the cell size from the bodies themselves. It goes by the median of a sample, which no stray body, giant
//! or small pile can sway.

use super::super::block::{BucketBlock, Entry, LANES, NONE};
use super::lattice::Lattice;
use super::{HashGrid, SMALLEST_CELL};
use crate::geometry::{Body, Layers};
use crate::index::Search;
use crate::random::Random;
use std::ops::RangeInclusive;

const SAMPLES: usize = 15;
/// Draws for the sample. They hit vacant lanes too, of which there are many after most bodies have left.
const DRAWS: usize = 1024;
/// How many bodies a typical body should share its cell with.
const CELL_MATES: usize = 20;
/// While the typical cell holds this many, its size is not looked into.
const GOOD_OCCUPANCY: RangeInclusive<f32> = 10.0..=36.0;
/// A better size within this factor of the present one does not repay filing every body again.
const NEAR_ENOUGH: RangeInclusive<f32> = 0.8..=1.3;
const MOST_REFILED_IN_PLACE: usize = 2048;
const FEWEST_EDITS_BETWEEN_REVIEWS: usize = 64;

impl HashGrid {
    /// Reviews come after edits in proportion to the bodies, so even refiling costs each edit a constant time.
    #[inline]
    pub(super) fn count_edit(&mut self) {
        self.edits += 1;
        if self.edits >= FEWEST_EDITS_BETWEEN_REVIEWS.max(self.buckets.len() / 4) {
            self.review_cell_size();
        }
    }

    #[cold]
    pub(super) fn review_cell_size(&mut self) {
        self.edits = 0;
        if self.is_size_fixed || self.buckets.len() <= CELL_MATES {
            return;
        }
        let occupancy = self.median(|entry| {
            let home = self.lattice.home(entry);
            if home.level() == 0 { self.table.get(home).bucket.len as f32 } else { 0.0 }
        });
        if occupancy.is_some_and(|occupancy| !GOOD_OCCUPANCY.contains(&occupancy))
            && let Some(size) = self.median(|entry| self.best_size_at(entry))
            && size > 0.0
            && !NEAR_ENOUGH.contains(&(size.max(SMALLEST_CELL) / self.lattice.cell_size))
        {
            self.refile(Lattice::new(size.max(SMALLEST_CELL)));
        }
    }

    fn median(&self, measure: impl Fn(&Entry) -> f32) -> Option<f32> {
        let (blocks, mut random) = (self.buckets.blocks(), Random::new(0));
        let draws = (0..DRAWS).map(|_| random.below((blocks.len() * LANES) as u32) as usize);
        let sample = draws.map(|draw| blocks[draw / LANES].entry(draw % LANES)).filter(|entry| entry.id != NONE);
        let (mut values, mut count) = ([0.0; SAMPLES], 0);
        for (value, entry) in values.iter_mut().zip(sample) {
            (*value, count) = (measure(&entry), count + 1);
        }
        values[..count].sort_unstable_by(f32::total_cmp);
        values[..count].get(count / 2).copied()
    }

    /// The side of a square as large as the circle that holds a body's nearest neighbours. Those on its very spot do
    /// not count, since no cell size parts them.
    fn best_size_at(&self, entry: &Entry) -> f32 {
        let mut nearest = [f32::INFINITY; CELL_MATES];
        self.find_near(entry.center, Layers::ALL, f32::INFINITY, |_, body| {
            let distance = Body::circle(body.center(), 0.0).distance(entry.center);
            let place = nearest.partition_point(|&nearer| nearer <= distance);
            if distance > 0.0 && place < CELL_MATES {
                nearest[place..].rotate_right(1);
                nearest[place] = distance;
            }
            nearest[CELL_MATES - 1]
        });
        let radius = nearest.into_iter().rfind(|distance| distance.is_finite()).unwrap_or(0.0);
        (radius * std::f32::consts::PI.sqrt()).max(entry.reach())
    }

    /// Makes room for `bodies` bodies, up to as many as are refiled in place.
    pub(crate) fn reserve(&mut self, bodies: usize) {
        let bodies = bodies.min(MOST_REFILED_IN_PLACE);
        self.buckets.reserve(bodies);
        self.table.reserve(2 * bodies);
        self.refiling.0.reserve(bodies);
    }

    /// A small grid, whose best size swings with a few edits, keeps its memory. A large one moves to new memory,
    /// since what cells of the wrong size took up may be many times too much.
    fn refile(&mut self, lattice: Lattice) {
        if self.buckets.len() <= MOST_REFILED_IN_PLACE {
            let mut bodies = std::mem::take(&mut self.refiling.0);
            let entries = self.buckets.blocks().iter().flat_map(BucketBlock::entries);
            bodies.extend(entries.map(|entry| (entry.id, self.buckets.body(entry))));
            self.clear();
            self.lattice = lattice;
            bodies.drain(..).for_each(|(id, body)| self.add(id, &body));
            self.refiling.0 = bodies;
            return;
        }
        let old = std::mem::replace(self, Self { lattice, ..Self::default() });
        for entry in old.buckets.blocks().iter().flat_map(BucketBlock::entries) {
            self.add(entry.id, &old.buckets.body(entry));
        }
    }

    /// A rough size for a new scene, from the box round the middle half of its bodies, so that they are not first
    /// filed one to a cell or all in one.
    pub(super) fn guess_cell_size(&mut self, bodies: &[Body]) {
        if self.is_size_fixed || bodies.len() < 2 * self.buckets.len().max(CELL_MATES) {
            return;
        }
        let [width, height] = [0, 1].map(|axis| {
            let mut sample: [f32; 64] = std::array::from_fn(|draw| bodies[draw * bodies.len() / 64].center()[axis]);
            sample.sort_unstable_by(f32::total_cmp);
            2.0 * (sample[48] - sample[16])
        });
        let share = CELL_MATES as f32 / bodies.len() as f32;
        let size = (width * height * share).sqrt().max(width.max(height) * share);
        if size >= SMALLEST_CELL {
            self.lattice = Lattice::new(size);
        }
    }
}
