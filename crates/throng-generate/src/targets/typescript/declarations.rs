//! The package's types, with the C API's comments in JavaScript's names.

use super::{Form, Function, Member, fields, find_struct, functions, lane, short};
use crate::abi::{Abi, Declaration, Enum};
use crate::prose;
use crate::targets::NOTICE;
use heck::{ToLowerCamelCase, ToShoutySnakeCase};
use std::collections::BTreeSet;

/// The structs that `shorthand.js` has short forms of. `base.d.ts` gives each a type that ends in `Like`.
const SHORTHAND: [&str; 5] = ["Color", "Damage", "Selection", "Steering", "Target"];
const WIDTH: usize = 120;

pub(crate) fn declarations(abi: &Abi) -> String {
    let types = Types(abi);
    let likes = SHORTHAND.map(|name| format!("{name}Like")).join(", ");
    let mut parts = vec![format!(
        "// {NOTICE}\n\nimport type {{ {likes} }} from \"./base.js\";\n\
         import type {{ ColumnsInput, ResultBuffer }} from \"./base.js\";\n\nexport * from \"./base.js\";\n"
    )];
    for it in &abi.constants {
        parts.push(format!("{}export const {}: {};\n", types.comment(&it.doc, ""), short(&it.name), it.value));
    }
    parts.extend(abi.enums.iter().map(|it| types.enumeration(it)));

    let (mut given, mut columns) = (BTreeSet::new(), BTreeSet::new());
    for function in functions(abi) {
        function.inputs.iter().for_each(|input| types.gather(input.item, &mut given));
        if let Some((item, "list" | "lent")) = function.output {
            types.gather(item, &mut columns);
        }
    }
    for it in abi.structs.iter().filter(|it| it.name != "ThrongMessage") {
        let name = short(&it.name);
        parts.extend((!abi.is_definition(&it.name)).then(|| types.record(it)));
        parts.extend(given.contains(name).then(|| types.input_record(it)));
        parts.extend((columns.contains(name) && lane(abi, name).is_none()).then(|| types.columns(it)));
    }

    for it in &abi.objects {
        let members = functions(abi).filter(|function| function.owner == Some(short(&it.name)));
        let members = String::from_iter(members.map(|function| types.methods(&function)));
        parts.push(format!("{}export class {} {{\n{members}}}\n", types.comment(&it.doc, ""), short(&it.name)));
    }
    for it in functions(abi).filter(|it| it.owner.is_none()) {
        let result = format!(": {}", types.result(&it));
        let signature = signature("", &format!("export function {}", it.name), &types.parameters(&it.inputs), &result);
        parts.push(types.comment(&it.declared.doc, "") + &signature);
    }
    parts.join("\n")
}

fn signature(indent: &str, name: &str, parameters: &[String], result: &str) -> String {
    match format!("{indent}{name}({}){result};\n", parameters.join(", ")) {
        line if line.len() <= WIDTH => line,
        _ => {
            format!("{indent}{name}(\n{indent}  {},\n{indent}){result};\n", parameters.join(&format!(",\n{indent}  ")))
        }
    }
}

struct Types<'a>(&'a Abi);

impl<'a> Types<'a> {
    /// Adds a struct, and all that it holds.
    fn gather(&self, item: &str, found: &mut BTreeSet<&'a str>) {
        if let Some(it) = find_struct(self.0, item).filter(|it| found.insert(short(&it.name))) {
            fields(self.0, it).iter().for_each(|field| self.gather(field.item, found));
        }
    }

    /// One value that the library gives.
    fn output(&self, item: &str) -> String {
        match item {
            "u8" | "u16" | "u32" | "f32" | "mask" | "count" => "number",
            "u64" | "handle" => "bigint",
            "flag" => "boolean",
            _ => item,
        }
        .into()
    }

    /// One value that the game gives.
    fn input(&self, item: &str) -> String {
        match find_struct(self.0, item) {
            _ if SHORTHAND.contains(&item) => format!("{item}Like"),
            Some(it) if !self.0.is_definition(&it.name) => format!("{item}Input"),
            _ if matches!(item, "u64" | "count") => "bigint | number".into(),
            _ => self.output(item),
        }
    }

