//! The C API as a Lua table, with the declarations that LuaJIT's FFI needs.

use super::NOTICE;
use crate::abi::{Abi, Value, with_lengths};
use heck::ToSnakeCase;

pub(crate) fn model(abi: &Abi) -> String {
    let constants = abi.constants.iter().map(|it| format!("{} = {}", it.name.replace("THRONG_", ""), it.value));
    let enums = abi.enums.iter().map(|it| {
        let numbers = it.variants.iter().map(|it| format!("[\"{}\"] = {}", it.name.to_snake_case(), it.value));
        format!("{} = {}", it.name, table(numbers, 2))
    });
    let structs = abi.structs.iter().map(|it| {
        let is_definition = abi.is_definition(&it.name);
        let init = is_definition.then(|| format!("init = \"{}init\"", it.prefix()));
        let nests = abi.nests(&it.name).then(|| "nests = true".into());
        let fields = format!("fields = {}", values(&it.fields[usize::from(is_definition)..]));
        format!("{} = {}", it.name, table(init.into_iter().chain(nests).chain([fields]), 2))
    });
    let functions = abi.functions.iter().map(|it| {
        let call = it.call();
        let returns = it.returns.as_deref().unwrap_or_default().trim_start_matches("*const");
        let method = call.receiver.and_then(|object| it.name.strip_prefix(&(object.to_snake_case() + "_")));
        let entries = [
            Some(format!("returns = \"{}\"", c_name(returns))),
            call.receiver.zip(method).map(|(object, name)| format!("receiver = \"{object}\", method = \"{name}\"")),
            Some(format!("inputs = {}", values(call.inputs))),
            Some(format!("outputs = {}", values(&it.fields[call.inputs.len()..]))),
            call.is_sized.then(|| "is_sized = true".into()),
            call.is_list.then(|| "is_list = true".into()),
        ];
        format!("{} = {}", it.name, table(entries.into_iter().flatten(), 2))
    });
    let parts = [
        format!("constants = {}", table(constants, 1)),
        format!("enums = {}", table(enums, 1)),
        format!("structs = {}", table(structs, 1)),
        format!("functions = {}", table(functions, 1)),
        format!("declarations = [[\n{}]]", declarations(abi)),
    ];
    format!("-- {NOTICE}\n-- throng.h as data. The header has the comments.\nreturn {}\n", table(parts, 0))
}

/// On one line if it is short, or else with an entry a line. `depth` is how many tables it is in.
fn table(entries: impl IntoIterator<Item = String>, depth: usize) -> String {
    let (entries, indent) = (Vec::from_iter(entries), "  ".repeat(depth));
    match entries.join(", ") {
        line if line.is_empty() => "{}".into(),
        line if line.len() < 76 && !line.contains('\n') => format!("{{ {line} }}"),
        _ => format!("{{\n{indent}  {},\n{indent}}}", entries.join(&format!(",\n{indent}  "))),
    }
}

fn values(values: &[Value]) -> String {
    table(with_lengths(values).map(|(it, length)| value(it, length)), 3)
}

fn value(value: &Value, length: Option<&Value>) -> String {
    let mut entries = format!("name = \"{}\", type = \"{}\"", value.name, c_name(item_and_length(value).0));
    if stars(value) > 0 {
        entries += ", is_pointer = true";
    }
    entries.extend(length.map(|length| format!(", length = \"{}\"", length.name)));
    format!("{{ {entries} }}")
}

/// For an array, the type of its items and their number.
fn item_and_length(value: &Value) -> (&str, Option<&str>) {
    let array = value.bare().strip_prefix('[').and_then(|it| it.strip_suffix(']')?.split_once(';'));
    array.map_or((value.bare(), None), |(item, length)| (item, Some(length)))
}

fn stars(value: &Value) -> usize {
    value.type_name.split('<').filter(|wrapper| ["In", "Out", "Object"].contains(wrapper)).count()
}

fn c_name(type_name: &str) -> String {
    match type_name {
        "u8" | "u16" | "u32" | "u64" => format!("uint{}_t", &type_name[1..]),
        "i32" | "i64" => format!("int{}_t", &type_name[1..]),
        "f32" => "float".into(),
        "f64" => "double".into(),
        "usize" => "size_t".into(),
        "Flag" => "bool".into(),
        _ => type_name.trim_start_matches("c_").into(),
    }
}

fn declarator(value: &Value) -> String {
    let (item, length) = item_and_length(value);
    let constness = if value.type_name.contains("In<") { "const " } else { "" };
    let brackets = length.map(|length| format!("[{length}]")).unwrap_or_default();
    format!("{constness}{} {}{}{brackets}", c_name(item), "*".repeat(stars(value)), value.name)
}

fn declarations(abi: &Abi) -> String {
    let mut lines = Vec::new();
    lines.extend(abi.aliases.iter().map(|(alias, meaning)| format!("typedef {} {alias};", c_name(meaning))));
    lines.extend(abi.enums.iter().map(|it| format!("typedef uint32_t {};", it.name)));
    lines.extend(abi.objects.iter().chain(&abi.structs).map(|it| format!("typedef struct {0} {0};", it.name)));
    let mut declared = Vec::new();
    abi.structs.iter().for_each(|it| declare_struct(abi, &it.name, &mut declared, &mut lines));
    for function in &abi.functions {
        let returns = function.returns.as_deref().unwrap_or_default();
        let returns = returns.strip_prefix("*const").map_or(c_name(returns), |it| format!("const {}*", c_name(it)));
        let parameters = Vec::from_iter(function.fields.iter().map(declarator));
        lines.push(format!("{returns} {}({});", function.name, parameters.join(",\n  ")));
    }
    lines.join("\n") + "\n"
}

/// After those that it holds by value.
fn declare_struct<'a>(abi: &'a Abi, name: &'a str, declared: &mut Vec<&'a str>, lines: &mut Vec<String>) {
    let Some(it) = abi.find_struct(name).filter(|_| !declared.contains(&name)) else { return };
    declared.push(name);
    it.fields.iter().for_each(|field| declare_struct(abi, &field.type_name, declared, lines));
    let fields = it.fields.iter().map(|field| format!("  {};\n", declarator(field)));
    lines.push(format!("struct {name} {{\n{}}};", String::from_iter(fields)));
}
