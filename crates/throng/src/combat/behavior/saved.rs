//! How behaviours are saved.

use super::Behaviors;
use super::thought::BehaviorState;
use crate::Error;
use crate::combat::time::{Instant, NEVER};
use crate::error::check_saved;
use crate::saving::fields::{column, value};
use crate::saving::{Load, Save, Section, saved_columns};
use crate::store::{Handle, Steering};

/// A row of the table `slots`.
#[derive(Clone, Copy)]
struct Slot {
    agent: Handle,
    target: Handle,
    entered_at: Instant,
    attacks_at: Instant,
    behavior: u32,
    state: u8,
    forced_from: Option<u32>,
    orders: Steering,
    steering: Option<Steering>,
    is_entering: bool,
}

saved_columns!(Slot {
    agent,
    target,
    entered_at,
    attacks_at,
    behavior,
    state,
    forced_from,
    orders,
    steering,
    is_entering
});

impl Save for Behaviors {
    fn save(&self, saved: &mut Section) {
        let slot = |(place, own): (usize, &BehaviorState)| {
            let BehaviorState { agent, target, entered_at, attacks_at, behavior, state, orders, is_entering, left } =
                *own;
            let (forced_from, steering) = (left.map(u32::from), self.given.get(place).copied().flatten());
            Slot { agent, target, entered_at, attacks_at, behavior, state, forced_from, orders, steering, is_entering }
        };
        crate::saving::fields::table::put_each(saved, "slots", self.states.iter().enumerate().map(slot));
        let (thinkers, due): (Vec<u32>, Vec<Instant>) = (0..).zip(&self.due).filter(|(_, due)| **due != NEVER).unzip();
        column::put(saved, "slot", &thinkers, "thinkers");
        column::put(saved, "due", &due, "thinkers");
        value::put(saved, "definitions", &self.definitions);
        value::put(saved, "now", &self.now);
        value::put(saved, "seed", &self.seed);
    }
}

impl Load for Behaviors {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let mut behaviors = Self::new(value::take(saved, "seed")?);
        (behaviors.definitions, behaviors.now) = (value::take(saved, "definitions")?, value::take(saved, "now")?);
        // Version 1 also has each one's place among the thinkers.
        column::take::<Option<u32>>(saved, "place", "slots")?;
        for slot in column::take::<Slot>(saved, "slots", "slots")? {
            let Slot { agent, target, entered_at, attacks_at, behavior, state, orders, is_entering, .. } = slot;
            let left = slot.forced_from.map(|from| from as u8);
            let own =
                BehaviorState { agent, target, entered_at, attacks_at, orders, behavior, state, left, is_entering };
            behaviors.states.push(own);
            behaviors.given.push(slot.steering);
        }
        behaviors.due = vec![NEVER; behaviors.states.len()];
        let thinkers = column::take::<u32>(saved, "slot", "thinkers")?;
        for (slot, due) in thinkers.into_iter().zip(column::take(saved, "due", "thinkers")?) {
            check_saved((slot as usize) < behaviors.due.len(), "behaviours")?;
            behaviors.due[slot as usize] = due;
        }
        behaviors.check_loaded()?;
        behaviors.compile();
        Ok(behaviors)
    }
}
