use super::bounds::RoundedBox;
use super::segment::Segment;
use super::{Body, Bounds, Contact, Probe, ROUNDING, narrow, widen};
use glam::DVec2;

/// A circle that moves along a straight line; with no radius, a ray. It hits just the bodies that the capsule
/// round its path overlaps, and a distance is how far its centre has come at the first touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    path: Segment,
    /// The length of `path.heading`.
    scale: f64,
    /// Finite.
    pub(crate) from: [f32; 2],
    /// Of length 1, even for a sweep that goes nowhere.
    pub(crate) direction: [f64; 2],
    /// Finite, but it may be past the largest `f32`.
    pub(crate) length: f64,
    /// 0 or more, and perhaps infinite.
    pub(crate) radius: f32,
}

impl Sweep {
    /// `None` where nothing can be hit: for a NaN, a negative radius or an infinite start. An infinite end is a
    /// direction to go in for ever.
    #[inline]
    pub(crate) fn new(from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Self> {
        let (start, end) = (widen(from), widen(to));
        (start.is_finite() && !end.is_nan() && radius >= 0.0).then(|| {
            let path = if end.is_finite() {
                Segment::new(start, end)
            } else {
                let heading = to.map(|value| if value.is_infinite() { value.signum() } else { 0.0 });
                Segment::ray(start, widen(heading), f64::INFINITY)
            };
            let scale = path.heading.length();
            let direction = if scale > 0.0 { path.heading / scale } else { DVec2::X };
            let length = if end.is_finite() { scale } else { (path.to - start).length() };
            Self { path, scale, from, direction: direction.to_array(), length, radius }
        })
    }

    /// Where the path first meets `target`, which it must overlap but not start in: the distance, and the direction
    /// out of `target` there, of any length.
    #[inline]
    fn entry(&self, target: &RoundedBox) -> (f64, DVec2) {
        if target.is_circle() {
            return self.circle_entry(target.min, target.radius);
        }
        let (distance, normal) = self.slab_entry(target.min - target.radius, target.max + target.radius);
        let center = self.center_at(distance.max(0.0));
        let corner = target.clamp(center);
        let is_past_side = target.radius > 0.0 && (center - corner).dot(normal.perp()) != 0.0;
        if is_past_side { self.circle_entry(corner, target.radius) } else { (distance, normal) }
    }

    #[inline]
    fn circle_entry(&self, center: DVec2, radius: f64) -> (f64, DVec2) {
        let heading = self.path.heading;
        let side = self.path.side(center);
        let half_chord = (radius * radius * heading.length_squared() - side * side).max(0.0).sqrt();
        let outward = -heading * half_chord - heading.perp() * side;
        (((center - self.path.from).dot(heading) - half_chord) / self.scale, outward)
    }

    /// Where the line comes within both pairs of a box's sides, and the normal of the side that it crosses last.
    #[inline]
    fn slab_entry(&self, min: DVec2, max: DVec2) -> (f64, DVec2) {
        let Segment { from, heading, .. } = self.path;
        let crossing = |axis: usize| {
            let side = if heading[axis] > 0.0 { min[axis] } else { max[axis] };
            if heading[axis] == 0.0 { f64::NEG_INFINITY } else { (side - from[axis]) / self.direction[axis] }
        };
        let (across_x, across_y) = (crossing(0), crossing(1));
        if across_x >= across_y {
            (across_x, DVec2::new(-heading.x.signum(), 0.0))
        } else {
            (across_y, DVec2::new(0.0, -heading.y.signum()))
        }
    }

    #[inline]
    fn center_at(&self, distance: f64) -> DVec2 {
        self.path.from + DVec2::from(self.direction) * distance
    }

    #[inline]
    fn on_path(&self, distance: f64) -> f64 {
        if distance > 0.0 { distance.min(self.length) } else { 0.0 }
    }
}

impl Probe for Sweep {
    #[inline]
    fn distance(&self, body: &Body) -> Option<f32> {
        let target = body.extent().grown(self.radius.into());
        if target.contains(self.path.from) {
            return Some(0.0);
        }
        self.path.overlaps(&target).then(|| self.on_path(self.entry(&target).0) as f32)
    }

    #[inline]
    fn least_distance(&self, bounds: &Bounds) -> Option<f32> {
        let (min, max) = (widen(bounds.min), widen(bounds.max));
        let size = min.abs().max(max.abs()).max(self.path.from.abs()).max_element();
        let reach = f64::from(self.radius) * (1.0 + ROUNDING) + size * ROUNDING;
        let (min, max) = (min - reach, max + reach);
        let Segment { from, to, heading, .. } = self.path;
        let is_level = from.min(to).cmple(max).all() && from.max(to).cmpge(min).all();
        let is_aside = self.path.side((min + max) * 0.5).abs() > heading.perp().abs().dot(max - min) * 0.5;
        (is_level && !is_aside).then(|| self.on_path(self.slab_entry(min, max).0) as f32 * (1.0 - 2.0 * f32::EPSILON))
    }

    #[inline(always)]
    fn contact(&self, body: &Body) -> Contact {
        let extent = body.extent();
        let target = extent.grown(self.radius.into());
        if target.contains(self.path.from) {
            return Contact::facing(&extent, self.path.from);
        }
        let (distance, outward) = self.entry(&target);
        let length = outward.length();
        let normal = if length > 0.0 { outward / length } else { -DVec2::from(self.direction) };
        let point = extent.clamp(self.center_at(self.on_path(distance))) + normal * extent.radius;
        Contact { point: narrow(point), normal: narrow(normal) }
    }
}
