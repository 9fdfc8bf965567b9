//! Reads numbers with a decimal point or a decimal comma. The whole file decides which, and where it cannot,
//! nothing is guessed.

const MARKS: [char; 2] = ['.', ','];
/// These can only be marks between thousands.
const SPACERS: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

pub(super) struct Notation {
    /// By the first number that leaves no doubt.
    decimal_mark: Option<char>,
    /// Whether some number has both marks, which shows that the other one parts thousands.
    has_thousands: bool,
    /// Spreadsheets write semicolons exactly where the comma is the decimal mark.
    has_semicolons: bool,
}

impl Notation {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { decimal_mark: None, has_thousands: false, has_semicolons: delimiter == b';' }
    }

    pub(super) fn learn(&mut self, number: &str) {
        let Some(last_mark) = number.chars().rfind(|letter| MARKS.contains(letter)) else { return };
        let has_both = MARKS.iter().all(|&mark| number.contains(mark));
        self.has_thousands |= has_both;
        if has_both || !is_grouped(number, &[last_mark]) {
            self.decimal_mark.get_or_insert(last_mark);
        }
    }

    /// The number, or else what it must be.
    pub(super) fn parse(&self, number: &str) -> Result<f32, &'static str> {
        let mark = match self.decimal_mark {
            Some(mark) => mark,
            None if !number.contains(',') => '.',
            None if self.has_semicolons => ',',
            None => return Err("written with a decimal point, since that comma could also mark thousands"),
        };
        if let ('.', Ok(plain)) = (mark, number.parse()) {
            return Ok(plain);
        }
        let (other_mark, rule) = match mark {
            '.' => (',', "a number, with a decimal point if any, like the others"),
            _ => ('.', "a number, with a decimal comma if any, like the others"),
        };
        let whole = number.split(mark).next().unwrap_or_default();
        let is_sound = if number.contains(other_mark) {
            self.has_thousands && is_grouped(whole, &[other_mark]) && !number[whole.len()..].contains(other_mark)
        } else {
            !number.contains(SPACERS) || is_grouped(whole, &SPACERS)
        };
        if !is_sound {
            return Err(if number.contains(other_mark) { rule } else { "a number" });
        }
        let digits = number.replace(other_mark, "").replace(SPACERS, "").replace(mark, ".").replace('\u{2212}', "-");
        digits.parse().map_err(|_| "a number")
    }
}

/// Whether `number` is whole, with one of `marks` between its thousands.
fn is_grouped(number: &str, marks: &[char]) -> bool {
    let mut groups = number.trim_start_matches(['-', '+', '\u{2212}']).split(marks);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
