//! Obstacles and water, against plain geometry.

use throng::nav::{FieldOptions, FlowField};
use throng::random::Random;
use throng::tiles::{Obstacle, ObstacleId, Walls};
use throng::{Error, Shape};

type Point = [f32; 2];

fn open_map(side: u32, tile: f32) -> Walls {
    Walls::from_fn(side, side, tile, |_, _| false).unwrap()
}

fn gap(a: Point, b: Point) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

fn lerp(a: Point, b: Point, share: f32) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

fn side_of([a, b]: [Point; 2], point: Point) -> f64 {
    let offset = |to: Point, axis: usize| f64::from(to[axis]) - f64::from(a[axis]);
    offset(b, 0) * offset(point, 1) - offset(b, 1) * offset(point, 0)
}

/// The plain twin of an obstacle: every point within `radius` of some lines, and what those close round.
struct Plain {
    lines: Vec<[Point; 2]>,
    radius: f32,
    stops_shots: bool,
}

impl Plain {
    /// Negative inside.
    fn distance(&self, point: Point) -> f32 {
        let to_line = |&[a, b]: &[Point; 2]| {
            let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
            gap(point, lerp(a, b, (along / (gap(a, b) * gap(a, b)).max(1e-20)).clamp(0.0, 1.0)))
        };
        let is_crossed = |&&[a, b]: &&[Point; 2]| {
            (a[1] <= point[1]) != (b[1] <= point[1]) && (side_of([a, b], point) > 0.0) == (b[1] > a[1])
        };
        let is_inside = self.lines.len() > 1 && self.lines.iter().filter(is_crossed).count() % 2 == 1;
        let distance = self.lines.iter().map(to_line).fold(f32::INFINITY, f32::min) - self.radius;
        if is_inside { -distance } else { distance }
    }
}

/// An obstacle of any form, with its twin.
fn any_obstacle(random: &mut Random, position: Point) -> (Obstacle, Plain) {
    let (size, angle, stops_shots) = (random.between(2.0, 30.0), random.between(-4.0, 4.0), random.below(4) > 0);
    let (form, thickness) = (random.below(4), random.between(0.0, 5.0).floor());
    let corners: Vec<Point> = match form {
        0 => vec![[0.0; 2]; 2],
        1 => vec![[-size, 1.0], [size, 1.0]],
        2 => vec![[0.0, 0.0], [size, 0.0], [size, thickness + 0.5], [0.0, thickness + 0.5]],
        _ => {
            let count = 3 + random.below(40);
            let spoke = |turn: f32, length: f32| [length * libm::cosf(turn), -length * libm::sinf(turn)];
            let turns = (0..count).map(|corner| std::f32::consts::TAU * corner as f32 / count as f32);
            turns.map(|turn| spoke(turn, size * random.between(0.3, 1.0))).collect()
        }
    };
    let (obstacle, radius) = match form {
        0 => (Obstacle::new(Shape::circle([0.0; 2], size / 2.0)), size / 2.0),
        1 => (Obstacle::new(Shape::capsule(corners[0], corners[1], thickness)), thickness),
        2 => (Obstacle::new(Shape::rect(corners[0], corners[2])), 0.0),
        _ => (Obstacle::polygon(corners.iter().copied()), 0.0),
    };
    let (sin, cos) = libm::sincosf(angle);
    let at = |place: usize| {
        let [x, y] = corners[place % corners.len()];
        [position[0] + x * cos - y * sin, position[1] + x * sin + y * cos]
    };
    let lines = (0..if form < 2 { 1 } else { corners.len() }).map(|place| [at(place), at(place + 1)]).collect();
    (obstacle.position(position).angle(angle).stops_shots(stops_shots), Plain { lines, radius, stops_shots })
}

