//! Those whom an area or a body passed, or who ran through it, between one step's end and the next.

use crate::Shape;
use crate::combat::movers::Movers;
use crate::combat::stage::{Stage, disc_round, overlapping, placed};
use crate::geometry::{Bounds, turn};
use crate::index::Body;
use crate::tiles::Footprint;
use glam::Vec2;

/// A way that is shorter than this share of a circle's radius cuts next to nothing off it.
const SHARE_OF_CIRCLE: f32 = 0.125;
/// A miss by less than this share of an agent's radius may count as a hit.
const SHARE_OF_AGENT: f32 = 1.0 / 32.0;
/// How many times the step is halved at most.
const MAX_DEPTH: u32 = 12;

/// A shape's way through one step, over which it moves and turns evenly.
pub(super) struct Sweep<'a> {
    /// As its definition has it.
    pub(super) shape: &'a Shape,
    /// Where it ends, and the way that it then points.
    pub(super) origin: Vec2,
    pub(super) direction: Vec2,
    pub(super) travel: Vec2,
    /// In radians.
    pub(super) turned: f32,
}

impl Sweep<'_> {
    /// Visits, once each, those that it touches now and those that it touched only in mid-step.
    pub(super) fn find(&self, stage: &impl Stage, movers: &Movers, layers: crate::Layers, mut visit: impl FnMut(u32)) {
        let now = placed(self.shape, self.origin, self.direction);
        let is_crossed = || now.search_bounds().is_some_and(|it| movers.any_fast_in(it.grown(self.travel.length())));
        let is_slow = self.travel.length() + movers.margin() < 0.99 * self.harmless_length();
        if is_slow && !(movers.any_fast() && is_crossed()) {
            return overlapping(stage, &now, layers, visit);
        }
        let Some(bounds) = self.bounds(&now) else { return };
        let Bounds { min, max } = bounds.grown(movers.margin());
        let offer = |id| {
            let body = stage.body(id);
            let is_touched = match stage.footprint(id) {
                Some(footprint) => footprint.overlaps(&now) || self.passed_structure(&footprint, &body),
                None => now.overlaps(body) || self.passed(body, stage.motion(id)),
            };
            if is_touched {
                visit(id);
            }
            false
        };
        movers.any_near(stage, Shape::rect(min, max), || bounds, layers, offer);
    }

    fn harmless_length(&self) -> f32 {
        self.shape.centered_radius().map_or(0.0, |radius| radius * SHARE_OF_CIRCLE)
    }

    fn turn(&self) -> f32 {
        if self.shape.centered_radius().is_some() { 0.0 } else { self.turned }
    }

    /// The shape `share` of a step ago, to one who has moved by `motion` in the step.
    fn ago(&self, share: f32, motion: Vec2) -> Shape {
        let direction = turn(-self.turn() * share).rotate(self.direction);
        placed(self.shape, self.origin - (self.travel - motion) * share, direction)
    }

    /// The box round its whole way.
    fn bounds(&self, now: &Shape) -> Option<Bounds> {
        let ends = now.search_bounds()?.joined(&self.ago(1.0, Vec2::ZERO).search_bounds()?);
        let [min, max] = self.shape.bounds()?.map(|corner| Vec2::from(corner).abs());
        // An arc strays from its chord by at most this share of its radius.
        let bulge = (self.turn() * self.turn() / 8.0).min(2.0);
        Some(if bulge == 0.0 { ends } else { ends.grown(min.max(max).length() * bulge) })
    }

    /// Whether it touched a body in mid-step. One that it touched at the start had its turn then.
    fn passed(&self, body: Body, motion: Vec2) -> bool {
        let ((center, size), slide) = (disc_round(&body), (self.travel - motion).length());
        let length = slide + self.turn().abs() * (center.distance(self.origin) + slide + size);
        length > body.radius.max(self.harmless_length())
            && !self.ago(1.0, motion).overlaps(body)
            && self.touches_about(0.5, 0, length, body, motion)
    }

    /// As `passed`. `disc` holds the structure.
    #[inline(never)]
    fn passed_structure(&self, footprint: &Footprint<'_>, disc: &Body) -> bool {
        let slide = self.travel.length();
        let length = slide + self.turn().abs() * (self.origin.distance(disc.center().into()) + slide + disc.radius);
        length > self.harmless_length()
            && !footprint.overlaps(&self.ago(1.0, Vec2::ZERO))
            && footprint.any_part(&|part| self.touches_about(0.5, 0, length, part, Vec2::ZERO))
    }

    /// Searches the part of the step that has its middle `share` ago. No point of the shape that is near the body
    /// moves further than `length` in the whole step.
    fn touches_about(&self, share: f32, depth: u32, length: f32, body: Body, motion: Vec2) -> bool {
        let (half, shape) = (0.5 / (1 << depth) as f32, self.ago(share, motion));
        let touches_half = |side: f32| self.touches_about(share + side * half, depth + 1, length, body, motion);
        let is_close_enough = depth == MAX_DEPTH || length * half <= body.radius * SHARE_OF_AGENT;
        shape.overlaps(Body { radius: body.radius + length * half, ..body })
            && (is_close_enough || shape.overlaps(body) || touches_half(-0.5) || touches_half(0.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layers;
    use crate::combat::Arena;
    use crate::exec::{Simd, Workers};
    use crate::index::{FlatGrid, SpatialIndex};
    use crate::random::Random;

    #[test]
    fn it_finds_what_many_small_steps_find() {
        let (mut random, mut index, mut movers) = (Random::new(1), FlatGrid::default(), Movers::default());
        let shapes = [
            Shape::circle([0.0; 2], 20.0),
            Shape::capsule([0.0; 2], [150.0, 0.0], 0.5),
            Shape::cone([10.0, 0.0], [1.0, 0.0], 0.1, 120.0),
            Shape::rect([60.0, -2.0], [64.0, 30.0]),
        ];
        let mut passed = 0;
        for shape in shapes.iter().cycle().take(16) {
            let bodies: Vec<_> = (0..100).map(|_| Body::circle(random.in_circle([0.0; 2], 200.0), 3.0)).collect();
            let motions: Vec<_> =
                (0..100).map(|id| random.in_circle([0.0; 2], if id % 9 == 1 { 300.0 } else { 2.0 })).collect();
            index.rebuild(&bodies).unwrap();
            let arena = Arena::new(&index).motions(&motions).unwrap();
            movers.measure(&arena, Workers::serial(Simd::auto()));
            let (origin, travel) = (random.in_circle([0.0; 2], 50.0).into(), random.in_circle([0.0; 2], 100.0).into());
            let (direction, turned) = (random.direction().into(), random.between(-3.0, 3.0));
            let (sweep, mut found) = (Sweep { shape, origin, direction, travel, turned }, Vec::new());
            sweep.find(&arena, &movers, Layers::ALL, |id| found.push(id as usize));

            for (id, (&body, &motion)) in bodies.iter().zip(&motions).enumerate() {
                let touches = |share: f32, radius: f32| {
                    let area = shape.turned_to(direction).turned(-turned * share).moved(origin - travel * share);
                    area.overlaps(Body::circle(Vec2::from(body.center()) - Vec2::from(motion) * share, radius))
                };
                let ever = |radius| (0..1000).any(|step| touches(step as f32 / 1000.0, radius));
                let times = found.iter().filter(|&&other| other == id).count();
                assert!(times == 1 && ever(3.7) || times == 0 && (touches(1.0, 3.01) || !ever(2.0)), "{shape:?} {id}");
                passed += times * usize::from(!touches(0.0, 3.0));
            }
        }
        assert!(passed > 50, "{passed}");
    }
}
