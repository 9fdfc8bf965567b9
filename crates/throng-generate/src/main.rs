//! Reads the library's and the C crate's declarations into one model, and writes all that only mirrors them.

mod abi;
mod layout;
mod library;
mod model;
mod parity;
mod prose;
mod released;
mod source;
mod targets;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail};
use model::Model;
use std::path::{Path, PathBuf};
use std::{env, fs};

const USAGE: &str = "usage: throng-generate [--model | --parity]

With no option, it writes the generated files that are out of date.
  --model   prints the model as JSON
  --parity  checks that each binding has, or omits with a reason, all that api/throng.txt lists";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The generated files whose text on disk differs, other than in its line endings.
fn outdated(model: &Model) -> impl Iterator<Item = &(&'static str, String)> {
    let on_disk = |path: &str| fs::read_to_string(root().join(path)).unwrap_or_default();
    model.files.iter().filter(move |(path, text)| !on_disk(path).lines().eq(text.lines()))
}

fn main() -> Result<()> {
    let model = Model::read(&root())?;
    match env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "" => {
            for (path, text) in outdated(&model) {
                fs::write(root().join(path), text).with_context(|| format!("cannot write {path}"))?;
                println!("wrote {path}");
            }
        }
        "--model" => println!("{}", serde_json::to_string_pretty(&model)?),
        "--parity" => parity::check(&model, &root())?,
        _ => bail!(USAGE),
    }
    Ok(())
}
