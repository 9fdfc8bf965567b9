//! The camera, as culling and placing need it.

use glam::Vec2;

use super::{Camera, Flips, Instance};

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) center: Vec2,
    /// Half the width and height, in world units.
    pub(super) half: Vec2,
    /// The world's y of one unit down the screen: 1 or -1.
    pub(super) down: f32,
}

impl View {
    pub(super) fn new(camera: &Camera) -> Self {
        Self {
            center: camera.center.into(),
            half: Vec2::from(camera.viewport) * 0.5 / camera.zoom,
            down: camera.down(),
        }
    }

    /// Whether a box, given by its centre and half its size, touches the view.
    #[inline(always)]
    pub(super) fn touches(&self, center: Vec2, half: Vec2) -> bool {
        let (distance, reach) = ((center - self.center).abs(), self.half + half);
        (distance.x <= reach.x) & (distance.y <= reach.y)
    }

    #[inline(always)]
    pub(super) fn shows(&self, instance: &Instance) -> bool {
        self.touches(instance.position.into(), half_bounds(instance))
    }

    /// Turns a vector that runs right and down an image into one of the world, before any rotation.
    #[inline(always)]
    pub(super) fn orient(&self, vector: Vec2, flips: Flips) -> Vec2 {
        let sign = |flip| if flips.contains(flip) { -1.0 } else { 1.0 };
        transposed(vector, flips) * Vec2::new(sign(Flips::HORIZONTAL), sign(Flips::VERTICAL) * self.down)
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

/// The unit vector at an angle, for [`Vec2::rotate`].
#[inline]
pub(super) fn turn(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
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
