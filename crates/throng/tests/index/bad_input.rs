//! A refused body changes nothing, and no query panics or hangs.

use crate::scene::Scene;
use crate::{ALL, ENDLESS, Index, found, holding};
use throng::index::{Body, FlatGrid, HashGrid, List, SpatialIndex};
use throng::{Error, Shape};

for_each_index!(refused_bodies_change_nothing, nonsense_finds_nothing, endless_ranges_find_everything, extreme_queries);

const NAN: f32 = f32::NAN;
const ORIGIN: [f32; 2] = [0.0; 2];

fn row<I: Index>() -> I {
    holding(&Vec::from_iter((0..100).map(|id| Body::circle([id as f32 * 10.0, 0.0], 2.0))))
}

fn refused_bodies_change_nothing<I: Index>() {
    let mut index: I = row();
    let good = Body::circle([5.0, 500.0], 1.0);
    for (body, message) in [
        (Body::circle([0.0, NAN], 1.0), "position is NaN"),
        (Body::circle([ENDLESS, 0.0], 1.0), "position is inf"),
        (Body::circle([-1.1e9, 0.0], 1.0), "position is -1100000000"),
        (Body::circle(ORIGIN, -1.0), "radius is -1"),
        (Body::circle(ORIGIN, NAN), "radius is NaN"),
        (Body::circle(ORIGIN, ENDLESS), "radius is inf"),
        (Body::rect([3.0, 0.0], [NAN, 1.0]), "position is NaN"),
        (Body::rect(ORIGIN, [1.0, 2e9]), "position is 2000000000"),
    ] {
        let error = index.set(3, body).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(matches!(index.rebuild(&[good, good, body]), Err(Error::BadNumber { item: Some(2), .. })));
    }
    for id in [1 << 24, u32::MAX] {
        assert!(matches!(index.set(id, good), Err(Error::TooLarge { .. })));
        assert!(!index.remove(id) && index.get(id).is_none());
    }
    assert_eq!(found(&index, Shape::rect([0.0, -1.0], [1000.0, 1.0]), ALL), Vec::from_iter(0..100));
    assert_eq!((index.len(), index.get(3)), (100, Some(Body::circle([30.0, 0.0], 2.0))));
}

fn nonsense_finds_nothing<I: Index>() {
    let index: I = row();
    for shape in [
        Shape::circle([NAN, 0.0], ENDLESS),
        Shape::circle(ORIGIN, NAN),
        Shape::circle(ORIGIN, -1.0),
        Shape::rect([NAN, -5.0], [50.0, 5.0]),
        Shape::turned_rect(ORIGIN, [5.0, 5.0], ORIGIN),
        Shape::ring(ORIGIN, NAN, 50.0),
        Shape::ring(ORIGIN, 11.0, 10.0),
        Shape::cone(ORIGIN, [NAN, 0.0], 4.0, 50.0),
        Shape::cone(ORIGIN, [1.0, 0.0], NAN, 50.0),
        Shape::cone(ORIGIN, [1.0, 0.0], -1.0, 50.0),
        Shape::capsule(ORIGIN, [0.0, NAN], 5.0),
        Shape::circle(ORIGIN, 5.0).turned(NAN),
        Shape::rect(ORIGIN, [5.0, 5.0]).moved([NAN, 0.0]),
    ] {
        assert_eq!((index.count_overlapping(shape, ALL), shape.bounds()), (0, None), "{shape:?}");
    }
    let mut hits = Vec::from_iter(index.nearest(ORIGIN, 1.0, ALL));
    for (point, size) in [([NAN, 0.0], ENDLESS), (ORIGIN, NAN), (ORIGIN, -1.0)] {
        assert_eq!(index.nearest(point, size, ALL), None);
        assert_eq!(index.cast(point, [50.0, 0.0], size, ALL).or(index.cast([50.0, 0.0], point, size, ALL)), None);
        index.k_nearest(point, 3, size, ALL, &mut hits);
        assert_eq!(hits, []);
    }
    index.k_nearest(ORIGIN, 0, ENDLESS, ALL, &mut hits);
    assert_eq!(hits, []);
}

