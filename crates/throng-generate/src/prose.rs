//! The library's doc comments, in the words of another language.

use crate::library::{Field, Range};

/// Drops rustdoc's links, and passes each span of code through `rename`.
pub(crate) fn translated(doc: &str, rename: impl Fn(&str) -> String) -> String {
    let mut text = String::new();
    for (place, part) in doc.split('`').enumerate() {
        if place % 2 == 1 {
            text += &format!("`{}`", rename(part));
            continue;
        }
        let after_link = part.strip_prefix("](").and_then(|target| Some(target.split_once(')')?.1));
        let part = after_link.or(part.strip_prefix(']')).unwrap_or(part);
        text += &unlinked(part.strip_suffix('[').unwrap_or(part));
    }
    text
}

/// Leaves only the words of each `[words](target)`.
fn unlinked(text: &str) -> String {
    let link = text.split_once("](").and_then(|(start, end)| Some((start.rsplit_once('[')?, end.split_once(')')?.1)));
    link.map_or(text.into(), |((before, words), after)| format!("{before}{words}{}", unlinked(after)))
}

/// A sentence for a field's range, if it has one.
pub(crate) fn range(field: &Field) -> Option<String> {
    field.range.as_ref().map(|Range { least, most }| match most {
        Some(most) => format!("From {least} to {}.", most.replace('_', ",")),
        None => format!("At least {least}."),
    })
}

/// A sentence for a field's default, as Rust writes it. One that takes a call to make is left to the field's doc.
pub(crate) fn default(field: &Field) -> Option<String> {
    let default = field.default.as_deref().filter(|&it| it != "None" && !(it.contains("::") && it.ends_with(')')))?;
    let value = match default.strip_prefix('[').and_then(|array| array.strip_suffix(']')) {
        Some(array) => match array.split_once(';') {
            Some((item, count)) => vec![item; count.parse().ok()?].join(", "),
            None => array.replace(',', ", "),
        },
        None => default.split_once('(').map_or(default, |(_, number)| number.trim_end_matches(')')).to_owned(),
    };
    let is_number = value.starts_with(|first: char| first.is_ascii_digit());
    Some(format!("The default is `{}`.", if is_number { value.replace('_', "") } else { value }))
}

/// The lines of a doc comment that is indented by `indent` spaces.
pub(crate) fn comment(doc: &str, indent: usize) -> String {
    let start = format!("{:indent$}/// ", "");
    textwrap::fill(doc, textwrap::Options::new(116).initial_indent(&start).subsequent_indent(&start)) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_go_and_code_is_renamed() {
        let doc = "See [`World::step`](crate::World::step), [`Kind`] (both) and `None`.";
        assert_eq!(translated(doc, str::to_uppercase), "See `WORLD::STEP`, `KIND` (both) and `NONE`.");
        assert_eq!(translated("Its [fog](crate::Fog), [0, 1] or [so](x).", str::to_owned), "Its fog, [0, 1] or so.");
    }
}
