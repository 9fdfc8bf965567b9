//! Files as a released version wrote them, which every later one must open. `THRONG_ADD_SAVE` adds a new version's.

use crate::{autopilot, start_with};
use throng_games::files::{Document, Preferences, Replay, SavedGame, Score, ScoreTable};
use throng_games::{Options, Outcome, Playback, Session};

/// The kept file of each version of this kind of document.
fn kept<D: Document>(name: &str, fresh: &D) -> impl Iterator<Item = D> {
    let file = move |version| format!("{}/tests/stored/version-{version}.{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("THRONG_ADD_SAVE").is_some() && !std::fs::exists(file(D::VERSION)).unwrap() {
        std::fs::write(file(D::VERSION), fresh.to_bytes().unwrap()).unwrap();
    }
    (1..=D::VERSION).map(move |version| D::from_bytes(name, &std::fs::read(file(version)).unwrap()).unwrap())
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
