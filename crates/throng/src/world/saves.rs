//! Saving, loading and the hash. `docs/saves.md` describes them.

use super::World;
use super::state::State;
use crate::Error;
use crate::saving::{Load, gather, versions};
use xxhash_rust::xxh3::Xxh3Default;

impl World {
    /// The whole world as bytes, which [`load`](Self::load) reads on any platform and in any later version.
    /// `throng_assets::write_atomically` puts them in a file safely.
    pub fn save(&self) -> Vec<u8> {
        versions::write_world(&self.state)
    }

    /// The world that was saved. Within one [`SIMULATION_VERSION`](crate::SIMULATION_VERSION), it goes on exactly as
    /// that one would have.
    ///
    /// # Errors
    /// [`Error::BadSave`], with the cause: the bytes are no save, are cut short or altered, or come from a newer
    /// version. The memory that it takes is in proportion to their length, whatever sizes they claim.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let load = || {
            let mut state = versions::world_section(bytes)?.read(State::load)?;
            state.finish_loading().map(|()| state)
        };
        let state = load().map_err(|error| match error {
            Error::BadSave(_) => error,
            _ => Error::BadSave(format!("it is damaged ({error})")),
        })?;
        let mut world = Self { state, ..Self::default() };
        world.index_loaded();
        Ok(world)
    }

    /// A fingerprint of everything that later steps depend on. Equal worlds give equal hashes on every platform,
    /// within one version of the library. It costs about two steps.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        gather::encode(std::slice::from_ref(&self.state), &mut |part| hasher.update(part));
        hasher.digest()
    }
}
