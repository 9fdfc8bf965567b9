//! Checks that no files of the library import each other in a circle.
//!
//! A file imports the file that defines a name, whichever others pass the name on. One that adds an `impl` block to a
//! type of a module above it is a part of that type, and does not import it.

use crate::imports::{Module, Name};
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;

type Modules = BTreeMap<Name, Module>;
/// By file, the files that it imports, each with one name from there.
type Graph = BTreeMap<Name, BTreeMap<Name, String>>;

/// Each line of `allowed` lists modules that may form a circle.
pub fn check(folder: &Path, allowed: &Path) -> Result<(), Box<dyn Error>> {
    let mut modules = Modules::new();
    read(folder, &[], &mut modules)?;
    let faults = faults(&graph(&modules), &std::fs::read_to_string(allowed)?);
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn read(folder: &Path, parent: &[String], modules: &mut Modules) -> Result<(), Box<dyn Error>> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = if stem == "mod" || stem == "lib" { parent.to_vec() } else { [parent, &[stem]].concat() };
        if path.is_dir() {
            read(&path, &name, modules)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(name, Module::new(crate::layers::read(&path)?));
        }
    }
    Ok(())
}

/// The file that defines what `path` means in the file `from`, and its name there.
fn resolve(modules: &Modules, from: &[String], path: &[String], hops_left: u32) -> Option<(Name, String)> {
    let mut module = from.to_vec();
    for (place, word) in path.iter().enumerate() {
        let (child, own) = ([&module[..], &path[place..=place]].concat(), modules.get(&module)?);
        match word.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if place + 1 < path.len() && modules.contains_key(&child) => module = child,
            _ => {
                return match own.origin_of(word) {
                    Some(origin) => {
                        resolve(modules, &module, &[&origin, &path[place + 1..]].concat(), hops_left.checked_sub(1)?)
                    }
                    None => (place > 0 && !modules.contains_key(&child)).then(|| (module, word.clone())),
                };
            }
        }
    }
    None
}

fn graph(modules: &Modules) -> Graph {
    let imports = |name: &Name, module: &Module| {
        let found = module.paths.iter().filter_map(|path| resolve(modules, name, path, 16));
        let is_own = |(file, item): &(Name, String)| {
            file == name || (name.starts_with(file) && module.implemented.contains(item))
        };
        found.filter(|found| !is_own(found)).collect()
    };
    modules.iter().map(|(name, module)| (name.clone(), imports(name, module))).collect()
}

fn reached_from<'a>(graph: &'a Graph, start: &'a Name) -> BTreeSet<&'a Name> {
    let (mut reached, mut unseen) = (BTreeSet::new(), vec![start]);
    while let Some(file) = unseen.pop() {
        unseen.extend(graph[file].keys().filter(|&next| reached.insert(next)));
    }
    reached
}

fn faults(graph: &Graph, allowed: &str) -> Vec<String> {
    let reach = BTreeMap::from_iter(graph.keys().map(|file| (file, reached_from(graph, file))));
    let circle_of = |file| Vec::from_iter(reach[file].iter().copied().filter(|other| reach[other].contains(file)));
    let is_allowed = |circle: &[&Name]| {
        let lists = |line: &str, file: &Name| line.split_whitespace().any(|listed| listed == file.join("::"));
        allowed.lines().any(|line| !line.starts_with('#') && circle.iter().all(|file| lists(line, file)))
    };
    let describe = |circle: Vec<&Name>| {
        let mut text = String::from("these files import each other; move what they share to a file of its own:");
        for &file in &circle {
            for (other, item) in graph[file].iter().filter(|(other, _)| circle.contains(other)) {
                text += &format!("\n  {} uses {}::{item}", file.join("::"), other.join("::"));
            }
        }
        text
    };
    let circles = BTreeSet::from_iter(graph.keys().map(circle_of));
    circles.into_iter().filter(|circle| !circle.is_empty() && !is_allowed(circle)).map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many circles are refused among a root, its module `m`, and that module's `a` and `b`.
    fn refused([root, m, a, b]: [&str; 4], allowed: &str) -> usize {
        let module = |(name, source): (&str, &str)| {
            (name.split_whitespace().map(String::from).collect(), Module::new(source.parse().unwrap()))
        };
        faults(&graph(&[("", root), ("m", m), ("m a", a), ("m b", b)].map(module).into()), allowed).len()
    }

    #[test]
    fn a_circle_is_found_however_its_names_are_reached() {
        let (root, m) = ("pub use m::A as Renamed; pub use m::a::*;", "pub use a::{A, Other};");
        let uses =
            ["use super::a::A;", "use super::{A, c};", "use crate::Renamed;", "use crate::Other;", "use super::a::*;"];
        let inline =
            ["fn f() { super::a::A::new() }", "use super::a::{self}; type T = a::A;", "mod n { use super::super::A; }"];
        for b in uses.into_iter().chain(inline).map(|source| format!("{source} struct B;")) {
            assert_eq!(refused([root, m, "use super::b::B;", &b], ""), 1, "{b}");
            assert_eq!(refused([root, m, "", &b], ""), 0, "{b}");
        }
    }

    #[test]
    fn tests_macros_and_exports_are_no_imports() {
        for b in ["mod tests { use crate::m::a::A; }", "macro_rules! f { () => { $crate::m::a::A } }", "use super::M;"]
        {
            assert_eq!(refused(["", "pub use a::A; struct M;", "use super::b::B;", b], ""), 0, "{b}");
        }
    }

    #[test]
    fn only_an_impl_block_of_a_parents_type_is_no_circle() {
        let m = "use a::A; struct M(A);";
        assert_eq!(refused(["", m, "use super::M; impl<T: Copy> M<T> {}", ""], ""), 0);
        assert_eq!(refused(["", m, "use super::M; impl From<M> for A {}", ""], ""), 1);
        assert_eq!(refused(["", m, "use super::M; fn f(_: impl Into<M>) {}", ""], ""), 1);
        assert_eq!(refused(["", "", "use super::b::B; impl B {}", "use super::a::A;"], ""), 1);
    }

    #[test]
    fn an_allowed_circle_may_not_grow() {
        assert_eq!(refused(["", "", "use super::b::B;", "use super::a::A;"], "m::a m::b"), 0);
        assert_eq!(refused(["", "use a::A;", "use super::b::B;", "use super::{M, a::A};"], "m::a m::b"), 1);
    }
}
