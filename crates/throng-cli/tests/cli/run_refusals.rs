//! `throng run` on bad input.

use crate::Folder;
use crate::run::ROOMS;

const GOOD: &str = r#"steps = 2
[map]
file = "rooms.map"
tile_size = 32

[[crowd]]
count = 10
radius = 4
speed = 60
area = "map"
goal = [16, 16]
"#;

fn folder() -> Folder {
    Folder::with(&[("s.toml", GOOD), ("rooms.map", ROOMS), ("old.csv", "kept")])
}

/// Checks the message, and that no output was begun.
fn assert_refused(folder: &Folder, more: &[&str], words: &[&str]) {
    folder.assert_refused(&[&["run", "s.toml", "--positions", "old.csv", "--png", "new.png"], more].concat(), words);
    assert_eq!(std::fs::read_to_string(folder.path("old.csv")).unwrap(), "kept");
    assert!(!folder.path("new.png").exists());
}

#[test]
fn a_fault_in_a_scenario_is_named_with_its_line() {
    let folder = folder();
    folder.text(&["run", "s.toml"]);
    let huge_second_crowd = "goal = [16, 16]\n[[crowd]]\narea = 'map'\ncount = 16777210";
    for (good, bad, line, cause) in [
        ("steps", "stesp", 1, "unknown key `stesp`; did you mean `steps`?"),
        ("speed", "velocity", 9, "unknown key `velocity`; the keys of crowd are count,"),
        ("steps = 2", "steps = -2", 1, "steps is -2"),
        ("steps = 2", "steps = 2\nsteps = 3", 2, "duplicate"),
        ("= 32", "= 0", 4, "tile_size is 0"),
        ("= 32", "= 1e9", 4, "rooms.map"),
        ("rooms.map", "absent.map", 3, "absent.map"),
        ("file = \"rooms.map\"", "", 2, "no `file`"),
        ("[[crowd]]", "[crowd]", 6, "two brackets"),
        ("count = 10", "count = 1000000000", 7, "count is 1000000000"),
        ("count = 10", "count = 2.5", 7, "whole number"),
        ("count = 10", "count = 10,000", 7, "10,000"),
        ("count = 10", "", 6, "no `count`"),
        ("count = 10", "positions = 'p.csv'", 7, "one or the other"),
        ("radius = 4", "radius = -4", 8, "radius is -4"),
        ("radius = 4", "radius = \"4\"", 8, "must be a number"),
        ("speed = 60", "speed = nan", 9, "speed is nan"),
        ("speed = 60", "speed = inf", 9, "speed is inf"),
        ("\"map\"", "\"all\"", 10, "area is \"all\""),
        ("\"map\"", "{ circel = [0, 0, 9] }", 10, "did you mean `circle`?"),
        ("\"map\"", "{ circle = [0, 0] }", 10, "[x, y, radius]"),
        ("\"map\"", "{ circle = [0, 0, -1] }", 10, "radius 0 or more"),
        ("\"map\"", "{ ring = [112, 48, 500, 600] }", 10, "no free ground"),
        ("\"map\"", "{ rect = [96, 0, 128, 96] }", 10, "no free ground"),
        ("[map]\nfile = \"rooms.map\"\ntile_size = 32", "\n\n", 10, "no [map]"),
        ("[16, 16]", "[100, 16]", 11, "the goal (100, 16) is inside a wall"),
        ("[16, 16]", "[-1, 16]", 11, "off the map"),
        ("[16, 16]", "[nan, 16]", 11, "goal is [nan, 16]"),
        ("goal = [16, 16]", "despawn_on_arrival = true", 11, "needs a `goal`"),
        ("goal = [16, 16]", huge_second_crowd, 14, "16777220"),
    ] {
        folder.write("s.toml", GOOD.replace(good, bad));
        assert_refused(&folder, &[], &[&format!("s.toml: line {line}: "), cause]);
    }
}

#[test]
fn a_scenario_with_nothing_to_run_is_refused() {
    let folder = folder();
    for text in ["", "\u{feff}\r\n", "# To do\n", "seed = 1\nsteps = 5\n", "crowd = []", "[kind.bat]\nradius = 3"] {
        folder.write("s.toml", text);
        assert_refused(&folder, &[], &["s.toml: ", "needs a [[crowd]]"]);
    }
}

#[test]
fn a_short_or_ragged_map_is_named_with_its_line() {
    let folder = folder();
    folder.write("rooms.map", ROOMS.replace(".......", "......"));
    assert_refused(&folder, &[], &["rooms.map: line 8: "]);
    folder.write("rooms.map", ROOMS.replace(".......\n", ""));
    assert_refused(&folder, &[], &["rooms.map: line ", "rows"]);
}

#[test]
fn a_fault_in_a_positions_file_is_named_with_its_line() {
    let folder = folder();
    folder.write("s.toml", "map.file = 'rooms.map'\n[[crowd]]\npositions = 'p.csv'");
    assert_refused(&folder, &[], &["s.toml: line 3: p.csv"]);
    for (row, cause) in [("100,16", "inside a wall"), ("16,NaN", "y is \"NaN\"")] {
        folder.write("p.csv", format!("x,y\r\n16,16\r\n\r\n{row}\r\n"));
        assert_refused(&folder, &[], &["p.csv: line 4: ", cause]);
    }
}

#[test]
fn a_damaged_save_is_refused_and_kept() {
    let folder = folder();
    folder.text(&["run", "s.toml", "--save", "w.save"]);
    let good = std::fs::read(folder.path("w.save")).unwrap();
    let mut altered = good.clone();
    altered[good.len() / 2] ^= 1;
    for (bytes, cause) in [(&good[..good.len() / 2], "cut short"), (&altered, "altered"), (GOOD.as_bytes(), "not a")] {
        folder.write("w.save", bytes);
        assert_refused(&folder, &["--load", "w.save", "--save", "w.save"], &["w.save: ", cause]);
        assert_eq!(std::fs::read(folder.path("w.save")).unwrap(), bytes);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_run() {
    let folder = folder();
    for (save, cause) in [("no/w.save", "folder"), (".", "folder"), ("old.csv", "two"), ("./s.toml", "scenario")] {
        assert_refused(&folder, &["--steps", "4000000000", "--save", save], &[save, cause]);
    }
}

#[test]
fn bad_flags_and_absent_files_exit_with_status_2() {
    let folder = folder();
    folder.assert_refused(&["run", "absent.toml"], &["absent.toml"]);
    assert_refused(&folder, &["--threads", "1000000"], &["threads", "1000000"]);
    for [flag, value] in [["--steps", "-1"], ["--steps", "many"], ["--threads", "-1"], ["--simd", "maybe"]] {
        let output = folder.output(&["run", "s.toml", flag, value]);
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(flag));
    }
}
