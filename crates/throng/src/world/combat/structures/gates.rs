//! Structures that open and shut.

use crate::World;
use crate::store::{Handle, Selection};

impl World {
    /// Opens structures, as gates, or shuts them, and returns how many there were. It passes over those on obstacles,
    /// which open by being moved.
    ///
    /// An open one is still there to fight and be hit, but its footprint is free ground for friend and foe. Shutting it
    /// puts those who stand there on the nearest free ground. If something else was built there, it waits for that to go.
    pub fn set_open<'a>(&mut self, structures: impl Into<Selection<'a>>, open: bool) -> usize {
        let mut count = 0;
        self.edit_each(structures.into(), |world, agent, _| {
            let Some(place) = world.state.combat.structures.place_of(agent) else { return };
            let structure = &mut world.state.combat.structures.all[place];
            if structure.obstacle.is_some() {
                return;
            }
            structure.is_open = open;
            if open {
                world.topple(agent);
            }
            count += 1;
        });
        if !open {
            self.keep_up_structures();
        }
        count
    }

    /// Whether an agent is a structure that has been [opened](Self::set_open).
    pub fn is_open(&self, structure: Handle) -> bool {
        let structures = &self.state.combat.structures;
        structures.place_of(structure).is_some_and(|place| structures.all[place].is_open)
    }
}
