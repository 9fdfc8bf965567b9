//! Files as a released version wrote them, which every later one must open. `THRONG_ADD_SAVE` adds a new version's.

use crate::{autopilot, start_with};
use throng::World;
use throng_games::files::{Document, Preferences, Replay, SavedGame, Score, ScoreTable};
use throng_games::{Options, Outcome, Playback, Session};

/// The bytes that a version wrote.
fn kept_bytes(version: u32, name: &str, fresh: &[u8]) -> Vec<u8> {
    let file = format!("{}/tests/stored/version-{version}.{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("THRONG_ADD_SAVE").is_some() && !std::fs::exists(&file).unwrap() {
        std::fs::write(&file, fresh).unwrap();
    }
    std::fs::read(file).unwrap()
}

/// The kept file of each version of this kind of document.
fn kept<D: Document>(name: &str, fresh: &D) -> impl Iterator<Item = D> {
    let fresh = fresh.to_bytes().unwrap();
    (1..=D::VERSION).map(move |version| D::from_bytes(name, &kept_bytes(version, name, &fresh)).unwrap())
}

/// A whole island is megabytes, so this has only the first hundred things that were sown, and no walls.
fn small_island(played: &Session) -> SavedGame {
    let mut young = Session::start(played.info(), played.setup(), Options::default()).unwrap();
    while young.game().world().len() < 100 {
        young.load().unwrap();
    }
    let mut world = World::load(&young.game().world().save()).unwrap();
    world.despawn(&world.agents().skip(100).map(|agent| agent.handle).collect::<Vec<_>>());
    world.remove_walls();
    let save = played.save().unwrap().unwrap();
    let (_, settler): (Vec<u8>, _) = postcard::take_from_bytes(&save.state).unwrap();
    SavedGame { state: [&postcard::to_allocvec(&world.save()).unwrap(), settler].concat(), ..save }
}

#[test]
fn an_island_of_every_version_opens_on_the_land_that_it_was_saved_on() {
    let mut session = start_with("island", None, 1, Options::default());
    autopilot(&mut session, 600);
    for save in kept::<SavedGame>("island.save", &small_island(&session)) {
        let mut resumed = Session::resume(session.info(), &save, Options::default()).unwrap();
        autopilot(&mut resumed, 60);
        assert!(resumed.steps() == 660 && resumed.game().world().len() >= 100);
    }

    // A save holds no land, which is made again from the seed.
    let walls = session.game().world().walls().unwrap();
    let shore = |row| (0..walls.columns()).filter(|&column| walls.is_solid_tile(column, row)).count().to_string();
    let shores = (0..walls.rows()).step_by(16).map(shore).collect::<Vec<_>>().join("\n") + "\n";
    assert_eq!(kept_bytes(1, "island.shores", shores.as_bytes()), shores.as_bytes());
}

#[test]
fn saves_replays_scores_and_preferences_of_every_version_open() {
    let mut session = start_with("defense", Some("endless"), 5, Options { record: true, ..Options::default() });
    autopilot(&mut session, 1500);
    for save in kept::<SavedGame>("save", &session.save().unwrap().unwrap()) {
        let mut resumed = Session::resume(session.info(), &save, Options::default()).unwrap();
        assert_eq!((resumed.steps(), crate::stat(&resumed, "Defenders")), (1500, "3/36".into()));
        autopilot(&mut resumed, 60);
    }
    for replay in kept::<Replay>("replay", &session.replay().unwrap()) {
        let playback = Playback::run(session.info(), &replay, Options::default(), |_| ()).unwrap();
        assert_eq!(playback.session.steps(), 1500);
        assert!(playback.may_drift || playback.drift.is_none(), "the result has changed, but not its version");
    }

    let (mut scores, name) = (ScoreTable::default(), "群れの王");
    scores.add(Score {
        setup: session.setup().clone(),
        name: name.into(),
        points: 77,
        steps: 1500,
        outcome: Outcome::Lost,
    });
    for scores in kept("scores", &scores) {
        let best: Vec<_> = scores.best("defense", "endless").map(|score| (score.name.as_str(), score.points)).collect();
        assert_eq!(best, [(name, 77)]);
    }
    let fresh = Preferences { player_name: name.into(), taught: vec!["island".into()] };
    for preferences in kept("preferences", &fresh) {
        assert_eq!((&preferences.player_name, &preferences.taught), (&fresh.player_name, &fresh.taught));
    }
}
