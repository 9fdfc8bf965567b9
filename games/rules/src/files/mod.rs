//! What outlives a run: replays, saves, best scores and preferences, and where they are kept.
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
mod records;
mod replay;
mod storage;

pub(crate) use data::parse_data;
pub use data::{decode_state, encode_state, hash_state};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::Folder;
pub use format::Document;
pub use records::{Preferences, SavedGame, Score, ScoreTable, shorten};
pub use replay::{HASH_PERIOD, Replay};
pub use storage::{Memory, Storage, discard, fetch, store};
