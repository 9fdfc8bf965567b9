//! The second pass of a step: the hits, grazes, bounces, leaps and end of one projectile.

use super::bursts::Triggered;
use super::columns::{Phase, Row, is_in_the_world};
use super::leg::Leg;
use super::{Context, End, Graze, Projectile, Trigger};
use crate::Shape;
use crate::combat::memory::{Memories, Recall};
use crate::combat::sight::Sight;
use crate::combat::stage::{Stage, overlapping};
use crate::combat::time::{Instant, Tick};
use crate::combat::{Hit, ProjectileHandle, ProjectileKind, Source};
use crate::error::MAX_COORDINATE;
use crate::macros::reserve_total;
use crate::store::Handle;
use crate::tiles::Vantage;
use glam::Vec2;

/// The most bounces and leaps of one projectile in one step. It rests for what is left of the step after them.
const MAX_LEGS: usize = 256;

/// An agent that a leg touches, `share` of the way along.
#[derive(Clone, Copy, Debug)]
struct Touch {
    share: f32,
    agent: Handle,
    id: u32,
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    touches: Vec<Touch>,
    splashed: Vec<(Handle, u32)>,
    recall: Recall,
}

heap_bytes!(Buffers { touches, splashed, recall });

impl Buffers {
    /// Makes room for one projectile to hit so many agents.
    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.touches, agents);
        reserve_total(&mut self.splashed, agents);
        self.recall.reserve(agents);
    }
}

/// What happened on a leg.
enum Outcome {
    Flew,
    /// It set off another way, at this time.
    Turned(f32),
    Ended(End),
}

pub(super) struct Outputs<'a, 'b> {
    pub(super) hits: &'a mut Vec<Hit>,
    pub(super) grazes: &'a mut Vec<Graze>,
    pub(super) triggered: &'a mut Triggered<'b>,
}

pub(super) struct Resolver<'a, 'b, S> {
    pub(super) context: &'a Context<'a, S>,
    pub(super) kind: &'a Projectile,
    pub(super) row: &'a mut Row,
    pub(super) serial: u64,
    /// The part of the step that it lives through.
    pub(super) tick: Tick,
    pub(super) memories: &'a mut Memories,
    pub(super) buffers: &'a mut Buffers,
    pub(super) out: Outputs<'a, 'b>,
    /// The shares and ids of all that its first leg touches or grazes, if the first pass found them.
    pub(super) candidates: Option<&'a [(f32, u32)]>,
}

impl<S: Stage> Resolver<'_, '_, S> {
    /// `None` if it flies on.
    pub(super) fn fly(&mut self, seeks: bool) -> Option<End> {
        let leg = Leg { from: self.row.previous.into(), to: self.row.position.into(), time: 0.0 };
        if !is_in_the_world(leg.to) {
            self.row.position = self.row.previous;
            return Some(End::Expired);
        }
        let earlier_hits = self.out.hits.len();
        let end = self.fly_legs(leg, seeks);
        if !self.kind.bursts.is_empty() {
            self.burst_after(end, earlier_hits);
        }
        end
    }

    /// Sets off its timers, and its bursts for an end.
    #[inline(never)]
    fn burst_after(&mut self, end: Option<End>, earlier_hits: usize) {
        let (own, age) = ((self.kind, &*self.row), self.context.now.saturating_sub(self.row.launched_at));
        if matches!(end, None | Some(End::Expired)) {
            let ages = [age.saturating_sub(self.tick.micros), age];
            self.out.triggered.add(Trigger::Timer, own, Handle::NONE, [self.serial, 0], ages);
        }
        if end.is_some_and(|end| end != End::Returned) {
            let struck = self.out.hits[earlier_hits..].iter().rfind(|hit| matches!(hit.source, Source::Projectile(_)));
            let spared = struck.filter(|_| end == Some(End::Hit)).map_or(Handle::NONE, |hit| hit.victim);
            self.out.triggered.add(Trigger::End, own, spared, [self.serial, 0], [0; 2]);
        }
    }

