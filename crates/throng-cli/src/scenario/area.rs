//! Where a crowd starts.

use super::document::Entry;
use crate::failure::Failure;
use crate::limits::Rule;

/// However thin a ring is, its patches are no smaller than its radius over this.
const FINEST_RING_PATCH: f64 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Area {
    /// A circle, if `inner` is 0.
    Ring {
        center: [f64; 2],
        inner: f64,
        outer: f64,
    },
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
        const FORM: &str =
            "{ circle = [x, y, radius] }, { ring = [x, y, inner, outer] }, { rect = [x0, y0, x1, y1] } or \"map\"";
        if area.text() == Some("map") {
            return Ok(Self::Map);
        }
        let round = |entry: Entry, [x, y, inner, outer]: [f32; 4]| {
            if inner.min(outer) < 0.0 || Rule::Coordinate.check(x.abs().max(y.abs()) + inner.max(outer)).is_err() {
                return Err(entry.must_be("of radius 0 or more, and lie between -1e9 and 1e9"));
            }
            let center = [x.into(), y.into()];
            Ok(Self::Ring { center, inner: inner.min(outer).into(), outer: inner.max(outer).into() })
        };
        match area.table(["circle", "ring", "rect"], FORM)? {
            [Some(circle), None, None] => {
                let [x, y, radius] = circle.numbers("[x, y, radius]")?;
                round(circle, [x, y, 0.0, radius])
            }
            [None, Some(ring), None] => round(ring, ring.numbers("[x, y, inner, outer]")?),
            [None, None, Some(rect)] => {
                let [x0, y0, x1, y1] = rect.numbers("[x0, y0, x1, y1]")?.map(f64::from);
                Ok(Self::Rect(Rect { min: [x0.min(x1), y0.min(y1)], max: [x0.max(x1), y0.max(y1)] }))
            }
            _ => Err(area.must_be(FORM)),
        }
    }

    /// The smallest rectangle round the part of the area that is in `rect`, taking no notice of a ring's hole.
    pub(super) fn clip(self, rect: Rect) -> Option<Rect> {
        let mut clipped = rect;
        for axis in 0..2 {
            let (low, high, is_flat) = match self {
                Self::Map => continue,
                Self::Rect(own) => (own.min[axis], own.max[axis], own.min[axis] == own.max[axis]),
                Self::Ring { center, outer: radius, .. } => {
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

    /// Calls `visit` with pieces of `rect` that together hold all of the area in it, and little else.
    pub(super) fn cover(self, rect: Rect, visit: &mut impl FnMut(Rect)) {
        let Some(patch) = self.clip(rect) else { return };
        let Self::Ring { center, inner, outer } = self else { return visit(patch) };
        let offsets = [0, 1].map(|axis| (patch.min[axis] - center[axis], patch.max[axis] - center[axis]));
        let [near_x, near_y] = offsets.map(|(low, high)| 0_f64.clamp(low, high));
        let [far_x, far_y] = offsets.map(|(low, high)| high.max(-low));
        let sides = offsets.map(|(low, high)| high - low);
        let longer = usize::from(sides[1] > sides[0]);
        if far_x * far_x + far_y * far_y < inner * inner {
            return;
        }
        let middle = patch.min[longer].midpoint(patch.max[longer]);
        let is_small = sides[longer] <= ((outer - inner) / 2.0).max(outer / FINEST_RING_PATCH);
        let clears_hole = near_x * near_x + near_y * near_y >= inner * inner;
        if clears_hole || is_small || middle <= patch.min[longer] || middle >= patch.max[longer] {
            return visit(patch);
        }
        let (mut first, mut second) = (patch, patch);
        (first.max[longer], second.min[longer]) = (middle, middle);
        self.cover(first, visit);
        self.cover(second, visit);
    }

    /// The point of the area that is nearest to a point in one of its patches.
    pub(super) fn nearest(self, point: [f32; 2]) -> [f32; 2] {
        let Self::Ring { center, inner, outer } = self else { return point };
        let offset = [0, 1].map(|axis| f64::from(point[axis]) - center[axis]);
        let distance = (offset[0] * offset[0] + offset[1] * offset[1]).sqrt();
        if (inner..=outer).contains(&distance) || distance == 0.0 {
            return point;
        }
        [0, 1].map(|axis| (center[axis] + offset[axis] / distance * distance.clamp(inner, outer)) as f32)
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
