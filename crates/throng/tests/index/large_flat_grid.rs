//! `FlatGrid` against `List`, in scenes large and uneven enough to need its size classes, shared buckets and tree.

use crate::{ALL, ENDLESS, found, holding, sorted_pairs};
use throng::exec::Simd;
use throng::index::{Body, FlatGrid, List, SpatialIndex};
use throng::random::Random;
use throng::{Layers, Shape};
use throng_alloc::allocated_by;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

/// Clusters of bodies with stragglers between them, a few on a rare layer. Some lie on a lattice, and so just touch.
fn scene(random: &mut Random, unit: f32) -> Vec<Body> {
    let (world, has_boxes) = (pick(random, &[60.0, 3e3, 1e5]) * unit, random.below(3) == 0);
    let mut bodies = Vec::new();
    for _ in 0..1 + random.below(6) {
        let (center, size) = (random.in_circle([0.0; 2], world), pick(random, &[0.0, 1.0, 1.0, 1.0, 1.5, 9.0]) * unit);
        let (spread, on_lattice) = (pick(random, &[20.0 * unit, 60.0 * unit, world]), random.below(3) == 0);
        for _ in 0..pick(random, &[3, 100, 500]) {
            let [x, y] =
                random.in_circle(center, spread).map(|at| if on_lattice { (at / unit).round() * unit } else { at });
            let is_box = has_boxes && random.below(4) == 0;
            let body = if is_box { Body::rect([x, y], [x + size, y + 2.0 * size]) } else { Body::circle([x, y], size) };
            bodies.push(if random.below(50) == 0 { body.on(Layers(random.below(2) * 2)) } else { body });
        }
    }
    bodies.extend((random.below(3) == 0).then_some(Body::circle([1e9, -1e9], pick(random, &[unit, 1e9]))));
    bodies
}

fn assert_same_answers(grid: &FlatGrid, list: &List, bodies: &[Body], unit: f32, random: &mut Random) {
    assert!(sorted_pairs(|visit| grid.pairs(visit)) == sorted_pairs(|visit| list.pairs(visit)));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| {
            let (near, offset) = (pick(random, bodies).center(), pick(random, &[0.0, 3.0, 50.0, 1e4]) * unit);
            random.in_circle(near, offset)
        });
        let range = pick(random, &[0.0, unit, 12.0 * unit, 400.0 * unit, 1e5 * unit, ENDLESS]);
        let (layers, width) =
            (pick(random, &[ALL, ALL, Layers(1), Layers(2)]), pick(random, &[0.0, 0.0, unit, 30.0 * unit]));
        for shape in
            [Shape::circle(from, range), Shape::capsule(from, to, width), Shape::ring(from, range / 2.0, range)]
        {
            assert_eq!(found(grid, shape, layers), found(list, shape, layers), "{shape:?}");
        }
        assert_eq!(grid.nearest(from, ENDLESS, layers), list.nearest(from, ENDLESS, layers), "from {from:?}");
        let k = pick(random, &[2, 20, 700]);
        grid.k_nearest(from, k, range, layers, &mut ours);
        list.k_nearest(from, k, range, layers, &mut theirs);
        assert!(ours == theirs, "{k} within {range} of {from:?}");
        assert_eq!(grid.cast(from, to, width, layers), list.cast(from, to, width, layers), "{from:?} to {to:?}");
        grid.cast_all(from, to, width, layers, &mut ours);
        list.cast_all(from, to, width, layers, &mut theirs);
        assert!(ours == theirs, "{from:?} to {to:?}, radius {width}");
    }
}

#[test]
fn answers_are_the_lists_before_and_after_edits() {
    let mut grid = FlatGrid::default();
    for (seed, simd) in (0..48).zip(Simd::all().into_iter().cycle()) {
        let mut random = Random::new(seed);
        let unit = pick(&mut random, &[1e-3, 0.7, 8.0, 8.0, 1024.0]);
        let bodies = scene(&mut random, unit);
        let mut list: List = holding(&bodies);
        grid.set_simd(simd);
        grid.rebuild(&bodies).unwrap();
        assert_same_answers(&grid, &list, &bodies, unit, &mut random);
        for _ in 0..pick(&mut random, &[5, 200, 3000]) {
            let (id, body) = (random.below(bodies.len() as u32 + 50), pick(&mut random, &bodies));
            if random.below(3) == 0 {
                assert_eq!(grid.remove(id), list.remove(id));
            } else {
                assert_eq!(grid.set(id, body), list.set(id, body));
            }
        }
        assert_same_answers(&grid, &list, &bodies, unit, &mut random);
    }
}

#[test]
fn a_scene_of_mostly_stragglers_outgrows_the_usual_tiles() {
    let mut random = Random::new(1);
    let bodies = Vec::from_iter(
        (0..5000).map(|id| Body::circle(random.in_circle([0.0; 2], if id < 1500 { 40.0 } else { 1e7 }), 1.0)),
    );
    assert_same_answers(&holding(&bodies), &holding(&bodies), &bodies, 1.0, &mut random);
}

#[test]
fn a_warm_rebuild_allocates_nothing_as_the_bodies_spread() {
    let (mut grid, mut random) = (FlatGrid::default(), Random::new(1));
    for spread in [0.0, 30.0, 800.0, 3e3, 6e3, 5e4, 9e8] {
        let bodies = Vec::from_iter((0..8000).map(|_| Body::circle(random.in_circle([0.0; 2], spread), 8.0)));
        assert_eq!(allocated_by(|| grid.rebuild(&bodies).unwrap()) > 0, spread == 0.0, "spread {spread}");
    }
}

#[test]
fn a_query_tests_few_bodies_at_any_scale_beside_a_stray_and_a_giant() {
    for (radius, spacing) in [(0.001, 0.003), (8.0, 25.0), (1e5, 3e5), (0.0, 0.01), (0.0, 1e4)] {
        let mut random = Random::new(3);
        let mut bodies =
            Vec::from_iter((0..10_000).map(|_| Body::circle(random.in_circle([0.0; 2], 56.0 * spacing), radius)));
        bodies.extend([Body::circle([1e9, 1e9], radius), Body::circle([0.0; 2], 1e9)]);
        let grid: FlatGrid = holding(&bodies);
        let tests: usize =
            bodies[..100].iter().map(|body| grid.count_tests(Shape::circle(body.center(), spacing))).sum();
        assert!((200..100 * 40).contains(&tests), "radius {radius}: {tests} tests");
    }
}
