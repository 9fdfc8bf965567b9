//! The library's public types and events, as its source declares them.

use crate::source::{self, doc, inside, is_public, text};
use anyhow::{Context, Result};
use serde::Serialize;
use std::path::Path;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Fields, FieldsNamed, Ident, Item, Token, braced};
use walkdir::WalkDir;

#[derive(Default, Serialize)]
pub(crate) struct Library {
    pub(crate) structs: Vec<Struct>,
    pub(crate) enums: Vec<Enum>,
    pub(crate) newtypes: Vec<Newtype>,
    /// The lists of `Events`, each with the type of its items.
    pub(crate) events: Vec<Field>,
}

#[derive(Serialize)]
pub(crate) struct Struct {
    pub(crate) name: String,
    /// As a user imports it.
    pub(crate) path: String,
    pub(crate) doc: String,
    /// Whether `definition!` declares it, so that it goes in and has defaults.
    pub(crate) is_definition: bool,
    /// Only the public ones.
    pub(crate) fields: Vec<Field>,
}

#[derive(Serialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// As Rust writes it, with no spaces.
    pub(crate) type_name: String,
    pub(crate) doc: String,
    /// A Rust expression.
    pub(crate) default: Option<String>,
    pub(crate) range: Option<Range>,
}

/// Both ends are in it, and are as the source writes them. With no `most`, infinity is in it too.
#[derive(Serialize)]
pub(crate) struct Range {
    pub(crate) least: String,
    pub(crate) most: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) doc: String,
    /// A variant's place is its number in every binding.
    pub(crate) variants: Vec<Variant>,
}

#[derive(Serialize)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// The types that it carries.
    pub(crate) payload: Vec<String>,
}

/// An id or a set of bits.
#[derive(Serialize)]
pub(crate) struct Newtype {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) number: String,
}

impl Library {
    /// `folder` is the library's `src`.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let is_exported = |item: &Item| matches!(item, Item::Mod(it) if is_public(&it.vis));
        let name = |item: Item| if let Item::Mod(it) = item { it.ident.to_string() } else { String::new() };
        let exported = Vec::from_iter(source::items(&folder.join("lib.rs"))?.into_iter().filter(is_exported).map(name));
        let mut library = Self::default();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let file = entry?.into_path();
            if file.extension().is_some_and(|extension| extension == "rs") {
                let top = file.strip_prefix(folder)?.with_extension("");
                let module = exported.iter().find(|module| top.starts_with(module));
                let root = module.map_or("throng".into(), |module| format!("throng::{module}"));
                library.extend(source::items(&file)?, &root).with_context(|| format!("in {}", file.display()))?;
            }
        }
        Ok(library)
    }

    /// `root` is the module that exports them.
    pub(crate) fn extend(&mut self, items: Vec<Item>, root: &str) -> Result<()> {
        items.into_iter().try_for_each(|item| self.add(item, root))
    }

    fn add(&mut self, item: Item, root: &str) -> Result<()> {
        let named = |ident: &Ident| (ident.to_string(), format!("{root}::{ident}"));
        match item {
            Item::Struct(it) if is_public(&it.vis) => {
                let (name, path) = named(&it.ident);
                match &it.fields {
                    Fields::Named(fields) if it.generics.type_params().next().is_none() => {
                        let fields =
                            fields.named.iter().filter(|field| is_public(&field.vis)).map(plain_field).collect();
                        self.structs.push(Struct { name, path, doc: doc(&it.attrs), is_definition: false, fields });
                    }
                    Fields::Unnamed(fields) if is_public(&fields.unnamed[0].vis) => {
                        self.newtypes.push(Newtype { name, path, number: text(&fields.unnamed[0].ty) });
                    }
                    _ => {}
                }
            }
            Item::Enum(it) if is_public(&it.vis) => {
                let variant = |it: &syn::Variant| Variant {
                    name: it.ident.to_string(),
                    doc: doc(&it.attrs),
                    payload: it.fields.iter().map(|field| text(&field.ty)).collect(),
                };
                let ((name, path), variants) = (named(&it.ident), it.variants.iter().map(variant).collect());
                self.enums.push(Enum { name, path, doc: doc(&it.attrs), variants });
            }
            Item::Macro(it) => match text(&it.mac.path).as_str() {
                "definition" => {
                    let (attributes, ident, fields) = definition.parse2(it.mac.tokens)?;
                    let (name, path) = named(&ident);
                    self.structs.push(Struct { name, path, doc: doc(&attributes), is_definition: true, fields });
                }
                "event" => self.add(syn::parse2(it.mac.tokens)?, root)?,
                "events" => self.events = events.parse2(it.mac.tokens)?,
                "ids" => {
                    for (name, path) in ids.parse2(it.mac.tokens)?.iter().map(named) {
                        self.newtypes.push(Newtype { name, path, number: "u32".into() });
                    }
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|it| it.name == name)
    }

    /// Whether a struct can hold another of its sort, at any depth.
    pub(crate) fn nests(&self, name: &str) -> bool {
        source::reaches_itself(name, |name| {
            Vec::from_iter(self.find_struct(name).into_iter().flat_map(|it| &it.fields).map(|it| &*it.type_name))
        })
    }

    pub(crate) fn find_enum(&self, name: &str) -> Option<&Enum> {
        self.enums.iter().find(|it| it.name == name)
    }

    pub(crate) fn find_newtype(&self, name: &str) -> Option<&Newtype> {
        self.newtypes.iter().find(|it| it.name == name)
    }
}

impl Field {
    /// The `T` of a `wrapper<T>`.
    pub(crate) fn inside(&self, wrapper: &str) -> Option<&str> {
        inside(&self.type_name, wrapper)
    }
}

fn plain_field(field: &syn::Field) -> Field {
    Field { name: text(&field.ident), type_name: text(&field.ty), doc: doc(&field.attrs), default: None, range: None }
}

/// The body of the library's `definition!`.
fn definition(input: ParseStream) -> syn::Result<(Vec<Attribute>, Ident, Vec<Field>)> {
    let attributes = input.call(Attribute::parse_outer)?;
    input.parse::<Token![pub]>().and(input.parse::<Token![struct]>())?;
    let (name, body) = (input.parse()?, input);
    let fields;
    braced!(fields in body);
    Ok((attributes, name, fields.parse_terminated(definition_field, Token![,])?.into_iter().collect()))
}

fn definition_field(input: ParseStream) -> syn::Result<Field> {
    let field = input.call(syn::Field::parse_named)?;
    input.parse::<Token![=]>()?;
    let default = Some(text(&input.parse::<Expr>()?));
    if input.parse::<Option<Token![=>]>>()?.is_some() {
        input.parse::<Ident>()?;
    }
    let range = field.attrs.iter().find(|attribute| attribute.path().is_ident("range"));
    let range = range.map(|it| it.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)).transpose()?;
    let range = range.map(|parts| Range { least: text(&parts[1]), most: parts.get(2).map(text) });
    Ok(Field { default, range, ..plain_field(&field) })
}

/// The body of `events!`: groups of lists.
fn events(input: ParseStream) -> syn::Result<Vec<Field>> {
    let mut lists = Vec::new();
    while input.parse::<Option<Ident>>()?.is_some() {
        lists.extend(input.parse::<FieldsNamed>()?.named.iter().map(plain_field));
    }
    Ok(lists)
}

/// The body of `ids!`.
fn ids(input: ParseStream) -> syn::Result<Vec<Ident>> {
    let id = |input: ParseStream| input.call(Attribute::parse_outer).and_then(|_| input.parse());
    Ok(input.parse_terminated(id, Token![,])?.into_iter().collect())
}
