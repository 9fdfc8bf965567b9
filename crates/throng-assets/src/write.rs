//! Writing a file so that a crash never leaves half of it.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::{Error, Place};

/// How the name of a file starts until it takes its place.
const TEMPORARY_PREFIX: &str = ".throng-unfinished-";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces the file at `path` with `bytes`, whole or not at all. A link is followed, and an old file's permissions
/// are kept. A pipe or a device is written to directly.
///
/// On Linux the new file has no name until it is whole, so a program that is killed leaves nothing behind. Where the
/// system has no such files it leaves a hidden one, which the next write in that folder removes.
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
    let target = follow_links(path)?;
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let write = Replacement { folder, target: &target, bytes, old };
    #[cfg(target_os = "linux")]
    write.unnamed().unwrap_or_else(|| write.named())?;
    #[cfg(not(target_os = "linux"))]
    write.named()?;
    // Makes the new name outlast a power cut. Windows cannot sync a folder, and the file is whole either way.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The file that `path` leads to, which need not be there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.set_file_name(next);
    }
    Err(io::Error::other("its links lead round in a ring"))
}

/// On Windows a virus scanner or an indexer may hold either file for a moment, so it tries for half a second.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    /// Windows's codes for access denied and for a sharing violation.
    const HELD: [i32; 2] = [5, 32];
    let is_held = |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD.contains(&code));
    for doublings in 0..9 {
        match fs::rename(from, to) {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    fs::rename(from, to)
}

/// Whether no program is writing this temporary file.
#[cfg(not(windows))]
fn is_unused(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

#[cfg(windows)]
fn is_unused(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    File::options().read(true).share_mode(0).open(path).is_ok()
}

struct Replacement<'a> {
    folder: &'a Path,
    target: &'a Path,
    bytes: &'a [u8],
    old: Option<Metadata>,
}

impl Replacement<'_> {
    /// `None` if the file system has no unnamed files, or `/proc` is not there to name one by.
    #[cfg(target_os = "linux")]
    fn unnamed(&self) -> Option<io::Result<()>> {
        use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
        use std::os::fd::AsRawFd;

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(self.folder, flags, 0o666.into()).ok()?);
        if let Err(error) = self.fill(&file) {
            return Some(Err(error));
        }
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if link(self.target).is_ok() {
            return Some(Ok(()));
        }
        // A link cannot replace a file, so the whole file has a temporary name between two system calls.
        Some(self.temporary(link).ok()?.persist(self.target).map_err(Into::into))
    }

    fn named(&self) -> io::Result<()> {
        // Opened here, since tempfile would make it private to its owner and put its own name in errors.
        let mut temporary = self.temporary(|name| File::create_new(name))?;
        self.fill(temporary.as_file())?;
        // On Windows, tempfile's own rename cannot replace a file that is being read.
        rename(temporary.path(), self.target)?;
        temporary.disable_cleanup(true);
        Ok(())
    }

    fn fill(&self, mut file: &File) -> io::Result<()> {
        // Marks it as in use. Where there are no locks, nothing is ever taken for abandoned. On Windows a lock would
        // keep out readers once the file has its name, and being open is mark enough.
        #[cfg(not(windows))]
        let _ = file.try_lock();
        if let Some(old) = &self.old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(self.bytes)?;
        file.sync_all()
    }

    /// Makes a file under a temporary name, after removing those that killed programs have left.
    fn temporary<F>(&self, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
        for entry in fs::read_dir(self.folder).into_iter().flatten().flatten() {
            // An empty one may have been made just now, and not be locked yet.
            if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
                && entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
                && is_unused(&entry.path())
            {
                _ = fs::remove_file(entry.path());
            }
        }
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(self.folder, make)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_write_removes_what_was_abandoned_and_not_what_is_being_written() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, busy] = ["dead", "busy"].map(|end| folder.path().join(format!("{TEMPORARY_PREFIX}{end}")));
        let target = folder.path().join("save");
        let write = Replacement { folder: folder.path(), target: &target, bytes: b"whole", old: None };
        fs::write(&abandoned, "half").unwrap();
        let being_written = File::create_new(&busy).unwrap();
        write.fill(&being_written).unwrap();

        write.named().unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"whole");
        assert_eq!((abandoned.exists(), busy.exists(), fs::read_dir(&folder).unwrap().count()), (false, true, 2));
    }
}
