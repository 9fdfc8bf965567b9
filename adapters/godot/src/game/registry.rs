//! Which Resource each of the world's ids stands for.

use super::saves::content_print;
use crate::convert::{Result, whole};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use throng::draw::Pose;

/// What an id counts. Saves hold these, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    Kind,
    /// The rule of contact of the kind that is the entry's Resource.
    KindContact,
    Contact,
    Weapon,
    Projectile,
    Area,
    Pickup,
    /// The id is the `sprite` number, from 1.
    Look,
    Magnet,
    Timeline,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub role: Role,
    pub id: u32,
    pub resource: Gd<Resource>,
    /// A hash of its values when a world first met it, by which a load may know it after any upgrade.
    pub first_print: u64,
}

#[derive(Clone, Default, PartialEq)]
pub struct Registry {
    pub entries: Vec<Entry>,
    /// The names of the game's own animations, in the order of their poses.
    pub animations: Vec<String>,
}

const FIRST_OWN_POSE: i64 = 16;

impl Registry {
    pub fn all(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    /// The entries of a role, to go through while the game changes.
    pub fn resources<T: Inherits<Resource>>(&self, role: Role) -> Vec<(u32, Gd<T>)> {
        self.all(role).filter_map(|entry| Some((entry.id, entry.resource.clone().try_cast().ok()?))).collect()
    }

    pub fn id(&self, role: Role, resource: InstanceId) -> Option<u32> {
        self.all(role).find(|entry| entry.resource.instance_id_unchecked() == resource).map(|entry| entry.id)
    }

    pub fn has(&self, resource: &Gd<Resource>) -> bool {
        self.entries.iter().any(|entry| entry.resource.instance_id_unchecked() == resource.instance_id_unchecked())
    }

    pub fn resource<T: Inherits<Resource>>(&self, role: Role, id: u32) -> Option<Gd<T>> {
        self.all(role).find(|entry| entry.id == id)?.resource.clone().try_cast().ok()
    }

    pub fn add(&mut self, role: Role, id: u32, resource: &Gd<impl Inherits<Resource>>) {
        if self.id(role, resource.instance_id()).is_none() {
            self.entries.push(Entry { role, id, resource: resource.clone().upcast(), first_print: 0 });
        }
    }

    pub fn note_first_print(&mut self, resource: &Gd<Resource>) {
        let print = content_print(resource);
        self.entries.iter_mut().filter(|entry| entry.resource == *resource).for_each(|entry| entry.first_print = print);
    }

    /// The pose that an animation is, if any look or state has named it.
    pub fn find_pose(&self, animation: &str) -> Option<Pose> {
        Some(match animation {
            "" | "idle" => Pose::IDLE,
            "move" => Pose::MOVE,
            "attack" => Pose::ATTACK,
            "hurt" => Pose::HURT,
            "stunned" => Pose::STUNNED,
            "death" => Pose::DEATH,
            own => {
                let place = self.animations.iter().position(|name| name == own)?;
                Pose((FIRST_OWN_POSE + place as i64).try_into().ok()?)
            }
        })
    }

    pub fn pose(&mut self, animation: &str) -> Result<Pose> {
        if let Some(pose) = self.find_pose(animation) {
            return Ok(pose);
        }
        let pose = whole(FIRST_OWN_POSE + self.animations.len() as i64, "the number of names of animations")?;
        self.animations.push(animation.to_owned());
        Ok(Pose(pose))
    }
}
