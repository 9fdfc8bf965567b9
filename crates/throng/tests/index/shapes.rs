//! Touching, placing, boxing, drawing and storing shapes.

use crate::scene::{Scene, seeds};
use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use throng::Shape;
use throng::index::Body;

#[test]
fn touching_is_overlapping_and_the_next_number_is_not() {
    // Far from the origin an f32 steps by 64, so the scene is scaled to whole steps.
    for (origin, unit) in [(0.0, 1.0), (-4096.0, 0.25), (939_524_096.0, 64.0)] {
        let at = |x: f32, y: f32| [origin + x * unit, origin + y * unit];
        let center = at(0.0, 0.0);
        // Each shape is 5 units from its point.
        for (shape, point) in [
            (Shape::circle(center, 5.0 * unit), at(6.0, 8.0)),
            (Shape::rect(at(-9.0, -9.0), center), at(3.0, 4.0)),
            (Shape::turned_rect(center, [10.0 * unit, 5.0 * unit], [3.0, 4.0]), at(9.0, 12.0)),
            (Shape::ring(center, 10.0 * unit, 20.0 * unit), at(3.0, -4.0)),
            (Shape::ring(center, 2.0 * unit, 5.0 * unit), at(-6.0, 8.0)),
            (Shape::cone(center, [1.0, 1.0], 0.5, 5.0 * unit), at(6.0, 8.0)),
            (Shape::cone(center, [1.0, 0.0], 0.5, 50.0 * unit), at(-3.0, 4.0)),
            (Shape::cone(center, [3.0, 4.0], 0.0, 50.0 * unit), at(10.0, 5.0)),
            (Shape::capsule(center, at(30.0, 40.0), 5.0 * unit), at(14.0, 2.0)),
            (Shape::polygon([center, at(30.0, 40.0), at(0.0, 40.0)]).unwrap(), at(10.0, 5.0)),
        ] {
            assert!(shape.overlaps(Body::circle(point, 5.0 * unit)), "{shape:?}");
            assert!(!shape.overlaps(Body::circle(point, (5.0 * unit).next_down())), "{shape:?}");
        }
    }
}

#[test]
fn a_small_body_beside_a_huge_one_is_judged_exactly() {
    let planet = Body::circle([1e9, 0.0], 1e9);
    assert!(planet.overlaps(Body::circle([-1.0, 0.0], 1.0)) && !planet.overlaps(Body::circle([-1.0, 0.0], 0.999)));
    assert_eq!(planet.distance([-0.25, 0.0]), 0.25);
}

#[test]
fn a_whole_body_counts_and_not_its_centre() {
    let ring = Shape::ring([0.0, 0.0], 10.0, 20.0);
    assert!(ring.overlaps(Body::circle([0.0, 0.0], 500.0)) && ring.overlaps(Body::rect([-6.0, -8.0], [6.0, 8.0])));
    assert!(!ring.overlaps(Body::rect([-7.0, -7.0], [7.0, 7.0])));
    let wall = Body::rect([10.0, -99.0], [11.0, 500.0]);
    assert!(Shape::cone([0.0, 0.0], [1.0, 0.0], 0.01, 10.0).overlaps(wall));
    let all_but_behind = Shape::cone([0.0, 0.0], [-1.0, 0.0], 3.0, 50.0);
    assert!(all_but_behind.overlaps(wall) && !all_but_behind.overlaps(Body::rect([10.0, -1.0], [99.0, 1.0])));
}

#[test]
fn a_cone_holds_its_edges() {
    let cone = |half_angle| Shape::cone([0.0, 0.0], [1.0, 0.0], half_angle, 10.0);
    assert!(cone(FRAC_PI_4).contains([5.0, -5.0]) && cone(FRAC_PI_2).contains([0.0, 10.0]));
    assert!(cone(0.0).contains([10.0, 0.0]) && cone(0.0).contains([0.0, 0.0]) && !cone(0.0).contains([-1.0, 0.0]));
}

#[test]
fn a_body_with_a_nan_or_a_negative_size_overlaps_nothing() {
    for body in
        [Body::circle([f32::NAN, 0.0], 1.0), Body::circle([0.0, 0.0], -1.0), Body::rect([1.0; 2], [f32::NAN; 2])]
    {
        assert!(!Shape::rect([-9.0; 2], [9.0; 2]).overlaps(body) && !Body::circle([0.0; 2], 9.0).overlaps(body));
    }
}

