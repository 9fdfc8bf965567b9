//! Which of the game's Resources each of a save's is, so that the game's variables name what the world uses.

use super::holders::{Holder, Holders};
use super::values::{Saved, Writer, content_print};
use super::{open, path_of};
use crate::convert::Result;
use crate::game::watch::as_own;
use crate::game::{Registry, Role};
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Something that a saved Resource and a living one may have in common.
#[derive(PartialEq, Eq, Hash)]
enum Sign {
    Name(String),
    Holder(Holder),
    Print(u64),
    /// Its place among those made in code that have this role, in the order in which the world met them.
    Turn(Role, usize),
}

/// Signs that weigh this much together count for more than the place that a Resource has in another.
const STRONG: u32 = 8;

impl Sign {
    fn weight(&self) -> u32 {
        match self {
            Self::Name(_) => 64,
            Self::Holder(holder) if !holder.is_loose => STRONG,
            Self::Print(_) => 5,
            Self::Holder(_) => 2,
            Self::Turn(..) => 1,
        }
    }
}

/// The Resources of a world's entries, first, then all in them, and then the others that the game holds.
pub fn describe(registry: &Registry, holders: &Holders, world: Option<Gd<Node>>) -> (Writer, Vec<u32>) {
    let mut writer = Writer::new(world);
    let places: Vec<_> = registry.entries.iter().map(|entry| writer.place(&entry.resource)).collect();
    writer.write();
    for (entry, &place) in registry.entries.iter().zip(&places) {
        writer.saved[place as usize].prints = vec![entry.first_print];
    }
    for (holder, resource) in &holders.all {
        let place = writer.place(resource) as usize;
        if place == writer.saved.len() {
            writer.saved.push(Saved { prints: vec![content_print(resource)], ..Saved::unused(resource) });
        }
        writer.saved[place].holders.push(holder.clone());
    }
    (writer, places)
}

/// The signs of each Resource that was made in code. `entries` has the role and the place of each entry.
fn signs(all: &[Saved], entries: impl Iterator<Item = (Role, u32)>) -> Vec<(usize, (String, Sign))> {
    let (mut signs, mut turns) = (Vec::new(), HashMap::new());
    for (place, it) in all.iter().enumerate() {
        signs.extend(Some(it.name.clone()).filter(|name| !name.is_empty()).map(|name| (place, Sign::Name(name))));
        signs.extend(it.holders.iter().map(|holder| (place, Sign::Holder(holder.clone()))));
        signs.extend(it.prints.iter().map(|&print| (place, Sign::Print(print))));
    }
    let is_from_code = |place: usize| all.get(place).is_some_and(|it| it.path.is_empty());
    for (role, place) in entries.filter(|&(role, place)| role != Role::KindContact && is_from_code(place as usize)) {
        let turn = turns.entry(role).and_modify(|turn| *turn += 1).or_insert(0);
        signs.push((place as usize, Sign::Turn(role, *turn)));
    }
    signs.into_iter().map(|(place, sign)| (place, (all[place].class.clone(), sign))).collect()
}

pub struct Matching<'a> {
    saved: &'a [Saved],
    pub found: Vec<Option<Gd<Resource>>>,
    /// The places of those that had to be made, each after those that it holds.
    made: Vec<usize>,
    taken: HashSet<InstanceId>,
}

impl<'a> Matching<'a> {
    /// Finds or makes each Resource that the saved world used. It changes none that the game has.
    pub fn new(saved: &'a [Saved], entries: &[(Role, u32)], registry: &Registry, holders: &Holders) -> Result<Self> {
        let mut this = Self { saved, found: vec![None; saved.len()], made: Vec::new(), taken: HashSet::new() };
        let mut pending = Vec::new();
        for (place, it) in saved.iter().enumerate().filter(|(_, it)| it.is_used && !it.path.is_empty()) {
            pending.extend(open(&it.path).filter(|file| this.take(place, file)).map(|_| place));
        }
        for (weight, place, resource) in this.pairs(entries, registry, holders) {
            if weight < STRONG {
                this.take_parts(&mut pending);
            }
            pending.extend(this.take(place, &resource).then_some(place));
        }
        this.take_parts(&mut pending);

        for place in (0..saved.len()).rev().filter(|&place| saved[place].is_used) {
            if this.found[place].is_none() {
                this.found[place] = saved[place].make()?;
                this.made.push(place);
            }
        }
        Ok(this)
    }

    /// Gives the add-on's Resources their saved values, and those of Godot's own that had to be made.
    pub fn fill(&self, world: Option<&Gd<Node>>) {
        let is_own = |&place: &usize| self.found[place].as_ref().is_some_and(|it| as_own(it).is_some());
        let copies = self.made.iter().copied().filter(|place| !is_own(place));
        for place in copies.chain((0..self.saved.len()).filter(|&place| self.saved[place].is_used).filter(is_own)) {
            self.found[place].iter().for_each(|resource| self.saved[place].fill(resource, &self.found, world));
        }
    }

    /// Each saved Resource with each living one that it has a sign in common with, the likeliest first.
    fn pairs(
        &self,
        entries: &[(Role, u32)],
        registry: &Registry,
        holders: &Holders,
    ) -> Vec<(u32, usize, Gd<Resource>)> {
        let (live, places) = describe(registry, holders, None);
        let mut by_sign = HashMap::<_, Vec<_>>::new();
        let own_entries = registry.entries.iter().map(|entry| entry.role).zip(places);
        for (place, sign) in signs(&live.saved, own_entries) {
            by_sign.entry(sign).or_default().extend(live.saved[place].path.is_empty().then_some(place));
        }
        let mut weights = BTreeMap::<_, u32>::new();
        for (place, sign) in signs(self.saved, entries.iter().copied()) {
            for &own in by_sign.get(&sign).into_iter().flatten().filter(|_| self.saved[place].path.is_empty()) {
                let weight = weights.entry((place, own)).or_default();
                *weight = weight.saturating_add(sign.1.weight());
            }
        }
        let pair = |((place, own), weight): ((usize, usize), u32)| (weight, place, live.resources[own].clone());
        let mut pairs: Vec<_> = weights.into_iter().map(pair).collect();
        pairs.sort_by_key(|pair| std::cmp::Reverse(pair.0));
        pairs
    }

    /// Matches the two if both are free and they can be one, and tells whether it did.
    fn take(&mut self, place: usize, resource: &Gd<Resource>) -> bool {
        let Some(saved) = self.saved.get(place).filter(|_| self.found[place].is_none()) else { return false };
        let (name, path) = (resource.get_name().to_string(), path_of(resource));
        let is_namesake = name.is_empty() || saved.name.is_empty() || name == saved.name;
        // The editor may give a Resource inside a file another path when it writes that file again.
        let is_alike = match path.split_once("::") {
            _ if path == saved.path => !path.is_empty() || is_namesake,
            Some((file, _)) => saved.path.split_once("::").is_some_and(|(own, _)| own == file),
            None => false,
        };
        let is_taken =
            is_alike && resource.get_class() == saved.class.as_str() && self.taken.insert(resource.instance_id());
        self.found[place] = is_taken.then(|| resource.clone());
        is_taken
    }

    /// Matches what lies in the same property of two that are matched, and so on down.
    fn take_parts(&mut self, pending: &mut Vec<usize>) {
        while let Some(place) = pending.pop() {
            let Some(owner) = self.found[place].clone().filter(|owner| as_own(owner).is_some()) else { continue };
            for (part, resource) in self.saved[place].parts_beside(&owner) {
                pending.extend(self.take(part, &resource).then_some(part));
            }
        }
    }
}
