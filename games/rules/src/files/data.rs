//! A game's own data: the files built into it, and the state that it saves and hashes.

use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::Bytes;
use throng::World;

/// Reads a built-in TOML file of kinds, weapons or waves. `name` is for the message.
///
/// # Errors
/// If the text is not TOML, or does not describe a `T`.
pub(crate) fn parse_data<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|cause| Error::in_file(name, cause))
}

pub(super) fn encode(state: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(state).map_err(|cause| Error::Invalid(format!("the game cannot be saved: {cause}")))
}

/// A world and the state that a game keeps beside it as bytes, for [`Game::save`](crate::Game::save).
///
/// # Errors
/// If the state has a part that serde cannot write in order, such as a flattened struct.
pub fn save_state(world: &World, state: &impl Serialize) -> Result<Vec<u8>, Error> {
    encode(&(Bytes::new(&world.save()), state))
}

/// The reverse of [`save_state`].
///
/// # Errors
/// If the bytes do not describe a world and a `T`.
pub fn load_state<T: DeserializeOwned>(bytes: &[u8]) -> Result<(World, T), Error> {
    let (world, state): (&[u8], T) =
        postcard::from_bytes(bytes).map_err(|cause| Error::Invalid(format!("the saved game is damaged: {cause}")))?;
    Ok((World::load(world)?, state))
}

/// One hash of a world and of the state that a game keeps beside it, for [`Game::hash`](crate::Game::hash).
///
/// # Panics
/// If [`save_state`] refuses the state, which is a mistake in its type.
pub fn hash_state(world_hash: u64, state: &impl Serialize) -> u64 {
    let bytes = encode(state).expect("a game's state has a type that postcard can write");
    xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, world_hash)
}
