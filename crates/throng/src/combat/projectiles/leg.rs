//! A straight stretch of flight, and what it touches.

use std::hint::select_unpredictable;

use super::Context;
use super::broad_phase::{BroadPhase, Collider};
use super::candidates::Candidates;
use super::capsule::Capsule;
use crate::combat::stage::Stage;
use crate::geometry::{Bounds, Probe, Sweep};
use crate::index::Body;
use crate::tiles::Footprint;
use crate::{Layers, Shape};
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// Covers rounding, as a share of the size of a coordinate.
const SLACK: f32 = 1e-6;
/// The share of a leg at which it touches what it never does.
const MISS: f32 = f32::INFINITY;

/// A straight stretch of flight, from `time` to the end of the step.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) time: f32,
}

impl Leg {
    #[inline]
    pub(super) fn at(&self, share: f32) -> Vec2 {
        self.from + (self.to - self.from) * share
    }

    #[inline]
    pub(super) fn time_at(&self, share: f32) -> f32 {
        self.time + (1.0 - self.time) * share
    }

    /// More than rounding can move any point of it.
    #[inline]
    pub(super) fn rounding(&self) -> f32 {
        (self.from.abs().max(self.to.abs()).max_element() + 1.0) * SLACK
    }

    /// Holds a disc all along it.
    #[inline]
    pub(super) fn bounds(&self, radius: f32) -> Bounds {
        Bounds { min: self.from.min(self.to).into(), max: self.from.max(self.to).into() }
            .grown(radius + self.rounding())
    }

    /// The share of it flown at the first touch of an agent, or more than 1 if there is none.
    #[inline(always)]
    pub(super) fn share_to(&self, radius: f32, &Collider { body, motion, .. }: &Collider) -> f32 {
        // Seen from the agent, only the projectile moves. It is measured from the body's corner, so that adding the
        // motion loses nothing far from the origin.
        let corner = Vec2::from(body.min);
        let (from, to) = (self.from - corner + motion * (1.0 - self.time), self.to - corner);
        if body.is_circle() {
            share_to_circle(from, to, radius, body.radius)
        } else {
            let max = (Vec2::from(body.max) - corner).into();
            share_to_body(from, to, radius, &Body { min: [0.0; 2], max, ..body })
        }
    }

    /// The same for a structure's outline.
    pub(super) fn share_to_structure(&self, radius: f32, footprint: &Footprint<'_>) -> f32 {
        let part = footprint.part_along(self.from, self.to, radius);
        part.map_or(MISS, |part| share_to_body(self.from, self.to, radius, &part))
    }
}

/// The share of the way between two points at which a disc first touches a body, or [`MISS`].
#[inline(never)]
pub(super) fn share_to_body(from: Vec2, to: Vec2, radius: f32, body: &Body) -> f32 {
    let Some(sweep) = Sweep::new(from.into(), to.into(), radius) else { return MISS };
    let share = |distance| if distance > 0.0 { ((f64::from(distance) / sweep.length) as f32).min(1.0) } else { 0.0 };
    sweep.distance(body).map_or(MISS, share)
}

/// The same for a circle round the origin. It has no branch, so that the roots of many overlap.
#[inline(always)]
pub(super) fn share_to_circle(from: Vec2, to: Vec2, radius: f32, its_radius: f32) -> f32 {
    let (from, to, reach) = (from.as_dvec2(), to.as_dvec2(), f64::from(radius) + f64::from(its_radius));
    let reach_squared = reach * reach;
    let travel = to - from;
    let (closing, aside, travel_squared) = (-from.dot(travel), from.perp_dot(travel), travel.length_squared());
    let half_chord_squared = reach_squared * travel_squared - aside * aside;
    let starts_inside = from.length_squared() <= reach_squared;
    let passes_through = (closing > 0.0) & (to.dot(travel) > 0.0) & (half_chord_squared >= 0.0);
    let share = ((closing - half_chord_squared.abs().sqrt()) / travel_squared) as f32;
    // Positive numbers order as their bits do.
    let share = select_unpredictable(!starts_inside & (share > 0.0), share.to_bits().min(1.0_f32.to_bits()), 0);
    let touches = starts_inside | passes_through | (to.length_squared() <= reach_squared);
    f32::from_bits(select_unpredictable(touches, share, MISS.to_bits()))
}

/// Not generic, so that its copies for each vector level are compiled once.
fn each_listed(level: Level, broad_phase: &BroadPhase, capsule: &Capsule, visit: &mut dyn FnMut(&Collider)) {
    let runs = broad_phase.runs(broad_phase.layout.bucket_for(capsule));
    dispatch!(level, simd => broad_phase.each_near(simd, capsule, runs, |proxy| visit(broad_phase.collider(broad_phase.owner(proxy)))));
}

impl<S: Stage> Context<'_, S> {
    /// Holds, where the index has them, all agents but the fastest that a projectile may touch on `leg`.
    #[inline]
    fn corridor(&self, leg: &Leg, radius: f32) -> Shape {
        let reach = (radius + self.movers.margin()) * (1.0 + SLACK) + leg.rounding();
        let half_length = (leg.to - leg.from).length() * 0.5;
        // A circle is the cheaper search, and not much wider while the leg is short.
        if half_length <= 4.0 * reach {
            Shape::circle(leg.at(0.5), reach + half_length * (1.0 + SLACK))
        } else {
            Shape::capsule(leg.from, leg.to, reach)
        }
    }

    #[inline]
    pub(super) fn collider(&self, id: u32) -> Collider {
        Collider { body: self.stage.body(id), motion: self.stage.motion(id), id }
    }

    /// Visits, once each, all agents that a projectile may touch on `leg`, and others.
    #[inline]
    pub(super) fn each_near(&self, leg: &Leg, radius: f32, layers: Layers, mut visit: impl FnMut(&Collider)) {
        let capsule = Capsule::new(leg.from, leg.to, radius, layers);
        match self.broad_phase.filter(|broad_phase| broad_phase.layout.answers_for(&capsule)) {
            Some(broad_phase) => {
                each_listed(self.level, broad_phase, &capsule, &mut visit);
                broad_phase.each_oversized(leg.bounds(radius), layers, visit);
            }
            None => {
                _ = self.any_indexed(leg, radius, layers, |id| {
                    visit(&self.collider(id));
                    false
                })
            }
        }
    }

    /// What a projectile touches on `leg`, by the index.
    #[inline(never)]
    pub(super) fn search_index(&self, leg: &Leg, radius: f32, layers: Layers) -> Candidates {
        let mut candidates = Candidates::default();
        self.any_indexed(leg, radius, layers, |id| {
            candidates.add(leg.share_to(radius, &self.collider(id)), id);
            candidates.all().is_none()
        });
        candidates
    }

    #[inline]
    fn any_indexed(&self, leg: &Leg, radius: f32, layers: Layers, is_enough: impl FnMut(u32) -> bool) -> bool {
        self.movers.any_near(self.stage, self.corridor(leg, radius), || leg.bounds(radius), layers, is_enough)
    }
}
