//! The agents that follow behaviours, and the state that each is in.

mod definition;
mod due;
mod saved;
mod step;
mod tables;
mod tag;
mod target_grid;
mod think;
mod thinkers;
mod thought;

pub use definition::{Behavior, Movement, State, Transition};
pub use step::Decision;
pub(crate) use step::News;
pub(crate) use thinkers::{Command, Disc, Steered, Thinkers};

use super::definitions::Definitions;
use super::time::{Instant, NEVER, after};
use super::{Aim, BehaviorId, Choice, Targeter};
use crate::Error;
use crate::error::{ID_LIMIT, check_saved};
use crate::index::cells::GROUP;
use crate::macros::{Scratch, reserve_total};
use crate::store::{Handle, Steering};
use tables::{MAX_GRIDS, Search, Tables};
use tag::StateTag;
use target_grid::TargetGrid;
use think::Marks;
use thought::BehaviorState;

const NAME: &str = "behaviour";

#[derive(Debug, Default)]
struct Work {
    grids: [TargetGrid; MAX_GRIDS],
    marks: Vec<Marks>,
    /// The groups of marks before this have no decision left to tell.
    told: usize,
    /// The slot and the id of each whose target the targeter chooses.
    deferred: Vec<(u32, u32)>,
    targeter: Targeter,
    choices: Vec<Choice>,
}

