//! `throng play --headless` and `throng replay`.

use crate::Folder;
use throng_games::files::{Document, Replay};

const SHORT_RUN: [&str; 7] = ["play", "defense", "--headless", "--steps", "130", "--record", "run.replay"];

/// A folder with a short recording in it, after `change`.
fn recorded(change: impl FnOnce(&mut Replay)) -> Folder {
    let folder = Folder::with(&[]);
    folder.text(&SHORT_RUN);
    let mut replay = Replay::from_bytes("", &std::fs::read(folder.path("run.replay")).unwrap()).unwrap();
    change(&mut replay);
    folder.write("run.replay", replay.to_bytes().unwrap());
    folder
}

#[test]
fn every_game_reports_draws_and_replays_and_leaves_the_users_files_alone() {
    for game in ["survivors", "defense", "island", "holdout"] {
        let folder = Folder::with(&[]);
        let outputs = ["--record", "run.replay", "--png", "last.png"];
        let played =
            folder.json(&[&["play", game, "--headless", "--steps", "70", "--seed", "3"], &outputs[..]].concat());
        assert_eq!((&played["outcome"], &played["steps"]), (&"running".into(), &70.into()));
        assert!(played["peak_agents"].as_u64() > Some(0) && played["step_ms"]["p99"].as_f64() > Some(0.0));
        assert!(["visible", "drawn", "batches"].iter().all(|count| played["draw"][count].as_u64() > Some(0)));
        assert_eq!(throng_assets::Image::load(folder.path("last.png")).unwrap().size(), [1280, 720]);

        let replayed = folder.json(&["replay", "run.replay"]);
        assert!(["outcome", "steps", "hash", "peak_agents", "draw"].iter().all(|key| played[key] == replayed[key]));
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "{game} wrote another file");
    }
}

#[test]
fn a_replay_that_differs_fails_and_names_the_step() {
    recorded(|replay| replay.hashes[2] ^= 1).assert_refused(&["replay", "run.replay"], &["run.replay", "at step 120"]);
}

#[test]
fn a_replay_of_an_older_simulation_plays_and_says_that_it_may_drift() {
    let folder = recorded(|replay| (replay.versions[0], replay.hashes[1]) = (0, 0));
    let output = folder.output(&["replay", "run.replay"]);
    let note = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && note.contains("may drift") && note.contains("do not take this report"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("first differs at step 60"));
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = recorded(|replay| replay.setup.game = "chess".into());
    let whole = std::fs::read(folder.path("run.replay")).unwrap();
    folder.write("cut.replay", &whole[..whole.len() / 2]);
    folder.write("text.replay", "hello");
    for (arguments, words) in [
        ("replay run.replay", ["run.replay", "`chess`"]),
        ("replay cut.replay", ["cut.replay", "damaged"]),
        ("replay text.replay", ["text.replay", "not a Throng replay"]),
        ("replay absent.replay", ["absent.replay", ""]),
        ("play chess --headless", ["`chess`", "survivors, defense, island, holdout"]),
        ("play defense --headless --stage moon", ["`moon`", "campaign"]),
        ("play defense --headless --speed NaN", ["speed", "NaN"]),
        ("play defense --headless --threads 5000", ["threads", "5000"]),
        ("play defense --headless --record no/such.replay", ["such.replay", "folder does not exist"]),
    ] {
        folder.assert_refused(&arguments.split(' ').collect::<Vec<_>>(), &words);
    }
}

#[test]
#[cfg(all(feature = "games", target_os = "linux"))]
fn with_no_display_play_says_so_and_points_to_headless() {
    Folder::with(&[]).assert_refused(&["play", "survivors"], &["there is no display", "--headless"]);
}

#[test]
#[cfg(all(feature = "games", target_os = "linux"))]
fn with_no_display_a_bare_throng_says_that_it_runs_the_horde() {
    use std::io::{BufRead, BufReader};
    let folder = Folder::with(&[]);
    let mut program = folder.command().stderr(std::process::Stdio::piped()).spawn().unwrap();
    let note = BufReader::new(program.stderr.take().unwrap()).lines().next();
    // The horde takes long in a test build.
    program.kill().and_then(|()| program.wait()).unwrap();
    let note = note.unwrap().unwrap();
    assert!(note.contains("there is no display") && note.contains("built-in horde"), "{note}");
}
