//! One agent's thought: change state, move, attack, and say when to think again.

use super::tables::{StateEntry, Tables};
use super::thinkers::{Command, Steered, Thinkers};
use super::{Behavior, Movement, State};
use crate::combat::stage::placed;
use crate::combat::time::{Instant, NEVER, Tick, after};
use crate::combat::{Health, Weapon};
use crate::geometry::within_limits;
use crate::index::Body;
use crate::random::Random;
use crate::store::{Handle, Steering};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A charge heads for a point this many world units off, which it never reaches.
const CHARGE_LENGTH: f32 = 1e6;

/// Where one agent is in its behaviour.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct BehaviorState {
    /// [`Handle::NONE`] in a slot that is not enrolled.
    pub(super) agent: Handle,
    pub(super) target: Handle,
    pub(super) entered_at: Instant,
    pub(super) attacks_at: Instant,
    /// The steering that the game gave it. In a world it counts only while the agent is off its orders.
    pub(super) orders: Steering,
    pub(super) behavior: u32,
    pub(super) state: u8,
    /// The state that it has left, until a decision tells of that.
    pub(super) left: Option<u8>,
    /// Whether no decision has told of its state yet.
    pub(super) is_entering: bool,
}

const _: () = assert!(size_of::<BehaviorState>() <= 56);

/// An agent's target.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) id: u32,
    pub(super) handle: Handle,
    pub(super) body: Body,
    /// World units from the agent's centre to its rim.
    pub(super) distance: f32,
}

impl Target {
    /// As it is seen from `point`.
    #[inline]
    pub(super) fn new(stage: &impl Thinkers, id: u32, handle: Handle, point: Vec2) -> Self {
        let with = |body: Body| Self { id, handle, body, distance: body.distance(point) };
        match stage.may_be_structure(id) {
            true => with(stage.part_near(id, stage.body(id), point)),
            false => with(stage.body(id)),
        }
    }
}

/// What every thought of a step reads.
pub(super) struct Context<'a, S> {
    pub(super) stage: &'a S,
    pub(super) definitions: &'a [Behavior],
    pub(super) tables: &'a Tables,
    /// By slot, for a stage that has no steerings.
    pub(super) given: &'a [Option<Steering>],
    pub(super) now: Instant,
    pub(super) tick: Tick,
    pub(super) seed: u64,
}

/// What came of a thought.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// Whether the game has to be told.
    pub(super) is_news: bool,
    pub(super) attacks: bool,
    pub(super) next_thought: Instant,
}

impl<'a, S: Thinkers> Context<'a, S> {
    /// The agent with this `id` acts on `target`. `entry` is its state's.
    #[inline(always)]
    pub(super) fn think(
        &self,
        own: &mut BehaviorState,
        entry: &StateEntry,
        id: u32,
        target: Option<Target>,
    ) -> Outcome {
        let target = self.commanded_target(own, id, target);
        own.target = target.map_or(Handle::NONE, |target| target.handle);
        let gap = target.map(|target| {
            let by_outline = self.stage.footprint(id).and_then(|_| self.stage.gap_by_outline([id, target.id]));
            let gap = by_outline.unwrap_or_else(|| target.distance - self.stage.radius(id));
            if gap > 0.0 { gap } else { 0.0 }
        });
        let is_steady = gap.is_some_and(|gap| entry.steady_gaps[0] < gap && gap <= entry.steady_gaps[1]);
        if !(is_steady && !entry.has_timers && !own.is_entering) {
            return self.think_in_full(own, id, target, gap);
        }
        let is_news = !entry.keeps_orders && self.must_steer(own, id, target);
        Outcome { is_news, attacks: false, next_thought: self.next_look(own, entry) }
    }

    #[inline(always)]
    fn commanded_target(&self, own: &BehaviorState, id: u32, chosen: Option<Target>) -> Option<Target> {
        match self.stage.command(own.agent) {
            Command::Ignore => None,
            Command::Attack(victim) => self.if_in_range(own, id, victim),
            _ => chosen,
        }
    }

    #[inline(never)]
    fn if_in_range(&self, own: &BehaviorState, id: u32, victim: Handle) -> Option<Target> {
        let (stage, aim, from) = (self.stage, &self.definitions[own.behavior as usize].aim, self.stage.position(id));
        let target = Target::new(stage, stage.fighter(victim)?, victim, from);
        let is_in_range = target.body.layers().matches(aim.layers)
            && placed(&aim.shape, from, stage.facing(id)).overlaps(target.body);
        (is_in_range && (!aim.line_of_sight || stage.sees(from, target.id, stage.vantage(own.agent, aim.layers))))
            .then_some(target)
    }

    fn think_in_full(&self, own: &mut BehaviorState, id: u32, target: Option<Target>, gap: Option<f32>) -> Outcome {
        if own.left.is_none()
            && let Some(next) = self.next_state(own, id, gap)
        {
            (own.left, own.state, own.entered_at, own.is_entering) = (Some(own.state), next, self.now, true);
        }
        let state = self.state(own);
        if own.is_entering {
            // A pattern stops with its state, and only its cooldown runs on.
            let left = own.left.and_then(|left| self.definitions[own.behavior as usize].states.get(usize::from(left)));
            if let Some(weapon) = left.and_then(|left| left.attack.as_ref()).filter(|weapon| weapon.pattern.is_some()) {
                own.attacks_at = own.attacks_at.min(after(self.now, weapon.cooldown));
            }
            own.attacks_at = own.attacks_at.max(after(self.now, state.windup));
        }
        let attack =
            state.attack.as_ref().filter(|weapon| own.attacks_at <= self.now && self.reaches(own, weapon, id, target));
        // The decision that tells of the attack starts the cooldown.
        let attacks_at = attack.map_or(own.attacks_at, |weapon| {
            self.tick.repeats(own.attacks_at, self.now, weapon.period()).1.max(self.now + 1)
        });
        let is_news =
            own.is_entering || attack.is_some() || !self.entry(own).keeps_orders && self.must_steer(own, id, target);
        Outcome { is_news, attacks: attack.is_some(), next_thought: self.next_thought(own, attacks_at) }
    }

