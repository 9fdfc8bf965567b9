//! What outlives a run: replays, saves, journals, best scores and preferences, and where they are kept.
//!
//! ```
//! use throng_games::files::{self, Memory, Preferences};
//!
//! let mut storage = Memory::default();
//! let preferences = Preferences { player_name: "Zoë".into(), ..Preferences::default() };
//! files::store(&mut storage, Preferences::FILE, &preferences)?;
//! assert_eq!(files::fetch(&storage, Preferences::FILE)?, Some(preferences));
//! # Ok::<(), throng_games::Error>(())
//! ```

mod data;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod format;
pub(crate) mod inputs;
mod journal;
mod records;
mod replay;
mod saved_run;
mod storage;

pub(crate) use data::parse_data;
pub use data::{hash_state, load_state, save_state};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::Folder;
pub use format::Document;
pub(crate) use format::checksum_of;
pub use journal::Journal;
pub(crate) use journal::Writer;
pub use records::{Preferences, SavedGame, Score, ScoreTable, shorten};
pub use replay::{HASH_PERIOD, Replay};
pub use saved_run::SavedRun;
pub(crate) use storage::keep_copy;
pub use storage::{Memory, Storage, discard, fetch, store};
