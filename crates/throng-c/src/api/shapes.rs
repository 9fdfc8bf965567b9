use super::*;
use throng::Shape;

/// What sort of shape it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongForm {
    /// No shape. A definition then has its default, and a call that needs one is refused.
    Unset = 0,
    /// See `throng_shape_circle`.
    Circle = 1,
    /// See `throng_shape_rect`.
    Rect = 2,
    /// See `throng_shape_turned_rect`.
    TurnedRect = 3,
    /// See `throng_shape_ring`.
    Ring = 4,
    /// See `throng_shape_cone`.
    Cone = 5,
    /// See `throng_shape_capsule`.
    Capsule = 6,
    /// See `throng_shape_polygon`.
    Polygon = 7,
}

choices!(ThrongForm { Unset, Circle, Rect, TurnedRect, Ring, Cone, Capsule, Polygon });

/// A solid, closed part of the plane. Make one with a `throng_shape_` function.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongShape {
    /// What sort it is.
    pub form: Unchecked<ThrongForm>,
    /// How many of `numbers` it has.
    pub count: u32,
    /// The arguments of the function that made it, in their order.
    pub numbers: [f32; 16],
}

impl ThrongShape {
    pub(crate) const UNSET: Self =
        Self { form: Unchecked::new(ThrongForm::Unset as u32), count: 0, numbers: [0.0; 16] };

    fn new(form: ThrongForm, given: &[f32]) -> Self {
        let mut shape = Self { form: form.into(), count: given.len() as u32, ..Self::UNSET };
        shape.numbers.iter_mut().zip(given).for_each(|(place, &number)| *place = number);
        shape
    }

    /// Replaces a definition's default shape, if this one is set.
    pub(crate) fn replace(self, default: &mut Shape, name: &str, context: Context) -> Outcome {
        if self.form != Self::UNSET.form {
            *default = self.import(name, context)?;
        }
        Ok(())
    }
}

/// A definition's default shape is never told.
impl Export<Shape> for ThrongShape {
    fn export(_: &Shape, _: Context) -> Self {
        Self::UNSET
    }
}

impl Import<Shape> for ThrongShape {
    fn import(self, name: &str, context: Context) -> Outcome<Shape> {
        let [x, y, c, d, e, f, ..] = self.numbers;
        self.numbers.iter().try_for_each(|&value| number(name, value).map(drop))?;
        Ok(match self.form.import(name, context)? {
            ThrongForm::Unset => return Err(Failure::invalid(format!("{name} is not set"))),
            ThrongForm::Circle => Shape::circle([x, y], c),
            ThrongForm::Rect => Shape::rect([x, y], [c, d]),
            ThrongForm::TurnedRect => Shape::turned_rect([x, y], [c, d], [e, f]),
            ThrongForm::Ring => Shape::ring([x, y], c, d),
            ThrongForm::Cone => Shape::cone([x, y], [c, d], e, f),
            ThrongForm::Capsule => Shape::capsule([x, y], [c, d], e),
            ThrongForm::Polygon => {
                let corners = self.numbers.as_chunks::<2>().0;
                let count = at_most("a polygon's number of corners", self.count as usize / 2, corners.len())?;
                Shape::polygon(corners[..count].iter().copied())?
            }
        })
    }
}

impl Import<Option<Shape>> for In<ThrongShape> {
    fn import(self, name: &str, context: Context) -> Outcome<Option<Shape>> {
        self.optional(name)?.map(|shape| shape.import(name, context)).transpose()
    }
}

/// A circle. A radius of 0 makes a point, and it may be infinite.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_circle(center: ThrongPoint, radius: f32) -> ThrongShape {
    ThrongShape::new(ThrongForm::Circle, &[center.x, center.y, radius])
}

/// An upright box between two opposite corners, in any order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_rect(min: ThrongPoint, max: ThrongPoint) -> ThrongShape {
    ThrongShape::new(ThrongForm::Rect, &[min.x, min.y, max.x, max.y])
}

/// A box that reaches `half_size.x` each way along `direction`, and `half_size.y` each way across it.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_turned_rect(
    center: ThrongPoint,
    half_size: ThrongPoint,
    direction: ThrongPoint,
) -> ThrongShape {
    ThrongShape::new(ThrongForm::TurnedRect, &[center.x, center.y, half_size.x, half_size.y, direction.x, direction.y])
}

/// Every point from `inner` to `outer` away from `center`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_ring(center: ThrongPoint, inner: f32, outer: f32) -> ThrongShape {
    ThrongShape::new(ThrongForm::Ring, &[center.x, center.y, inner, outer])
}

/// A slice of a circle of radius `range`, reaching `half_angle` radians to each side of `direction`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_cone(
    apex: ThrongPoint,
    direction: ThrongPoint,
    half_angle: f32,
    range: f32,
) -> ThrongShape {
    ThrongShape::new(ThrongForm::Cone, &[apex.x, apex.y, direction.x, direction.y, half_angle, range])
}

/// Every point within `radius` of the line from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_capsule(a: ThrongPoint, b: ThrongPoint, radius: f32) -> ThrongShape {
    ThrongShape::new(ThrongForm::Capsule, &[a.x, a.y, b.x, b.y, radius])
}

/// A polygon of 3 to 8 corners, convex or not. Any other number, or a null list, makes a shape that calls refuse.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shape_polygon(corners: In<ThrongPoint>, corner_count: usize) -> ThrongShape {
    ThrongShape::new(ThrongForm::Polygon, corners.twins("corners", corner_count).unwrap_or_default().as_flattened())
}
