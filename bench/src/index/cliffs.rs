//! The scenes that make plain grids and trees fall over, each against an ordinary one.

use crate::kit::{Report, cpu_seconds, medians, ratio};
use rivals::geom::{QUERY_RADIUS, RAY_LENGTH};
use rivals::scenes::{RADIUS, Scene};
use std::hint::black_box;
use throng::index::{Body, FlatGrid, HashGrid, Quadtree, SpatialIndex};
use throng::random::Random;
use throng::{Layers, Shape};

const BODIES: usize = 10_000;
const QUERIES: usize = 1_000;
/// The most that an answer may cost, and that the memory may be, as a multiple of the ordinary scene's.
const CEILING: f64 = 3.0;

#[derive(Clone, Copy)]
enum Work {
    RebuildAndPair,
    Range,
    Nearest,
    Rays,
}

struct Stage<I> {
    index: I,
    bodies: Vec<Body>,
    /// The centre of a body, a point within 250 of it, and the end of a ray from there.
    queries: Vec<[[f32; 2]; 3]>,
}

impl<I: SpatialIndex + Default> Stage<I> {
    fn new(bodies: &[Body]) -> Self {
        let mut random = Random::new(1);
        let mut query = || {
            let center = bodies[random.below(BODIES as u32) as usize].center();
            let (near, [x, y]) = (random.in_circle(center, 250.0), random.direction());
            [center, near, [near[0] + x * RAY_LENGTH, near[1] + y * RAY_LENGTH]]
        };
        let mut index = I::default();
        index.rebuild(bodies).expect("valid bodies");
        Self { index, bodies: bodies.to_vec(), queries: (0..QUERIES).map(|_| query()).collect() }
    }

    /// A pair and a body in range are an answer each. So is a query for the nearest, and a ray that hits or misses.
    fn seconds_per_answer(&mut self, work: Work) -> f64 {
        let (mut answers, index) = (0, &mut self.index);
        let mut found = |id: Option<u32>| {
            black_box(id);
            answers += 1;
        };
        let seconds = cpu_seconds(|| match work {
            Work::RebuildAndPair => {
                index.rebuild(&self.bodies).expect("valid bodies");
                index.pairs(|a, b| found(Some(a ^ b)));
            }
            Work::Range => self.queries.iter().for_each(|&[center, ..]| {
                index.overlapping(Shape::circle(center, QUERY_RADIUS), Layers::ALL, |id| found(Some(id)));
            }),
            Work::Nearest => self.queries.iter().for_each(|&[_, near, _]| {
                found(index.nearest(near, f32::INFINITY, Layers::ALL).map(|hit| hit.id));
            }),
            Work::Rays => self.queries.iter().for_each(|&[_, from, to]| {
                found(index.cast(from, to, 0.0, Layers::ALL).map(|hit| hit.id));
            }),
        });
        seconds / f64::from(answers)
    }
}

fn hard_scenes(ordinary: &[Body]) -> [(&'static str, Vec<Body>); 5] {
    let with = |body| [ordinary, &[body]].concat();
    let world_radius = ordinary.iter().map(|body| body.distance([0.0, 0.0])).fold(0.0, f32::max);
    let line = |step: [f32; 2]| {
        let place = |number: usize| step.map(|part| part * 1.5 * RADIUS * (number * 7_919 % BODIES) as f32);
        (0..BODIES).map(|number| Body::circle(place(number), RADIUS)).collect()
    };
    [
        ("one a billion away", with(Body::circle([1e9, -1e9], RADIUS))),
        ("one as large as the world", with(Body::circle([0.0, 0.0], world_radius))),
        ("a row", line([1.0, 0.0])),
        ("a column", line([0.0, 1.0])),
        ("a slanting line", line([0.8, 0.6])),
    ]
}

fn measure_index<I: SpatialIndex + Default>(report: &mut Report, name: &str, ordinary: &[Body]) {
    let mut easy = Stage::<I>::new(ordinary);
    let (mut rows, mut dearest, mut largest) = (Vec::new(), 0.0, 0.0);
    for (scene, bodies) in hard_scenes(ordinary) {
        let mut hard = Stage::<I>::new(&bodies);
        let costs = [Work::RebuildAndPair, Work::Range, Work::Nearest, Work::Rays].map(|work| {
            let [hard, easy] =
                medians(15, [&mut || hard.seconds_per_answer(work), &mut || easy.seconds_per_answer(work)]);
            hard / easy
        });
        let memory = hard.index.stats().heap_bytes as f64 / easy.index.stats().heap_bytes as f64;
        (dearest, largest) = (costs.into_iter().fold(dearest, f64::max), memory.max(largest));
        let [pairs, range, nearest, rays] = costs.map(ratio);
        rows.push([scene.into(), pairs, range, nearest, rays, ratio(memory)]);
    }
    report.table(
        [&format!("{name}, against an ordinary scene"), "rebuild and pairs", "range", "nearest", "rays", "memory"],
        rows,
    );
    report.at_most(&format!("{name}'s dearest answer"), dearest, CEILING);
    report.at_most(&format!("{name}'s most memory"), largest, CEILING);
}

pub fn measure(report: &mut Report) {
    let discs = Scene::new("uniform", BODIES).discs;
    let ordinary: Vec<Body> = discs.iter().map(|disc| Body::circle(disc.pos, disc.radius)).collect();
    measure_index::<FlatGrid>(report, "FlatGrid", &ordinary);
    measure_index::<HashGrid>(report, "HashGrid", &ordinary);
    measure_index::<Quadtree>(report, "Quadtree", &ordinary);
}
