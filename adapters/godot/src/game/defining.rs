//! Puts Resources into the world, each when it is first used.

use super::{Game, Role};
use crate::convert::{Result, refuse, required};
use crate::definitions::*;
use crate::view::Art;
use godot::prelude::*;
use throng::combat::{AreaKind, ContactId, PickupKind, ProjectileKind, WeaponId};
use throng::draw::LookId;
use throng::{Error, KindId, Layers};

/// A longer line of parents is taken to be a circle.
const MOST_ANCESTORS: usize = 256;
const HITTABLE: Layers = Layers(!NODE_LAYER.0);

/// A Resource that has an id in the world.
pub trait Definition: Inherits<Resource> {
    type Id: Copy;
    const ROLE: Role;
    const ID: fn(u32) -> Self::Id;

    /// Adds it, or replaces what the world has as `known`. Returns its number.
    fn put(this: &Gd<Self>, known: Option<Self::Id>, game: &mut Game) -> Result<u32>;
}

macro_rules! simple_definitions {
    ($($class:ident: $role:ident, $id:ident, $translate:expr, $($pool:ident)?, $add:ident, $replace:ident;)*) => {$(
        impl Definition for $class {
            type Id = $id;
            const ROLE: Role = Role::$role;
            const ID: fn(u32) -> $id = $id;

            fn put(this: &Gd<Self>, known: Option<$id>, game: &mut Game) -> Result<u32> {
                let translate: fn(&Self, &mut Game) -> Result<_> = $translate;
                let made = translate(&this.bind(), game)?;
                match known {
                    Some(id) => game.world$(.$pool())?.$replace(id, made).map(|()| id.0),
                    None => game.world$(.$pool())?.$add(made).map(|id| id.0),
                }
            }
        }
    )*};
}

simple_definitions! {
    ThrongWeapon: Weapon, WeaponId, Self::translate, , add_weapon, replace_weapon;
    ThrongContact: Contact, ContactId, |contact, _| contact.translate(), , add_contact, replace_contact;
    ThrongPickup: Pickup, PickupKind, Self::translate, pickups_mut, define, redefine;
    ThrongProjectile: Projectile, ProjectileKind,
        |it, game| it.translate(game).map(|made| made.clone().layers(made.layers.unwrap_or(HITTABLE))),
        projectiles_mut, define, redefine;
    ThrongArea: Area, AreaKind,
        |it, game| it.translate(game).map(|made| made.clone().layers(made.layers.unwrap_or(HITTABLE))),
        areas_mut, define, redefine;
}

impl Definition for ThrongLook {
    type Id = u32;
    const ROLE: Role = Role::Look;
    const ID: fn(u32) -> u32 = |sprite| sprite;

    fn put(this: &Gd<Self>, known: Option<u32>, game: &mut Game) -> Result<u32> {
        let sprite = known.unwrap_or(game.registry.all(Role::Look).count() as u32 + 1);
        let look = this.bind().translate(&mut game.art, &mut game.registry)?;
        game.art.add_look(sprite, this.clone().upcast(), look)?;
        if known.is_some() {
            game.dress_kinds()?;
        }
        Ok(sprite)
    }
}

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
            Some(id) => game.world.replace_kind(id, made).map(|()| id)?,
            None => game.world.add_kind(made)?,
        };
        game.registry.add(Role::Kind, id.0, this);

        if let Some(vitals) = &kind.vitals {
            let vitals = vitals.bind().translate(game)?;
            game.world.set_vitals(id, vitals)?;
        }
        game.set_kind_contact(id, this)?;
        game.set_kind_weapons(id, &kind)?;
        if let Some(behavior) = &kind.behavior {
            let behavior = behavior.bind().translate(game)?;
            // Setting it again would put the living back in the first state.
            if game.world.behavior(id) != Some(&behavior) {
                game.world.set_behavior(id, behavior)?;
            }
        }
        game.dress(id, &kind)?;
        Ok(id.0)
    }
}

