//! XML with errors that name the file, the line and the value.

use std::fmt::Display;
use std::ops::RangeInclusive;

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use crate::error::{Error, ErrorKind, Place, quoted};

/// The parsers recurse, so deeper nesting could overflow the stack.
const MAX_DEPTH: usize = 48;
/// Room for four million tiles that are each an element, as in Tiled's oldest layer format.
const MAX_NODES: u32 = 1 << 23;

pub(crate) struct Xml<'a> {
    file: Place<'a>,
    document: Document<'a>,
}

impl<'a> Xml<'a> {
    /// Parses a document whose outermost element must be `root`.
    pub(crate) fn parse(file: Place<'a>, text: &'a str, root: &str) -> Result<Self, Error> {
        if let Some(offset) = text.find("<!ENTITY") {
            return Err(file.at_offset(text, offset).error(ErrorKind::Unsupported, "XML entities are not supported"));
        }
        check_depth(file, text)?;
        let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options).map_err(|error| match error {
            roxmltree::Error::NodesLimitReached => file.too_large("the file has too many XML elements"),
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                file.at(text.lines().count()).invalid("the file is cut short: its XML is never closed")
            }
            roxmltree::Error::NoRootNode => file.invalid(format_args!("the file is empty: it has no <{root}>")),
            _ => file.at(error.pos().row as usize).invalid(format_args!("the XML is damaged: {error}")),
        })?;
        let xml = Self { file, document };
        if !xml.root().has_tag_name(root) {
            let found = xml.root().tag_name().name();
            return Err(xml.place(xml.root()).invalid(format_args!("expected <{root}>, found <{found}>")));
        }
        Ok(xml)
    }

    pub(crate) fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }

    /// Counts the lines before `node`, so call it only for an error.
    pub(crate) fn place(&self, node: Node) -> Place<'a> {
        self.file.at_offset(self.document.input_text(), node.range().start)
    }

    /// An attribute that must be there.
    pub(crate) fn required<'b>(&self, node: Node<'b, '_>, name: &str) -> Result<&'b str, Error> {
        let tag = node.tag_name().name();
        node.attribute(name).ok_or_else(|| self.place(node).invalid(format_args!("<{tag}> has no `{name}`")))
    }

    /// A whole number in `range`, which must be there.
    pub(crate) fn integer<T>(&self, node: Node, name: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: Copy + Display + Into<i64> + TryFrom<i64> + PartialOrd,
    {
        let number = self.required(node, name)?.parse::<i64>().ok();
        number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number)).ok_or_else(|| {
            let is_over = number.is_some_and(|number| number > (*range.end()).into());
            let kind = if is_over { ErrorKind::TooLarge } else { ErrorKind::Invalid };
            self.bad_value(node, name, kind, format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number in `range`, or 0 if it is left out.
    pub(crate) fn integer_or_zero(&self, node: Node, name: &str, range: RangeInclusive<u32>) -> Result<u32, Error> {
        if node.has_attribute(name) { self.integer(node, name, range) } else { Ok(0) }
    }

    pub(crate) fn bad_value(&self, node: Node, name: &str, kind: ErrorKind, rule: impl Display) -> Error {
        let (tag, value) = (node.tag_name().name(), quoted(node.attribute(name).unwrap_or_default()));
        self.place(node).error(kind, format_args!("`{name}` of <{tag}> is {value}, but must be {rule}"))
    }
}

/// The elements directly inside `node` that have this name.
pub(crate) fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// Other faults are left to the real parse, which words them better.
fn check_depth(file: Place, text: &str) -> Result<(), Error> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0_usize;
    while depth <= MAX_DEPTH {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
    let place = file.at_offset(text, reader.buffer_position());
    Err(place.too_large(format_args!("elements are nested more than {MAX_DEPTH} deep")))
}
