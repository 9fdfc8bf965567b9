//! The C API: the public items of the C crate's `src/api`.

use crate::source::{self, doc, inside, is_public, text};
use anyhow::{Result, ensure};
use heck::ToSnakeCase;
use quote::ToTokens;
use serde::Serialize;
use std::path::Path;
use syn::{Expr, FnArg, Item, Lit, ReturnType};

/// A field or a parameter.
#[derive(Serialize)]
pub(crate) struct Value {
    pub(crate) name: String,
    /// As Rust writes it, with no spaces.
    pub(crate) type_name: String,
    pub(crate) doc: String,
}

/// A struct with its fields, or a function with its parameters.
#[derive(Serialize)]
pub(crate) struct Declaration {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) fields: Vec<Value>,
    /// A function's own result, which for most is `ThrongStatus`.
    pub(crate) returns: Option<String>,
}

/// A constant, or a variant of an enum.
#[derive(Serialize)]
pub(crate) struct Constant {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) value: u32,
}

#[derive(Serialize)]
pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) variants: Vec<Constant>,
}

#[derive(Default, Serialize)]
pub(crate) struct Abi {
    #[serde(skip)]
    pub(crate) items: Vec<Item>,
    /// Those with `repr(C)`.
    pub(crate) structs: Vec<Declaration>,
    pub(crate) objects: Vec<Declaration>,
    pub(crate) functions: Vec<Declaration>,
    pub(crate) enums: Vec<Enum>,
    pub(crate) constants: Vec<Constant>,
    /// Each name with what it stands for.
    pub(crate) aliases: Vec<(String, String)>,
}

/// How a function is called, by the conventions at the top of the header.
pub(crate) struct Call<'a> {
    /// The type of the object that it is a method of, which is also the first input.
    pub(crate) receiver: Option<&'a str>,
    /// The parameters before the first output, with the lengths of lists among them.
    pub(crate) inputs: &'a [Value],
    /// Where its result goes: `out`, `found`, `count` or `lent`.
    pub(crate) output: Option<&'a Value>,
    /// Whether `item_size` follows the output.
    pub(crate) is_sized: bool,
    /// Whether `capacity` and `count` follow it.
    pub(crate) is_list: bool,
}

fn number(name: &impl ToTokens, value: Option<&Expr>) -> Result<u32> {
    match value {
        Some(Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. })) => Ok(number.base10_parse()?),
        _ => anyhow::bail!("{} must be written as a number", text(name)),
    }
}

impl Abi {
    /// What is declared by hand in `folder`, the C crate's `src/api`.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let mut abi = Self::default();
        for item in source::items(&folder.join("mod.rs"))? {
            if let Item::Mod(module) = item
                && module.ident != "mirrors"
            {
                abi.extend(source::items(&folder.join(format!("{}.rs", module.ident)))?)?;
            }
        }
        Ok(abi)
    }

    pub(crate) fn extend(&mut self, items: Vec<Item>) -> Result<()> {
        items.into_iter().try_for_each(|item| self.add(item))
    }

    fn add(&mut self, mut item: Item) -> Result<()> {
        match &mut item {
            Item::Const(it) if is_public(&it.vis) => {
                let value = number(&it.ident, Some(&it.expr))?;
                self.constants.push(Constant { name: text(&it.ident), doc: doc(&it.attrs), value });
            }
            Item::Enum(it) if is_public(&it.vis) => {
                let constant = |variant: &syn::Variant| {
                    let value = number(&variant.ident, variant.discriminant.as_ref().map(|(_, value)| value))?;
                    Ok(Constant { name: text(&variant.ident), doc: doc(&variant.attrs), value })
                };
                let variants = it.variants.iter().map(constant).collect::<Result<_>>()?;
                self.enums.push(Enum { name: text(&it.ident), doc: doc(&it.attrs), variants });
            }
            Item::Type(alias) if is_public(&alias.vis) => self.aliases.push((text(&alias.ident), text(&alias.ty))),
            Item::Struct(it) if is_public(&it.vis) => {
                let is_opaque = !it.attrs.iter().any(|attribute| attribute.path().is_ident("repr"));
                if is_opaque {
                    it.fields = syn::Fields::Unit;
                }
                let value = |field: &syn::Field| Value {
                    name: text(&field.ident),
                    type_name: text(&field.ty),
                    doc: doc(&field.attrs),
                };
                let fields = it.fields.iter().map(value).collect();
                let list = if is_opaque { &mut self.objects } else { &mut self.structs };
                list.push(Declaration { name: text(&it.ident), doc: doc(&it.attrs), fields, returns: None });
            }
            Item::Fn(it) if is_public(&it.vis) => {
                it.block.stmts.clear();
                let value = |input: &FnArg| match input {
                    FnArg::Typed(it) => Value { name: text(&it.pat), type_name: text(&it.ty), doc: String::new() },
                    FnArg::Receiver(_) => unreachable!("it is no method"),
                };
                let fields = it.sig.inputs.iter().map(value).collect();
                let returns = if let ReturnType::Type(_, result) = &it.sig.output { Some(text(result)) } else { None };
                self.functions.push(Declaration { name: text(&it.sig.ident), doc: doc(&it.attrs), fields, returns });
            }
            _ => return Ok(()),
        }
        self.items.push(item);
        Ok(())
    }

    /// Fields and arguments are taken as they are, and the caller's `bool` or enum may hold any bits.
    pub(crate) fn check(&self) -> Result<()> {
        for item in self.structs.iter().chain(&self.functions) {
            for field in &item.fields {
                let bare = field.inside("In").unwrap_or(&field.type_name);
                let is_strict = bare == "bool" || self.find_enum(bare).is_some();
                ensure!(!is_strict, "{}.{} must be a Flag or Unchecked", item.name, field.name);
            }
        }
        Ok(())
    }

    /// The structs that begin with their size.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = &Declaration> {
        self.structs.iter().filter(|item| item.fields[0].name == "size")
    }

    pub(crate) fn is_definition(&self, name: &str) -> bool {
        self.definitions().any(|item| item.name == name)
    }

    /// Whether calls are told the size of a struct, so that it can gain fields at its end.
    pub(crate) fn may_grow(&self, name: &str) -> bool {
        let gives = |call: Call| call.is_sized && call.output.is_some_and(|output| output.bare() == name);
        self.functions.iter().map(Declaration::call).any(gives)
    }

    /// Whether a struct can point at another of its sort, at any depth.
    pub(crate) fn nests(&self, name: &str) -> bool {
        source::reaches_itself(name, |name| {
            Vec::from_iter(self.find_struct(name).into_iter().flat_map(|it| &it.fields).map(|it| &*it.type_name))
        })
    }

    pub(crate) fn declares(&self, name: &str) -> bool {
        let is_object = self.objects.iter().any(|item| item.name == name);
        is_object || self.find_struct(name).is_some() || self.find_enum(name).is_some() || self.unaliased(name) != name
    }

    pub(crate) fn find_struct(&self, name: &str) -> Option<&Declaration> {
        self.structs.iter().find(|item| item.name == name)
    }

    pub(crate) fn find_enum(&self, name: &str) -> Option<&Enum> {
        self.enums.iter().find(|item| item.name == name)
    }

    /// `u64` for `ThrongHandle`, and any other type as it is.
    pub(crate) fn unaliased<'a>(&'a self, type_name: &'a str) -> &'a str {
        self.aliases.iter().find(|(alias, _)| alias == type_name).map_or(type_name, |(_, meaning)| meaning)
    }
}

