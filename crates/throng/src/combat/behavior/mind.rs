//! One agent's thought: change state, move, attack, and say when to think again.

use super::{Behavior, Decision, Movement, State};
use crate::combat::stage::{Stage, placed};
use crate::combat::time::{Instant, NEVER, Tick, after, micros};
use crate::combat::{BehaviorId, Health, Weapon};
use crate::geometry::within_limits;
use crate::random::Random;
use crate::store::{Handle, Steering};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A charge heads for a point this many world units off, which it never reaches.
const CHARGE_LENGTH: f32 = 1e6;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Mind {
    /// [`Handle::NONE`] in a slot that is not enrolled.
    pub(super) agent: Handle,
    pub(super) target: Handle,
    pub(super) entered_at: Instant,
    pub(super) attacks_at: Instant,
    pub(super) behavior: u32,
    pub(super) state: u32,
    /// The state that the game took it out of since it last thought.
    pub(super) forced_from: Option<u32>,
    /// The steering that the game gave it, and the one that it last gave itself.
    pub(super) orders: Steering,
    pub(super) steering: Option<Steering>,
    /// Whether it has yet to act on its state.
    pub(super) is_entering: bool,
    /// Its place among the thinkers, unless it was found asleep.
    pub(super) place: Option<u32>,
}

pub(super) struct Thought<'a, S> {
    pub(super) stage: &'a S,
    pub(super) behavior: &'a Behavior,
    pub(super) mind: &'a mut Mind,
    pub(super) id: u32,
    pub(super) now: Instant,
    pub(super) seed: u64,
}

impl<'a, S: Stage> Thought<'a, S> {
    /// Gives what it decided, if anything.
    pub(super) fn think(&mut self, tick: Tick) -> Option<Decision> {
        let target = self.stage.id_of(self.mind.target);
        let mut left = self.mind.forced_from.take();
        if let Some(next) = self.next_state(target).filter(|_| left.is_none()) {
            left = Some(self.mind.state);
            (self.mind.state, self.mind.entered_at, self.mind.is_entering) = (next, self.now, true);
        }
        let (state, is_entering) = (self.state(), std::mem::take(&mut self.mind.is_entering));
        if is_entering {
            self.mind.attacks_at = self.mind.attacks_at.max(after(self.now, state.windup));
        }
        let steering = self.steer(state.movement, target, is_entering);
        let attack =
            state.attack.as_ref().filter(|weapon| self.mind.attacks_at <= self.now && self.reaches(weapon, target));
        if let Some(weapon) = attack {
            self.mind.attacks_at = tick.next_due(self.mind.attacks_at, self.now, weapon.cooldown);
        }
        let Mind { agent, target, behavior, state: place, .. } = *self.mind;
        (is_entering || steering.is_some() || attack.is_some()).then_some(Decision {
            agent,
            behavior: BehaviorId(behavior),
            state: place,
            left,
            steering,
            pace: state.pace(),
            target,
            attacks: attack.is_some(),
        })
    }

    fn state(&self) -> &'a State {
        &self.behavior.states[self.mind.state as usize]
    }

    /// When a transition's time is up.
    fn deadline(&self, seconds: f32) -> Instant {
        let jitter = self.state().jitter;
        let keys = [self.mind.agent.to_bits(), self.mind.entered_at];
        let stretch =
            if jitter == 0.0 { 1.0 } else { Random::keyed(self.seed, &keys).between(1.0 - jitter, 1.0 + jitter) };
        if seconds == f32::INFINITY { NEVER } else { after(self.mind.entered_at, seconds * stretch) }
    }

    fn next_state(&self, target: Option<u32>) -> Option<u32> {
        let gap = target.map(|target| {
            let own = self.stage.body(self.id);
            let gap = self.stage.body(target).distance(own.center()) - own.radius;
            if gap > 0.0 { gap } else { 0.0 }
        });
        let health = self.stage.health(self.id).map_or(1.0, Health::share);
        let mut ways = self.state().transitions.iter();
        let taken = ways.find(|way| way.holds(gap, health) && self.deadline(way.after) <= self.now)?;
        self.behavior.state_named(&taken.to)
    }

    /// The steering to change to, if any.
    fn steer(&mut self, movement: Movement, target: Option<u32>, is_entering: bool) -> Option<Steering> {
        let current = self.stage.steering(self.id).or(self.mind.steering).unwrap_or(self.mind.orders);
        let is_own = self.mind.steering == Some(current);
        if !is_own {
            self.mind.orders = current;
        }
        let wanted = match (movement, target) {
            (Movement::Steer(steering), _) => steering,
            (Movement::Charge, _) if is_own && !is_entering => current,
            (Movement::Charge, Some(target)) => {
                let from = self.stage.position(self.id);
                let way = (self.stage.position(target) - from).normalize_or(Vec2::X);
                Steering::seek(within_limits(from + way * CHARGE_LENGTH).to_array())
            }
            (Movement::Chase, Some(_)) => Steering::seek(self.mind.target),
            (Movement::Flee, Some(_)) => Steering::flee(self.mind.target),
            (Movement::KeepDistance(gap), Some(_)) => Steering::keep_distance(self.mind.target, gap),
            _ => self.mind.orders,
        };
        self.mind.steering = Some(wanted);
        (wanted != current).then_some(wanted)
    }

    fn reaches(&self, weapon: &Weapon, target: Option<u32>) -> bool {
        let (stage, from) = (self.stage, self.stage.position(self.id));
        !weapon.needs_target()
            || target.is_some_and(|target| {
                placed(&weapon.aim.shape, from, stage.facing(self.id)).overlaps(stage.body(target))
                    && (!weapon.aim.line_of_sight || stage.sees(from, target))
            })
    }

    /// Its next look or its next timer, whichever comes first.
    pub(super) fn next_thought(&self) -> Instant {
        let state = self.state();
        let timers = state.transitions.iter().map(|way| self.deadline(way.after));
        let attack = state.attack.as_ref().map(|_| self.mind.attacks_at);
        let look = next_look(self.behavior, self.mind.agent, self.now);
        timers.chain(attack).filter(|&at| at > self.now).fold(look, Instant::min)
    }
}

/// Each agent looks on a beat of its own, so that a horde spawned at once does not all look in one step.
pub(super) fn next_look(behavior: &Behavior, agent: Handle, now: Instant) -> Instant {
    let period = micros(behavior.reaction).max(1);
    let beat = now.wrapping_add(Random::new(agent.to_bits()).bits() >> 1) % period;
    if period == NEVER { NEVER } else { now.saturating_add(period - beat) }
}
