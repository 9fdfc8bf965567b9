//! Who holds which `ThrongMagnet`. The library keeps a copy for each agent, so an edit must go to them all.

use super::{Definition, Game, Role};
use crate::convert::Result;
use crate::definitions::ThrongMagnet;
use godot::prelude::*;
use std::collections::BTreeMap;
use throng::{Handle, Selection};

/// By slot, an agent that may be gone, and its magnet's number.
pub type Magnets = BTreeMap<u32, (Handle, u32)>;

impl Definition for ThrongMagnet {
    type Id = u32;
    const ROLE: Role = Role::Magnet;
    const ID: fn(u32) -> u32 = |number| number;

    fn put(this: &Gd<Self>, known: Option<u32>, game: &mut Game) -> Result<u32> {
        let unused = || game.registry.all(Role::Magnet).map(|entry| entry.id.saturating_add(1)).max().unwrap_or(0);
        let number = known.unwrap_or_else(unused);
        let holders: Vec<_> = game.magnets.values().filter(|held| held.1 == number).map(|held| held.0).collect();
        game.world.set_magnet(&holders, this.bind().mirrored()?).map(|_| number)
    }
}

impl Game {
    pub fn set_magnet(&mut self, agents: Selection, magnet: Option<&Gd<ThrongMagnet>>) -> Result<usize> {
        if magnet.is_some_and(|magnet| self.known(magnet).is_none()) {
            self.forget_unheld_magnets();
        }
        let (number, mut holders) = (magnet.map(|magnet| self.id(magnet)).transpose()?, Vec::new());
        let made = magnet.map(|magnet| magnet.bind().mirrored()).transpose();
        let made = made.and_then(|made| self.world.set_magnet(Handle::NONE, made).map(|_| made));
        // One that has gone bad since it was last taken in is given as its holders have it.
        let made = made.or_else(|error| {
            let mut holders = self.magnets.values().filter(|held| Some(held.1) == number);
            holders.find_map(|held| self.world.pickups().magnet(held.0)).map(Some).ok_or(error)
        })?;
        self.world.select(agents, &mut holders);
        for &agent in &holders {
            match number {
                Some(number) => self.magnets.insert(agent.slot(), (agent, number)),
                None => self.magnets.remove(&agent.slot()),
            };
        }
        self.world.set_magnet(&holders, made)
    }

    pub fn magnet_of(&self, agent: Handle) -> Option<Gd<ThrongMagnet>> {
        let &(_, number) = self.magnets.get(&agent.slot()).filter(|held| held.0 == agent)?;
        self.registry.resource(Role::Magnet, number)
    }

    /// So that a game may make a magnet for each agent that it spawns.
    fn forget_unheld_magnets(&mut self) {
        self.magnets.retain(|_, held| self.world.contains(held.0));
        let (held, before) = (Vec::from_iter(self.magnets.values().map(|held| held.1)), self.registry.entries.len());
        self.registry.entries.retain(|entry| entry.role != Role::Magnet || held.contains(&entry.id));
        if self.registry.entries.len() != before {
            self.watch.keep_to(self.registry.entries.iter().map(|entry| &entry.resource));
        }
    }
}
