use proptest::prelude::*;
use throng::Error;
use throng::tiles::Walls;

use crate::maps::*;

#[test]
fn bad_maps_and_edits_are_refused() {
    let new = |columns, rows, size| Walls::from_fn(columns, rows, size, |_, _| false);
    assert!(matches!(new(8193, 1, 1.0), Err(Error::TooLarge { value: 8193, .. })));
    assert!(matches!(new(4, 0, 1.0), Err(Error::BadNumber { .. })));
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e9] {
        assert!(matches!(new(4, 4, size), Err(Error::BadNumber { .. })), "{size}");
    }
    let mut walls = new(4, 4, 1.0).unwrap();
    assert!(walls.clone().with_origin([f32::NAN, 0.0]).is_err());
    assert!(walls.clone().with_origin([0.0, 1e8]).is_err());
    let revision = walls.revision();
    assert!(
        walls.set_solid(4, 0, true).is_err() && walls.set_cost(0, 4, 2).is_err() && walls.set_cost(0, 0, 0).is_err()
    );
    assert!(walls.would_cut_off(&[[0, 4]], &[], &[]).is_err());
    assert!(walls.would_cut_off(&[], &[[f32::NAN, 0.0]], &[]).is_err());
    assert_eq!(walls.revision(), revision);
}

#[test]
fn points_and_tiles_agree_about_an_origin() {
    let walls = drawn(&["#.", ".."]).with_origin([-20.0, -10.0]).unwrap();
    assert_eq!(walls.tile_at([-20.0, -10.0]), Some([0, 0]));
    assert_eq!(walls.tile_at([-10.0, -0.001]), Some([1, 0]));
    assert_eq!(walls.tile_at([0.0, 0.0]), None);
    assert_eq!(walls.tile_at([f32::NAN, 0.0]), None);
    assert_eq!(walls.tile_center(1, 1), [-5.0, 5.0]);
    assert!(walls.is_solid([-15.0, -5.0]) && !walls.is_solid([-5.0, -5.0]) && walls.is_solid([1.0, 0.0]));
    assert!(!walls.with_open_outside(true).is_solid([1.0, 0.0]));
}

#[test]
fn a_box_holds_the_tiles_of_its_points() {
    let walls = drawn(&["#..", "..."]).with_origin([-20.0, -10.0]).unwrap();
    let tiles = |min: [f32; 2], max: [f32; 2]| walls.tiles_in(min, max).collect::<Vec<_>>();
    assert_eq!(tiles([-5.0, -50.0], [0.0, 5.0]), [[1, 0], [2, 0], [1, 1], [2, 1]]);
    assert_eq!(tiles([0.0, -50.0], [-5.0, 5.0]), tiles([-5.0, -50.0], [0.0, 5.0]));
    assert_eq!(tiles([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]).len(), 6);
    for [min, max] in [[[10.0; 2], [50.0; 2]], [[-50.0; 2], [-21.0; 2]], [[f32::NAN; 2], [5.0; 2]]] {
        assert!(tiles(min, max).is_empty(), "{min:?} to {max:?}");
    }
}

#[test]
fn the_outline_has_each_edge_in_view_once() {
    let edges = |walls: &Walls, min: [f32; 2], max: [f32; 2]| {
        let mut edges = Vec::new();
        walls.outline(min, max, |from, to| edges.push([from[0], from[1], to[0], to[1]].map(|value| value as i32)));
        edges.sort_unstable();
        edges
    };
    let (closed, [min, max]) = (drawn(&["#.", "##"]), [[-99.0; 2], [99.0; 2]]);
    let round_the_free_tile = [[10, 0, 10, 10], [10, 0, 20, 0], [10, 10, 20, 10], [20, 0, 20, 10]];
    assert_eq!(edges(&closed, min, max), round_the_free_tile);
    assert_eq!(edges(&closed, [15.0, 15.0], max), [[10, 10, 20, 10]]);
    assert_eq!(edges(&closed, min, [5.0, 5.0]), [[10, 0, 10, 10]]);
    assert_eq!(edges(&closed.with_open_outside(true), min, max).len(), 8);
}

#[test]
fn the_revision_follows_real_changes() {
    let mut walls = drawn(&["#.", ".."]);
    assert_ne!(walls.revision(), drawn(&[".#", ".."]).revision());
    let first = walls.revision();
    walls.set_solid(0, 0, true).unwrap();
    walls.set_cost(1, 1, 1).unwrap();
    assert_eq!(walls.revision(), first);
    walls.set_solid(0, 0, false).unwrap();
    let second = walls.revision();
    walls.set_cost(1, 1, 3).unwrap();
    assert!(first != second && walls.revision() != second && walls.revision() != first);
}

