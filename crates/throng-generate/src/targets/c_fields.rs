//! How each type of field in the library appears in a C struct.

use crate::abi::Abi;
use crate::library::{Enum, Field, Library};
use crate::prose;
use anyhow::{Context, Result, bail};
use heck::{ToShoutySnakeCase, ToSnakeCase};

/// C has no enums that carry values, so each such value is a field beside the enum's: the variant, the field, its doc.
const PAYLOADS: [(&str, &str, &str); 3] = [
    ("Offscreen::Slow", "slow_period", "the number of steps, from 1 to 3,600"),
    ("Movement::KeepDistance", "distance", "the gap, in world units"),
    ("Movement::Steer", "steering", "the steering"),
];

/// A field of a C struct.
pub(super) struct Member {
    pub(super) name: String,
    pub(super) type_name: String,
    pub(super) doc: String,
    /// The expression that makes it from the library's `value`.
    pub(super) export: String,
}

impl Member {
    pub(super) fn new(name: &str, type_name: &str, doc: &str, export: &str) -> Self {
        Self { name: name.into(), type_name: type_name.into(), doc: doc.into(), export: export.into() }
    }
}

/// One field of the library's.
pub(super) struct Mirror {
    pub(super) members: Vec<Member>,
    /// The statement that sets it in `made`, from `self`.
    pub(super) import: String,
}

pub(super) struct Mirroring<'a> {
    pub(super) library: &'a Library,
    pub(super) abi: &'a Abi,
}

