//! Finds a positions file's header, and with it the delimiter and the columns.

use super::{Fault, csv_reader};
use crate::failure::likely_meant;

/// The comma is last, since with any of the others it may be a decimal mark.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// A title may take this many lines.
const MAX_LINES_ABOVE: usize = 100;

pub(super) struct Header {
    pub(super) delimiter: u8,
    /// Columns in all.
    pub(super) width: usize,
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) radius: Option<usize>,
    /// Where the rows begin, in bytes.
    pub(super) body_offset: usize,
    pub(super) lines_above_body: usize,
}

impl Header {
    pub(super) fn find(text: &str) -> Result<Self, Fault> {
        let mut body_offset = 0;
        for (line, number) in text.split_inclusive('\n').take(MAX_LINES_ABOVE).zip(1..) {
            body_offset += line.len();
            for delimiter in DELIMITERS {
                if let Some(header) = Self::from_names(line, delimiter).map_err(|cause| (number, cause))? {
                    return Ok(Self { body_offset, lines_above_body: number, ..header });
                }
            }
        }
        let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let bare = DELIMITERS.into_iter().find_map(|delimiter| Self::from_numbers(first_line, delimiter));
        bare.ok_or((1, "there is no header that names the columns x and y".into()))
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        [self.x, self.y].into_iter().chain(self.radius)
    }

    fn from_names(line: &str, delimiter: u8) -> Result<Option<Self>, String> {
        // A unit may follow a name, as in `x (px)`.
        let name = |cell: &String| cell.split(['(', '[']).next().unwrap_or_default().trim().to_lowercase();
        let names: Vec<String> = cells(line, delimiter).iter().map(name).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let (Some(x), Some(y)) = (column("x"), column("y")) else { return Ok(None) };
        let radius = column("radius").or(column("r"));

        let is_repeated = |wanted: &&str| names.iter().filter(|name| name == wanted).count() > 1;
        if let Some(name) = ["x", "y", "radius"].into_iter().find(is_repeated) {
            return Err(format!("two columns are called {name}"));
        }
        // Other columns are passed over, so a misspelt radius would be lost without a word.
        if let (None, Some(name)) = (radius, names.iter().find(|name| likely_meant(name, &["radius"]).is_some())) {
            return Err(format!("unknown column `{name}`; did you mean `radius`?"));
        }
        Ok(Some(Self { delimiter, width: names.len(), x, y, radius, body_offset: 0, lines_above_body: 0 }))
    }

    /// A file with no header, whose first line is two or three numbers.
    fn from_numbers(line: &str, delimiter: u8) -> Option<Self> {
        let cells = cells(line, delimiter);
        let is_number = |cell: &String| cell.trim().replace(',', ".").parse::<f32>().is_ok();
        let (width, radius) = (cells.len(), (cells.len() == 3).then_some(2));
        let header = Self { delimiter, width, x: 0, y: 1, radius, body_offset: 0, lines_above_body: 0 };
        ((2..=3).contains(&width) && cells.iter().all(is_number)).then_some(header)
    }
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let row = csv_reader(line, delimiter).into_records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(String::from).collect()
}
