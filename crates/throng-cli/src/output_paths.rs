//! The files that a command is asked to write.

use crate::failure::Failure;
use same_file::Handle;
use std::path::{Path, PathBuf};

/// Symbolic links followed in a row before they count as a loop.
const MAX_LINKS: usize = 40;

/// Finds now what would otherwise spoil a long run at its end: an output that cannot be made, or one that would
/// replace another output or an input. Each input comes with the words for what it is.
pub(crate) fn check(outputs: &[&Option<PathBuf>], inputs: &[(PathBuf, &str)]) -> Result<(), Failure> {
    let outputs: Vec<_> = outputs.iter().copied().flatten().collect();
    for (place, &path) in outputs.iter().enumerate() {
        let cause = if path.is_dir() {
            "it is a folder".into()
        } else if !path.exists() && destination(path).is_none() {
            "its folder does not exist".into()
        } else if let Some(other) = outputs[..place].iter().find(|other| is_same(path, other)) {
            format!("two outputs would go to this file; the other is {}", other.display())
        } else if let Some((input, what)) = inputs.iter().find(|(input, _)| is_same(path, input)) {
            format!("it is {what}, {}", input.display())
        } else if handle(path).is_some_and(|file| Handle::stdout().is_ok_and(|report| report == file)) {
            "the report on standard output goes to this file too".into()
        } else {
            continue;
        };
        return Err(Failure::in_file(path, format_args!("cannot be written: {cause}")));
    }
    Ok(())
}

/// Whether two paths lead to one file, through whatever links. The file need not exist yet.
fn is_same(a: &Path, b: &Path) -> bool {
    match (handle(a), handle(b)) {
        (Some(a), Some(b)) => a == b,
        _ => a == b || destination(a).is_some_and(|a| Some(a) == destination(b)),
    }
}

/// Only for plain files, since opening a pipe waits for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Where writing to `path` makes a file, spelt in one way. `None` if there is no such folder.
fn destination(path: &Path) -> Option<PathBuf> {
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    let path = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last()?;
    let folder = path.with_file_name(".").canonicalize().ok().filter(|folder| folder.is_dir())?;
    let name = path.file_name()?;
    // The usual file systems of Windows and macOS take no notice of case.
    Some(if cfg!(any(windows, target_os = "macos")) {
        folder.join(name.to_string_lossy().to_lowercase())
    } else {
        folder.join(name)
    })
}