fn endless_ranges_find_everything<I: Index>() {
    let index: I = row();
    for shape in [
        Shape::circle([1e30, 0.0], ENDLESS),
        Shape::circle(ORIGIN, f32::MAX),
        Shape::rect([-ENDLESS; 2], [ENDLESS; 2]),
        Shape::rect([-ENDLESS, 0.0], [ENDLESS, 0.0]),
        Shape::turned_rect(ORIGIN, [ENDLESS, 0.0], [-2.0, 0.0]),
        Shape::ring([-50.0, 0.0], 5.0, ENDLESS),
        Shape::cone([-50.0, 0.0], [1.0, 0.0], 0.0, ENDLESS),
        Shape::cone([-50.0, 0.0], [-1.0, 0.0], ENDLESS, ENDLESS),
        Shape::capsule([-f32::MAX, 1.0], [f32::MAX, 1.0], 0.0),
        Shape::capsule([0.0, 1e9], [5.0, 1e9], ENDLESS),
    ] {
        assert_eq!(index.count_overlapping(shape, ALL), 100, "{shape:?}");
    }
    assert_eq!(found(&index, Shape::capsule([-1e30, -1e30], [1e30, 1e30], 6.0), ALL), [0, 1]);
    let mut hits = Vec::new();
    index.k_nearest([-1e9, 1e9], usize::MAX, ENDLESS, ALL, &mut hits);
    assert_eq!(hits.len(), 100);
    for end in [1e9, f32::MAX, ENDLESS] {
        assert_eq!(index.cast([-7.0, 0.0], [end, 0.0], 0.0, ALL).map(|hit| (hit.id, hit.distance)), Some((0, 5.0)));
    }
    assert_eq!(index.cast([500.0, 1e6], [501.0, 1e6], ENDLESS, ALL).map(|hit| (hit.id, hit.distance)), Some((0, 0.0)));
}

/// Every argument at every extreme, held to the list.
fn extreme_queries<I: Index>() {
    let mut scene = Scene::new(0);
    let mut numbers = || {
        let size = [0.0, 1e-45, 1e-20, 1.0, 30.0, 1e9, 5e9, 2e19, f32::MAX, ENDLESS, NAN];
        [(); 6].map(|()| scene.pick(&size) * scene.pick(&[1.0, 1.0, -1.0]))
    };
    let mut bodies = Vec::from_iter((0..100).map(|id| Body::circle([(id % 10) as f32, (id / 10) as f32], 0.5)));
    bodies.extend([
        Body::circle([1e9, -1e9], 1e9),
        Body::rect([-1e9, 30.0], [1e9, 30.0]),
        Body::circle([-1e9; 2], 0.0),
    ]);
    let (index, list): (I, List) = (holding(&bodies), holding(&bodies));
    for _ in 0..4_000 {
        let all @ [x, y, other_x, other_y, size, other_size] = numbers();
        let (a, b) = ([x, y], [other_x, other_y]);
        let shapes = [
            Shape::circle(a, size),
            Shape::rect(a, b),
            Shape::turned_rect(a, [size, other_size], b),
            Shape::ring(a, size, other_size),
            Shape::cone(a, b, size, other_size),
            Shape::capsule(a, b, size),
        ];
        for shape in shapes.into_iter().chain(Shape::polygon([a, b, [size, other_size]])) {
            assert_eq!(found(&index, shape, ALL), found(&list, shape, ALL), "{shape:?}");
            shape
                .turned(x)
                .moved(b)
                .outline(4, |from, to| assert!(!(from[0] - to[1]).is_nan() || from[0].is_infinite()));
        }
        assert_eq!(index.nearest(a, size, ALL), list.nearest(a, size, ALL), "{all:?}");
        assert_eq!(index.cast(a, b, size, ALL), list.cast(a, b, size, ALL), "{all:?}");
    }
}

#[test]
fn a_senseless_cell_size_is_refused() {
    for size in [0.0, -1.0, NAN, ENDLESS] {
        assert!(matches!(FlatGrid::with_cell_size(size), Err(Error::BadNumber { .. })));
        assert!(matches!(HashGrid::with_cell_size(size), Err(Error::BadNumber { .. })));
    }
}
