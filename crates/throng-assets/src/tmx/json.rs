//! Tiled's JSON as the elements that the same file has in XML, so that one reader serves both.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::element::{Attribute, Element, Lines, MAX_DEPTH, MAX_ELEMENTS};
use crate::error::{Error, Place, quoted};

/// An object's values, still as slices of the file. That keeps their lines, and leaves long lists of tiles packed.
type Members<'a> = BTreeMap<Cow<'a, str>, &'a RawValue>;

/// The keys that hold other elements, with those elements' tag. A layer's depends on its type.
const NESTED: [(&str, &str); 9] = [
    ("tilesets", "tileset"),
    ("tileset", "tileset"),
    ("layers", "layer"),
    ("objects", "object"),
    ("object", "object"),
    ("objectgroup", "objectgroup"),
    ("tiles", "tile"),
    ("tileoffset", "tileoffset"),
    ("text", "text"),
];
const LAYER_TAGS: [(&str, &str); 4] =
    [("tilelayer", "layer"), ("objectgroup", "objectgroup"), ("imagelayer", "imagelayer"), ("group", "group")];
/// The keys that are attributes of an `<image>` in XML.
const IMAGE_KEYS: [(&str, &str); 4] =
    [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];

/// `root` is `map`, `tileset` or `template`.
pub(super) fn parse<'a>(file: Place<'a>, text: &'a str, root: &'a str) -> Result<Element<'a>, Error> {
    let whole = serde_json::from_str(text).map_err(|error| {
        let place = file.at(error.line());
        if error.is_eof() {
            place.invalid("the file is cut short: its JSON is never closed")
        } else {
            place.invalid(format_args!("the JSON is damaged: {error}"))
        }
    })?;
    let element = Translator { lines: Lines::new(file, text), count: 0 }.element(root, whole, 1)?;
    match element.attribute("type") {
        Some(found) if found != root => Err(file.invalid(format_args!("expected a {root}, found a {}", quoted(found)))),
        _ => Ok(element),
    }
}

struct Translator<'a> {
    lines: Lines<'a>,
    count: usize,
}

