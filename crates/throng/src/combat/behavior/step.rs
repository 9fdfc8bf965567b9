//! A step: who thinks now, whom each minds, and what they decide.

use super::mind::{Thought, next_look};
use super::{Behaviors, Work};
use crate::Error;
use crate::combat::stage::Stage;
use crate::combat::time::{NEVER, Tick};
use crate::combat::{Arena, BehaviorId, Seeker};
use crate::exec::{Simd, Workers};
use crate::index::SpatialIndex;
use crate::random::Random;
use crate::store::{Handle, Steering};

/// What an agent decided in a step. A `World` carries it out; a game on its own arrays does that itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Who.
    pub agent: Handle,
    /// Its behaviour.
    pub behavior: BehaviorId,
    /// The place of the state that it is now in.
    pub state: u32,
    /// The state that it has just left, if it has.
    pub left: Option<u32>,
    /// Its new steering, if that changes.
    pub steering: Option<Steering>,
    /// What to multiply its speed by.
    pub pace: f32,
    /// Its target, or [`Handle::NONE`].
    pub target: Handle,
    /// Whether it attacks now, with its state's weapon.
    pub attacks: bool,
}

impl Behaviors {
    /// Lets those whose time has come think, adds what they decide to `decisions`, and then lets `seconds` pass.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        decisions: &mut Vec<Decision>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, decisions);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, decisions: &mut Vec<Decision>) {
        self.find_thinking(stage);
        let (Work { targeter, choices, thinking }, now) = (&mut self.work.0, self.now);
        let seekers = (thinking.len(), |place: usize| {
            let (slot, id) = thinking[place];
            let mind = &self.minds[slot as usize];
            let seeker = Seeker::new(self.definitions[mind.behavior as usize].aim.count(1), stage.position(id));
            seeker.facing(stage.facing(id)).owner(mind.agent).current(mind.target)
        });
        targeter.choose_on(
            stage,
            seekers,
            None,
            Random::keyed(self.seed, &[now]).bits(),
            Workers::serial(Simd::off()),
            choices,
        );

        let mut choices = choices.iter().peekable();
        for (&(slot, id), seeker) in thinking.iter().zip(0..) {
            let mind = &mut self.minds[slot as usize];
            mind.target =
                choices.next_if(|choice| choice.seeker == seeker).map_or(Handle::NONE, |choice| choice.target);
            let (place, behavior) = (mind.place, &self.definitions[mind.behavior as usize]);
            let mut thought = Thought { stage, behavior, mind, id, now, seed: self.seed };
            decisions.extend(thought.think(tick));
            place.into_iter().for_each(|place| self.due[place as usize] = thought.next_thought());
        }
        tick.advance(&mut self.now);
    }

    fn find_thinking(&mut self, stage: &impl Stage) {
        self.work.0.thinking.clear();
        let mut start = 0;
        while let Some(offset) = self.due[start..].iter().position(|&due| due <= self.now) {
            let place = start + offset;
            let slot = self.thinkers[place];
            let mind = &self.minds[slot as usize];
            start = place + 1;
            match stage.id_of(mind.agent) {
                None => {
                    self.unlist(slot as usize);
                    start = place;
                }
                Some(id) if stage.is_dead(mind.agent) || stage.is_stunned(id) => {
                    let look = next_look(&self.definitions[mind.behavior as usize], mind.agent, self.now);
                    self.due[place] = if look == NEVER { 0 } else { look };
                }
                Some(id) => self.work.0.thinking.push((slot, id)),
            }
        }
    }
}
