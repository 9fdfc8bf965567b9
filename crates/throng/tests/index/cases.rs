//! Faults that have been reported against other libraries.

use crate::{ALL, ENDLESS, Index, found, holding, points};
use throng::Shape;
use throng::index::Body;

for_each_index!(
    many_bodies_on_one_spot,
    nan_does_not_poison_the_index,
    negative_cells,
    on_a_split_line,
    ties_go_to_the_lowest_id,
    no_ghost_after_a_move,
    point_blank_shot,
);

fn many_bodies_on_one_spot<I: Index>() {
    let mut bodies = points(&[[3.0, 3.0]; 70]);
    bodies.push(Body::circle([4.0, 3.0], 0.0));
    let index: I = holding(&bodies);
    assert_eq!(found(&index, Shape::circle([3.0, 3.0], 0.0), ALL), Vec::from_iter(0..70));
    assert!(index.stats().levels <= 50);
}

fn nan_does_not_poison_the_index<I: Index>() {
    let mut index: I = holding(&Vec::from_iter((0..40).map(|id| Body::circle([id as f32 * 10.0, 0.0], 1.0))));
    for id in [7, 40] {
        assert!(index.set(id, Body::circle([f32::NAN, 0.0], 1.0)).is_err());
    }
    assert_eq!(found(&index, Shape::circle([0.0, 0.0], ENDLESS), ALL), Vec::from_iter(0..40));
    assert!((0..40).all(|id| index.nearest([id as f32 * 10.0, 3.0], ENDLESS, ALL).unwrap().id == id));
}

fn negative_cells<I: Index>() {
    let index: I = holding(&points(&[[-4.0, -4.0], [4.0, 4.0], [-4.0, 4.0], [4.0, -4.0], [-16.0, 0.0]]));
    assert_eq!(found(&index, Shape::circle([2.0, 2.0], 9.0), ALL), [0, 1, 2, 3]);
    assert_eq!(found(&index, Shape::circle([-17.0, 0.0], 1.0), ALL), [4]);
}

fn on_a_split_line<I: Index>() {
    let index: I = holding(&points(&[[32.0, 32.0], [32.0, 10.0], [64.0, 64.0], [0.0, 64.0]]));
    assert_eq!(found(&index, Shape::rect([0.0, 0.0], [64.0, 64.0]), ALL), [0, 1, 2, 3]);
}

fn ties_go_to_the_lowest_id<I: Index>() {
    let index: I = holding(&points(&[[0.0, 5.0], [5.0, 0.0], [-3.0, 4.0], [0.0, -5.0]]));
    let mut hits = Vec::new();
    index.k_nearest([0.0, 0.0], 3, ENDLESS, ALL, &mut hits);
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| (hit.id, hit.distance))), [(0, 5.0), (1, 5.0), (2, 5.0)]);
}

fn no_ghost_after_a_move<I: Index>() {
    let mut index: I = holding(&points(&[[1.0, 1.0], [2.0, 2.0]]));
    index.set(0, Body::circle([500.0, 500.0], 0.0)).unwrap();
    assert!(index.remove(0));
    for place in [[1.0, 1.0], [500.0, 500.0]] {
        assert_eq!(found(&index, Shape::circle(place, 0.5), ALL), []);
    }
    assert_eq!(index.len(), 1);
}

fn point_blank_shot<I: Index>() {
    let index: I = holding(&[Body::circle([0.0, 0.0], 4.0)]);
    let shoot = |x: f32| index.cast([x, 0.0], [x + 100.0, 0.0], 0.0, ALL).map(|hit| hit.distance);
    assert_eq!([1.0, 5.0, -10.0].map(shoot), [Some(0.0), None, Some(6.0)]);
}
