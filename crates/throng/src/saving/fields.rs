//! The ways in which a struct's field can go into its section, and the macro that lists them.

use super::{FromEntry, ReadColumns, Section, ToEntry, WriteColumns, unreadable};
use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Saves a struct as a section: `saved!(Areas { now: value, casts as "zones": table, victims: skip })`.
///
/// Each field names a module with a `put` and a `take`: one of this file's, or one in scope where the macro is used.
/// `as` gives the entry's name, where that is not the field's. A leading `checked` is for a `checked_state!`.
/// A trailing `then` names a function that checks what was loaded and works out the rest.
macro_rules! saved {
    (checked $type:ident $fields:tt) => {
        $crate::saving::saved!(@both $type $fields $crate::saving::Checked::checked);
    };
    ($type:ident $fields:tt then $finish:expr) => {
        $crate::saving::saved!(@both $type $fields $finish);
    };
    ($type:ident $fields:tt) => {
        $crate::saving::saved!(@both $type $fields Ok);
    };
    (@both $type:ident { $($field:ident $(as $name:literal)?: $way:ident $(($($with:expr),*))?),* $(,)? } $check:expr) => {
        $crate::saving::saved!(@save $type { $($field $(as $name)?: $way $(($($with),*))?),* });

        impl $crate::saving::Load for $type {
            fn load(saved: &mut $crate::saving::Section) -> Result<Self, $crate::Error> {
                use $crate::saving::fields::*;
                $check(Self {
                    $($field: $way::take(saved, $crate::saving::saved!(@name $field $($name)?) $($(, $with)*)?)?,)*
                })
            }
        }
    };
    (@save $type:ident { $($field:ident $(as $name:literal)?: $way:ident $(($($with:expr),*))?),* }) => {
        impl $crate::saving::Save for $type {
            fn save(&self, saved: &mut $crate::saving::Section) {
                use $crate::saving::fields::*;
                $($way::put(saved, $crate::saving::saved!(@name $field $($name)?), &self.$field $($(, $with)*)?);)*
            }
        }
    };
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $name:literal) => { $name };
}
pub(crate) use saved;

/// Anything small that serde can write, definitions above all. If it is missing, it is the default.
pub(crate) mod value {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, value: &impl Serialize) {
        saved.put_value(name, value);
    }

    pub(crate) fn take<T: DeserializeOwned + Default>(saved: &mut Section, name: &str) -> Result<T, Error> {
        saved.take_value(name).map(Option::unwrap_or_default)
    }
}

/// `value_or(default)`: a value with a default of its own.
pub(crate) mod value_or {
    use super::*;

    pub(crate) fn put<T: Serialize>(saved: &mut Section, name: &str, value: &T, _: T) {
        saved.put_value(name, value);
    }

    pub(crate) fn take<T: DeserializeOwned>(saved: &mut Section, name: &str, default: T) -> Result<T, Error> {
        Ok(saved.take_value(name)?.unwrap_or(default))
    }
}

/// A value that every save has had.
pub(crate) mod required {
    pub(crate) use super::value::put;
    use super::*;

    pub(crate) fn take<T: DeserializeOwned>(saved: &mut Section, name: &str) -> Result<T, Error> {
        saved.take_value(name)?.ok_or_else(|| unreadable(name, "it is missing"))
    }
}

/// A type with a section of its own, or an option or a list of those.
pub(crate) mod section {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, part: &impl ToEntry) {
        saved.put(name, part);
    }

    pub(crate) fn take<T: FromEntry>(saved: &mut Section, name: &str) -> Result<T, Error> {
        saved.take(name)
    }
}

/// A type whose entries lie among its parent's.
pub(crate) mod flattened {
    use super::*;
    use crate::saving::{Load, Save};

    pub(crate) fn put(saved: &mut Section, _: &str, part: &impl Save) {
        part.save(saved);
    }

