//! The error that every reader and writer returns.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// What sort of fault an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or something asked for by name in it, is not there.
    Missing,
    /// The system would not read or write the file.
    Io,
    /// The file is not what its format says, or a value given with it makes no sense.
    Invalid,
    /// The file is sound, but of a kind that Throng does not read.
    Unsupported,
    /// The file, or what it unpacks to, is over a limit.
    TooLarge,
}

/// Why a file could not be used. It prints as `path: line 7: cause`, with the line where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", on_one_line(.path.display()), .line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct Error {
    kind: ErrorKind,
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl Error {
    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the file and the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Says which map or font named the file, since the user may never have heard of it.
    pub(crate) fn needed_by(mut self, owner: &Path) -> Self {
        self.cause = format!("{}; {} needs it", self.cause, on_one_line(owner.display()));
        self
    }
}

/// A file, and perhaps a line in it, that a reader has got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    pub(crate) path: &'a Path,
    pub(crate) line: Option<usize>,
}

impl<'a> Place<'a> {
    pub(crate) fn file(path: &'a Path) -> Self {
        Self { path, line: None }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The line that holds byte `offset` of the file's `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        self.at(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    pub(crate) fn error(self, kind: ErrorKind, cause: impl Display) -> Error {
        Error { kind, path: self.path.to_owned(), line: self.line, cause: on_one_line(cause) }
    }

    pub(crate) fn invalid(self, cause: impl Display) -> Error {
        self.error(ErrorKind::Invalid, cause)
    }

    pub(crate) fn too_large(self, cause: impl Display) -> Error {
        self.error(ErrorKind::TooLarge, cause)
    }

    /// `doing` completes "cannot be", as in "read".
    pub(crate) fn io(self, doing: &str, error: &io::Error) -> Error {
        let kind = if error.kind() == io::ErrorKind::NotFound { ErrorKind::Missing } else { ErrorKind::Io };
        self.error(kind, format_args!("cannot be {doing}: {error}"))
    }

    /// The library refused what was read here.
    pub(crate) fn refused(self, error: throng::Error) -> Error {
        match error {
            throng::Error::TooLarge { .. } => self.too_large(error),
            _ => self.invalid(error),
        }
    }
}

/// Parsers' messages and the paths that a damaged file names can hold line ends and terminal escapes.
fn on_one_line(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// Quotes text from a file for a message: escaped, and cut short, since a damaged file can hold anything.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
