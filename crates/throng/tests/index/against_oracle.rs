//! The list's geometry against a slow check in f64 that shares none of its methods: it knows only how far a point is
//! from each shape, by angles and projections, and finds the rest by search.

use crate::scene::{Recipe, Scene, seeds};
use crate::{ALL, ENDLESS, holding};
use throng::index::{List, SpatialIndex};

type Point = [f64; 2];

/// Closer calls than this, in world units, are left to the tests of touching shapes.
const TOO_CLOSE: f64 = 1e-4;

fn wide(point: [f32; 2]) -> Point {
    point.map(f64::from)
}

fn between(a: Point, b: Point, share: f64) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

fn bearing(from: Point, to: Point) -> f64 {
    libm::atan2(to[1] - from[1], to[0] - from[0])
}

fn turn(from_angle: f64, to_angle: f64) -> f64 {
    libm::remainder(to_angle - from_angle, std::f64::consts::TAU)
}

fn distance_to_line(point: Point, a: Point, b: Point) -> f64 {
    let along = distance(a, point) * libm::cos(bearing(a, point) - bearing(a, b));
    distance(point, if a == b { a } else { between(a, b, (along / distance(a, b)).clamp(0.0, 1.0)) })
}

fn clearance_of_box(point: Point, min: Point, max: Point) -> f64 {
    let [x, y] = [0, 1].map(|axis| (min[axis] - point[axis]).max(point[axis] - max[axis]));
    if x > 0.0 && y > 0.0 { libm::hypot(x, y) } else { x.max(y) }
}

/// The distance from `point` to the edge of the shape; negative inside.
fn clearance(recipe: &Recipe, point: Point) -> f64 {
    match *recipe {
        Recipe::Circle(center, radius) => distance(wide(center), point) - f64::from(radius),
        Recipe::Rect(min, max) => clearance_of_box(point, wide(min), wide(max)),
        Recipe::TurnedRect(center, half_size, direction) => {
            let angle = bearing(wide(center), point) - bearing([0.0; 2], wide(direction));
            let local = [libm::cos(angle), libm::sin(angle)].map(|part| part * distance(wide(center), point));
            clearance_of_box(local, wide(half_size).map(|half| -half), wide(half_size))
        }
        Recipe::Ring(center, inner, outer) => {
            let away = distance(wide(center), point);
            (f64::from(inner) - away).max(away - f64::from(outer))
        }
        Recipe::Cone(apex, direction, half_angle, range) => {
            let (apex, half_angle, range) = (wide(apex), f64::from(half_angle), f64::from(range));
            let off_axis = turn(bearing([0.0; 2], wide(direction)), bearing(apex, point)).abs();
            let local = [libm::cos(off_axis), libm::sin(off_axis)].map(|part| part * distance(apex, point));
            let tip = [libm::cos(half_angle) * range, libm::sin(half_angle) * range];
            let to_edge = distance_to_line(local, [0.0; 2], tip);
            if off_axis <= half_angle { (distance(apex, point) - range).max(-to_edge) } else { to_edge }
        }
        Recipe::Capsule(a, b, radius) => distance_to_line(point, wide(a), wide(b)) - f64::from(radius),
        Recipe::Polygon(ref corners) => {
            let sides = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (wide(a), wide(b)));
            let winding: f64 = sides().map(|(a, b)| turn(bearing(point, a), bearing(point, b))).sum();
            let to_edge = sides().map(|(a, b)| distance_to_line(point, a, b)).fold(f64::INFINITY, f64::min);
            if (winding / std::f64::consts::TAU).round() % 2.0 == 0.0 { to_edge } else { -to_edge }
        }
    }
}

fn some_point(recipe: &Recipe) -> Point {
    match *recipe {
        Recipe::Circle(point, _) | Recipe::Rect(point, _) | Recipe::TurnedRect(point, ..) => wide(point),
        Recipe::Cone(point, ..) | Recipe::Capsule(point, ..) => wide(point),
        Recipe::Ring(center, inner, _) => [f64::from(center[0]) + f64::from(inner), center[1].into()],
        Recipe::Polygon(ref corners) => wide(corners[0]),
    }
}

/// Whether a line enters the shape, by halving it. `None` where it only grazes.
fn line_enters(recipe: &Recipe, a: Point, b: Point, halvings: u32) -> Option<bool> {
    let middle = between(a, b, 0.5);
    match clearance(recipe, middle) {
        gap if gap < -TOO_CLOSE => Some(true),
        gap if gap > distance(a, middle) + TOO_CLOSE => Some(false),
        _ => any([(a, middle), (middle, b)]
            .into_iter()
            .map(|(a, b)| line_enters(recipe, a, b, halvings.checked_sub(1)?))),
    }
}

fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for answer in answers.filter(|&answer| answer != Some(false)) {
        result = answer;
        if answer.is_some() {
            break;
        }
    }
    result
}

