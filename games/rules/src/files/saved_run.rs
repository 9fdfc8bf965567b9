//! A stage's unfinished run, put together from its checkpoint and its journal.

use super::format::checksum_of;
use super::{Document, Journal, SavedGame, Storage, fetch};
use crate::{Error, Setup};

/// All that is stored of a run, for a [`Recovery`](crate::Recovery) to take up.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    /// Without one, the run is played from its seed.
    pub(crate) checkpoint: Option<SavedGame>,
    pub(crate) journal: Journal,
}

impl SavedRun {
    /// A run of no steps.
    pub fn new(setup: &Setup) -> Self {
        Self { checkpoint: None, journal: Journal::new(setup) }
    }

    /// The stage's unfinished run, if it has one. `warn` hears of a file that cannot be used, which is left as it is,
    /// and the run is then what the other file holds.
    pub fn find(storage: &dyn Storage, game: &str, stage: &str, mut warn: impl FnMut(Error)) -> Option<Self> {
        let checkpoint = read_checkpoint(storage, game, stage).map_err(&mut warn).ok().flatten();
        let journal = fetch::<Journal>(storage, &Journal::file(game, stage)).map_err(&mut warn).ok().flatten();
        let journal = journal.filter(|journal| journal.setup.is_of(game, stage));
        let run = match checkpoint {
            None => Self { checkpoint: None, journal: journal.filter(|journal| journal.first_step == 0)? },
            Some((save, checksum)) => {
                let goes_on_from_it = |journal: &Journal| {
                    journal.checkpoints.contains(&checksum)
                        && (journal.first_step..=journal.steps()).contains(&save.steps)
                };
                // A save that the journal does not know was put here by the player, or by a version with no journals.
                let journal = journal.filter(goes_on_from_it).unwrap_or_else(|| Journal {
                    first_step: save.steps,
                    checkpoints: vec![checksum],
                    ..Journal::new(&save.setup)
                });
                Self { checkpoint: Some(save), journal }
            }
        };
        (!run.journal.is_over).then_some(run)
    }

    /// Its stage and seed.
    pub fn setup(&self) -> &Setup {
        &self.journal.setup
    }

    /// Steps played so far.
    pub fn steps(&self) -> u64 {
        self.journal.steps()
    }

    /// The step of its checkpoint, or 0.
    pub(crate) fn checkpoint_step(&self) -> u64 {
        self.checkpoint.as_ref().map_or(0, |save| save.steps)
    }
}

/// A stage's save, and the checksum by which a journal knows it.
fn read_checkpoint(storage: &dyn Storage, game: &str, stage: &str) -> Result<Option<(SavedGame, u64)>, Error> {
    let name = SavedGame::file(game, stage);
    let (Some(bytes), file) = (storage.read(&name)?, storage.locate(&name)) else { return Ok(None) };
    let save = SavedGame::from_bytes(&file, &bytes)?;
    if !save.setup.is_of(game, stage) {
        return Err(Error::in_file(file, format!("this is a run of {}, {}", save.setup.game, save.setup.stage)));
    }
    Ok(Some((save, checksum_of(&bytes))))
}
