//! Builds the games for the web, into a folder that any static server can serve.

use clap::Parser;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page");
/// What `index.html` has in place of the module's size. A server that compresses does not tell it to the loading bar.
const SIZE_MARK: &str = "MODULE_BYTES";

/// Builds Throng's games for the web, into a folder that any static server can serve.
#[derive(Parser)]
struct Arguments {
    /// Where the page goes
    #[arg(default_value = "target/web")]
    folder: PathBuf,
    /// Optimise only the simulation: a far shorter build, and a large, slow page
    #[arg(long)]
    dev: bool,
    /// Also build the module that plays the battle for comparing hashes, and put it here
    #[arg(long, value_name = "FILE")]
    probe: Option<PathBuf>,
}

/// Runs cargo, and returns the wasm modules that it made.
fn build(arguments: &Arguments) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--lib", "--manifest-path", env!("CARGO_MANIFEST_PATH"), "--target", TARGET]);
    cargo.args(["--config", &format!("target.{TARGET}.rustflags=['-Ctarget-feature=+simd128']")]);
    cargo.args(["--profile", if arguments.dev { "dev" } else { "release" }]);
    cargo.args(arguments.probe.as_ref().map(|_| "--example=probe"));
    let output = cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("the build failed; if Rust lacks the target, run `rustup target add {TARGET}`").into());
    }
    let mut files = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>() {
        let message = message?;
        let names = message["filenames"].as_array().into_iter().flatten();
        files.extend(names.filter_map(|name| name.as_str()).filter(|name| name.ends_with(".wasm")).map(PathBuf::from));
    }
    Ok(files)
}

fn write(file: &Path, bytes: impl AsRef<[u8]>) -> Result<(), String> {
    fs::write(file, bytes).map_err(|cause| format!("{}: {cause}", file.display()))
}

fn pack(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let folder = &arguments.folder;
    fs::create_dir_all(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let modules = build(arguments)?;
    let module = |name: &str| modules.iter().find(|file| file.ends_with(name)).ok_or(format!("cargo made no {name}"));
    if let Some(probe) = &arguments.probe {
        write(probe, fs::read(module("probe.wasm")?)?)?;
    }

    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module("throng_web.wasm")?).out_name("games").web(true)?;
    bindings.typescript(arguments.dev).demangle(false).remove_name_section(!arguments.dev).generate(folder)?;

    let bytes = fs::metadata(folder.join("games_bg.wasm"))?.len();
    for file in fs::read_dir(PAGE)? {
        let file = file?;
        write(&folder.join(file.file_name()), fs::read_to_string(file.path())?.replace(SIZE_MARK, &bytes.to_string()))?;
    }
    println!("The page is in {}; its module is {:.1} MB.", folder.display(), bytes as f64 / 1e6);
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = pack(&Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
