//! A scenario's layers, kinds, weapons, behaviours and contacts.

use super::document::Entry;
use super::reader::Names;
use crate::failure::Failure;
use throng::combat::{Behavior, Contact};
use throng::{Error, Kind, KindId, World};

/// What a kind has beside the keys of [`Kind`].
const LOADOUT: [&str; 3] = ["vitals", "weapons", "behavior"];

impl<'a> Names<'a> {
    pub(super) fn of(root: Entry<'a>) -> Result<Self, Failure> {
        let named = |key| match root.get(key) {
            Some(all) => all.entries().ok_or_else(|| all.fault(format_args!("give each {key} a name: [{key}.NAME]"))),
            None => Ok(Vec::new()),
        };
        let layers = root.get("layers").map_or(Ok(Vec::new()), layer_names)?;
        Ok(Self { layers, kinds: named("kind")?, weapons: named("weapon")?, behaviors: named("behavior")? })
    }

    /// Adds the kinds to a world that has none, so that a kind's id is its place in the file.
    pub(super) fn define(&'a self, world: &mut World, contacts: &[Entry<'a>]) -> Result<(), Failure> {
        self.check_shared()?;
        let mut values = Vec::new();
        for &entry in &self.kinds {
            values.push(self.add_kind(world, entry, &values)?);
        }
        // Only now, since a kind may split into a later one.
        for (&entry, id) in self.kinds.iter().zip(0..) {
            self.equip(world, KindId(id), entry)?;
        }
        for &entry in contacts {
            world.add_contact(self.read::<Contact>(entry)?).map_err(|error| blame(entry, error))?;
        }
        Ok(())
    }

    /// Tries the named weapons and behaviours, so that a fault is found where it is written, and even if none uses it.
    fn check_shared(&'a self) -> Result<(), Failure> {
        let mut trial = World::default();
        let kind = trial.add_kind(Kind::default())?;
        for &entry in &self.weapons {
            trial.add_weapon(self.read(entry)?).map_err(|error| blame(entry, error))?;
        }
        self.behaviors.iter().try_for_each(|&entry| self.set_behavior(&mut trial, kind, entry))
    }

    /// Returns the kind's own entries and those that it inherits. `earlier` has the same for the kinds above it.
    fn add_kind(
        &self,
        world: &mut World,
        entry: Entry<'a>,
        earlier: &[Vec<Entry<'a>>],
    ) -> Result<Vec<Entry<'a>>, Failure> {
        let mut values = Vec::new();
        if let Some(parent) = entry.get("parent") {
            let inherited = earlier.get(Self::find(parent, "kind", &self.kinds)?);
            let inherited = inherited.ok_or_else(|| parent.must_be("a kind that comes earlier in the file"))?;
            values.extend(inherited.iter().filter(|value| value.key() != "name" && entry.get(value.key()).is_none()));
        }
        let kind: Kind = self.read_derived(entry, &values, &LOADOUT)?;
        let kind = if kind.name.is_empty() { kind.name(entry.key()) } else { kind };
        world.add_kind(kind).map_err(|error| blame(entry, error))?;
        values.extend(entry.entries().unwrap_or_default());
        Ok(values)
    }

    fn equip(&'a self, world: &mut World, kind: KindId, entry: Entry<'a>) -> Result<(), Failure> {
        let [vitals, weapons, behavior] = LOADOUT.map(|key| entry.get(key));
        if let Some(vitals) = vitals {
            world.set_vitals(kind, self.read(vitals)?).map_err(|error| blame(vitals, error))?;
        }
        if let Some(weapons) = weapons {
            let items = weapons.items().ok_or_else(|| weapons.must_be("a list, such as [\"bow\"]"))?;
            let add = |item| world.add_weapon(self.read(item)?).map_err(|error| blame(item, error));
            let ids = items.map(add).collect::<Result<Vec<_>, _>>()?;
            world.set_weapons(kind, &ids).map_err(|error| weapons.fault(error))?;
        }
        behavior.map_or(Ok(()), |behavior| self.set_behavior(world, kind, behavior))
    }

    fn set_behavior(&'a self, world: &mut World, kind: KindId, entry: Entry<'a>) -> Result<(), Failure> {
        let behavior: Behavior = self.read(entry)?;
        let states = Vec::from_iter(behavior.states.iter().map(|state| &*state.name));
        let list = |table: Entry<'a>, key| table.get(key).and_then(Entry::items).into_iter().flatten();
        for transition in list(entry, "states").flat_map(|state| list(state, "transitions")) {
            transition
                .get("to")
                .ok_or_else(|| transition.fault("the transition has no `to`"))?
                .choice("state", &states)?;
        }
        world.set_behavior(kind, behavior).map_err(|error| blame(entry, error))
    }
}

fn layer_names(layers: Entry<'_>) -> Result<Vec<&str>, Failure> {
    let mut names = Vec::new();
    for item in layers.items().ok_or_else(|| layers.must_be("a list of names"))? {
        if names.len() == 32 || names.contains(&item.name()?) {
            return Err(item.fault("there may be up to 32 layers, each with a name of its own"));
        }
        names.push(item.name()?);
    }
    Ok(names)
}

/// Puts the library's refusal of a definition on the line of the number at fault, if only one line has that number.
pub(super) fn blame(definition: Entry, error: Error) -> Failure {
    let refused = match error {
        Error::BadNumber { value, .. } => value,
        Error::TooLarge { value, .. } => value as f32,
        _ => return definition.fault(error),
    };
    let (mut unseen, mut suspects) = (vec![definition], Vec::new());
    while let Some(entry) = unseen.pop() {
        unseen.extend(entry.entries().into_iter().flatten().chain(entry.items().into_iter().flatten()));
        if entry.float().is_some_and(|number| number as f32 == refused || number.is_nan() && refused.is_nan()) {
            suspects.push(entry);
        }
    }
    suspects.dedup_by_key(|suspect| suspect.line());
    if let [culprit] = suspects[..] { culprit.fault(error) } else { definition.fault(error) }
}
