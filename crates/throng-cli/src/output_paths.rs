//! The files that a command is asked to write.

use crate::failure::Failure;
use std::path::PathBuf;

/// Finds now what would otherwise spoil a long run at its end.
pub(crate) fn check(outputs: &[&Option<PathBuf>], scenario: Option<&PathBuf>) -> Result<(), Failure> {
    let outputs: Vec<_> = outputs.iter().copied().flatten().collect();
    for (place, &path) in outputs.iter().enumerate() {
        let is_scenario =
            |scenario: &PathBuf| path.canonicalize().is_ok_and(|path| scenario.canonicalize().ok() == Some(path));
        let cause = if path.is_dir() {
            "it is a folder"
        } else if !path.with_file_name(".").is_dir() {
            "its folder does not exist"
        } else if outputs[..place].contains(&path) {
            "two outputs have this name"
        } else if scenario.is_some_and(is_scenario) {
            "it is the scenario"
        } else {
            continue;
        };
        return Err(Failure::in_file(path, format_args!("cannot be written: {cause}")));
    }
    Ok(())
}
