//! The JavaScript package: the model that its runtime reads, its exports, and their types.

mod declarations;
mod model;

pub(crate) use declarations::declarations;
pub(crate) use model::{exports, model};

use crate::abi::{Abi, Declaration, Value, with_lengths};
use heck::ToLowerCamelCase;

/// The `u64` fields that count something, and so fit a JavaScript number. Any other is a bigint, which loses nothing.
const COUNTS: [&str; 13] = [
    "agents",
    "areas",
    "calls",
    "dropped_",
    "memory",
    "pair_tests",
    "patterns_",
    "pickups",
    "projectiles",
    "refused_",
    "since",
    "steps",
    "value",
];

/// How a field or a parameter is held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    InPlace,
    Array(usize),
    Pointer,
    List,
    Text,
    Object,
}

/// A field or a parameter, as the runtime sees it.
struct Member<'a> {
    value: &'a Value,
    name: String,
    /// One of the runtime's sorts of number, or the name of an enum, a struct or a class.
    item: &'a str,
    form: Form,
    is_optional: bool,
}

/// A function, as the runtime sees it.
struct Function<'a> {
    declared: &'a Declaration,
    name: String,
    owner: Option<&'a str>,
    /// The object of a method is the first.
    inputs: Vec<Member<'a>>,
    /// The type of its result or of that list's items, and the way that it comes, as `schema.d.ts` lists them.
    output: Option<(&'a str, &'a str)>,
    is_sized: bool,
}

fn short(name: &str) -> &str {
    name.trim_start_matches("Throng").trim_start_matches("THRONG_").trim_start_matches("throng_")
}

fn item(type_name: &str) -> &str {
    match type_name {
        "ThrongHandle" => "handle",
        "ThrongLayers" | "ThrongStatuses" => "mask",
        "Flag" => "flag",
        "usize" => "u32",
        "c_char" => "u8",
        "u8" | "u16" | "u32" | "u64" | "f32" => type_name,
        _ => type_name.strip_prefix("Throng").unwrap_or_else(|| panic!("numbers.js has no {type_name}")),
    }
}

fn members(values: &[Value]) -> Vec<Member<'_>> {
    let members = with_lengths(values).map(|(value, length)| {
        let array = value.bare().strip_prefix('[').and_then(|it| it.strip_suffix(']')?.split_once(';'));
        let form = match (value.inside("In"), array) {
            (Some("c_char"), _) => Form::Text,
            (Some(_), _) if length.is_some() => Form::List,
            (Some(_), _) => Form::Pointer,
            (None, Some((_, items))) => Form::Array(items.parse().expect("a length is a number")),
            _ if value.inside("Object").is_some() => Form::Object,
            _ => Form::InPlace,
        };
        let item = item(array.map_or(value.bare(), |(item, _)| item));
        Member { value, name: value.name.to_lower_camel_case(), item, form, is_optional: false }
    });
    members.collect()
}

/// Without a definition's size, or padding.
fn fields<'a>(abi: &Abi, declared: &'a Declaration) -> Vec<Member<'a>> {
    let mut fields = members(&declared.fields[usize::from(abi.is_definition(&declared.name))..]);
    fields.retain(|field| field.name != "unused");
    for field in fields.iter_mut().filter(|field| field.item == "u64") {
        if COUNTS.iter().any(|count| field.value.name.starts_with(count) || field.value.name.ends_with(count)) {
            field.item = "count";
        }
    }
    fields
}

fn find_struct<'a>(abi: &'a Abi, item: &str) -> Option<&'a Declaration> {
    abi.find_struct(&format!("Throng{item}"))
}

/// For a vector, such as a point or a colour, the one sort of number that all its fields are. A record that may grow
/// is none, whatever fields it has so far.
fn lane<'a>(abi: &'a Abi, name: &str) -> Option<&'a str> {
    let fields = &find_struct(abi, name)?.fields;
    let first = &fields[0];
    let is_number = first.type_name == first.bare() && !first.type_name.starts_with('[');
    let is_uniform = fields.iter().all(|field| field.type_name == first.type_name);
    let is_vector = is_number && is_uniform && abi.find_struct(&first.type_name).is_none();
    (is_vector && !abi.may_grow(&format!("Throng{name}"))).then(|| item(&first.type_name))
}

/// Those that a game calls. The runtime itself writes defaults and reads messages.
fn functions(abi: &Abi) -> impl Iterator<Item = Function<'_>> {
    let is_init = |it: &Declaration| abi.definitions().any(|definition| it.name == definition.prefix() + "init");
    let returns_text = |it: &Declaration| it.returns.as_deref().is_some_and(|it| it.starts_with('*'));
    abi.functions.iter().filter(move |it| !is_init(it) && !returns_text(it)).map(|declared| {
        let call = declared.call();
        let owner = abi.objects.iter().find(|object| declared.name.starts_with(&object.prefix()));
        let name = owner.map_or(short(&declared.name), |owner| &declared.name[owner.prefix().len()..]);
        let mut inputs = members(call.inputs);
        let takes_null = declared.doc.contains("null");
        for input in inputs.iter_mut().filter(|input| input.form == Form::Pointer && input.item != "Selection") {
            input.is_optional = takes_null || input.item == "Filter";
        }
        let output = match (call.output, declared.returns.as_deref()) {
            (Some(output), _) if call.is_list => Some((item(output.bare()), "list")),
            (Some(output), _) if output.type_name.starts_with("Out<Object") => Some((item(output.bare()), "object")),
            (Some(output), _) if output.type_name == "Out<usize>" => Some(("u32", "count")),
            (Some(output), _) => Some((item(output.bare()), output.name.as_str())),
            (None, Some(returns)) if returns != "ThrongStatus" => Some((item(returns), "returned")),
            (None, _) => None,
        };
        let owner = owner.map(|owner| short(&owner.name));
        Function { declared, name: name.to_lower_camel_case(), owner, inputs, output, is_sized: call.is_sized }
    })
}
