//! Storage in a folder on disk.

use super::Storage;
use crate::Error;
use std::cell::Cell;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// A folder of the player's files. It is made when first written to.
pub struct Folder {
    path: PathBuf,
    /// The thread of the latest [`Storage::write_behind`]. All else waits for it, which keeps writes in order.
    writer: Cell<Option<JoinHandle<Result<(), Error>>>>,
    /// What such a thread met, until [`Storage::flush`] reports it.
    failure: Cell<Option<Error>>,
}

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), writer: Cell::default(), failure: Cell::default() }
    }

    /// `throng` in the user's data folder, if the system names one.
    pub fn for_user() -> Option<Self> {
        dirs::data_dir().map(|folder| Self::new(folder.join("throng")))
    }

    fn wait(&self) {
        let ended = self.writer.take().map(JoinHandle::join);
        if let Some(Err(cause)) = ended.map(|ended| ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
            self.failure.set(Some(cause));
        }
    }

    fn unless_absent<T>(&self, name: &str, result: io::Result<T>) -> Result<Option<T>, Error> {
        match result {
            // Windows also says "not found" where a file stands in the folder's place.
            Err(cause) if cause.kind() == ErrorKind::NotFound && !self.path.is_file() => Ok(None),
            result => result.map(Some).map_err(|cause| Error::in_file(self.locate(name), cause)),
        }
    }
}

fn write_in(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::in_file(folder.display(), cause))?;
    Ok(throng_assets::write_atomically(folder.join(name), bytes)?)
}

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.wait();
        self.unless_absent(name, fs::read(self.path.join(name)))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.wait();
        write_in(&self.path, name, bytes)
    }

    fn write_behind(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<(), Error> {
        self.wait();
        let folder = self.path.clone();
        let write = move || files.iter().try_for_each(|(name, bytes)| write_in(&folder, name, bytes));
        let writer = thread::Builder::new().spawn(write).map_err(|cause| Error::in_file(self.path.display(), cause))?;
        self.writer.set(Some(writer));
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.wait();
        self.failure.take().map_or(Ok(()), Err)
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.wait();
        self.unless_absent(name, fs::remove_file(self.path.join(name))).map(drop)
    }

    fn locate(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.wait();
    }
}
