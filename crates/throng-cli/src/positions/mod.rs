//! Positions files: CSV with columns `x`, `y` and perhaps `radius`, as people and spreadsheets save it.

mod header;
mod numbers;

use crate::failure::{Failure, excerpt};
use crate::limits::{MAX_AGENTS, Rule};
use csv::StringRecord;
use header::Header;
use numbers::Notation;
use std::path::Path;

/// One row of a positions file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) point: [f32; 2],
    pub(crate) radius: Option<f32>,
    /// Counted from 1.
    pub(crate) line: u32,
}

/// Every row, in file order, with its numbers in range. There may be none.
pub(crate) fn read(path: &Path) -> Result<Vec<Spot>, Failure> {
    let source = throng_assets::Source::disk();
    let bytes = source.bytes(path)?;
    // Only names and numbers matter, so a title in an old encoding may come out garbled.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    parse(&text).map_err(|(line, cause)| Failure::at_line(path, line, cause))
}

/// A line, and what is wrong with it.
type Fault = (usize, String);

fn parse(text: &str) -> Result<Vec<Spot>, Fault> {
    let header = Header::find(text)?;
    let mut notation = Notation::new(header.delimiter);
    for_each_row(text, &header, |row, _| {
        header.columns().filter_map(|column| row.get(column)).for_each(|cell| notation.learn(cell.trim()));
        Ok(())
    })?;

    let mut spots = Vec::new();
    for_each_row(text, &header, |row, line| {
        if row.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
            let hint =
                if header.delimiter == b',' { "; with decimal commas, put semicolons between values" } else { "" };
            return Err(format!("there are {} values, but only {} columns{hint}", row.len(), header.width));
        }
        if spots.len() == MAX_AGENTS {
            return Err(format!("there are more than {MAX_AGENTS} positions"));
        }
        let number = |name: &str, column: Option<usize>, rule: Rule| {
            let cell = column.and_then(|column| row.get(column)).map(str::trim).filter(|cell| !cell.is_empty());
            let read = |cell| {
                let checked = notation.parse(cell).and_then(|value| rule.check(value));
                checked.map_err(|rule| format!("{name} is \"{}\", but must be {rule}", excerpt(cell)))
            };
            cell.map(read).transpose()
        };
        let coordinate =
            |name, column| number(name, Some(column), Rule::Coordinate)?.ok_or_else(|| format!("{name} is missing"));
        let point = [coordinate("x", header.x)?, coordinate("y", header.y)?];
        spots.push(Spot { point, radius: number("radius", header.radius, Rule::Size)?, line: line as u32 });
        Ok(())
    })?;
    Ok(spots)
}

/// Visits the rows under the header, each with its line, but for blank ones and `#` comments.
fn for_each_row(
    text: &str,
    header: &Header,
    mut visit: impl FnMut(&StringRecord, usize) -> Result<(), String>,
) -> Result<(), Fault> {
    let body = &text[header.body_offset..];
    let (mut reader, mut row) = (csv_reader(body, header.delimiter), StringRecord::new());
    loop {
        // The reader passes over empty lines without counting them towards a row's position.
        let empty_lines = body.bytes().skip(reader.position().byte() as usize).take_while(|&byte| byte == b'\n');
        let line = header.lines_above_body + reader.position().line() as usize + empty_lines.count();
        if !reader.read_record(&mut row).map_err(|error| (line, error.to_string()))? {
            return Ok(());
        }
        // Without its space, a `#` begins a spreadsheet's error, such as `#N/A`, and that row must not just vanish.
        if row.iter().any(|cell| !cell.trim().is_empty()) && !row[0].starts_with("# ") {
            visit(&row, line).map_err(|cause| (line, cause))?;
        }
    }
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// A positions file, with digits enough to read back the same bits.
pub(crate) fn to_csv(discs: impl Iterator<Item = ([f32; 2], f32)>) -> String {
    use std::fmt::Write;
    let mut text = String::from("x,y,radius\n");
    discs.for_each(|([x, y], radius)| _ = writeln!(text, "{x},{y},{radius}"));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn discs(text: &str) -> Vec<([f32; 2], Option<f32>)> {
        parse(text).unwrap().into_iter().map(|spot| (spot.point, spot.radius)).collect()
    }

    #[test]
    fn files_as_people_save_them_read_like_the_clean_one() {
        for text in [
            "x,y,radius\n1234.5,-2,8\n0.25,1.125,\n",
            "x;y;radius\n1234,5;-2;8\n0,25;1,125;\n",
            "x;y;radius\n1.234,5;-2;8\n0,25;1,125\n",
            "Radius\tname\tY\t X \n8\tBob, Jr\t\u{2212}2\t1234,5\n\t\t1,125\t0,25",
            "Wave 3; \"start, of it\n,,\n\nX (px),Y (px),R,\n\n1.2345e3, -2 ,+8,\n,,\n# late\n.25,1.125,,\n\n",
            "\"x\",\"y\",\"radius\"\n\"1,234.5\",\"-2\",\"8\"\n\"0.25\",\"1.125\",\"\"\n",
            "sep=|\nx|y|radius\n1 234,5|-2|8\n0,25|1,125\n",
            "1234.5,-2,8\n0.25,1.125\n",
        ] {
            assert_eq!(discs(text), [([1234.5, -2.0], Some(8.0)), ([0.25, 1.125], None)], "{text}");
        }
        assert_eq!(discs("x;y\n1,125;2\n"), [([1.125, 2.0], None)]);
    }

    #[test]
    fn faults_name_the_line_and_the_cause() {
        for (text, line, cause) in [
            ("", 1, "no header"),
            ("east,north\n1,2\n", 1, "no header"),
            ("title\n\nx,y\n1,2\n\n\n3,oops\n", 7, "y is \"oops\""),
            ("x,y\n1,2\n#N/A,2\n", 3, "x is \"#N/A\""),
            ("x,y\nNaN,2\n", 2, "x is \"NaN\""),
            ("x,y\n1e10,2\n", 2, "between -1e9 and 1e9"),
            ("x,y,radius\n1,2,-3\n", 2, "radius is \"-3\""),
            ("x,y\n1,2\n3\n", 3, "y is missing"),
            ("x,y\n1,5,2,5\n", 2, "semicolons"),
            ("x,y,raduis\n1,2,3\n", 1, "raduis"),
            ("x,y,X\n1,2,3\n", 1, "two columns"),
            ("x\ty\n1,234\t5\n", 2, "thousands"),
            ("x;y\n1,5;2\n1.234;2\n", 3, "decimal comma"),
        ] {
            let fault = parse(text).unwrap_err();
            assert!(fault.0 == line && fault.1.contains(cause), "{text:?} gives {fault:?}");
        }
    }

    #[test]
    fn what_is_written_reads_back_to_the_bit() {
        let mut random = throng::random::Random::new(3);
        let mut number = || random.between(-1.0, 1.0) * 10_f32.powi(random.below(20) as i32 - 10);
        let written: Vec<_> = (0..1000).map(|_| ([number(), number()], number().abs())).collect();
        let read = discs(&to_csv(written.iter().copied()));
        assert!(read.into_iter().eq(written.into_iter().map(|(point, radius)| (point, Some(radius)))));
    }
}