/// An open outside, into which some obstacles reach in every other scene.
fn scene(random: &mut Random, round: u32) -> (Walls, Vec<Plain>) {
    let (mut walls, spread) = (open_map(24, 9.7).with_open_outside(true), [80.0, 170.0][round as usize % 2]);
    let add = |_| {
        let position = random.in_circle([116.0; 2], spread);
        let (obstacle, plain) = any_obstacle(random, position);
        walls.add_obstacle(obstacle).unwrap();
        plain
    };
    let plains = (0..14).map(add).collect();
    (walls, plains)
}

fn distance<'a>(plains: impl IntoIterator<Item = &'a Plain>, point: Point) -> f32 {
    plains.into_iter().map(|plain| plain.distance(point)).fold(f32::INFINITY, f32::min)
}

#[test]
fn points_and_discs_meet_the_true_outline() {
    let (mut random, mut inside) = (Random::new(1), 0);
    for round in 0..20 {
        let (walls, plains) = scene(&mut random, round);
        for _ in 0..500 {
            let (point, radius) = (random.in_circle([116.0; 2], 150.0), random.between(0.0, 7.0));
            let room = distance(&plains, point);
            assert!(room.abs() < 1e-3 || walls.is_solid(point) == (room < 0.0), "{point:?}");
            assert!((room - radius).abs() < 1e-2 || walls.fits(point, radius) == (room > radius), "{point:?}");
            assert!(walls.obstacle_at(point).is_none_or(|id| plains[id.0 as usize].distance(point) < 1e-3));
            let free = walls.nearest_free(point, radius).unwrap();
            assert!(distance(&plains, free) > radius - 1e-2 && gap(free, point) < 70.0, "{point:?} to {free:?}");
            inside += usize::from(room < 0.0);
        }
    }
    assert!(inside > 300, "{inside}");
}

