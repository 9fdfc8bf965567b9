//! What saves are made of: sections of named entries, and tables of named columns. `docs/saves.md` describes them.
//!
//! Nothing here knows a part. Each has a `saved.rs` beside it, which says what it puts in its section.

pub(crate) mod fields;
pub(crate) mod gather;
mod section;
mod table;
mod version_1;
pub(crate) mod versions;

pub(crate) use fields::saved;
pub(crate) use section::{Entry, FromEntry, Load, Save, Section, ToEntry};
pub(crate) use table::{Cell, ReadColumns, Table, WriteColumns, cells, saved_columns};

use crate::Error;

/// Goes up whenever the same calls would give other bits. Store it with a replay, and compare it between peers.
pub const SIMULATION_VERSION: u32 = 2;

/// A part's `check_loaded`, for its `saved.rs`.
pub(crate) trait Checked: Sized {
    fn checked(self) -> Result<Self, Error>;
}

/// A newer Throng may save names and variants that this one lacks, which look just like damage.
fn unreadable(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::BadSave(format!("it is damaged, or from a newer Throng (`{name}`: {cause})"))
}
