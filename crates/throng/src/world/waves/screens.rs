//! What the players see, which waves keep out of.

use crate::Error;
use crate::error::{check_at_most, check_point};
use crate::store::{Agents, Handle};
use crate::world::World;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(super) const MAX_SCREENS: usize = 16;

definition! {
    /// An upright box of the world that a player sees. Waves spawn round it, and not in it.
    #[derive(Copy)]
    pub struct Screen {
        /// Its width and height, in world units.
        #[range("a screen's size", 0, 1e9)]
        pub size: [f32; 2] = [0.0; 2] => into,
        /// Its middle. If it follows an agent, this is counted from that agent.
        #[range("a screen's centre", -1e9, 1e9)]
        pub center: [f32; 2] = [0.0; 2] => into,
        /// The agent that it moves with, if any. Once that is gone, it stays where it was.
        pub follows: Handle = Handle::NONE,
    }
}

impl Screen {
    /// A screen that stands still.
    pub fn at(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::default().center(center).size(size)
    }

    /// A screen with an agent in its middle.
    pub fn round(agent: Handle, size: impl Into<[f32; 2]>) -> Self {
        Self::default().follows(agent).size(size)
    }
}

/// Where a screen is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Sight {
    pub(super) screen: Screen,
    /// Where the agent that it follows was last seen, or the origin.
    anchor: [f32; 2],
}

impl Sight {
    pub(super) fn center(&self) -> Vec2 {
        Vec2::from(self.anchor) + Vec2::from(self.screen.center)
    }

    pub(super) fn half_size(&self) -> Vec2 {
        Vec2::from(self.screen.size) * 0.5
    }

    /// Whether it shows any of the square round a disc.
    pub(super) fn shows(&self, point: Vec2, radius: f32) -> bool {
        (point - self.center()).abs().cmplt(self.half_size() + radius).all()
    }

    pub(super) fn follow(&mut self, agents: &Agents) {
        self.anchor = agents.disc(self.screen.follows).map_or(self.anchor, |disc| disc.0);
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.screen.check_ranges().and(check_point("a screen's place", self.anchor))
    }
}

impl World {
    /// Says what the players see, one screen for each, so that waves spawn out of their sight. It is part of the
    /// simulation: for a replay or for lockstep, give sizes that do not depend on a window.
    ///
    /// # Errors
    /// There are over 16, a value is out of range, or one follows an agent that is gone.
    pub fn set_screens(&mut self, screens: &[Screen]) -> Result<(), Error> {
        check_at_most("the number of screens", screens.len(), MAX_SCREENS)?;
        for (place, screen) in screens.iter().enumerate() {
            screen.check_ranges().map_err(|error| error.at(place))?;
            if screen.follows != Handle::NONE && !self.contains(screen.follows) {
                return Err(Error::Unknown { name: "agent", id: screen.follows.to_bits() });
            }
        }
        let sights = &mut self.state.waves.sights;
        sights.clear();
        sights.extend(screens.iter().map(|&screen| Sight { screen, anchor: [0.0; 2] }));
        sights.iter_mut().for_each(|sight| sight.follow(&self.state.agents));
        Ok(())
    }

    /// The screens, as they were set.
    pub fn screens(&self) -> impl Iterator<Item = Screen> {
        self.state.waves.sights.iter().map(|sight| sight.screen)
    }
}