impl Mirroring<'_> {
    /// The C type of a value that takes one field and no pointer.
    pub(super) fn value_type(&self, type_name: &str) -> Result<String> {
        let own = format!("Throng{type_name}");
        Ok(match type_name {
            "u8" | "u32" | "u64" | "f32" => type_name.into(),
            "usize" => "u32".into(),
            "bool" => "Flag".into(),
            "[f32;2]" => "ThrongPoint".into(),
            "[u8;4]" => "ThrongColor".into(),
            "[u16;4]" => "ThrongTexels".into(),
            _ if self.abi.find_struct(&own).is_some() || self.abi.unaliased(&own) != own => own,
            _ if self.library.find_enum(type_name).is_some() => format!("Unchecked<{own}>"),
            _ if self.library.find_struct(type_name).is_some() => own,
            _ => self
                .library
                .find_newtype(type_name)
                .with_context(|| format!("C has no type for {type_name}"))?
                .number
                .clone(),
        })
    }

    /// Whether it begins with its size in C, and so is passed by pointer.
    fn is_definition(&self, type_name: &str) -> bool {
        let own = format!("Throng{type_name}");
        let is_plain = self.abi.find_struct(&own).is_some() && !self.abi.is_definition(&own);
        !is_plain && self.library.find_struct(type_name).is_some_and(|it| it.is_definition)
    }

    pub(super) fn field(&self, owner: &str, field: &Field) -> Result<Mirror> {
        let (rust, optional) = (field.name.as_str(), field.inside("Option"));
        // A definition's own size has that name.
        let name = if rust == "size" { "extent" } else { rust };
        let (label, item) =
            (format!("\"{owner}.{name}\""), optional.or(field.inside("Vec")).unwrap_or(&field.type_name));
        let item_type = if item == "String" { "c_char".into() } else { self.value_type(item)? };
        let mut import = format!("made.{rust} = self.{name}.import({label}, context)?");
        let mut export = format!("Export::export(&value.{rust}, context)");
        let (mut type_name, mut none, mut note, mut more) = (format!("In<{item_type}>"), "NULL", "", Vec::new());

        if field.inside("Vec").is_some() {
            let count = format!("{}_count", name.strip_suffix('s').unwrap_or(name));
            import = format!("made.{rust} = self.{name}.import_list({label}, self.{count}, context)?");
            more.push(Member::new(&count, "usize", &format!("The length of `{name}`."), "0"));
        } else if item == "String" || optional.is_some() && self.library.find_struct(item).is_some() {
            note = "It may be null.";
        } else if self.is_definition(item) || item == "Shape" {
            import = format!("self.{name}.replace(&mut made.{rust}, {label}, context)?");
            (type_name, note) = match item {
                "Shape" => (item_type, "Left unset, it is the default."),
                _ => (type_name, "Null is the default."),
            };
        } else if optional == Some("Layers") {
            (type_name, none, note) = (item_type, "0", "0 is unset.");
        } else if optional.is_some() {
            if !["u8", "u32"].contains(&item_type.as_str()) {
                bail!("C has no type for {}", field.type_name);
            }
            (type_name, none, note) = ("u32".into(), "THRONG_NONE", "`THRONG_NONE` is none.");
        } else {
            if let Some(choices) = self.library.find_enum(item).filter(|_| item_type.starts_with("Unchecked"))
                && choices.variants.iter().any(|variant| !variant.payload.is_empty())
            {
                (import, export, more) = self.with_payloads(owner, rust, choices)?;
            }
            type_name = item_type;
        }
        let note = Some(note.to_owned()).filter(|note| !note.is_empty());
        let sentences = [Some(field.doc.clone()), note, prose::range(field), prose::default(field)];
        let doc = self.doc(&Vec::from_iter(sentences.into_iter().flatten()).join(" "), none);
        let members = [Member::new(name, &type_name, &doc, &export)].into_iter().chain(more).collect();
        Ok(Mirror { members, import })
    }

    /// For a field whose enum carries values: its import, its export, and the members that hold those.
    fn with_payloads(&self, owner: &str, field: &str, choices: &Enum) -> Result<(String, String, Vec<Member>)> {
        let (c, rust) = (format!("Throng{}", choices.name), &choices.path);
        let (mut imports, mut exports, mut members) = (String::new(), String::new(), Vec::new());
        for variant in &choices.variants {
            let (name, whole) = (&variant.name, format!("{}::{}", choices.name, variant.name));
            let mut arguments = String::new();
            if let Some(payload) = variant.payload.first() {
                let known = PAYLOADS.iter().find(|(variant, ..)| *variant == whole);
                let (_, member, doc) = known.with_context(|| format!("name the value of {whole} in PAYLOADS"))?;
                arguments = format!("(self.{member}.import(\"{owner}.{member}\", context)?)");
                let export = format!(
                    "Export::<{0}>::export(&if let {rust}::{name}(it) = value.{field} {{ it }} else {{ Default::default() }}, \
                     context)",
                    self.library.find_enum(payload).map_or(payload, |it| &it.path)
                );
                let doc = self.doc(&format!("For `{whole}`: {doc}."), "");
                members.push(Member::new(member, &self.value_type(payload)?, &doc, &export));
            }
            imports += &format!("            {c}::{name} => {rust}::{name}{arguments},\n");
            let ignored = if arguments.is_empty() { "" } else { "(_)" };
            exports += &format!("                {rust}::{name}{ignored} => {c}::{name}.into(),\n");
        }
        Ok((
            format!("made.{field} = match self.{field}.import(\"{owner}.{field}\", context)? {{\n{imports}        }}"),
            format!("match value.{field} {{\n{exports}                _ => Unchecked::UNKNOWN,\n            }}"),
            members,
        ))
    }

    /// A doc comment of the library's, with C's names. `none` stands for Rust's `None`.
    pub(super) fn doc(&self, doc: &str, none: &str) -> String {
        prose::translated(doc, |code| match code {
            "None" => none.into(),
            "f32::INFINITY" => "INFINITY".into(),
            "u32::MAX" => "UINT32_MAX".into(),
            "u64::MAX" => "UINT64_MAX".into(),
            "Layers::ALL" => "THRONG_ALL".into(),
            _ if code.ends_with("::NONE") => "0".into(),
            _ => self.name(code).unwrap_or_else(|| code.rsplit("::").next().unwrap_or(code).into()),
        })
    }

    /// What C calls a type, or a type's function, field, variant or constant.
    fn name(&self, path: &str) -> Option<String> {
        let is_type = |name: &str| self.library.find_struct(name).is_some() || self.library.find_enum(name).is_some();
        let Some((owner, member)) = path.split_once("::") else {
            return is_type(path).then(|| format!("Throng{path}"));
        };
        if member.starts_with(char::is_uppercase) {
            let modes = self.abi.find_enum(&format!("Throng{owner}Mode")).map(|it| it.name.clone());
            let owner = modes.unwrap_or(format!("Throng{owner}"));
            return Some(format!("{}_{}", owner.to_shouty_snake_case(), member.to_shouty_snake_case()));
        }
        if self.library.find_struct(owner).is_some_and(|it| it.fields.iter().any(|field| field.name == member)) {
            return Some(format!("Throng{owner}.{member}"));
        }
        let function = format!("throng_{}_{member}", owner.replace("Looks", "DrawList").to_snake_case());
        self.abi.functions.iter().any(|it| it.name == function).then_some(function)
    }
}
