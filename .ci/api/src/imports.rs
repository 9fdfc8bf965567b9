//! The paths that one source file names, outside its unit tests and the bodies of its macros.

use crate::layers::{is_mark, is_word};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The words of a path.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Those of its code and its private `use`s. A name that it only exports is not among them.
    pub paths: BTreeSet<Name>,
    /// The types of its `impl` blocks.
    pub implemented: BTreeSet<String>,
    /// What each name in a `use` stands for.
    used: BTreeMap<String, Name>,
}

impl Module {
    pub fn new(source: TokenStream) -> Self {
        let mut module = Self::default();
        module.read(source, 0);
        module
    }

    /// The path by which a name came in. One that the file never mentions can only have come through a `*`.
    pub fn origin_of(&self, word: &str) -> Option<Name> {
        let through_star = || {
            let (_, module) = self.used.get("*")?.split_last()?;
            let is_mentioned = word == "*" || self.paths.iter().any(|path| path[0] == word);
            (!is_mentioned).then(|| [module, &[word.into()]].concat())
        };
        self.used.get(word).filter(|_| word != "*").cloned().or_else(through_star)
    }

    /// `depth` counts the `mod` blocks round `source`.
    fn read(&mut self, source: TokenStream, depth: usize) {
        let tokens = Vec::from_iter(source);
        let mut place = 0;
        while let Some(token) = tokens.get(place) {
            let (before, rest) = (&tokens[..place], &tokens[place + 1..]);
            let is_after = |back: usize, word| before.iter().nth_back(back - 1).is_some_and(|it| is_word(it, word));
            place += 1;
            match token {
                TokenTree::Group(_) if is_after(3, "macro_rules") || (is_after(2, "mod") && is_after(1, "tests")) => {}
                TokenTree::Group(group) => self.read(group.stream(), depth + usize::from(is_after(2, "mod"))),
                TokenTree::Ident(word) if word == "use" && !rest.first().is_some_and(|next| is_mark(next, '<')) => {
                    let len = rest.iter().position(|token| is_mark(token, ';')).unwrap_or(rest.len());
                    self.read_use(Name::new(), &rest[..len], is_after(1, "pub") || is_after(2, "pub"), depth);
                    place += len;
                }
                TokenTree::Ident(word) if word == "impl" && before.last().is_none_or(ends_item) => {
                    self.implemented.extend(implemented_type(rest));
                }
                TokenTree::Ident(word) if !before.last().is_some_and(|last| is_mark(last, '.')) => {
                    let mut path = vec![word.to_string()];
                    while let [a, b, TokenTree::Ident(next), ..] = &tokens[place..]
                        && is_mark(a, ':')
                        && is_mark(b, ':')
                    {
                        path.push(next.to_string());
                        place += 3;
                    }
                    self.paths.insert(from_file(path, depth));
                }
                _ => {}
            }
        }
    }

    fn read_use(&mut self, mut path: Name, tree: &[TokenTree], is_export: bool, depth: usize) {
        let mut parts = tree.split(|token| is_word(token, "as"));
        for token in parts.next().unwrap_or_default() {
            if let TokenTree::Group(list) = token {
                let branches = Vec::from_iter(list.stream());
                for branch in branches.split(|token| is_mark(token, ',')).filter(|branch| !branch.is_empty()) {
                    self.read_use(path.clone(), branch, is_export, depth);
                }
                return;
            } else if !is_mark(token, ':') && !is_word(token, "self") {
                path.push(token.to_string());
            }
        }
        let name = parts.next().and_then(<[_]>::first).map(TokenTree::to_string).or(path.last().cloned());
        let path = from_file(path, depth);
        if !is_export {
            self.paths.insert(path.clone());
        }
        // `use name;` exports a macro of the file's own.
        self.used.extend(name.filter(|_| path.len() > 1).map(|name| (name, path)));
    }
}

/// A path inside `depth` `mod` blocks, as the file itself would write it.
fn from_file(mut path: Name, depth: usize) -> Name {
    let supers = path.iter().take_while(|word| *word == "super").count();
    path.drain(..supers.min(depth).min(path.len().saturating_sub(1)));
    path
}

/// Whether an item may follow, which tells an `impl` block from an `impl Trait`.
fn ends_item(token: &TokenTree) -> bool {
    is_mark(token, ';') || matches!(token, TokenTree::Group(group) if group.delimiter() != Delimiter::Parenthesis)
}

/// The last word outside angle brackets in the head of an `impl` block.
fn implemented_type(head: &[TokenTree]) -> Option<String> {
    let (mut open, mut last) = (0, None);
    for (place, token) in head.iter().enumerate() {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => break,
            TokenTree::Ident(word) if word == "where" => break,
            TokenTree::Ident(word) if open == 0 => last = Some(word.to_string()),
            _ if is_mark(token, '<') => open += 1,
            _ if is_mark(token, '>') && !is_mark(&head[place - 1], '-') => open -= 1,
            _ => {}
        }
    }
    last
}
