//! What only a `World` can do to a field: save it, load it and hand it a goal that cannot be refused.

use glam::Vec2;
use serde::Serialize;

use super::{FieldOptions, FlowField};
use crate::random::Random;
use crate::tiles::Walls;

fn rooms() -> Walls {
    Walls::from_fn(14, 12, 10.0, |column, row| (6..9).contains(&column) && row > 3).unwrap()
}

fn half_built(walls: &Walls, clearance: f32, calls: usize) -> FlowField {
    let options = FieldOptions::default().clearance(clearance).work_per_step(12);
    let mut field = FlowField::with_options(walls, &[[25.0, 25.0]], options).unwrap();
    field.set_goals(walls, &[[115.0, 95.0], [3.0, 117.0]]).unwrap();
    (0..calls).for_each(|_| field.advance(walls));
    field
}

fn saved(state: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(state).unwrap()
}

#[test]
fn a_field_saved_at_any_moment_resumes_exactly() {
    let walls = rooms();
    for calls in 0..40 {
        let mut live = half_built(&walls, 8.0, calls);
        let mut loaded: FlowField = postcard::from_bytes(&saved(&live)).unwrap();
        for _ in calls..40 {
            live.advance(&walls);
            loaded.advance(&walls);
            assert_eq!(saved(&live), saved(&loaded));
        }
        assert!(loaded.is_current(&walls));
    }
}

#[test]
fn a_damaged_field_is_refused_or_harmless() {
    let (mut random, mut accepted) = (Random::new(1), 0);
    for round in 0..200 {
        let walls = rooms().with_open_outside(round % 3 == 0);
        let sound = saved(&half_built(&walls, [0.0, 8.0][round % 2], random.below(30) as usize));
        for _ in 0..20 {
            let mut bytes = sound.clone();
            for _ in 0..=random.below(4) {
                bytes[random.below(sound.len() as u32) as usize] ^= 1 << random.below(8);
            }
            let Ok(mut field) = postcard::from_bytes::<FlowField>(&bytes) else { continue };
            accepted += 1;
            for _ in 0..2 {
                for point in (0..50).map(|_| random.in_circle([70.0, 60.0], 120.0)) {
                    assert_eq!(field.remaining(point).is_some(), field.distance(point).is_some());
                    assert!(field.direction(point).is_none_or(|direction| Vec2::from(direction).is_normalized()));
                }
                field.finish(&walls);
            }
        }
    }
    assert!((100..3_900).contains(&accepted), "{accepted} of 4,000 were accepted");
}

#[test]
fn agents_come_as_near_as_they_can_to_a_goal_out_of_reach() {
    let walls = rooms();
    let mut field = FlowField::new(&walls, &[[25.0, 25.0]]).unwrap();
    let goals = [([88.0, 95.0], [93.0, 95.0]), ([1e30, 75.0], [137.0, 75.0]), ([f32::NAN, -40.0], [3.0, 3.0])];
    for (goal, nearest) in goals {
        field.chase(&[goal]);
        field.finish(&walls);
        let end = (0..500).fold([25.0, 95.0], |point, _| {
            walls.slide(point, Vec2::from(point) + Vec2::from(field.direction(point).unwrap()), 3.0)
        });
        assert!(Vec2::from(end).distance(nearest.into()) < 5.0, "{end:?} for {goal:?}");
    }
}

#[test]
fn a_heading_says_whether_it_ends_at_a_goal() {
    let field = FlowField::new(&rooms(), &[[52.0, 95.0]]).unwrap();
    let [in_sight, hidden] = [[22.0, 55.0], [95.0, 95.0]].map(|point| field.heading(point).unwrap());
    assert_eq!((in_sight.offset, in_sight.is_goal, hidden.is_goal), ([30.0, 40.0], true, false));
}
