//! A run outlives a kill at any moment, a lost write, a damaged file and a second window.

use crate::chase::{CHASE, CHECKPOINT_STEPS, LAST_STEP, session};
use std::collections::BTreeMap;
use throng_games::files::{self, Folder, Memory, SavedRun, Storage};
use throng_games::{Autosave, Error, Occasion, Options, Recovery, Session};

const SAVE: &str = "chase-field.save";
const JOURNAL: &str = "chase-field.journal";

struct Window {
    session: Session,
    autosave: Autosave,
    /// The hash after each step that it played.
    hashes: BTreeMap<u64, u64>,
}

impl Window {
    fn new_run(storage: &mut dyn Storage, seed: u64) -> Self {
        let run = SavedRun::new(&CHASE.setup(None, seed).unwrap());
        Self::open(Autosave::replacing(storage, &run, 0), run, storage)
    }

    fn continued(storage: &mut dyn Storage) -> Self {
        let run = saved_run(storage).unwrap();
        Self::open(Autosave::resuming(storage, &run, 0), run, storage)
    }

    fn open(mut autosave: Autosave, run: SavedRun, storage: &mut dyn Storage) -> Self {
        autosave.claim(storage).unwrap();
        let session = recover(run);
        Self { hashes: [state_of(&session)].into(), session, autosave }
    }

    fn play(&mut self, steps: u64) -> &mut Self {
        for _ in 0..steps {
            self.session.step_autopilot().unwrap();
            self.hashes.extend([state_of(&self.session)]);
        }
        self
    }

    fn store(&mut self, storage: &mut dyn Storage, occasion: Occasion) {
        self.autosave.store(storage, &mut self.session, occasion).unwrap();
    }
}

fn saved_run(storage: &dyn Storage) -> Option<SavedRun> {
    SavedRun::find(storage, "chase", "field", |problem| panic!("{problem}"))
}

fn recover(run: SavedRun) -> Session {
    let (session, divergence) = Recovery::new(&CHASE, run, Options::default()).unwrap().finish().unwrap();
    assert_eq!(divergence, None);
    session
}

fn state_of(session: &Session) -> (u64, u64) {
    (session.steps(), session.game().hash())
}

fn stored_state(storage: &dyn Storage) -> (u64, u64) {
    state_of(&recover(saved_run(storage).unwrap()))
}

/// Keeps what a kill after each write would leave, and may drop saves without a word, as a closing tab does.
#[derive(Default)]
struct Watched {
    files: Memory,
    history: Vec<Memory>,
    drops_saves: bool,
}

impl Storage for Watched {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.files.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        if !(self.drops_saves && name == SAVE) {
            self.files.write(name, bytes)?;
        }
        self.history.push(self.files.clone());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.files.remove(name)?;
        self.history.push(self.files.clone());
        Ok(())
    }
}

