//! The inputs of a run in progress. They are a few bytes a second, where its state may be many megabytes.

use super::{Document, inputs};
use crate::{Input, Setup};
use serde::{Deserialize, Serialize};

/// Every input of a run. Playing those that came after a checkpoint brings the run up to date.
///
/// It goes back to the run's start, so it does not matter which of its checkpoints reached the disk, or whether any did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub(crate) setup: Setup,
    /// The window that writes it.
    pub(crate) writer: Writer,
    /// The steps played before the first input: 0, unless the run went on from a save that had no journal.
    pub(crate) first_step: u64,
    pub(crate) inputs: Vec<(Input, u32)>,
    /// The game's [quick hash](crate::Game::quick_hash) after the last input, which another version may not reach.
    pub(crate) hash: u64,
    /// The checksums of the files that the run has been saved as.
    pub(crate) checkpoints: Vec<u64>,
    /// The run has been won or lost. The journal stays, to tell any other window that still shows it.
    pub(crate) is_over: bool,
}

/// Of two windows that play one stage, the greater keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Writer {
    /// One more than that of the window before.
    pub(crate) generation: u64,
    /// Parts two that began at the same moment.
    pub(crate) nonce: u64,
}

impl Journal {
    /// The name in storage of a stage's journal.
    pub fn file(game: &str, stage: &str) -> String {
        format!("{game}-{stage}.journal")
    }

    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            writer: Writer::default(),
            first_step: 0,
            inputs: Vec::new(),
            hash: 0,
            checkpoints: Vec::new(),
            is_over: false,
        }
    }

    /// The steps played, up to its last input.
    pub(crate) fn steps(&self) -> u64 {
        self.first_step + inputs::count(&self.inputs)
    }

    /// Ends it at `step`, and returns the inputs that came later.
    pub(crate) fn split_off(&mut self, step: u64) -> Vec<(Input, u32)> {
        inputs::split_off(&mut self.inputs, step.saturating_sub(self.first_step))
    }
}

impl Document for Journal {
    const TAG: [u8; 8] = *b"THRONGjn";
    const VERSION: u32 = 1;
    const NOUN: &'static str = "journal";

    fn is_sound(&self) -> bool {
        [self.first_step, inputs::count(&self.inputs), self.writer.generation].iter().all(|&count| count < 1 << 40)
    }
}
