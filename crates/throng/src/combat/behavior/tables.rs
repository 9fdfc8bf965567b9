//! Behaviours compiled to what a step looks up: states by number, and aims by how they are best answered.

use super::{Behavior, Movement, State};
use crate::Layers;
use crate::combat::time::micros;
use crate::combat::{Aim, Priority, Statuses};
use crate::store::Steering;
use glam::Vec2;

/// The most sets of layers that get a grid of their targets. Behaviours that aim at further sets ask the index.
pub(super) const MAX_GRIDS: usize = 8;

/// How an aim is answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Search {
    /// It never has a target.
    Nothing,
    /// The nearest within this range, in world units.
    Nearest(f32),
    /// By the `Targeter`.
    General,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BehaviorEntry {
    pub(super) search: Search,
    /// The number of its first state among those of all behaviours.
    pub(super) first_state: u32,
    /// How many agents follow it.
    pub(super) population: u32,
}

/// One state of one behaviour.
#[derive(Clone, Copy, Debug)]
pub(super) struct StateEntry {
    /// Microseconds between looks; at least 1.
    pub(super) period: u64,
    /// World units from an agent's centre beyond which its aim takes no rim.
    pub(super) reach: f32,
    /// The place in `Tables::layers` of what it aims at. `None` if it aims at nothing, or there was no room.
    pub(super) grid: Option<u8>,
    pub(super) has_aim: bool,
    /// Whether an agent in it that has no target does nothing until it finds one.
    pub(super) waits_for_target: bool,
    pub(super) minds_health: bool,
    /// Whether an agent in it, once given back its orders, keeps them.
    pub(super) keeps_orders: bool,
    pub(super) is_animated: bool,
    /// The steering that the state takes back from the game at each look.
    pub(super) steering: Option<Steering>,
    /// Where its transitions begin in `Tables::destinations`.
    pub(super) first_transition: u32,
    /// With a gap to its target that is above the first and at most the second, no transition is taken.
    pub(super) steady_gaps: [f32; 2],
    /// Whether it has an attack, or a transition that waits.
    pub(super) has_timers: bool,
}

/// What it takes to put off an agent's look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wait {
    pub(super) period: u64,
    /// The bit of the grid on whose marked ground it must look, or `ANYWHERE`.
    pub(super) looks_on: u16,
}

impl Wait {
    pub(super) const ANYWHERE: u16 = 1 << MAX_GRIDS;
    pub(super) const NEVER: Self = Self { period: 0, looks_on: Self::ANYWHERE };

    fn of(entry: &StateEntry) -> Self {
        let looks_on = match entry.grid {
            _ if entry.steering.is_some() => Self::ANYWHERE,
            Some(grid) => 1 << grid,
            None => u16::from(entry.has_aim) * Self::ANYWHERE,
        };
        Self { period: entry.period, looks_on }
    }
}

state! {
    #[derive(Debug, Default)]
    pub(super) struct Tables {
        pub(super) behaviors: Vec<BehaviorEntry>,
        pub(super) states: Vec<StateEntry>,
        /// By `StateTag`.
        pub(super) waits: Vec<Wait>,
        /// The state that each transition leads to, counted within its behaviour.
        pub(super) destinations: Vec<u8>,
        /// The sets of layers that are aimed at.
        pub(super) layers: Vec<Layers>,
    }
}

impl Tables {
    /// Adds the next behaviour, which has been checked.
    pub(super) fn push(&mut self, behavior: &Behavior) {
        let (aim, first_state) = (&behavior.aim, self.states.len() as u32);
        let search = search_for(aim);
        let grid = if search == Search::Nothing { None } else { self.grid_for(aim.layers) };
        self.behaviors.push(BehaviorEntry { search, first_state, population: 0 });
        for state in &behavior.states {
            let entry = StateEntry {
                period: micros(behavior.reaction).max(1),
                reach: reach_of(aim),
                grid,
                has_aim: search != Search::Nothing,
                waits_for_target: waits_for_target(state),
                is_animated: state.animation != 0,
                minds_health: state.transitions.iter().any(|way| way.health_above > 0.0 || way.health_below <= 1.0),
                keeps_orders: matches!(state.movement, Movement::Ordered | Movement::Stand),
                steering: if let Movement::Steer(own) = state.movement { Some(own) } else { None },
                first_transition: self.destinations.len() as u32,
                steady_gaps: steady_gaps(state),
                has_timers: state.attack.is_some() || state.transitions.iter().any(|way| way.after != 0.0),
            };
            self.waits.extend([Wait::NEVER, Wait::of(&entry)]);
            self.states.push(entry);
            let destinations = state.transitions.iter().map(|way| behavior.state_named(&way.to).unwrap_or(0) as u8);
            self.destinations.extend(destinations);
        }
    }

    fn grid_for(&mut self, layers: Layers) -> Option<u8> {
        if !self.layers.contains(&layers) && self.layers.len() < MAX_GRIDS {
            self.layers.push(layers);
        }
        self.layers.iter().position(|&known| known == layers).map(|place| place as u8)
    }
}

fn search_for(aim: &Aim) -> Search {
    let is_plain = aim.priority == Priority::Nearest && aim.with | aim.without == Statuses::NONE;
    match aim.radius() {
        _ if aim.layers == Layers::NONE => Search::Nothing,
        Some(range) if is_plain => Search::Nearest(range),
        _ => Search::General,
    }
}

fn reach_of(aim: &Aim) -> f32 {
    match aim.radius() {
        Some(range) => range,
        // Turning and moving a shape rounds it.
        None => aim
            .shape
            .bounds()
            .map_or(0.0, |[min, max]| Vec2::from(min).abs().max(Vec2::from(max).abs()).length() * 1.01),
    }
}

fn waits_for_target(state: &State) -> bool {
    state.attack.is_none()
        && state.movement != Movement::Charge
        && state.transitions.iter().all(|way| way.within < f32::INFINITY && way.after == 0.0)
}

fn steady_gaps(state: &State) -> [f32; 2] {
    state.transitions.iter().fold([-1.0, f32::INFINITY], |[low, high], way| match way.within {
        f32::INFINITY if way.beyond == 0.0 => [f32::INFINITY, high],
        f32::INFINITY => [low, high.min(way.beyond)],
        within => [low.max(within), high],
    })
}