fn is_negative(gap: f64) -> Option<bool> {
    (gap.abs() > TOO_CLOSE).then_some(gap < 0.0)
}

fn overlaps(recipe: &Recipe, body: &Recipe) -> Option<bool> {
    match *body {
        Recipe::Circle(center, radius) => is_negative(clearance(recipe, wide(center)) - f64::from(radius)),
        Recipe::Rect(min, max) => {
            let corners = [min, [max[0], min[1]], max, [min[0], max[1]], min].map(wide);
            let sides = corners.windows(2).map(|side| line_enters(recipe, side[0], side[1], 7));
            any(sides.chain([is_negative(clearance(body, some_point(recipe)))]))
        }
        _ => unreachable!(),
    }
}

#[test]
fn every_shape_overlaps_what_the_oracle_says() {
    let mut counts = [0; 3];
    for seed in seeds(20_000) {
        let mut scene = Scene::tame(seed);
        let (recipe, body) = (scene.recipe(), scene.body_recipe());
        let expected = overlaps(&recipe, &body);
        counts[expected.map_or(2, usize::from)] += 1;
        let is_found = holding::<List>(&[body.body()]).count_overlapping(recipe.shape(), ALL) == 1;
        assert!(expected.is_none_or(|expected| expected == is_found), "{recipe:?} and {body:?} give {is_found}");
    }
    let [apart, overlapping, undecided] = counts;
    assert!(apart.min(overlapping) > 4 * undecided, "{counts:?}");
}

#[test]
fn bodies_pair_as_the_oracle_says() {
    for seed in seeds(5_000) {
        let mut scene = Scene::tame(seed);
        let (a, b) = (scene.body_recipe(), scene.body_recipe());
        let mut is_paired = false;
        holding::<List>(&[a.body(), b.body()]).pairs(|_, _| is_paired = true);
        assert!(overlaps(&a, &b).is_none_or(|expected| expected == is_paired), "{a:?} and {b:?}");
    }
}

/// How far apart two `f32` points may be that stand for the same place.
fn grain(point: [f32; 2]) -> f64 {
    TOO_CLOSE + 3e-7 * f64::from(point[0].abs().max(point[1].abs()))
}

#[test]
fn nearest_measures_to_the_rim() {
    for seed in seeds(5_000) {
        let mut scene = Scene::tame(seed);
        let (body, point) = (scene.body_recipe(), scene.point());
        let hit = holding::<List>(&[body.body()]).nearest(point, ENDLESS, ALL).unwrap();
        let expected = clearance(&body, wide(point)).max(0.0);
        assert!((f64::from(hit.distance) - expected).abs() <= 1e-9 + 1e-7 * expected, "{body:?} {point:?} {hit:?}");
        let back = [0, 1].map(|axis| f64::from(hit.point[axis]) + f64::from(hit.normal[axis]) * expected);
        assert!(distance(back, wide(point)) <= grain(point), "{body:?} {point:?} {hit:?}");
    }
}

/// Narrows 0..1 down to the place where `is_past` turns true.
fn bisect(mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..50 {
        let middle = (low + high) * 0.5;
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

#[test]
fn casts_stop_at_the_first_touch() {
    let mut hits = 0;
    for seed in seeds(20_000) {
        let mut scene = Scene::tame(seed);
        let (body, from, to, radius) = (scene.body_recipe(), scene.point(), scene.point(), scene.size(2.0));
        let hit = holding::<List>(&[body.body()]).cast(from, to, radius, ALL);
        let context = format!("{body:?}, radius {radius} from {from:?} to {to:?}: {hit:?}");

        // A body is convex, so the gap falls and then rises.
        let gap = |share| clearance(&body, between(wide(from), wide(to), share)) - f64::from(radius);
        let closest = bisect(1.0, |share| gap(share + 1e-5) >= gap(share));
        let length = distance(wide(from), wide(to));
        if gap(closest).abs() < TOO_CLOSE + length * 1e-4 {
            continue;
        }
        assert_eq!(hit.is_some(), gap(closest) < 0.0, "{context}");
        let Some(hit) = hit else { continue };
        let share = bisect(closest, |share| gap(share) <= 0.0);
        assert!((f64::from(hit.distance) - share * length).abs() <= 1e-6 * length, "{context}");
        assert!((distance([0.0; 2], wide(hit.normal)) - 1.0).abs() < 1e-6, "{context}");
        if hit.distance > 0.0 {
            hits += 1;
            let center = between(wide(from), wide(to), share);
            let touch = [0, 1].map(|axis| center[axis] - f64::from(hit.normal[axis] * radius));
            assert!(distance(touch, wide(hit.point)) <= grain(from), "{context}");
            let outside = [0, 1].map(|axis| center[axis] + f64::from(hit.normal[axis]));
            assert!((clearance(&body, outside) - f64::from(radius) - 1.0).abs() < 1e-3, "{context}");
        }
    }
    assert!(hits > 2_000, "{hits}");
}
