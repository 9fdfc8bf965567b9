//! Saves and snapshots. The library's own hold the world; these add which Resources and nodes its ids stand for.

use super::registry::Entry;
use super::{Definition, Game, Link, Pursuit, Registry, Role};
use crate::convert::{Result, Stamp, alive};
use crate::definitions::ThrongLook;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use throng::{Error, Handle, KindId, Snapshot, World};
use xxhash_rust::xxh3::xxh3_64;

/// A save is this, a checksum of the rest, a [`Header`] as postcard, and the library's save. The digit is the version.
const MAGIC: &[u8] = b"THRONGG1";

#[derive(Serialize, Deserialize)]
struct Header {
    /// Each with its path, which is empty if it was made in code.
    resources: Vec<(Role, u32, String)>,
    animations: Vec<String>,
    pursuit: Pursuit,
    nodes: Vec<SavedLink>,
    stamp: Stamp,
    first_cell: [i32; 2],
}

#[derive(Serialize, Deserialize)]
struct SavedLink {
    /// From the world's node. It is empty if either was outside the tree.
    path: String,
    agent: Handle,
    is_stand_in: bool,
    is_added: bool,
}

/// A copy of a world in memory, for rollback. Fill it with `ThrongWorld2D.snapshot`, and use it again and again.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct ThrongSnapshot {
    base: Base<RefCounted>,
    world: Snapshot,
    registry: Registry,
    pursuit: Pursuit,
    links: Vec<Link>,
    first_cell: Vector2i,
    /// The world that it was taken of.
    node: Option<InstanceId>,
}

fn bad_save(reason: impl ToString) -> Error {
    Error::BadSave(reason.to_string())
}

impl Game {
    pub fn snapshot(&mut self, into: &mut ThrongSnapshot) {
        self.unlink_freed_nodes();
        self.world.snapshot(&mut into.world);
        into.registry.clone_from(&self.registry);
        into.pursuit.clone_from(&self.pursuit);
        into.links.clone_from(&self.links);
        (into.first_cell, into.node) = (self.first_cell, self.node);
    }

    pub fn restore(&mut self, from: &ThrongSnapshot) -> Result<()> {
        if from.node != self.node {
            return Err(Error::Invalid("the snapshot was not taken of this world".into()));
        }
        if self.registry != from.registry {
            self.change_registry(&from.registry)?;
        }
        self.world.restore(&from.world);
        self.pursuit.clone_from(&from.pursuit);
        self.links.clone_from(&from.links);
        self.first_cell = from.first_cell;
        self.unlink_freed_nodes();
        self.art.forget_the_unborn(&self.world)
    }

    /// Draws the ids of `registry` from now on. Styles name the looks that were added so far, so those stay.
    fn change_registry(&mut self, registry: &Registry) -> Result<()> {
        let (names, old_names) = (&registry.animations, &self.registry.animations);
        let do_poses_agree = names.iter().zip(old_names).all(|(name, old)| name == old);
        let mut looks = registry.resources::<ThrongLook>(Role::Look);
        looks.retain(|(sprite, look)| !do_poses_agree || self.known(look) != Some(*sprite));
        looks.iter().try_for_each(|(_, look)| Self::rehearse(look).map(drop))?;

        let old = std::mem::replace(&mut self.registry, registry.clone());
        old.all(Role::Kind).try_for_each(|kind| self.art.looks.set_kind(KindId(kind.id), None))?;
        looks.iter().try_for_each(|(sprite, look)| ThrongLook::put(look, Some(*sprite), self).map(drop))?;
        self.dress_kinds()
    }

