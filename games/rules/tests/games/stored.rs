//! Files as a released version wrote them, which every later one must open. `THRONG_ADD_SAVE` adds a new version's.

use crate::{autopilot, start_with};
use std::fmt::Write;
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{FieldId, TimelineId, World};
use throng_games::files::{
    self, Document, Journal, Memory, Preferences, Replay, SavedGame, SavedRun, Score, ScoreTable,
};
use throng_games::{
    Autosave, GameInfo, Input, Occasion, Options, Outcome, Playback, Recovery, Scene, Session, find_game,
};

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

/// Takes up a save as the menu does. What the player sees and who stands where must be as the first version had them.
fn opened_whole(info: &'static GameInfo, name: &str, save: &SavedGame) -> Session {
    let mut storage = Memory::default();
    files::store(&mut storage, &SavedGame::file(info.name, &save.setup.stage), save).unwrap();
    let run = SavedRun::find(&storage, info.name, &save.setup.stage, |problem| panic!("{problem}")).unwrap();
    let (session, divergence) = Recovery::new(info, run, Options::default()).unwrap().finish().unwrap();
    assert_eq!(divergence, None);

    let (hud, world) = (session.game().hud(), session.game().world());
    let mut text = format!("step {}, score {}. {}\n", session.steps(), session.game().score(), hud.headline);
    hud.meters.iter().for_each(|meter| writeln!(text, "{}", meter.label).unwrap());
    hud.stats.iter().for_each(|stat| writeln!(text, "{} {}", stat.label, stat.value).unwrap());
    let describe = |agent: throng::Agent| {
        let health = world.health(agent.handle).map(|health| health.current);
        format!("kind {} at {:?}, health {health:?}\n", agent.kind.0, agent.position)
    };
    let mut agents: Vec<_> = world.agents().map(describe).collect();
    agents.sort();
    text.extend(agents);
    assert_eq!(text, String::from_utf8(kept_bytes(1, name, text.as_bytes())).unwrap());
    session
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
        let mut resumed = opened_whole(session.info(), "island.contents", &save);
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
        let mut resumed = opened_whole(session.info(), "contents", &save);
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
    let fresh = Preferences { player_name: name.into(), taught: vec!["island".into()], volume: 3 };
    let first = Preferences { volume: Preferences::default().volume, ..fresh.clone() };
    assert_eq!(Vec::from_iter(kept("preferences", &fresh)), [first, fresh]);
}

/// The first release wrote these in the third wave, when the game sent its enemies itself.
#[test]
fn a_defense_with_no_timeline_goes_on_from_its_wave() {
    let info = find_game("defense").unwrap();
    for (name, label) in [("resting.save", "60 come in 0:07"), ("fighting.save", "52 to go")] {
        let save = SavedGame::from_bytes(name, &kept_bytes(1, name, &[])).unwrap();
        let mut session = Session::resume(info, &save, Options::default()).unwrap();
        let hud = session.game().hud();
        assert_eq!((&*hud.headline, &*hud.challenge.unwrap().label), ("Wave 3", label));
        while session.game().hud().headline == "Wave 3" && session.steps() < 9000 {
            autopilot(&mut session, 1);
        }
        // The first three waves have 132 in all.
        let (world, hud) = (session.game().world(), session.game().hud());
        assert_eq!(world.spawns() - world.len() as u64, 132);
        assert_eq!((&*hud.headline, &*hud.challenge.unwrap().label), ("Wave 4", "84 come in 0:10"));
    }
}

#[test]
fn a_run_with_no_timeline_goes_on_from_its_time() {
    for (name, steps, banner) in [("survivors", 2370, "Bats!"), ("holdout", 2670, "They come from the ")] {
        let (info, mut game) = (find_game(name).unwrap(), crate::bare(name, 1));
        let world = game.world_mut();
        assert!(world.remove_timeline(TimelineId(0)));
        world.set_screens(&[]).unwrap();
        world.despawn(&Vec::from_iter(world.agents().skip(50).map(|agent| agent.handle)));
        (0..steps).for_each(|_| game.step(&Input::default(), &Serial).unwrap());

        let (setup, before) = (info.setup(None, 1).unwrap(), game.world().spawns());
        let mut game = (info.resume)(&setup, &game.save().unwrap(), 1, &mut Scene::new().unwrap()).unwrap();
        (0..30).for_each(|_| game.step(&Input::default(), &Serial).unwrap());
        assert!(game.hud().banner.is_empty() && game.world().spawns() <= before + 6, "{name}");
        (0..60).for_each(|_| game.step(&Input::default(), &Serial).unwrap());
        assert!(game.hud().banner.starts_with(banner) && game.world().spawns() >= before + 30, "{name}");
    }
}

/// Without the thousands that lurk in the wilds, the flow field, or anything on the map but buildings.
fn small_holdout(played: &Session) -> SavedGame {
    let mut world = World::load(&played.game().world().save()).unwrap();
    world.despawn(world.find_kind("lurker").unwrap());
    assert!(world.remove_field(FieldId(0)));
    world.set_walls(Walls::from_fn(256, 256, 16.0, |_, _| false).unwrap());
    let save = played.save().unwrap().unwrap();
    let (_, town): (Vec<u8>, _) = postcard::take_from_bytes(&save.state).unwrap();
    SavedGame { state: [&postcard::to_allocvec(&world.save()).unwrap(), town].concat(), ..save }
}

#[test]
fn a_holdout_of_every_version_opens_in_the_middle_of_its_wave() {
    let mut session = start_with("holdout", None, 5, Options { record: true, ..Options::default() });
    autopilot(&mut session, 120);
    for replay in kept::<Replay>("holdout.replay", &session.replay().unwrap()) {
        let playback = Playback::run(session.info(), &replay, Options::default(), |_| ()).unwrap();
        let world = playback.session.game().world();
        assert!(world.steps() == 120 && world.count(world.find_kind("house").unwrap()) > 0);
    }
    autopilot(&mut session, 2610);
    for save in kept::<SavedGame>("holdout.save", &small_holdout(&session)) {
        let mut resumed = opened_whole(session.info(), "holdout.contents", &save);
        assert_eq!(crate::stat(&resumed, "Horde"), "40");
        autopilot(&mut resumed, 60);
        assert_eq!(crate::stat(&resumed, "Horde"), "80");
    }
}

#[test]
fn a_journal_of_every_version_brings_its_run_back_or_says_that_it_differs() {
    let (info, mut storage, name) =
        (find_game("defense").unwrap(), Memory::default(), Journal::file("defense", "endless"));
    let recover = |run| Recovery::new(info, run, Options::default()).unwrap().finish().unwrap();
    let run = SavedRun::new(&info.setup(Some("endless"), 5).unwrap());
    let mut autosave = Autosave::replacing(&storage, &run, 0);
    let (mut session, _) = recover(run);
    autopilot(&mut session, 1500);
    autosave.store(&mut storage, &mut session, Occasion::Pausing).unwrap();
    let hash = session.game().hash().to_le_bytes();

    for journal in kept::<Journal>("journal", &files::fetch(&storage, &name).unwrap().unwrap()) {
        let mut storage = Memory::default();
        files::store(&mut storage, &name, &journal).unwrap();
        let run = SavedRun::find(&storage, "defense", "endless", |problem| panic!("{problem}")).unwrap();
        let (recovered, divergence) = recover(run);
        assert_eq!(recovered.steps(), 1500);
        assert_eq!(
            divergence.is_none(),
            recovered.game().hash().to_le_bytes()[..] == kept_bytes(1, "journal.hash", &hash)
        );
    }
}
