//! The tree that XML, Tiled's JSON and BMFont's text are all read into, with errors that name the file, the line and
//! the value.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Error, ErrorKind, Place, quoted};

/// The readers recurse, so deeper nesting could overflow the stack.
pub(crate) const MAX_DEPTH: usize = 48;
/// Room for millions of tiles that are each an element, as in Tiled's oldest layer format.
pub(crate) const MAX_ELEMENTS: usize = 1 << 23;

pub(crate) struct Element<'a> {
    pub(crate) place: Place<'a>,
    pub(crate) tag: &'a str,
    pub(crate) attributes: Vec<Attribute<'a>>,
    /// All the text directly inside it.
    pub(crate) text: Cow<'a, str>,
    pub(crate) children: Vec<Self>,
}

pub(crate) struct Attribute<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: Cow<'a, str>,
    pub(crate) line: Option<usize>,
}

impl<'a> Element<'a> {
    pub(crate) fn new(place: Place<'a>, tag: &'a str) -> Self {
        Self { place, tag, attributes: Vec::new(), text: Cow::Borrowed(""), children: Vec::new() }
    }

    pub(crate) fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>) {
        self.attributes.push(Attribute { name, value: value.into(), line: self.place.line });
    }

    pub(crate) fn children(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(crate) fn child(&self, tag: &'static str) -> Option<&Self> {
        self.children(tag).next()
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.find(name).map(|attribute| &*attribute.value)
    }

    /// An attribute that is there and not empty.
    pub(crate) fn filled(&self, name: &str) -> Option<&str> {
        self.attribute(name).filter(|value| !value.is_empty())
    }

    /// An attribute that must be there.
    pub(crate) fn required(&self, name: &str) -> Result<&str, Error> {
        self.attribute(name).ok_or_else(|| self.lacks(name))
    }

    /// An attribute as `parse` reads it, if it is there. `rule` says what `parse` takes.
    pub(crate) fn parsed<T>(
        &self,
        name: &str,
        rule: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let parse = |value: &str| parse(value.trim()).ok_or_else(|| self.bad_value(name, ErrorKind::Invalid, rule));
        self.attribute(name).map(parse).transpose()
    }

    /// A whole number in `range`, which must be there.
    pub(crate) fn integer<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: Copy + Display + Into<i64> + TryFrom<i64> + PartialOrd,
    {
        let number = self.required(name)?.trim().parse::<i64>().ok();
        number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number)).ok_or_else(|| {
            let is_over = number.is_some_and(|number| number > (*range.end()).into());
            let kind = if is_over { ErrorKind::TooLarge } else { ErrorKind::Invalid };
            self.bad_value(name, kind, format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number up to `most`, or 0 if it is left out.
    pub(crate) fn integer_or_zero(&self, name: &str, most: u32) -> Result<u32, Error> {
        if self.find(name).is_some() { self.integer(name, 0..=most) } else { Ok(0) }
    }

    /// A position, a size or a factor.
    pub(crate) fn real(&self, name: &str, default: f32) -> Result<f32, Error> {
        Ok(self.parsed(name, "a number between -1e9 and 1e9", parse_real)?.unwrap_or(default))
    }

    pub(crate) fn reals(&self, [x, y]: [&str; 2], default: f32) -> Result<[f32; 2], Error> {
        Ok([self.real(x, default)?, self.real(y, default)?])
    }

    pub(crate) fn flag(&self, name: &str, default: bool) -> Result<bool, Error> {
        Ok(self.parsed(name, "1, 0, true or false", parse_flag)?.unwrap_or(default))
    }

    /// What the attribute's word stands for. The first choice is the default.
    pub(crate) fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let Some(word) = self.filled(name) else { return Ok(choices[0].1) };
        choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.bad_value(name, ErrorKind::Invalid, format_args!("one of {}", words.join(", ")))
        })
    }

    pub(crate) fn lacks(&self, name: &str) -> Error {
        self.place.invalid(format_args!("<{}> has no `{name}`", self.tag))
    }

    pub(crate) fn bad_value(&self, name: &str, kind: ErrorKind, rule: impl Display) -> Error {
        let place = Place { line: self.find(name).and_then(|attribute| attribute.line), ..self.place };
        let (tag, value) = (self.tag, quoted(self.attribute(name).unwrap_or_default()));
        place.error(kind, format_args!("`{name}` of <{tag}> is {value}, but must be {rule}"))
    }

    fn find(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

pub(crate) fn parse_real(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= 1e9)
}

pub(crate) fn parse_flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Finds the lines of places in a file. Each call counts only from the place before.
pub(crate) struct Lines<'a> {
    file: Place<'a>,
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(file: Place<'a>, text: &'a str) -> Self {
        Self { file, text, offset: 0, line: 1 }
    }

    /// The line on which `part`, a slice of the file's text, starts.
    pub(crate) fn place_of(&mut self, part: &str) -> Place<'a> {
        let offset = offset_in(self.text, part);
        let between = &self.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let count = between.iter().filter(|&&byte| byte == b'\n').count();
        self.line = if offset < self.offset { self.line - count } else { self.line + count };
        self.offset = offset;
        self.file.at(self.line)
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
