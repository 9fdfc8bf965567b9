//! Behaviour as a small table of states.

use crate::combat::{Aim, Weapon};
use crate::error::{check_at_most, check_size};
use crate::store::Steering;
use crate::{Error, Layers};
use serde::{Deserialize, Serialize};

const MAX_STATES: usize = 256;

/// How an agent moves while in a state. With no target, those that need one move as [`Ordered`](Self::Ordered).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// By the steering that its kind or the game last gave it, such as a flow field.
    #[default]
    Ordered,
    /// Not at all. It keeps its place on its route.
    Stand,
    /// After its target, and in a world round any walls between them.
    Chase,
    /// Straight away from its target.
    Flee,
    /// To this gap from its target, rim to rim.
    KeepDistance(f32),
    /// In a straight line through where its target stood when the state began.
    Charge,
    /// By a steering of the state's own.
    Steer(Steering),
}

definition! {
    /// A way out of a state, taken when all of its conditions hold.
    pub struct Transition {
        /// The name of the next state. A state may name itself, to begin again.
        pub to: String = String::new() => into,
        /// The agent has been in the state for this many seconds.
        #[range("a transition's time", 0)]
        pub after: f32 = 0.0,
        /// It has a target, and the gap from rim to rim is at most this. Infinite is no condition.
        #[range("a transition's `within`", 0)]
        pub within: f32 = f32::INFINITY,
        /// It has no target, or the gap is more than this. 0 is no condition.
        #[range("a transition's `beyond`", 0)]
        pub beyond: f32 = 0.0,
        /// Its share of health is under this. Infinite is no condition.
        #[range("a transition's `health_below`", 0)]
        pub health_below: f32 = f32::INFINITY,
        /// Its share of health is at least this.
        #[range("a transition's `health_above`", 0, 1)]
        pub health_above: f32 = 0.0,
    }
}

impl Transition {
    /// A transition to the named state, with no conditions yet.
    pub fn new(to: impl Into<String>) -> Self {
        Self::default().to(to)
    }

    /// The conditions other than time.
    #[inline]
    pub(super) fn holds(&self, gap: Option<f32>, health: f32) -> bool {
        (self.within == f32::INFINITY || gap.is_some_and(|gap| gap <= self.within))
            && (self.beyond == 0.0 || gap.is_none_or(|gap| gap > self.beyond))
            && (self.health_above..self.health_below).contains(&health)
    }
}

definition! {
    /// One row of a [`Behavior`].
    pub struct State {
        /// What transitions call it.
        pub name: String = String::new() => into,
        /// How the agent moves.
        pub movement: Movement = Movement::Ordered,
        /// Multiplies the agent's speed.
        #[range("a state's speed", 0, 1000)]
        pub speed: f32 = 1.0,
        /// The game's own number for how it looks. [`World::draw`](crate::World::draw) plays that
        /// [`Pose`](crate::draw::Pose), unless it is 0.
        pub animation: u32 = 0,
        /// What it attacks the behaviour's target with. Of the weapon's own aim, only the shape and the line of sight
        /// count. The cooldown runs on through other states.
        pub attack: Option<Weapon> = None => into,
        /// Seconds in the state before its first attack.
        #[range("a state's windup", 0, 1e9)]
        pub windup: f32 = 0.0,
        /// The share by which the times of its transitions are longer or shorter by chance, so that a herd does not
        /// move as one.
        #[range("a state's jitter", 0, 1)]
        pub jitter: f32 = 0.0,
        /// Its ways out. The first that holds is taken.
        pub transitions: Vec<Transition> = Vec::new() => into,
    }
}

impl State {
    /// A state with no attack and no way out yet.
    pub fn new(name: impl Into<String>, movement: Movement) -> Self {
        Self::default().name(name).movement(movement)
    }

    /// Adds a way out.
    #[must_use]
    pub fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }

    /// Adds a way out after so many seconds.
    #[must_use]
    pub fn after(self, seconds: f32, to: &str) -> Self {
        self.transition(Transition::new(to).after(seconds))
    }

    /// Adds a way out for when the target is at most `gap` away.
    #[must_use]
    pub fn within(self, gap: f32, to: &str) -> Self {
        self.transition(Transition::new(to).within(gap))
    }

    /// Adds a way out for when there is no target, or it is more than `gap` away.
    #[must_use]
    pub fn beyond(self, gap: f32, to: &str) -> Self {
        self.transition(Transition::new(to).beyond(gap))
    }

    /// Adds a way out for when the share of health is under `share`.
    #[must_use]
    pub fn health_below(self, share: f32, to: &str) -> Self {
        self.transition(Transition::new(to).health_below(share))
    }

    #[inline]
    pub(super) fn pace(&self) -> f32 {
        if self.movement == Movement::Stand { 0.0 } else { self.speed }
    }

    fn check(&self) -> Result<(), Error> {
        match self.movement {
            Movement::KeepDistance(gap) => check_size("the distance to keep", gap)?,
            Movement::Steer(steering) => steering.check()?,
            _ => {}
        }
        self.check_ranges()?;
        self.attack.as_ref().map_or(Ok(()), Weapon::check)?;
        self.transitions.iter().try_for_each(Transition::check_ranges)
    }
}

definition! {
    /// What a kind of agent does by itself: a few states, of which it starts in the first.
    pub struct Behavior {
        /// How it chooses the one target that its states move by, measure to and attack. By default it has none.
        pub aim: Aim = Aim::default().layers(Layers::NONE),
        /// Seconds between its looks at its target and its health. Timers and attacks do not wait for one.
        #[range("a behaviour's reaction time", 0)]
        pub reaction: f32 = 0.1,
        /// From 1 to 256 states.
        pub states: Vec<State> = Vec::new() => into,
    }
}

impl Behavior {
    /// A behaviour that minds the target that `aim` chooses.
    pub fn new(aim: Aim, states: impl Into<Vec<State>>) -> Self {
        Self::default().aim(aim).states(states)
    }

    /// The place of the named state in `states`, as a [`StateChange`](crate::combat::StateChange) gives it.
    pub fn state_named(&self, name: &str) -> Option<u32> {
        self.states.iter().position(|state| state.name == name).map(|place| place as u32)
    }

    /// The steerings that its states name, whose paths and fields are the world's to check.
    pub(crate) fn steerings(&self) -> impl Iterator<Item = Steering> {
        self.states.iter().filter_map(|state| if let Movement::Steer(own) = state.movement { Some(own) } else { None })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.aim.check()?;
        self.check_ranges()?;
        check_at_most("the number of states", self.states.len(), MAX_STATES)?;
        if self.states.is_empty() {
            return Err(Error::Invalid("a behaviour needs at least one state".into()));
        }
        for (place, state) in self.states.iter().enumerate() {
            state.check().map_err(|error| error.at(place))?;
            if self.state_named(&state.name) != Some(place as u32) {
                return Err(Error::Invalid(format!("two states are named {:?}", state.name)));
            }
            if let Some(lost) = state.transitions.iter().find(|transition| self.state_named(&transition.to).is_none()) {
                let (from, to) = (&state.name, &lost.to);
                return Err(Error::Invalid(format!("state {from:?} leads to {to:?}, but no state has that name")));
            }
        }
        Ok(())
    }
}
