//! One step of every projectile. A first pass, on any threads, moves those that touch nothing; a second takes the
//! rest one at a time, in the order of launching.

use super::catchment::{Listing, surely_misses};
use super::guidance::Sky;
use super::{Cargo, End, Ending, Motion, Phase, Projectile, Projectiles};
use crate::combat::memory::Memories;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, Tick, after};
use crate::combat::{Hit, ProjectileHandle, ProjectileKind, Source};
use crate::error::MAX_COORDINATE;
use crate::exec::Workers;
use crate::geometry::{Probe, Sweep, within_limits};
use crate::index::{Body, SpatialIndex};
use crate::store::Handle;
use crate::tiles::WallHit;
use crate::{Layers, Shape};
use glam::Vec2;

/// The most bounces and leaps of one projectile in one step. It rests for what is left of the step after them.
const MAX_LEGS: usize = 16;
/// Covers rounding, as a share of the size of a coordinate.
const SLACK: f32 = 1e-6;

/// A straight stretch of flight, from `time` to the end of the step.
#[derive(Clone, Copy)]
struct Leg {
    from: Vec2,
    to: Vec2,
    time: f32,
}

impl Leg {
    #[inline]
    fn at(&self, share: f32) -> Vec2 {
        self.from + (self.to - self.from) * share
    }

    #[inline]
    fn time_at(&self, share: f32) -> f32 {
        self.time + (1.0 - self.time) * share
    }

    /// More than rounding can move any point of it.
    #[inline]
    fn rounding(&self) -> f32 {
        (self.from.abs().max(self.to.abs()).max_element() + 1.0) * SLACK
    }
}

/// An agent that a leg touches, `share` of the way along.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    share: f32,
    agent: Handle,
    id: u32,
}

#[derive(Debug, Default)]
pub(super) struct Work {
    pub(super) touches: Vec<Touch>,
    pub(super) splashed: Vec<(Handle, u32)>,
}

impl<S: Stage> Sky<'_, S> {
    /// Holds, where the index has them, all agents that a projectile may touch on `leg`.
    #[inline]
    fn corridor(&self, leg: &Leg, radius: f32) -> Shape {
        let reach = (radius + self.margin) * (1.0 + SLACK) + leg.rounding();
        let half_length = (leg.to - leg.from).length() * 0.5;
        // A circle is the cheaper search, and not much wider while the leg is short.
        if half_length <= 4.0 * reach {
            Shape::circle(leg.at(0.5), reach + half_length * (1.0 + SLACK))
        } else {
            Shape::capsule(leg.from, leg.to, reach)
        }
    }

    /// The share of `leg` flown at the first touch. Seen from the agent, only the projectile moves.
    #[inline]
    fn touch(&self, leg: &Leg, radius: f32, id: u32) -> Option<f32> {
        // Measured from the body's corner, so that adding its motion loses nothing far from the origin.
        let body = self.stage.body(id);
        let corner = Vec2::from(body.min);
        let from = leg.from - corner + self.stage.motion(id) * (1.0 - leg.time);
        let to = leg.to - corner;
        if body.is_circle() && surely_misses(from, to, radius + body.radius) {
            return None;
        }
        let sweep = Sweep::new(from.into(), to.into(), radius)?;
        let distance = sweep.distance(&Body { min: [0.0; 2], max: (Vec2::from(body.max) - corner).into(), ..body })?;
        Some(if distance > 0.0 { ((f64::from(distance) / sweep.length) as f32).min(1.0) } else { 0.0 })
    }

    /// The catchment's answer, where it has one. It lists agents by their motion over the whole step.
    #[inline(always)]
    fn listed_near(&self, leg: &Leg, radius: f32) -> Option<&[Listing]> {
        self.catchment.filter(|_| leg.time == 0.0)?.near(leg.from, leg.to, radius)
    }

    #[inline(never)]
    fn touches_any(&self, leg: &Leg, kind: &Projectile) -> bool {
        let touches = |id| self.touch(leg, kind.radius, id).is_some();
        self.stage.index().any_overlapping(self.corridor(leg, kind.radius), kind.hits(), touches).is_some()
    }

    #[inline]
    fn wall(&self, leg: &Leg, kind: &Projectile, cargo: &Cargo) -> Option<WallHit> {
        let walls = self.stage.walls().filter(|_| !kind.passes_walls && kind.orbit == 0.0)?;
        walls.cast(leg.from, leg.to, kind.radius).filter(|_| cargo.phase != Phase::Returning)
    }

    /// Moves a projectile to where it means to go, and marks it busy if anything may happen on the way.
    #[inline]
    fn glide(&self, kind: &Projectile, motion: &mut Motion, cargo: &mut Cargo, ends_at: &mut Instant) {
        let from = Vec2::from(motion.position);
        let (to, is_returning) = if kind.flies_straight() {
            (from + motion.velocity() * self.tick.seconds, false)
        } else {
            (self.guide(kind, motion, cargo, ends_at), cargo.phase == Phase::Returning)
        };
        let leg = Leg { from, to, time: 0.0 };
        (motion.previous, motion.position) = (from.into(), to.into());
        let layers = kind.hits();
        let may_hit = match self.listed_near(&leg, kind.radius) {
            Some(near) => near.iter().fold(false, |any, agent| any | agent.may_be_hit(from, to, kind.radius, layers)),
            None => self.touches_any(&leg, kind),
        };
        motion.is_busy = may_hit
            || motion.seeks
            || is_returning
            || *ends_at <= self.now
            || !is_in_the_world(to)
            || self.wall(&leg, kind, cargo).is_some();
    }
}

