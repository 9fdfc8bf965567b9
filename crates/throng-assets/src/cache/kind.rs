//! Tells what a file holds.

use std::path::Path;

use crate::Source;
use crate::error::{Error, ErrorKind, Place};
use crate::font::BINARY_MAGIC;
use crate::image::PNG_MAGIC;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Image,
    Font,
    TiledMap,
    GridMap,
}

impl FileKind {
    /// Goes by how the file starts, since fonts are named `.fnt`, `.txt`, `.xml` or `.bin`. If that is damaged, the
    /// extension chooses the reader that will say so.
    pub(super) fn of(source: &Source, path: &Path) -> Result<Self, Error> {
        const START_BYTES: usize = 4096;
        let (file, bytes) = (Place::file(path), source.bytes(path)?);
        let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(START_BYTES)]).0;
        let first_word = start.split_whitespace().next().unwrap_or_default();
        let is_xml = first_word.starts_with('<');
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (first_word, extension.as_str()) {
            _ if bytes.starts_with(PNG_MAGIC) => Self::Image,
            _ if bytes.starts_with(BINARY_MAGIC) => Self::Font,
            _ if is_xml && start.contains("<map") => Self::TiledMap,
            _ if is_xml && start.contains("<font") => Self::Font,
            (_, "tsx" | "tx" | "tsj" | "tj") => {
                return Err(
                    file.error(ErrorKind::Unsupported, "a tileset or a template is read through a map that uses it")
                );
            }
            _ if first_word.starts_with('{') && (extension == "fnt" || start.contains("\"chars\":")) => Self::Font,
            _ if first_word.starts_with('{') => Self::TiledMap,
            ("", _) => return Err(file.invalid("the file is empty")),
            ("info" | "common", _) | (_, "fnt") => Self::Font,
            ("type", _) | (_, "map") => Self::GridMap,
            (_, "tmx" | "tmj") => Self::TiledMap,
            (_, "png") => Self::Image,
            _ => {
                let cause =
                    "this is not a Tiled map (.tmx or .tmj), a Moving AI map (.map), a BMFont font or a PNG image";
                return Err(file.error(ErrorKind::Unsupported, cause));
            }
        })
    }
}
