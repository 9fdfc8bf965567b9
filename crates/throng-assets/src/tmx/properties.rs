//! The custom properties that Tiled lets designers put on anything.

use std::collections::BTreeMap;

use crate::element::{Element, parse_flag};
use crate::error::{Error, quoted};

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Integer(i32),
    /// A number with a fraction.
    Float(f32),
    /// A string, or the name of a file as written.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// The id of an object in the map, or 0 for none.
    Object(u32),
    /// Several values.
    List(Vec<Property>),
    /// The members of a custom class that differ from their defaults.
    Class(Properties),
}

impl Property {
    /// Whether this is a ticked box, a number other than 0, or the text `true`, `yes` or `1`.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(value) => *value,
            Self::Text(text) => ["true", "yes", "1"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)),
            _ => self.number().is_some_and(|number| number != 0.0),
        }
    }

    /// The value, if it is a number of either kind.
    pub fn number(&self) -> Option<f32> {
        match *self {
            Self::Integer(value) => Some(value as f32),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Those in the `<properties>` of `owner`.
pub(super) fn read_properties(owner: &Element) -> Result<Properties, Error> {
    let mut properties = Properties::new();
    for property in owner.children("properties").flat_map(|list| list.children("property")) {
        let name = property.required("name")?;
        properties.extend(read_value(name, property)?.map(|value| (name.to_owned(), value)));
    }
    Ok(properties)
}

/// Of a tile or an object. Only version 1.9 of Tiled does not call it a type.
pub(super) fn read_class<'a>(element: &'a Element) -> Option<&'a str> {
    element.filled("type").or(element.filled("class"))
}

pub(super) fn read_color(element: &Element, name: &str) -> Result<Option<[u8; 4]>, Error> {
    element.filled(name).map_or(Ok(None), |_| element.parsed(name, "a colour such as #ff8000", parse_color))
}

/// `None` for a colour that is not set.
fn read_value(name: &str, property: &Element) -> Result<Option<Property>, Error> {
    let (kind, text) =
        (property.filled("type").unwrap_or("string"), property.attribute("value").unwrap_or(&property.text));
    let word = text.trim();
    let value = match kind {
        "string" | "file" => Some(Property::Text(text.to_owned())),
        "bool" => parse_flag(word).map(Property::Bool),
        "int" => word.parse().ok().map(Property::Integer),
        "float" => word.parse().ok().map(Property::Float),
        "object" => word.parse().ok().map(Property::Object),
        "color" if word.is_empty() => return Ok(None),
        "color" => parse_color(word).map(Property::Color),
        "class" => Some(Property::Class(read_properties(property)?)),
        "list" => {
            let items = property.children("item").filter_map(|item| read_value(name, item).transpose());
            Some(Property::List(items.collect::<Result<_, _>>()?))
        }
        _ => None,
    };
    value.map(Some).ok_or_else(|| {
        let [name, text, kind] = [name, text, kind].map(quoted);
        property.place.invalid(format_args!("property {name} is {text}, which cannot be read as its type, {kind}"))
    })
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