    fn fly_legs(&mut self, mut leg: Leg, seeks: bool) -> Option<End> {
        let Context { stage, tick, now, .. } = *self.context;
        self.memories.recall(self.row.payload.memory, stage, tick, now, &mut self.buffers.recall);
        if seeks {
            self.seek(leg.from);
        }
        for _ in 0..MAX_LEGS {
            match self.fly_leg(&leg) {
                Outcome::Flew => break,
                Outcome::Ended(end) => return Some(end),
                Outcome::Turned(time) => {
                    let from = Vec2::from(self.row.position);
                    leg = Leg { from, to: from + self.row.velocity() * self.tick.seconds * (1.0 - time), time };
                }
            }
        }
        (self.row.ends_at <= now).then(|| {
            self.splash(Handle::NONE, 1.0);
            End::Expired
        })
    }

    fn fly_leg(&mut self, leg: &Leg) -> Outcome {
        let (context, radius) = (self.context, self.kind.radius);
        let walls = context.stage.walls().filter(|_| self.meets_walls());
        let wall = walls.and_then(|walls| walls.cast_over(leg.from.into(), leg.to.into(), radius, self.vantage()));
        let owner = context.stage.fighter(self.row.owner).filter(|_| self.row.payload.phase == Phase::Returning);
        let home = owner.map(|owner| leg.share_to(radius, &context.collider(owner))).filter(|&share| share <= 1.0);
        let to_wall =
            wall.map(|wall| if wall.distance > 0.0 { wall.distance / (leg.to - leg.from).length() } else { 0.0 });
        let last_share = to_wall.or(home).map_or(1.0, |share| share.min(1.0));

        self.find_touches(leg, last_share);
        if self.kind.graze > 0.0 && !self.row.payload.has_touched && self.buffers.touches.is_empty() {
            self.graze(leg, last_share);
        }
        for place in 0..self.buffers.touches.len() {
            let touch = self.buffers.touches[place];
            self.row.position = leg.at(touch.share).into();
            let due = self.buffers.recall.due(touch.id).unwrap_or(context.now);
            let (repeats, until) = context.tick.repeats(due, context.now, self.kind.rehit);
            // Even with no time to wait, it hits only once in a step.
            let until = until.max(context.now + 1);
            if let Some(outcome) = (0..repeats).find_map(|_| self.strike(touch, leg.time_at(touch.share), until)) {
                return outcome;
            }
        }
        self.row.position = if last_share < 1.0 { leg.at(last_share) } else { leg.to }.into();
        match wall {
            Some(wall) => self.meet_wall(wall.normal.into(), leg, leg.time_at(last_share)),
            None if home.is_some() => Outcome::Ended(End::Returned),
            None => Outcome::Flew,
        }
    }

    /// Tells of the first agent that it comes near on a leg on which it hits no one.
    #[inline(never)]
    fn graze(&mut self, leg: &Leg, last_share: f32) {
        let (stage, reach, mut first) = (self.context.stage, self.kind.radius + self.kind.graze, None);
        self.context.each_near(leg, reach, self.row.hits(self.kind), |collider| {
            let by_outline = stage.footprint(collider.id).map(|footprint| leg.share_to_structure(reach, &footprint));
            let (share, agent) =
                (by_outline.unwrap_or_else(|| leg.share_to(reach, collider)), stage.handle(collider.id));
            if share <= last_share
                && first.is_none_or(|first| (share.to_bits(), agent) < first)
                && stage.may_hit(self.row.owner, agent)
                && !self.buffers.recall.spares(collider.id)
                && (!self.meets_walls() || stage.sees(leg.at(share), collider.id, self.vantage()))
            {
                first = Some((share.to_bits(), agent));
            }
        });
        let Some((share, agent)) = first else { return };
        let (projectile, kind) = (ProjectileHandle(self.serial), ProjectileKind(self.row.kind));
        let (position, owner, data) = (leg.at(f32::from_bits(share)).into(), self.row.owner, self.row.payload.data);
        self.out.grazes.push(Graze { projectile, kind, agent, position, owner, data });
        self.row.payload.has_touched = true;
    }

