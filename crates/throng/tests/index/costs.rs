//! Allocation, memory and counts of tests, none of which needs a clock.

use crate::{ALL, ENDLESS, Index, holding};
use std::hint::black_box;
use throng::index::{Body, HashGrid, Quadtree, SpatialIndex};
use throng::random::Random;
use throng::{Layers, Shape};
use throng_alloc::allocated_by;

for_each_index!(
    queries_allocate_nothing,
    warm_copies_allocate_nothing,
    memory_follows_bodies,
    cells_cover_their_bodies
);

/// Discs that cover a third of a circle, at any scale.
fn crowd(count: usize, radius: f32) -> Vec<Body> {
    let (mut random, spread) = (Random::new(1), radius * (count as f32 * 3.0).sqrt());
    (0..count).map(|_| Body::circle(random.in_circle([0.0, 0.0], spread), radius)).collect()
}

fn filled_by_set<I: Index>(bodies: &[Body]) -> I {
    let mut index = I::default();
    (0..).zip(bodies).for_each(|(id, &body)| index.set(id, body).unwrap());
    index
}

fn queries_allocate_nothing<I: Index>() {
    let mut index: I = holding(&crowd(2_000, 8.0));
    index.set(5, Body::rect([-1e6, 0.0], [1e6, 9.0]).on(Layers(2))).unwrap();
    index.set(2_000, Body::circle([1e9, 1e9], 1.0)).unwrap();
    let (mut ids, mut five, mut hits) = (Vec::with_capacity(2_001), Vec::with_capacity(5), Vec::with_capacity(2_001));
    let allocated = allocated_by(|| {
        for range in [50.0, ENDLESS] {
            index.overlapping_into(Shape::circle([0.0, 0.0], range), ALL, &mut ids);
            black_box(index.count_overlapping(Shape::cone([0.0, 0.0], [1.0, 1.0], 2.0, range), ALL));
            black_box(index.nearest([1e5, 0.0], range, ALL));
            index.k_nearest([0.0, 0.0], 5, range, ALL, &mut five);
            index.k_nearest([0.0, 0.0], usize::MAX, range, ALL, &mut hits);
            black_box(index.cast([-900.0, 50.0], [range, 0.0], 3.0, ALL));
            index.cast_all([-900.0, 50.0], [range, 0.0], 3.0, ALL, &mut hits);
        }
        index.pairs(|a, b| _ = black_box((a, b)));
        index.pairs_between(Layers(2), Layers(1), |a, b| _ = black_box((a, b)));
    });
    assert_eq!((allocated, ids.len(), five.len()), (0, 2_001, 5));
}

fn warm_copies_allocate_nothing<I: Index>() {
    let index: I = holding(&crowd(2_000, 8.0));
    let mut copy = index.clone();
    assert_eq!(allocated_by(|| copy.clone_from(&index)), 0);
}

fn memory_follows_bodies<I: Index>() {
    let mut random = Random::new(2);
    let scattered = Vec::from_iter((0..5_000).map(|_| Body::circle(random.in_circle([0.0, 0.0], 1e9), 0.5)));
    let mut with_stray = crowd(5_000, 0.01);
    with_stray[0] = Body::circle([1e9, -1e9], 0.01);
    for bodies in [scattered, with_stray] {
        let bytes = holding::<I>(&bodies).stats().heap_bytes;
        assert!((20 * 5_000..200 * 5_000).contains(&bytes), "{bytes}");
    }
}

fn cells_cover_their_bodies<I: Index>() {
    let bodies = crowd(500, 8.0);
    let (index, mut cells) = (holding::<I>(&bodies), Vec::new());
    index.cells(|cell| cells.push(cell));
    let stats = index.stats();
    assert_eq!((stats.bodies, stats.nodes), (500, cells.len()));
    for cell in cells {
        let area = Shape::rect(cell.min, cell.max);
        assert!(bodies.iter().filter(|body| area.contains(body.center())).count() >= cell.bodies, "{cell:?}");
    }
}

#[test]
fn a_query_tests_few_bodies_at_any_scale() {
    fn check<I: Index>(bodies: &[Body], radius: f32) {
        let index: I = filled_by_set(bodies);
        let tests: usize = bodies[2..102].iter().map(|body| index.count_tests(body.shape())).sum();
        let stats = index.stats();
        assert!(tests < 100 * 120 && stats.cells < bodies.len() / 5, "radius {radius}: {tests} tests, {stats:?}");
    }
    for radius in [0.001, 8.0, 1e5] {
        let mut bodies = crowd(10_000, radius);
        bodies[..2].copy_from_slice(&[Body::circle([1e9, 1e9], radius), Body::circle([0.0, 0.0], 1e9)]);
        check::<HashGrid>(&bodies, radius);
        check::<Quadtree>(&bodies, radius);
    }
}

#[test]
fn a_hash_grid_is_compact() {
    let bytes = filled_by_set::<HashGrid>(&crowd(100_000, 8.0)).stats().heap_bytes;
    assert!(bytes < 56 * 100_000, "{bytes}");
}

#[test]
fn emptied_cells_are_pruned_and_reused() {
    fn check<I: Index>() {
        let bodies = crowd(1_000, 8.0);
        let mut index: I = filled_by_set(&bodies);
        let mut wander = |laps: std::ops::Range<u32>| {
            for (lap, id) in laps.flat_map(|lap| (0..1_000).map(move |id| (lap, id))) {
                let [x, y] = bodies[id as usize].center();
                index.set(id, Body::circle([x + lap as f32 * 5_000.0, y], 8.0)).unwrap();
            }
            index.stats()
        };
        let (early, late) = (wander(0..20), wander(20..100));
        assert!(late.heap_bytes < early.heap_bytes * 3 / 2, "{early:?} {late:?}");
        assert!((1..1_000).all(|id| index.remove(id)));
        assert_eq!(index.stats().nodes, 1);
    }
    check::<HashGrid>();
    check::<Quadtree>();
}