    pub(crate) fn take<T: Load>(saved: &mut Section, _: &str) -> Result<T, Error> {
        T::load(saved)
    }
}

/// A vector of cells or records, as a table of its own.
pub(crate) mod table {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, rows: &[impl WriteColumns]) {
        column::put(saved, name, rows, name);
    }

    pub(crate) fn put_each(saved: &mut Section, name: &str, rows: impl Iterator<Item = impl WriteColumns>) {
        saved.table(name).expect("no other entry has a table's name").put_each(name, rows);
    }

    pub(crate) fn take<T: ReadColumns>(saved: &mut Section, name: &str) -> Result<Vec<T>, Error> {
        column::take(saved, name, name)
    }
}

/// `column("table")`: a vector that shares a table with others of its length.
pub(crate) mod column {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, rows: &[impl WriteColumns], table: &str) {
        saved.table(table).expect("no other entry has a table's name").put(name, rows);
    }

    pub(crate) fn take<T: ReadColumns>(saved: &mut Section, name: &str, table: &str) -> Result<Vec<T>, Error> {
        saved.table(table)?.get(name)
    }
}

/// `column_or("table", default)`: such a vector, with the value for a save that lacks the column.
pub(crate) mod column_or {
    use super::*;

    pub(crate) fn put<T: WriteColumns>(saved: &mut Section, name: &str, rows: &[T], table: &str, _: T) {
        column::put(saved, name, rows, table);
    }

    pub(crate) fn take<T: ReadColumns>(
        saved: &mut Section,
        name: &str,
        table: &str,
        default: T,
    ) -> Result<Vec<T>, Error> {
        T::read(saved.table(table)?, name, Some(default))
    }
}

/// Left out, and loaded as its default.
pub(crate) mod skip {
    use super::*;

    pub(crate) fn put<T>(_: &mut Section, _: &str, _: &T) {}

    pub(crate) fn take<T: Default>(_: &mut Section, _: &str) -> Result<T, Error> {
        Ok(T::default())
    }
}

/// A vector of options of records: a table that says which are there, and one of those that are.
pub(crate) mod sparse {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, places: &[Option<impl WriteColumns>]) {
        table::put_each(saved, &format!("has_{name}"), places.iter().map(Option::is_some));
        table::put_each(saved, name, places.iter().copied().flatten());
    }

    pub(crate) fn take<T: ReadColumns>(saved: &mut Section, name: &str) -> Result<Vec<Option<T>>, Error> {
        let (has, rows): (Vec<bool>, _) = (table::take(saved, &format!("has_{name}"))?, table::take(saved, name)?);
        if has.iter().filter(|&&has| has).count() != rows.len() {
            return Err(unreadable(name, "its count of rows is wrong"));
        }
        let mut rows = rows.into_iter();
        Ok(has.into_iter().map(|has| if has { rows.next() } else { None }).collect())
    }
}

/// A vector of vectors: a table of their lengths, and one of all their rows.
pub(crate) mod jagged {
    use super::*;

    pub(crate) fn put(saved: &mut Section, name: &str, lists: &[Vec<impl WriteColumns>]) {
        table::put_each(saved, &format!("{name}_lengths"), lists.iter().map(|list| list.len() as u32));
        table::put_each(saved, name, lists.iter().flatten().copied());
    }

    pub(crate) fn take<T: ReadColumns>(saved: &mut Section, name: &str) -> Result<Vec<Vec<T>>, Error> {
        let (lengths, rows): (Vec<u32>, _) =
            (table::take(saved, &format!("{name}_lengths"))?, table::take(saved, name)?);
        if lengths.iter().copied().map(u64::from).sum::<u64>() != rows.len() as u64 {
            return Err(unreadable(name, "its count of rows is wrong"));
        }
        let mut rows = rows.into_iter();
        Ok(lengths.into_iter().map(|length| rows.by_ref().take(length as usize).collect()).collect())
    }
}
