//! Resources and their ids.

use super::ThrongWorld2D;
use crate::convert::{Result, refuse, required};
use crate::definitions::*;
use crate::game::{Definition, Game, Role};
use godot::prelude::*;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Adds a kind, weapon, projectile, area, pickup, contact or look, or takes in changes to one, and returns its id.
    ///
    /// All but a contact are also added when they are first used. A changed weapon changes for all who carry it. A
    /// changed kind's body and steering hold for later spawns, and the rest for the living too. A change of its
    /// `parent`, its `offscreen` or the `slow_period` in use is refused. Those of these seven classes that lie inside
    /// it are defined apart.
    #[func]
    fn define(&mut self, resource: Option<Gd<Resource>>) -> i64 {
        fn define<T: Definition>(game: &mut Game, resource: &Gd<Resource>) -> Option<Result<()>> {
            resource.clone().try_cast::<T>().ok().map(|resource| game.define(&resource).map(drop))
        }
        let classes = [
            define::<ThrongKind>,
            define::<ThrongWeapon>,
            define::<ThrongProjectile>,
            define::<ThrongArea>,
            define::<ThrongPickup>,
            define::<ThrongContact>,
            define::<ThrongLook>,
        ];
        let defined = self.try_to("define", |game| {
            let resource = required(resource.as_ref(), "the resource")?;
            let defined = classes.iter().find_map(|define| define(game, resource));
            defined.unwrap_or_else(|| refuse(format!("a {} cannot be defined", resource.get_class())))
        });
        defined.map_or(-1, |()| self.id_of(resource))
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
