//! `throng.h`.

use super::{NOTICE, temporary_file};
use crate::abi::{Abi, unwrapped};
use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, Style};

const OPENING: &str = "\
/* Throng runs the crowd in a 2D game. docs/c.md is the manual for this header.
 *
 * - A call returns a ThrongStatus. If it is refused, throng_message tells why, and nothing has changed, except that
 *   THRONG_STATUS_FULL is counted in ThrongWorldInfo.
 * - A struct that begins with `size` is a definition. Start it from its throng_..._default function. It is copied,
 *   with all that it points at, before the call returns.
 * - `item_size` is the sizeof of what `out` or `found` points at.
 * - A list of results goes to `out`, which has room for `capacity` items, and its length to `count`. If it does not
 *   fit, only `count` is written. A null `out` with a capacity of 0 asks only for the length.
 * - `lent` is pointed at `count` items of the object's own, or is set to null if there are none. Only read them. They
 *   last until the start of the next call that changes or frees the object, so several can be used together.
 * - `count` may always be null. So may the `out` of a call that adds something, such as a spawn, which still adds it.
 * - Lengths are in the game's own units, times in seconds and angles in radians. Strings are UTF-8.
 * - An object takes one call at a time, from any thread. Objects share nothing.
 */

#ifndef THRONG_H
#define THRONG_H";

/// Compiled with the caller's header, so that they give the sizes that it knows. An older library refuses such a size
/// and writes nothing, so they set it first, and every call that is given the struct then refuses it too.
const DEFAULTS: &str = "/* Each definition with its defaults. */";

pub(crate) fn header(abi: &Abi) -> String {
    let mut closing = format!("{DEFAULTS}\n");
    for definition in abi.definitions() {
        let (name, prefix) = (&definition.name, definition.prefix());
        closing += &format!(
            "\nstatic inline {name} {prefix}default(void) {{\n  {name} value;\n  value.size = sizeof value;\n  \
             {prefix}init(&value, sizeof value);\n  return value;\n}}\n"
        );
    }
    // A struct that points at its own sort needs a tag, and its name ahead of its fields.
    let nesting = Vec::from_iter(abi.structs.iter().map(|it| &it.name).filter(|name| abi.nests(name)));
    let names = String::from_iter(nesting.iter().map(|name| format!("\ntypedef struct {name} {name};")));
    let mut config = Config {
        language: Language::C,
        header: Some(format!("/* {NOTICE} */\n\n{OPENING}")),
        trailer: Some(closing + "\n#endif"),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(Into::into).into(),
        after_includes: Some(names),
        cpp_compat: true,
        usize_is_size_t: true,
        line_length: 120,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.rename.insert("Flag".into(), "bool".into());

    let source = temporary_file(&unwrapped(&abi.items, |object| format!("*mut {object}")));
    let mut header = Vec::new();
    Builder::new().with_config(config).with_src(&source).generate().expect("cbindgen reads the ABI").write(&mut header);
    nesting.into_iter().fold(String::from_utf8(header).expect("it is UTF-8"), |header, name| tagged(&header, name))
}

/// The header with `struct Name { .. };` in place of that struct's typedef.
fn tagged(header: &str, name: &str) -> String {
    let (start, after) = header.split_once(&format!("}} {name};")).expect("the struct ends");
    let (before, fields) = start.rsplit_once("typedef struct {").expect("the struct begins");
    format!("{before}struct {name} {{{fields}}};{after}")
}
