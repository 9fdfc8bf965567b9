//! Reduces a text or XML font to the strict text that `bmfont_rs` reads. Real generators also write negative
//! spacing, `id=-1`, `letter=" "`, fractions, wrong counts and tags of their own, all of which it refuses.

use std::fmt::Write;

use super::FALLBACK_ID;
use crate::error::{Error, Place, quoted};
use crate::xml::Xml;

/// A line of a text font, or an element of an XML one.
struct Record<'a> {
    /// Where it starts in the file, in bytes.
    offset: usize,
    tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl Record<'_> {
    fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }
}

/// The keys that a tag must have, and those that it may have. Other tags and keys change nothing that is drawn.
fn keys_of(tag: &str) -> Option<(&'static [&'static str], &'static [&'static str])> {
    Some(match tag {
        "common" => (&["lineHeight"], &["base", "packed"]),
        "page" => (&["id", "file"], &[]),
        "char" => (&["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance"], &["page", "chnl"]),
        "kerning" => (&["first", "second", "amount"], &[]),
        _ => return None,
    })
}

pub(super) fn read_xml(file: Place, text: &str) -> Result<bmfont_rs::Font, Error> {
    let xml = Xml::parse(file, text, "font")?;
    let records = xml.root().descendants().filter(|node| node.is_element()).map(|node| Record {
        offset: node.range().start,
        tag: node.tag_name().name(),
        fields: node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect(),
    });
    read(file, text, &records.collect::<Vec<_>>())
}

pub(super) fn read_text(file: Place, text: &str) -> Result<bmfont_rs::Font, Error> {
    let mut offset = 0;
    let records = text.split_inclusive(['\n', '\r']).filter_map(|line| {
        let start = offset;
        offset += line.len();
        let line = line.trim();
        let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (!tag.is_empty()).then(|| Record { offset: start, tag, fields: split_fields(rest) })
    });
    read(file, text, &records.collect::<Vec<_>>())
}

/// Splits `a=1 b="x y"`. A quote closes a value only before a space or the end, since `letter="""` is written.
fn split_fields(mut rest: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let (value, remainder) = match after.trim_start().strip_prefix('"') {
            Some(inside) => {
                let closes = |&at: &usize| inside[at + 1..].chars().next().is_none_or(char::is_whitespace);
                let end = inside.match_indices('"').map(|(at, _)| at).find(closes);
                end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..]))
            }
            None => after.trim_start().split_once(char::is_whitespace).unwrap_or((after.trim_start(), "")),
        };
        fields.push((key.split_whitespace().next_back().unwrap_or_default(), value));
        rest = remainder;
    }
    fields
}

fn read(file: Place, text: &str, records: &[Record]) -> Result<bmfont_rs::Font, Error> {
    let place = |record: &Record| file.at_offset(text, record.offset);
    let tagged = |tag| records.iter().filter(move |record| record.tag == tag);
    if tagged("common").next().is_none() {
        return Err(file.invalid("this is not a whole BMFont font: it has no `common` entry"));
    }

    let kept: Vec<_> = records.iter().filter_map(|record| Some((record, keys_of(record.tag)?))).collect();
    let mut strict = String::new();
    for &(record, (required, optional)) in &kept {
        if let Some(key) = required.iter().find(|key| record.field(key).is_none()) {
            return Err(place(record).invalid(format_args!("`{}` has no `{key}`", record.tag)));
        }
        strict += record.tag;
        for (key, value) in required.iter().chain(optional).filter_map(|key| Some((*key, record.field(key)?))) {
            let value = strict_value(key, value).ok_or_else(|| {
                place(record).invalid(format_args!("`{key}` is {}, but must be a number", quoted(value)))
            })?;
            _ = write!(strict, " {key}={value}");
        }
        strict.push('\n');
    }
    strict += "info size=0\n";

    let settings = bmfont_rs::LoadSettings::default().ignore_counts();
    let mut font = bmfont_rs::text::from_str_ext(&strict, &settings).map_err(|error| {
        let record = |line: usize| kept.get(line.wrapping_sub(1)).map(|kept| kept.0);
        match &error {
            bmfont_rs::Error::Parse { line: Some(line), entity: key, .. } => record(*line).map(|record| {
                let value = quoted(record.field(key).unwrap_or_default());
                place(record).invalid(format_args!("`{key}` is {value}, which is out of its range"))
            }),
            bmfont_rs::Error::DuplicateCommonBlock { line: Some(line) } => {
                record(*line).map(|record| place(record).invalid("the font has a second `common` entry"))
            }
            bmfont_rs::Error::BrokenPageList => Some(file.invalid("the ids of the pages must count up from 0")),
            _ => None,
        }
        .unwrap_or_else(|| file.invalid(error))
    })?;

    // Some generators state too few, which harms nothing. Too many means that the rest of the file is lost.
    for (tag, found) in [("chars", font.chars.len()), ("kernings", font.kernings.len())] {
        for record in tagged(tag) {
            let stated = record.field("count").and_then(|count| count.parse::<u64>().ok()).unwrap_or_default();
            if stated > found as u64 {
                let cause = format_args!("the font is cut short: it states {stated} {tag}, but has {found}");
                return Err(place(record).invalid(cause));
            }
        }
    }
    if font.chars.is_empty() && tagged("chars").all(|record| record.field("count") != Some("0")) {
        return Err(file.invalid("the font is cut short: it has no `char` entries"));
    }
    font.info.face = tagged("info").find_map(|record| record.field("face")).unwrap_or_default().to_owned();
    font.pages = tagged("page").filter_map(|record| record.field("file")).map(str::to_owned).collect();
    Ok(font)
}

fn strict_value(key: &str, value: &str) -> Option<String> {
    Some(match (key, value) {
        // The names are put back afterwards, since they may hold quotes.
        ("file", _) => "page".to_owned(),
        ("id" | "first" | "second", "-1") => FALLBACK_ID.to_string(),
        _ => (value.trim().parse::<f64>().ok().filter(|number| number.is_finite())?.round() as i64).to_string(),
    })
}
