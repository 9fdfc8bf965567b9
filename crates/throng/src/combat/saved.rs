//! How contacts, events and what combat's parts share are saved.

use super::contacts::Bite;
use super::ledger::{Ledger, Removal};
use super::memory::{Memories, Span, Spared};
use super::time::{Instant, NEVER};
use super::{
    AreaKind, Attack, Contacts, Death, Definitions, Hit, PickupKind, Priority, ProjectileHandle, ProjectileKind, Shot,
    Source, StateChange, Statuses, WeaponId,
};
use crate::Error;
use crate::saving::{Entry, FromEntry, ReadColumns, Table, ToEntry, WriteColumns, cells, saved, saved_columns};

cells!(AreaKind, PickupKind, Priority, ProjectileHandle, ProjectileKind, Source, Statuses, WeaponId);

saved_columns!(Shot { from, direction, owner, target, power = 1.0, data });
saved_columns!(Hit { victim, attacker, source, position, direction, time, damage, critical, fatal, data });
saved_columns!(Death { agent, kind, position, killer, source, hit_data, user_data });
saved_columns!(Attack { attacker, weapon, target, from, to, direction, data });
saved_columns!(StateChange { agent, kind, from, to });

saved!(Ledger {
    serials as "serial": column("rows"),
    live as "is_live": column_or("rows", true),
    ended: value,
    last_serial: value,
    tidied: value,
    cap: required,
    refused: value,
    removals: table,
});
saved_columns!(Removal { owner, kind });

saved!(Memories { entries: table, kept: value, spare: skip });
saved_columns!(Spared { victim, until = NEVER });
saved_columns!(Span { start as "memory_start", len as "memory_len" });

saved!(checked Contacts { rules: value, cooling: table, now: value, fresh: skip, movers: skip });
saved_columns!(Bite { attacker, victim, rule });

impl WriteColumns for (Bite, Instant) {
    fn write(rows: &[Self], table: &mut Table, name: &str) {
        let (bites, times): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        Bite::write(&bites, table, name);
        Instant::write(&times, table, "until");
    }
}

impl ReadColumns for (Bite, Instant) {
    fn read(table: &mut Table, name: &str, _: Option<Self>) -> Result<Vec<Self>, Error> {
        Ok(table.get(name)?.into_iter().zip(table.get("until")?).collect())
    }
}

impl<T: ToEntry> ToEntry for Definitions<T> {
    fn to_entry(&self) -> Entry {
        self.0.to_entry()
    }
}

impl<T: FromEntry> FromEntry for Definitions<T> {
    fn from_entry(name: &str, entry: Entry) -> Result<Self, Error> {
        Vec::from_entry(name, entry).map(Self)
    }
}

/// Declares a way to save a [`SortedList`](super::SortedList), given the way to save each of its two vectors.
macro_rules! sorted_list {
    ($name:ident: $way:ident for $($bound:path),*) => {
        pub(crate) mod $name {
            use crate::combat::{Carried, SortedList};
            use crate::saving::Section;
            use crate::saving::fields::$way;

            pub(crate) fn put<T: $($bound+)*>(saved: &mut Section, name: &str, list: &SortedList<T>) {
                $way::put(saved, name, &list.settled);
                $way::put(saved, &format!("late_{name}"), &list.late);
            }

            pub(crate) fn take<T: $($bound+)* Carried>(
                saved: &mut Section,
                name: &str,
            ) -> Result<SortedList<T>, crate::Error> {
                Ok(SortedList::of($way::take(saved, name)?, $way::take(saved, &format!("late_{name}"))?))
            }
        }
    };
}

sorted_list!(sorted_values: value for serde::Serialize, serde::de::DeserializeOwned);
sorted_list!(sorted_table: table for crate::saving::WriteColumns, crate::saving::ReadColumns);
