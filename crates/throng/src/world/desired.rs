//! Where each sort of steering wants an agent to go.

use super::combat::Structures;
use super::ground::Ground;
use super::orders::Duties;
use crate::nav::routes::{Reader, Routes};
use crate::random::Random;
use crate::store::{Agents, Flags, Handle, Mover, Steering, Target};
use glam::Vec2;

/// In a crowd a waypoint counts as reached this many radii off, or all would queue for its one point.
pub(super) const CROWDED_REACH: f32 = 4.0;

/// Where an agent wants to go in one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Desired {
    /// Of any length.
    pub(super) way: Vec2,
    /// World units.
    pub(super) stride: f32,
}

/// What steering reads.
pub(super) struct Surroundings<'a> {
    pub(super) agents: &'a Agents,
    pub(super) duties: &'a Duties,
    pub(super) reader: Reader<'a>,
    /// Whether one that has been steered asks for its route to be searched.
    pub(super) wants_search: bool,
    pub(super) ground: &'a Ground,
    structures: &'a Structures,
    pub(super) seconds: f32,
    /// Game time in seconds, and the seed, for wanderers.
    now: f64,
    seed: u64,
    /// The last agent looked up, since most of a horde chases the same one.
    recent: (Handle, Option<([f32; 2], f32)>),
}

impl<'a> Surroundings<'a> {
    /// For asking the way, and not for moving.
    pub(super) fn new(
        agents: &'a Agents,
        ground: &'a Ground,
        routes: &'a Routes,
        duties: &'a Duties,
        structures: &'a Structures,
    ) -> Self {
        let (reader, (wants_search, seconds, now, seed, recent)) = (Reader::new(routes), Default::default());
        Self { agents, duties, reader, wants_search, ground, structures, seconds, now, seed, recent }
    }

    #[inline(always)]
    pub(super) fn locate(&mut self, target: Target) -> Option<(Vec2, f32)> {
        let (center, radius) = match target {
            Target::Point(point) => (point, 0.0),
            Target::Agent(agent) => {
                if self.recent.0 != agent {
                    self.recent = (agent, self.agents.disc(agent));
                }
                self.recent.1?
            }
        };
        Some((center.into(), radius))
    }

    /// As `locate`, but for a structure whose disc is within `reach` it gives the nearest point of the outline.
    #[inline(always)]
    pub(super) fn locate_from(&mut self, target: Target, position: Vec2, reach: f32) -> Option<(Vec2, f32)> {
        let (center, rim) = self.locate(target)?;
        let footprint = match target {
            Target::Agent(agent)
                if !self.structures.is_empty() && center.distance(position) < 0.999 * (reach + rim) =>
            {
                self.structures.footprint(&self.ground.walls, agent)
            }
            _ => None,
        };
        Some(footprint.map_or((center, rim), |footprint| (footprint.nearest(position), 0.0)))
    }

    /// `None` to stand still. It updates the mover's waypoint and its marks of arrival.
    #[inline(always)]
    pub(super) fn desire(&mut self, mover: &mut Mover, position: Vec2, radius: f32) -> Option<Desired> {
        let stride = mover.speed * mover.pace * self.seconds;
        match mover.steering {
            Steering::Seek(target) => {
                let (center, rim) = self.locate_from(target, position, CROWDED_REACH * radius + stride)?;
                Some(approach(mover, center - position, radius, rim, stride))
            }
            Steering::Field(field) => {
                let Some(chart) = self.ground.chart_for(field, mover, radius) else {
                    return self.follow_route(mover, position, radius, stride);
                };
                let Some(heading) = self.ground.heading(chart, position, radius) else {
                    return self.rarer_desire(mover, position, radius, stride);
                };
                let way = Vec2::from(heading.offset);
                if heading.is_goal {
                    return Some(approach(mover, way, radius, 0.0, stride));
                }
                mover.flags.set(Flags::ARRIVED, false);
                Some(Desired { way, stride })
            }
            Steering::Idle | Steering::Host => None,
            _ => self.rarer_desire(mover, position, radius, stride),
        }
    }

