//! A game's own data: the files built into it, and the state that it saves and hashes.

use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a built-in TOML file of kinds, weapons or waves. `name` is for the message.
///
/// # Errors
/// If the text is not TOML, or does not describe a `T`.
pub(crate) fn parse_data<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|cause| Error::in_file(name, cause))
}

/// A game's state as bytes, for [`Game::save`](crate::Game::save).
///
/// # Errors
/// If the state has a part that serde cannot write in order, such as a flattened struct.
pub fn encode_state(state: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(state).map_err(|cause| Error::Invalid(format!("the game cannot be saved: {cause}")))
}

/// The reverse of [`encode_state`].
///
/// # Errors
/// If the bytes do not describe a `T`.
pub fn decode_state<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|cause| Error::Invalid(format!("the saved game is damaged: {cause}")))
}

/// One hash of a world and of the state that a game keeps beside it, for [`Game::hash`](crate::Game::hash).
///
/// # Panics
/// If [`encode_state`] refuses the state, which is a mistake in its type.
pub fn hash_state(world_hash: u64, state: &impl Serialize) -> u64 {
    let bytes = encode_state(state).expect("a game's state has a type that postcard can write");
    xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, world_hash)
}
