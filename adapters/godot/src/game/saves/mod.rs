//! Saves and snapshots. The library's own hold the world; these add which Resources and nodes its ids stand for.

mod holders;
mod matching;
mod values;

pub use holders::Holders;
pub use values::content_print;

use super::facing::Facings;
use super::level::SavedLevel;
use super::magnets::Magnets;
use super::registry::Entry;
use super::styles::Styles;
use super::watch::Values;
use super::waves::{SavedWaves, Waves};
use super::{Game, Level, Link, Pursuit, Reach, Registry, Role};
use crate::convert::{Result, Stamp, alive};
use godot::prelude::*;
use matching::Matching;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use throng::{Error, Handle, KindId, Snapshot, World};
use values::Saved;
use xxhash_rust::xxh3::xxh3_64;

/// A save is this, a digit for its version, a checksum of the rest, a [`Header`] and [`Contents`] as postcard, and the
/// library's save.
const MAGIC: &[u8] = b"THRONGG";
/// Version 1 has no [`Contents`].
const VERSION: u8 = b'2';

/// What every version has, so it never changes.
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
struct Contents {
    resources: Vec<Saved>,
    /// For each of the header's resources, its place in the list above.
    places: Vec<u32>,
    styles: Styles,
    magnets: Magnets,
    facings: Facings,
    has_regions: bool,
    level: SavedLevel,
    waves: SavedWaves,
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
    values: Rc<[Values]>,
    styles: Rc<Styles>,
    magnets: Magnets,
    facings: Facings,
    pursuit: Pursuit,
    links: Vec<Link>,
    first_cell: Vector2i,
    level: Level,
    waves: Waves,
    /// The world that it was taken of.
    node: Option<InstanceId>,
}

fn bad_save(reason: impl ToString) -> Error {
    Error::BadSave(reason.to_string())
}

impl Game {
    pub fn snapshot(&mut self, into: &mut ThrongSnapshot) {
        self.unlink_freed_nodes();
        self.follow_all_edits();
        self.world.snapshot(&mut into.world);
        (into.values, into.styles) = (self.watch.values(), self.styles());
        into.magnets.clone_from(&self.magnets);
        into.waves.clone_from(&self.waves);
        into.facings.clone_from(&self.facings);
        into.registry.clone_from(&self.registry);
        into.pursuit.clone_from(&self.pursuit);
        into.links.clone_from(&self.links);
        into.level.clone_from(&self.level);
        (into.first_cell, into.node) = (self.first_cell, self.node);
    }

    pub fn restore(&mut self, from: &ThrongSnapshot) -> Result<()> {
        if from.node != self.node {
            return Err(Error::Invalid("the snapshot was not taken of this world".into()));
        }
        let mut edited = self.watch.edited(Reach::All);
        self.watch.put_back(&from.values);
        edited.extend(self.watch.edited(Reach::All));
        self.world.restore(&from.world);
        self.magnets.clone_from(&from.magnets);
        self.waves.clone_from(&from.waves);
        self.facings.clone_from(&from.facings);
        self.pursuit.clone_from(&from.pursuit);
        self.links.clone_from(&from.links);
        self.first_cell = from.first_cell;
        self.level = from.level.rewound();
        self.unlink_freed_nodes();
        self.note_tile_size();
        if self.registry != from.registry {
            let old = std::mem::replace(&mut self.registry, from.registry.clone());
            old.all(Role::Kind).try_for_each(|kind| self.art.looks.set_kind(KindId(kind.id), None))?;
            self.take_up_registry(|_| true);
        } else {
            self.update(edited);
        }
        self.set_styles(&from.styles)
    }

    /// Watches the Resources of a registry that is new, draws its ids, and puts in again those of the roles meant.
    fn take_up_registry(&mut self, is_meant: impl Fn(Role) -> bool) {
        self.watch.keep_to(self.registry.entries.iter().map(|entry| &entry.resource));
        let (looks, others) = self.registry.entries.iter().partition::<Vec<_>, _>(|entry| entry.role == Role::Look);
        let due = looks.into_iter().chain(others.into_iter().filter(|entry| is_meant(entry.role)));
        self.update(due.map(|entry| entry.resource.clone()).collect());
        self.dress_kinds();
    }