#[test]
fn a_cast_stops_at_the_first_touch_and_sight_passes_what_is_low() {
    let (mut random, mut hits) = (Random::new(2), 0);
    for round in 0..16 {
        let (walls, plains) = scene(&mut random, round);
        for _ in 0..120 {
            let [from, to] = [(); 2].map(|()| random.in_circle([116.0; 2], 150.0));
            let radius = random.between(-3.0, 6.0).max(0.0);
            let hit = walls.cast(from, to, radius);
            let end = hit.map_or(1.0, |hit| hit.distance / gap(from, to));
            let along = |end: f32| (0..60).map(move |sample| lerp(from, to, end * sample as f32 / 60.0));
            assert!(end == 0.0 || along(end).all(|point| distance(&plains, point) > radius - 1e-2));
            if let Some(hit) = hit {
                let (plain, center) = (&plains[hit.obstacle.unwrap().0 as usize], lerp(from, to, end));
                assert!(plain.distance(center) < radius + 1e-2 && hit.tile.is_none());
                let out = [0, 1].map(|axis| hit.point[axis] + hit.normal[axis] * radius);
                assert!(end == 0.0 || plain.distance(hit.point).abs() < 1e-2 && gap(out, center) < 1e-2);
                hits += 1;
            }
            let crosses = |&line: &[Point; 2]| {
                side_of(line, from) * side_of(line, to) < 0.0
                    && side_of([from, to], line[0]) * side_of([from, to], line[1]) < 0.0
            };
            let tall = || plains.iter().filter(|plain| plain.stops_shots);
            let least = along(1.0).chain([to]).map(|point| distance(tall(), point)).fold(f32::INFINITY, f32::min);
            let is_hidden = least < -1e-2 || tall().flat_map(|plain| &plain.lines).any(crosses);
            assert!(if walls.line_of_sight(from, to) { !is_hidden } else { least < gap(from, to) / 100.0 });
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_disc_that_slides_never_ends_in_an_obstacle_or_a_wall() {
    let (mut random, mut touches) = (Random::new(3), 0);
    for round in 0..16 {
        let (mut walls, plains) = scene(&mut random, round);
        (0..30).for_each(|_| walls.set_solid(random.below(24), random.below(24), true).unwrap());
        for _ in 0..30 {
            let (radius, stride) = (random.between(-1.0, 7.0).max(0.0), [0.7, 3.0, 40.0][random.below(3) as usize]);
            let mut at = walls.nearest_free(random.in_circle([116.0; 2], 150.0), radius).unwrap();
            let goal = plains[random.below(14) as usize].lines[0][0];
            for _ in 0..80 {
                let to = random.in_circle(lerp(at, goal, stride / gap(at, goal).max(1e-3)), stride / 2.0);
                let end = walls.slide(at, to, radius);
                assert!(!walls.is_solid(end) && distance(&plains, end) > radius - 2e-2, "{at:?} {to:?} {radius}");
                assert!(gap(at, end) < 2.0 * gap(at, to) + 1e-2, "{at:?} to {to:?} gave {end:?}, radius {radius}");
                touches += usize::from(end != to);
                at = end;
            }
        }
    }
    assert!(touches > 5_000, "{touches}");
}

#[test]
fn nothing_leaves_a_pen_of_thin_lines() {
    let corners = [[41.0, 47.0], [130.0, 20.0], [90.0, 80.0], [150.0, 150.0], [40.0, 130.0]];
    let line = |place: usize| Obstacle::new(Shape::capsule(corners[place], corners[(place + 1) % 5], 0.0));
    let (inside, mut random) = (Shape::polygon(corners).unwrap(), Random::new(4));
    for walls in [open_map(20, 10.0), open_map(8, 10.0).with_open_outside(true)] {
        let walls = walls.with_obstacles((0..5).map(line)).unwrap();
        for radius in [0.0, 0.1, 4.0] {
            let mut at = [70.0, 80.0];
            for turn in 0..1500 {
                let to = if turn % 5 == 0 { corners[random.below(5) as usize] } else { random.in_circle(at, 90.0) };
                at = walls.slide(at, to, radius);
                assert!(inside.contains(at), "{at:?}, radius {radius}");
                assert!(!walls.line_of_sight(at, random.in_circle([400.0, 80.0], 200.0)));
            }
        }
    }
}

#[test]
fn a_disc_slides_along_a_slant_and_round_a_circle() {
    let mut walls = open_map(40, 10.0);
    walls.add_obstacle(Obstacle::new(Shape::turned_rect([100.0, 100.0], [90.0, 2.0], [1.0, 1.0]))).unwrap();
    walls.add_obstacle(Obstacle::new(Shape::circle([300.0, 300.0], 33.0))).unwrap();
    for radius in [0.5, 4.0, 12.0] {
        let offset = (2.0 + radius) * std::f32::consts::SQRT_2;
        let end = (0..60).fold([70.0, 70.0 + offset], |at, _| walls.slide(at, [at[0] + 1.0, at[1]], radius));
        assert!(gap(end, [100.0, 100.0 + offset]) < 0.05, "{end:?}");
        let end = (0..140).fold([250.0, 290.0], |at, _| walls.slide(at, [at[0] + 1.0, at[1]], radius));
        assert!(end[0] > 333.0 && (end[1] - (267.0 - radius)).abs() < 0.1, "{end:?}");
    }
}

#[test]
fn edits_leave_what_a_load_works_out_anew() {
    let (mut random, mut walls) = (Random::new(5), open_map(30, 8.0).with_open_outside(true));
    for _ in 0..200 {
        let (id, position) = (ObstacleId(random.below(40)), random.in_circle([120.0; 2], 150.0));
        let (column, row, is_on) = (random.below(30), random.below(30), random.below(3) > 0);
        match random.below(7) {
            0 | 1 => _ = walls.add_obstacle(any_obstacle(&mut random, position).0).unwrap(),
            2 => assert_eq!(walls.obstacle(id).is_some(), walls.remove_obstacle(id)),
            3 | 4 => assert_eq!(walls.obstacle(id).is_some(), walls.move_obstacle(id, position, 1.0).is_ok()),
            5 => walls.set_water(column, row, is_on).unwrap(),
            _ => walls.set_solid(column, row, is_on).unwrap(),
        }
        let loaded: Walls = postcard::from_bytes(&postcard::to_allocvec(&walls).unwrap()).unwrap();
        assert!(loaded.obstacles().eq(walls.obstacles()) && loaded.revision() == walls.revision());
        let [field, loaded_field] = [&walls, &loaded].map(|walls| FlowField::new(walls, &[[-90.0; 2]]).unwrap());
        assert!(postcard::to_allocvec(&field).unwrap() == postcard::to_allocvec(&loaded_field).unwrap());
        let to = random.in_circle(position, 60.0);
        assert_eq!(loaded.slide(position, to, 3.0), walls.slide(position, to, 3.0));
        assert_eq!(loaded.line_of_sight(position, to), walls.line_of_sight(position, to));
    }
}

#[test]
fn a_box_on_whole_tiles_closes_those_alone() {
    let (size, goal) = (7.3, [[3.0; 2]]);
    let tiled = Walls::from_fn(20, 20, size, |column, row| (3..11).contains(&column) && (1..7).contains(&row)).unwrap();
    let house = Obstacle::new(Shape::rect([3.0 * size, size], [11.0 * size, 7.0 * size]));
    let built = open_map(20, size).with_obstacles([house]).unwrap();
    let [a, b] = [&tiled, &built].map(|walls| FlowField::new(walls, &goal).unwrap());
    for [column, row] in tiled.tiles_in([0.0; 2], [200.0; 2]).filter(|&[x, y]| !tiled.is_solid_tile(x, y)) {
        assert_eq!(a.distance(tiled.tile_center(column, row)), b.distance(tiled.tile_center(column, row)));
    }
}

#[test]
fn water_stops_walkers_and_not_sight() {
    let mut walls = open_map(9, 10.0);
    (0..9).for_each(|row| walls.set_water(4, row, true).unwrap());
    let (from, to) = ([15.0, 45.0], [75.0, 45.0]);
    assert!(walls.line_of_sight(from, to) && walls.is_solid([45.0; 2]) && walls.is_water(4, 4));
    assert_eq!(walls.cast(from, to, 0.0).unwrap().tile, Some([4, 4]));
    assert!(gap(walls.slide(from, to, 3.0), [37.0, 45.0]) < 0.01);
    assert_eq!(FlowField::new(&walls, &[to]).unwrap().distance(from), None);
    walls.set_solid(4, 4, true).unwrap();
    walls.set_water(4, 4, false).unwrap();
    assert!(!walls.line_of_sight(from, to) && !walls.is_water(4, 4));
    walls.set_water(4, 3, false).unwrap();
    assert!(FlowField::new(&walls, &[to]).unwrap().distance(from).is_some());
}

#[test]
fn a_field_leads_from_and_to_either_side_of_a_fence() {
    let fence = Obstacle::new(Shape::capsule([141.0, -5.0], [169.0, 220.0], 0.3));
    let cup = Obstacle::polygon([
        [50., 60.],
        [113., 64.],
        [108., 150.],
        [45., 141.],
        [47., 133.],
        [99., 139.],
        [102., 72.],
        [49., 69.],
    ]);
    let (walls, mut random) = (open_map(30, 10.0).with_obstacles([fence, cup]).unwrap(), Random::new(6));
    for round in 0..24 {
        let radius = [1.0, 4.0, 8.0][round % 3];
        let mut by_outline = |radius| {
            let (low, high) =
                [([141.0, 10.0], [168.0, 210.0]), ([100.0, 70.0], [105.0, 140.0])][random.below(2) as usize];
            let middle = lerp(low, high, random.unit());
            walls.nearest_free(random.in_circle(middle, 4.0), radius).unwrap()
        };
        let goal = by_outline(radius);
        let field = FlowField::with_options(&walls, &[goal], FieldOptions::default().clearance(radius)).unwrap();
        for _ in 0..8 {
            let (start, mut steps) = (by_outline(radius), 0);
            assert!(field.direction(start).is_some() && field.remaining(start).is_some(), "{start:?}");
            let mut at = start;
            while gap(at, goal) > 1.5 {
                let [x, y] = field.direction_among(&walls, at, radius).unwrap();
                (at, steps) = (walls.slide(at, [at[0] + x, at[1] + y], radius), steps + 1);
                assert!(steps < 700, "from {start:?} to {goal:?}, radius {radius}: stopped at {at:?}");
            }
        }
    }
}

#[test]
fn a_wall_would_cut_off_a_spawn_and_a_goal_that_stand_by_obstacles() {
    let rocks = [[12.0, 12.0], [78.0, 12.0]].map(|center| Obstacle::new(Shape::circle(center, 1.5)));
    let walls =
        Walls::from_fn(9, 4, 10.0, |column, row| column == 4 && row > 0).unwrap().with_obstacles(rocks).unwrap();
    let cuts_off = |tile| walls.would_cut_off(&[tile], &[[17.0, 17.0]], &[[72.0, 17.0]]).unwrap();
    assert!(cuts_off([4, 0]) && !cuts_off([6, 3]));
}

#[test]
fn bad_obstacles_are_refused_and_change_nothing() {
    let mut walls = open_map(9, 10.0);
    let square = [[0.0, 0.0], [9.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0], [0.0, 0.0]];
    let id = walls.add_obstacle(Obstacle::polygon(square)).unwrap();
    let before = postcard::to_allocvec(&walls).unwrap();
    let polygon = |corners: &[Point]| Obstacle::polygon(corners.iter().copied());
    for (obstacle, cause) in [
        (polygon(&[[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 9.0]]), "crosses"),
        (polygon(&[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [4.0, 0.0], [0.0, 8.0]]), "touches"),
        (polygon(&[[0.0, 0.0], [8.0, 0.0], [4.0, 0.0], [4.0, 8.0]]), "itself"),
        (polygon(&[[0.0, 0.0], [1.0, 1.0], [5.0, 5.0]]), "no area"),
        (polygon(&[[1.0, 1.0]]), "no area"),
        (polygon(&[]), "no area"),
        (polygon(&[[0.0, 0.0], [f32::NAN, 1.0], [5.0, 0.0]]), "NaN"),
        (polygon(&[[0.0; 2]; 4097]), "4096"),
        (Obstacle::new(Shape::rect([0.0, 0.0], [0.0, 5.0])), "no area"),
        (Obstacle::new(Shape::rect([0.0, 0.0], [f32::INFINITY, 5.0])), "1e8"),
        (Obstacle::new(Shape::circle([0.0; 2], f32::INFINITY)), "1e8"),
        (Obstacle::new(Shape::circle([0.0; 2], -1.0)), "radius"),
        (Obstacle::new(Shape::ring([0.0; 2], 1.0, 2.0)), "must be a circle"),
        (Obstacle::default().angle(f32::NAN), "angle"),
    ] {
        let error = walls.add_obstacle(obstacle).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(walls.move_obstacle(id, [2e8, 0.0], 0.0), Err(Error::BadNumber { .. })));
    assert!(matches!(walls.move_obstacle(ObstacleId(1), [0.0; 2], 0.0), Err(Error::Unknown { .. })));
    assert!(postcard::to_allocvec(&walls).unwrap() == before && walls.obstacle_at([4.0; 2]) == Some(id));
}

#[test]
fn damaged_walls_are_refused_or_usable() {
    let mut walls = scene(&mut Random::new(7), 0).0;
    (2..14).for_each(|id| _ = walls.remove_obstacle(ObstacleId(id)));
    walls.set_water(1, 1, true).unwrap();
    let (bytes, mut refused) = (postcard::to_allocvec(&walls).unwrap(), 0);
    for (place, flip) in (0..bytes.len()).flat_map(|place| [(place, 1), (place, 0x40)]) {
        let mut damaged = bytes.clone();
        damaged[place] ^= flip;
        match postcard::from_bytes::<Walls>(&damaged) {
            Ok(walls) => assert!(walls.slide([50.0; 2], [180.0; 2], 2.0).iter().all(|value| value.is_finite())),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}
