//! The layout that all the games' files share: an 8-byte tag, a version, the contents, and a checksum of all three.

use super::data::encode;
use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// A kind of file.
pub trait Document: Serialize + DeserializeOwned {
    /// The first bytes of every such file.
    const TAG: [u8; 8];
    /// Raised whenever the contents change their layout.
    const VERSION: u32;
    /// What messages call it.
    const NOUN: &'static str;

    /// Whether contents that passed their checksum also make sense.
    fn is_sound(&self) -> bool {
        true
    }

    /// Reads the contents of a file of an earlier `version`. `None` if they make no sense.
    fn upgrade(_version: u32, _contents: &[u8]) -> Option<Self> {
        None
    }

    /// The whole file.
    ///
    /// # Errors
    /// If the contents cannot be encoded.
    fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = [&Self::TAG[..], &Self::VERSION.to_le_bytes(), &encode(self)?].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads a whole file. `file` is its name, for the message.
    ///
    /// # Errors
    /// If it is another kind of file, of a later version, or damaged.
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let noun = Self::NOUN;
        let damaged = |how: &str| Error::in_file(file, format!("the {noun} is damaged: {how}"));
        if !bytes.starts_with(&Self::TAG) {
            return Err(Error::in_file(file, format!("this is not a Throng {noun}")));
        }
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let after_tag = checked.get(Self::TAG.len()..).and_then(<[u8]>::split_first_chunk);
        let (version, contents) = after_tag.ok_or_else(|| damaged("it is cut short"))?;
        if xxh3_64(checked) != u64::from_le_bytes(*checksum) {
            return Err(damaged("its checksum is wrong"));
        }
        let (version, known) = (u32::from_le_bytes(*version), Self::VERSION);
        if !(1..=known).contains(&version) {
            let cause = format!("the {noun} is in format {version}, and this program reads format {known}");
            return Err(Error::in_file(file, cause));
        }
        let document =
            if version == known { postcard::from_bytes(contents).ok() } else { Self::upgrade(version, contents) };
        document.filter(Self::is_sound).ok_or_else(|| damaged("its contents make no sense"))
    }
}

/// The checksum that a whole file ends with.
pub(crate) fn checksum_of(file: &[u8]) -> u64 {
    file.last_chunk().map_or(0, |&checksum| u64::from_le_bytes(checksum))
}
