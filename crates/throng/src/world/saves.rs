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
/// The most bytes in which postcard writes a `u64`.
const LONGEST_NUMBER: usize = 10;

impl World {
    /// The whole world as bytes, which [`load`](Self::load) reads on any platform and in any later version.
    /// `throng_assets::write_atomically` puts them in a file safely.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_BYTES];
        encode(&self.state, &mut |part| bytes.extend_from_slice(part));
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
        let (mut state, rest): (State, _) = postcard::take_from_bytes(body(bytes)?).map_err(|cause| match cause {
            // postcard does not keep the message of a part's own check.
            postcard::Error::SerdeDeCustom => damaged(&"a part of it holds a value that is out of range"),
            _ => damaged(&cause),
        })?;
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
        let mut hasher = Xxh3Default::new();
        encode(&self.state, &mut |part| hasher.update(part));
        hasher.digest()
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

/// Gives `sink` the state's bytes, in parts.
fn encode(state: &State, sink: &mut dyn FnMut(&[u8])) {
    postcard::serialize_with_flavor(state, Gatherer { sink, pending: [0; _], len: 0 })
        .expect("any state can be written");
}

/// Gathers bytes for a sink, since they come a few at a time.
struct Gatherer<'a> {
    sink: &'a mut dyn FnMut(&[u8]),
    pending: [u8; 4096],
    len: usize,
}

impl Gatherer<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.len > self.pending.len() - N {
            self.flush();
        }
        let first = self.len;
        self.pending[first..first + N].copy_from_slice(&bytes);
        self.len = first + N;
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self) {
        (self.sink)(&self.pending[..std::mem::take(&mut self.len)]);
    }

    #[inline(never)]
    fn put_long(&mut self, bytes: &[u8]) {
        if bytes.len() > LONGEST_NUMBER {
            self.flush();
            (self.sink)(bytes);
        } else {
            bytes.iter().for_each(|&byte| self.put([byte]));
        }
    }
}

impl Flavor for Gatherer<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.put([byte]);
        Ok(())
    }

    /// Floats and small integers are most of a state, and are copied without a call.
    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [only] => self.put([only]),
            [_, _, _, _] => self.put::<4>(bytes.try_into().expect("four bytes")),
            _ => self.put_long(bytes),
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<()> {
        self.flush();
        Ok(())
    }
}
