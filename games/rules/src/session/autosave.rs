//! Stores a run as it is played, so that no way out loses more than a moment of it.

use super::Session;
use crate::Error;
use crate::files::{self, Document, Journal, SavedGame, SavedRun, Storage, Writer, checksum_of};

/// Real seconds of play after which to call [`Autosave::store`] again.
pub const AUTOSAVE_SECONDS: f32 = 1.0;

/// Why a run is being stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// Play goes on, and does not wait for the disk.
    Playing,
    /// Play has stopped, perhaps for good.
    Pausing,
    /// The player quits, so the run also gets a checkpoint.
    Leaving,
}

/// Writes one run's journal, and now and then a checkpoint.
///
/// A stage has one saved run, which belongs to the window that took it up last. Any other is then
/// [superseded](Self::is_superseded), and writes no more.
pub struct Autosave {
    journal: Journal,
    /// Whether the journal holds something that storage lacks.
    is_dirty: bool,
    checkpoint_step: u64,
    claim: Claim,
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// Storage may hold another run, which is to be backed up.
    Replacing,
    /// Any save in storage is not this run's, and cannot be used.
    Unsaved,
    /// Storage holds this run's checkpoint.
    Resuming,
    Held,
    Superseded,
}

impl Autosave {
    /// For a run that was [found](SavedRun::find) in `storage`. `nonce` is any number that two windows will not share.
    pub fn resuming(storage: &dyn Storage, run: &SavedRun, nonce: u64) -> Self {
        let claim = if run.checkpoint.is_some() { Claim::Resuming } else { Claim::Unsaved };
        let mut autosave =
            Self { journal: run.journal.clone(), is_dirty: false, checkpoint_step: run.checkpoint_step(), claim };
        autosave.journal.writer = Writer { generation: autosave.stored_writer(storage).generation + 1, nonce };
        autosave
    }

    /// For a [new](SavedRun::new) run. One that is in its way is kept under names that end in `.previous`.
    pub fn replacing(storage: &dyn Storage, run: &SavedRun, nonce: u64) -> Self {
        Self { claim: Claim::Replacing, ..Self::resuming(storage, run, nonce) }
    }

    /// Whether the last [`store`](Self::store) found that another window has taken up the stage.
    pub fn is_superseded(&self) -> bool {
        self.claim == Claim::Superseded
    }

    /// Makes this the stage's saved run, unless it is already. Returns the new places of files that could not be used.
    ///
    /// # Errors
    /// If a file cannot be read or written. [`store`](Self::store) then tries again.
    pub fn claim(&mut self, storage: &mut dyn Storage) -> Result<Vec<String>, Error> {
        let ([save, journal], mut kept) = (self.files(), Vec::new());
        if self.claim == Claim::Replacing {
            self.back_up(storage)?;
            self.claim = Claim::Unsaved;
        }
        if self.claim == Claim::Unsaved {
            kept.extend(files::discard(storage, &save)?);
        }
        if matches!(self.claim, Claim::Unsaved | Claim::Resuming) {
            kept.extend(files::store(storage, &journal, &self.journal)?);
            self.claim = Claim::Held;
        }
        Ok(kept)
    }

    /// Stores what `session`, which a [`Recovery`](crate::Recovery) gave, has played since the last call. A run that
    /// has ended is no longer saved. Returns what [`claim`](Self::claim) does.
    ///
    /// # Errors
    /// If a write fails, or the one before has. What it held is written by the next call.
    pub fn store(
        &mut self,
        storage: &mut dyn Storage,
        session: &mut Session,
        occasion: Occasion,
    ) -> Result<Vec<String>, Error> {
        if self.is_superseded() || self.stored_writer(storage) > self.journal.writer {
            self.claim = Claim::Superseded;
            return Ok(Vec::new());
        }
        let mut kept = self.claim(storage)?;
        kept.extend(self.drop_undone_inputs(storage, session)?);
        self.take_inputs(session);
        let earlier = storage.flush();
        self.is_dirty |= earlier.is_err();
        let written = self.write(storage, session, occasion);
        self.is_dirty = written.is_err();
        earlier.and(written).map(|()| kept)
    }

    /// If the recovery went back to the checkpoint, so does the journal. Returns the place of a copy of the whole one.
    fn drop_undone_inputs(&mut self, storage: &mut dyn Storage, session: &Session) -> Result<Option<String>, Error> {
        let taken_until = session.steps - files::inputs::count(session.unsaved.as_deref().unwrap_or_default());
        if self.journal.steps() <= taken_until {
            return Ok(None);
        }
        let [_, name] = self.files();
        let kept = files::keep_copy(storage, &name, &self.journal.to_bytes()?)?;
        self.journal.split_off(taken_until);
        self.is_dirty = true;
        Ok(Some(kept))
    }

    fn take_inputs(&mut self, session: &mut Session) {
        let played = session.unsaved.as_mut().map(std::mem::take).unwrap_or_default();
        let (hash, is_over) = (session.game.quick_hash(), !session.is_running());
        self.is_dirty |= !played.is_empty() || (hash, is_over) != (self.journal.hash, self.journal.is_over);
        (self.journal.hash, self.journal.is_over) = (hash, is_over);
        files::inputs::each(&played).for_each(|input| files::inputs::push(&mut self.journal.inputs, input));
    }

    fn write(&mut self, storage: &mut dyn Storage, session: &Session, occasion: Occasion) -> Result<(), Error> {
        let [save_file, journal_file] = self.files();
        let period = if occasion == Occasion::Leaving { 1 } else { session.info.checkpoint_steps };
        let mut checkpoint = None;
        if session.is_running()
            && session.steps >= self.checkpoint_step + period
            && let Some(save) = session.save()?
        {
            let bytes = save.to_bytes()?;
            self.journal.checkpoints.push(checksum_of(&bytes));
            (self.checkpoint_step, checkpoint) = (save.steps, Some((save_file.clone(), bytes)));
        }
        if !self.is_dirty && checkpoint.is_none() {
            return Ok(());
        }
        // The journal goes first, so that it knows every checkpoint that can be found beside it.
        storage.write_behind([(journal_file, self.journal.to_bytes()?)].into_iter().chain(checkpoint).collect())?;
        if occasion != Occasion::Playing || self.journal.is_over {
            storage.flush()?;
        }
        if self.journal.is_over { storage.remove(&save_file) } else { Ok(()) }
    }

    fn back_up(&self, storage: &mut dyn Storage) -> Result<(), Error> {
        let (setup, [save, journal]) = (&self.journal.setup, self.files());
        let Some(old) = SavedRun::find(storage, &setup.game, &setup.stage, drop) else { return Ok(()) };
        storage.write(&format!("{journal}.previous"), &old.journal.to_bytes()?)?;
        let Some(checkpoint) = old.checkpoint else { return storage.remove(&format!("{save}.previous")) };
        storage.write(&format!("{save}.previous"), &checkpoint.to_bytes()?)?;
        storage.remove(&save)
    }

    fn stored_writer(&self, storage: &dyn Storage) -> Writer {
        let [_, journal] = self.files();
        files::fetch::<Journal>(storage, &journal).ok().flatten().map(|stored| stored.writer).unwrap_or_default()
    }

    /// The names of the checkpoint and the journal.
    fn files(&self) -> [String; 2] {
        [SavedGame::file, Journal::file].map(|name| name(&self.journal.setup.game, &self.journal.setup.stage))
    }
}
