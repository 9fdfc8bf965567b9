//! Positions files: CSV with columns `x`, `y` and perhaps `radius`, as people and spreadsheets save it.

mod numbers;
mod table;

use crate::failure::{Failure, excerpt};
use crate::limits::{MAX_AGENTS, Rule};
use numbers::Notation;
use std::path::Path;
use table::Table;

/// What spreadsheets call a row that sums up the others.
const TOTAL_LABELS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
/// These may as well describe an agent, so they count only on a row that has the mean of those above.
const AVERAGE_LABELS: [&str; 2] = ["average", "mean"];
/// With fewer rows above it, a last row may well be their sum by chance.
const LEAST_ROWS_SUMMED: usize = 8;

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
    let (table, mut notation) = (Table::new(text)?, Notation::default());
    table.for_each_row(|row, _| {
        (0..).zip(table.cells(row)).for_each(|(column, cell)| notation.learn(column, cell.unwrap_or_default()));
        Ok(())
    })?;

    let (mut spots, mut sums) = (Vec::<Spot>::new(), [0.0; 2]);
    table.for_each_row(|row, line| {
        if spots.len() == MAX_AGENTS {
            return Err(format!("there are more than {MAX_AGENTS} positions"));
        }
        let refuse_label = |known: &[&str]| {
            let mut labels = row.iter().map(|cell| cell.trim().trim_end_matches(':'));
            let label = labels.find(|label| known.iter().any(|known| label.eq_ignore_ascii_case(known)));
            label.map_or(Ok(()), |label| Err(format!("the row \"{label}\" sums up others; remove it")))
        };
        refuse_label(&TOTAL_LABELS)?;
        let number = |name: &str, cell: Option<&str>, rule: Rule| {
            let cell = cell.ok_or_else(|| format!("{name} is missing"))?;
            let checked = notation.read(cell, table.delimiter).and_then(|value| rule.check(value));
            checked.map_err(|rule| format!("{name} is \"{}\", but must be {rule}", excerpt(cell)))
        };
        let [x, y, radius] = table.cells(row);
        let point = [number("x", x, Rule::Coordinate)?, number("y", y, Rule::Coordinate)?];
        let radius = radius.map(|_| number("radius", radius, Rule::Size)).transpose()?;
        // Half a unit allows for a mean that is shown rounded.
        let is_mean = |axis: usize| (f64::from(point[axis]) - sums[axis] / spots.len() as f64).abs() <= 0.5;
        if spots.len() > 1 && is_mean(0) && is_mean(1) {
            refuse_label(&AVERAGE_LABELS)?;
        }
        sums = [0, 1].map(|axis| sums[axis] + f64::from(point[axis]));
        spots.push(Spot { point, radius, line: line as u32 });
        Ok(())
    })?;
    match spots.split_last() {
        Some((last, above)) if table.has_other_columns() && is_total(last, above) => {
            Err((last.line as usize, "this row is the sum of those above, and is no position; remove it".into()))
        }
        _ => Ok(spots),
    }
}

/// Finds a total under a label in any language.
fn is_total(last: &Spot, above: &[Spot]) -> bool {
    let is_sum = |axis: usize| {
        let sum: f64 = above.iter().map(|spot| f64::from(spot.point[axis])).sum();
        (f64::from(last.point[axis]) - sum).abs() < sum.abs() * 1e-4
    };
    above.len() >= LEAST_ROWS_SUMMED && is_sum(0) && is_sum(1)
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
        for text in ["x;y\n1,125;2\n", "x,y\n1.125,2\n", "x;y\n1.125;2.0\n", "x,y,r,g,b\n1.125,2,255,0,0\n"] {
            assert_eq!(discs(text), [([1.125, 2.0], None)], "{text}");
        }
        assert_eq!(discs("x;y\n1.234,5;2.210\n"), [([1234.5, 2210.0], None)]);
        assert_eq!(discs("x;y\n412.375;1\n1500;2\n"), [([412.375, 1.0], None), ([1500.0, 2.0], None)]);
        assert_eq!(discs("x,y,skill\n1,2,good\n3,4,poor\n9,9,average\n").len(), 3);
        assert_eq!(discs("x,y,note\n1,2,\"two\nlines\"\n3,4,6\" wide\n").len(), 2);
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
            ("x;y\n412,375;96,125\n817;2.210\n", 3, "y is \"2.210\""),
            ("x;y\n817;2.210\n", 2, "thousands"),
            ("x;y\n1500;2.210\n", 2, "thousands"),
            ("x,y\n1.5,12 34\n", 2, "y is \"12 34\""),
            ("name,x,y\nAl,1,2\nBo,3,4\nTotal,4,6\n", 4, "\"Total\""),
            ("name,x,y\nAl,1,2\nBo,3,5\nAverage:,2,3.5\n", 4, "\"Average\""),
            (&format!("name;x;y\n{}Summe;12;24\n", "a;1,5;3\n".repeat(8)), 10, "sum of those above"),
            ("x,y,name\n1,2,\"Al\n3,4,Bo\n", 2, "never closed"),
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
