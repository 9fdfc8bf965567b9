//! Checks that a binding has each public function, field and variant of the library, or says why not.
//!
//! C#, Lua and JavaScript are generated from all of the C API, so C stands for them.

use crate::abi::Abi;
use crate::library::Library;
use crate::model::Model;
use crate::source;
use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The functions of standard traits, which each language has in its own way.
const TRAIT_FUNCTIONS: [&str; 10] =
    ["bitor", "clone", "clone_from", "default", "deserialize", "drop", "eq", "fmt", "from", "serialize"];

/// A file of `api/parity`. The binding's names are in snake case, with their type's first and without `Throng`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Differences {
    /// By a type of the library's, how else the names of its members may begin.
    prefixes: BTreeMap<String, Vec<String>>,
    /// By a name of the binding's, the library's items that it stands for.
    renamed: BTreeMap<String, Vec<String>>,
    omitted: Vec<Omission>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Omission {
    reason: String,
    items: Vec<String>,
}

pub(crate) fn check(model: &Model, root: &Path) -> Result<()> {
    let items = library_items(&source::read(&root.join("api/throng.txt"))?, &model.library);
    let mut faults = Vec::new();
    for (binding, names) in
        [("c", c_names(&model.abi)), ("godot", godot_names(&source::read(&root.join("api/godot.txt"))?))]
    {
        let file = format!("api/parity/{binding}.toml");
        let differences = toml::from_str(&source::read(&root.join(&file))?).with_context(|| format!("in {file}"))?;
        faults.extend(compare(&items, &names, &differences).iter().map(|fault| format!("{file}: {fault}")));
    }
    // The Bevy plugin gives out the `World` itself, and translates only its events.
    let messages = source::read(&root.join("adapters/bevy/src/messages.rs"))?;
    let is_sent =
        |list: &str| [format!("from {list}:"), format!("events.{list}()")].iter().any(|it| messages.contains(it));
    let unsent = model.library.events.iter().filter(|list| !is_sent(&list.name));
    faults.extend(unsent.map(|list| format!("Bevy has no message for Events::{}", list.name)));
    ensure!(faults.is_empty(), "the bindings differ from the library:\n{}", faults.join("\n"));
    Ok(())
}

/// Paths such as `combat::Hit::victim`, from `api/throng.txt`. A definition's setters and constructors only fill in
/// fields, so they are left out.
pub(crate) fn library_items(listing: &str, library: &Library) -> BTreeSet<String> {
    let item = |line: &str| {
        let rest = line.strip_prefix("pub ")?;
        let function = rest.strip_prefix("fn ").or(rest.strip_prefix("const fn "));
        let mut depth = 0;
        let is_outside_generics = |&letter: &char| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            depth == 0 && letter != '>'
        };
        let declaration =
            String::from_iter(function.unwrap_or(rest).split('(').next()?.chars().filter(is_outside_generics));
        let path = declaration.strip_prefix("throng::")?.split(": ").next()?;
        let (owner, member) = path.rsplit_once("::")?;
        let is_definition = |it: &crate::library::Struct| it.is_definition && it.path == format!("throng::{owner}");
        let is_setter = rest.contains("-> Self") && library.structs.iter().any(is_definition);
        (function.is_none() || !(is_setter || TRAIT_FUNCTIONS.contains(&member))).then(|| path.to_owned())
    };
    listing.lines().filter_map(item).collect()
}

fn flat(owner: &str, member: &str) -> String {
    format!("{}_{}", owner.trim_start_matches("Throng").replace("2D", "").to_snake_case(), member.to_snake_case())
}

pub(crate) fn c_names(abi: &Abi) -> BTreeSet<String> {
    let functions = abi.functions.iter().map(|it| it.name.trim_start_matches("throng_").to_owned());
    let fields = abi.structs.iter().flat_map(|it| it.fields.iter().map(|field| flat(&it.name, &field.name)));
    let variants = abi.enums.iter().flat_map(|it| it.variants.iter().map(|variant| flat(&it.name, &variant.name)));
    functions.chain(fields).chain(variants).collect()
}

/// From `api/godot.txt`. A constant's name already begins with its enum's.
fn godot_names(listing: &str) -> BTreeSet<String> {
    let name = |line: &str| match line.split([' ', '(', ':']).collect::<Vec<_>>()[..] {
        [_, "const", constant, ..] => Some(constant.to_snake_case()),
        [class, "func" | "var", member, ..] => Some(flat(class, member)),
        _ => None,
    };
    listing.lines().filter_map(name).collect()
}

/// Whether `pattern` is the item, or a module or a type that holds it.
fn covers(pattern: &str, item: &str) -> bool {
    item.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// `Type::{a, b}` as `Type::a` and `Type::b`.
fn expanded(patterns: &[String]) -> impl Iterator<Item = String> {
    patterns.iter().flat_map(|pattern| {
        let (start, members) = pattern.split_once('{').unwrap_or((pattern, "}"));
        members.trim_end_matches('}').split(',').map(move |member| format!("{start}{}", member.trim()))
    })
}

/// What the binding lacks without a word, and what is said of it that no longer holds.
pub(crate) fn compare(items: &BTreeSet<String>, names: &BTreeSet<String>, differences: &Differences) -> Vec<String> {
    let has_namesake = |item: &str| {
        let (path, member) = item.rsplit_once("::").unwrap_or_default();
        let owner = path.rsplit("::").next().unwrap_or_default();
        let prefixes = differences.prefixes.get(path).into_iter().flatten().map(String::as_str).chain([owner]);
        prefixes.map(|prefix| flat(prefix, member)).any(|name| names.contains(&name) || names.contains(&(name + "s")))
    };
    let lacking = Vec::from_iter(items.iter().filter(|item| !has_namesake(item)));
    let renamed = differences.renamed.values().flat_map(|items| expanded(items));
    let patterns = Vec::from_iter(renamed.chain(differences.omitted.iter().flat_map(|it| expanded(&it.items))));

    let forgotten = lacking.iter().filter(|item| !patterns.iter().any(|pattern| covers(pattern, item)));
    let needless = patterns.iter().filter(|pattern| !lacking.iter().any(|item| covers(pattern, item)));
    let unknown = differences.renamed.keys().filter(|&name| !names.contains(name));
    let unexplained = differences.omitted.iter().filter(|omission| omission.reason.trim().is_empty());
    let mut faults = Vec::from_iter(forgotten.map(|item| format!("{item} is neither bound nor listed")));
    faults
        .extend(needless.map(|pattern| format!("{pattern} is listed, but is bound by its own name or does not exist")));
    faults.extend(unknown.map(|name| format!("the binding has no {name}")));
    faults.extend(unexplained.map(|omission| format!("{:?} is omitted with no reason", omission.items)));
    faults
}
