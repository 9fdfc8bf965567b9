//! Writing a file so that a crash never leaves half of it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Place};

/// Replaces the file at `path` with `bytes`, whole or not at all: they go to a temporary file beside it, which is
/// synced and renamed. A link is followed, and an old file's permissions are kept. A pipe or a device is written
/// to directly.
///
/// # Errors
/// The system will not write it. An old file stays as it was.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    replace(path.as_ref(), bytes.as_ref()).map_err(|error| Place::file(path.as_ref()).io("written", &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Opened here, since tempfile would make it private to its owner and put its own name in errors.
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |path| OpenOptions::new().write(true).create_new(true).open(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    // Makes the rename outlast a power cut. Windows cannot sync a folder, and the file is whole either way.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
