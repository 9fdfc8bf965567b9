//! Storage in a folder on disk.

use super::Storage;
use crate::Error;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

/// A folder of the player's files. It is made when first written to.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// `throng` in the user's data folder, if the system names one.
    pub fn for_user() -> Option<Self> {
        dirs::data_dir().map(|folder| Self(folder.join("throng")))
    }

    fn unless_absent<T>(&self, name: &str, result: io::Result<T>) -> Result<Option<T>, Error> {
        match result {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|cause| Error::in_file(self.locate(name), cause)),
        }
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.unless_absent(name, fs::read(self.0.join(name)))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::create_dir_all(&self.0).map_err(|cause| Error::in_file(self.0.display(), cause))?;
        Ok(throng_assets::write_atomically(self.0.join(name), bytes)?)
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.unless_absent(name, fs::remove_file(self.0.join(name))).map(drop)
    }

    fn locate(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}