    pub fn save(&mut self) -> Result<Vec<u8>> {
        self.unlink_freed_nodes();
        let in_tree = |id| alive::<Node>(id).filter(|node| node.is_inside_tree());
        let saved_link = |link: &Link| {
            let ends = in_tree(self.node).zip(in_tree(Some(link.node)));
            let path = ends.map_or_else(String::new, |(own, node)| own.get_path_to(&node).to_string());
            SavedLink { path, agent: link.agent, is_stand_in: link.is_stand_in, is_added: link.is_added }
        };
        let header = Header {
            resources: self.registry.entries.iter().map(|it| (it.role, it.id, path_of(&it.resource))).collect(),
            animations: self.registry.animations.clone(),
            pursuit: self.pursuit.clone(),
            nodes: self.links.iter().map(saved_link).collect(),
            stamp: self.stamp,
            first_cell: self.first_cell.to_array(),
        };
        let body = [postcard::to_allocvec(&header).map_err(bad_save)?, self.world.save()].concat();
        Ok([MAGIC, &xxh3_64(&body).to_le_bytes(), &body].concat())
    }

    /// Returns the paths of the nodes that it could not find, whose agents it has despawned.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Vec<String>> {
        let parts = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (checksum, body) = parts.ok_or_else(|| bad_save("it is not one that this version of the add-on wrote"))?;
        if *checksum != xxh3_64(body).to_le_bytes() {
            return Err(bad_save("it is cut short or altered"));
        }
        let (header, world): (Header, _) = postcard::take_from_bytes(body).map_err(bad_save)?;
        let mut world = World::load(world)?;
        let entries = self.find_resources(&header.resources)?;
        let dressed = self.dressed_for(Registry { entries, animations: header.animations })?;

        let (own, mut links, mut lost) = (alive::<Node>(self.node), Vec::new(), Vec::new());
        for SavedLink { path, agent, is_stand_in, is_added } in header.nodes {
            if let Some(node) = own.as_ref().and_then(|own| own.try_get_node_as::<Node2D>(&path)) {
                links.push(Link { node: node.instance_id(), agent, is_stand_in, is_added, is_over: false });
            } else if world.despawn(agent) > 0 {
                lost.push(path);
            }
        }
        let first_cell = Vector2i::from_array(header.first_cell);
        *self = Self { world, links, pursuit: header.pursuit, stamp: header.stamp, first_cell, ..dressed };
        Ok(lost)
    }

    /// Those from files are found by path, and those made in code by the order in which this world was given them.
    fn find_resources(&self, saved: &[(Role, u32, String)]) -> Result<Vec<Entry>> {
        let mut made_in_code: Vec<_> =
            self.registry.entries.iter().filter(|it| path_of(&it.resource).is_empty()).collect();
        let find = |&(role, id, ref path): &(Role, u32, String)| {
            let resource = if path.is_empty() {
                let place = made_in_code.iter().position(|entry| entry.role == role);
                let missing = || bad_save(format!("its {role:?} {id} was made in code: pass it to define first"));
                made_in_code.remove(place.ok_or_else(missing)?).resource.clone()
            } else {
                open(path).ok_or_else(|| bad_save(format!("it needs {path}, which the project does not have")))?
            };
            Ok(Entry { role, id, resource })
        };
        saved.iter().map(find).collect()
    }

    /// An empty game that draws the ids of `registry`.
    fn dressed_for(&self, registry: Registry) -> Result<Self> {
        let mut game = Self { art: self.art.emptied()?, node: self.node, goal: self.goal, ..Self::default() };
        let looks = registry.resources::<ThrongLook>(Role::Look);
        game.registry.animations.clone_from(&registry.animations);
        for (sprite, look) in looks {
            ThrongLook::put(&look, Some(sprite), &mut game)?;
        }
        game.registry = Registry { animations: std::mem::take(&mut game.registry.animations), ..registry };
        game.dress_kinds()?;
        Ok(game)
    }
}

/// Only the project's own files are named. A Resource may hold a script, so a save must not lead to any other.
fn is_in_project(path: &str) -> bool {
    path.starts_with("res://") && !path.contains("..")
}

fn path_of(resource: &Gd<Resource>) -> String {
    Some(resource.get_path().to_string()).filter(|path| is_in_project(path)).unwrap_or_default()
}

fn open(path: &str) -> Option<Gd<Resource>> {
    let open = |path: &str| is_in_project(path).then(|| try_load::<Resource>(path).ok())?;
    // One that lies inside another's file can be opened only while that file is.
    let _file = open(path.split("::").next()?)?;
    open(path)
}
