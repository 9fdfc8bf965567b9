//! The agents that follow behaviours, and the state that each is in.

mod mind;
mod saved;
mod step;
mod table;

pub use step::Decision;
pub use table::{Behavior, Movement, State, Transition};

use super::definitions::Definitions;
use super::time::{Instant, NEVER};
use super::{BehaviorId, Choice, Targeter, slot_in};
use crate::Error;
use crate::error::{ID_LIMIT, check_saved};
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::{Handle, Steering};
use mind::Mind;

const NAME: &str = "behaviour";

#[derive(Debug, Default)]
struct Work {
    targeter: Targeter,
    choices: Vec<Choice>,
    /// The slot and the id of each that thinks in this step.
    thinking: Vec<(u32, u32)>,
}

checked_state! {
    /// Agents that follow [`Behavior`]s. Between its thoughts an agent costs a step one comparison.
    ///
    /// ```
    /// use throng::Steering;
    /// use throng::combat::{Aim, Arena, Behavior, Behaviors, Movement, State, handle_of};
    /// use throng::index::{Body, List, SpatialIndex};
    ///
    /// let (sheep, wolf, mut index) = (handle_of(0), handle_of(1), List::default());
    /// index.rebuild(&[Body::circle([0.0, 0.0], 8.0), Body::circle([50.0, 0.0], 8.0)])?;
    ///
    /// let (mut behaviors, mut decisions) = (Behaviors::new(7), Vec::new());
    /// let hunter = behaviors.define(Behavior::new(Aim::default(), [State::new("hunt", Movement::Chase)]))?;
    /// behaviors.enroll(wolf, hunter, Steering::Idle)?;
    /// behaviors.step(&Arena::new(&index), 1.0 / 60.0, &mut decisions)?;
    /// assert_eq!((decisions[0].agent, decisions[0].steering), (wolf, Some(Steering::seek(sheep))));
    /// assert_eq!(behaviors.forget(wolf), Some(Steering::Idle));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Default)]
    pub struct Behaviors {
        definitions: Definitions<Behavior>,
        /// By slot.
        minds: Vec<Mind>,
        /// The slots of those that are awake, and when each next thinks.
        thinkers: Vec<u32>,
        due: Vec<Instant>,
        now: Instant,
        seed: u64,
        #[serde(skip)]
        work: Scratch<Work>,
    }
}

impl Behaviors {
    /// No agents yet. Jitter and random targets follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds a behaviour.
    ///
    /// # Errors
    /// A value is out of range; there is no state, or two have one name; or a transition names no state.
    pub fn define(&mut self, behavior: Behavior) -> Result<BehaviorId, Error> {
        behavior.check()?;
        self.definitions.add(behavior).map(BehaviorId)
    }

    /// Changes a behaviour. Its agents begin again in its first state.
    ///
    /// # Errors
    /// As [`define`](Self::define), or there is no such behaviour.
    pub fn redefine(&mut self, id: BehaviorId, behavior: Behavior) -> Result<(), Error> {
        behavior.check()?;
        self.definitions.replace(NAME, id.0, behavior)?;
        for slot in 0..self.minds.len() {
            if self.minds[slot].agent != Handle::NONE && self.minds[slot].behavior == id.0 {
                self.enter(slot, 0);
                self.minds[slot].forced_from = None;
            }
        }
        Ok(())
    }

    /// A definition.
    pub fn definition(&self, id: BehaviorId) -> Option<&Behavior> {
        self.definitions.get(id.index())
    }

    /// Starts an agent in a behaviour's first state, in place of any agent that had its slot. It moves by `orders`
    /// where its state says [`Movement::Ordered`].
    ///
    /// # Errors
    /// There is no such behaviour, a number in `orders` is out of range, or `agent` is [`Handle::NONE`].
    pub fn enroll(&mut self, agent: Handle, behavior: BehaviorId, orders: Steering) -> Result<(), Error> {
        self.definitions.find(NAME, behavior.0)?;
        orders.check()?;
        if agent == Handle::NONE {
            return Err(Error::Unknown { name: "agent", id: 0 });
        }
        let mind = slot_in(&mut self.minds, agent.slot());
        *mind = Mind { agent, behavior: behavior.0, orders, place: mind.place, ..Mind::default() };
        self.enter(agent.slot() as usize, 0);
        Ok(())
    }

    /// Stops thinking for an agent, and gives the steering that the game last ordered.
    pub fn forget(&mut self, agent: Handle) -> Option<Steering> {
        let orders = self.mind(agent)?.orders;
        self.unlist(agent.slot() as usize);
        self.minds[agent.slot() as usize] = Mind::default();
        Some(orders)
    }

