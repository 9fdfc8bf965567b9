//! Finds the variables in which the game keeps its Resources. They name one that was made in code, in any process.

use super::values::is_copied;
use crate::game::choosing::stands_for_parent;
use crate::spawner::ThrongSpawner2D;
use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// How many lists, dictionaries and plain objects deep a Resource may lie in a variable.
const DEEPEST: usize = 6;
/// How many values are looked at in one variable of a node, which may hold a whole graph.
const MOST_VALUES: usize = 20_000;
/// A list is left after this many items in a row that can hold nothing, since it is then a map or the like.
const MOST_PLAIN_ITEMS: usize = 64;

/// A way from the world's node to a Resource, such as `..:weapons[whip]`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Holder {
    way: String,
    /// Whether it has a place in a list or a node's `kind` in it, which often hold another Resource at another time.
    pub is_loose: bool,
}

#[derive(Default)]
pub struct Holders {
    pub all: Vec<(Holder, Gd<Resource>)>,
    /// The objects that the search is inside of, or has been.
    entered: HashSet<InstanceId>,
    /// How many values have been looked at in the present variable.
    looked_at: usize,
    /// By script, those of its variables that may hold a Resource.
    variables: HashMap<InstanceId, Vec<StringName>>,
}

impl Holder {
    fn then(&self, step: std::fmt::Arguments, is_loose: bool) -> Self {
        Self { way: format!("{}{step}", self.way), is_loose: self.is_loose || is_loose }
    }
}

fn may_hold(sort: VariantType) -> bool {
    matches!(sort, VariantType::NIL | VariantType::OBJECT | VariantType::ARRAY | VariantType::DICTIONARY)
}

impl Holders {
    /// Searches the whole tree that `world` is in. That runs the getters of scripts, so the world must not be bound.
    pub fn around(world: &Gd<Node>) -> Self {
        let mut holders = Self::default();
        let mut due = Vec::from_iter(std::iter::successors(Some(world.clone()), |node| node.get_parent()).last());
        while let Some(node) = due.pop() {
            due.extend(node.get_children().iter_shared());
            let is_agent = stands_for_parent(&node);
            let is_spawner = node.clone().try_cast::<ThrongSpawner2D>().is_ok();
            if !is_agent && !is_spawner && node.get_script().is_none() {
                continue;
            }
            // The names that Godot makes up have an @, and change from run to run.
            let Some(way) = Some(world.get_path_to(&node).to_string()).filter(|way| !way.contains('@')) else {
                continue;
            };
            let holder = Holder { way, is_loose: false };
            for name in ["kind", "magnet"].into_iter().filter(|_| is_agent).chain(is_spawner.then_some("timeline")) {
                holders.search(&holder.then(format_args!(":{name}"), true), &node.get(name), 0);
            }
            holders.search_variables(&holder, &node.upcast(), 0);
        }
        holders
    }

    fn search_variables(&mut self, holder: &Holder, object: &Gd<Object>, depth: usize) {
        let Some(script): Option<Gd<Script>> = object.get_script() else { return };
        let variable = |property: VarDictionary| {
            let read = |key: &str| property.get(key).unwrap_or_default();
            let is_variable = read("usage")
                .try_to()
                .is_ok_and(|usage: PropertyUsageFlags| usage.is_set(PropertyUsageFlags::SCRIPT_VARIABLE));
            (is_variable && read("type").try_to().is_ok_and(may_hold))
                .then(|| StringName::from(&read("name").to_string()))
        };
        let listed = || script.get_script_property_list().iter_shared().filter_map(variable).collect();
        for name in self.variables.entry(script.instance_id()).or_insert_with(listed).clone() {
            self.search(&holder.then(format_args!(":{name}"), false), &object.get(&name), depth);
        }
    }

    fn search(&mut self, holder: &Holder, value: &Variant, depth: usize) {
        self.looked_at = if depth == 0 { 0 } else { self.looked_at + 1 };
        match value.get_type() {
            _ if depth > DEEPEST || self.looked_at > MOST_VALUES => {}
            VariantType::ARRAY => {
                let list = value.to::<AnyArray>();
                self.search_items(holder, list.iter_shared().enumerate(), true, depth);
            }
            VariantType::DICTIONARY => {
                self.search_items(holder, value.to::<AnyDictionary>().iter_shared(), false, depth)
            }
            VariantType::OBJECT => {
                let Ok(object) = value.try_to::<Gd<Object>>() else { return };
                let resource = object.clone().try_cast::<Resource>().ok().filter(is_copied);
                self.all.extend(resource.map(|resource| (holder.clone(), resource)));
                if object.clone().try_cast::<Node>().is_err() && self.entered.insert(object.instance_id()) {
                    self.search_variables(holder, &object, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn search_items(
        &mut self,
        holder: &Holder,
        items: impl Iterator<Item = (impl std::fmt::Display, Variant)>,
        is_loose: bool,
        depth: usize,
    ) {
        let mut plain = 0;
        for (key, item) in items {
            if !item.is_nil() && may_hold(item.get_type()) {
                plain = 0;
                self.search(&holder.then(format_args!("[{key}]"), is_loose), &item, depth + 1);
            } else if plain == MOST_PLAIN_ITEMS {
                return;
            } else {
                plain += 1;
            }
        }
    }
}
