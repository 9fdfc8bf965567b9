//! What is kept of a run: its save and its replay.

use super::Session;
use crate::Error;
use crate::files::{Replay, SavedGame};

impl Session {
    /// The run as it stands, if it has loaded.
    ///
    /// # Errors
    /// If the game fails.
    pub fn save(&self) -> Result<Option<SavedGame>, Error> {
        let state = self.loaded.then(|| self.game.save()).transpose()?;
        Ok(state.map(|state| SavedGame {
            setup: self.setup.clone(),
            rules_version: self.info.rules_version,
            steps: self.steps,
            state,
        }))
    }

    /// The run so far, if it is being recorded and has loaded.
    pub fn replay(&self) -> Option<Replay> {
        let recording = self.recording.as_ref().filter(|_| self.loaded)?;
        Some(Replay { final_hash: self.game.hash(), ..recording.clone() })
    }
}
