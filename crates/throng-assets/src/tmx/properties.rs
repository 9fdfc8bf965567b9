//! The custom properties that Tiled lets designers put on anything.

use std::collections::BTreeMap;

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

pub(super) fn convert_properties(properties: &tiled::Properties) -> Properties {
    properties.iter().map(|(name, value)| (name.clone(), convert_value(value))).collect()
}

pub(super) fn convert_color(color: tiled::Color) -> [u8; 4] {
    [color.red, color.green, color.blue, color.alpha]
}

fn convert_value(value: &tiled::PropertyValue) -> Property {
    use tiled::PropertyValue::*;
    match value {
        BoolValue(value) => Property::Bool(*value),
        IntValue(value) => Property::Integer(*value),
        FloatValue(value) => Property::Float(*value),
        StringValue(text) | FileValue(text) => Property::Text(text.clone()),
        ColorValue(color) => Property::Color(convert_color(*color)),
        ObjectValue(id) => Property::Object(*id),
        ListValue(items) => Property::List(items.iter().map(convert_value).collect()),
        ClassValue { properties, .. } => Property::Class(convert_properties(properties)),
    }
}
