//! A positions file as a table: its header, which gives the delimiter and the columns, and its rows.

use super::Fault;
use crate::failure::likely_meant;
use csv::{ReaderBuilder, StringRecord};

/// The comma is last, since with any of the others it may be a decimal mark.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// A title may take this many lines.
const MAX_LINES_ABOVE: usize = 100;

pub(super) struct Table<'a> {
    pub(super) delimiter: u8,
    /// The places of x, y and the radius.
    columns: [Option<usize>; 3],
    /// Columns in all.
    width: usize,
    body: &'a str,
    lines_above_body: usize,
}

impl<'a> Table<'a> {
    /// The header is the first line that names x and y. With none, the first line must be two or three numbers.
    pub(super) fn new(text: &'a str) -> Result<Self, Fault> {
        let mut body = text;
        for (line, number) in text.split_inclusive('\n').take(MAX_LINES_ABOVE).zip(1..) {
            body = &body[line.len()..];
            for (delimiter, names) in splits(line) {
                if let Some(columns) = find_columns(&names).map_err(|cause| (number, cause))? {
                    return Ok(Self { delimiter, columns, width: names.len(), body, lines_above_body: number });
                }
            }
        }
        let is_number = |cell: &str| cell.trim().replace(',', ".").parse::<f32>().is_ok();
        let (delimiter, cells) = splits(text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default())
            .find(|(_, cells)| (2..=3).contains(&cells.len()) && cells.iter().all(is_number))
            .ok_or((1, "there is no header that names the columns x and y".into()))?;
        Ok(Self { delimiter, columns: [0, 1, 2].map(Some), width: cells.len(), body: text, lines_above_body: 0 })
    }

    /// A row's x, y and radius, where they are not empty.
    pub(super) fn cells<'r>(&self, row: &'r StringRecord) -> [Option<&'r str>; 3] {
        self.columns.map(|column| row.get(column?).map(str::trim).filter(|cell| !cell.is_empty()))
    }

    pub(super) fn has_other_columns(&self) -> bool {
        self.width > self.columns.iter().flatten().count()
    }

    /// Visits the rows, each with its line, but for blank ones and comments.
    pub(super) fn for_each_row(
        &self,
        mut visit: impl FnMut(&StringRecord, usize) -> Result<(), String>,
    ) -> Result<(), Fault> {
        let (mut reader, mut row) = (csv_reader(self.body, self.delimiter), StringRecord::new());
        let is_filled = |cell: &str| !cell.trim().is_empty();
        loop {
            // The reader passes over empty lines without counting them towards a row's position.
            let start = reader.position().byte() as usize;
            let empty_lines = self.body.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
            let line = self.lines_above_body + reader.position().line() as usize + empty_lines;
            if !reader.read_record(&mut row).map_err(|error| (line, error.to_string()))? {
                return Ok(());
            }
            let written = self.body[start..reader.position().byte() as usize].trim();
            if written.contains('\n') && written.matches('"').count() % 2 == 1 {
                return Err((line, "a quotation mark is never closed, and takes in the rows below".into()));
            }
            // Without its space, a `#` begins a spreadsheet's error, such as `#N/A`, and that row must not just vanish.
            if !row.iter().any(is_filled) || row[0].starts_with("# ") {
                continue;
            }
            if row.iter().skip(self.width).any(is_filled) {
                let (values, width) = (row.len(), self.width);
                let hint =
                    if self.delimiter == b',' { "; with decimal commas, put semicolons between values" } else { "" };
                return Err((line, format!("there are {values} values, but only {width} columns{hint}")));
            }
            visit(&row, line).map_err(|cause| (line, cause))?;
        }
    }
}

/// The places of x, y and the radius, if the first two are there.
fn find_columns(header: &StringRecord) -> Result<Option<[Option<usize>; 3]>, String> {
    // A unit may follow a name, as in `x (px)`.
    let name = |cell: &str| cell.split(['(', '[']).next().unwrap_or_default().trim().to_lowercase();
    let names: Vec<String> = header.iter().map(name).collect();
    let count = |wanted: &str| names.iter().filter(|&name| name == wanted).count();
    if count("x") == 0 || count("y") == 0 {
        return Ok(None);
    }
    // Beside `g` and `b`, `r` is red.
    let radius = if count("radius") > 0 || count("g").min(count("b")) > 0 { "radius" } else { "r" };
    if let Some(name) = ["x", "y", radius].into_iter().find(|name| count(name) > 1) {
        return Err(format!("two columns are called {name}"));
    }
    // Other columns are passed over, so a misspelt radius would be lost without a word.
    if let (0, Some(name)) = (count(radius), names.iter().find(|name| likely_meant(name, &["radius"]).is_some())) {
        return Err(format!("unknown column `{name}`; did you mean `radius`?"));
    }
    Ok(Some(["x", "y", radius].map(|wanted| names.iter().position(|name| name == wanted))))
}

/// A line's cells by each delimiter.
fn splits(line: &str) -> impl Iterator<Item = (u8, StringRecord)> {
    DELIMITERS.into_iter().filter_map(|by| Some((by, csv_reader(line, by).into_records().next()?.ok()?)))
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}