    #[inline]
    fn must_steer(&self, own: &BehaviorState, id: u32, target: Option<Target>) -> bool {
        let current = self.steered(own, id);
        self.wanted_steering(own, id, target.map(|target| target.id), current) != current
    }

    #[inline]
    pub(super) fn state(&self, own: &BehaviorState) -> &'a State {
        &self.definitions[own.behavior as usize].states[usize::from(own.state)]
    }

    #[inline]
    pub(super) fn entry(&self, own: &BehaviorState) -> &'a StateEntry {
        &self.tables.states[self.tables.behaviors[own.behavior as usize].first_state as usize + usize::from(own.state)]
    }

    /// When a transition's time is up.
    #[inline]
    fn deadline(&self, own: &BehaviorState, jitter: f32, seconds: f32) -> Instant {
        if seconds == 0.0 {
            return own.entered_at;
        }
        let keys = [own.agent.to_bits(), own.entered_at];
        let stretch =
            if jitter == 0.0 { 1.0 } else { Random::keyed(self.seed, &keys).between(1.0 - jitter, 1.0 + jitter) };
        if seconds == f32::INFINITY { NEVER } else { after(own.entered_at, seconds * stretch) }
    }

    #[inline]
    fn next_state(&self, own: &BehaviorState, id: u32, gap: Option<f32>) -> Option<u8> {
        let (stage, state, entry) = (self.stage, self.state(own), self.entry(own));
        let health = if entry.minds_health { stage.health(id).map_or(1.0, Health::share) } else { 1.0 };
        let mut ways = state.transitions.iter();
        let taken =
            ways.position(|way| way.holds(gap, health) && self.deadline(own, state.jitter, way.after) <= self.now)?;
        Some(self.tables.destinations[entry.first_transition as usize + taken])
    }

    #[inline]
    pub(super) fn steered(&self, own: &BehaviorState, id: u32) -> Steered {
        self.stage.steered(id).unwrap_or_else(|| {
            let steering = self.given.get(own.agent.slot() as usize).copied().flatten().unwrap_or(own.orders);
            Steered { steering, is_off_orders: steering != own.orders }
        })
    }

    #[inline]
    pub(super) fn wanted_steering(
        &self,
        own: &BehaviorState,
        id: u32,
        target: Option<u32>,
        current: Steered,
    ) -> Steered {
        let orders = own.orders_under(current);
        let command = self.stage.command(own.agent);
        let steering = match (self.state(own).movement, target) {
            _ if command == Command::Hold || command != Command::Free && target.is_none() => orders,
            (Movement::Steer(steering), _) => steering,
            (Movement::Charge, _) if current.is_off_orders && !own.is_entering => current.steering,
            (Movement::Charge, Some(target)) => {
                let from = self.stage.position(id);
                let way = (self.stage.position(target) - from).normalize_or(Vec2::X);
                Steering::seek(within_limits(from + way * CHARGE_LENGTH).to_array())
            }
            (Movement::Chase, Some(target)) => {
                let route = Steering::route(own.target);
                if self.stage.needs_route(id, target, current.steering == route) {
                    route
                } else {
                    Steering::seek(own.target)
                }
            }
            (Movement::Flee, Some(_)) => Steering::flee(own.target),
            (Movement::KeepDistance(gap), Some(_)) => Steering::keep_distance(own.target, gap),
            _ => orders,
        };
        Steered { steering, is_off_orders: steering != orders }
    }

    fn reaches(&self, own: &BehaviorState, weapon: &Weapon, id: u32, target: Option<Target>) -> bool {
        let (stage, from) = (self.stage, self.stage.position(id));
        let facing = || if weapon.minds_facing() { stage.facing(id) } else { Vec2::X };
        !weapon.needs_target()
            || target.is_some_and(|target| {
                let range = placed(&weapon.aim.shape, from, facing());
                let vantage = || stage.vantage(own.agent, self.definitions[own.behavior as usize].aim.layers);
                stage.footprint(target.id).map_or_else(|| range.overlaps(target.body), |it| it.overlaps(&range))
                    && (!weapon.aim.line_of_sight || stage.sees(from, target.id, vantage()))
            })
    }

    /// Its next look or its next timer, whichever comes first.
    #[inline]
    fn next_thought(&self, own: &BehaviorState, attacks_at: Instant) -> Instant {
        let state = self.state(own);
        let timers = state.transitions.iter().map(|way| self.deadline(own, state.jitter, way.after));
        let attack = state.attack.as_ref().map(|_| attacks_at);
        timers.chain(attack).filter(|&at| at > self.now).fold(self.next_look(own, self.entry(own)), Instant::min)
    }

    /// Each agent looks on a beat of its own, so that a horde spawned at once does not all look in one step.
    #[inline]
    pub(super) fn next_look(&self, own: &BehaviorState, &StateEntry { period, .. }: &StateEntry) -> Instant {
        let beat = self.now.wrapping_add(Random::new(own.agent.to_bits()).bits() >> 1) % period;
        if period == NEVER { NEVER } else { self.now.saturating_add(period - beat) }
    }
}

impl BehaviorState {
    /// The steering that the game last ordered, given the one that the agent has.
    #[inline]
    pub(super) fn orders_under(&self, current: Steered) -> Steering {
        if current.is_off_orders { self.orders } else { current.steering }
    }
}
