//! What is kept of a run: saves, checkpoints and the replay.

use super::Session;
use crate::Error;
use crate::files::{Replay, SavedGame};

impl Session {
    /// The run as it stands, if the game saves.
    ///
    /// # Errors
    /// If the game fails.
    pub fn save(&self) -> Result<Option<SavedGame>, Error> {
        let state = if self.loaded { self.game.save()? } else { None };
        Ok(state.map(|state| SavedGame {
            setup: self.setup.clone(),
            rules_version: self.info.rules_version,
            steps: self.steps,
            state,
        }))
    }

    /// The save of a checkpoint that [`advance`](Self::advance) has reached since the last call.
    pub fn take_checkpoint(&mut self) -> Option<SavedGame> {
        self.checkpoint_save.take()
    }

    /// The run so far, if it is being recorded and has loaded.
    pub fn replay(&self) -> Option<Replay> {
        let recording = self.recording.as_ref().filter(|_| self.loaded)?;
        Some(Replay { final_hash: self.game.hash(), ..recording.clone() })
    }

    pub(super) fn save_at_checkpoint(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.checkpoint, self.game.checkpoint()) != self.checkpoint && self.is_running() {
            self.checkpoint_save = self.save()?;
        }
        Ok(())
    }
}
