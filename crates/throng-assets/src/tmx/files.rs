//! Opens the files that a map is made of, whether they are XML or JSON.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::json;
use crate::element::Element;
use crate::error::{Error, Place};
use crate::{Image, Source, xml};

pub(super) struct Files<'a> {
    source: &'a Source,
    map: &'a Path,
    /// All but the map.
    pub(super) opened: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a Source, map: &'a Path) -> Self {
        Self { source, map, opened: BTreeSet::new() }
    }

    /// The text of a tileset or a template.
    pub(super) fn text(&mut self, path: &Path) -> Result<String, Error> {
        self.opened.insert(path.to_owned());
        self.source.text(path).map_err(|error| error.needed_by(self.map))
    }

    pub(super) fn image_size(&mut self, path: &Path) -> Result<[u32; 2], Error> {
        self.opened.insert(path.to_owned());
        Image::size_in(self.source, path).map_err(|error| error.needed_by(self.map))
    }
}

/// `root` is `map`, `tileset` or `template`.
pub(super) fn parse<'a>(path: &'a Path, text: &'a str, root: &'a str) -> Result<Element<'a>, Error> {
    let file = Place::file(path);
    if is_json(path, text) { json::parse(file, text, root) } else { xml::parse(file, text, root) }
}

/// Goes by how the file starts. If that is damaged, the extension chooses the reader that will say so.
fn is_json(path: &Path, text: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    match text.trim_start().as_bytes() {
        [b'{', ..] => true,
        [b'<', b'?' | b'!' | b'a'..=b'z', ..] => false,
        _ => ["tmj", "tsj", "tj", "json"].iter().any(|json| extension.eq_ignore_ascii_case(json)),
    }
}

/// The file that an attribute names, beside the file that has the element.
pub(super) fn named_path(element: &Element, attribute: &str) -> Option<PathBuf> {
    // Files written on Windows may name others with backslashes, which only Windows reads as separators.
    Some(element.place.path.with_file_name(element.filled(attribute)?.replace('\\', "/")))
}
