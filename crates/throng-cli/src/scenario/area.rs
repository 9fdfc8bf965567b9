//! Where a crowd starts.

use super::document::Entry;
use crate::failure::Failure;
use crate::limits::Rule;

#[derive(Clone, Copy, Debug)]
pub(super) enum Area {
    Circle { center: [f64; 2], radius: f64 },
    Rect(Rect),
    Map,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub(super) min: [f64; 2],
    pub(super) max: [f64; 2],
}

impl Area {
    pub(super) fn read(area: Entry) -> Result<Self, Failure> {
        const FORM: &str = "{ circle = [x, y, radius] }, { rect = [x0, y0, x1, y1] } or \"map\"";
        if area.text() == Some("map") {
            return Ok(Self::Map);
        }
        match area.table(["circle", "rect"], FORM)? {
            [Some(circle), None] => {
                let [x, y, radius] = circle.numbers("[x, y, radius]")?;
                if radius < 0.0 || Rule::Coordinate.check(x.abs().max(y.abs()) + radius).is_err() {
                    return Err(circle.must_be("of radius 0 or more, and lie between -1e9 and 1e9"));
                }
                Ok(Self::Circle { center: [x.into(), y.into()], radius: radius.into() })
            }
            [None, Some(rect)] => match rect.numbers("[x0, y0, x1, y1]")?.map(f64::from) {
                [x0, y0, x1, y1] if x0 <= x1 && y0 <= y1 => Ok(Self::Rect(Rect { min: [x0, y0], max: [x1, y1] })),
                _ => Err(rect.must_be("[x0, y0, x1, y1] with the lower corner first")),
            },
            _ => Err(area.must_be(FORM)),
        }
    }

    /// The smallest rectangle round the part of the area that is in `rect`. Its middle is in the area.
    pub(super) fn clip(self, rect: Rect) -> Option<Rect> {
        let mut clipped = rect;
        for axis in 0..2 {
            let (low, high, is_flat) = match self {
                Self::Map => continue,
                Self::Rect(own) => (own.min[axis], own.max[axis], own.min[axis] == own.max[axis]),
                Self::Circle { center, radius } => {
                    let across = 1 - axis;
                    let gap = center[across] - center[across].clamp(rect.min[across], rect.max[across]);
                    if gap.abs() > radius {
                        return None;
                    }
                    let half_chord = (radius * radius - gap * gap).sqrt();
                    (center[axis] - half_chord, center[axis] + half_chord, radius == 0.0)
                }
            };
            let (low, high) = (low.max(rect.min[axis]), high.min(rect.max[axis]));
            // An area that only touches the ground has none, unless it is itself a line or a point.
            if low > high || (low == high && !is_flat) {
                return None;
            }
            (clipped.min[axis], clipped.max[axis]) = (low, high);
        }
        Some(clipped)
    }

    pub(super) fn contains(self, point: [f32; 2]) -> bool {
        let Self::Circle { center, radius } = self else { return true };
        let [x, y] = [0, 1].map(|axis| f64::from(point[axis]) - center[axis]);
        x * x + y * y <= radius * radius
    }
}

impl Rect {
    pub(super) fn point_at(self, fractions: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (self.min[axis] + (self.max[axis] - self.min[axis]) * f64::from(fractions[axis])) as f32)
    }

    pub(super) fn middle(self) -> [f32; 2] {
        self.point_at([0.5; 2])
    }

    /// Its area, or its length if it is a line.
    pub(super) fn weight(self) -> f64 {
        (0..2).map(|axis| self.max[axis] - self.min[axis]).filter(|&side| side > 0.0).product()
    }
}