#[inline]
fn is_in_the_world(point: Vec2) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// What happened on a leg.
enum Outcome {
    Flew,
    /// It set off another way, at this time.
    Turned(f32),
    Ended(End),
}

/// One busy projectile.
struct Flier<'a, S> {
    sky: &'a Sky<'a, S>,
    kind: &'a Projectile,
    motion: &'a mut Motion,
    cargo: &'a mut Cargo,
    memories: &'a mut Memories,
    work: &'a mut Work,
    hits: &'a mut Vec<Hit>,
}

impl<S: Stage> Flier<'_, S> {
    fn fly(&mut self, ends_at: Instant) -> Option<End> {
        let mut leg = Leg { from: self.motion.previous.into(), to: self.motion.position.into(), time: 0.0 };
        if !is_in_the_world(leg.to) {
            self.motion.position = self.motion.previous;
            return Some(End::Expired);
        }
        self.memories.recall(self.cargo.memory, self.sky.now, self.sky.stage);
        if std::mem::take(&mut self.motion.seeks) {
            self.seek(leg.from);
        }
        for _ in 0..MAX_LEGS {
            match self.fly_leg(&leg) {
                Outcome::Flew => break,
                Outcome::Ended(end) => return Some(end),
                Outcome::Turned(time) => {
                    let from = Vec2::from(self.motion.position);
                    leg = Leg { from, to: from + self.motion.velocity() * self.sky.tick.seconds * (1.0 - time), time };
                }
            }
        }
        (ends_at <= self.sky.now).then(|| {
            self.splash(Handle::NONE, 1.0);
            End::Expired
        })
    }

    fn fly_leg(&mut self, leg: &Leg) -> Outcome {
        let (sky, radius) = (self.sky, self.kind.radius);
        let wall = sky.wall(leg, self.kind, self.cargo);
        let owner = sky.stage.fighter(self.cargo.owner).filter(|_| self.cargo.phase == Phase::Returning);
        let home = owner.and_then(|owner| sky.touch(leg, radius, owner));
        let to_wall =
            wall.map(|wall| if wall.distance > 0.0 { wall.distance / (leg.to - leg.from).length() } else { 0.0 });
        let last_share = to_wall.or(home).map_or(1.0, |share| share.min(1.0));

        self.find_touches(leg, last_share);
        for place in 0..self.work.touches.len() {
            let touch = self.work.touches[place];
            self.motion.position = leg.at(touch.share).into();
            if let Some(outcome) = self.strike(touch, leg.time_at(touch.share)) {
                return outcome;
            }
        }
        self.motion.position = if last_share < 1.0 { leg.at(last_share) } else { leg.to }.into();
        match wall {
            Some(wall) => self.meet_wall(wall.normal.into(), leg, leg.time_at(last_share)),
            None if home.is_some() => Outcome::Ended(End::Returned),
            None => Outcome::Flew,
        }
    }

    /// Lists, in order along the leg, the agents that it may hit. One that cannot pass through them needs only the
    /// first, which spares a sort in a heap of thousands.
    fn find_touches(&mut self, leg: &Leg, last_share: f32) {
        let (sky, touches, radius) = (self.sky, &mut self.work.touches, self.kind.radius);
        touches.clear();
        let mut offer = |id| {
            if self.memories.spares(id) {
                return;
            }
            if let Some(share) = sky.touch(leg, radius, id).filter(|&share| share <= last_share) {
                let agent = sky.stage.handle(id);
                touches.extend(sky.stage.may_hit(self.cargo.owner, agent).then_some(Touch { share, agent, id }));
            }
        };
        let layers = self.kind.hits();
        match sky.listed_near(leg, radius) {
            Some(near) => near
                .iter()
                .filter(|agent| agent.may_be_hit(leg.from, leg.to, radius, layers))
                .for_each(|agent| offer(agent.id)),
            None => sky.stage.index().overlapping(sky.corridor(leg, radius), layers, offer),
        }
        let order = |touch: &Touch| (touch.share.to_bits(), touch.agent);
        let needed = (self.cargo.pierce as usize).saturating_add(1);
        if needed < touches.len() && self.cargo.chains == 0 {
            touches.select_nth_unstable_by_key(needed, order);
            touches.truncate(needed);
        }
        touches.sort_unstable_by_key(order);
    }

    /// `None` if it goes on through the victim.
    fn strike(&mut self, touch: Touch, time: f32) -> Option<Outcome> {
        let (now, source) = (self.sky.now, Source::Projectile(ProjectileKind(self.motion.kind)));
        self.hits.push(Hit { victim: touch.agent, ..self.hit(source, 1.0, time) });
        self.splash(touch.agent, time);
        if self.cargo.chains == 0 && self.cargo.pierce == 0 {
            return Some(Outcome::Ended(End::Hit));
        }
        // Never twice in one step, even where it may hit again at once.
        let until = after(now, self.kind.rehit).max(now + 1);
        self.memories.remember(&mut self.cargo.memory, now, touch.id, touch.agent, until);
        self.cargo.power = (self.cargo.power * self.kind.falloff).min(MAX_COORDINATE);
        if self.cargo.target == touch.agent {
            self.cargo.target = Handle::NONE;
        }
        if self.cargo.chains > 0
            && self.cargo.phase != Phase::Returning
            && let Some(next) = self.seek(self.sky.stage.position(touch.id))
        {
            (self.cargo.chains, self.cargo.phase) = (self.cargo.chains - 1, Phase::Chaining);
            self.sky.head_for(self.motion, next, f32::INFINITY);
            return Some(Outcome::Turned(time));
        }
        match self.cargo.pierce {
            0 => return Some(Outcome::Ended(End::Hit)),
            u32::MAX => {}
            _ => self.cargo.pierce -= 1,
        }
        None
    }

    /// Makes the nearest agent that it could hit its target.
    fn seek(&mut self, from: Vec2) -> Option<u32> {
        let stage = self.sky.stage;
        let found = stage.nearest(from, self.kind.seek_range, self.kind.hits(), |id| {
            !self.memories.spares(id)
                && stage.may_hit(self.cargo.owner, stage.handle(id))
                && (self.kind.passes_walls || stage.sees(from, id))
        });
        self.cargo.target = found.map_or(Handle::NONE, |id| stage.handle(id));
        found
    }

    fn meet_wall(&mut self, normal: Vec2, leg: &Leg, time: f32) -> Outcome {
        if self.cargo.bounces == 0 {
            self.splash(Handle::NONE, time);
            return Outcome::Ended(End::Wall);
        }
        self.cargo.bounces -= u32::from(self.cargo.bounces != u32::MAX);
        let heading = Vec2::from(self.motion.heading);
        let inward = heading.dot(normal);
        if inward < 0.0 {
            self.motion.heading = (heading - normal * (2.0 * inward)).normalize_or(normal).into();
        }
        // Touching counts as a hit, so the next leg must start clear of the wall.
        self.motion.position = (Vec2::from(self.motion.position) + normal * (4.0 * leg.rounding())).into();
        Outcome::Turned(time)
    }

    fn splash(&mut self, struck: Handle, time: f32) {
        if self.kind.splash == 0.0 {
            return;
        }
        let (stage, center) = (self.sky.stage, Vec2::from(self.motion.position));
        let blow = self.hit(Source::Splash(ProjectileKind(self.motion.kind)), self.kind.splash_power, time);
        let splashed = &mut self.work.splashed;
        splashed.clear();
        stage.index().overlapping(Shape::circle(center, self.kind.splash), self.kind.hits(), |id| {
            let agent = stage.handle(id);
            splashed.extend((agent != struck && stage.may_hit(blow.attacker, agent)).then_some((agent, id)));
        });
        splashed.sort_unstable_by_key(|&(agent, _)| agent);
        self.hits.extend(splashed.iter().map(|&(agent, id)| blow.on(agent, stage.position(id), center)));
    }

    fn hit(&self, source: Source, power: f32, time: f32) -> Hit {
        let Cargo { owner: attacker, data, .. } = *self.cargo;
        let Motion { position, heading: direction, .. } = *self.motion;
        let damage = self.kind.damage.amount * self.cargo.power * power;
        Hit { attacker, source, position, direction, time, data, ..Hit::new(Handle::NONE, damage) }
    }
}

