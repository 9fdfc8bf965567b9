//! No command writes over a file that it reads, or twice to one file.

use crate::Folder;
use std::collections::BTreeMap;
use std::path::PathBuf;

const SCENARIO: &str = "steps = 1\nmap.file = 'm.tmx'\n[[crowd]]\npositions = 'start.csv'";
const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="20" tileheight="20">
    <tileset firstgid="1" source="t.tsx"/>
    <layer id="1" name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
    <image source="t.png" width="20" height="20"/></tileset>"#;
const INPUTS: [(&str, &str); 5] =
    [("s.toml", SCENARIO), ("m.tmx", MAP), ("t.tsx", TILESET), ("t.png", "art"), ("start.csv", "x,y\n30,10\n")];

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

fn assert_refused_with_nothing_changed(folder: &Folder, arguments: &[&str], cause: &str) {
    let before = contents(folder);
    folder.assert_refused(arguments, &["cannot be written", cause]);
    assert_eq!(contents(folder), before, "{arguments:?}");
}

/// Other paths to `name`, with a hard link among them if it exists.
fn spellings(folder: &Folder, name: &str) -> Vec<String> {
    std::fs::create_dir_all(folder.path("sub")).unwrap();
    let whole = folder.path(name).to_str().unwrap().into();
    let mut spellings = vec![name.into(), format!("./{name}"), format!("sub/../{name}"), whole];
    if folder.path(name).exists() {
        spellings.push(format!("hard-{name}"));
        std::fs::hard_link(folder.path(name), folder.path(&spellings[4])).unwrap();
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(format!("../{name}"), folder.path(&format!("sub/soft-{name}"))).unwrap();
        std::os::unix::fs::symlink(".", folder.path(&format!("here-{name}"))).unwrap();
        spellings.extend([format!("sub/soft-{name}"), format!("here-{name}/{name}")]);
    }
    spellings
}

#[test]
fn no_output_replaces_a_file_of_the_scenario() {
    let folder = Folder::with(&INPUTS);
    folder.text(&["run", "s.toml", "--save", "w.save"]);
    for (input, _) in INPUTS {
        for (spelling, flag) in spellings(&folder, input).iter().zip(["--png", "--positions", "--save"].iter().cycle())
        {
            assert_refused_with_nothing_changed(&folder, &["run", "s.toml", flag, spelling], input);
        }
        assert_refused_with_nothing_changed(&folder, &["run", "s.toml", "--load", "w.save", "--png", input], input);
    }
}

#[test]
fn only_a_later_save_replaces_the_loaded_one() {
    let folder = Folder::with(&INPUTS);
    folder.text(&["run", "s.toml", "--save", "w.save"]);
    for (spelling, flag) in spellings(&folder, "w.save").iter().zip(["--png", "--positions"].iter().cycle()) {
        assert_refused_with_nothing_changed(&folder, &["run", "--load", "w.save", flag, spelling], "loaded");
    }
    folder.text(&["run", "--load", "w.save", "--steps", "2", "--save", "./w.save"]);
    assert_eq!(folder.json(&["run", "--load", "w.save", "--steps", "0"])["total_steps"], 3);
}

#[test]
fn two_outputs_never_share_a_file_whether_it_exists_or_not() {
    let folder = Folder::with(&INPUTS);
    folder.write("old", "kept");
    for name in ["old", "new"] {
        for spelling in spellings(&folder, name) {
            let run = ["run", "s.toml", "--save", name, "--positions", &spelling];
            assert_refused_with_nothing_changed(&folder, &run, "two outputs");
            if cfg!(feature = "headless-games") {
                let play = ["play", "defense", "--headless", "--steps", "1", "--record", name, "--png", &spelling];
                assert_refused_with_nothing_changed(&folder, &play, "two outputs");
            }
        }
    }
}

#[test]
fn an_output_does_not_replace_the_file_that_takes_the_report() {
    let folder = Folder::with(&INPUTS);
    let report = std::fs::File::create(folder.path("out.csv")).unwrap();
    let output = folder.command().args(["run", "s.toml", "--positions", "out.csv"]).stdout(report).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("standard output"));
}

#[test]
#[cfg(all(feature = "headless-games", target_os = "linux"))]
fn play_does_not_replace_a_saved_game() {
    let folder = Folder::with(&[("throng/island-island.save", "progress")]);
    let play = ["play", "defense", "--headless", "--steps", "1", "--png", "throng/island-island.save"];
    folder.assert_refused(&play, &["data folder"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_stopped_in_mid_save_leaves_the_old_save_and_nothing_else() {
    let folder = Folder::with(&[("s.toml", "[[crowd]]\ncount = 200000\narea.circle = [0, 0, 9000]")]);
    // A busy machine may let the save end before the signal comes.
    let is_stopped_in_time = |_| {
        folder.write("out/w.save", "old");
        let arguments = ["run", "s.toml", "--steps", "0", "--save", "out/w.save"];
        let mut program = folder.command().args(arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
        let (descriptors, out) = (format!("/proc/{}/fd", program.id()), folder.path("out").canonicalize().unwrap());
        let is_saving = || {
            let mut open = std::fs::read_dir(&descriptors).into_iter().flatten().flatten();
            open.any(|descriptor| descriptor.path().read_link().is_ok_and(|file| file.parent() == Some(&out)))
        };
        while program.try_wait().unwrap().is_none() && !is_saving() {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        // Like Ctrl-C, this ends the program where it stands.
        program.kill().and_then(|()| program.wait()).unwrap();
        let is_old = std::fs::read(folder.path("out/w.save")).unwrap() == b"old";
        is_old && std::fs::read_dir(&out).unwrap().count() == 1
    };
    assert!((0..10).any(is_stopped_in_time));
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 1);
}
