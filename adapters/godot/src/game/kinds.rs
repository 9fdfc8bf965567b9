//! Puts a kind into the world, with all that it fights with, and keeps the agents of nodes true to it.

use super::{Definition, Game, Role};
use crate::convert::{Result, refuse};
use crate::definitions::{ThrongContact, ThrongKind};
use godot::prelude::*;
use throng::combat::{Contact, ContactId};
use throng::{Handle, KindId, Steering};

/// A longer line of parents is taken to be a circle.
const MOST_ANCESTORS: usize = 256;

impl Definition for ThrongKind {
    type Id = KindId;
    const ROLE: Role = Role::Kind;
    const ID: fn(u32) -> KindId = KindId;

    fn put(this: &Gd<Self>, _: Option<KindId>, game: &mut Game) -> Result<u32> {
        if std::iter::successors(Some(this.clone()), |kind| kind.bind().parent.clone()).nth(MOST_ANCESTORS).is_some() {
            return refuse("it is its own ancestor");
        }
        let kind = this.bind();
        let made = kind.translate(game)?;
        // Asked only now, because its parent may split into it and so have added it.
        let id = match game.known(this) {
            Some(id) => game.update_kind(id, made, &kind).map(|()| id)?,
            None => game.world.add_kind(made)?,
        };
        game.registry.add(Role::Kind, id.0, this);

        let vitals = kind.vitals.as_ref().map(|vitals| vitals.bind().translate(game)).transpose()?;
        game.world.update_vitals(id, vitals)?;
        game.set_kind_contact(id, this)?;
        let weapons = kind.weapons.iter_shared().flatten().map(|it| game.id(&it)).collect::<Result<Vec<_>>>()?;
        // A kind that names none has its parent's.
        game.world.update_weapons(id, Some(&weapons[..]).filter(|weapons| !weapons.is_empty()))?;
        let behavior = kind.behavior.as_ref().map(|it| it.bind().translate(game, kind.radius)).transpose()?;
        game.world.update_behavior(id, behavior)?;
        game.dress(id, &kind)?;
        Ok(id.0)
    }
}

impl Game {
    /// Turns a node's agent into another kind.
    pub fn change_kind(&mut self, agent: Handle, kind: &Gd<ThrongKind>) -> Result<()> {
        let id = self.id(kind)?;
        let Some(old) = self.world.agent(agent).map(|it| self.world.kinds()[it.kind.0 as usize].steering) else {
            return Ok(());
        };
        self.world.change_kind(agent, id)?;
        self.choose_leader(agent, old, &kind.bind())
    }

    /// The rule of a kind that has this contact, if any has.
    pub fn rule_of_kind_with(&self, contact: &Gd<ThrongContact>) -> Option<u32> {
        let rules = self.registry.resources::<ThrongKind>(Role::KindContact);
        rules.into_iter().find(|(_, kind)| kind.bind().contact.as_ref() == Some(contact)).map(|(rule, _)| rule)
    }

    fn update_kind(&mut self, id: KindId, made: throng::Kind, kind: &ThrongKind) -> Result<()> {
        let Some(old) = self.world.kinds().get(id.0 as usize).map(|old| old.steering) else {
            return self.world.update_kind(id, made);
        };
        let has_turned = old != made.steering;
        self.world.update_kind(id, made)?;
        let is_of_kind = |&agent: &Handle| self.world.agent(agent).is_some_and(|agent| agent.kind == id);
        let agents: Vec<_> = self.links.iter().filter(|_| has_turned).map(|it| it.agent).filter(is_of_kind).collect();
        agents.into_iter().try_for_each(|agent| self.choose_leader(agent, old, kind))
    }

    /// A node leads its agent if the kind has no steering, and is led if it has. `old` is the steering that it had.
    fn choose_leader(&mut self, agent: Handle, old: Steering, kind: &ThrongKind) -> Result<()> {
        let Some(own) = self.world.agent(agent) else { return Ok(()) };
        let steering = match (old, own.steering, kind.steering.is_some()) {
            (Steering::Idle, Steering::Host, true) => self.world.kinds()[own.kind.0 as usize].steering,
            (_, Steering::Idle, false) => Steering::Host,
            _ => return Ok(()),
        };
        self.world.steer(agent, steering).map(drop)
    }

    fn set_kind_contact(&mut self, id: KindId, kind: &Gd<ThrongKind>) -> Result<()> {
        let resource = kind.bind().contact.clone();
        let contact = resource.as_ref().map(|contact| contact.bind().translate()).transpose()?;
        if let Some(rule) = self.registry.id(Role::KindContact, kind.instance_id()) {
            self.world.replace_contact(ContactId(rule), contact.unwrap_or_default().kind(id))?;
        } else if let Some(contact) = contact {
            let rule = self.world.add_contact(contact.kind(id))?;
            self.registry.add(Role::KindContact, rule.0, kind);
        }
        // A kind's contact is no rule for all, even if it was defined before the kind.
        if let Some(rule) = resource.and_then(|contact| self.known(&contact)) {
            self.world.replace_contact(rule, Contact::default())?;
            self.registry.entries.retain(|entry| (entry.role, entry.id) != (Role::Contact, rule.0));
        }
        Ok(())
    }
}
