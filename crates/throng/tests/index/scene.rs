//! Seeded bodies and shapes that lean on cell borders, touching, far coordinates and wild sizes.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use throng::index::Body;
use throng::random::Random;
use throng::{Layers, Shape};

pub(crate) type Point = [f32; 2];

/// Seeds for a property test. `THRONG_SEEDS` multiplies their number, for a longer hunt.
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("THRONG_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// What a shape was made from, since a `Shape` does not tell.
#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Circle(Point, f32),
    Rect(Point, Point),
    TurnedRect(Point, Point, Point),
    Ring(Point, f32, f32),
    Cone(Point, Point, f32, f32),
    Capsule(Point, Point, f32),
    Polygon(Vec<Point>),
}

impl Recipe {
    pub(crate) fn shape(&self) -> Shape {
        match *self {
            Self::Circle(center, radius) => Shape::circle(center, radius),
            Self::Rect(min, max) => Shape::rect(min, max),
            Self::TurnedRect(center, half_size, direction) => Shape::turned_rect(center, half_size, direction),
            Self::Ring(center, inner, outer) => Shape::ring(center, inner, outer),
            Self::Cone(apex, direction, half_angle, range) => Shape::cone(apex, direction, half_angle, range),
            Self::Capsule(a, b, radius) => Shape::capsule(a, b, radius),
            Self::Polygon(ref corners) => Shape::polygon(corners.iter().copied()).unwrap(),
        }
    }

    /// For a circle or a rect.
    pub(crate) fn body(&self) -> Body {
        match *self {
            Self::Circle(center, radius) => Body::circle(center, radius),
            Self::Rect(min, max) => Body::rect(min, max),
            _ => panic!("{self:?} is no body"),
        }
    }
}

pub(crate) struct Scene {
    pub(crate) random: Random,
    origin: Point,
    /// The size of an ordinary body.
    unit: f32,
    /// How many units the scene reaches from its origin.
    span: f32,
    /// Of a thousand points or sizes, how many are far from ordinary.
    wild: u32,
    /// Of a hundred bodies, how many are boxes.
    boxes: u32,
}

impl Scene {
    pub(crate) fn new(seed: u64) -> Self {
        let mut scene = Self { random: Random::new(seed), origin: [0.0; 2], unit: 1.0, span: 1.0, wild: 0, boxes: 0 };
        scene.origin =
            scene.pick(&[[0.0; 2], [0.0; 2], [-4096.0, 640.0], [1e6, -3e6], [-1e9, 1e9], [16_777_216.0, 0.0]]);
        scene.unit = scene.pick(&[1e-20, 0.001, 0.1, 1.0, 1.0, 8.0, 8.0, 64.0, 1e4, 1e7]);
        scene.span = scene.pick(&[2.0, 12.0, 12.0, 40.0, 300.0]);
        scene.wild = scene.pick(&[0, 0, 10, 150]);
        scene.boxes = scene.pick(&[0, 0, 30, 100]);
        scene
    }

    /// A scene of ordinary sizes, near the origin or as far from it as such sizes still show.
    pub(crate) fn tame(seed: u64) -> Self {
        let mut scene = Self { span: 4.0, wild: 0, boxes: 50, ..Self::new(seed) };
        (scene.origin, scene.unit) = scene.pick(&[([0.0; 2], 1.0), ([-3e5, 1e6], 8.0), ([9e8, -9e8], 512.0)]);
        scene
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len() as u32) as usize]
    }

    fn is_wild(&mut self) -> bool {
        self.random.below(1000) < self.wild
    }

    /// Half are whole multiples of the unit, which makes for ties, exact touches and points on borders.
    fn units(&mut self, low: f32, high: f32) -> f32 {
        let value = self.random.between(low, high);
        self.unit * self.pick(&[value, value.round()])
    }

    pub(crate) fn point(&mut self) -> Point {
        self.origin.map(|origin| {
            if self.is_wild() {
                return self.pick(&[-1e9, 1e9, 0.0, -0.0, 1e-40, 64.0, -64.0, 65_536.0, -7e7]);
            }
            (origin + self.units(-self.span, self.span)).clamp(-1e9, 1e9)
        })
    }

    pub(crate) fn size(&mut self, most_units: f32) -> f32 {
        let factor = if self.is_wild() { self.pick(&[0.0, 1e-4, 9.0, 70.0, 1e4, 1e12]) } else { 1.0 };
        (self.units(0.0, most_units) * factor).min(1e9)
    }

    pub(crate) fn near(&mut self, point: Point, most_units: f32) -> Point {
        point.map(|value| (value + self.size(most_units) * self.pick(&[-1.0, 1.0])).clamp(-1e9, 1e9))
    }

    pub(crate) fn layers(&mut self) -> Layers {
        Layers(self.pick(&[1, 1, 1, 2, 3, 1 << 31, 0, u32::MAX, u32::MAX]))
    }

    fn direction(&mut self) -> Point {
        let any = self.random.direction();
        self.pick(&[any, any, [1.0, 0.0], [0.0, -2.0], [-3.0, 4.0], [1e-3, 1e-3]])
    }

    fn rect(&mut self, most_units: f32) -> Recipe {
        let min = self.point();
        Recipe::Rect(min, min.map(|value| (value + self.size(most_units)).min(1e9)))
    }

    pub(crate) fn body_recipe(&mut self) -> Recipe {
        if self.random.below(100) < self.boxes { self.rect(3.0) } else { Recipe::Circle(self.point(), self.size(1.5)) }
    }

    pub(crate) fn body(&mut self) -> Body {
        self.body_recipe().body().on(self.layers())
    }

    pub(crate) fn recipe(&mut self) -> Recipe {
        let reach = self.pick(&[2.0, 6.0, self.span * 2.0]);
        let (point, size) = (self.point(), self.size(reach));
        match self.random.below(8) {
            0 | 1 => Recipe::Circle(point, size),
            2 => self.rect(reach),
            3 => Recipe::TurnedRect(point, [size, self.size(2.0)], self.direction()),
            4 => Recipe::Ring(point, size, size + self.size(2.0)),
            5 => {
                let any = self.random.between(0.0, PI);
                let half_angle = self.pick(&[any, any, any, 0.0, FRAC_PI_4, FRAC_PI_2, PI, 7.0]);
                Recipe::Cone(point, self.direction(), half_angle, size)
            }
            6 => Recipe::Capsule(point, self.near(point, reach), self.size(2.0)),
            _ => Recipe::Polygon((0..3 + self.random.below(6)).map(|_| self.near(point, reach)).collect()),
        }
    }
}
