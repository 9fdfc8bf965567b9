//! The fields and constants of Godot's Resources that only mirror the library's definitions.
//!
//! The add-on's `resource!` declares what is Godot's own, and leaves the rest to the macro that is written here.

use super::NOTICE;
use super::godot::{self, constants};
use crate::library::{Field, Library};
use crate::prose::{self, comment};
use crate::source::{self, text};
use anyhow::{Context, Result};
use quote::ToTokens;
use std::path::Path;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, FieldsNamed, Ident, Item, Token, braced, bracketed};
use walkdir::WalkDir;

/// One use of `resource!`.
pub(crate) struct Resource {
    class: String,
    definition: String,
    /// The library's fields that it declares or fills in itself.
    by_hand: Vec<String>,
    /// Those that come first in the inspector, each with attributes of its own.
    leading: Vec<(String, Vec<Attribute>)>,
}

/// `folder` is the add-on's `src/definitions`.
pub(crate) fn read(folder: &Path) -> Result<Vec<Resource>> {
    let mut resources = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let file = entry?.into_path();
        resources.extend(among(source::items(&file)?).with_context(|| format!("in {}", file.display()))?);
    }
    Ok(resources)
}

pub(crate) fn among(items: Vec<Item>) -> syn::Result<Vec<Resource>> {
    let parse = |item: Item| match item {
        Item::Macro(it) if it.mac.path.is_ident("resource") => Some(resource.parse2(it.mac.tokens)),
        _ => None,
    };
    items.into_iter().filter_map(parse).collect()
}

fn resource(input: ParseStream) -> syn::Result<Resource> {
    input.call(Attribute::parse_outer)?;
    let (class, own) = (input.parse::<Ident>()?.to_string(), input.parse::<FieldsNamed>()?);
    let mut by_hand = Vec::from_iter(own.named.iter().map(|field| text(&field.ident)));
    let definition = input.parse::<Ident>().and_then(|_mirrors| input.parse::<Ident>())?.to_string();
    if input.parse::<Option<Ident>>()?.is_some() {
        let excepted;
        bracketed!(excepted in input);
        by_hand.extend(excepted.parse_terminated(|it| it.parse::<Ident>(), Token![,])?.iter().map(text));
    }
    let field = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        Ok((input.parse::<Ident>()?.to_string(), attributes))
    };
    let leading;
    braced!(leading in input);
    Ok(Resource {
        class,
        definition,
        by_hand,
        leading: leading.parse_terminated(field, Token![,])?.into_iter().collect(),
    })
}

/// The source of `definitions/mirrored.rs`.
pub(crate) fn mirrored(library: &Library, resources: &[Resource]) -> Result<String> {
    let mut source =
        format!("//! {NOTICE}\n\n/// Adds to a Resource the fields that it mirrors.\nmacro_rules! mirrored {{\n");
    for resource in resources {
        let name = &resource.definition;
        let definition = library.find_struct(name).with_context(|| format!("the library has no {name}"))?;
        let place = |field: &Field| resource.leading.iter().position(|(name, _)| *name == field.name);
        let mut fields = Vec::from_iter(definition.fields.iter().filter(|it| !resource.by_hand.contains(&it.name)));
        fields.sort_by_key(|field| place(field).unwrap_or(usize::MAX));

        let (mut lines, mut choices) = (String::new(), String::new());
        for field in fields {
            let attributes = place(field).map_or(&[][..], |place| &resource.leading[place].1);
            let context =
                || format!("{} needs a field of its own for {name}.{}, or `except`", resource.class, field.name);
            lines += &declaration(library, field, attributes).with_context(context)?;
            if let Some(it) = library.find_enum(&field.type_name) {
                choices += &constants(library, &resource.class, &field.name, it, 8);
            }
        }
        source += &format!(
            "    ({name}, $($own:tt)*) => {{\n        class! {{\n            $($own)*\n            mirrors {} {{\n\
             {lines}            }}\n        }}\n{choices}    }};\n",
            definition.path
        );
    }
    Ok(source + "}\n")
}

/// None for a type that Godot shows in a way of its own, such as a Resource or a colour.
fn declaration(library: &Library, field: &Field, attributes: &[Attribute]) -> Option<String> {
    let choices = library.find_enum(&field.type_name).filter(|it| it.name != "Steering");
    let (type_name, note) = match field.type_name.as_str() {
        "f32" | "bool" => (field.type_name.as_str(), ""),
        "[f32;2]" => ("Vector2", ""),
        "String" => ("GString", ""),
        "Vec<f32>" => ("PackedFloat32Array", ""),
        "Vec<[f32;2]>" => ("PackedVector2Array", ""),
        "Option<u32>" => ("i64", " -1 is unset."),
        "u32" if field.default.as_deref() == Some("u32::MAX") => ("i64", " -1 is no limit."),
        "u8" | "u32" | "u64" | "Statuses" => ("i64", ""),
        "Layers" => ("i64", " There are 31, which are not those of Godot's physics."),
        "Option<u8>" => ("i64", " -1 is none."),
        "Option<Layers>" => ("i64", " 0 is unset."),
        _ => ("i64", choices.map(|_| "")?),
    };
    let most = field.range.as_ref().and_then(|range| range.most.as_deref());
    let hint = match (field.type_name.as_str(), most) {
        ("Layers" | "Option<Layers>", _) => "(flags_2d_physics)".into(),
        ("u8", _) => format!("(range = (0.0, {}.0))", most.unwrap_or("255")),
        ("Option<u8>", _) => format!("(range = (-1.0, {}.0))", most.unwrap_or("255")),
        ("f32", _) if field.doc.to_lowercase().contains("radians") => {
            let is_signed = field.range.as_ref().is_none_or(|range| range.least != "0");
            let ends = if is_signed { "-360.0, 360.0, 0.01, or_less" } else { "0.0, 360.0, 0.01" };
            format!("(range = ({ends}, or_greater, radians_as_degrees))")
        }
        ("f32", Some("1")) if field.range.as_ref().is_some_and(|range| range.least == "0") => {
            "(range = (0.0, 1.0))".into()
        }
        _ => String::new(),
    };
    let mut lines = Vec::from_iter(attributes.iter().map(|attribute| attribute.to_token_stream().to_string()));
    lines
        .extend(choices.map(|it| format!("#[var(hint = ENUM, hint_string = <{} as super::Choice>::menu())]", it.path)));
    if field.type_name == "Statuses" {
        lines.push("#[var(hint = FLAGS, hint_string = super::mirror::status_menu())]".into());
    }
    if !attributes.iter().any(|attribute| attribute.path().is_ident("export")) {
        lines.push(format!("#[export{hint}]"));
    }
    lines.push(format!("{}: {type_name},", field.name));
    let range = prose::range(field).map(|range| format!(" {range}")).unwrap_or_default();
    let none = if field.type_name == "Option<Layers>" { "0" } else { "-1" };
    let doc = comment(&(godot::doc(&field.doc, none) + note + &range), 16);
    Some(doc + &String::from_iter(lines.iter().map(|line| format!("{:16}{line}\n", ""))))
}
