//! Feeds screened files to `tiled`, and puts a file and a line on its errors, which have neither.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use super::screen::{Extracted, screen};
use crate::Source;
use crate::error::{Error, Place};

/// The file that `tiled` read from last, and the line that it has got to.
type Cursor = RefCell<(Rc<Path>, usize)>;

/// Parses a map whose text is `text`, with the tilesets and templates that it names.
pub(super) fn parse(source: &Source, path: &Path, text: &str) -> Result<(tiled::Map, Extracted), Error> {
    let mut extracted = Extracted::default();
    let screened = screen(Place::file(path), text, "map", &mut extracted)?;
    let cursor = RefCell::new((Rc::from(path), 1));
    let files = Files { source, map_path: path, map: Some(screened), extracted: &mut extracted, cursor: &cursor };
    let parsed = tiled::Loader::with_reader(files).load_tmx_map(path);
    let (file, line) = cursor.into_inner();
    let place = Place::file(&file).at(line);
    match parsed {
        Ok(map) => Ok((map, extracted)),
        Err(tiled::Error::ResourceLoadingError { err, .. }) => {
            Err(err.downcast::<Error>().map_or_else(|other| place.invalid(other), |error| *error))
        }
        // After any fault in an embedded tileset, `tiled` tries it as an external one and reports only that.
        Err(tiled::Error::MalformedAttributes(cause)) if cause == "Missing attribute: source" => {
            Err(place.invalid("an attribute in the tileset is missing or has a bad value"))
        }
        Err(error) => Err(place.invalid(error)),
    }
}

struct Files<'a> {
    source: &'a Source,
    map_path: &'a Path,
    /// The screened map, which is the first file that `tiled` asks for.
    map: Option<String>,
    extracted: &'a mut Extracted,
    cursor: &'a Cursor,
}

impl Files<'_> {
    fn named_file(&mut self, path: &Path) -> Result<String, Error> {
        let text = self.source.text(path).map_err(|error| error.needed_by(self.map_path))?;
        self.extracted.files.insert(path.to_owned());
        // `tiled` does not say which it wants. It refuses the file itself if this is the other.
        let is_template = text.contains("<template") || path.extension().is_some_and(|end| end == "tx" || end == "tj");
        screen(Place::file(path), &text, if is_template { "template" } else { "tileset" }, self.extracted)
    }
}

impl<'a> tiled::ResourceReader for Files<'a> {
    type Resource = Lines<'a>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Lines<'a>, Error> {
        let text = match self.map.take() {
            Some(map) => map,
            None => self.named_file(path)?,
        };
        Ok(Lines { path: path.into(), text, position: 0, line: 1, cursor: self.cursor })
    }
}

/// Gives out no more than a line at a time, so that the last one given is where the parser is.
struct Lines<'a> {
    path: Rc<Path>,
    text: String,
    position: usize,
    line: usize,
    cursor: &'a Cursor,
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        *self.cursor.borrow_mut() = (Rc::clone(&self.path), self.line);
        let rest = &self.text.as_bytes()[self.position..];
        let mut piece = &rest[..rest.len().min(buffer.len())];
        if let Some(end) = piece.iter().position(|&byte| byte == b'\n') {
            piece = &piece[..=end];
            self.line += 1;
        }
        self.position += piece.len();
        piece.read(buffer)
    }
}
