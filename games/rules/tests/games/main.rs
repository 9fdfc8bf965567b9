//! The games, played through the public frame as a player or an autopilot would.

mod defense;
mod holdout;
mod island;
mod progress;
mod sounds;
mod stored;
mod survivors;

use throng_games::{Controls, Event, Game, Input, Options, Outcome, Playback, STEP, Scene, Session, find_game};

const VIEWPORT: [f32; 2] = [1280.0, 720.0];

fn start_with(game: &str, stage: Option<&str>, seed: u64, options: Options) -> Session {
    let info = find_game(game).unwrap();
    let mut session = Session::start(info, &info.setup(stage, seed).unwrap(), options).unwrap();
    while session.load().unwrap() < 1.0 {}
    session
}

fn start(game: &str, stage: Option<&str>, seed: u64) -> Session {
    start_with(game, stage, seed, Options::default())
}

/// A game with no session round it, so that a test can reach into its world.
fn bare(game: &str, seed: u64) -> Box<dyn Game> {
    let info = find_game(game).unwrap();
    (info.start)(&info.setup(None, seed).unwrap(), &mut Scene::new().unwrap()).unwrap()
}

fn autopilot(session: &mut Session, steps: u64) {
    (0..steps).for_each(|_| session.step_autopilot().unwrap());
}

fn stand_still(session: &mut Session, steps: u64) -> Outcome {
    (0..steps).for_each(|_| session.step(&Input::default()).unwrap());
    session.game().outcome()
}

/// One frame with these presses, and the step that sees them.
fn press(session: &mut Session, events: &[Event]) {
    session.control(&Controls { events: events.to_vec(), ..Controls::default() });
    session.advance(STEP * 1.001).unwrap();
}

fn stat(session: &Session, label: &str) -> String {
    session.game().hud().stats.into_iter().find(|stat| stat.label == label).unwrap().value
}

#[test]
fn one_seed_gives_one_hash_at_any_speed_and_thread_count_drawn_or_not_and_its_replay_agrees() {
    for (game, stage, steps) in [
        ("survivors", None, 1500),
        ("defense", None, 2400),
        ("defense", Some("pileup"), 130),
        ("island", None, 400),
        ("holdout", None, 900),
    ] {
        let mut plain = start_with(game, stage, 7, Options { record: true, threads: 1, ..Options::default() });
        let mut hurried = start_with(game, stage, 7, Options { speed: 16.0, threads: 3, ..Options::default() });
        autopilot(&mut plain, steps);
        for _ in 0..10 {
            autopilot(&mut hurried, steps / 10);
            assert!(hurried.draw(VIEWPORT).unwrap().drawn > 0);
        }
        assert_eq!(hurried.game().hash(), plain.game().hash(), "{game}");
        let playback = Playback::run(plain.info(), &plain.replay().unwrap(), Options::default(), |_| ()).unwrap();
        assert_eq!((playback.drift, playback.session.game().hash()), (None, plain.game().hash()), "{game}");
    }
}
