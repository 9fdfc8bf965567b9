//! Real time and the player's presses become steps.

use crate::chase::{CHASE, CHECKPOINT_STEPS, LAST_STEP, LEVEL_UP_STEP, MORE_BUTTON, session};
use throng_games::files::SavedGame;
use throng_games::{Controls, Event, GameInfo, Input, Options, Outcome, STEP, Session, Switches};

pub(crate) fn press_more(session: &mut Session) {
    session.control(&Controls { events: vec![Event::Button(MORE_BUTTON)], ..Controls::default() });
}

/// Plays frames of `seconds` to the end, always taking the second choice.
pub(crate) fn play_out(session: &mut Session, seconds: f32) {
    while session.is_running() {
        if session.is_waiting() {
            session.choose(1);
        }
        session.advance(seconds).unwrap();
        session.draw([320.0, 200.0]).unwrap();
    }
}

#[test]
fn speed_threads_frame_rate_and_drawing_switches_change_nothing() {
    let hash = |seed, speed, threads, seconds, on| {
        let mut session = session(seed, Options { speed, threads, ..Options::default() });
        session.set_switches(Switches { simd: on, burying: on, index_overlay: on, ..session.switches() }).unwrap();
        session.control(&Controls { movement: [1.0, -1.0], ..Controls::default() });
        play_out(&mut session, seconds);
        assert_eq!((session.steps(), session.game().outcome()), (LAST_STEP, Outcome::Won));
        session.game().hash()
    };
    let plain = hash(1, 1.0, 1, STEP, true);
    assert_eq!(hash(1, 16.0, 2, 0.023, false), plain);
    assert_eq!(hash(1, 0.25, 1, 0.05, false), plain);
    assert_ne!(hash(2, 1.0, 1, STEP, true), plain);
}

#[test]
fn a_press_reaches_exactly_one_step() {
    let mut session = session(0, Options::default());
    let before = session.game().world().len();
    press_more(&mut session);
    session.advance(STEP / 4.0).unwrap();
    session.control(&Controls::default());
    assert_eq!(session.steps(), 0);
    session.advance(STEP * 4.0).unwrap();
    assert_eq!((session.steps(), session.game().world().len(), session.peak_agents()), (4, before + 10, before + 10));
}

#[test]
fn a_level_up_stops_the_game_in_mid_frame_until_it_is_answered() {
    let mut session = session(0, Options { speed: 16.0, ..Options::default() });
    (0..LEVEL_UP_STEP).for_each(|_| _ = session.advance(0.05).unwrap());
    assert_eq!((session.steps(), session.is_waiting()), (LEVEL_UP_STEP, true));
    session.choose(0);
    session.advance(0.05).unwrap();
    assert!(session.steps() > LEVEL_UP_STEP && !session.is_waiting());
}

#[test]
fn a_game_is_told_which_version_of_its_rules_wrote_a_save() {
    /// Version 2 puts a byte before what version 1 saved.
    static LATER: GameInfo = GameInfo {
        rules_version: 2,
        resume: |setup, bytes, version, scene| (CHASE.resume)(setup, &bytes[usize::from(version == 2)..], 1, scene),
        ..CHASE
    };
    let mut played = session(3, Options::default());
    played.step(&Input::default()).unwrap();
    let first = played.save().unwrap().unwrap();
    let second = SavedGame { rules_version: 2, state: [&[255], &first.state[..]].concat(), ..first.clone() };
    for save in [first, second] {
        assert_eq!(Session::resume(&LATER, &save, Options::default()).unwrap().game().hash(), played.game().hash());
    }
}

#[test]
fn a_run_resumed_from_its_checkpoint_ends_the_same() {
    let mut whole = session(3, Options { speed: 16.0, ..Options::default() });
    (0..CHECKPOINT_STEPS).for_each(|_| whole.step(&Input::default()).unwrap());
    let save = whole.save().unwrap().unwrap();
    play_out(&mut whole, 0.03);

    let mut resumed = Session::resume(&CHASE, &save, Options::default()).unwrap();
    play_out(&mut resumed, STEP);
    assert_eq!((resumed.steps(), resumed.game().hash()), (whole.steps(), whole.game().hash()));
    let newer = SavedGame { rules_version: CHASE.rules_version + 1, ..save.clone() };
    assert!(Session::resume(&CHASE, &newer, Options::default()).err().unwrap().to_string().contains("newer"));
    assert!(Session::resume(&CHASE, &SavedGame { state: vec![1, 2, 3], ..save }, Options::default()).is_err());
}

#[test]
fn bad_names_and_options_are_refused_by_name() {
    assert_eq!(CHASE.setup(Some("moon"), 0).unwrap_err().to_string(), "chase has no stage called `moon`; it has field");
    assert!(throng_games::find_game("chess").unwrap_err().to_string().contains("`chess`"));
    let setup = CHASE.setup(None, 0).unwrap();
    for options in [Options { speed: 99.0, ..Options::default() }, Options { threads: 9999, ..Options::default() }] {
        assert!(Session::start(&CHASE, &setup, options).err().unwrap().to_string().contains("99"));
    }
}
