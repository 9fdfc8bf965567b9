//! Reads values out of a TOML file so that every complaint names its key and its line.

use crate::failure::{Failure, excerpt, likely_meant};
use crate::limits::Rule;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    /// Where each line but the first begins, in bytes.
    line_starts: Vec<usize>,
    root: Spanned<DeValue<'a>>,
}

/// A value, with the line that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct OnLine<T> {
    pub(crate) value: T,
    pub(crate) line: usize,
}

/// A value under its key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(path: &'a Path, text: &'a str) -> Result<Self, Failure> {
        let line_starts = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        let mut document = Self { path, text, line_starts, root: Spanned::new(0..0, DeValue::Boolean(false)) };
        match DeTable::parse(text) {
            Ok(table) => document.root = Spanned::new(0..0, DeValue::Table(table.into_inner())),
            Err(error) => {
                let span = error.span().unwrap_or_default();
                let line = text.lines().nth(document.line_of(&span) - 1).unwrap_or_default();
                let cause = format_args!("{}, in `{}`", error.message(), excerpt(line.trim()));
                return Err(document.fault(&span, cause));
            }
        }
        Ok(document)
    }

    pub(super) fn root(&self) -> Entry<'_> {
        Entry { document: self, key: "the scenario", value: &self.root }
    }

    fn line_of(&self, span: &Range<usize>) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= span.start)
    }

    fn fault(&self, span: &Range<usize>, cause: impl Display) -> Failure {
        Failure::at_line(self.path, self.line_of(span), cause)
    }
}

impl<'a> Entry<'a> {
    pub(super) fn fault(self, cause: impl Display) -> Failure {
        self.document.fault(&self.value.span(), cause)
    }

    /// Refuses the value as it was written.
    pub(super) fn must_be(self, rule: impl Display) -> Failure {
        let written = self.document.text.get(self.value.span()).unwrap_or_default();
        self.fault(format_args!("{} is {}, but must be {rule}", self.key, excerpt(written)))
    }

    pub(super) fn line(self) -> usize {
        self.document.line_of(&self.value.span())
    }

    /// Reads the value with `read`, and keeps its line for faults that show only later.
    pub(super) fn on_line<T>(self, read: impl FnOnce(Self) -> Result<T, Failure>) -> Result<OnLine<T>, Failure> {
        Ok(OnLine { value: read(self)?, line: self.line() })
    }

    /// The entries of a table under `keys`, in that order. Any other key is refused.
    pub(super) fn table<const N: usize>(self, keys: [&'a str; N], form: &str) -> Result<[Option<Self>; N], Failure> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be(form))?;
        let unknown = table.keys().filter(|key| !keys.contains(&&**key.get_ref())).min_by_key(|key| key.span().start);
        if let Some(key) = unknown {
            let help = match likely_meant(key.get_ref(), &keys) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the keys of {} are {}", self.key, keys.join(", ")),
            };
            let cause = format_args!("unknown key `{}`; {help}", excerpt(key.get_ref()));
            return Err(self.document.fault(&key.span(), cause));
        }
        Ok(keys.map(|key| table.get(key).map(|value| Self { key, value, ..self })))
    }

    pub(super) fn items(self) -> Option<impl Iterator<Item = Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    pub(super) fn text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(super) fn flag(self) -> Result<bool, Failure> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    /// A file that is named relative to this one.
    pub(super) fn path(self) -> Result<PathBuf, Failure> {
        let name = self.text().filter(|name| !name.is_empty()).ok_or_else(|| self.must_be("a file name in quotes"))?;
        Ok(self.document.path.with_file_name("").join(name.replace('\\', "/")))
    }

    /// A whole number from 0 to `most`, which may be written as a float, such as `1e5`.
    pub(super) fn whole(self, most: u64) -> Result<u64, Failure> {
        let whole = match self.value.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix()).ok(),
            _ => self.float().filter(|float| float.fract() == 0.0).map(|float| float as i128),
        };
        let whole = whole.and_then(|whole| u64::try_from(whole).ok()).filter(|&whole| whole <= most);
        whole.ok_or_else(|| self.must_be(format_args!("a whole number from 0 to {most}")))
    }

    pub(super) fn number(self, rule: Rule) -> Result<f32, Failure> {
        rule.check(self.float().unwrap_or(f64::NAN) as f32).map_err(|rule| self.must_be(rule))
    }

    /// A list of `N` coordinates, which `form` shows.
    pub(super) fn numbers<const N: usize>(self, form: &str) -> Result<[f32; N], Failure> {
        let number = |item: Self| item.number(Rule::Coordinate).ok();
        let numbers = self.items().and_then(|items| items.map(number).collect::<Option<Vec<_>>>()?.try_into().ok());
        numbers.ok_or_else(|| self.must_be(format_args!("{form}, each a number between -1e9 and 1e9")))
    }

    fn float(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|i| i as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        }
    }
}
