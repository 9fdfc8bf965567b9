//! The frame that every index is timed on.

use super::Arguments;
use crate::positions::Spot;
use throng::index::{Body, HashGrid, SpatialIndex};
use throng::random::Random;
use throng::{Error, Layers, Shape};

/// Bodies that are looked at to judge the whole scene.
const SAMPLES: usize = 31;
const BODIES_IN_RANGE: usize = 30;
/// The most pairs, or bodies found by queries, that a frame may have. More would take minutes to time.
const MOST_ANSWERS: f64 = 2e7;

pub(super) struct Workload {
    /// Where the bodies are in even frames and in odd ones.
    pub(super) frames: [Vec<Body>; 2],
    pub(super) movers: Vec<u32>,
    pub(super) finds_pairs: bool,
    pub(super) query_points: Vec<[f32; 2]>,
    pub(super) range: f32,
    /// How far apart neighbours are, but at least a diameter. The cell sizes to try are multiples of it.
    pub(super) spacing: f32,
}

impl Workload {
    /// Also returns notes on whatever had to be left out. There must be some spots.
    pub(super) fn new(spots: &[Spot], arguments: &Arguments) -> Result<(Self, Vec<String>), Error> {
        let radius = |spot: &Spot| spot.radius.unwrap_or(arguments.radius);
        let bodies: Vec<Body> = spots.iter().map(|spot| Body::circle(spot.point, radius(spot))).collect();
        let mut index = HashGrid::default();
        index.rebuild(&bodies)?;

        let sample: [&Spot; SAMPLES] = std::array::from_fn(|draw| &spots[draw * spots.len() / SAMPLES]);
        let reach = median(sample.map(|spot| {
            let mut hits = Vec::new();
            index.k_nearest(spot.point, BODIES_IN_RANGE, f32::INFINITY, Layers::ALL, &mut hits);
            hits.last().map_or(0.0, |hit| hit.distance)
        }));
        let range = arguments.range.unwrap_or(two_figures(reach));
        let spacing = (reach / 3.0).max(2.0 * median(sample.map(radius)));
        let mean_found = |reach: &dyn Fn(&Spot) -> f32| {
            let found = |spot: &Spot| index.count_overlapping(Shape::circle(spot.point, reach(spot)), Layers::ALL);
            sample.map(found).iter().sum::<usize>() as f64 / SAMPLES as f64
        };

        let mut notes = Vec::new();
        let pairs = (mean_found(&radius) - 1.0) * spots.len() as f64 / 2.0;
        if !arguments.no_pairs && pairs > MOST_ANSWERS {
            notes.push(format!("Pairs are left out: about {pairs:.0} overlap. If that is wrong, check the radii."));
        }
        let asked = arguments.queries.map_or(spots.len().div_ceil(10).min(1000), |queries| queries as usize);
        let queries = asked.min((MOST_ANSWERS / mean_found(&|_| range)) as usize);
        if queries < asked {
            notes.push(format!("The queries are cut from {asked} to {queries}, because each finds so many bodies."));
        }

        let mut random = Random::new(0);
        let count = (spots.len() as f64 * f64::from(arguments.moving) / 100.0).ceil() as usize;
        let movers: Vec<u32> =
            (0..count as u64).map(|mover| (mover * spots.len() as u64 / count as u64) as u32).collect();
        let mut moved = bodies.clone();
        for &id in &movers {
            let spot = &spots[id as usize];
            let point = random.in_circle(spot.point, spacing / 8.0).map(|value| value.clamp(-1e9, 1e9));
            moved[id as usize] = Body::circle(point, radius(spot));
        }
        let mut query_point = || {
            let spot = &spots[random.below(spots.len() as u32) as usize];
            random.in_circle(spot.point, spacing)
        };
        let query_points = (0..queries).map(|_| query_point()).collect();
        let finds_pairs = !arguments.no_pairs && pairs <= MOST_ANSWERS;
        Ok((Self { frames: [bodies, moved], movers, finds_pairs, query_points, range, spacing }, notes))
    }

    pub(super) fn bodies(&self) -> usize {
        self.frames[0].len()
    }

    /// The same frame with only every `stride`th body.
    pub(super) fn thinned(&self, stride: usize) -> Self {
        Self {
            frames: self.frames.each_ref().map(|bodies| bodies.iter().copied().step_by(stride).collect()),
            movers: self.movers.iter().step_by(stride).map(|id| id / stride as u32).collect(),
            query_points: self.query_points.clone(),
            ..*self
        }
    }
}

fn median(mut values: [f32; SAMPLES]) -> f32 {
    *values.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1
}

/// Rounded to be read, and typed into a game.
pub(super) fn two_figures(value: f32) -> f32 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
