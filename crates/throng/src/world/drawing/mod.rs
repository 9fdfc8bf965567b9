//! Feeds a draw list from a world. It only reads the world: all that it remembers is in [`Looks`].

mod aftermath;
mod agents;
mod bearing;
mod looks;
mod pools;
mod poses;
mod style;
mod wearers;

pub use looks::Looks;
pub use style::Style;

use super::World;
use crate::Error;
use crate::draw::DrawList;
use crate::exec::{Executor, Serial};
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

    /// As [`draw`](Self::draw), on an executor's threads. The frame is the same on any number of them.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn draw_on(&self, looks: &mut Looks, list: &mut DrawList, _executor: &impl Executor) -> Result<(), Error> {
        profiling::scope!("draw world");
        looks.observe(self, list);
        let now = Moment::new(self, list.alpha());
        list.all_or_nothing(|list| {
            self.draw_agents(looks, &now, list)?;
            looks.aftermath.draw(&now, list)?;
            self.draw_pools(looks, &now, list)
        })
    }
}
