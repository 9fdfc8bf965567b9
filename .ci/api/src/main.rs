//! The checks of `.ci/run api`.

mod circles;
mod imports;
mod layers;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str =
    "usage: throng-api list RUSTDOC_JSON | throng-api layers SOURCE_FOLDER | throng-api circles SOURCE_FOLDER ALLOWED";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["list", json] => list(Path::new(json)),
        ["layers", folder] => layers::check(Path::new(folder)),
        ["circles", folder, allowed] => circles::check(Path::new(folder), Path::new(allowed)),
        _ => Err(USAGE.into()),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The lines are sorted, so that moving an item between files changes nothing.
///
/// Derived and automatic traits are kept, since losing `Clone` or `Send` breaks a program too. They take a line a type.
fn list(json: &Path) -> Result<(), Box<dyn Error>> {
    let is_library = json.ends_with("throng.json");
    let shortened = if is_library { &MOVING_ROOTS[1..] } else { &MOVING_ROOTS[..] };
    let build = |omit: bool| {
        let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        let api = builder.omit_auto_trait_impls(omit).omit_auto_derived_impls(omit).build()?;
        Ok::<_, public_api::Error>(
            api.items().map(|item| without_paths(&item.to_string(), shortened)).collect::<BTreeSet<_>>(),
        )
    };
    let written = build(true)?;
    written.iter().for_each(|item| println!("{item}"));

    let mut traits = BTreeMap::<String, BTreeSet<String>>::new();
    for item in build(false)?.iter().filter(|item| item.starts_with("impl") && !written.contains(*item)) {
        let Some((implemented, target)) = item.split_once(" for ") else { continue };
        let name = implemented.split('<').rfind(|part| part.contains(' ')).unwrap_or(implemented);
        let name = name.rsplit([' ', ':']).next().unwrap_or(name);
        if !implemented.contains('!') && !UNPROMISED.contains(&name) {
            let target = target.split(" where ").next().unwrap_or(target);
            traits.entry(target.into()).or_default().insert(name.into());
        }
    }
    traits.into_iter().for_each(|(target, names)| println!("{target}: {}", Vec::from_iter(names).join(" + ")));
    Ok(())
}

/// Traits that stable Rust cannot name, and that come and go with the compiler.
const UNPROMISED: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

/// Crates whose items are named by the private modules that hold them today.
const MOVING_ROOTS: [&str; 4] = ["throng::", "core::", "alloc::", "std::"];

/// `core::option::Option` becomes `Option`, if `core::` is among `roots`.
fn without_paths(item: &str, roots: &[&str]) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | ':');
    let shorten = |word: &str| {
        let may_move = roots.iter().any(|root| word.starts_with(root));
        word[word.rfind("::").filter(|_| may_move).map_or(0, |place| place + 2)..].to_owned()
    };
    item.split_inclusive(|letter| !is_in_path(letter)).map(shorten).collect()
}