    fn rarer_desire(&mut self, mover: &mut Mover, position: Vec2, radius: f32, stride: f32) -> Option<Desired> {
        match mover.steering {
            Steering::Path(path) => {
                let path = self.ground.path(path)?;
                let waypoint = self.ground.follow(path, mover, position, radius, stride);
                let (way, is_last) = (Vec2::from(path.points()[waypoint]) - position, path.after(waypoint).is_none());
                Some(if is_last { approach(mover, way, radius, 0.0, stride) } else { Desired { way, stride } })
            }
            Steering::Route(_) => self.follow_route(mover, position, radius, stride),
            // It has no way to a goal.
            Steering::Field(field) => {
                mover.flags.set(Flags::ARRIVED, false);
                self.ground.approach(field, position).map(|way| Desired { way, stride: stride.min(way.length()) })
            }
            Steering::Flee(target) => Some(Desired { way: away(self.locate(target)?.0, position), stride }),
            Steering::KeepDistance(target, distance) => {
                let (center, rim) = self.locate_from(target, position, f32::INFINITY)?;
                let spare = center.distance(position) - radius - rim - distance;
                let way = if spare > 0.0 { center - position } else { away(center, position) };
                Some(Desired { way, stride: stride.min(spare.abs()) })
            }
            Steering::Velocity(velocity) => {
                let way = Vec2::from(velocity);
                Some(Desired { way, stride: way.length() * mover.pace * self.seconds })
            }
            Steering::Wander(distance) if distance > 0.0 => {
                // Each agent starts at its own point of the cycle, and walks in every other stretch of it.
                let start = f64::from(Random::keyed(self.seed, &[mover.slot.into()]).unit()) * 2.0;
                let stretch = (self.now * f64::from(mover.speed) / f64::from(distance) + start) as u64;
                let mut random = Random::keyed(self.seed, &[mover.slot.into(), stretch]);
                stretch
                    .is_multiple_of(2)
                    .then(|| Desired { way: Vec2::new(random.unit(), random.unit()) - 0.5, stride })
            }
            _ => None,
        }
    }
}

/// From `center` to `position`, or along x if they are one point.
fn away(center: Vec2, position: Vec2) -> Vec2 {
    if center == position { Vec2::X } else { position - center }
}

/// Walks up to a goal that lies at `way` and has the radius `rim`.
#[inline(always)]
pub(super) fn approach(mover: &mut Mover, way: Vec2, radius: f32, rim: f32, stride: f32) -> Desired {
    // A crowd that drains into one point would lock into a ring round it, with nobody touching.
    let is_draining = mover.flags.has(Flags::DESPAWNS_ON_ARRIVAL) && mover.flags.has(Flags::JOSTLED);
    let reach =
        if is_draining && radius + rim < CROWDED_REACH * radius { CROWDED_REACH * radius } else { radius + rim };
    let (squared, near) = (way.length_squared(), reach + stride);
    if squared > near * near {
        if mover.flags.has(Flags::ARRIVED) && squared > 4.0 * near * near {
            mover.flags.set(Flags::ARRIVED, false);
        }
        return Desired { way, stride };
    }
    if !mover.flags.has(Flags::ARRIVED) && !mover.flags.has(Flags::OFF_ORDERS) {
        mover.flags.set(Flags::ARRIVED, true);
        mover.flags.set(Flags::JUST_ARRIVED, true);
    }
    Desired { way, stride: stride.min(squared.sqrt()) }
}

impl super::State {
    /// Game time.
    pub(super) fn seconds(&self) -> f64 {
        self.steps as f64 * f64::from(self.settings.step_seconds)
    }

    /// For a move that takes `seconds`.
    pub(super) fn surroundings(&self, seconds: f32) -> Surroundings<'_> {
        let (now, seed) = (self.seconds(), self.settings.seed);
        Surroundings {
            seconds,
            now,
            seed,
            ..Surroundings::new(&self.agents, &self.ground, &self.routes, &self.orders.duties, &self.combat.structures)
        }
    }
}
