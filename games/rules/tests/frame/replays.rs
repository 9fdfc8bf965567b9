//! A recording plays back to the same hash, and says where it does not.

use crate::chase::{CHASE, LAST_STEP, session};
use crate::sessions::{play_out, press_more};
use throng_games::files::{Document, Replay};
use throng_games::{Controls, Drift, Input, Options, Playback, STEP, Session, Switches};

fn recording() -> Options {
    Options { record: true, ..Options::default() }
}

fn played_back(replay: &Replay) -> Playback {
    let read = Replay::from_bytes("run.replay", &replay.to_bytes().unwrap()).unwrap();
    Playback::run(&CHASE, &read, Options { threads: 2, ..Options::default() }, |_| ()).unwrap()
}

fn autopilot_replay(steps: u64) -> Replay {
    let mut session = session(4, recording());
    session.load().unwrap();
    (0..steps).for_each(|_| session.step_autopilot().unwrap());
    session.replay().unwrap()
}

#[test]
fn a_players_run_agrees_with_its_commands_choice_and_sleep_switch() {
    let mut session = session(9, recording());
    session.advance(0.05).unwrap();
    press_more(&mut session);
    session.set_switches(Switches { sleep: false, ..session.switches() }).unwrap();
    session.control(&Controls { movement: [-1.0, 0.0], ..Controls::default() });
    play_out(&mut session, 0.04);

    let replay = session.replay().unwrap();
    let playback = played_back(&replay);
    assert_eq!((playback.drift, playback.may_drift, playback.session.switches().sleep), (None, false, false));
    assert_eq!((playback.session.steps(), playback.session.game().hash()), (LAST_STEP, session.game().hash()));
    assert!(replay.inputs.len() < 10, "held input is stored once");
}

#[test]
fn a_resumed_run_is_recorded_from_its_save() {
    let mut first = session(4, Options::default());
    (0..130).for_each(|_| first.step_autopilot().unwrap());
    let mut second = Session::resume(&CHASE, &first.save().unwrap().unwrap(), recording()).unwrap();
    play_out(&mut second, STEP);
    let playback = played_back(&second.replay().unwrap());
    assert_eq!((playback.drift, playback.session.steps()), (None, LAST_STEP));
}

#[test]
fn the_first_hash_that_differs_is_named() {
    // The autopilot changes its input every 100 steps.
    for (steps, changed, step, last_agreed) in [(400, 2, 240, 180), (310, 3, 310, 300)] {
        let mut replay = autopilot_replay(steps);
        replay.inputs[changed].0 = Input::default();
        assert_eq!(played_back(&replay).drift, Some(Drift { step, last_agreed: Some(last_agreed) }));
    }
    let mut reseeded = autopilot_replay(0);
    reseeded.setup.seed += 1;
    assert_eq!(played_back(&reseeded).drift.unwrap().to_string(), "the replay first differs at step 0");
}

#[test]
fn a_replay_of_an_older_simulation_plays_to_its_end_and_may_drift() {
    let mut replay = autopilot_replay(200);
    replay.versions[0] -= 1;
    replay.hashes[1] += 1;
    let playback = played_back(&replay);
    assert_eq!((playback.may_drift, playback.drift.unwrap().step, playback.session.steps()), (true, 60, 200));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let bytes = autopilot_replay(130).to_bytes().unwrap();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        for damaged in [&changed, &bytes[..place]] {
            assert!(Replay::from_bytes("run.replay", damaged).unwrap_err().to_string().starts_with("run.replay: "));
        }
    }
}

#[test]
fn a_small_file_cannot_ask_for_an_endless_run() {
    let mut replay = autopilot_replay(10);
    replay.inputs[0].1 = u32::MAX;
    assert!(Replay::from_bytes("run.replay", &replay.to_bytes().unwrap()).is_err());
}