#[test]
fn a_kill_after_any_write_keeps_all_that_was_stored_whichever_saves_were_dropped() {
    for dropped in [0..0, 0..300, 300..LAST_STEP, 0..LAST_STEP] {
        let mut storage = Watched::default();
        let mut window = Window::new_run(&mut storage, 3);
        assert_eq!(stored_state(&storage), state_of(&window.session), "a run is saved before its first step");
        storage.history.clear();
        while window.play(37).session.is_running() {
            storage.drops_saves = dropped.contains(&window.session.steps());
            window.store(&mut storage, Occasion::Playing);
            assert!(!storage.history.is_empty());
            storage.history.drain(..).for_each(|left| assert_eq!(stored_state(&left), state_of(&window.session)));
        }
        assert_eq!(storage.read(SAVE).unwrap().is_none(), dropped == (0..LAST_STEP));
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_one_that_never_was() {
    let home = tempfile::tempdir().unwrap();
    let whole = std::mem::take(&mut Window::new_run(&mut Memory::default(), 5).play(LAST_STEP).hashes);
    Window::new_run(&mut Folder::new(home.path()), 5);
    for stored in (0..LAST_STEP - 100).step_by(70) {
        let mut folder = Folder::new(home.path());
        let mut window = Window::continued(&mut folder);
        assert_eq!(state_of(&window.session), (stored, whole[&stored]));
        window.play(70).store(&mut folder, Occasion::Playing);
        window.play(9);
    }
}

#[test]
fn a_run_that_has_ended_is_not_offered_again_at_any_moment_nor_by_an_older_window() {
    let mut storage = Watched::default();
    let mut older = Window::new_run(&mut storage, 1);
    older.play(CHECKPOINT_STEPS).store(&mut storage, Occasion::Pausing);
    let mut newer = Window::continued(&mut storage);
    storage.history.clear();
    newer.play(LAST_STEP).store(&mut storage, Occasion::Pausing);
    older.play(1).store(&mut storage, Occasion::Leaving);
    assert!(storage.history.len() == 2 && storage.history.iter().all(|left| saved_run(left).is_none()));
    assert_eq!(storage.read(SAVE), Ok(None));
}

#[test]
fn an_older_window_writes_nothing_over_a_newer_one() {
    let storage = &mut Memory::default();
    let mut older = Window::new_run(storage, 1);
    older.play(50).store(storage, Occasion::Pausing);
    let mut newer = Window::continued(storage);
    assert_eq!(state_of(&newer.session), state_of(&older.session));
    newer.play(20).store(storage, Occasion::Playing);
    older.play(400).store(storage, Occasion::Leaving);
    assert!(older.autosave.is_superseded() && !newer.autosave.is_superseded());
    assert_eq!(stored_state(storage), state_of(&newer.session));
}

#[test]
fn of_two_windows_that_take_up_a_run_at_once_just_one_keeps_it() {
    let storage = &mut Memory::default();
    Window::new_run(storage, 1).play(50).store(storage, Occasion::Leaving);
    let run = saved_run(storage).unwrap();
    let autosaves = [2, 1].map(|nonce| Autosave::resuming(storage, &run, nonce));
    let mut windows = autosaves.map(|autosave| Window::open(autosave, run.clone(), storage));
    windows.iter_mut().zip([10, 20]).for_each(|(window, steps)| window.play(steps).store(storage, Occasion::Playing));
    assert_eq!(windows.each_ref().map(|window| window.autosave.is_superseded()), [false, true]);
    assert_eq!(stored_state(storage), state_of(&windows[0].session));
}

#[test]
fn a_replaced_run_comes_back_when_its_files_are_renamed() {
    let storage = &mut Memory::default();
    let mut first = Window::new_run(storage, 1);
    first.play(CHECKPOINT_STEPS).store(storage, Occasion::Playing);
    first.play(30).store(storage, Occasion::Playing);
    Window::new_run(storage, 2).play(10).store(storage, Occasion::Leaving);
    assert_eq!(saved_run(storage).map(|run| (run.setup().seed, run.steps())), Some((2, 10)));

    for (name, steps) in [(SAVE, CHECKPOINT_STEPS), (JOURNAL, CHECKPOINT_STEPS + 30)] {
        let previous = storage.read(&format!("{name}.previous")).unwrap().unwrap();
        storage.write(name, &previous).unwrap();
        assert_eq!(stored_state(storage), (steps, first.hashes[&steps]));
    }
}

#[test]
fn a_save_with_no_journal_goes_on_and_gains_one() {
    let (storage, mut old) = (&mut Memory::default(), session(4, Options::default()));
    (0..130).for_each(|_| old.step_autopilot().unwrap());
    files::store(storage, SAVE, &old.save().unwrap().unwrap()).unwrap();
    let mut window = Window::continued(storage);
    assert_eq!(state_of(&window.session), state_of(&old));
    window.play(20).store(storage, Occasion::Playing);
    assert_eq!(stored_state(storage), state_of(&window.session));
}

#[test]
fn either_file_may_be_damaged_and_is_kept_while_the_other_brings_the_run_back() {
    for name in [SAVE, JOURNAL] {
        let storage = &mut Memory::default();
        let mut first = Window::new_run(storage, 1);
        first.play(80).store(storage, Occasion::Leaving);
        storage.write(name, b"junk").unwrap();
        let mut problems = Vec::new();
        let run = SavedRun::find(storage, "chase", "field", |problem| problems.push(problem.to_string())).unwrap();
        assert!(problems.len() == 1 && problems[0].starts_with(name));
        let second = Window::open(Autosave::resuming(storage, &run, 0), run, storage);
        assert_eq!(state_of(&second.session), state_of(&first.session));
        assert_eq!(storage.read(&format!("{name}.kept-1")).unwrap().unwrap(), b"junk");
    }
}

#[test]
fn a_write_that_fails_behind_the_game_is_reported_and_made_up_for() {
    let home = tempfile::tempdir().unwrap();
    let (place, aside) = (home.path().join("throng"), home.path().join("aside"));
    let folder = &mut Folder::new(&place);
    let mut window = Window::new_run(folder, 1);
    std::fs::rename(&place, &aside).unwrap();
    std::fs::write(&place, "in the way").unwrap();
    window.play(40).store(folder, Occasion::Playing);
    assert!(folder.read(JOURNAL).is_err());

    std::fs::remove_file(&place).unwrap();
    std::fs::rename(&aside, &place).unwrap();
    assert!(window.autosave.store(folder, &mut window.session, Occasion::Pausing).is_err());
    assert_eq!(stored_state(folder), state_of(&window.session));
}
