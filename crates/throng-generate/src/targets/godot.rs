//! Godot's `ThrongEvents`, and the constants and docs that it shares with the Resources.

use super::NOTICE;
use crate::library::{Enum, Field, Library};
use crate::prose::{self, comment};
use anyhow::{Context, Result};
use heck::{ToShoutySnakeCase, ToSnakeCase};

const EVENTS_DOC: &str = "    /// What happened in one step, and in the calls just before it.
    ///
    /// Arrays that are named for one sort of event are equally long, with a row for each event. Handles may be stale by
    /// now, and 0 is no one. Compare a kind, a weapon or a pickup with `ThrongWorld2D.id_of`. A state's attack and a
    /// weapon's projectile have ids of their own, so tell those by their data.
";

/// An array is named by the plural of its field, except for flags and for names that end so.
const NO_PLURAL: [&str; 6] = ["s", "data", "damage", "from", "to", "slept"];

/// The source of `reports/events.rs`.
pub(crate) fn events(library: &Library) -> Result<String> {
    let (mut groups, mut enums) = (String::new(), Vec::<&Enum>::new());
    for list in &library.events {
        groups += &format!("        for event in game.world.events().{}() => {{\n", list.name);
        if let Some(event) = library.find_struct(&list.type_name) {
            for field in &event.fields {
                let is_whole = field.type_name == "bool" || NO_PLURAL.iter().any(|end| field.name.ends_with(end));
                let name = format!("{}_{}{}", event.name.to_snake_case(), field.name, if is_whole { "" } else { "s" });
                groups += &array(library, &name, field, &format!("event.{}", field.name))?;
                enums.extend(
                    library.find_enum(&field.type_name).filter(|it| enums.iter().all(|seen| seen.name != it.name)),
                );
            }
        } else {
            groups += &array(library, &list.name, list, "*event")?;
        }
        groups += "        }\n";
    }
    let constants = String::from_iter(enums.iter().map(|it| constants(library, "ThrongEvents", &it.name, it, 0)));
    Ok(format!(
        "//! {NOTICE}\n\nuse super::*;\n\nreport! {{\n{EVENTS_DOC}    ThrongEvents(game: &Game) {{\n{groups}    }}\n}}\n{constants}"
    ))
}

/// `value` is the expression for one row.
fn array(library: &Library, name: &str, field: &Field, value: &str) -> Result<String> {
    let (item, row, note) = match field.type_name.as_str() {
        "Handle" => ("Int64", format!("game.stamp.show({value})"), String::new()),
        "[f32;2]" => ("Vector2", format!("vector({value})"), String::new()),
        "f32" => ("Float32", value.into(), String::new()),
        "bool" => ("Byte", format!("u8::from({value})"), " 1 is yes.".into()),
        "u8" | "u32" | "u64" => ("Int64", format!("{value}.show()"), String::new()),
        other if library.find_enum(other).is_some() => {
            ("Int64", format!("{value}.show()"), format!(" One of the `{}_` constants.", other.to_shouty_snake_case()))
        }
        other => {
            library.find_newtype(other).with_context(|| format!("Godot has no array for {name}, of {other}"))?;
            ("Int64", format!("{value}.0.show()"), String::new())
        }
    };
    Ok(format!("{}            {name}: Packed{item}Array = {row},\n", comment(&(doc(&field.doc, "0") + &note), 12)))
}

/// A `choices!` that gives `class` a constant for each variant, with names that begin with `prefix`.
pub(super) fn constants(library: &Library, class: &str, prefix: &str, choices: &Enum, indent: usize) -> String {
    let mut source = format!("\n{:indent$}choices!({class}, {} {{\n", "", choices.path);
    for (number, variant) in choices.variants.iter().enumerate() {
        let name = format!("{prefix}_{}", variant.name).to_shouty_snake_case();
        let payload = variant.payload.first().map(|it| format!("({})", any_value(library, it))).unwrap_or_default();
        source += &comment(&doc(&variant.doc, "-1"), indent + 4);
        source += &format!("{:indent$}    {name} = {number} => {}::{}{payload},\n", "", choices.path, variant.name);
    }
    source + &format!("{:indent$}}});\n", "")
}

/// A constant stands for a variant whatever it carries.
fn any_value(library: &Library, type_name: &str) -> String {
    match (library.find_enum(type_name), library.find_newtype(type_name)) {
        (Some(it), _) => format!("{}::{}", it.path, it.variants[0].name),
        (_, Some(it)) => format!("{}(0)", it.path),
        _ => format!("0{type_name}"),
    }
}

/// A doc comment of the library's, with Godot's names and units. `none` stands for Rust's `None`.
pub(super) fn doc(doc: &str, none: &str) -> String {
    let rename = |code: &str| match code.split_once("::").unwrap_or(("", code)) {
        ("", "None") => none.into(),
        (_, "INFINITY") => "INF".into(),
        (_, "MAX") => "-1".into(),
        (_, "NONE") => "0".into(),
        ("", "World") => "ThrongWorld2D".into(),
        ("World", function) => format!("ThrongWorld2D.{function}"),
        ("", name) if name.starts_with(char::is_uppercase) => format!("Throng{name}"),
        (owner, variant) if variant.starts_with(char::is_uppercase) => {
            format!("{owner}_{variant}").to_shouty_snake_case()
        }
        ("", name) => name.into(),
        (owner, member) => format!("Throng{owner}.{member}"),
    };
    prose::translated(doc, rename).replace("world units", "pixels").replace("World units", "Pixels")
}
