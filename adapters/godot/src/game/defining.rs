//! Puts Resources into the world, each when it is first used and again when it is edited.

use super::{Game, Reach, Role};
use crate::convert::{Result, refuse, required};
use crate::definitions::*;
use crate::given::Maybe;
use crate::view::Art;
use godot::obj::NewGd;
use godot::prelude::*;
use throng::combat::{AreaKind, ContactId, PickupKind, ProjectileKind, WeaponId};
use throng::draw::LookId;
use throng::{Error, KindId, Layers};

const HITTABLE: Layers = Layers(!NODE_LAYER.0);

/// What a game that only tries a Resource out knows, and what it finds.
#[derive(Default)]
pub struct Rehearsal {
    /// The Resources that the real game has. Each answers for its own faults, so a plain one stands in for it.
    accepted: Vec<InstanceId>,
    /// Those that it met, which need the real game's nodes, each with the radius of its agents.
    pub steerings: Vec<(Gd<ThrongSteering>, f32)>,
}

/// A Resource that has an id in the world. A new one needs a [`Role`], and a line in [`Game::put_any`].
pub trait Definition: Inherits<Resource> + NewGd {
    type Id: Copy;
    const ROLE: Role;
    const ID: fn(u32) -> Self::Id;

    /// Adds it, or replaces what the world has as `known`. Returns its number.
    ///
    /// It is called after any edit inside the Resource, and after a load, so it must restart nothing that is as it was.
    fn put(this: &Gd<Self>, known: Option<Self::Id>, game: &mut Game) -> Result<u32>;

    /// Adds one that is sure to be sound.
    fn stand_in(game: &mut Game) -> Result<u32> {
        Self::put(&Self::new_gd(), None, game)
    }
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
    ThrongWeapon: Weapon, WeaponId, Self::translate, , add_weapon, update_weapon;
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
            game.dress_kinds();
        }
        Ok(sprite)
    }

    fn stand_in(_: &mut Game) -> Result<u32> {
        Ok(0)
    }
}

impl Game {
    pub fn known<T: Definition>(&self, resource: &Gd<T>) -> Option<T::Id> {
        self.registry.id(T::ROLE, resource.instance_id()).map(T::ID)
    }

    /// Its id, after adding it if it is new, or taking in its edits if it is not.
    pub fn id<T: Definition>(&mut self, resource: &Gd<T>) -> Result<T::Id> {
        let own = resource.instance_id();
        // A new one may hold any of the others.
        self.follow_edits(if self.known(resource).is_some() { Reach::Within(own) } else { Reach::All });
        if let Some(id) = self.known(resource) {
            return Ok(id);
        }
        if self.rehearsal.as_ref().is_some_and(|rehearsal| rehearsal.accepted.contains(&own)) {
            return T::stand_in(self).map(T::ID);
        }
        self.put(resource).map_err(|error| blame(&resource.clone().upcast(), error))
    }

    /// [`id`](Self::id) for an argument, which may be `null` or of another class.
    pub fn given<T: Definition>(&mut self, resource: impl Maybe<Gd<T>>) -> Result<T::Id> {
        self.id(&required(resource, &format!("the {}", T::class_id()))?)
    }

    /// Adds it, or brings the world up to date with it, and returns its number. It is refused each time that it is bad.
    pub fn define(&mut self, resource: &Gd<Resource>) -> Result<u32> {
        self.follow_edits(Reach::All);
        if let Some(rule) = resource.clone().try_cast().ok().and_then(|contact| self.rule_of_kind_with(&contact)) {
            return Ok(rule);
        }
        self.put_any(resource).map_err(|error| blame(resource, error))
    }

    /// [`put`](Self::put) for any class that has ids.
    pub(super) fn put_any(&mut self, resource: &Gd<Resource>) -> Result<u32> {
        fn put<T: Definition>(game: &mut Game, resource: &Gd<Resource>) -> Option<Result<u32>> {
            let own = resource.clone().try_cast::<T>().ok()?;
            Some(game.put(&own).map(|_| game.registry.id(T::ROLE, own.instance_id()).unwrap_or_default()))
        }
        let classes = [
            put::<ThrongKind>,
            put::<ThrongWeapon>,
            put::<ThrongProjectile>,
            put::<ThrongArea>,
            put::<ThrongPickup>,
            put::<ThrongContact>,
            put::<ThrongLook>,
            put::<ThrongMagnet>,
            put::<ThrongTimeline>,
        ];
        let outcome = classes.iter().find_map(|put| put(self, resource));
        outcome.unwrap_or_else(|| refuse("it cannot be defined, but only be held by another Resource or passed"))
    }

    /// Adds it, or brings the world up to date with it, and watches it from then on.
    fn put<T: Definition>(&mut self, resource: &Gd<T>) -> Result<T::Id> {
        let before = (self.following.is_busy, self.following.is_updating);
        (self.following.is_busy, self.following.is_updating) = (true, self.known(resource).is_some());
        let is_new = !self.following.is_updating && self.rehearsal.is_none();
        let id = self.try_out(resource).and_then(|()| T::put(resource, self.known(resource), self));
        (self.following.is_busy, self.following.is_updating) = before;
        let id = id?;
        self.registry.add(T::ROLE, id, resource);
        if is_new {
            self.registry.note_first_print(&resource.clone().upcast());
        }
        if self.rehearsal.is_none() {
            self.watch.add(&resource.clone().upcast());
            self.following.note_taken(resource.instance_id());
        }
        Ok(T::ID(id))
    }

    /// One Resource takes many calls of the library, so it is first tried out in a world of its own: a bad one must
    /// leave nothing behind in this one.
    fn try_out<T: Definition>(&mut self, resource: &Gd<T>) -> Result<()> {
        if self.rehearsal.is_some() {
            return Ok(());
        }
        let accepted = self.registry.entries.iter().map(|entry| entry.resource.instance_id_unchecked());
        let rehearsal = Self::rehearse_with(resource, accepted.collect());
        self.following.was_sound = rehearsal.is_ok();
        rehearsal?.steerings.iter().try_for_each(|(it, radius)| it.bind().translate(self, *radius).map(drop))
    }

    /// Checks all that can be checked without a scene.
    pub fn rehearse<T: Definition>(resource: &Gd<T>) -> Result<()> {
        Self::rehearse_with(resource, Vec::new()).map(drop)
    }

    /// A game that needs no scene, and draws nothing.
    pub fn rehearsing(accepted: Vec<InstanceId>) -> Self {
        let rehearsal = Some(Rehearsal { accepted, ..Rehearsal::default() });
        Self { rehearsal, art: Art::unseen(), ..Self::default() }
    }

    fn rehearse_with<T: Definition>(resource: &Gd<T>, accepted: Vec<InstanceId>) -> Result<Rehearsal> {
        let mut game = Self::rehearsing(accepted);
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

    pub(super) fn dress(&mut self, id: KindId, kind: &ThrongKind) -> Result<()> {
        let look = self.look(&kind.look)?;
        self.art.looks.set_kind(id, look)
    }

    pub(super) fn dress_kinds(&mut self) {
        let kinds = self.registry.resources::<ThrongKind>(Role::Kind);
        // A kind whose new look is refused has said so, and keeps the one that it had.
        kinds.into_iter().for_each(|(id, kind)| _ = self.dress(KindId(id), &kind.bind()));
    }
}

/// Says which Resource an error is in.
pub(super) fn blame(resource: &Gd<Resource>, error: Error) -> Error {
    Error::Invalid(format!("in the {}: {error}", title(resource)))
}
