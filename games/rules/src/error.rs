//! What can go wrong round a game.

/// Why a game could not start, go on, or use a file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The library refused something.
    #[error(transparent)]
    Library(#[from] throng::Error),
    /// A file cannot be read or written, or does not hold what it should.
    #[error("{file}: {cause}")]
    File {
        /// Where the file is.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A name, a number or a game's data makes no sense, for the reason given.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// An error that names a file.
    pub fn in_file(file: impl ToString, cause: impl ToString) -> Self {
        Self::File { file: file.to_string(), cause: cause.to_string() }
    }
}

impl From<throng_assets::Error> for Error {
    fn from(error: throng_assets::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