impl Projectiles {
    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, workers: Workers<'_>, hits: &mut Vec<Hit>) {
        let now = tick.advance(&mut self.now);
        self.endings.clear();
        if self.ledger.live().is_empty() {
            return;
        }
        let mut catchment = std::mem::take(&mut self.catchment.0);
        let listed = self.usual_flight(stage, tick).and_then(|(layers, reach)| catchment.build(stage, layers, reach));
        let sky = Sky { stage, tick, now, margin: stage.longest_motion(), catchment: listed };
        self.glide_all(&sky, workers);
        for row in 0..self.motions.len() {
            if std::mem::take(&mut self.motions[row].is_busy) {
                self.fly(row, &sky, hits);
            }
        }
        self.catchment.0 = catchment;
        self.ledger.tidy(|live| {
            super::keep(&mut self.motions, live);
            super::keep(&mut self.ends_at, live);
            super::keep(&mut self.cargo, live);
        });
        self.memories.tidy(now, self.cargo.iter_mut().map(|cargo| &mut cargo.memory));
    }

    /// The layers that any kind hits, and a reach that nearly all flights of this step keep within; or `None` if
    /// projectiles are too few for a catchment to pay.
    fn usual_flight(&self, stage: &impl Stage, tick: Tick) -> Option<(Layers, f32)> {
        const SAMPLES: usize = 32;
        (self.len() >= (stage.rows() / 2).max(4 * SAMPLES)).then(|| {
            let mut reaches: [f32; SAMPLES] = std::array::from_fn(|sample| {
                let motion = &self.motions[sample * (self.motions.len() / SAMPLES)];
                motion.speed * tick.seconds * 0.5 + self.definitions[motion.kind as usize].radius
            });
            let reach = *reaches.select_nth_unstable_by(SAMPLES - 3, f32::total_cmp).1;
            (self.definitions.iter().fold(Layers::NONE, |all, kind| all | kind.hits()), reach * 1.02)
        })
    }

    fn glide_all(&mut self, sky: &Sky<'_, impl Stage>, workers: Workers<'_>) {
        let (rows, kinds) = (workers.task_rows(self.motions.len()), &*self.definitions);
        let hot = self.motions.chunks_mut(rows).zip(self.ends_at.chunks_mut(rows));
        let jobs = hot.zip(self.cargo.chunks_mut(rows)).zip(self.ledger.live().chunks(rows));
        workers.for_each(jobs, |(((motions, ends_at), cargo), live)| {
            for (((motion, ends_at), cargo), _) in
                motions.iter_mut().zip(ends_at).zip(cargo).zip(live).filter(|(_, live)| **live)
            {
                sky.glide(&kinds[motion.kind as usize], motion, cargo, ends_at);
            }
        });
    }

    fn fly(&mut self, row: usize, sky: &Sky<'_, impl Stage>, hits: &mut Vec<Hit>) {
        let (motion, cargo) = (&mut self.motions[row], &mut self.cargo[row]);
        let (kind, memories, work) = (&self.definitions[motion.kind as usize], &mut self.memories, &mut self.work.0);
        let end = Flier { sky, kind, motion, cargo, memories, work, hits }.fly(self.ends_at[row]);
        // A bounce or a leap may have carried it past the edge.
        motion.position = within_limits(motion.position.into()).into();
        if let Some(cause) = end {
            let Cargo { owner, data, .. } = *cargo;
            let (projectile, kind) = (ProjectileHandle(self.ledger.serial(row)), ProjectileKind(motion.kind));
            self.endings.push(Ending { projectile, kind, cause, position: motion.position, owner, data });
            self.end(row);
        }
    }
}
