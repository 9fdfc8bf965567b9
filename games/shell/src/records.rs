//! The player's files, with every failure turned into a notice: none of them stops a game.

use crate::notices::Notices;
use throng_games::files::{self, Document, Preferences, SavedGame, ScoreTable, Storage};
use throng_games::{GameInfo, Setup};

pub(crate) struct Records {
    storage: Box<dyn Storage>,
    pub(crate) notices: Notices,
    pub(crate) scores: ScoreTable,
    pub(crate) preferences: Preferences,
}

impl Records {
    pub(crate) fn open(storage: Box<dyn Storage>) -> Self {
        let mut records =
            Self { storage, notices: Notices::default(), scores: Default::default(), preferences: Default::default() };
        records.scores = records.fetch(ScoreTable::FILE).unwrap_or_default();
        records.preferences = records.fetch(Preferences::FILE).unwrap_or_default();
        records
    }

    /// Changes the score table as it is in storage now, which another window may have added to.
    pub(crate) fn change_scores<T>(&mut self, change: impl FnOnce(&mut ScoreTable) -> T) -> T {
        let stored = files::fetch(&*self.storage, ScoreTable::FILE).ok().flatten();
        let mut scores = stored.unwrap_or_else(|| self.scores.clone());
        let result = change(&mut scores);
        self.store(ScoreTable::FILE, &scores);
        self.scores = scores;
        result
    }

    pub(crate) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.store(Preferences::FILE, &self.preferences.clone());
    }

    pub(crate) fn saved_game(&mut self, info: &GameInfo, stage: &str) -> Option<SavedGame> {
        info.resume.and_then(|_| self.fetch(&SavedGame::file(info.name, stage)))
    }

    /// Returns whether it was stored.
    pub(crate) fn save_game(&mut self, save: &SavedGame) -> bool {
        let is_stored = self.store(&save_file(&save.setup), save);
        if is_stored {
            self.notices.tell("Saved");
        }
        is_stored
    }

    /// A new run will take the place of its stage's save, so a slip in the menu must not cost the only copy.
    pub(crate) fn back_up_save(&mut self, setup: &Setup) {
        if let Ok(Some(save)) = files::fetch::<SavedGame>(&*self.storage, &save_file(setup)) {
            self.store(&format!("{}.previous", save_file(setup)), &save);
        }
    }

    /// Sets aside a save that is whole but that its game refused.
    pub(crate) fn refuse_save(&mut self, setup: &Setup, cause: &throng_games::Error) {
        let file = save_file(setup);
        self.notices.warn(format!("{}: {cause}", self.storage.locate(&file)));
        let kept = files::discard(&mut *self.storage, &file);
        self.report_kept(kept);
    }

    fn fetch<T: Document>(&mut self, name: &str) -> Option<T> {
        self.notices.check(files::fetch(&*self.storage, name)).flatten()
    }

    fn store(&mut self, name: &str, document: &impl Document) -> bool {
        let kept = files::store(&mut *self.storage, name, document);
        self.report_kept(kept)
    }

    /// Returns whether the write went through.
    fn report_kept(&mut self, kept: Result<Option<String>, throng_games::Error>) -> bool {
        let kept = self.notices.check(kept);
        if let Some(Some(place)) = &kept {
            self.notices.warn(format!("The file that could not be read is kept as {place}"));
        }
        kept.is_some()
    }
}

fn save_file(setup: &Setup) -> String {
    SavedGame::file(&setup.game, &setup.stage)
}