    #[inline]
    fn vantage(&self) -> Vantage {
        self.context.stage.vantage(self.row.owner, self.row.hits(self.kind))
    }

    fn meets_walls(&self) -> bool {
        self.kind.meets_walls() && self.row.payload.phase != Phase::Returning
    }

    /// Lists, in order along the leg, the agents that it may hit. One that cannot pass through them needs only the
    /// first, which spares a sort in a heap of thousands.
    fn find_touches(&mut self, leg: &Leg, last_share: f32) {
        let (meets_walls, vantage) = (self.meets_walls(), self.vantage());
        let (context, touches, radius) = (self.context, &mut self.buffers.touches, self.kind.radius);
        touches.clear();
        let mut offer = |share: f32, id: u32| {
            let footprint = if share <= last_share { context.stage.footprint(id) } else { None };
            let share = footprint.map_or(share, |footprint| leg.share_to_structure(radius, &footprint));
            if share <= last_share && !self.buffers.recall.spares(id) {
                let agent = context.stage.handle(id);
                touches.extend(context.stage.may_hit(self.row.owner, agent).then_some(Touch { share, agent, id }));
            }
        };
        match self.candidates.take() {
            Some(candidates) if self.kind.graze > 0.0 => {
                candidates.iter().for_each(|&(_, id)| offer(leg.share_to(radius, &context.collider(id)), id))
            }
            Some(candidates) => candidates.iter().for_each(|&(share, id)| offer(share, id)),
            None => context.each_near(leg, radius, self.row.hits(self.kind), |collider| {
                offer(leg.share_to(radius, collider), collider.id)
            }),
        }
        // One that is leaving a wall may be wider than the wall is thick.
        if let Some(walls) = context.stage.walls().filter(|_| meets_walls && !touches.is_empty())
            && walls.cast_shot(leg.from.into(), leg.from.into(), radius).is_some()
        {
            touches.retain(|touch| context.stage.sees(leg.at(touch.share), touch.id, vantage));
        }
        if touches.len() < 2 {
            return;
        }
        let order = |touch: &Touch| (touch.share.to_bits(), touch.agent);
        let needed = (self.row.payload.pierce as usize).saturating_add(1);
        if needed < touches.len() && self.row.payload.chains == 0 {
            touches.select_nth_unstable_by_key(needed, order);
            touches.truncate(needed);
        }
        touches.sort_unstable_by_key(order);
    }

    /// `None` if it goes on through the victim.
    fn strike(&mut self, touch: Touch, time: f32, spared_until: Instant) -> Option<Outcome> {
        let (now, source) = (self.context.now, Source::Projectile(ProjectileKind(self.row.kind)));
        self.out.hits.push(Hit { victim: touch.agent, ..self.hit(source, 1.0, time) });
        self.splash(touch.agent, time);
        self.row.payload.has_touched = true;
        if !self.kind.bursts.is_empty() {
            let key = [self.serial, now ^ touch.agent.to_bits().rotate_left(32)];
            self.out.triggered.add(Trigger::Hit, (self.kind, self.row), touch.agent, key, [0; 2]);
        }
        if self.row.payload.chains == 0 && self.row.payload.pierce == 0 {
            return Some(Outcome::Ended(End::Hit));
        }
        if self.buffers.recall.spare(touch.id) {
            self.memories.remember(&mut self.row.payload.memory, now, touch.agent, spared_until);
        }
        self.row.payload.power = (self.row.payload.power * self.kind.falloff).min(MAX_COORDINATE);
        if self.row.target == touch.agent {
            self.row.target = Handle::NONE;
        }
        if self.row.payload.chains > 0
            && self.row.payload.phase != Phase::Returning
            && let Some(next) = self.seek(self.context.stage.mark(touch.id, self.row.position.into()))
        {
            (self.row.payload.chains, self.row.payload.phase) = (self.row.payload.chains - 1, Phase::Chaining);
            let way = self.context.stage.mark(next, self.row.position.into()) - Vec2::from(self.row.position);
            self.row.heading = way.normalize_or(self.row.heading.into()).into();
            return Some(Outcome::Turned(time));
        }
        match self.row.payload.pierce {
            0 => return Some(Outcome::Ended(End::Hit)),
            u32::MAX => {}
            _ => self.row.payload.pierce -= 1,
        }
        None
    }

