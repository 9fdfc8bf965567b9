use super::bounds::RoundedBox;
use super::{Body, Bounds, narrow, widen};
use glam::DVec2;

/// Where a probe meets a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub(crate) point: [f32; 2],
    /// Of length 1, out of the body.
    pub(crate) normal: [f32; 2],
}

/// Something that puts bodies in order of distance: a point or a cast.
pub(crate) trait Probe {
    /// The exact distance, or `None` for a miss.
    fn distance(&self, body: &Body) -> Option<f32>;

    /// No more than the distance of any body enclosed by `bounds`, or `None` if all such are missed.
    fn least_distance(&self, bounds: &Bounds) -> Option<f32>;

    /// For a body that has a distance.
    fn contact(&self, body: &Body) -> Contact;
}

/// Measures from a finite point to the rims of bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointProbe(pub(crate) [f32; 2]);

impl PointProbe {
    #[inline]
    pub(crate) fn new(point: [f32; 2]) -> Option<Self> {
        (point[0].is_finite() && point[1].is_finite()).then_some(Self(point))
    }
}

impl Probe for PointProbe {
    #[inline]
    fn distance(&self, body: &Body) -> Option<f32> {
        Some(body.distance(self.0))
    }

    #[inline]
    fn least_distance(&self, bounds: &Bounds) -> Option<f32> {
        let body = Body { min: bounds.min, max: bounds.max, radius: 0.0, layers: super::Layers::ALL };
        Some(body.distance(self.0) * (1.0 - 2.0 * f32::EPSILON))
    }

    #[inline]
    fn contact(&self, body: &Body) -> Contact {
        Contact::facing(&body.extent(), widen(self.0))
    }
}

impl Contact {
    /// The point of `body` nearest to `point`, and the shortest way out of the body from there.
    #[inline]
    pub(super) fn facing(body: &RoundedBox, point: DVec2) -> Self {
        let base = body.clamp(point);
        let gap = (point - base).length();
        if gap > 0.0 {
            let normal = (point - base) / gap;
            let nearest = if gap <= body.radius { point } else { base + normal * body.radius };
            return Self { point: narrow(nearest), normal: narrow(normal) };
        }
        let (below, above) = (point - body.min, body.max - point);
        let sides = [(below.x, [-1.0, 0.0]), (above.y, [0.0, 1.0]), (below.y, [0.0, -1.0])];
        let shallowest = sides.into_iter().fold((above.x, [1.0, 0.0]), |a, b| if b.0 < a.0 { b } else { a });
        Self { point: narrow(point), normal: shallowest.1 }
    }
}