impl Declaration {
    /// How the names of a type's functions begin.
    pub(crate) fn prefix(&self) -> String {
        self.name.to_snake_case() + "_"
    }

    pub(crate) fn call(&self) -> Call<'_> {
        let first_output = self.fields.iter().position(|field| field.inside("Out").is_some());
        let (inputs, outputs) = self.fields.split_at(first_output.unwrap_or(self.fields.len()));
        Call {
            receiver: inputs.first().and_then(|first| first.inside("Object")).filter(|&object| object != "c_void"),
            inputs,
            output: outputs.first(),
            is_sized: outputs.iter().any(|output| output.name == "item_size"),
            is_list: outputs.iter().any(|output| output.name == "capacity"),
        }
    }
}

impl Value {
    /// The `T` of a `wrapper<T>`.
    pub(crate) fn inside(&self, wrapper: &str) -> Option<&str> {
        inside(&self.type_name, wrapper)
    }

    /// The type within all of the crate's wrappers.
    pub(crate) fn bare(&self) -> &str {
        source::bare(&self.type_name)
    }

    /// Whether it is the length of the list before it.
    pub(crate) fn is_length(&self) -> bool {
        self.name.ends_with("_count") && self.type_name == "usize"
    }
}

/// Each value but padding and the lengths of lists, with its length if it has one.
pub(crate) fn with_lengths(values: &[Value]) -> impl Iterator<Item = (&Value, Option<&Value>)> {
    let length_after = |place: usize| values.get(place + 1).filter(|next| next.is_length());
    let values = values.iter().enumerate().filter(|(_, value)| !value.is_length() && !value.name.starts_with("unused"));
    values.map(move |(place, value)| (value, length_after(place)))
}

/// The items as source, with each of the crate's wrappers as the type that it is in memory.
pub(crate) fn unwrapped(items: &[Item], object: impl Fn(&str) -> String) -> String {
    let mut source = items.iter().map(|item| item.to_token_stream().to_string() + "\n").collect::<String>();
    let mut unwrap = |wrapper: &str, bare: &dyn Fn(&str) -> String| {
        let opening = format!(" {wrapper} < ");
        while let Some(start) = source.find(&opening) {
            let inner = start + opening.len();
            let end = inner + source[inner..].find('>').expect("it is closed");
            source.replace_range(start..=end, &format!(" {} ", bare(source[inner..end].trim())));
        }
    };
    unwrap("Unchecked", &str::to_owned);
    unwrap("Object", &object);
    unwrap("In", &|inner| format!("*const {inner}"));
    unwrap("Out", &|inner| format!("*mut {inner}"));
    source
}
