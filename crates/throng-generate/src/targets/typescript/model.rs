//! The layouts on wasm32 and the table of calls, and the module that exports what the runtime makes of them.

use super::{Form, Member, fields, functions, lane, short};
use crate::abi::Abi;
use crate::layout::Layout;
use crate::targets::NOTICE;
use heck::ToLowerCamelCase;

/// Bytes in a pointer.
const POINTER: usize = 4;

pub(crate) fn model(abi: &Abi) -> String {
    let enums = abi.enums.iter().map(|it| {
        let numbers = it.variants.iter().map(|it| format!("{}: {}", it.name.to_lower_camel_case(), it.value));
        format!("{}: Object.freeze({})", short(&it.name), object(numbers))
    });
    let structs = abi.structs.iter().map(|it| {
        let (name, layout) = (short(&it.name), Layout::of(abi, &it.name, POINTER));
        let fields = fields(abi, it).into_iter().map(|field| {
            let place = it.fields.iter().position(|other| other.name == field.value.name).expect("it is one of them");
            member(&field, Some(layout.offsets[place]))
        });
        let entries = [
            Some(format!("size: {}", layout.size)),
            abi.is_definition(&it.name).then(|| format!("init: \"{}init\"", it.prefix())),
            abi.nests(&it.name).then(|| "nests: true".into()),
            lane(abi, name).map(|lane| format!("lane: \"{lane}\"")),
            Some(format!("fields: {}", list(fields))),
        ];
        format!("{name}: {}", object(entries.into_iter().flatten()))
    });
    let calls = functions(abi).map(|it| {
        let sized = if it.is_sized { ", sized: true" } else { "" };
        let entries = [
            Some(format!("symbol: \"{}\"", it.declared.name)),
            it.owner.map(|owner| format!("owner: \"{owner}\"")),
            Some(format!("name: \"{}\"", it.name)),
            Some(format!("inputs: {}", list(it.inputs.iter().map(|input| member(input, None))))),
            it.output.map(|(item, way)| format!("output: {{ type: \"{item}\", way: \"{way}\"{sized} }}")),
        ];
        object(entries.into_iter().flatten())
    });
    let constants = abi.constants.iter().map(|it| format!("{}: {}", short(&it.name), it.value));
    let tables = [
        ("Record<string, number>", "constants", object(constants)),
        ("Record<string, Record<string, number>>", "enums", object(enums)),
        ("Record<string, import(\"./schema.js\").Struct>", "structs", object(structs)),
        ("import(\"./schema.js\").Call[]", "calls", list(calls)),
    ];
    let tables =
        tables.map(|(sort, name, table)| format!("\n/** @type {{{sort}}} */\nexport const {name} = {table};\n"));
    format!("// {NOTICE}\n// throng.h as data, laid out for wasm32.\n{}", tables.concat())
}

pub(crate) fn exports(abi: &Abi) -> String {
    let mut lines = vec![
        format!("// {NOTICE}\n"),
        "import { defineClass, defineFunction } from \"./calls.js\";".into(),
        "import { enums } from \"./model.js\";\n".into(),
        "export { ThrongError } from \"./errors.js\";".into(),
        "export { init } from \"./instance.js\";".into(),
        "export { slot } from \"./objects.js\";".into(),
        "export { ResultBuffer } from \"./read.js\";\n".into(),
    ];
    lines.extend(abi.objects.iter().map(|it| format!("export const {0} = defineClass(\"{0}\");", short(&it.name))));
    let free = functions(abi).filter(|it| it.owner.is_none());
    lines.extend(free.map(|it| format!("export const {0} = defineFunction(\"{0}\");", it.name)));
    lines.extend(abi.enums.iter().map(|it| format!("export const {0} = enums.{0};", short(&it.name))));
    lines.extend(abi.constants.iter().map(|it| format!("export const {} = {};", short(&it.name), it.value)));
    lines.join("\n") + "\n"
}

fn member(member: &Member, offset: Option<usize>) -> String {
    let form = match member.form {
        Form::InPlace => None,
        Form::Array(items) => Some(format!("items: {items}")),
        Form::Pointer => Some("form: \"pointer\"".into()),
        Form::List => Some("form: \"list\"".into()),
        Form::Text => Some("form: \"text\"".into()),
        Form::Object => Some("form: \"object\"".into()),
    };
    let entries = [
        Some(format!("name: \"{}\", type: \"{}\"", member.name, member.item)),
        form,
        offset.map(|offset| format!("offset: {offset}")),
        member.is_optional.then(|| "optional: true".into()),
    ];
    object(entries.into_iter().flatten())
}

fn object(entries: impl Iterator<Item = String>) -> String {
    enclosed("{ ", entries, " }")
}

fn list(entries: impl Iterator<Item = String>) -> String {
    enclosed("[", entries, "]")
}

/// On one line if it is short, or else with an entry a line.
fn enclosed(open: &str, entries: impl Iterator<Item = String>, close: &str) -> String {
    let entries = Vec::from_iter(entries);
    match entries.join(", ") {
        line if line.len() < 88 && !line.contains('\n') => format!("{open}{line}{close}"),
        _ => format!("{}\n  {},\n{}", open.trim(), entries.join(",\n").replace('\n', "\n  "), close.trim()),
    }
}
