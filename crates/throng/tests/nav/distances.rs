use proptest::prelude::*;
use throng::Error;
use throng::nav::{FieldOptions, FlowField};

use crate::maps::*;

#[test]
fn no_corner_is_cut() {
    let across = |rows: &[&str]| FlowField::new(&drawn(rows), &[[15.0, 15.0]]).unwrap().distance([5.0, 5.0]);
    assert_eq!(across(&[".#", ".."]), Some(20.0));
    assert_eq!(across(&[".#", "#."]), None);
}

#[test]
fn bad_goals_and_options_are_refused() {
    let walls = drawn(&[".#", ".."]);
    assert!(matches!(FlowField::new(&walls, &[[15.0, 5.0]]), Err(Error::InWall { point: [15.0, 5.0], .. })));
    assert!(matches!(FlowField::new(&walls, &[[-1.0, 5.0]]), Err(Error::InWall { .. })));
    assert!(matches!(
        FlowField::new(&walls, &[[5.0, 5.0], [f32::NAN, 5.0]]),
        Err(Error::BadNumber { item: Some(1), .. })
    ));
    let clearances = [-1.0, f32::NAN, 151.0].map(|clearance| FieldOptions::default().clearance(clearance));
    for options in clearances.into_iter().chain([FieldOptions::default().work_per_step(0)]) {
        assert!(matches!(FlowField::with_options(&walls, &[[5.0, 5.0]], options), Err(Error::BadNumber { .. })));
    }
    let mut field = FlowField::new(&walls, &[[5.0, 5.0]]).unwrap();
    assert!(field.set_goals(&walls, &[[5.0, 15.0], [15.0, 5.0]]).is_err());
    assert!(field.goals() == [[5.0, 5.0]] && field.is_current(&walls));
}

#[test]
fn some_points_have_no_way() {
    let walls = drawn(&[".#."]);
    let field = FlowField::new(&walls, &[[5.0, 5.0]]).unwrap();
    for point in [[15.0, 5.0], [25.0, 5.0], [-1.0, 5.0], [1e30, 5.0], [f32::NAN, 5.0]] {
        assert_eq!((field.distance(point), field.remaining(point), field.direction(point)), (None, None, None));
    }
    assert_eq!(FlowField::new(&walls, &[]).unwrap().distance([5.0, 5.0]), None);
    assert_eq!(FlowField::new(&walls.with_open_outside(true), &[[5.0, 5.0]]).unwrap().direction([f32::NAN, 5.0]), None);
}

#[test]
fn what_remains_falls_with_every_step() {
    let walls = drawn(&["......", "#####.", "..3...", ".#####", "......"]);
    let field = FlowField::new(&walls, &[[55.0, 45.0]]).unwrap();
    let way = crate::walking::walk(&walls, &field, [3.0, 4.0], 2.0).unwrap();
    let remaining: Vec<f32> = way.iter().map(|&point| field.remaining(point).unwrap()).collect();
    let overtaken = remaining.windows(6).position(|steps| steps[5] >= steps[0]);
    assert_eq!(overtaken, None, "{remaining:?}");
    assert!(field.remaining([12.0, 5.0]) > field.remaining([12.1, 5.0]));
    assert_eq!(field.remaining([55.0, 45.0]), Some(0.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn distances_are_those_of_a_plain_search((mut walls, mut random) in scenes(), goals in 1..4, muddy: bool) {
        if muddy {
            add_mud(&mut walls, &mut random);
        }
        let goals: Vec<_> = (0..goals).map(|_| free_point(&walls, &mut random)).collect();
        let (field, plain) = (FlowField::new(&walls, &goals).unwrap(), plain_distances(&walls, &goals));
        for [column, row] in tiles(&walls) {
            let center = walls.tile_center(column, row);
            let ours = field.distance(center).map(|distance| distance / walls.tile_size());
            let plain = plain.get(&[column as i32, row as i32]).map(|&distance| distance as f32);
            prop_assert_eq!((ours.is_some(), field.remaining(center).is_some()), (plain.is_some(), plain.is_some()));
            prop_assert!(ours.zip(plain).is_none_or(|(ours, plain)| (ours - plain).abs() <= plain * 1e-5), "{ours:?}, {plain:?}");
        }
    }
}