    /// Makes the nearest agent that it could hit its target.
    fn seek(&mut self, from: Vec2) -> Option<u32> {
        let (stage, mut sight) = (self.context.stage, Sight::new(from, self.vantage()));
        let found = stage.nearest(from, self.kind.seek_range, self.row.hits(self.kind), |id| {
            !self.buffers.recall.spares(id)
                && stage.may_hit(self.row.owner, stage.handle(id))
                && (self.kind.passes_walls || sight.sees(stage, id))
        });
        self.row.target = found.map_or(Handle::NONE, |id| stage.handle(id));
        found
    }

    fn meet_wall(&mut self, normal: Vec2, leg: &Leg, time: f32) -> Outcome {
        // Touching counts as a hit, so a splash or the next leg must start clear of the wall. Going back a little
        // clears the other wall of a corner.
        let (touch, clearance) = (Vec2::from(self.row.position), 4.0 * leg.rounding());
        self.row.position =
            (touch + normal * clearance + ((leg.from - touch) * 0.5).clamp_length_max(clearance)).into();
        if self.row.payload.bounces == 0 {
            self.splash(Handle::NONE, time);
            return Outcome::Ended(End::Wall);
        }
        self.row.payload.bounces -= u32::from(self.row.payload.bounces != u32::MAX);
        let heading = Vec2::from(self.row.heading);
        let inward = heading.dot(normal);
        if inward < 0.0 {
            self.row.heading = (heading - normal * (2.0 * inward)).normalize_or(normal).into();
        }
        Outcome::Turned(time)
    }

    #[inline(always)]
    fn splash(&mut self, struck: Handle, time: f32) {
        if self.kind.splash != 0.0 {
            self.hit_bystanders(struck, time);
        }
    }

    #[inline(never)]
    fn hit_bystanders(&mut self, struck: Handle, time: f32) {
        let (stage, center) = (self.context.stage, Vec2::from(self.row.position));
        let blow = self.hit(Source::Splash(ProjectileKind(self.row.kind)), self.kind.splash_power, time);
        let (meets_walls, vantage, splashed) = (self.meets_walls(), self.vantage(), &mut self.buffers.splashed);
        splashed.clear();
        overlapping(stage, &Shape::circle(center, self.kind.splash), self.row.hits(self.kind), |id| {
            let agent = stage.handle(id);
            if agent != struck
                && stage.may_hit(blow.attacker, agent)
                && (!meets_walls || stage.sees(center, id, vantage))
            {
                splashed.push((agent, id));
            }
        });
        splashed.sort_unstable_by_key(|&(agent, _)| agent);
        self.out.hits.extend(splashed.iter().map(|&(agent, id)| blow.on(agent, stage.mark(id, center), center)));
    }

    fn hit(&self, source: Source, power: f32, time: f32) -> Hit {
        let (attacker, data) = (self.row.owner, self.row.payload.data);
        let (position, direction) = (self.row.position, self.row.heading);
        let damage = self.kind.damage.amount * self.row.payload.power * power;
        Hit { attacker, source, position, direction, time, data, ..Hit::new(Handle::NONE, damage) }
    }
}
