//! After any run of edits, every index gives the same bits as the list.

use crate::scene::{Scene, seeds};
use crate::{ENDLESS, Index, found, sorted_pairs};
use throng::exec::Simd;
use throng::index::{Body, FlatGrid, HashGrid, List, Quadtree, SpatialIndex};

#[test]
fn flat_grid_answers_as_the_list_does() {
    for (seed, simd) in seeds(200).zip(Simd::all().into_iter().cycle()) {
        let mut grid = FlatGrid::default();
        grid.set_simd(simd);
        compare_after_edits(grid, seed);
    }
}

#[test]
fn hash_grid_answers_as_the_list_does() {
    seeds(150).for_each(|seed| compare_after_edits(HashGrid::default(), seed));
}

#[test]
fn quadtree_answers_as_the_list_does() {
    seeds(150).for_each(|seed| compare_after_edits(Quadtree::default(), seed));
}

#[test]
fn a_fixed_cell_size_changes_no_answer() {
    for (seed, cell_size) in seeds(60).zip([0.001, 1.0, 16.0, 64.0, 1e9].into_iter().cycle()) {
        compare_after_edits(FlatGrid::with_cell_size(cell_size).unwrap(), seed);
        compare_after_edits(HashGrid::with_cell_size(cell_size).unwrap(), seed);
    }
}

fn compare_after_edits(mut index: impl Index, seed: u64) {
    let (mut scene, mut list, mut spare) = (Scene::new(seed), List::default(), index.clone());
    let ids = scene.pick(&[5, 40, 200, 700]);
    for _ in 0..6 {
        edit(&mut scene, ids, &mut index, &mut list);
        assert_eq!(index.len(), list.len(), "seed {seed}");
        assert!((0..=ids).all(|id| index.get(id) == list.get(id)), "seed {seed}");
        let mut in_cells = 0;
        index.cells(|cell| in_cells += cell.bodies);
        assert_eq!(in_cells, list.len(), "seed {seed}");

        compare_pairs(&mut scene, &index, &list, seed);
        for _ in 0..12 {
            compare_overlaps(&mut scene, &index, &list, seed);
            compare_nearest(&mut scene, &index, &list, seed);
            compare_casts(&mut scene, &index, &list, seed);
        }
        // The run goes on in a copy made over an older state.
        spare.clone_from(&index);
        std::mem::swap(&mut spare, &mut index);
    }
}

fn edit(scene: &mut Scene, ids: u32, index: &mut impl Index, list: &mut List) {
    if scene.random.below(3) == 0 {
        let bodies: Vec<Body> = (0..scene.random.below(ids + 1)).map(|_| scene.body()).collect();
        index.rebuild(&bodies).unwrap();
        list.rebuild(&bodies).unwrap();
    }
    let removals_in_ten = scene.pick(&[0, 2, 2, 10]);
    for _ in 0..scene.pick(&[0, 3, ids / 4, ids, ids * 3]) {
        let id = scene.random.below(ids);
        if scene.random.below(10) < removals_in_ten {
            assert_eq!(index.remove(id), list.remove(id));
            continue;
        }
        let body = match list.get(id) {
            Some(old) if scene.random.below(2) == 0 => {
                Body::circle(scene.near(old.center(), 1.0), scene.size(1.5)).on(old.layers())
            }
            _ => scene.body(),
        };
        index.set(id, body).unwrap();
        list.set(id, body).unwrap();
    }
}

fn compare_pairs(scene: &mut Scene, index: &impl Index, list: &List, seed: u64) {
    if list.len() < 300 || seed.is_multiple_of(4) {
        assert!(sorted_pairs(|visit| index.pairs(visit)) == sorted_pairs(|visit| list.pairs(visit)), "seed {seed}");
        let (first, second) = (scene.layers(), scene.layers());
        let expected = sorted_pairs(|visit| list.pairs_between(first, second, visit));
        assert!(sorted_pairs(|visit| index.pairs_between(first, second, visit)) == expected, "seed {seed}");
    }
}

fn compare_overlaps(scene: &mut Scene, index: &impl Index, list: &List, seed: u64) {
    let (shape, layers) = (scene.recipe().shape(), scene.layers());
    let expected = found(list, shape, layers);
    assert_eq!(found(index, shape, layers), expected, "seed {seed}, {shape:?}");
    assert!(index.count_tests(shape) >= expected.len(), "seed {seed}, {shape:?}");
    let wanted = expected.last().copied();
    assert_eq!(index.any_overlapping(shape, layers, |id| Some(id) == wanted), wanted, "seed {seed}, {shape:?}");
}

fn compare_nearest(scene: &mut Scene, index: &impl Index, list: &List, seed: u64) {
    let (near, range, layers) = (scene.point(), scene.size(8.0), scene.layers());
    let point = scene.pick(&[near, near, near, near, [-1e9, 3e8], [near[0], 1e30]]);
    let (range, k) = (scene.pick(&[range, ENDLESS]), scene.pick(&[1, 2, 7, 50, usize::MAX]));
    let context = format!("seed {seed}, {k} within {range} of {point:?}");
    let nearest = list.nearest(point, range, layers);
    assert_eq!(index.nearest(point, range, layers), nearest, "{context}");
    if let Some(hit) = nearest {
        assert_eq!(index.nearest(point, hit.distance, layers), nearest, "{context}");
    }
    let accept = |id| id % 5 == 1;
    let expected = list.nearest_where(point, range, layers, accept);
    assert_eq!(index.nearest_where(point, range, layers, accept), expected, "{context}");

    let (mut hits, mut all) = (Vec::new(), Vec::new());
    index.k_nearest(point, k, range, layers, &mut hits);
    list.k_nearest(point, usize::MAX, range, layers, &mut all);
    assert_eq!(hits, all[..k.min(all.len())], "{context}");
    assert_eq!(all.first().copied(), nearest, "{context}");
}

fn compare_casts(scene: &mut Scene, index: &impl Index, list: &List, seed: u64) {
    let (a, b, radius, layers) = (scene.point(), scene.point(), scene.size(2.0), scene.layers());
    let (from, to) = scene.pick(&[
        (a, b),
        (a, b),
        (a, b),
        (a, a),
        (a, [a[0], b[1]]),
        (a, [b[0], a[1]]),
        ([-1e9, -1e9], b),
        ([3e38, b[1]], [-3e38, b[1]]),
        ([-1e20, 2e20], b),
        (a, [ENDLESS, a[1]]),
    ]);
    let radius = scene.pick(&[0.0, radius]);
    let context = format!("seed {seed}, radius {radius} from {from:?} to {to:?}");
    let first = list.cast(from, to, radius, layers);
    assert_eq!(index.cast(from, to, radius, layers), first, "{context}");
    let accept = |id| id % 3 == 1;
    let expected = list.cast_where(from, to, radius, layers, accept);
    assert_eq!(index.cast_where(from, to, radius, layers, accept), expected, "{context}");

    let (mut hits, mut expected) = (Vec::new(), Vec::new());
    index.cast_all(from, to, radius, layers, &mut hits);
    list.cast_all(from, to, radius, layers, &mut expected);
    assert_eq!(hits, expected, "{context}");
    assert_eq!(hits.first().copied(), first, "{context}");
}