#[test]
fn there_may_be_no_free_ground() {
    assert_eq!(drawn(&["##", "##"]).nearest_free([5.0, 5.0], 0.0), None);
    assert_eq!(drawn(&["..#", "#.."]).nearest_free([5.0, 5.0], 9.0), None);
    assert_eq!(drawn(&["..", ".."]).nearest_free([5.0, 5.0], 1e9), None);
    assert_eq!(drawn(&["..", ".."]).nearest_free([f32::NAN, 5.0], 1.0), None);
    let outside = drawn(&["##", "##"]).with_open_outside(true).nearest_free([4.0, 9.0], 3.0).unwrap();
    assert!(apart(outside, [-3.0, 9.0]) < 0.01);
}

#[test]
fn only_the_last_gap_cuts_off() {
    let walls = drawn(&["..#..", ".....", ".....", "..#.."]);
    let cuts = |walls: &Walls, tiles: &[[u32; 2]]| walls.would_cut_off(tiles, &[[5.0, 5.0]], &[[45.0, 5.0]]).unwrap();
    assert!(!cuts(&walls, &[[2, 1]]));
    assert!(cuts(&walls, &[[2, 1], [2, 2]]) && cuts(&walls, &[[2, 1], [3, 2]]));
    assert!(cuts(&walls, &[[0, 0]]) && cuts(&walls, &[[4, 0]]));
    assert!(!cuts(&walls.with_open_outside(true), &[[2, 1], [2, 2]]));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn discs_fit_where_there_is_room_after_any_edits((mut walls, mut random) in scenes()) {
        for _ in 0..20 {
            let [column, row] = walls.tile_at(any_point(&walls, &mut random)).unwrap();
            walls.set_solid(column, row, !walls.is_solid_tile(column, row)).unwrap();
            let (point, size) = (any_point(&walls, &mut random), walls.tile_size());
            let room = room_at(&walls, point).min(40.0 * size);
            prop_assert_eq!(walls.fits(point, room * 0.999), room > 0.0);
            prop_assert!(room == 40.0 * size || !walls.fits(point, room + 0.002 * size));
        }
    }

    #[test]
    fn no_free_place_is_much_nearer_than_the_nearest((walls, mut random) in scenes()) {
        let size = walls.tile_size();
        let (point, radius) = (any_point(&walls, &mut random), random.between(0.0, 1.5) * size);
        let found = walls.nearest_free(point, radius);
        prop_assert!(found.is_none_or(|place| walls.fits(place, radius) && room_at(&walls, place) > radius - 0.001 * size));
        let bound = found.map_or(f32::INFINITY, |place| apart(place, point)) - if radius > size / 2.0 { size } else { size / 10.0 };
        for _ in 0..300 {
            let other = any_point(&walls, &mut random);
            prop_assert!(!walls.fits(other, radius) || apart(other, point) >= bound, "{other:?} beats {found:?}");
        }
    }

    #[test]
    fn cutting_off_is_what_building_would_do((walls, mut random) in scenes()) {
        let mut points = |count| (0..count).map(|_| any_point(&walls, &mut random)).collect::<Vec<_>>();
        let (spawns, goals) = (points(3), points(2));
        let planned: Vec<_> = points(12).into_iter().filter_map(|point| walls.tile_at(point)).collect();
        let mut built = walls.clone();
        planned.iter().for_each(|&[column, row]| built.set_solid(column, row, true).unwrap());
        let (before, after) = (plain_distances(&walls, &goals), plain_distances(&built, &goals));
        let is_cut = spawns.iter().map(|&spawn| tile_of(&walls, spawn)).any(|tile| before.contains_key(&tile) && !after.contains_key(&tile));
        prop_assert_eq!(walls.would_cut_off(&planned, &spawns, &goals), Ok(is_cut));
    }
}

#[test]
fn a_setting_that_changes_nothing_keeps_the_revision() {
    let walls = drawn(&[".#", ".."]);
    let same = walls.clone().with_origin([0.0, -0.0]).unwrap().with_open_outside(false);
    assert_eq!(same.revision(), walls.revision());
    assert_ne!(same.with_open_outside(true).revision(), walls.revision());
}
