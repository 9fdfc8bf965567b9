//! Why a command stopped. Every failure is one message on standard error and exit status 2.

use std::fmt::{self, Display};
use std::path::Path;

/// Prints as `path: line 7: cause`, with the file and the line where there are any.
#[derive(Debug, PartialEq)]
pub(crate) struct Failure(String);

impl Failure {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self::in_file(path, format_args!("line {line}: {cause}"))
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl From<throng::Error> for Failure {
    fn from(error: throng::Error) -> Self {
        Self::new(error)
    }
}

impl From<throng_assets::Error> for Failure {
    fn from(error: throng_assets::Error) -> Self {
        Self::new(error)
    }
}

/// Text from a file, fit for a one-line message: a damaged file can hold anything.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    let shown = text.chars().take(MAX_CHARACTERS).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain(text.chars().nth(MAX_CHARACTERS).map(|_| '…')).collect()
}

/// The name that `word` is most likely a misspelling of.
pub(crate) fn likely_meant<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let by_distance = names.iter().map(|&name| (strsim::damerau_levenshtein(&word, name), name));
    by_distance.filter(|(distance, name)| *distance <= name.len() / 3).min().map(|(_, name)| name)
}
