//! The values of Resources, as a save holds them. They go by the names of properties, so no class needs code here.

use super::holders::Holder;
use super::{bad_save, path_of};
use crate::convert::Result;
use crate::game::watch::{as_own, assign};
use godot::classes::ClassDb;
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Godot's classes that a save has a copy of, if they were made in code. None of them can open a file or run code.
const COPIED: [&str; 9] = [
    "AtlasTexture",
    "Curve",
    "Gradient",
    "GradientTexture1D",
    "GradientTexture2D",
    "Image",
    "ImageTexture",
    "ShaderMaterial",
    "SpriteFrames",
];
/// An object is stored as a `Dictionary` with only this key: for a Resource its place in the save, for a node its path.
const OBJECT: &str = "";

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub class: String,
    /// Empty if it was made in code.
    pub path: String,
    pub name: String,
    pub holders: Vec<Holder>,
    /// [Prints](content_print) by which it may be known.
    pub prints: Vec<u64>,
    /// False for one that the world did not use. That is saved only so that it is not taken for one that it did.
    pub is_used: bool,
    /// Each value as `var_to_bytes` gives it.
    pub fields: Vec<(String, Vec<u8>)>,
}

/// Lists Resources, and then all that they hold.
#[derive(Default)]
pub struct Writer {
    pub resources: Vec<Gd<Resource>>,
    pub saved: Vec<Saved>,
    places: HashMap<InstanceId, u32>,
    /// What the paths of nodes begin at. With none, nodes and the insides of Godot's own Resources are left out.
    world: Option<Gd<Node>>,
}

/// Whether a save can make one of its class.
pub fn is_copied(resource: &Gd<Resource>) -> bool {
    as_own(resource).is_some() || COPIED.contains(&resource.get_class().to_string().as_str())
}

/// A hash of all the values in a Resource, which is the same in any process.
pub fn content_print(resource: &Gd<Resource>) -> u64 {
    let mut writer = Writer::default();
    writer.place(resource);
    writer.write();
    xxh3_64(&postcard::to_allocvec(&writer.saved).unwrap_or_default())
}

/// The same value, with `change` applied to whatever it takes, at any depth.
fn mapped(value: &Variant, change: &mut impl FnMut(&Variant) -> Option<Variant>) -> Variant {
    change(value).unwrap_or_else(|| match value.get_type() {
        VariantType::ARRAY => {
            value.to::<AnyArray>().iter_shared().map(|item| mapped(&item, change)).collect::<VarArray>().to_variant()
        }
        VariantType::DICTIONARY => {
            let mut copy = VarDictionary::new();
            value.to::<AnyDictionary>().iter_shared().for_each(|(key, item)| copy.set(&key, &mapped(&item, change)));
            copy.to_variant()
        }
        _ => value.clone(),
    })
}

fn reference_in(value: &Variant) -> Option<Variant> {
    value.try_to::<VarDictionary>().ok().filter(|it| it.len() == 1)?.get(OBJECT)
}

/// Whether a save may read and write this property of one of Godot's own Resources.
fn is_content(property: &str) -> bool {
    property != "script" && !property.starts_with("resource_") && !property.starts_with("metadata/")
}

impl Writer {
    pub fn new(world: Option<Gd<Node>>) -> Self {
        Self { world, ..Self::default() }
    }

    pub fn place(&mut self, resource: &Gd<Resource>) -> u32 {
        *self.places.entry(resource.instance_id()).or_insert_with(|| {
            self.resources.push(resource.clone());
            self.resources.len() as u32 - 1
        })
    }

    /// Writes all that has been given a place, with its values.
    pub fn write(&mut self) {
        while let Some(resource) = self.resources.get(self.saved.len()).cloned() {
            let names = Self::stored_properties(&resource, self.world.is_some());
            let field = |name: String| {
                let value = mapped(&resource.get(&name), &mut |value| self.reference_to(value));
                (name, var_to_bytes(&value).to_vec())
            };
            let fields = names.into_iter().map(field).collect();
            self.saved.push(Saved { fields, is_used: true, ..Saved::unused(&resource) });
        }
    }

