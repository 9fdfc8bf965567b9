//! The `throng` program, run as a user runs it.

mod battles;
mod inspect;
#[cfg(feature = "headless-games")]
mod manual;
mod outputs;
mod patterns;
#[cfg(feature = "headless-games")]
mod play;
mod run;
mod run_refusals;
mod tune;
mod waves;

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

/// A scratch folder that the program is run in.
struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with these names and contents in it.
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, contents)| folder.write(name, contents));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The program with no display, and with this as the user's data folder.
    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_throng"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", self.0.path());
        command.current_dir(self.0.path());
        command
    }

    fn output(&self, arguments: &[&str]) -> Output {
        self.command().args(arguments).output().unwrap()
    }

    /// Standard output of a command that must succeed, with nothing on standard error.
    fn text(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""), "{arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The report of a command that must succeed. `--json` is added.
    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// Checks that a command exits with status 2 and one line, which holds each of `words`.
    fn assert_refused(&self, arguments: &[&str], words: &[&str]) {
        let output = self.output(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{words:?}: {message}");
        assert!(output.stdout.is_empty() && words.iter().all(|word| message.contains(word)), "{words:?}: {message}");
    }
}

#[test]
fn an_unknown_command_exits_with_status_2() {
    assert_eq!(Folder::with(&[]).output(&["stampede"]).status.code(), Some(2));
}
