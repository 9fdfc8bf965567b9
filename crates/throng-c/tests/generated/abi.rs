//! The public items of `src/api`.

use heck::ToSnakeCase;
use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, Item, Lit, Visibility};

/// A field or a parameter.
pub(crate) struct Value {
    pub(crate) name: String,
    /// As Rust writes it, with no spaces.
    pub(crate) type_name: String,
    pub(crate) doc: String,
}

/// A struct with its fields, or a function with its parameters.
pub(crate) struct Declaration {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) fields: Vec<Value>,
}

#[derive(Default)]
pub(crate) struct Abi {
    pub(crate) items: Vec<Item>,
    /// Those with `repr(C)`.
    pub(crate) structs: Vec<Declaration>,
    pub(crate) objects: Vec<Declaration>,
    pub(crate) functions: Vec<Declaration>,
    pub(crate) enums: Vec<String>,
    /// Each name with what it stands for.
    pub(crate) aliases: Vec<(String, String)>,
}

fn parse(module: &str) -> Vec<Item> {
    let source = std::fs::read_to_string(crate::in_crate(&format!("src/api/{module}.rs"))).expect("the module exists");
    syn::parse_file(&source).expect("it compiled").items
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace("mut ", "").replace(' ', "")
}

fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    };
    attributes.iter().filter_map(line).collect::<Vec<_>>().join(" ")
}

impl Abi {
    pub(crate) fn read() -> Self {
        let mut abi = Self::default();
        for item in parse("mod") {
            if let Item::Mod(module) = item {
                parse(&module.ident.to_string()).into_iter().for_each(|item| abi.add(item));
            }
        }
        abi
    }

    fn add(&mut self, mut item: Item) {
        let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
        match &mut item {
            Item::Const(constant) if is_public(&constant.vis) => {}
            Item::Enum(choices) if is_public(&choices.vis) => self.enums.push(text(&choices.ident)),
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
                list.push(Declaration { name: text(&it.ident), doc: doc(&it.attrs), fields });
            }
            Item::Fn(it) if is_public(&it.vis) => {
                it.block.stmts.clear();
                let value = |input: &FnArg| match input {
                    FnArg::Typed(it) => Value { name: text(&it.pat), type_name: text(&it.ty), doc: String::new() },
                    FnArg::Receiver(_) => unreachable!("it is no method"),
                };
                let fields = it.sig.inputs.iter().map(value).collect();
                self.functions.push(Declaration { name: text(&it.sig.ident), doc: doc(&it.attrs), fields });
            }
            _ => return,
        }
        self.items.push(item);
    }

    /// The structs that begin with their size.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = &Declaration> {
        self.structs.iter().filter(|item| item.fields[0].name == "size")
    }

    pub(crate) fn is_definition(&self, name: &str) -> bool {
        self.definitions().any(|item| item.name == name)
    }
}

impl Declaration {
    /// How the names of a type's functions begin.
    pub(crate) fn prefix(&self) -> String {
        self.name.to_snake_case() + "_"
    }
}

impl Value {
    /// The `T` of a `wrapper<T>`.
    pub(crate) fn inside(&self, wrapper: &str) -> Option<&str> {
        self.type_name.strip_prefix(wrapper)?.strip_prefix('<')?.strip_suffix('>')
    }

    pub(crate) fn plain(&self) -> Option<&str> {
        (!self.type_name.contains('<')).then_some(&self.type_name)
    }

    /// Whether it is the length of the list before it.
    pub(crate) fn is_length(&self) -> bool {
        self.name.ends_with("_count") && self.type_name == "usize"
    }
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
