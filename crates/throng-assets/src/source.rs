//! Where files come from: the disk, or bytes built into the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Place};

const MAX_FILE_BYTES: u64 = 512 << 20;

/// The files that readers can see. A map finds its tilesets and images, and a font its pages, in the same source.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// `None` for the disk.
    memory: Option<BTreeMap<PathBuf, Cow<'static, [u8]>>>,
}

impl Source {
    /// The file system. Relative paths start at the current folder.
    pub fn disk() -> Self {
        Self::default()
    }

    /// These files and no others, for instance from `include_bytes!` or a download.
    pub fn memory<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        Self { memory: Some(files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into())).collect()) }
    }

    /// Whether there is a file at `path`.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        match &self.memory {
            None => path.as_ref().is_file(),
            Some(files) => files.contains_key(&tidy(path.as_ref())),
        }
    }

    /// The contents of a file of up to 512 MiB.
    ///
    /// # Errors
    /// The file is not there, cannot be read, or is larger.
    pub fn bytes(&self, path: impl AsRef<Path>) -> Result<Cow<'_, [u8]>, Error> {
        let place = Place::file(path.as_ref());
        match &self.memory {
            None => read_from_disk(place).map(Cow::Owned),
            Some(files) => files
                .get(&tidy(place.path))
                .map(|bytes| Cow::Borrowed(&**bytes))
                .ok_or_else(|| place.error(ErrorKind::Missing, "cannot be read: it is not among the files in memory")),
        }
    }

    /// The contents of a text file: UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
    ///
    /// # Errors
    /// As [`bytes`](Self::bytes), or it is not such text.
    pub fn text(&self, path: impl AsRef<Path>) -> Result<String, Error> {
        let bytes = self.bytes(&path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(Place::file(path.as_ref()).at_offset(&text, offset).invalid("this is not UTF-8 text"));
        }
        Ok(text.into_owned())
    }
}

fn read_from_disk(place: Place) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(place.path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| place.io("read", &error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(place.too_large(format_args!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Resolves `.` and `..` by the text alone, so that two ways to one file compare equal.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            other => tidied.push(other),
        }
    }
    tidied
}
