//! The C crate's structs and enums that only mirror the library's, their conversions, and the calls that give events.
//!
//! A `ThrongName` is made wherever the C crate names one without declaring it, and the library has a `Name`.

use super::NOTICE;
use super::c_fields::{Member, Mirroring};
use crate::abi::Abi;
use crate::library::{Enum, Field, Library, Struct};
use crate::prose::comment;
use crate::released::{Released, starts_in_padding};
use crate::source;
use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use std::collections::BTreeSet;

const SIZE_DOC: &str = "The size of this struct in the caller's header.";
const UNUSED_DOC: &str = "Not read. It keeps the fields below out of the padding of a smaller size of this struct.";

/// Gives the source of `api/mirrors.rs`, and adds its items to `abi` and their layouts to `released`.
pub(crate) fn mirrors(library: &Library, abi: &mut Abi, released: &mut Released) -> Result<String> {
    let source = format!("//! {NOTICE}\n\nuse super::*;\n");
    let mut writer = Writer { library, abi, released, source, begun: BTreeSet::new() };
    let declarations = writer.abi.structs.iter().chain(&writer.abi.functions);
    let named = Vec::from_iter(declarations.flat_map(|it| &it.fields).map(|value| value.bare().to_owned()));
    named.iter().try_for_each(|name| writer.require(name))?;
    library.events.iter().try_for_each(|list| writer.event(list))?;
    let mut source = writer.source;

    released.update(abi)?;
    source += "\nfirst_released! {\n";
    for item in abi.structs.iter().filter(|item| abi.may_grow(&item.name)) {
        let last = released.fields(&item.name).next().and_then(|fields| fields.last().copied());
        source += &format!("    {}: {},\n", item.name, last.expect("every struct is listed"));
    }
    Ok(source + "}\n")
}

struct Writer<'a> {
    library: &'a Library,
    abi: &'a mut Abi,
    released: &'a Released,
    source: String,
    /// The types that are made, or wait for those that they name.
    begun: BTreeSet<String>,
}

