//! The camera, as culling and placing need it.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::sort::DepthScale;
use super::{Camera, Flips, Instance};
use crate::geometry::turn;

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) center: Vec2,
    /// Half the width and height, in world units.
    pub(super) half: Vec2,
    /// The world's y of one unit down the screen: 1 or -1.
    pub(super) down: f32,
    pub(super) depth_scale: DepthScale,
    /// See [`signs`](Self::signs).
    signs: [Vec4; 4],
}

impl View {
    pub(super) fn new(camera: &Camera) -> Self {
        let down = camera.down();
        let signs = [[1.0, down], [-1.0, down], [1.0, -down], [-1.0, -down]].map(|[x, y]| Vec4::new(x, y, 1.0, 1.0));
        let (center, half) = (Vec2::from(camera.center), Vec2::from(camera.viewport) * 0.5 / camera.zoom);
        Self { center, half, down, depth_scale: DepthScale::new(center.y * down, half.y), signs }
    }

    /// Whether a point is at least `margin` inside every edge. A negative margin reaches outside.
    #[inline(always)]
    pub(super) fn holds(&self, point: Vec2, margin: f32) -> bool {
        let reach = (point - self.center).abs() + margin;
        reach.x <= self.half.x && reach.y <= self.half.y
    }

    /// What the horizontal and vertical flips and the camera multiply an image's offset and size by.
    #[inline(always)]
    pub(super) fn signs(&self, flips: Flips) -> Vec4 {
        self.signs[usize::from(flips.0 % 4)]
    }

    /// Whether the box round an instance touches the view.
    #[inline]
    pub(super) fn shows(&self, instance: &Instance) -> bool {
        (Vec2::from(instance.position) - self.center).abs().cmple(self.half + half_bounds(instance)).all()
    }

    /// Turns a vector that runs right and down an image into one of the world, before any rotation.
    #[inline(always)]
    pub(super) fn orient(&self, vector: Vec2, flips: Flips) -> Vec2 {
        transposed(vector, flips) * self.signs(flips).xy()
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(&Camera::default())
    }
}

/// Swaps the axes under a diagonal flip.
#[inline(always)]
pub(super) fn transposed(vector: Vec2, flips: Flips) -> Vec2 {
    if flips.contains(Flips::DIAGONAL) { Vec2::new(vector.y, vector.x) } else { vector }
}

/// Half the size of the upright box round everything that an instance paints.
#[inline(always)]
pub(super) fn half_bounds(instance: &Instance) -> Vec2 {
    let size = Vec2::from(instance.size);
    let mut half = size * 0.5;
    if instance.outline[3] != 0 {
        let texels = Vec2::new(instance.source[2].into(), instance.source[3].into()).max(Vec2::ONE);
        half += size / transposed(texels, instance.flips);
    }
    if instance.rotation == 0.0 {
        return half;
    }
    let axis = turn(instance.rotation).abs();
    Vec2::new(half.dot(axis), half.x * axis.y + half.y * axis.x)
}
