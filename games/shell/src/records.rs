//! The player's files, with every failure turned into a notice: none of them stops a game.

use crate::notices::Notices;
use throng_games::files::{self, Document, Preferences, SavedGame, SavedRun, ScoreTable, Storage};
use throng_games::{Autosave, Error, GameInfo, Occasion, Session, Setup};

pub(crate) struct Records {
    storage: Box<dyn Storage>,
    pub(crate) notices: Notices,
    pub(crate) scores: ScoreTable,
    pub(crate) preferences: Preferences,
    /// The player has been told that the run cannot be saved, which is tried again every second.
    is_failing: bool,
}

impl Records {
    pub(crate) fn open(storage: Box<dyn Storage>) -> Self {
        let mut records = Self {
            storage,
            notices: Notices::default(),
            scores: Default::default(),
            preferences: Default::default(),
            is_failing: false,
        };
        records.scores = records.fetch(ScoreTable::FILE).unwrap_or_default();
        records.preferences = records.fetch(Preferences::FILE).unwrap_or_default();
        records
    }

    pub(crate) fn change_scores<T>(&mut self, change: impl FnOnce(&mut ScoreTable) -> T) -> T {
        let result;
        (self.scores, result) = self.change(ScoreTable::FILE, self.scores.clone(), change);
        result
    }

    pub(crate) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        (self.preferences, ()) = self.change(Preferences::FILE, self.preferences.clone(), change);
    }

    /// Changes a file as it is in storage now, which another window may have added to, or else as it is `known`.
    fn change<D: Document, T>(&mut self, name: &str, known: D, change: impl FnOnce(&mut D) -> T) -> (D, T) {
        let mut document = files::fetch(&*self.storage, name).ok().flatten().unwrap_or(known);
        let result = change(&mut document);
        let kept = files::store(&mut *self.storage, name, &document);
        self.report_kept(kept);
        (document, result)
    }

    pub(crate) fn saved_run(&mut self, info: &GameInfo, stage: &str) -> Option<SavedRun> {
        SavedRun::find(&*self.storage, info.name, stage, |problem| self.notices.warn(problem))
    }

    /// Makes `run` its stage's saved run.
    pub(crate) fn claim(&mut self, run: &SavedRun, is_new: bool, nonce: u64) -> Autosave {
        let mut autosave = if is_new { Autosave::replacing } else { Autosave::resuming }(&*self.storage, run, nonce);
        let kept = autosave.claim(&mut *self.storage);
        self.is_failing = !self.report_kept(kept);
        autosave
    }

    pub(crate) fn save_run(&mut self, autosave: &mut Autosave, session: &mut Session, occasion: Occasion) {
        let kept = autosave.store(&mut *self.storage, session, occasion);
        if kept.is_ok() || !self.is_failing || occasion == Occasion::Leaving {
            self.is_failing = !self.report_kept(kept);
        }
        if occasion == Occasion::Leaving && !self.is_failing && session.is_running() && !autosave.is_superseded() {
            self.notices.tell("Saved");
        }
    }

    /// Sets aside a save that is whole but that its game refused.
    pub(crate) fn refuse_save(&mut self, setup: &Setup, cause: &Error) {
        let file = SavedGame::file(&setup.game, &setup.stage);
        self.notices.warn(format!("{}: {cause}", self.storage.locate(&file)));
        let kept = files::discard(&mut *self.storage, &file);
        self.report_kept(kept);
    }

    fn fetch<T: Document>(&mut self, name: &str) -> Option<T> {
        self.notices.check(files::fetch(&*self.storage, name)).flatten()
    }

    /// Returns whether the write went through.
    fn report_kept(&mut self, kept: Result<impl IntoIterator<Item = String>, Error>) -> bool {
        let Some(places) = self.notices.check(kept) else { return false };
        for place in places {
            self.notices.warn(format!("The file that could not be used is kept as {place}"));
        }
        true
    }
}
