use glam::Vec2;
use proptest::prelude::*;

use crate::maps::*;

#[test]
fn a_hit_says_where_and_what() {
    let walls = drawn(&["....#", "....#"]);
    let hit = walls.cast([5.0, 10.0], [100.0, 10.0], 2.0).unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal), (33.0, [40.0, 10.0], [-1.0, 0.0]));
    assert_eq!(walls.cast([5.0, 5.0], [f32::INFINITY, 5.0], 0.0).unwrap().tile, Some([4, 0]));
    let edge = walls.cast([5.0, 5.0], [-9.0, 5.0], 0.0).unwrap();
    assert_eq!((edge.distance, edge.normal, edge.tile), (5.0, [1.0, 0.0], None));
}

#[test]
fn edges_count() {
    let walls = drawn(&["...", ".#.", "..."]);
    assert_eq!(walls.cast([15.0, 15.0], [25.0, 15.0], 0.0).unwrap().distance, 0.0);
    assert_eq!(walls.cast([5.0, 15.0], [10.0, 15.0], 0.0).unwrap().distance, 5.0);
    assert_eq!(walls.cast([25.0, 15.0], [20.0, 15.0], 0.0).unwrap().distance, 5.0);
    assert!(!walls.line_of_sight([5.0, 20.0], [25.0, 20.0]) && walls.line_of_sight([5.0, 20.01], [25.0, 20.01]));
    assert!(!drawn(&[".#", "#."]).line_of_sight([3.0, 1.0], [17.0, 19.0]));
    assert_eq!(walls.cast([5.0, 15.0], [f32::NAN, 15.0], 0.0), None);
}

#[test]
fn a_cast_from_far_outside_finds_the_map() {
    let walls = drawn(&["...", ".#.", "..."]).with_open_outside(true);
    assert_eq!(walls.cast([-1e9, 15.0], [1e9, 15.0], 0.0).unwrap().point, [10.0, 15.0]);
    assert_eq!(walls.cast([-1e9, 5.0], [1e9, 5.0], 1.0), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cast_stops_at_the_first_touch((walls, mut random) in scenes()) {
        let size = walls.tile_size();
        for _ in 0..6 {
            let from = free_point(&walls, &mut random);
            let reach = [0.2, 2.0, 30.0][random.below(3) as usize] * size;
            let (to, radius) = (random.in_circle(from, reach), [0.0, 0.1, 0.5, 2.2][random.below(4) as usize] * size);
            let hit = walls.cast(from, to, radius);
            let at = |distance: f32| (Vec2::from(from) + (Vec2::from(to) - Vec2::from(from)).normalize() * distance).to_array();
            let free = hit.map_or(apart(from, to), |hit| hit.distance);
            for sample in (0..50).filter(|_| free > 0.01 * size) {
                let room = room_at(&walls, at(free * sample as f32 / 50.0));
                prop_assert!(room > 0.0 && room > radius - 0.001 * size);
            }
            if let Some(hit) = hit {
                prop_assert!(room_at(&walls, at(hit.distance)) < radius + 0.001 * size && room_at(&walls, hit.point) < 0.001 * size);
                let center = Vec2::from(hit.point) + Vec2::from(hit.normal) * radius;
                prop_assert!(hit.distance == 0.0 || apart(center.into(), at(hit.distance)) < 0.002 * size);
            }
        }
    }
}
