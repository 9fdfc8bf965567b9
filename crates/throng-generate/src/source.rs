//! Reading Rust source.

use anyhow::{Context, Result};
use quote::ToTokens;
use std::collections::BTreeSet;
use std::path::Path;
use syn::{Attribute, Expr, Item, Lit, Visibility};

pub(crate) fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn items(path: &Path) -> Result<Vec<Item>> {
    Ok(syn::parse_file(&read(path)?).with_context(|| format!("cannot parse {}", path.display()))?.items)
}

/// The tokens as Rust writes them, with no spaces.
pub(crate) fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace("mut ", "").replace(' ', "")
}

/// The first paragraph of a doc comment, as one line.
pub(crate) fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    };
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(line);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The `T` of a `wrapper<T>`.
pub(crate) fn inside<'a>(type_name: &'a str, wrapper: &str) -> Option<&'a str> {
    type_name.strip_prefix(wrapper)?.strip_prefix('<')?.strip_suffix('>')
}

/// The type within all wrappers.
pub(crate) fn bare(type_name: &str) -> &str {
    type_name.rsplit('<').next().unwrap_or_default().trim_end_matches('>')
}

/// Whether a type is among those of its own fields, or of theirs. `fields` gives the types of one type's fields.
pub(crate) fn reaches_itself<'a>(name: &str, fields: impl Fn(&str) -> Vec<&'a str>) -> bool {
    let (mut unseen, mut seen) = (fields(name), BTreeSet::new());
    while let Some(next) = unseen.pop().map(bare) {
        if seen.insert(next) {
            unseen.extend(fields(next));
        }
    }
    seen.contains(name)
}
