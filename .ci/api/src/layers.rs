//! Checks that each module of the library names only the modules that `lib.rs` declares before it.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

/// For each module, and each name that `lib.rs` exports from one, the module's place in `lib.rs`.
type Ranks = HashMap<String, usize>;

pub fn check(folder: &Path) -> Result<(), Box<dyn Error>> {
    let ranks = ranks(read(&folder.join("lib.rs"))?);
    let mut faults = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(&rank) = path.file_stem().and_then(|name| ranks.get(name.to_str()?)) {
            check_path(&path, 1, &|name| ranks.get(&name.to_string()).is_some_and(|&own| own > rank), &mut faults)?;
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(format!("a module names a later one:\n{}", faults.join("\n")).into()) }
}

pub fn read(path: &Path) -> Result<TokenStream, Box<dyn Error>> {
    Ok(std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?.parse()?)
}

/// `depth` is the number of `super`s from the module at `path` to the crate's root.
fn check_path(
    path: &Path,
    depth: usize,
    is_later: &dyn Fn(&Ident) -> bool,
    faults: &mut Vec<String>,
) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        for entry in std::fs::read_dir(path)? {
            let path = entry?.path();
            check_path(&path, depth + usize::from(!path.ends_with("mod.rs")), is_later, faults)?;
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let later = names_from_root(read(path)?, depth).into_iter().filter(is_later);
        faults.extend(later.map(|name| format!("{}:{}: {name}", path.display(), name.span().start().line)));
    }
    Ok(())
}

fn ranks(root: TokenStream) -> Ranks {
    let (tokens, mut ranks) = (Vec::from_iter(root), Ranks::new());
    for (place, pair) in tokens.windows(2).enumerate() {
        let name = pair[1].to_string();
        if is_word(&pair[0], "mod") {
            ranks.insert(name, place);
        } else if let Some(&rank) = ranks.get(&name).filter(|_| is_word(&pair[0], "use")) {
            ranks.extend(names_after(&tokens[place + 2..]).iter().map(|export| (export.to_string(), rank)));
        }
    }
    ranks
}

/// The first name of each path that starts at the crate's root.
fn names_from_root(source: TokenStream, depth: usize) -> Vec<Ident> {
    let (tokens, mut names, mut supers) = (Vec::from_iter(source), Vec::new(), 0);
    for (place, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => {
                let is_module = place >= 2 && is_word(&tokens[place - 2], "mod");
                names.extend(names_from_root(group.stream(), depth + usize::from(is_module)));
                supers = 0;
            }
            TokenTree::Ident(word) => {
                supers = if word == "super" { supers + 1 } else { 0 };
                if word == "crate" || supers == depth {
                    names.extend(names_after(&tokens[place + 1..]));
                }
            }
            _ => {}
        }
    }
    names
}

/// Of `::name` that name, and of `::{a::b, c}` the names `a` and `c`.
fn names_after(tokens: &[TokenTree]) -> Vec<Ident> {
    let first_name = |path: &[TokenTree]| match path.first() {
        Some(TokenTree::Ident(name)) => Some(name.clone()),
        _ => None,
    };
    match tokens {
        [a, b, ..] if !is_mark(a, ':') || !is_mark(b, ':') => Vec::new(),
        [_, _, TokenTree::Group(list), ..] if list.delimiter() == Delimiter::Brace => {
            Vec::from_iter(list.stream()).split(|token| is_mark(token, ',')).filter_map(first_name).collect()
        }
        _ => tokens.get(2..).and_then(first_name).into_iter().collect(),
    }
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(own) if own == word)
}

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(own) if own.as_char() == mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_name_the_root_is_seen() {
        let source = "use crate::{a::x, B}; use super::near; use super::super::c; // crate::comment
            pub(crate) fn f() { g!($crate::d::y); } mod tests { use super::super::near; }";
        let names = names_from_root(source.parse().unwrap(), 2);
        assert_eq!(names.iter().map(Ident::to_string).collect::<Vec<_>>(), ["a", "B", "c", "d"]);
    }

    #[test]
    fn an_export_ranks_as_its_module() {
        let ranks = ranks("mod low; pub mod high; pub use low::Early; pub use high::{Late, Later};".parse().unwrap());
        assert!(ranks["low"] < ranks["high"] && ranks["Early"] == ranks["low"] && ranks["Later"] == ranks["high"]);
    }
}
