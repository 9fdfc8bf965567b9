//! Named files, wherever the platform keeps them, and the rule that a damaged one is never lost.

use super::Document;
use crate::Error;
use std::collections::BTreeMap;

/// A place for the player's files: a folder on a desktop, a database in a browser.
pub trait Storage {
    /// A file's bytes, or `None` if there is no such file.
    ///
    /// # Errors
    /// If it is there but cannot be read.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error>;

    /// Replaces a file, wholly or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Replaces files in order, each as by [`write`](Self::write), and may return before they are on the disk.
    ///
    /// # Errors
    /// If one cannot be written. A failure that comes later is reported by [`flush`](Self::flush).
    fn write_behind(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<(), Error> {
        files.iter().try_for_each(|(name, bytes)| self.write(name, bytes))
    }

    /// Waits for [`write_behind`](Self::write_behind).
    ///
    /// # Errors
    /// If a write has failed since the last call.
    fn flush(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Removes a file, if it is there.
    ///
    /// # Errors
    /// If it cannot be removed.
    fn remove(&mut self, name: &str) -> Result<(), Error>;

    /// Where a player would find the file, for messages.
    fn locate(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// Files that last only as long as the program.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<String, Vec<u8>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.0.remove(name);
        Ok(())
    }
}

/// Reads a document, if there is one of that name.
///
/// # Errors
/// If the file cannot be read or is damaged. It is left as it is.
pub fn fetch<T: Document>(storage: &dyn Storage, name: &str) -> Result<Option<T>, Error> {
    storage.read(name)?.map(|bytes| T::from_bytes(&storage.locate(name), &bytes)).transpose()
}

/// Writes a document. If an unreadable file had that name, it is first set aside, and its new place is returned.
///
/// # Errors
/// If a file cannot be read or written. What was stored before is then still there.
pub fn store<T: Document>(storage: &mut dyn Storage, name: &str, document: &T) -> Result<Option<String>, Error> {
    let unreadable = storage.read(name)?.filter(|bytes| T::from_bytes(name, bytes).is_err());
    let kept = unreadable.map(|bytes| keep_copy(storage, name, &bytes)).transpose()?;
    storage.write(name, &document.to_bytes()?)?;
    Ok(kept)
}

/// Moves a file out of the way without losing it, and returns its new place. This is for a file that looks whole
/// but that its game cannot use.
///
/// # Errors
/// If a file cannot be read or written.
pub fn discard(storage: &mut dyn Storage, name: &str) -> Result<Option<String>, Error> {
    let Some(bytes) = storage.read(name)? else { return Ok(None) };
    let kept = keep_copy(storage, name, &bytes)?;
    storage.remove(name)?;
    Ok(Some(kept))
}

/// Writes `bytes` under the first free name of the form `NAME.kept-N`, and returns its place.
pub(crate) fn keep_copy(storage: &mut dyn Storage, name: &str, bytes: &[u8]) -> Result<String, Error> {
    let mut number = 1;
    loop {
        let copy = format!("{name}.kept-{number}");
        if storage.read(&copy)?.is_none() {
            storage.write(&copy, bytes)?;
            return Ok(storage.locate(&copy));
        }
        number += 1;
    }
}
