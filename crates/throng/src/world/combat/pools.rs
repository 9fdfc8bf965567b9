//! The pools that a world steps. The host defines, adds, reads and edits through them, and never calls their `step`.

use super::World;
use crate::Error;
use crate::combat::{Areas, Contact, ContactId, Magnet, PickupKind, Pickups, ProjectileFilter, Projectiles};
use crate::store::Selection;

impl World {
    /// The projectiles in flight.
    pub fn projectiles(&self) -> &Projectiles {
        &self.state.combat.projectiles
    }

    /// The projectiles, to define, launch and edit. Do not step them: the world does, and lands their hits.
    pub fn projectiles_mut(&mut self) -> &mut Projectiles {
        &mut self.state.combat.projectiles
    }

    /// Takes away the projectiles that a filter means, drops a pickup of this `value` where each was, and counts them.
    ///
    /// # Errors
    /// There is no such kind of pickup.
    pub fn turn_projectiles_into(
        &mut self,
        filter: &ProjectileFilter,
        kind: PickupKind,
        value: u32,
    ) -> Result<usize, Error> {
        let combat = &mut self.state.combat;
        combat.projectiles.turn_into(filter, &mut combat.pickups, kind, value)
    }

    /// The areas in play.
    pub fn areas(&self) -> &Areas {
        &self.state.combat.areas
    }

    /// The areas, to define, cast and move. Do not step them: the world does, and lands their hits.
    pub fn areas_mut(&mut self) -> &mut Areas {
        &mut self.state.combat.areas
    }

    /// The pickups in play.
    pub fn pickups(&self) -> &Pickups {
        &self.state.combat.pickups
    }

    /// The pickups, to define, drop and cap. Do not step them: the world does.
    pub fn pickups_mut(&mut self) -> &mut Pickups {
        &mut self.state.combat.pickups
    }

    /// Lets agents collect pickups, or with `None` stops them. Returns how many there were.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn set_magnet<'a>(
        &mut self,
        agents: impl Into<Selection<'a>>,
        magnet: impl Into<Option<Magnet>>,
    ) -> Result<usize, Error> {
        let magnet = magnet.into();
        magnet.as_ref().map_or(Ok(()), Magnet::check_ranges)?;
        Ok(self.edit_each(agents.into(), |world, agent, _| world.state.combat.pickups.fit_magnet(agent, magnet)))
    }

    /// Adds a rule of damage by touch.
    ///
    /// # Errors
    /// A value is out of range, or its kind does not exist.
    pub fn add_contact(&mut self, contact: Contact) -> Result<ContactId, Error> {
        contact.kind.map(|kind| self.state.agents.kinds.get(kind)).transpose()?;
        self.state.combat.contacts.define(contact)
    }

    /// Changes a rule of damage by touch. One with no victims is off.
    ///
    /// # Errors
    /// As [`add_contact`](Self::add_contact), or there is no such rule.
    pub fn replace_contact(&mut self, id: ContactId, contact: Contact) -> Result<(), Error> {
        contact.kind.map(|kind| self.state.agents.kinds.get(kind)).transpose()?;
        self.state.combat.contacts.redefine(id, contact)
    }

    /// A rule of damage by touch.
    pub fn contact(&self, id: ContactId) -> Option<&Contact> {
        self.state.combat.contacts.definition(id)
    }
}
