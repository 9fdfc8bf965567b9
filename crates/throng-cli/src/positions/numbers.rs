//! Reads numbers with a decimal point or a decimal comma. A file has one decimal mark, and a number that does not
//! keep to it is refused.

/// These can only be marks between thousands.
const SPACERS: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

#[derive(Default)]
pub(super) struct Notation {
    /// By the first number that reads in only one way.
    has_decimal_comma: Option<bool>,
    /// Whether some number has both marks, which shows that the other one parts thousands.
    has_thousands: bool,
    columns: [Column; 3],
}

/// A spreadsheet gives a column one format, so in one that has both of these a point is a decimal mark.
#[derive(Default)]
struct Column {
    has_point: bool,
    has_unmarked_thousands: bool,
}

impl Notation {
    pub(super) fn learn(&mut self, column: usize, number: &str) {
        let column = &mut self.columns[column];
        column.has_point |= number.contains('.');
        column.has_unmarked_thousands |= number.parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() >= 1000);
        self.has_thousands |= number.contains('.') && number.contains(',');
        if self.has_decimal_comma.is_none() && number.contains(['.', ',']) {
            let [by_point, by_comma] = [('.', ','), (',', '.')].map(|marks| parse(number, marks).is_some());
            self.has_decimal_comma = (by_point != by_comma).then_some(by_comma);
        }
    }

    /// The number, or else what it must be. Spreadsheets write semicolons where the comma is the decimal mark.
    pub(super) fn read(&self, number: &str, delimiter: u8) -> Result<f32, &'static str> {
        let shows_point = self.columns.iter().any(|column| column.has_point && column.has_unmarked_thousands);
        let has_decimal_comma = self.has_decimal_comma.unwrap_or(delimiter == b';' && !shows_point);
        let marks = if has_decimal_comma { (',', '.') } else { ('.', ',') };
        if !number.contains(marks.1) {
            return parse(number, marks).ok_or("a number");
        }
        parse(number, marks).filter(|_| self.has_thousands).ok_or(match (self.has_decimal_comma, marks.0) {
            (Some(false), _) => "a number, with a decimal point if any, like the others",
            (Some(true), _) => "a number, with a decimal comma if any, like the others",
            (None, '.') => "written with a decimal point, since that comma could also mark thousands",
            (None, _) => "written with a decimal comma, since among semicolons that point could also mark thousands",
        })
    }
}

fn parse(number: &str, (decimal, thousands): (char, char)) -> Option<f32> {
    if let ('.', Ok(plain)) = (decimal, number.parse()) {
        return Some(plain);
    }
    let number = number.replace('\u{2212}', "-");
    let (whole, fraction) = number.split_once(decimal).unwrap_or((&number, ""));
    let groups = Vec::from_iter(whole.split(|letter| letter == thousands || SPACERS.contains(&letter)));
    let first = groups[0].trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    let point = if number.contains(decimal) { "." } else { "" };
    format!("{}{point}{fraction}", groups.concat()).parse().ok().filter(|_| groups.len() == 1 || is_grouped)
}