impl Game {
    pub fn known<T: Definition>(&self, resource: &Gd<T>) -> Option<T::Id> {
        self.registry.id(T::ROLE, resource.instance_id()).map(T::ID)
    }

    /// Its id, after adding it if it is new.
    pub fn id<T: Definition>(&mut self, resource: &Gd<T>) -> Result<T::Id> {
        self.known(resource).map_or_else(|| self.define(resource), Ok)
    }

    /// [`id`](Self::id) for an argument, which may be `null`.
    pub fn given<T: Definition>(&mut self, resource: Option<Gd<T>>) -> Result<T::Id> {
        self.id(&required(resource, &format!("the {}", T::class_id()))?)
    }

    /// Adds it, or brings the world up to date with it.
    ///
    /// One Resource takes many calls of the library, so it is first tried out in a world of its own: a bad one must
    /// leave nothing behind in this one.
    pub fn define<T: Definition>(&mut self, resource: &Gd<T>) -> Result<T::Id> {
        let mut define = || {
            if self.rehearsal.is_none() {
                for steering in Self::rehearse(resource)? {
                    steering.bind().translate(self)?;
                }
            }
            T::put(resource, self.known(resource), self)
        };
        let id = define().map_err(|error| blame(&resource.clone().upcast(), error))?;
        self.registry.add(T::ROLE, id, resource);
        Ok(T::ID(id))
    }

    /// Checks all that can be checked without a scene, and returns the steerings, which need one.
    pub fn rehearse<T: Definition>(resource: &Gd<T>) -> Result<Vec<Gd<ThrongSteering>>> {
        let mut game = Self { rehearsal: Some(Vec::new()), art: Art::unseen(), ..Self::default() };
        T::put(resource, None, &mut game)?;
        Ok(game.rehearsal.unwrap_or_default())
    }

    /// The `sprite` number of a look, where 0 is not drawn.
    pub fn sprite(&mut self, look: &Option<Gd<ThrongLook>>) -> Result<u32> {
        look.as_ref().map_or(Ok(0), |look| self.id(look))
    }

    pub fn look(&mut self, look: &Option<Gd<ThrongLook>>) -> Result<Option<LookId>> {
        self.sprite(look).map(|sprite| self.art.look(sprite))
    }

    fn dress(&mut self, id: KindId, kind: &ThrongKind) -> Result<()> {
        let look = self.look(&kind.look)?;
        self.art.looks.set_kind(id, look)
    }

    pub(super) fn dress_kinds(&mut self) -> Result<()> {
        let kinds = self.registry.resources::<ThrongKind>(Role::Kind);
        kinds.into_iter().try_for_each(|(id, kind)| self.dress(KindId(id), &kind.bind()))
    }

    fn set_kind_contact(&mut self, id: KindId, kind: &Gd<ThrongKind>) -> Result<()> {
        let contact = kind.bind().contact.as_ref().map(|contact| contact.bind().translate()).transpose()?;
        if let Some(rule) = self.registry.id(Role::KindContact, kind.instance_id()) {
            self.world.replace_contact(ContactId(rule), contact.unwrap_or_default().kind(id))?;
        } else if let Some(contact) = contact {
            let rule = self.world.add_contact(contact.kind(id))?;
            self.registry.add(Role::KindContact, rule.0, kind);
        }
        Ok(())
    }

    fn set_kind_weapons(&mut self, id: KindId, kind: &ThrongKind) -> Result<()> {
        let weapons = kind.weapons.iter_shared().flatten().map(|it| self.id(&it)).collect::<Result<Vec<_>>>()?;
        // A kind that names none has its parent's.
        if weapons.is_empty() { Ok(()) } else { self.world.set_weapons(id, &weapons) }
    }
}

/// Says which Resource an error is in.
fn blame(resource: &Gd<Resource>, error: Error) -> Error {
    let name = [resource.get_path(), resource.get_name()].into_iter().find(|name| !name.is_empty());
    let name = name.map_or(String::new(), |name| format!(" {name}"));
    Error::Invalid(format!("in the {}{name}: {error}", resource.get_class()))
}