    /// An agent that a step finds missing from the index is left alone, at no cost, until this is called for it.
    pub fn wake(&mut self, agent: Handle) {
        if self.mind(agent).is_some() {
            self.think_next_step(agent.slot() as usize);
        }
    }

    /// An agent's behaviour, and the place of the state that it is in.
    pub fn state(&self, agent: Handle) -> Option<(BehaviorId, u32)> {
        self.mind(agent).map(|mind| (BehaviorId(mind.behavior), mind.state))
    }

    /// Puts an agent in the named state, and tells whether its behaviour has one.
    pub fn set_state(&mut self, agent: Handle, name: &str) -> bool {
        let Some(mind) = self.mind(agent) else { return false };
        let (from, slot) = (mind.forced_from.unwrap_or(mind.state), agent.slot() as usize);
        let Some(state) = self.definitions[mind.behavior as usize].state_named(name) else { return false };
        self.enter(slot, state);
        self.minds[slot].forced_from = Some(from);
        true
    }

    /// Whom an agent minds.
    pub fn target(&self, agent: Handle) -> Option<Handle> {
        self.mind(agent).map(|mind| mind.target).filter(|&target| target != Handle::NONE)
    }

    /// An agent's state, and when it began.
    #[inline]
    pub(crate) fn current(&self, agent: Handle) -> Option<(&State, Instant)> {
        self.mind(agent)
            .map(|mind| (&self.definitions[mind.behavior as usize].states[mind.state as usize], mind.entered_at))
    }

    #[inline]
    pub(crate) fn pace(&self, agent: Handle) -> f32 {
        self.current(agent).map_or(1.0, |(state, _)| state.pace())
    }

    /// The steering that the game ordered, given the one that the agent has.
    pub(crate) fn orders(&self, agent: Handle, current: Steering) -> Steering {
        self.mind(agent).filter(|mind| mind.steering == Some(current)).map_or(current, |mind| mind.orders)
    }

    #[inline]
    fn mind(&self, agent: Handle) -> Option<&Mind> {
        self.minds.get(agent.slot() as usize).filter(|mind| mind.agent == agent && agent != Handle::NONE)
    }

    fn enter(&mut self, slot: usize, state: u32) {
        let mind = &mut self.minds[slot];
        (mind.state, mind.entered_at, mind.is_entering) = (state, self.now, true);
        self.think_next_step(slot);
    }

    fn think_next_step(&mut self, slot: usize) {
        let place = *self.minds[slot].place.get_or_insert_with(|| {
            self.thinkers.push(slot as u32);
            self.due.push(0);
            self.thinkers.len() as u32 - 1
        });
        self.due[place as usize] = 0;
    }

    fn unlist(&mut self, slot: usize) {
        let Some(place) = self.minds[slot].place.take() else { return };
        self.thinkers.swap_remove(place as usize);
        self.due.swap_remove(place as usize);
        if let Some(&moved) = self.thinkers.get(place as usize) {
            self.minds[moved as usize].place = Some(place);
        }
    }

    /// Makes room for agents in so many slots.
    pub fn reserve(&mut self, slots: usize) {
        let slots = slots.min(ID_LIMIT);
        reserve_total(&mut self.minds, slots);
        reserve_total(&mut self.thinkers, slots);
        reserve_total(&mut self.due, slots);
        reserve_total(&mut self.work.0.thinking, slots);
        reserve_total(&mut self.work.0.choices, slots);
        self.work.0.targeter.reserve(slots);
    }

    pub(crate) fn definitions(&self) -> &[Behavior] {
        &self.definitions
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let is_sound = |(mind, slot): (&Mind, u32)| {
            let states = self.definitions.get(mind.behavior as usize).map_or(0, |behavior| behavior.states.len());
            let is_enrolled = mind.agent.slot() == slot && mind.agent != Handle::NONE && (mind.state as usize) < states;
            match mind.place {
                Some(place) => is_enrolled && self.thinkers.get(place as usize) == Some(&slot),
                None => is_enrolled || mind.agent == Handle::NONE,
            }
        };
        let sound = self.now < NEVER
            && self.definitions.iter().all(|behavior| behavior.check().is_ok())
            && self
                .minds
                .iter()
                .flat_map(|mind| [Some(mind.orders), mind.steering])
                .flatten()
                .all(|held| held.check().is_ok())
            && self.minds.iter().zip(0..).all(is_sound)
            && self.minds.iter().filter(|mind| mind.place.is_some()).count() == self.thinkers.len()
            && self.due.len() == self.thinkers.len();
        check_saved(sound, "behaviours")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Work { targeter, choices, thinking } = &self.work.0;
        let lists = heap_bytes(&self.thinkers) + heap_bytes(&self.due) + heap_bytes(choices) + heap_bytes(thinking);
        lists + self.definitions.heap_bytes() + heap_bytes(&self.minds) + targeter.heap_bytes()
    }
}