#[test]
fn a_placed_shape_holds_the_placed_points() {
    let mut inside = 0;
    for seed in seeds(5_000) {
        let mut scene = Scene::tame(seed);
        let (shape, [x, y]) = (scene.recipe().shape(), scene.point());
        let margin = 1e-3 + x.abs() * 1e-6;
        let is_near = |shape: Shape, point, margin| shape.overlaps(Body::circle(point, margin));
        let (placed, there) =
            (shape.turned_to([-3.0, 4.0]).moved([7.0, 9.0]), [7.0 - 0.6 * x - 0.8 * y, 9.0 + 0.8 * x - 0.6 * y]);
        if shape.contains([x, y]) {
            inside += 1;
            assert!(is_near(placed, there, margin) && is_near(shape.turned(FRAC_PI_2), [-y, x], margin), "{shape:?}");
        }
        assert!(!placed.contains(there) || is_near(shape, [x, y], margin), "{shape:?}");
    }
    assert!(inside > 300);
}

#[test]
fn the_outline_is_closed_lies_on_the_shape_and_fills_its_bounds() {
    for seed in seeds(1_000) {
        let shape = Scene::tame(seed).recipe().shape();
        let [min, max] = shape.bounds().unwrap();
        let margin = 0.01 * (max[0] - min[0]).max(max[1] - min[1]) + 1e-6 * min[0].abs();
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        shape.outline(64, |from, to| {
            assert!(shape.overlaps(Body::circle(from, margin)), "{shape:?}");
            starts.push(from);
            ends.push(to);
        });
        assert!(ends.iter().all(|end| starts.contains(end)), "{shape:?}");
        for axis in (0..2).filter(|_| min != max) {
            let values = || starts.iter().map(|point| point[axis]);
            assert!((values().fold(f32::INFINITY, f32::min) - min[axis]).abs() <= margin, "{shape:?}");
            assert!((values().fold(f32::NEG_INFINITY, f32::max) - max[axis]).abs() <= margin, "{shape:?}");
        }
    }
}

#[test]
fn a_polygon_has_three_to_eight_finite_corners() {
    let with = |count: u8| Shape::polygon((0..count).map(|corner| [corner.into(), (corner * corner).into()]));
    assert_eq!([2, 3, 8, 9].map(|count| with(count).is_ok()), [false, true, true, false]);
    assert!(Shape::polygon([[0.0, 0.0], [1.0, 0.0], [f32::NAN, 1.0]]).is_err());
}

fn read(text: &str) -> Result<Shape, String> {
    let table: BTreeMap<String, Shape> =
        toml::from_str(&format!("shape = {text}")).map_err(|error| error.to_string())?;
    Ok(table["shape"])
}

#[test]
fn shapes_are_read_from_data_files() {
    assert_eq!(
        read("{ ring = { center = [1, 2], inner = 3, outer = inf } }"),
        Ok(Shape::ring([1.0, 2.0], 3.0, f32::INFINITY))
    );
    assert_eq!(read("{ cone = { half_angle = 0.5, range = 40 } }"), Ok(Shape::cone([0.0, 0.0], [1.0, 0.0], 0.5, 40.0)));
    assert!(read("{ polygon = [[0, 0], [4, 0], [0, 4]] }").unwrap().contains([1.0, 1.0]));
    for (text, message) in [
        ("{ circle = { radius = -2 } }", "circle radius is -2"),
        ("{ circle = { centre = [0, 0], radius = 2 } }", "centre"),
        ("{ ring = { inner = 5, outer = 4 } }", "ring outer radius is 4"),
        ("{ polygon = [[0, 0], [4, 0]] }", "2 corners"),
    ] {
        assert!(read(text).unwrap_err().contains(message), "{text}");
    }
}

#[test]
fn shapes_survive_a_save() {
    for seed in seeds(300) {
        let shape = Scene::new(seed).recipe().shape();
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&shape).unwrap()), Ok(shape));
    }
}

#[test]
fn a_box_is_the_same_from_any_two_opposite_corners() {
    let (min, max) = ([-3.0, 2.0], [5.0, 7.0]);
    for (a, b) in [(max, min), ([-3.0, 7.0], [5.0, 2.0]), ([5.0, 2.0], [-3.0, 7.0])] {
        assert_eq!((Shape::rect(a, b).bounds(), Body::rect(a, b)), (Some([min, max]), Body::rect(min, max)));
        let written: Shape = toml::from_str(&format!("rect = {{ min = {a:?}, max = {b:?} }}")).unwrap();
        assert!(written == Shape::rect(min, max) && written.contains([0.0, 4.0]));
    }
}
