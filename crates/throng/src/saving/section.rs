//! A map of named entries, and its bytes, which are MessagePack.

use super::{SIMULATION_VERSION, Table, unreadable};
use crate::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

/// Twice what a world needs. It keeps a damaged file from using up the stack.
const MAX_DEPTH: usize = 64;
const SOLVER: &str = "solver";
const SOLVER_VERSION: &str = "simulation_version";

/// A type that is saved as a section. [`saved!`](super::saved) implements this and [`Load`].
pub(crate) trait Save {
    fn save(&self, saved: &mut Section);
}

pub(crate) trait Load: Sized {
    /// Must take every entry that any release has put in, since one that is left over refuses the save.
    fn load(saved: &mut Section) -> Result<Self, Error>;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Section(BTreeMap<String, Entry>);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// What a missing entry reads as.
    #[default]
    Nothing,
    /// MessagePack of its own, with named keys and variants, so that it can wait until its type is known.
    Value(ByteBuf),
    Table(Table),
    Section(Section),
    List(Vec<Entry>),
}

impl Section {
    pub(crate) fn of(part: &impl Save) -> Self {
        let mut saved = Self::default();
        part.save(&mut saved);
        saved
    }

    /// Runs `load`, and refuses whatever that leaves unread, so that nothing is lost unseen.
    pub(crate) fn read<T>(mut self, load: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let loaded = load(&mut self)?;
        self.check_all_read().map(|()| loaded)
    }

    fn check_all_read(&self) -> Result<(), Error> {
        self.0.iter().try_for_each(|(name, entry)| match entry {
            Entry::Table(table) => table.check_all_read(),
            _ => Err(unreadable(name, "no such entry is known")),
        })
    }

    pub(super) fn write_to(&self, bytes: &mut Vec<u8>) {
        rmp_serde::encode::write(bytes, self).expect("any section can be written");
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        decode("body", bytes)
    }

    pub(crate) fn put(&mut self, name: &str, part: &impl ToEntry) {
        self.insert(name, part.to_entry());
    }

    /// A missing section reads as an empty one.
    pub(crate) fn take<T: FromEntry>(&mut self, name: &str) -> Result<T, Error> {
        T::from_entry(name, self.remove(name))
    }

    pub(crate) fn put_value(&mut self, name: &str, value: &impl Serialize) {
        self.insert(name, Entry::Value(rmp_serde::to_vec_named(value).expect("any value can be written").into()));
    }

    pub(crate) fn take_value<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Error> {
        match self.remove(name) {
            Entry::Nothing => Ok(None),
            Entry::Value(bytes) => decode(name, &bytes).map(Some),
            _ => Err(unreadable(name, "it is no value")),
        }
    }

    /// The table of this name, to write or to read. A missing one is empty.
    pub(crate) fn table(&mut self, name: &str) -> Result<&mut Table, Error> {
        match self.0.entry(name.into()).or_insert_with(|| Entry::Table(Table::default())) {
            Entry::Table(table) => Ok(table),
            _ => Err(unreadable(name, "it is no table")),
        }
    }

    pub(crate) fn put_section(&mut self, name: &str, section: Self) {
        self.insert(name, Entry::Section(section));
    }

    /// Adds what only an exact resume needs, and only this version of the simulation can use.
    pub(crate) fn put_solver(&mut self, mut solver: Self) {
        solver.put_value(SOLVER_VERSION, &SIMULATION_VERSION);
        self.put_section(SOLVER, solver);
    }

    /// `None` if there is none, or it is of another version of the simulation.
    pub(crate) fn take_solver(&mut self) -> Result<Option<Self>, Error> {
        let mut solver = self.take_section(SOLVER)?;
        Ok((solver.take_value(SOLVER_VERSION)? == Some(SIMULATION_VERSION)).then_some(solver))
    }

    /// A missing one is empty.
    pub(crate) fn take_section(&mut self, name: &str) -> Result<Self, Error> {
        self.remove(name).into_section(name)
    }

    fn insert(&mut self, name: &str, entry: Entry) {
        assert!(self.0.insert(name.into(), entry).is_none(), "`{name}` is saved twice");
    }

    fn remove(&mut self, name: &str) -> Entry {
        self.0.remove(name).unwrap_or_default()
    }
}

impl Entry {
    fn into_section(self, name: &str) -> Result<Section, Error> {
        match self {
            Self::Nothing => Ok(Section::default()),
            Self::Section(section) => Ok(section),
            _ => Err(unreadable(name, "it is no section")),
        }
    }
}

fn decode<T: DeserializeOwned>(name: &str, mut bytes: &[u8]) -> Result<T, Error> {
    let mut deserializer = rmp_serde::Deserializer::new(&mut bytes);
    deserializer.set_max_depth(MAX_DEPTH);
    let value = T::deserialize(&mut deserializer).map_err(|cause| unreadable(name, cause))?;
    if bytes.is_empty() { Ok(value) } else { Err(unreadable(name, "it goes on past its last value")) }
}

/// A section, or an option or a list of them.
pub(crate) trait ToEntry {
    fn to_entry(&self) -> Entry;
}

pub(crate) trait FromEntry: Sized {
    fn from_entry(name: &str, entry: Entry) -> Result<Self, Error>;
}

impl<T: Save> ToEntry for T {
    fn to_entry(&self) -> Entry {
        Entry::Section(Section::of(self))
    }
}

impl<T: Load> FromEntry for T {
    fn from_entry(name: &str, entry: Entry) -> Result<Self, Error> {
        entry.into_section(name)?.read(T::load)
    }
}

impl<T: ToEntry> ToEntry for Option<T> {
    fn to_entry(&self) -> Entry {
        self.as_ref().map_or(Entry::Nothing, T::to_entry)
    }
}

impl<T: FromEntry> FromEntry for Option<T> {
    fn from_entry(name: &str, entry: Entry) -> Result<Self, Error> {
        if let Entry::Nothing = entry { Ok(None) } else { T::from_entry(name, entry).map(Some) }
    }
}

impl<T: ToEntry> ToEntry for Vec<T> {
    fn to_entry(&self) -> Entry {
        Entry::List(self.iter().map(T::to_entry).collect())
    }
}

impl<T: FromEntry> FromEntry for Vec<T> {
    fn from_entry(name: &str, entry: Entry) -> Result<Self, Error> {
        match entry {
            Entry::Nothing => Ok(Self::new()),
            Entry::List(entries) => entries.into_iter().map(|entry| T::from_entry(name, entry)).collect(),
            _ => Err(unreadable(name, "it is no list")),
        }
    }
}