    /// The typed array for numbers or vectors. Records have none.
    fn typed_array(&self, item: &str) -> Option<&'static str> {
        Some(match lane(self.0, item).unwrap_or(item) {
            "u8" | "flag" => "Uint8Array",
            "u16" => "Uint16Array",
            "f32" => "Float32Array",
            "u64" | "handle" | "count" => "BigUint64Array",
            record if find_struct(self.0, record).is_some() => return None,
            _ => "Uint32Array",
        })
    }

    fn column(&self, item: &str) -> String {
        self.typed_array(item).map_or(format!("{item}Columns"), |array| format!("{array}<ArrayBuffer>"))
    }

    fn given(&self, member: &Member) -> String {
        let one = self.input(member.item);
        match (member.form, self.typed_array(member.item)) {
            (Form::Text, _) => "string".into(),
            (Form::Array(_) | Form::List, Some(array)) => format!("ReadonlyArray<{one}> | {array}"),
            (Form::List, None) => format!("ReadonlyArray<{one}> | ColumnsInput<{}>", one.replace("Like", "Input")),
            _ => one,
        }
    }

    fn interface(&self, it: &'a Declaration, doc: &str, name: &str, entry: impl Fn(&Member) -> String) -> String {
        let field =
            |field: &Member| format!("{}  {}{};\n", self.comment(&field.value.doc, "  "), field.name, entry(field));
        let fields = String::from_iter(fields(self.0, it).iter().map(field));
        format!("{}export interface {name} {{\n{fields}}}\n", self.comment(doc, ""))
    }

    fn record(&self, it: &'a Declaration) -> String {
        let brackets = |field: &Member| if matches!(field.form, Form::Array(_)) { "[]" } else { "" };
        self.interface(it, &it.doc, short(&it.name), |field| {
            format!(": {}{}", self.output(field.item), brackets(field))
        })
    }

    fn input_record(&self, it: &'a Declaration) -> String {
        let name = short(&it.name);
        if lane(self.0, name).is_some() {
            let lanes = fields(self.0, it).into_iter().map(|it| format!("{}: {}", it.name, self.input(it.item)));
            let (comment, lanes) = (self.comment(&it.doc, ""), Vec::from_iter(lanes).join(", "));
            return format!("{comment}export type {name}Input = {name} | readonly [{lanes}];\n");
        }
        let (doc, name) = match self.0.is_definition(&it.name) {
            true => (it.doc.clone(), name.into()),
            false => (format!("{} What is left out is zero.", it.doc), format!("{name}Input")),
        };
        self.interface(it, &doc, &name, |field| {
            let is_pointer = matches!(field.form, Form::Pointer | Form::List | Form::Text);
            format!("?: {}{}", self.given(field), if is_pointer { " | null" } else { "" })
        })
    }

    fn columns(&self, it: &'a Declaration) -> String {
        let name = short(&it.name);
        let doc = format!("A list of `{name}`, as an array for each field. A point is two numbers, and a colour four.");
        self.interface(it, &doc, &format!("{name}Columns"), |field| format!(": {}", self.column(field.item)))
    }

    fn enumeration(&self, it: &Enum) -> String {
        let (name, mut words, mut numbers) = (short(&it.name), String::new(), String::new());
        for variant in &it.variants {
            let (word, comment) = (variant.name.to_lower_camel_case(), self.comment(&variant.doc, "  "));
            words += &format!("\n{comment}  | \"{word}\"");
            numbers += &format!("{comment}  readonly {word}: {};\n", variant.value);
        }
        format!(
            "{}export type {name} ={words};\n\n/** The number of each word, as a column holds it. */\n\
             export const {name}: {{\n{numbers}}};\n",
            self.comment(&it.doc, "")
        )
    }

    fn parameters(&self, inputs: &[Member]) -> Vec<String> {
        let parameter = |(place, input): (usize, &Member)| {
            let mark = if inputs[place..].iter().all(|later| later.is_optional) { "?" } else { "" };
            format!("{}{mark}: {}{}", input.name, self.given(input), if input.is_optional { " | null" } else { "" })
        };
        inputs.iter().enumerate().map(parameter).collect()
    }

    fn result(&self, function: &Function) -> String {
        match function.output {
            None => "boolean".into(),
            Some((item, "found")) => format!("{} | undefined", self.output(item)),
            Some((item, "list" | "lent")) if self.typed_array(item).is_some() => self.column(item),
            Some((item, "list" | "lent")) => format!("{item}[]"),
            Some((item, _)) => self.output(item),
        }
    }

    /// A call, and for a list its twins that fill a buffer.
    fn methods(&self, it: &Function) -> String {
        let method = |name: &str, doc: &str, parameters: &[String], result: &str| {
            self.comment(doc, "  ") + &signature("  ", name, parameters, result)
        };
        let copied = if matches!(it.output, Some((_, "lent"))) { " JavaScript is always given a copy." } else { "" };
        let (name, doc, result) = (&it.name, &format!("{}{copied}", it.declared.doc), format!(": {}", self.result(it)));
        match it.output {
            _ if name == "new" => return method("constructor", doc, &self.parameters(&it.inputs), ""),
            _ if name == "free" => return method(name, "Frees it now. Other calls on it then throw.", &[], ": void"),
            Some((_, "object")) => {
                return method(&format!("static {name}"), doc, &self.parameters(&it.inputs), &result);
            }
            _ => {}
        }
        let mut parameters = self.parameters(&it.inputs[1..]);
        let mut methods = method(name, doc, &parameters, &result);
        if let Some((item, "list" | "lent")) = it.output {
            parameters.insert(0, "buffer: ResultBuffer".into());
            let is_record = self.typed_array(item).is_none();
            let result = format!(": {}{}", self.column(item), if is_record { " & { length: number }" } else { "" });
            let doc = format!("As {{@link {name}}}, written over what `buffer` held.");
            methods += &method(&format!("{name}Into"), &doc, &parameters, &result);
            if is_record && !it.is_sized {
                let doc = format!("{doc} The records are packed as throng.h lays them out, ready for a GPU.");
                methods += &method(&format!("{name}Bytes"), &doc, &parameters, ": Uint8Array<ArrayBuffer>");
            }
        }
        methods
    }

    /// What a name in the C API's comments is called here.
    fn rename(&self, name: &str) -> String {
        let variants = self.0.enums.iter().flat_map(|it| it.variants.iter().map(move |variant| (it, variant)));
        let mut variants = variants.filter(|(it, variant)| {
            name == variant.name || name == format!("{}_{}", it.name, variant.name).to_shouty_snake_case()
        });
        if let Some((_, variant)) = variants.next() {
            return format!("\"{}\"", variant.name.to_lower_camel_case());
        }
        let owner = self.0.objects.iter().find(|object| name.starts_with(&object.prefix()));
        match (name, owner, short(name).split_once('.')) {
            ("INFINITY", ..) => "Infinity".into(),
            ("UINT32_MAX", ..) => "2 ** 32 - 1".into(),
            ("UINT64_MAX", ..) => "2n ** 64n - 1n".into(),
            ("throng_message", ..) => "message".into(),
            (_, Some(owner), _) => format!("{}.{}", short(&owner.name), self.rename(&name[owner.prefix().len()..])),
            (_, _, Some((whole, part))) => format!("{}.{}", self.rename(whole), self.rename(part)),
            _ if short(name).starts_with(char::is_lowercase) && name.contains('_') => short(name).to_lower_camel_case(),
            _ => short(name).into(),
        }
    }

    fn comment(&self, doc: &str, indent: &str) -> String {
        let doc = doc.replace(" and `message` may", " may");
        // These parameters are the runtime's.
        let is_shown = |sentence: &&str| !sentence.starts_with("`message`") && !sentence.starts_with("`out`");
        let doc = String::from_iter(doc.split_inclusive(". ").filter(is_shown));
        let doc = prose::translated(doc.trim(), |name| self.rename(name));
        let (line, start) = (format!("{indent}/** {doc} */\n"), format!("{indent} * "));
        if line.len() <= WIDTH {
            return line;
        }
        let lines =
            textwrap::fill(&doc, textwrap::Options::new(WIDTH).initial_indent(&start).subsequent_indent(&start));
        format!("{indent}/**\n{lines}\n{indent} */\n")
    }
}
