//! Every stage is saved as it is played, and goes on from where it was cut off.

use crate::{autopilot, stand_still};
use throng_games::files::{Memory, SavedRun, Storage};
use throng_games::{Autosave, Divergence, GAMES, GameInfo, Occasion, Options, Outcome, Recovery, Session, find_game};

fn new_run(info: &'static GameInfo, stage: &str, storage: &Memory) -> (Session, Autosave) {
    let run = SavedRun::new(&info.setup(Some(stage), 1).unwrap());
    let autosave = Autosave::replacing(storage, &run, 0);
    (recover(info, run), autosave)
}

fn recover(info: &'static GameInfo, run: SavedRun) -> Session {
    let (session, divergence) = Recovery::new(info, run, Options::default()).unwrap().finish().unwrap();
    assert_eq!(divergence, None);
    session
}

fn saved_run(info: &GameInfo, stage: &str, storage: &Memory) -> Option<SavedRun> {
    SavedRun::find(storage, info.name, stage, |problem| panic!("{problem}"))
}

#[test]
fn every_stage_goes_on_from_its_checkpoint_and_journal_as_if_never_stopped() {
    for (info, stage) in GAMES.iter().flat_map(|&info| info.stages.iter().map(move |stage| (info, stage.name))) {
        let storage = &mut Memory::default();
        let (mut live, mut autosave) = new_run(info, stage, storage);
        for (steps, occasion) in
            [(if stage == "pileup" { 60 } else { 1500 }, Occasion::Leaving), (90, Occasion::Playing)]
        {
            autopilot(&mut live, steps);
            autosave.store(storage, &mut live, occasion).unwrap();
        }
        let mut recovered = recover(info, saved_run(info, stage, storage).unwrap());
        [&mut live, &mut recovered].into_iter().for_each(|session| autopilot(session, 60));
        assert_eq!((recovered.steps(), recovered.game().hash()), (live.steps(), live.game().hash()), "{stage}");
    }
}

#[test]
fn a_lost_run_cannot_be_continued() {
    for (game, stage) in [("defense", "endless"), ("defense", "campaign"), ("survivors", "moor")] {
        let (info, storage) = (find_game(game).unwrap(), &mut Memory::default());
        let (mut session, mut autosave) = new_run(info, stage, storage);
        while session.is_running() {
            let outcome = stand_still(&mut session, 300);
            autosave.store(storage, &mut session, Occasion::Playing).unwrap();
            assert_eq!(saved_run(info, stage, storage).is_some(), outcome == Outcome::Running, "{stage}");
        }
        assert_eq!(session.game().outcome(), Outcome::Lost);
    }
}

/// Survivors as a later version might play a save: the hero stands in an ogre, with this much health.
fn later_version<const HEALTH: u8>() -> &'static GameInfo {
    Box::leak(Box::new(GameInfo {
        resume: |setup, bytes, rules_version, scene| {
            let mut game = (find_game("survivors")?.resume)(setup, bytes, rules_version, scene)?;
            let world = game.world_mut();
            let hero = world.find_kind("hero").unwrap();
            let hero = world.agents().find(|agent| agent.kind == hero).unwrap();
            world.set_health(hero.handle, HEALTH.into(), 100.0)?;
            world.spawn(world.find_kind("ogre").unwrap(), hero.position)?;
            Ok(game)
        },
        ..*find_game("survivors").unwrap()
    }))
}

#[test]
fn a_journal_that_plays_otherwise_on_a_later_version_says_so_once_and_never_ends_the_run() {
    for (later, expected, steps) in
        [(later_version::<99>(), Divergence::Differs(20), 40), (later_version::<1>(), Divergence::Undone(20), 20)]
    {
        let (info, storage) = (find_game("survivors").unwrap(), &mut Memory::default());
        let (mut session, mut autosave) = new_run(info, "moor", storage);
        for occasion in [Occasion::Leaving, Occasion::Playing] {
            stand_still(&mut session, 20);
            autosave.store(storage, &mut session, occasion).unwrap();
        }
        let run = saved_run(info, "moor", storage).unwrap();
        let mut autosave = Autosave::resuming(storage, &run, 0);
        let (mut upgraded, divergence) = Recovery::new(later, run, Options::default()).unwrap().finish().unwrap();
        assert_eq!((divergence, upgraded.steps(), upgraded.is_running()), (Some(expected), steps, true));

        let kept = autosave.store(storage, &mut upgraded, Occasion::Pausing).unwrap();
        assert_eq!(recover(later, saved_run(info, "moor", storage).unwrap()).game().hash(), upgraded.game().hash());
        // The inputs that were undone are not lost: the version that wrote them can still play them.
        for copy in kept {
            storage.write("survivors-moor.journal", &storage.read(&copy).unwrap().unwrap()).unwrap();
        }
        assert_eq!(saved_run(info, "moor", storage).unwrap().steps(), session.steps());
    }
}
