//! Feeds a draw list from a world. It only reads the world: all that it remembers is in [`Looks`].

mod aftermath;
mod agents;
mod block;
mod candidates;
mod looks;
mod observing;
mod pools;
mod poses;
mod projectiles;
mod state;
mod states;
mod style;
#[cfg(test)]
mod tests;

pub use looks::Looks;
pub use style::Style;

use super::World;
use crate::Error;
use crate::draw::DrawList;
use crate::exec::{Executor, Serial, Workers};
use agents::AgentSprites;
use poses::Moment;

impl World {
    /// Adds the agents, death clips, projectiles, areas and pickups that are in view and have a look to a frame that
    /// has begun. Agents, awake or asleep, are found through the indexes, so those out of view cost nothing.
    ///
    /// Its sprites have ids from 2^24 up. Keep those of the game's own sprites below that.
    ///
    /// # Errors
    /// `looks` names a look that the list does not have. Nothing is added.
    pub fn draw(&self, looks: &mut Looks, list: &mut DrawList) -> Result<(), Error> {
        self.draw_on(looks, list, &Serial)
    }

    /// As [`draw`](Self::draw), with agents and projectiles on an executor's threads.
    /// The frame is the same on any number of them.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn draw_on(&self, looks: &mut Looks, list: &mut DrawList, executor: &impl Executor) -> Result<(), Error> {
        self.draw_with(looks, list, Workers { executor, simd: self.simd })
    }

    fn draw_with(&self, looks: &mut Looks, list: &mut DrawList, workers: Workers<'_>) -> Result<(), Error> {
        profiling::scope!("draw world");
        looks.observe(self, list);
        let now = Moment::new(self, list.alpha());
        list.all_or_nothing(|list| {
            self.draw_agents(looks, now, list, workers)?;
            looks.aftermath.draw(&now, looks.fog.and_then(|fog| self.fog(fog)), list)?;
            looks.draw_projectiles(self.projectiles(), &now, list, workers)?;
            self.draw_pools(looks, &now, list)
        })
    }

    fn draw_agents(
        &self,
        looks: &mut Looks,
        now: Moment,
        list: &mut DrawList,
        workers: Workers<'_>,
    ) -> Result<(), Error> {
        let reach = looks.prepare(self, list)?;
        looks.candidates.find(self, list.camera(), reach);
        let Looks { kind_looks, status_tints, candidates, marked, .. } = looks;
        agents::find_marked(kind_looks, status_tints, self.appearances(), &now, candidates.len(), marked);
        let (agents, candidates) = (self.agent_sprites(looks, now), &looks.candidates);
        list.add_in_bulk(candidates.len(), workers, |share, writer| {
            block::write_agents(&agents, candidates, share, workers.simd, writer);
        })
    }

    fn agent_sprites<'a>(&'a self, looks: &'a Looks, now: Moment) -> AgentSprites<'a> {
        let (agents, appearances) = (&self.state.agents, self.appearances());
        AgentSprites {
            agents,
            appearances,
            states: &looks.states,
            marked: &looks.marked,
            kinds: &looks.kind_looks,
            status_tints: &looks.status_tints,
            now,
            fog: looks.fog.and_then(|fog| self.fog(fog)),
        }
    }
}
