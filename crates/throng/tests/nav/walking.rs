//! Single discs that follow a field and slide on the walls.

use glam::Vec2;
use proptest::prelude::*;
use throng::nav::{FieldOptions, FlowField};
use throng::tiles::Walls;

use crate::maps::*;

/// The points of a walk at a tenth of a tile a step. It is an error not to come within reach of a goal.
pub(crate) fn walk(walls: &Walls, field: &FlowField, start: [f32; 2], radius: f32) -> Result<Vec<[f32; 2]>, String> {
    let stride = walls.tile_size() / 10.0;
    let mut way = vec![start];
    for _ in 0..5_000 {
        let point = way[way.len() - 1];
        if field.goals().iter().any(|&goal| apart(point, goal) <= 1.5 * radius + stride) {
            return Ok(way);
        }
        let direction = field.direction(point).ok_or_else(|| format!("no direction at {point:?}"))?;
        assert!(Vec2::from(direction).is_normalized());
        way.push(walls.slide(point, Vec2::from(point) + Vec2::from(direction) * stride, radius));
    }
    Err(format!("from {start:?} to {:?}, stuck at {:?}", field.goals(), &way[way.len() - 3..]))
}

fn length_of(way: &[[f32; 2]]) -> f32 {
    way.windows(2).map(|step| apart(step[0], step[1])).sum()
}

fn field_for(walls: &Walls, goal: [f32; 2], radius: f32) -> FlowField {
    FlowField::with_options(walls, &[goal], FieldOptions::default().clearance(radius)).unwrap()
}

#[test]
fn whoever_plainly_sees_the_goal_heads_straight_for_it() {
    let walls = Walls::from_fn(120, 120, 10.0, |column, row| column % 17 == 3 && row % 13 == 5).unwrap();
    let goal = [612.0, 637.0];
    let field = FlowField::new(&walls, &[goal]).unwrap();
    let points = tiles(&walls).map(|[column, row]| walls.tile_center(column, row).map(|value| value + 3.0));
    let in_sight: Vec<_> = points.filter(|&point| walls.cast(point, goal, 12.0).is_none()).collect();
    assert!(in_sight.len() > 5_000);
    for point in in_sight {
        let straight = (Vec2::from(goal) - Vec2::from(point)).normalize();
        assert!(apart(field.direction(point).unwrap(), straight.into()) < 1e-5, "at {point:?}");
    }
    assert_eq!(field.direction(goal), None);
}

#[test]
fn the_way_round_a_wall_is_nearly_taut() {
    let walls = Walls::from_fn(60, 60, 10.0, |column, row| column == 30 && row < 40).unwrap();
    let goal = [555.0, 285.0];
    let field = FlowField::new(&walls, &[goal]).unwrap();
    for start in [[15.0, 295.0], [155.0, 25.0], [25.0, 385.0]] {
        let taut = apart(start, [300.0, 400.0]) + 10.0 + apart([310.0, 400.0], goal);
        let walked = length_of(&walk(&walls, &field, start, 2.0).unwrap());
        assert!(walked < 1.015 * taut, "{walked} against {taut}");
    }
}

#[test]
fn dear_ground_is_avoided_where_that_pays() {
    let crosses = |mud: &str| {
        let walls = drawn(&[mud, mud, mud, "........."]);
        let way = walk(&walls, &FlowField::new(&walls, &[[85.0, 5.0]]).unwrap(), [5.0, 5.0], 2.0).unwrap();
        way.iter().any(|point| (40.0..50.0).contains(&point[0]) && point[1] < 25.0)
    };
    assert!(crosses("....2...."));
    assert!(!crosses("....9...."));
}

#[test]
fn a_wide_agent_takes_the_first_door_that_it_fits() {
    // Doors 1, 2, 3 and 4 tiles wide.
    let doors = [3..4, 8..10, 14..17, 21..25];
    let walls =
        Walls::from_fn(30, 15, 10.0, |column, row| row == 7 && !doors.iter().any(|door| door.contains(&column)))
            .unwrap();
    for (radius, door) in [(4.0, 0), (5.0, 0), (6.0, 1), (10.0, 1), (14.0, 2), (19.0, 3)] {
        let way = walk(&walls, &field_for(&walls, [35.0, 115.0], radius), [35.0, 35.0], radius).unwrap();
        let crossing = way.iter().find(|point| point[1] > 75.0).unwrap();
        assert!(doors[door].contains(&((crossing[0] / 10.0) as u32)), "radius {radius} crossed at {crossing:?}");
    }
    assert_eq!(field_for(&walls, [35.0, 115.0], 21.0).direction([35.0, 35.0]), None);
}

#[test]
fn an_agent_in_too_tight_a_place_is_led_back() {
    let walls = drawn(&["......#####", "......#...#", "......#.#.#", "........#.#", "......#####"]);
    for clearance in [8.0, 13.0] {
        walk(&walls, &field_for(&walls, [25.0, 25.0], clearance), [95.0, 35.0], 3.0).unwrap();
    }
}

#[test]
fn an_open_outside_is_ground_like_any_other() {
    let walls = drawn(&["#####", "#...#", "#....", "#####"]).with_open_outside(true);
    let points = [[15.0, 15.0], [-300.0, 20.0], [400.0, -250.0], [25.0, -14.0], [-30.0, 500.0]];
    for goal in points {
        let field = FlowField::new(&walls, &[goal]).unwrap();
        for start in points {
            let way = walk(&walls, &field, start, 3.0).unwrap();
            assert!(length_of(&way) < apart(start, goal) + 150.0);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_walk_arrives((mut walls, mut random) in scenes(), goals in 1..3, muddy: bool) {
        if muddy {
            add_mud(&mut walls, &mut random);
        }
        let radius = [0.0, 0.125, 0.3, 0.5, 0.6, 1.0, 1.3, 1.9][random.below(8) as usize] * walls.tile_size();
        let goals: Vec<_> = (0..goals).filter_map(|_| walls.nearest_free(free_point(&walls, &mut random), radius)).collect();
        let field = FlowField::with_options(&walls, &goals, FieldOptions::default().clearance(radius)).unwrap();
        // A wide disc fits in nooks that a field, which wants a square of free tiles, has no way into.
        let is_roomy = |point| radius <= walls.tile_size() / 2.0 || walls.fits(point, 1.5 * (radius + walls.tile_size()));
        for _ in 0..10 {
            let start = free_point(&walls, &mut random);
            if let Some(distance) = field.distance(start) && is_roomy(start) && goals.iter().all(|&goal| is_roomy(goal)) {
                let way = walk(&walls, &field, start, radius).map_err(|fault| TestCaseError::fail(format!("{fault}, radius {radius}")))?;
                prop_assert!(length_of(&way) < 1.15 * distance + 2.0 * walls.tile_size());
            }
        }
    }
}
