//! A whole crowd against a narrow door.

use std::ops::Range;

use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::tiles::Walls;
use throng::{Kind, Settings, Shape, Steering, Target, World};

const AGENTS: usize = 2_000;
const RADIUS: f32 = 8.0;
const WALL_X: f32 = 1_200.0;
/// Three agents wide.
const DOOR: Range<f32> = 576.0..624.0;

/// Runs the crowd until it is gone, and returns the share of it that used each third of the door.
fn pass(tile_size: f32, goal: [f32; 2]) -> [f32; 3] {
    let is_wall = |column, row| column as f32 * tile_size == WALL_X && !DOOR.contains(&(row as f32 * tile_size));
    let walls = Walls::from_fn((1_680.0 / tile_size) as u32, (1_200.0 / tile_size) as u32, tile_size, is_wall).unwrap();
    let mut world = World::new(Settings::default()).unwrap();
    world.set_walls(walls.clone());
    let field = world.add_field(&[Target::Point(goal)], FieldOptions::default()).unwrap();
    let kind = Kind::default().radius(RADIUS).speed(60.0).steering(Steering::Field(field)).despawns_on_arrival(true);
    let kind = world.add_kind(kind).unwrap();
    let mut outside = world.spawn_in(kind, AGENTS, Shape::rect([20.0, 20.0], [1_100.0, 1_180.0])).unwrap().to_vec();

    let (mut thirds, mut arrivals) = ([0; 3], 0);
    for _ in 0..20_000 {
        world.step(&Serial);
        outside.retain(|&agent| {
            let [x, y] = world.position(agent).expect("nobody arrives without passing the door");
            assert!(!walls.is_solid([x, y]));
            if x >= WALL_X {
                assert!(DOOR.contains(&y));
                thirds[((y - DOOR.start) / (2.0 * RADIUS)) as usize] += 1;
            }
            x < WALL_X
        });
        arrivals += world.events().arrivals().len();
        if world.is_empty() {
            break;
        }
    }
    assert_eq!((arrivals, world.len()), (AGENTS, 0));
    thirds.map(|count| count as f32 / AGENTS as f32)
}

#[test]
fn everybody_passes_a_door_of_three_tiles_by_its_whole_width() {
    let thirds = pass(16.0, [1_560.0, 600.0]);
    assert!(thirds.iter().all(|&share| share > 0.2), "{thirds:?}");
}

#[test]
fn everybody_passes_a_door_of_one_tile_to_a_goal_round_the_corner() {
    let thirds = pass(48.0, [1_400.0, 200.0]);
    assert!(thirds.iter().all(|&share| share > 0.2), "{thirds:?}");
}
