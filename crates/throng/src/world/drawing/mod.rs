//! Feeds a draw list from a world. It only reads the world: all that it remembers is in [`Looks`].

mod agents;
mod bearing;
mod looks;
mod style;

pub use looks::Looks;
pub use style::Style;

use super::World;
use crate::Error;
use crate::draw::DrawList;

impl World {
    /// Adds all that is in view and has a look to a frame that has begun, awake or asleep. Agents are found through
    /// the indexes, so those out of view cost nothing.
    ///
    /// Its sprites have ids from 2^24 up. Keep those of the game's own sprites below that.
    ///
    /// # Errors
    /// `looks` names a look that the list does not have. Nothing is added.
    pub fn draw(&self, looks: &mut Looks, list: &mut DrawList) -> Result<(), Error> {
        profiling::scope!("draw world");
        list.all_or_nothing(|list| self.draw_agents(looks, list))
    }
}