impl<'a> Translator<'a> {
    fn element(&mut self, tag: &'a str, object: &'a RawValue, depth: usize) -> Result<Element<'a>, Error> {
        let (mut element, members) = (self.start(tag, object, depth)?, self.members(object)?);
        for (key, &value) in &members {
            // Tiled's own keys have no escapes, so they are all borrowed.
            if let &Cow::Borrowed(name) = key {
                element.attributes.push(self.attribute(name, value)?);
            }
        }
        for (key, tag) in NESTED {
            self.add_nested(&mut element, tag, members.get(key).copied(), depth)?;
        }
        if let Some(&properties) = members.get("properties") {
            element.children.push(self.properties(properties, members.get("propertytypes").copied(), depth + 1)?);
        }
        if let Some(&source) = members.get("image") {
            let mut image = self.start("image", source, depth + 1)?;
            for (key, name) in IMAGE_KEYS {
                image.attributes.extend(members.get(key).map(|value| self.attribute(name, value)).transpose()?);
            }
            element.children.push(image);
        }
        match tag {
            "layer" => self.finish_layer(&mut element, &members, depth)?,
            "object" => self.add_shape(&mut element, &members, depth)?,
            "tileset" => self.add_old_tile_properties(&mut element, &members, depth)?,
            "tile" => {
                let mut animation = Element::new(element.place, "animation");
                self.add_nested(&mut animation, "frame", members.get("animation").copied(), depth + 1)?;
                element.children.push(animation);
            }
            "text" => element.text = element.attribute("text").unwrap_or_default().to_owned().into(),
            "chunk" => self.set_tiles(&mut element, members.get("data").copied())?,
            _ => {}
        }
        Ok(element)
    }

    fn add_nested(
        &mut self,
        parent: &mut Element<'a>,
        tag: &'a str,
        value: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<(), Error> {
        match value {
            Some(list) if is_list(list) => {
                for item in self.items(list)? {
                    parent.children.push(self.element(tag, item, depth + 1)?);
                }
            }
            // Before version 1.2, tiles were keyed by their ids.
            Some(by_id) if tag == "tile" => {
                for (id, item) in self.members(by_id)? {
                    let mut tile = self.element(tag, item, depth + 1)?;
                    tile.set("id", id);
                    parent.children.push(tile);
                }
            }
            Some(object) if parent.tag != "text" => parent.children.push(self.element(tag, object, depth + 1)?),
            _ => {}
        }
        Ok(())
    }

    fn finish_layer(&mut self, layer: &mut Element<'a>, members: &Members<'a>, depth: usize) -> Result<(), Error> {
        layer.required("type")?;
        layer.tag = layer.choice("type", &LAYER_TAGS)?;
        if members.contains_key("data") || members.contains_key("chunks") {
            let mut data = Element::new(layer.place, "data");
            data.set("encoding", layer.filled("encoding").unwrap_or("csv").to_owned());
            data.set("compression", layer.attribute("compression").unwrap_or_default().to_owned());
            self.set_tiles(&mut data, members.get("data").copied())?;
            self.add_nested(&mut data, "chunk", members.get("chunks").copied(), depth + 1)?;
            layer.children.push(data);
        }
        Ok(())
    }

    /// What is between the brackets of a list of numbers is CSV.
    fn set_tiles(&mut self, holder: &mut Element<'a>, tiles: Option<&'a RawValue>) -> Result<(), Error> {
        let Some(tiles) = tiles else { return Ok(()) };
        let text = tiles.get();
        holder.place = self.lines.place_of(text);
        holder.text = if is_list(tiles) { text[1..text.len() - 1].into() } else { self.scalar(tiles)? };
        Ok(())
    }

    fn add_shape(&mut self, object: &mut Element<'a>, members: &Members<'a>, depth: usize) -> Result<(), Error> {
        for tag in ["point", "ellipse", "capsule"] {
            if object.flag(tag, false)? {
                object.children.push(Element::new(object.place, tag));
            }
        }
        for tag in ["polygon", "polyline"] {
            let Some(&list) = members.get(tag) else { continue };
            let mut points = String::new();
            for point in self.items(list)? {
                let point = self.element("point", point, depth + 1)?;
                points.extend([point.required("x")?, ",", point.required("y")?, " "]);
            }
            let mut shape = self.start(tag, list, depth + 1)?;
            shape.set("points", points);
            object.children.push(shape);
        }
        Ok(())
    }

    /// Before version 1.2, the properties of tiles were kept apart from the rest of them.
    fn add_old_tile_properties(
        &mut self,
        tileset: &mut Element<'a>,
        members: &Members<'a>,
        depth: usize,
    ) -> Result<(), Error> {
        let types = self.members_of_some(members.get("tilepropertytypes").copied())?;
        for (id, properties) in self.members_of_some(members.get("tileproperties").copied())? {
            let mut tile = self.start("tile", properties, depth + 1)?;
            tile.children.push(self.properties(properties, types.get(&id).copied(), depth + 2)?);
            tile.set("id", id);
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// Properties are a list. The members of a class are an object of bare values, as all properties were before
    /// version 1.2, which kept their `types` in another.
    fn properties(
        &mut self,
        values: &'a RawValue,
        types: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        let mut properties = self.start("properties", values, depth)?;
        if is_list(values) {
            for item in self.items(values)? {
                properties.children.push(self.typed_property("property", item, depth + 1)?);
            }
            return Ok(properties);
        }
        let types = self.members_of_some(types)?;
        for (name, value) in self.members(values)? {
            let mut property = self.property("property", types.get(&name).copied(), value, depth + 1)?;
            property.set("name", name);
            properties.children.push(property);
        }
        Ok(properties)
    }

    /// An object with a `value`, and mostly a `name` and a `type`.
    fn typed_property(&mut self, tag: &'a str, object: &'a RawValue, depth: usize) -> Result<Element<'a>, Error> {
        let members = self.members(object)?;
        let Some(&value) = members.get("value") else { return Err(self.start(tag, object, depth)?.lacks("value")) };
        let mut property = self.property(tag, members.get("type").copied(), value, depth)?;
        property.attributes.extend(members.get("name").map(|name| self.attribute("name", name)).transpose()?);
        Ok(property)
    }

    fn property(
        &mut self,
        tag: &'a str,
        stated_type: Option<&'a RawValue>,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        let mut property = self.start(tag, value, depth)?;
        property.set("type", stated_type.map_or(Ok(type_of(value).into()), |stated| self.scalar(stated))?);
        if is_object(value) {
            property.children.push(self.properties(value, None, depth + 1)?);
        } else if is_list(value) {
            for item in self.items(value)? {
                property.children.push(if is_object(item) {
                    self.typed_property("item", item, depth + 1)?
                } else {
                    self.property("item", None, item, depth + 1)?
                });
            }
        } else {
            property.set("value", self.scalar(value)?);
        }
        Ok(property)
    }

    fn start(&mut self, tag: &'a str, value: &RawValue, depth: usize) -> Result<Element<'a>, Error> {
        let place = self.lines.place_of(value.get());
        self.count += 1;
        if depth > MAX_DEPTH {
            return Err(place.too_large(format_args!("objects are nested more than {MAX_DEPTH} deep")));
        }
        if self.count > MAX_ELEMENTS {
            return Err(place.too_large("the file has too many JSON objects"));
        }
        Ok(Element::new(place, tag))
    }

    fn attribute(&mut self, name: &'a str, value: &'a RawValue) -> Result<Attribute<'a>, Error> {
        Ok(Attribute { name, value: self.scalar(value)?, line: self.lines.place_of(value.get()).line })
    }

    /// A string without its quotes and escapes, or any other value as it is written.
    fn scalar(&mut self, value: &'a RawValue) -> Result<Cow<'a, str>, Error> {
        if !value.get().starts_with('"') {
            return Ok(value.get().into());
        }
        serde_json::from_str::<String>(value.get()).map(Cow::Owned).map_err(|_| self.expected("Unicode text", value))
    }

    /// Those that are `null` are left out.
    fn members(&mut self, object: &'a RawValue) -> Result<Members<'a>, Error> {
        /// Only as a field does a `Cow` borrow from the input.
        #[derive(serde::Deserialize, PartialEq, Eq, PartialOrd, Ord)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let members: BTreeMap<Key, Option<&RawValue>> =
            serde_json::from_str(object.get()).map_err(|_| self.expected("an object", object))?;
        Ok(members.into_iter().filter_map(|(key, value)| Some((key.0, value?))).collect())
    }

    fn members_of_some(&mut self, object: Option<&'a RawValue>) -> Result<Members<'a>, Error> {
        object.map_or(Ok(Members::new()), |object| self.members(object))
    }

    fn items(&mut self, list: &'a RawValue) -> Result<Vec<&'a RawValue>, Error> {
        serde_json::from_str(list.get()).map_err(|_| self.expected("a list", list))
    }

    fn expected(&mut self, what: &str, found: &RawValue) -> Error {
        self.lines.place_of(found.get()).invalid(format_args!("expected {what}, found {}", quoted(found.get())))
    }
}

fn is_list(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// Tiled's name for the type of a value that is written without one.
fn type_of(value: &RawValue) -> &'static str {
    match value.get().as_bytes()[0] {
        b'{' => "class",
        b'[' => "list",
        b'"' => "string",
        b't' | b'f' => "bool",
        _ if value.get().parse::<i32>().is_ok() => "int",
        _ => "float",
    }
}
