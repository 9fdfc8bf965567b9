use glam::Vec2;
use proptest::prelude::*;

use crate::maps::*;

#[test]
fn a_disc_keeps_its_whole_speed_along_a_wall() {
    let walls = drawn(&["........", "########"]);
    let mut point = [5.0, 7.0];
    for step in 1..=100 {
        point = walls.slide(point, [point[0] + 0.7, point[1] + 2.0], 3.0);
        assert!(apart(point, [5.0 + 0.7 * step as f32, 7.0]) < 0.01, "{point:?} at step {step}");
    }
}

#[test]
fn a_disc_rolls_round_a_corner() {
    let walls = drawn(&["....", "....", "..#.", "...."]);
    let mut point = [10.0, 19.0];
    for _ in 0..60 {
        let next = walls.slide(point, [point[0] + 0.5, point[1]], 4.0);
        assert!(apart(point, next) <= 0.51 && next[0] > point[0]);
        point = next;
    }
    assert!(point[0] > 30.0 && (point[1] - 16.0).abs() < 0.01, "{point:?}");
}

#[test]
fn nothing_passes_between_diagonal_tiles() {
    let walls = drawn(&[".#", "#."]);
    for radius in [0.0, 1e-6, 2.0, 5.0, 40.0] {
        for far in [10.0, 10.001, 15.0, 1e9, f32::INFINITY] {
            assert_eq!(walls.tile_at(walls.slide([5.0, 5.0], [far, far], radius)), Some([0, 0]));
        }
    }
}

#[test]
fn a_gap_admits_a_disc_of_its_own_width_and_no_wider() {
    let walls = drawn(&[".........", ".........", ".........", "####.####", ".........", ".........", "........."]);
    for speed in [0.3, 2.0, 50.0] {
        let pushed =
            |radius| (0..300).fold([43.0, 15.0], |point, _| walls.slide(point, [point[0], point[1] + speed], radius));
        assert!(pushed(5.0)[1] > 60.0);
        for radius in [5.05, 6.0, 14.0] {
            assert!(pushed(radius)[1] < 30.0 && walls.fits(pushed(radius), radius), "radius {radius}, speed {speed}");
        }
    }
}

#[test]
fn a_disc_can_leave_a_corridor_that_is_too_narrow() {
    let walls = drawn(&["####...", ".......", "####..."]);
    let end = (0..100).fold([15.0, 13.0], |point, _| walls.slide(point, [point[0] + 1.0, point[1] + 0.1], 8.0));
    assert!(end[0] > 60.0, "{end:?}");
}

#[test]
fn a_centre_that_is_built_on_is_put_out_on_the_nearest_side() {
    let mut walls = drawn(&["...", "...", "..."]);
    walls.set_solid(1, 1, true).unwrap();
    assert!(apart(walls.slide([18.0, 14.0], [18.0, 14.0], 2.0), [22.0, 14.0]) < 0.01);
    assert_eq!(drawn(&["#"]).slide([5.0, 5.0], [6.0, 5.0], 2.0), [5.0, 5.0]);
}

#[test]
fn odd_numbers_do_no_harm() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, -1.0, 0.0, 5.0];
    for open in [false, true] {
        let walls = drawn(&["..#", "..."]).with_open_outside(open);
        assert_eq!(walls.slide([5.0, 5.0], [f32::NAN, 6.0], 1.0), [5.0, 5.0]);
        for [a, b, radius] in odd.iter().flat_map(|&a| odd.iter().flat_map(move |&b| odd.map(|radius| [a, b, radius])))
        {
            let end = walls.slide([5.0, 5.0], [a, b], radius);
            assert!(Vec2::from(end).is_finite() && !walls.is_solid(end), "to {a}, {b} with radius {radius}");
            assert!(!walls.is_solid(walls.slide([a, b], [5.0, 5.0], radius)) || !Vec2::new(a, b).is_finite());
            assert!(walls.cast([a, b], [25.0, 5.0], radius).is_none_or(|hit| hit.distance >= 0.0));
            assert!(walls.nearest_free([a, b], radius).is_none_or(|place| !walls.is_solid(place)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_push_gets_a_centre_through_a_wall((walls, mut random) in scenes()) {
        let size = walls.tile_size();
        let radius = [0.0, 0.01, 0.125, 0.5, 0.7, 2.5][random.below(6) as usize] * size;
        let mut point = free_point(&walls, &mut random);
        for _ in 0..12 {
            let length = [0.0, 0.05, 0.4, 1.0, 3.0, 1e6][random.below(6) as usize];
            let direction = if random.unit() < 0.3 { Vec2::from(random.direction()).round().normalize() } else { random.direction().into() };
            let end = walls.slide(point, Vec2::from(point) + direction * length * size, radius);
            prop_assert!(!walls.is_solid(end));
            // Going through a wall would end far off by the way round it.
            let way = plain_distances(&walls, &[point]).get(&tile_of(&walls, end)).copied();
            let fitted = walls.fits(point, radius);
            let longest = 2.0 + 1.5 * length + if fitted { 0.0 } else { 6.0 * radius / size };
            prop_assert!(way.is_some_and(|way| way <= longest.into()), "{point:?} to {end:?} is {way:?}");
            if walls.tile_at(end).is_none() {
                break;
            }
            prop_assert!(!fitted || room_at(&walls, end) > radius - 0.002 * size, "{point:?} to {end:?}");
            point = end;
        }
    }

    #[test]
    fn a_move_that_touches_nothing_is_exact((walls, mut random) in scenes()) {
        for _ in 0..30 {
            let (from, size) = (free_point(&walls, &mut random), walls.tile_size());
            let (to, radius) = (random.in_circle(from, 2.0 * size), random.unit() * size);
            if walls.cast(from, to, radius + 0.002 * size).is_none() {
                prop_assert_eq!(walls.slide(from, to, radius), to);
            }
        }
    }
}
