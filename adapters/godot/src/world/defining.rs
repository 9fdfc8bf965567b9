//! Resources and their ids.

use super::ThrongWorld2D;
use crate::convert::required;
use crate::definitions::ThrongKind;
use crate::game::Role;
use godot::prelude::*;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Adds a kind, weapon, projectile, area, pickup, contact, magnet, timeline or look now, and returns its id.
    ///
    /// Only a contact that holds for all kinds needs this. The others are added when they are first used, and edits
    /// reach the world by themselves.
    #[func]
    fn define(&mut self, resource: Option<Gd<Resource>>) -> i64 {
        self.add("define", |game| game.define(&required(resource, "the resource")?))
    }

    /// The id by which events name a kind, a weapon or a pickup, or -1 if the world has not met it.
    #[func]
    fn id_of(&mut self, resource: Option<Gd<Resource>>) -> i64 {
        let entries = self.game().into_iter().flat_map(|game| &game.registry.entries);
        let mut own =
            entries.filter(|entry| entry.role != Role::KindContact && Some(&entry.resource) == resource.as_ref());
        own.next().map_or(-1, |entry| entry.id.into())
    }

    /// The kind with an id from an event, or `null`.
    #[func]
    fn get_kind(&self, id: i64) -> Option<Gd<ThrongKind>> {
        self.game.as_ref()?.registry.resource(Role::Kind, id.try_into().ok()?)
    }
}
