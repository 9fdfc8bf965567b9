//! Noises, which wake those in earshot and draw them for a while.

use super::World;
use crate::error::{check_point, check_saved};
use crate::saving::{saved, saved_columns};
use crate::store::{Flags, Handle, Place, Progress, Selection, Steering};
use crate::{Error, Layers, Shape};
use serde::Serialize;

/// Steps between two checks on one that is drawn.
const PERIOD: usize = 16;
/// So many slots are checked together.
const BLOCK: usize = 64;

definition! {
    /// A sound that wakes those in earshot, and draws them to it. Walls do not muffle it.
    #[derive(Copy)]
    pub struct Noise {
        /// Where it is made.
        #[range("a noise's position", -1e9, 1e9)]
        pub position: [f32; 2] = [0.0; 2] => into,
        /// Those whose discs are within this many world units hear it.
        #[range("a noise's radius", 0, 1e9)]
        pub radius: f32 = 0.0,
        /// Only those on one of these layers hear it.
        pub layers: Layers = Layers::ALL,
        /// Whether it also draws those that are on their way somewhere. Off, it draws those that stand or wander.
        pub distracts: bool = false,
        /// Seconds that they stay, once they are as near as they can come, before they go back to what they did.
        #[range("a noise's time to linger", 0, 1e6)]
        pub linger: f32 = 5.0,
        /// Seconds after which they go back to what they did, wherever they are.
        #[range("a noise's timeout", 0, 1e6)]
        pub timeout: f32 = 60.0,
    }
}

impl Noise {
    /// A noise that all within `radius` of `position` hear.
    pub fn new(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::default().position(position).radius(radius)
    }
}

/// One that a noise has drawn.
#[derive(Clone, Copy, Debug, Serialize)]
struct Listener {
    agent: Handle,
    goal: [f32; 2],
    /// The steering that it goes back to.
    before: Steering,
    /// The step count at which it does.
    until: u64,
    /// In steps.
    linger: u64,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Listeners {
        /// By slot, as far as the last that has one.
        by_slot: Vec<Option<Listener>>,
    }
}

saved_columns!(Listener { agent, goal, before, until, linger });
saved!(Listeners { by_slot: sparse } then Listeners::checked);

impl Listeners {
    fn checked(self) -> Result<Self, Error> {
        let is_sound = |one: &Listener| one.before.check().and(check_point("a noise", one.goal)).is_ok();
        check_saved(self.by_slot.iter().flatten().all(is_sound), "noises").map(|()| self)
    }
}

fn towards(goal: [f32; 2]) -> Steering {
    Steering::route(goal)
}

impl World {
    /// Wakes those that hear a noise, and sends them to it. Returns how many it drew.
    ///
    /// They stay awake on the way, gather round it, and then take up their old steering. One that is given other
    /// steering meanwhile keeps that. It never draws one that the host moves, that has an order or no speed, or that despawns on
    /// arrival.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn make_noise(&mut self, noise: &Noise) -> Result<usize, Error> {
        noise.check_ranges()?;
        let [linger, timeout] = [noise.linger, noise.timeout].map(|seconds| self.steps_in(seconds));
        let (goal, until, mut drawn) = (noise.position, self.state.steps + timeout, 0);
        let earshot = Selection::inside(Shape::circle(goal, noise.radius)).layers(noise.layers);
        self.edit_each(earshot, |world, agent, place| {
            if let Some(before) = world.steering_to_leave(agent, place, noise.distracts) {
                world.state.agents.mover_mut(place).steer(towards(goal));
                let (by_slot, slot) = (&mut world.state.listeners.by_slot, agent.slot() as usize);
                by_slot.resize(by_slot.len().max(slot + 1), None);
                by_slot[slot] = Some(Listener { agent, goal, before, until, linger });
                drawn += 1;
            }
            world.state.sleep.keep_awake_until(agent.slot(), world.state.steps + linger.max(2 * PERIOD as u64));
            if let Place::Asleep(bed) = place {
                world.wake(bed);
            }
        });
        Ok(drawn)
    }

    /// What an agent would go back to after a noise, or `None` if the noise does not draw it.
    fn steering_to_leave(&self, agent: Handle, place: Place, distracts: bool) -> Option<Steering> {
        let (mover, orders) = (self.state.agents.get(place).movers, self.orders_of(agent)?);
        let listener = self.state.listeners.by_slot.get(agent.slot() as usize).copied().flatten();
        match (listener, orders) {
            (Some(listener), _) if listener.agent == agent && orders == towards(listener.goal) => Some(listener.before),
            _ if self.order_of(agent).is_some() => None,
            _ if mover.speed == 0.0 || mover.flags.has(Flags::DESPAWNS_ON_ARRIVAL) => None,
            (_, Steering::Host | Steering::Velocity(_)) => None,
            (_, Steering::Idle | Steering::Wander(_)) => Some(orders),
            _ => distracts.then_some(orders),
        }
    }

    pub(super) fn check_on_listeners(&mut self) {
        let (slots, turn) = (self.state.listeners.by_slot.len(), (self.state.steps % PERIOD as u64) as usize);
        for first in (turn * BLOCK..slots).step_by(PERIOD * BLOCK) {
            for slot in first..slots.min(first + BLOCK) {
                if let Some(listener) = self.state.listeners.by_slot[slot] {
                    self.state.listeners.by_slot[slot] = self.check_on_listener(listener);
                }
            }
        }
        while self.state.listeners.by_slot.pop_if(|listener| listener.is_none()).is_some() {}
    }

    /// `None` once it is drawn no more.
    fn check_on_listener(&mut self, mut listener: Listener) -> Option<Listener> {
        let (agent, now) = (listener.agent, self.state.steps);
        let place = self.state.agents.place(agent).filter(|_| self.orders_of(agent) == Some(towards(listener.goal)))?;
        if matches!(self.progress(agent), Some(Progress::Settled | Progress::Stuck)) {
            listener.until = listener.until.min(now.saturating_add(listener.linger));
        }
        if listener.until <= now {
            self.state.agents.mover_mut(place).steer(listener.before);
            return None;
        }
        self.state.sleep.keep_awake_until(agent.slot(), now + 2 * PERIOD as u64);
        Some(listener)
    }
}