    fn stored_properties(resource: &Gd<Resource>, has_copies: bool) -> Vec<String> {
        if let Some(own) = as_own(resource) {
            return own.dyn_bind().fields().iter().map(ToString::to_string).collect();
        }
        if !(has_copies && path_of(resource).is_empty() && is_copied(resource)) {
            return Vec::new();
        }
        let stored = |property: VarDictionary| {
            let usage: PropertyUsageFlags = property.get("usage")?.try_to().ok()?;
            usage.is_set(PropertyUsageFlags::STORAGE).then_some(property.get("name")?.to_string())
        };
        resource.get_property_list().iter_shared().filter_map(stored).filter(|name| is_content(name)).collect()
    }

    fn reference_to(&mut self, value: &Variant) -> Option<Variant> {
        let way_to = |node: Gd<Node>| {
            let world = self.world.as_ref().filter(|world| world.is_inside_tree() && node.is_inside_tree())?;
            Some(world.get_path_to(&node).to_variant())
        };
        let way = Some(value).filter(|value| value.get_type() == VariantType::OBJECT)?.try_to().ok().and_then(way_to);
        let target = way.or_else(|| value.try_to().ok().map(|resource| self.place(&resource).to_variant()));
        Some(target.map_or_else(Variant::nil, |target| crate::convert::dictionary([(OBJECT, target)]).to_variant()))
    }
}

impl Saved {
    pub fn unused(resource: &Gd<Resource>) -> Self {
        let (class, name) = (resource.get_class().to_string(), resource.get_name().to_string());
        let (holders, prints, fields) = Default::default();
        Self { class, path: path_of(resource), name, holders, prints, is_used: false, fields }
    }

    fn values(&self) -> impl Iterator<Item = (&str, Variant)> {
        self.fields.iter().map(|(name, bytes)| (name.as_str(), bytes_to_var(&bytes.as_slice().into())))
    }

    /// The place of each Resource that it held, with the one that `live` has in the same property and item.
    pub fn parts_beside(&self, live: &Gd<Resource>) -> Vec<(usize, Gd<Resource>)> {
        let items = |value: Variant| match value.try_to::<AnyArray>() {
            Ok(list) => list.iter_shared().collect(),
            Err(_) => vec![value],
        };
        let pair = |(saved, live): (Variant, Variant)| {
            Some((reference_in(&saved)?.try_to::<u32>().ok()? as usize, live.try_to().ok()?))
        };
        let pairs = self.values().flat_map(|(name, value)| std::iter::zip(items(value), items(live.get(name))));
        pairs.filter_map(pair).collect()
    }

    /// A new one of its class, or `None` if that is a class of Godot's that is not copied.
    pub fn make(&self) -> Result<Option<Gd<Resource>>> {
        let (classes, class) = (ClassDb::singleton(), self.class.as_str());
        let is_own = class.starts_with("Throng");
        if is_own && !(classes.class_exists(class) && classes.is_parent_class(class, "Resource")) {
            return Err(bad_save(format!("it has a {class}, which this version of the add-on has not")));
        }
        if !is_own && !self.path.is_empty() {
            return Err(bad_save(format!("it needs {}, which the project does not have", self.path)));
        }
        let made =
            (is_own || COPIED.contains(&class)).then(|| classes.instantiate(class).try_to::<Gd<Resource>>().ok());
        Ok(made.flatten().inspect(|made| made.clone().set_name(&self.name)))
    }

    /// Gives a Resource these values. `found` has the one for each place in the save.
    pub fn fill(&self, resource: &Gd<Resource>, found: &[Option<Gd<Resource>>], world: Option<&Gd<Node>>) {
        let mut object = |value: &Variant| {
            let target = reference_in(value)?;
            Some(match target.try_to::<NodePath>() {
                Ok(way) => world.and_then(|world| world.get_node_or_null(&way)).to_variant(),
                Err(_) => target.try_to().ok().and_then(|place: u32| found.get(place as usize)?.clone()).to_variant(),
            })
        };
        let own = as_own(resource).map(|own| own.dyn_bind().fields());
        for (name, value) in self.values() {
            match own {
                Some(fields) if fields.contains(&name) => {
                    assign(&mut resource.clone(), name, &mapped(&value, &mut object))
                }
                None if is_content(name) => resource.clone().set(name, &mapped(&value, &mut object)),
                _ => {}
            }
        }
    }
}