    pub fn save(&mut self, holders: &Holders) -> Result<Vec<u8>> {
        self.unlink_freed_nodes();
        self.follow_all_edits();
        let (writer, places) = matching::describe(&self.registry, holders, alive(self.node));
        let in_tree = |id| alive::<Node>(id).filter(|node| node.is_inside_tree());
        let world = in_tree(self.node);
        let path_to = |node| {
            let ends = world.clone().zip(in_tree(Some(node)));
            ends.map_or_else(String::new, |(own, node)| own.get_path_to(&node).to_string())
        };
        let contents = Contents {
            resources: writer.saved,
            places,
            styles: self.styles().to_vec(),
            magnets: self.magnets.clone(),
            facings: self.facings.clone(),
            has_regions: self.following.has_regions,
            level: self.level.saved(),
            waves: self.waves.saved(path_to),
        };
        let saved_link = |link: &Link| {
            let path = path_to(link.node);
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
        let body = [postcard::to_allocvec(&(header, contents)).map_err(bad_save)?, self.world.save()].concat();
        Ok([MAGIC, &[VERSION], &xxh3_64(&body).to_le_bytes(), &body].concat())
    }

    /// Returns the paths of the nodes that it could not find, whose agents it has despawned and whose waves it has stopped.
    pub fn load(&mut self, bytes: &[u8], holders: &Holders) -> Result<Vec<String>> {
        let (header, contents, world) = parts_of(bytes)?;
        let (mut world, art) = (World::load(world)?, self.art.emptied()?);
        let entries = match &contents {
            Some(contents) => self.take_resources(&header, contents, holders)?,
            None => self.find_resources(&header.resources)?,
        };
        let registry = Registry { entries, animations: header.animations };

        let (own, mut links, mut lost) = (alive::<Node>(self.node), Vec::new(), Vec::new());
        for SavedLink { path, agent, is_stand_in, is_added } in header.nodes {
            if let Some(node) = own.as_ref().and_then(|own| own.try_get_node_as::<Node2D>(&path)) {
                links.push(Link { node: node.instance_id(), agent, is_stand_in, is_added, is_over: false });
            } else if world.despawn(agent) > 0 {
                lost.push(path);
            }
        }
        let first_cell = Vector2i::from_array(header.first_cell);
        let (node, goal, pursuit, stamp) = (self.node, self.goal, header.pursuit, header.stamp);
        let following = std::mem::take(&mut self.following);
        *self =
            Self { world, registry, following, art, stamp, node, goal, pursuit, links, first_cell, ..Self::default() };
        self.note_tile_size();
        let Some(contents) = contents else {
            // With no values for the Resources, the world's own are the better, until each is next edited.
            self.following.has_regions = true;
            self.level.is_unplanned = true;
            self.take_up_registry(|_| false);
            return Ok(lost);
        };
        (self.magnets, self.facings) = (contents.magnets, contents.facings);
        self.following.has_regions = contents.has_regions;
        self.level = Level::loaded(contents.level);
        lost.extend(self.load_waves(contents.waves));
        self.take_up_registry(|_| true);
        if let Err(error) = self.set_styles(&Rc::new(contents.styles)) {
            self.following.errors.push(error);
        }
        Ok(lost)
    }

    /// Finds or makes the Resources of a save, and gives them its values. If it fails, none has been changed.
    fn take_resources(&self, header: &Header, contents: &Contents, holders: &Holders) -> Result<Vec<Entry>> {
        let entries = || header.resources.iter().zip(&contents.places);
        let roles: Vec<_> = entries().map(|(&(role, ..), &place)| (role, place)).collect();
        let matching = Matching::new(&contents.resources, &roles, &self.registry, holders)?;
        let entry = |(&(role, id, _), &place): (&(Role, u32, String), &u32)| {
            let resource = matching.found.get(place as usize).cloned().flatten()?;
            let first_print = contents.resources[place as usize].prints.first().copied().unwrap_or(0);
            Some(Entry { role, id, resource, first_print })
        };
        let entries = entries().map(entry).collect::<Option<_>>().ok_or_else(|| bad_save("it lacks a Resource"))?;
        matching.fill(alive(self.node).as_ref());
        Ok(entries)
    }

    /// For version 1. Those from files are found by path, and the others by the order in which this world met them.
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
            Ok(Entry { role, id, first_print: content_print(&resource), resource })
        };
        saved.iter().map(find).collect()
    }
}

/// The last part is the library's.
fn parts_of(bytes: &[u8]) -> Result<(Header, Option<Contents>, &[u8])> {
    let Some([version @ b'1'..=VERSION, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
        return Err(bad_save("it is not one that this version of the add-on wrote"));
    };
    let whole = rest.split_first_chunk().filter(|(checksum, body)| **checksum == xxh3_64(body).to_le_bytes());
    let (_, body) = whole.ok_or_else(|| bad_save("it is cut short or altered"))?;
    let (header, rest) = postcard::take_from_bytes(body).map_err(bad_save)?;
    if *version == b'1' {
        return Ok((header, None, rest));
    }
    postcard::take_from_bytes(rest).map(|(contents, rest)| (header, Some(contents), rest)).map_err(bad_save)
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
