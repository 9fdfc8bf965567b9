//! Fields that follow moving goals and changing walls.

use proptest::prelude::*;
use throng::nav::{FieldOptions, FlowField};
use throng::tiles::Walls;

use crate::maps::*;

fn pillars() -> Walls {
    Walls::from_fn(64, 64, 10.0, |column, row| column % 8 == 4 && row % 8 == 4).unwrap()
}

fn slow_field(walls: &Walls) -> FlowField {
    FlowField::with_options(walls, &[[5.0, 5.0]], FieldOptions::default().work_per_step(500)).unwrap()
}

fn answers(walls: &Walls, field: &FlowField) -> Vec<(Option<f32>, Option<[f32; 2]>)> {
    tiles(walls)
        .map(|[x, y]| walls.tile_center(x, y))
        .map(|point| (field.distance(point), field.direction(point)))
        .collect()
}

#[test]
fn readers_see_the_old_field_until_the_new_one_is_whole() {
    let mut walls = pillars();
    let mut field = slow_field(&walls);
    let old = answers(&walls, &field);
    walls.set_solid(1, 1, true).unwrap();
    let mut calls = 0;
    while !field.is_current(&walls) {
        assert_eq!(answers(&walls, &field), old);
        field.advance(&walls);
        calls += 1;
    }
    assert!((8..16).contains(&calls), "4,096 tiles took {calls} calls of 500");
    assert_eq!(field.distance([15.0, 15.0]), None);
}

#[test]
fn agents_in_sight_turn_at_once() {
    let walls = pillars();
    let mut field = slow_field(&walls);
    field.set_goals(&walls, &[[5.0, 25.0]]).unwrap();
    assert_eq!(field.direction([25.0, 25.0]), Some([-1.0, 0.0]));
}

#[test]
fn constant_change_neither_starves_the_field_nor_allocates() {
    let mut walls = pillars();
    let mut field = slow_field(&walls);
    let mut follow = |step: u32| {
        let goal = [5.0 + 10.0 * (step % 64) as f32, 5.0];
        walls.set_solid(30, 30, step.is_multiple_of(2)).unwrap();
        field.set_goals(&walls, &[goal]).unwrap();
        field.advance(&walls);
        assert!(step % 64 < 32 || field.distance(goal).unwrap() < 320.0, "at step {step}");
    };
    (0..20).for_each(&mut follow);
    assert_eq!(throng_alloc::allocated_by(|| (20..300).for_each(&mut follow)), 0);
}

#[test]
fn a_goal_that_is_built_on_still_draws_agents() {
    let mut walls = pillars();
    let mut field = FlowField::new(&walls, &[[9.0, 9.0]]).unwrap();
    walls.set_solid(0, 0, true).unwrap();
    field.finish(&walls);
    let way = crate::walking::walk(&walls, &field, [305.0, 205.0], 4.0);
    assert!(way.is_ok(), "{way:?}");
}

#[test]
fn other_walls_can_take_over_in_the_middle_of_a_search() {
    let (walls, other) = (pillars(), drawn(&["...", "##."]));
    let mut field = slow_field(&walls);
    field.set_goals(&walls, &[[25.0, 15.0]]).unwrap();
    field.advance(&walls);
    field.advance(&other);
    assert_eq!(field.distance([5.0, 5.0]), Some(30.0));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_field_built_in_steps_is_the_one_built_at_once((mut walls, mut random) in scenes(), work in 1..200_u32) {
        let options = FieldOptions::default().clearance(random.unit() * 1.5 * walls.tile_size()).work_per_step(work);
        let mut field = FlowField::with_options(&walls, &[], options.clone()).unwrap();
        for _ in 0..8 {
            let (column, row) = (random.below(walls.columns()), random.below(walls.rows()));
            walls.set_solid(column, row, false).unwrap();
            walls.set_cost(column, row, 4).unwrap();
            field.set_goals(&walls, &[free_point(&walls, &mut random)]).unwrap();
            field.advance(&walls);
        }
        while !field.is_current(&walls) {
            field.advance(&walls);
        }
        let at_once = FlowField::with_options(&walls, field.goals(), options).unwrap();
        prop_assert_eq!(answers(&walls, &field), answers(&walls, &at_once));
    }
}
