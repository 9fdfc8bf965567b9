//! Areas that are a line from their origin to the first wall.

use crate::Shape;
use crate::combat::stage::Stage;
use crate::tiles::Vantage;
use glam::Vec2;

/// A beam reaches this share further than a wall, so that it touches a structure that is the wall.
const SLACK: f32 = 1e-4;

definition! {
    /// What makes an area a beam: a strip from its origin, the way that it points, as far as the first wall. The area's
    /// delay is the warning, and it spins only after that.
    #[derive(Copy)]
    pub struct Beam {
        /// The furthest that it reaches, in world units.
        #[range("a beam's length", 0, 1e9)]
        pub length: f32 = 400.0,
        /// In world units.
        #[range("a beam's width", 0, 1e9)]
        pub width: f32 = 8.0,
        /// Whether it goes through walls.
        pub passes_walls: bool = false,
        /// The sprite number that its warning is drawn with. With none, it is the area's own, thin and faint.
        pub warning_sprite: Option<u32> = None => into,
    }
}

impl Beam {
    /// A beam that walls stop.
    pub fn new(length: f32, width: f32) -> Self {
        Self::default().length(length).width(width)
    }

    /// From the origin along +x, as far as it reaches.
    pub(super) fn shape(&self, reach: f32) -> Shape {
        Shape::rect([0.0, -0.5 * self.width], [reach, 0.5 * self.width])
    }

    pub(super) fn reach(&self, from: [f32; 2], direction: Vec2, stage: &impl Stage, vantage: Vantage) -> f32 {
        let to = Vec2::from(from) + direction * self.length;
        let walls = stage.walls().filter(|_| !self.passes_walls);
        let wall = walls.and_then(|walls| walls.cast_over(from, to.into(), 0.0, vantage));
        wall.map_or(self.length, |wall| self.length.min(wall.distance * (1.0 + SLACK)))
    }
}
