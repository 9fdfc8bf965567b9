//! XML as a tree of [`Element`]s.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::XmlVersion;
use quick_xml::errors::{Error as XmlError, SyntaxError};
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};

use crate::element::{Element, Lines, MAX_DEPTH, MAX_ELEMENTS};
use crate::error::{Error, ErrorKind, Place};

/// Parses a document whose outermost element must be `root`.
pub(crate) fn parse<'a>(file: Place<'a>, text: &'a str, root: &str) -> Result<Element<'a>, Error> {
    let cut_short = || file.at(text.lines().count()).invalid("the file is cut short: its XML is never closed");
    let (mut reader, mut lines) = (quick_xml::Reader::from_str(text), Lines::new(file, text));
    reader.config_mut().expand_empty_elements = true;
    // The reader passes over a second byte order mark without counting it.
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // The first stands for the document.
    let (mut open, mut count) = (vec![Element::new(file, "")], 0);
    loop {
        let rest = &text[reader.buffer_position() as usize..];
        let place = lines.place_of(rest);
        let piece = match reader.read_event() {
            Ok(Event::Start(_)) if open.len() > MAX_DEPTH => {
                return Err(place.too_large(format_args!("elements are nested more than {MAX_DEPTH} deep")));
            }
            Ok(Event::Start(_)) if count == MAX_ELEMENTS => {
                return Err(file.too_large("the file has too many XML elements"));
            }
            Ok(Event::Start(start)) => {
                open.push(read_start(place, rest, &start).map_err(|error| damaged(place, error))?);
                count += 1;
                continue;
            }
            Ok(Event::End(_)) => {
                if let (Some(closed), Some(parent)) = (open.pop(), open.last_mut()) {
                    parent.children.push(closed);
                }
                continue;
            }
            Ok(Event::Text(piece)) => piece.xml10_content().map_err(XmlError::from),
            Ok(Event::CData(piece)) => piece.xml10_content().map_err(XmlError::from),
            Ok(Event::GeneralRef(name)) => {
                quick_xml::escape::unescape(&rest[..name.len() + "&;".len()]).map_err(XmlError::from)
            }
            Ok(Event::DocType(body)) if body.decode().is_ok_and(|body| body.contains("<!ENTITY")) => {
                return Err(place.error(ErrorKind::Unsupported, "XML entities are not supported"));
            }
            Ok(Event::Eof) if open.len() == 1 => break,
            Ok(Event::Eof) | Err(XmlError::Syntax(SyntaxError::UnclosedTag)) => return Err(cut_short()),
            Ok(_) => continue,
            Err(error) => Err(error),
        };
        let piece = piece.map_err(|error| damaged(place, error))?;
        match &mut open[..] {
            [_] if !piece.trim().is_empty() => return Err(damaged(place, "there is text outside its elements")),
            [.., inner] if inner.text.is_empty() => inner.text = piece,
            [.., inner] => inner.text.to_mut().push_str(&piece),
            [] => {}
        }
    }
    let mut outermost = open.into_iter().flat_map(|document| document.children);
    match (outermost.next(), outermost.next()) {
        (None, _) => Err(file.invalid(format_args!("the file is empty: it has no <{root}>"))),
        (Some(first), _) if first.tag != root => {
            Err(first.place.invalid(format_args!("expected <{root}>, found <{}>", first.tag)))
        }
        (_, Some(second)) => Err(damaged(second.place, format_args!("it goes on after </{root}>"))),
        (Some(first), None) => Ok(first),
    }
}

/// `rest` is the file from the `<` of `start` on. The element borrows from that, which outlives `start`.
fn read_start<'a>(place: Place<'a>, rest: &'a str, start: &BytesStart) -> Result<Element<'a>, XmlError> {
    let (inside, name_length) = (&rest[1..][..start.len()], start.name().0.len());
    let mut element = Element::new(place, &inside[..name_length]);
    for attribute in Attributes::new(inside, name_length) {
        let attribute = attribute?;
        let value: Cow<str> = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.set(str::from_utf8(attribute.key.0).unwrap_or_default(), value);
    }
    element.attributes.shrink_to_fit();
    Ok(element)
}

fn damaged(place: Place, cause: impl Display) -> Error {
    place.invalid(format_args!("the XML is damaged: {cause}"))
}