heap_bytes!(Work { grids, marks, told, deferred, targeter, choices });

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
        /// By slot, like the two below.
        states: Vec<BehaviorState>,
        /// When it next thinks: `NEVER` if it is not enrolled, or was found asleep.
        due: Vec<Instant>,
        #[serde(skip)]
        tags: Vec<StateTag>,
        /// By slot, as far as any is known: the steering that a decision last gave it. A world knows that itself.
        given: Vec<Option<Steering>>,
        #[serde(skip)]
        tables: Tables,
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
        let id = self.definitions.add(behavior)?;
        self.tables.push(&self.definitions[id as usize]);
        Ok(BehaviorId(id))
    }

    /// Changes a behaviour. Its agents begin again in its first state.
    ///
    /// # Errors
    /// As [`define`](Self::define), or there is no such behaviour.
    pub fn redefine(&mut self, id: BehaviorId, behavior: Behavior) -> Result<(), Error> {
        behavior.check()?;
        self.definitions.replace(NAME, id.0, behavior)?;
        for (own, due) in self.states.iter_mut().zip(&mut self.due) {
            if own.agent != Handle::NONE && own.behavior == id.0 {
                (own.state, own.left, own.entered_at, own.is_entering, *due) = (0, None, self.now, true, 0);
            }
        }
        self.compile();
        Ok(())
    }

    /// Changes a behaviour. Its agents stay in the states that it still has by name, and the others begin again.
    pub(crate) fn update(&mut self, id: BehaviorId, behavior: Behavior) -> Result<(), Error> {
        behavior.check()?;
        let (old, now) = (self.definitions.find(NAME, id.0)?, self.now);
        let places = Vec::from_iter(old.states.iter().map(|state| behavior.state_named(&state.name)));
        let place_of = |state: u8| places.get(usize::from(state)).copied().flatten().map(|place| place as u8);
        for (own, due) in self.states.iter_mut().zip(&mut self.due) {
            if own.agent == Handle::NONE || own.behavior != id.0 {
                continue;
            }
            *due = 0;
            let Some(state) = place_of(own.state) else {
                (own.state, own.left, own.entered_at, own.is_entering) = (0, None, now, true);
                continue;
            };
            let (was, is) = (&old.states[usize::from(own.state)], &behavior.states[usize::from(state)]);
            (own.state, own.left) = (state, own.left.and_then(place_of));
            own.is_entering |= was.movement != is.movement;
            if let Some(attack) = is.attack.as_ref().filter(|_| was.attack != is.attack) {
                let wait = if attack.is_lasting() { 0.0 } else { attack.cooldown.max(is.windup) };
                own.attacks_at = own.attacks_at.min(after(now, wait));
            }
        }
        self.definitions.replace(NAME, id.0, behavior)?;
        self.compile();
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
        let slot = agent.slot() as usize;
        if slot >= self.states.len() {
            self.states.resize(slot + 1, BehaviorState::default());
            self.due.resize(slot + 1, NEVER);
            self.tags.resize(slot + 1, StateTag::NONE);
        }
        self.forget(self.states[slot].agent);
        self.states[slot] = BehaviorState { agent, behavior: behavior.0, orders, ..BehaviorState::default() };
        self.tables.behaviors[behavior.index()].population += 1;
        self.enter(slot, 0);
        Ok(())
    }

    /// Stops thinking for an agent, and gives the steering that the game last ordered.
    pub fn forget(&mut self, agent: Handle) -> Option<Steering> {
        let (&BehaviorState { orders, behavior, .. }, slot) = (self.state_of(agent)?, agent.slot() as usize);
        self.tables.behaviors[behavior as usize].population -= 1;
        (self.states[slot], self.due[slot], self.tags[slot]) = (BehaviorState::default(), NEVER, StateTag::NONE);
        self.given.get_mut(slot).map(Option::take);
        Some(orders)
    }

    /// An agent that a step finds missing from the index is left alone until this is called for it.
    pub fn wake(&mut self, agent: Handle) {
        if self.state_of(agent).is_some() {
            self.due[agent.slot() as usize] = 0;
        }
    }

    /// An agent's behaviour, and the place of the state that it is in.
    pub fn state(&self, agent: Handle) -> Option<(BehaviorId, u32)> {
        self.state_of(agent).map(|own| (BehaviorId(own.behavior), own.state.into()))
    }

    /// Puts an agent in the named state, and tells whether its behaviour has one.
    pub fn set_state(&mut self, agent: Handle, name: &str) -> bool {
        let Some(own) = self.state_of(agent) else { return false };
        let (from, slot) = (own.left.unwrap_or(own.state), agent.slot() as usize);
        let Some(state) = self.definitions[own.behavior as usize].state_named(name) else { return false };
        self.states[slot].left = Some(from);
        self.enter(slot, state as u8);
        true
    }

    /// Whom an agent minds.
    pub fn target(&self, agent: Handle) -> Option<Handle> {
        self.state_of(agent).map(|own| own.target).filter(|&target| target != Handle::NONE)
    }

    /// An agent's state, and when it began.
    #[inline]
    pub(crate) fn current(&self, agent: Handle) -> Option<(&State, Instant)> {
        let own = self.state_of(agent)?;
        Some((&self.definitions[own.behavior as usize].states[usize::from(own.state)], own.entered_at))
    }

    /// Whether the state of the agent in a slot has an `animation`. It reads four bytes of the agent's.
    #[inline]
    pub(crate) fn is_animated(&self, slot: u32) -> bool {
        let entry = self.tags.get(slot as usize).and_then(|tag| self.tables.states.get(tag.state_number()));
        entry.is_some_and(|entry| entry.is_animated)
    }

    #[inline]
    pub(crate) fn pace(&self, agent: Handle) -> f32 {
        self.current(agent).map_or(1.0, |(state, _)| state.pace())
    }

    /// The steering that the game ordered, given the one that the agent has.
    pub(crate) fn orders(&self, agent: Handle, current: Steered) -> Steering {
        self.state_of(agent).map_or(current.steering, |own| own.orders_under(current))
    }

    #[inline]
    fn state_of(&self, agent: Handle) -> Option<&BehaviorState> {
        self.states.get(agent.slot() as usize).filter(|own| own.agent == agent && agent != Handle::NONE)
    }

    fn enter(&mut self, slot: usize, state: u8) {
        let own = &mut self.states[slot];
        (own.state, own.entered_at, own.is_entering) = (state, self.now, true);
        (self.due[slot], self.tags[slot]) = (0, StateTag::of(own, &self.tables));
    }

    /// Works out the tables and the tags anew.
    fn compile(&mut self) {
        self.tables = Tables::default();
        self.definitions.iter().for_each(|behavior| self.tables.push(behavior));
        self.tags.clear();
        self.tags.resize(self.states.len(), StateTag::NONE);
        for (own, tag) in self.states.iter().zip(&mut self.tags).filter(|(own, _)| own.agent != Handle::NONE) {
            self.tables.behaviors[own.behavior as usize].population += 1;
            *tag = StateTag::of(own, &self.tables);
        }
    }

    /// Makes room for agents in so many slots. Call it after defining the behaviours.
    pub fn reserve(&mut self, slots: usize) {
        self.reserve_for_world(slots);
        reserve_total(&mut self.given, slots.min(ID_LIMIT));
    }

    pub(crate) fn reserve_for_world(&mut self, slots: usize) {
        let (slots, work) = (slots.min(ID_LIMIT), &mut self.work.0);
        reserve_total(&mut self.states, slots);
        reserve_total(&mut self.due, slots);
        reserve_total(&mut self.tags, slots);
        reserve_total(&mut work.marks, slots.div_ceil(GROUP));
        work.grids[..self.tables.layers.len()].iter_mut().for_each(|grid| grid.reserve(slots));
        let mut aims = self.definitions.iter().zip(&self.tables.behaviors);
        if aims.any(|(behavior, entry)| entry.search == Search::General || behavior.aim.line_of_sight) {
            reserve_total(&mut work.deferred, slots);
            reserve_total(&mut work.choices, slots);
            work.targeter.reserve(slots);
        }
    }

    pub(crate) fn definitions(&self) -> &[Behavior] {
        &self.definitions
    }

    /// For a loaded world, whose movers say what their steerings are.
    pub(crate) fn drop_given_steerings(&mut self) {
        self.given = Vec::new();
    }

    /// The agents that are enrolled.
    pub(crate) fn agents(&self) -> impl Iterator<Item = Handle> {
        self.states.iter().map(|own| own.agent).filter(|&agent| agent != Handle::NONE)
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let is_sound = |((own, &due), slot): ((&BehaviorState, &Instant), u32)| {
            let states = self.definitions.get(own.behavior as usize).map_or(0, |behavior| behavior.states.len());
            let is_enrolled = own.agent.slot() == slot && usize::from(own.state) < states;
            own.orders.check().is_ok() && if own.agent == Handle::NONE { due == NEVER } else { is_enrolled }
        };
        let sound = self.now < NEVER
            && self.due.len() == self.states.len()
            && self.states.len() <= ID_LIMIT
            && self.definitions.iter().all(|behavior| behavior.check().is_ok())
            && self.given.iter().flatten().all(|given| given.check().is_ok())
            && self.states.iter().zip(&self.due).zip(0..).all(is_sound);
        check_saved(sound, "behaviours")
    }
}