impl Writer<'_> {
    fn mirroring(&self) -> Mirroring<'_> {
        Mirroring { library: self.library, abi: self.abi }
    }

    fn write(&mut self, source: &str) -> Result<()> {
        self.source += &format!("\n{source}");
        self.abi.extend(syn::parse_file(source)?.items)
    }

    /// Makes the type, after those that it names, unless C has it.
    fn require(&mut self, type_name: &str) -> Result<()> {
        let Some(name) = type_name.strip_prefix("Throng").filter(|_| !self.abi.declares(type_name)) else {
            return Ok(());
        };
        if !self.begun.insert(name.into()) {
            return Ok(());
        }
        match (self.library.find_enum(name), self.library.find_struct(name)) {
            (Some(it), _) => self.write(&self.choices(it)),
            (_, Some(it)) => self.structure(it).with_context(|| format!("cannot mirror {name} in C")),
            _ => bail!("the C crate names {type_name}, but the library has no {name}"),
        }
    }

    fn choices(&self, it: &Enum) -> String {
        let (name, doc) = (&it.name, |doc: &str, indent| comment(&self.mirroring().doc(doc, "NULL"), indent));
        let mut source = doc(&it.doc, 0);
        source += &format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)]\n#[repr(u32)]\npub enum Throng{name} {{\n");
        for (number, variant) in it.variants.iter().enumerate() {
            source += &format!("{}    {} = {number},\n", doc(&variant.doc, 4), variant.name);
        }
        let variants = Vec::from_iter(it.variants.iter().map(|variant| variant.name.as_str())).join(", ");
        if it.variants.iter().any(|variant| !variant.payload.is_empty()) {
            return source + &format!("}}\n\nchoices!(Throng{name} {{ {variants} }});\n");
        }
        source + &format!("}}\n\nuse {};\nchoices!(Throng{name} as {name} {{ {variants} }});\n", it.path)
    }

    fn structure(&mut self, it: &Struct) -> Result<()> {
        let (c, rust) = (format!("Throng{}", it.name), &it.path);
        let (mut members, mut imports) = (Vec::new(), String::new());
        if it.is_definition {
            members.push(Member::new("size", "u32", SIZE_DOC, "size_of::<Self>() as u32"));
        }
        // A shape cannot be read back, so a record leaves it out.
        for field in it.fields.iter().filter(|field| it.is_definition || field.type_name != "Shape") {
            let mirror = self.mirroring().field(&c, field)?;
            imports += &format!("        {};\n", mirror.import);
            members.extend(mirror.members);
        }
        members.iter().try_for_each(|member| self.require(source::bare(&member.type_name)))?;
        let members = self.in_released_order(&c, members)?;

        let mut source = comment(&self.mirroring().doc(&it.doc, "NULL"), 0);
        source += &format!("#[derive(Clone, Copy, Debug)]\n#[repr(C)]\npub struct {c} {{\n");
        source.extend(
            members.iter().map(|it| format!("{}    pub {}: {},\n", comment(&it.doc, 4), it.name, it.type_name)),
        );
        let exports = String::from_iter(members.iter().map(|it| format!("            {}: {},\n", it.name, it.export)));
        source += &format!(
            "}}\n\nimpl Export<{rust}> for {c} {{\n    #[inline(always)]\n    \
             fn export(value: &{rust}, context: Context) -> Self {{\n        Self {{\n{exports}        }}\n    }}\n}}\n"
        );
        if it.is_definition {
            let (inline, name, guard) = match self.library.nests(&it.name) {
                true => ("never", "name", "let _level = crate::nesting::Level::enter(name)?;\n        "),
                false => ("always", "_", ""),
            };
            source += &format!(
                "\nimpl Import<{rust}> for {c} {{\n    #[inline({inline})]\n    \
                 fn import(self, {name}: &str, context: Context) -> Outcome<{rust}> {{\n        {guard}\
                 let mut made = {rust}::default();\n{imports}        Ok(made)\n    }}\n}}\n\n\
                 definition!({c} as {rust});\n\n\
                 /// Fills a `{c}` with its defaults.\n#[unsafe(no_mangle)]\n\
                 pub extern \"C\" fn {}_init(out: Out<{c}>, item_size: usize) -> ThrongStatus {{\n    \
                 init(out, item_size)\n}}\n",
                c.to_snake_case()
            );
        }
        self.write(&source)
    }

    /// Those that were released keep their places, and new ones follow.
    fn in_released_order(&self, name: &str, mut members: Vec<Member>) -> Result<Vec<Member>> {
        let Some(released) = self.released.fields(name).last() else { return Ok(members) };
        let unused = |place: usize| Member::new(&format!("unused_{place}"), "u32", UNUSED_DOC, "0");
        let padding = |before: &[Member]| {
            let is_wide = |it: &Member| crate::layout::Layout::of(self.abi, &it.type_name, 8).alignment == 8;
            let type_name = if before.iter().any(is_wide) { "u64" } else { "u32" }.to_owned();
            Member { type_name, ..unused(before.len()) }
        };
        let mut ordered = Vec::new();
        for field in released {
            ordered.push(match members.iter().position(|member| member.name == field) {
                Some(place) => members.remove(place),
                None if field.starts_with("unused") => padding(&ordered),
                None => bail!("{name}.{field} is in api/c_layouts.txt, but the library no longer has it"),
            });
        }
        let types = Vec::from_iter(ordered.iter().chain(members.first()).map(|it| it.type_name.clone()));
        if !members.is_empty() && starts_in_padding(self.abi, &types) {
            ordered.push(padding(&ordered));
        }
        Ok(ordered.into_iter().chain(members).collect())
    }

    fn event(&mut self, list: &Field) -> Result<()> {
        let (name, item) = (&list.name, self.mirroring().value_type(&list.type_name)?);
        self.require(&item)?;
        let doc = format!("Gives the last step's `{name}` events. {}", self.mirroring().doc(&list.doc, "NULL"));
        let (size, buffer) = match self.abi.find_struct(&item) {
            Some(_) => ("\n    item_size: usize,", "new(out, item_size, "),
            None => ("", "plain(out, "),
        };
        self.write(&format!(
            "{}#[unsafe(no_mangle)]\npub extern \"C\" fn throng_world_{name}(\n    world: Object<ThrongWorld>,\n    \
             out: Out<{item}>,{size}\n    capacity: usize,\n    count: Out<usize>,\n) -> ThrongStatus {{\n    \
             world.with(|world, context| {{\n        \
             Buffer::{buffer}capacity, count)?.fill(exported(world.events().{name}(), context))\n    }})\n}}\n",
            comment(&doc, 0)
        ))
    }
}
