//! Circles and boxes as the discs that the grid sorts.

use crate::geometry::{Body, Layers};
use crate::index::cells::Columns;

/// Fills a place in a list of boxes for an id that is none.
pub(super) const NOT_A_BOX: Body = Body { min: [0.0; 2], max: [0.0; 2], radius: 0.0, layers: Layers::NONE };

/// Copies bodies into `discs` as if all were circles, and returns whether they are.
#[inline(always)]
pub(super) fn copy_circles(bodies: &[Body], discs: &mut Columns) -> bool {
    discs.resize(bodies.len());
    let (([x, y, radius], layers), mut differences) = (discs.as_mut(), 0);
    for ((((body, x), y), radius), layers) in bodies.iter().zip(x).zip(y).zip(radius).zip(layers) {
        ([*x, *y], *radius, *layers) = (body.min, body.radius, body.layers.0);
        differences |= bytemuck::cast::<_, u64>(body.min) ^ bytemuck::cast::<_, u64>(body.max);
    }
    differences == 0
}

/// The x, y and radius of a circle, or of a circle that surely holds a box.
pub(super) fn disc_of(body: &Body) -> [f32; 3] {
    if body.is_circle() {
        return [body.min[0], body.min[1], body.radius];
    }
    let center = body.center();
    let [across, down] = [0, 1].map(|axis| (body.max[axis] - center[axis]).max(center[axis] - body.min[axis]));
    [center[0], center[1], (across * across + down * down).sqrt() * (1.0 + 8.0 * f32::EPSILON) + 1e-18]
}
