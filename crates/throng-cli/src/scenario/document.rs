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

    pub(super) fn key(self) -> &'a str {
        self.key
    }

    /// The entries of a table under `keys`, in that order. Any other key is refused.
    pub(super) fn table<const N: usize>(self, keys: [&str; N], form: &str) -> Result<[Option<Self>; N], Failure> {
        self.known_entries(&keys, form)?;
        Ok(keys.map(|key| self.get(key)))
    }

    /// The entries of a table, in file order. Any that is not under one of `keys` is refused.
    pub(super) fn known_entries(self, keys: &[&str], form: &str) -> Result<Vec<Self>, Failure> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be(form))?;
        let unknown = table.keys().filter(|key| !keys.contains(&&**key.get_ref())).min_by_key(|key| key.span().start);
        if let Some(key) = unknown {
            let help = help(key.get_ref(), keys, format_args!("the keys of {} are", self.key));
            let cause = format_args!("unknown key `{}`; {help}", excerpt(key.get_ref()));
            return Err(self.document.fault(&key.span(), cause));
        }
        Ok(self.entries().unwrap_or_default())
    }

    /// If it is a table, its entries in file order.
    pub(super) fn entries(self) -> Option<Vec<Self>> {
        let mut entries = Vec::from_iter(self.value.get_ref().as_table()?);
        entries.sort_by_key(|(key, _)| key.span().start);
        Some(entries.into_iter().map(|(key, value)| Self { key: key.get_ref(), value, ..self }).collect())
    }

    pub(super) fn get(self, key: &str) -> Option<Self> {
        let (key, value) = self.value.get_ref().as_table()?.get_key_value(key)?;
        Some(Self { key: key.get_ref(), value, ..self })
    }

    pub(super) fn items(self) -> Option<impl Iterator<Item = Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    pub(super) fn text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(super) fn name(self) -> Result<&'a str, Failure> {
        self.text().ok_or_else(|| self.must_be("a name in quotes"))
    }

    /// The place among `names` of the one that it gives. `noun` says what they are the names of.
    pub(super) fn choice(self, noun: &str, names: &[&str]) -> Result<usize, Failure> {
        let name = self.name()?;
        names.iter().position(|&known| known == name).ok_or_else(|| {
            self.fault(format_args!("unknown {noun} `{}`; {}", excerpt(name), help(name, names, "the choices are")))
        })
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
        let whole = self.integer().or(self.float().filter(|float| float.fract() == 0.0).map(|float| float as i128));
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

    pub(super) fn integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// Any number, whole or not.
    pub(super) fn float(self) -> Option<f64> {
        let float = self.value.get_ref().as_float().and_then(|float| float.as_str().parse().ok());
        float.or(self.integer().map(|integer| integer as f64))
    }
}

/// What to write in place of `word`: the name that it is near, or else all of `names`, after `lead`.
fn help(word: &str, names: &[&str], lead: impl Display) -> String {
    match likely_meant(word, names) {
        Some(meant) => format!("did you mean `{}`?", excerpt(meant)),
        None if names.is_empty() => "the scenario defines none".into(),
        None => format!("{lead} {}", Vec::from_iter(names.iter().map(|name| excerpt(name))).join(", ")),
    }
}
