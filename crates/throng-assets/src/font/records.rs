//! Reads a text or XML font. Real generators write negative spacing, `id=-1`, `letter=" "`, fractions, wrong counts and
//! tags of their own, all of which `bmfont_rs` refuses.

use std::collections::BTreeMap;

use bmfont_rs::{Char, Font, Kerning};

use super::FALLBACK_ID;
use crate::element::{Element, Lines};
use crate::error::{Error, Place, quoted};
use crate::xml;

pub(super) fn read_xml(file: Place, text: &str) -> Result<Font, Error> {
    fn flatten<'a, 'b>(parent: &'a Element<'b>, records: &mut Vec<&'a Element<'b>>) {
        for child in &parent.children {
            records.push(child);
            flatten(child, records);
        }
    }
    let (root, mut records) = (xml::parse(file, text, "font")?, Vec::new());
    flatten(&root, &mut records);
    read(file, &records)
}

pub(super) fn read_text(file: Place, text: &str) -> Result<Font, Error> {
    let mut lines = Lines::new(file, text);
    let records = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).map(|line| {
        let (tag, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        with_fields(Element::new(lines.place_of(line), tag), fields)
    });
    let records: Vec<_> = records.collect();
    let font = read(file, &records.iter().collect::<Vec<_>>())?;
    check_end(&records, &font)?;
    Ok(font)
}

/// Splits `a=1 b="x y"`. A quote closes a value only before a space or the end, since `letter="""` is written.
fn with_fields<'a>(mut record: Element<'a>, mut rest: &'a str) -> Element<'a> {
    while let Some((key, after)) = rest.split_once('=') {
        let (value, remainder) = match after.trim_start().strip_prefix('"') {
            Some(inside) => {
                let closes = |&at: &usize| inside[at + 1..].chars().next().is_none_or(char::is_whitespace);
                let end = inside.match_indices('"').map(|(at, _)| at).find(closes);
                end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..]))
            }
            None => after.trim_start().split_once(char::is_whitespace).unwrap_or((after.trim_start(), "")),
        };
        record.set(key.split_whitespace().next_back().unwrap_or_default(), value);
        rest = remainder;
    }
    record
}

/// Nothing marks the end of a text font, so only the count of its last list shows that the rest is lost. Some
/// generators count one too many, and a list that another follows is whole whatever it states.
fn check_end(records: &[Element], font: &Font) -> Result<(), Error> {
    let Some(list) = records.iter().rfind(|record| matches!(record.tag, "chars" | "kernings")) else { return Ok(()) };
    let found = if list.tag == "chars" { font.chars.len() } else { font.kernings.len() };
    let is_followed = list.tag == "chars" && records.last().is_some_and(|last| last.tag == "kerning");
    match list.attribute("count").and_then(|count| count.parse::<u64>().ok()) {
        Some(stated) if stated > found as u64 + 1 && !is_followed => {
            let cause = format_args!("the font is cut short: it states {stated} {}, but has {found}", list.tag);
            Err(list.place.invalid(cause))
        }
        _ => Ok(()),
    }
}

/// Tags and keys that are not read here change nothing that is drawn.
fn read(file: Place, records: &[&Element]) -> Result<Font, Error> {
    let tagged = |tag| records.iter().filter(move |record| record.tag == tag).map(|&record| Record(record));
    let mut font = Font::default();
    let common = tagged("common").next();
    let common = common.ok_or_else(|| file.invalid("this is not a whole BMFont font: it has no `common` entry"))?;
    if let Some(second) = tagged("common").nth(1) {
        return Err(second.0.place.invalid("the font has a second `common` entry"));
    }
    font.common.line_height = common.number("lineHeight")?;
    font.common.base = common.number_or("base", 0)?;
    font.common.packed = common.number_or("packed", 0_u8)? != 0;
    font.common.alpha_chnl = common.coded("alphaChnl", 0)?;
    font.common.red_chnl = common.coded("redChnl", 0)?;
    font.common.green_chnl = common.coded("greenChnl", 0)?;
    font.common.blue_chnl = common.coded("blueChnl", 0)?;
    if let Some(info) = tagged("info").next() {
        font.info.face = info.0.attribute("face").unwrap_or_default().to_owned();
        font.info.charset = info.0.attribute("charset").unwrap_or_default().into();
        font.info.unicode = info.0.attribute("unicode") != Some("0");
        font.info.outline = info.number_or("outline", 0).unwrap_or_default();
    }

    let mut pages = BTreeMap::new();
    for (position, page) in tagged("page").enumerate() {
        pages.insert((page.number::<usize>("id")?, position), page.field("file")?.to_owned());
    }
    if !pages.keys().map(|key| key.0).eq(0..pages.len()) {
        return Err(file.invalid("the ids of the pages must count up from 0"));
    }
    font.pages = pages.into_values().collect();
    font.chars = tagged("char").map(Record::glyph).collect::<Result<_, _>>()?;
    for pair in tagged("kerning") {
        font.kernings.push(Kerning::new(pair.id("first")?, pair.id("second")?, pair.number("amount")?));
    }
    if font.chars.is_empty() && tagged("chars").all(|list| list.0.attribute("count") != Some("0")) {
        return Err(file.invalid("the font is cut short: it has no `char` entries"));
    }
    Ok(font)
}

/// A line of a text font, or an element of an XML one.
#[derive(Clone, Copy)]
struct Record<'a>(&'a Element<'a>);

impl<'a> Record<'a> {
    fn glyph(self) -> Result<Char, Error> {
        Ok(Char {
            id: self.id("id")?,
            x: self.number("x")?,
            y: self.number("y")?,
            width: self.number("width")?,
            height: self.number("height")?,
            xoffset: self.number("xoffset")?,
            yoffset: self.number("yoffset")?,
            xadvance: self.number("xadvance")?,
            page: self.number_or("page", 0)?,
            chnl: self.coded("chnl", 15)?,
        })
    }

    fn field(self, key: &str) -> Result<&'a str, Error> {
        self.0.attribute(key).ok_or_else(|| self.0.place.invalid(format_args!("`{}` has no `{key}`", self.0.tag)))
    }

    /// A fraction is rounded.
    fn number<T: TryFrom<i64>>(self, key: &str) -> Result<T, Error> {
        let number = self.field(key)?.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.ok_or_else(|| self.fault(key, "but must be a number"))?;
        T::try_from(number.round() as i64).map_err(|_| self.out_of_range(key))
    }

    fn number_or<T: TryFrom<i64>>(self, key: &str, default: T) -> Result<T, Error> {
        self.0.attribute(key).map_or(Ok(default), |_| self.number(key))
    }

    /// A small number that stands for something else.
    fn coded<T: TryFrom<u8>>(self, key: &str, default: u8) -> Result<T, Error> {
        T::try_from(self.number_or(key, default)?).map_err(|_| self.out_of_range(key))
    }

    fn id(self, key: &str) -> Result<u32, Error> {
        if self.number::<i64>(key)? == -1 { Ok(FALLBACK_ID) } else { self.number(key) }
    }

    fn out_of_range(self, key: &str) -> Error {
        self.fault(key, "which is out of its range")
    }

    fn fault(self, key: &str, why: &str) -> Error {
        self.0.place.invalid(format_args!("`{key}` is {}, {why}", quoted(self.0.attribute(key).unwrap_or_default())))
    }
}
