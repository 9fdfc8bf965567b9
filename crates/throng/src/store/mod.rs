//! Agents as packed columns, and the values that name, define and select them.

mod agents;
mod columns;
mod game_columns;
mod handle;
mod handle_mark;
mod horde;
mod ids;
mod kind;
mod mover;
mod permute;
mod saved;
mod selection;
mod slot_set;
mod steering;

pub(crate) use agents::{Agents, Place, Sleeper};
pub(crate) use columns::{Row, Rows, RowsMut};
pub(crate) use game_columns::GameColumns;
pub use game_columns::{Column, ColumnValue};
pub use handle::Handle;
pub use handle_mark::HandleMark;
pub use ids::{FieldId, KindId, OrderId, PathId, SliceId};
pub(crate) use kind::Kinds;
pub use kind::{Kind, Offscreen, Overrides};
pub(crate) use mover::{Flags, Mover};
pub(crate) use selection::Scope;
pub use selection::{Filter, Presence, Progress, Selection};
pub(crate) use slot_set::SlotSet;
pub use steering::{Steering, Target};
