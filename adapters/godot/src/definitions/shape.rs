use super::{Choice, Mirror, made};
use crate::convert::{Result, corners, number, point, points, refuse};
use godot::prelude::*;
use throng::Shape;

class! {
    /// A part of the plane to search, hit, select or spawn in. What touches it overlaps it.
    ///
    /// In a weapon, an aim or an area, write it as if its owner stood at the origin and faced right. A method that takes
    /// a shape also takes a `Rect2`.
    ThrongShape {
        /// Which sort of shape it is, and so which of the other properties count.
        #[export]
        #[var(hint = ENUM, hint_string = Form::menu())]
        form: i64,
        /// The middle of a circle, a ring or a box, the apex of a cone, or one end of a capsule.
        #[export]
        center: Vector2,
        /// The radius of a circle or a capsule, the outer one of a ring, or the range of a cone.
        #[export]
        #[init(val = 32.0)]
        radius: f32,
        /// The inner radius of a ring.
        #[export]
        inner_radius: f32,
        /// How far a box reaches each way along `direction`, and each way across it.
        #[export]
        #[init(val = Vector2::splat(32.0))]
        half_size: Vector2,
        /// The way that a box or a cone points. For a capsule, the offset of its other end.
        #[export]
        #[init(val = Vector2::RIGHT)]
        direction: Vector2,
        /// How far a cone reaches to each side, in radians.
        #[export(range = (0.0, 180.0, radians_as_degrees))]
        #[init(val = 0.5)]
        half_angle: f32,
        /// A polygon's 3 to 8 corners.
        #[export]
        corners: PackedVector2Array,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Circle,
    TurnedRect,
    Ring,
    Cone,
    Capsule,
    Polygon,
}

#[godot_api(secondary)]
impl ThrongShape {
    /// A circle. A radius of 0 makes a point.
    #[func]
    fn circle(center: Vector2, radius: f32) -> Gd<Self> {
        made(|shape: &mut Self| (shape.center, shape.radius) = (center, radius))
    }

    /// A box that reaches `half_size.x` each way along `direction`, and `half_size.y` each way across it.
    #[func]
    fn turned_rect(center: Vector2, half_size: Vector2, direction: Vector2) -> Gd<Self> {
        made(|shape: &mut Self| {
            (shape.form, shape.center) = (Self::FORM_TURNED_RECT, center);
            (shape.half_size, shape.direction) = (half_size, direction);
        })
    }

    /// Every point from `inner` to `outer` away from `center`.
    #[func]
    fn ring(center: Vector2, inner: f32, outer: f32) -> Gd<Self> {
        made(|it: &mut Self| (it.form, it.center, it.inner_radius, it.radius) = (Self::FORM_RING, center, inner, outer))
    }

    /// A slice of a circle that reaches `half_angle` radians to each side of `direction`.
    #[func]
    fn cone(apex: Vector2, direction: Vector2, half_angle: f32, range: f32) -> Gd<Self> {
        made(|shape: &mut Self| {
            (shape.form, shape.center, shape.direction) = (Self::FORM_CONE, apex, direction);
            (shape.half_angle, shape.radius) = (half_angle, range);
        })
    }

    /// Every point within `radius` of the line from `a` to `b`.
    #[func]
    fn capsule(a: Vector2, b: Vector2, radius: f32) -> Gd<Self> {
        made(|it: &mut Self| (it.form, it.center, it.direction, it.radius) = (Self::FORM_CAPSULE, a, b - a, radius))
    }

    /// A polygon of 3 to 8 corners, convex or not.
    #[func]
    fn polygon(corners: PackedVector2Array) -> Gd<Self> {
        made(|shape: &mut Self| (shape.form, shape.corners) = (Self::FORM_POLYGON, corners))
    }
}

choices!(ThrongShape, Form {
    /// A disc: `center` and `radius`.
    FORM_CIRCLE = 0 => Form::Circle,
    /// A box: `center`, `half_size` and `direction`.
    FORM_TURNED_RECT = 1 => Form::TurnedRect,
    /// A disc with a hole: `center`, `inner_radius` and `radius`.
    FORM_RING = 2 => Form::Ring,
    /// A slice of a disc: `center`, `direction`, `half_angle` and `radius`.
    FORM_CONE = 3 => Form::Cone,
    /// A thick line: `center`, `direction` and `radius`.
    FORM_CAPSULE = 4 => Form::Capsule,
    /// An outline through `corners`.
    FORM_POLYGON = 5 => Form::Polygon,
});

impl ThrongShape {
    pub fn translate(&self) -> Result<Shape> {
        let center = point(self.center, "a shape's center")?;
        let direction = point(self.direction, "a shape's direction")?;
        let radius = number(self.radius, "a shape's radius")?;
        Ok(match Form::read(&self.form, "a shape's form")? {
            Form::Circle => Shape::circle(center, radius),
            Form::TurnedRect => Shape::turned_rect(center, point(self.half_size, "a shape's half_size")?, direction),
            Form::Ring => Shape::ring(center, number(self.inner_radius, "a shape's inner_radius")?, radius),
            Form::Cone => Shape::cone(center, direction, number(self.half_angle, "a shape's half_angle")?, radius),
            Form::Capsule => Shape::capsule(center, (self.center + self.direction).to_array(), radius),
            Form::Polygon => Shape::polygon(points(&self.corners))?,
        })
    }
}

/// A `ThrongShape`, or a `Rect2` dragged any way.
pub fn shape_of(value: &Variant) -> Result<Shape> {
    if let Ok(rect) = value.try_to::<Rect2>() {
        point(rect.end(), "a corner of the Rect2")?;
        let [min, max] = corners(rect.abs());
        return Ok(Shape::rect(min, max));
    }
    match value.try_to::<Gd<ThrongShape>>() {
        Ok(shape) => shape.bind().translate(),
        Err(_) => refuse(format!("the shape is {value}, but must be a ThrongShape or a Rect2")),
    }
}
