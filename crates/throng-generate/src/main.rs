//! Reads the library's and the C crate's declarations into one model, and writes all that only mirrors them.

mod abi;
mod layout;
mod source;
mod targets;

use abi::Abi;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::Path;

const USAGE: &str = "usage: throng-generate [--check]";

/// Each generated file's path in the project, and its text.
fn files(abi: &Abi) -> Vec<(&'static str, String)> {
    vec![
        ("crates/throng-c/include/throng.h", targets::header::header(abi)),
        ("crates/throng-c/csharp/Native.g.cs", targets::csharp::native(abi)),
        ("crates/throng-c/csharp/Wrapper.g.cs", targets::csharp_wrapper::wrapper(abi)),
        ("crates/throng-c/lua/throng/model.lua", targets::lua::model(abi)),
        ("adapters/js/src/model.js", targets::typescript::model(abi)),
        ("adapters/js/src/index.js", targets::typescript::exports(abi)),
        ("adapters/js/src/index.d.ts", targets::typescript::declarations(abi)),
    ]
}

fn main() -> Result<()> {
    let only_checks = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [option] if option == "--check" => true,
        _ => bail!(USAGE),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let abi = Abi::read(&root.join("crates/throng-c/src/api"))?;
    for (path, text) in files(&abi) {
        // A file that is current is left alone, so that nothing is built again.
        if !fs::read_to_string(root.join(path)).unwrap_or_default().lines().eq(text.lines()) {
            ensure!(!only_checks, "{path} is out of date; run `cargo run -p throng-generate`");
            fs::write(root.join(path), text).with_context(|| format!("cannot write {path}"))?;
            println!("wrote {path}");
        }
    }
    Ok(())
}
