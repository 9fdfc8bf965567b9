//! The save format, and the hash of the same bytes. `docs/saves.md` describes it.

use super::World;
use super::state::State;
use crate::Error;
use postcard::ser_flavors::Flavor;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const MAGIC: [u8; 8] = *b"THRONGSV";
const VERSION: u32 = 1;
/// The magic, the version, the body's length and the body's checksum.
const HEADER_BYTES: usize = 8 + 4 + 8 + 8;

impl World {
    /// The whole world as bytes, which [`load`](Self::load) reads on any platform and in any later version.
    /// `throng_assets::write_atomically` puts them in a file safely.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(&self.state, vec![0; HEADER_BYTES]).expect("a vector takes any state");
        let (header, body) = bytes.split_at_mut(HEADER_BYTES);
        let (length, checksum) = ((body.len() as u64).to_le_bytes(), xxh3_64(body).to_le_bytes());
        header.copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat());
        bytes
    }

    /// The world that was saved. It goes on exactly as that one would have.
    ///
    /// # Errors
    /// [`Error::BadSave`], with the cause: the bytes are no save, are cut short or altered, or come from a newer
    /// version. No size that they claim is allocated before the data for it has been seen.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = |cause: &dyn std::fmt::Display| Error::BadSave(format!("it is damaged ({cause})"));
        let (mut state, rest): (State, _) = postcard::take_from_bytes(body(bytes)?).map_err(|cause| damaged(&cause))?;
        if !rest.is_empty() {
            return Err(damaged(&"it goes on past its last value"));
        }
        state.finish_loading().map_err(|error| if let Error::BadSave(_) = error { error } else { damaged(&error) })?;
        let mut world = Self { state, ..Self::default() };
        world.index_loaded();
        Ok(world)
    }

    /// A fingerprint of everything that later steps depend on. Equal worlds give equal hashes on every platform,
    /// within one version of the library. It costs about two steps.
    pub fn hash(&self) -> u64 {
        let hasher = Hasher { state: Xxh3Default::new(), pending: [0; 1024], len: 0 };
        postcard::serialize_with_flavor(&self.state, hasher).expect("a hasher takes any state")
    }
}

/// What follows the header, once that has vouched for it.
fn body(bytes: &[u8]) -> Result<&[u8], Error> {
    let refuse = |cause: String| Err(Error::BadSave(cause));
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return refuse("it is not a Throng save".into());
    }
    let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
        return refuse(format!("it is cut short, at {} bytes", bytes.len()));
    };
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number: u64, &byte| number << 8 | u64::from(byte));
    let (version, length, checksum) = (number(&header[8..12]), number(&header[12..20]), number(&header[20..]));
    if version > VERSION.into() {
        refuse(format!("it has format version {version}, from a newer Throng; this one reads up to {VERSION}"))
    } else if length > body.len() as u64 {
        refuse(format!("it is cut short: it claims {length} bytes after its header, and has {}", body.len()))
    } else if version == 0 || length < body.len() as u64 || checksum != xxh3_64(body) {
        refuse("it was altered: its header or checksum does not match its contents".into())
    } else {
        Ok(body)
    }
}

/// Hashes a serialisation as it is written. It gathers the bytes first, since they come a few at a time.
struct Hasher {
    state: Xxh3Default,
    pending: [u8; 1024],
    len: usize,
}

impl Flavor for Hasher {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if let Some(room) = self.pending.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
            self.len += bytes.len();
        } else {
            self.state.update(&self.pending[..std::mem::take(&mut self.len)]);
            self.state.update(bytes);
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.state.update(&self.pending[..self.len]);
        Ok(self.state.digest())
    }
}
