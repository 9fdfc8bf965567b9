//! What each question means, on small scenes with known answers.

use crate::{ALL, ENDLESS, Index, found, holding, sorted_pairs};
use throng::index::Body;
use throng::{Layers, Shape};

for_each_index!(
    an_empty_index_answers,
    layers_filter_all_but_pairs,
    early_exit_stops,
    casts_give_point_and_normal,
    all_hits_come_in_order,
    pairs_between_layers,
    threads_share_an_index,
);

fn an_empty_index_answers<I: Index>() {
    let mut emptied: I = holding(&[Body::circle([0.0, 0.0], 1.0)]);
    assert!(emptied.remove(0) && !emptied.remove(0));
    for index in [I::default(), holding(&[]), emptied] {
        assert!(index.is_empty());
        assert_eq!(index.count_overlapping(Shape::circle([0.0, 0.0], ENDLESS), ALL), 0);
        assert_eq!(index.nearest([0.0, 0.0], ENDLESS, ALL).or(index.cast([0.0, 0.0], [9.0, 9.0], 1.0, ALL)), None);
        assert_eq!(sorted_pairs(|visit| index.pairs(visit)), []);
        assert_eq!(index.stats().cells, 0);
    }
}

fn layers_filter_all_but_pairs<I: Index>() {
    let at = |x: f32| Body::circle([x, 0.0], 1.0);
    let index: I = holding(&[at(0.0), at(2.0).on(Layers(6)), at(4.0).on(Layers::NONE)]);
    let everywhere = Shape::circle([0.0, 0.0], 50.0);
    assert_eq!([1, 2, 5, 8].map(|bits| found(&index, everywhere, Layers(bits))), [&[0][..], &[1], &[0, 1], &[]]);
    assert_eq!(index.nearest([-5.0, 0.0], ENDLESS, Layers(4)).unwrap().id, 1);
    assert_eq!(index.cast([9.0, 0.0], [-9.0, 0.0], 0.0, Layers(1)).unwrap().id, 0);
    assert_eq!(sorted_pairs(|visit| index.pairs(visit)), [(0, 1), (1, 2)]);
}

fn early_exit_stops<I: Index>() {
    let index: I = holding(&[Body::circle([0.0, 0.0], 1.0); 200]);
    let mut asked = Vec::new();
    let third = index.any_overlapping(Shape::circle([0.0, 0.0], 1.0), ALL, |id| {
        asked.push(id);
        asked.len() == 3
    });
    assert_eq!((asked.len(), third), (3, asked.last().copied()));
}

fn casts_give_point_and_normal<I: Index>() {
    let cast = |body, from: [f32; 2], to: [f32; 2], radius| {
        holding::<I>(&[body]).cast(from, to, radius, ALL).map(|hit| (hit.distance, hit.point, hit.normal))
    };
    let (disc, block) = (Body::circle([0.0, 0.0], 5.0), Body::rect([0.0, 0.0], [10.0, 10.0]));
    assert_eq!(cast(disc, [-20.0, 3.0], [20.0, 3.0], 0.0), Some((16.0, [-4.0, 3.0], [-0.8, 0.6])));
    assert_eq!(cast(disc, [-20.0, 6.0], [20.0, 6.0], 5.0), Some((12.0, [-4.0, 3.0], [-0.8, 0.6])));
    assert_eq!(cast(disc, [-20.0, 5.0], [20.0, 5.0], 0.0), Some((20.0, [0.0, 5.0], [0.0, 1.0])), "a graze");
    assert_eq!(cast(disc, [-20.0, 0.0], [-5.0, 0.0], 0.0), Some((15.0, [-5.0, 0.0], [-1.0, 0.0])), "at the end");
    assert_eq!(cast(disc, [-20.0, 0.0], [-5.001, 0.0], 0.0), None);
    assert_eq!(cast(disc, [0.0, 1.0], [0.0, 1.0], 0.0), Some((0.0, [0.0, 1.0], [0.0, 1.0])), "standing inside");
    assert_eq!(cast(block, [4.0, 30.0], [4.0, 0.0], 2.0), Some((18.0, [4.0, 10.0], [0.0, 1.0])));
    assert_eq!(cast(block, [-20.0, -3.0], [20.0, -3.0], 5.0), Some((16.0, [0.0, 0.0], [-0.8, -0.6])), "a corner");
    assert_eq!(cast(block, [-20.0, 0.0], [20.0, 0.0], 0.0), Some((20.0, [0.0, 0.0], [-1.0, 0.0])), "along a side");
    assert_eq!(cast(block, [-9.0, 1.0], [1.0, -9.0], 5.0), None, "past the corner, through the box round it");
    let thin_wall = Body::rect([3.0, -9.0], [3.0, 9.0]);
    assert_eq!(cast(thin_wall, [9.0, 0.0], [0.0, 0.0], 0.0), Some((6.0, [3.0, 0.0], [1.0, 0.0])));
}

fn all_hits_come_in_order<I: Index>() {
    let index: I = holding(&[30.0, 10.0, 20.0, 10.0, 90.0].map(|x| Body::circle([x, 0.0], 1.0)));
    let mut hits = Vec::new();
    index.cast_all([0.0, 0.0], [50.0, 0.0], 1.0, ALL, &mut hits);
    assert_eq!(
        Vec::from_iter(hits.iter().map(|hit| (hit.id, hit.distance))),
        [(1, 8.0), (3, 8.0), (2, 18.0), (0, 28.0)]
    );
    index.k_nearest_where([0.0, 0.0], 9, 29.0, ALL, |id| id != 1, &mut hits);
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.id)), [3, 2, 0]);
}

fn pairs_between_layers<I: Index>() {
    let (bullets, enemies) = (Layers(1), Layers(2));
    let here = |layers| Body::circle([0.0, 0.0], 1.0).on(layers);
    let away = Body::circle([50.0, 0.0], 1.0).on(enemies);
    let index: I = holding(&[here(enemies), here(bullets), here(ALL), here(ALL), here(Layers(4)), away]);
    let between = |first, second| sorted_pairs(|visit| index.pairs_between(first, second, visit));
    assert_eq!(between(bullets, enemies), [(1, 0), (1, 2), (1, 3), (2, 0), (2, 3), (3, 0)]);
    assert_eq!(between(enemies, bullets), [(0, 1), (0, 2), (0, 3), (2, 1), (2, 3), (3, 1)]);
    assert_eq!(between(ALL, ALL), sorted_pairs(|visit| index.pairs(visit)));
}

fn threads_share_an_index<I: Index>() {
    let index: &I = &holding(&Vec::from_iter((0..400).map(|id| Body::circle([id as f32, 0.0], 0.25))));
    std::thread::scope(|scope| {
        for ids in [0..200, 200..400] {
            scope.spawn(move || {
                ids.for_each(|id| assert_eq!(index.nearest([id as f32, 1.0], 9.0, ALL).unwrap().id, id))
            });
        }
    });
}
