//! A run as its start, its inputs and hashes to check against.

use super::{Document, SavedGame, inputs};
use crate::{GameInfo, Input, Setup};
use serde::{Deserialize, Serialize};

/// Steps between the hashes of a replay.
pub const HASH_PERIOD: u64 = 60;

/// All that is needed to play a run again and to tell whether it went the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The game, stage and seed.
    pub setup: Setup,
    /// The versions of the library's simulation and of the game's rules that it was played on.
    pub versions: [u32; 2],
    /// The save that the run went on from, if it did not start afresh.
    pub resumed_from: Option<SavedGame>,
    /// Each input, and for how many steps on end it was given.
    pub inputs: Vec<(Input, u32)>,
    /// The game's [quick hash](crate::Game::quick_hash) at the start and after every [`HASH_PERIOD`] steps.
    pub hashes: Vec<u64>,
    /// Its whole hash after the last step.
    pub final_hash: u64,
}

impl Replay {
    /// A recording of no steps, and as yet with no hash.
    pub(crate) fn new(info: &GameInfo, setup: &Setup, resumed_from: Option<&SavedGame>) -> Self {
        Self {
            setup: setup.clone(),
            versions: Self::versions_of(info),
            resumed_from: resumed_from.cloned(),
            inputs: Vec::new(),
            hashes: Vec::new(),
            final_hash: 0,
        }
    }

    pub(crate) fn versions_of(info: &GameInfo) -> [u32; 2] {
        [throng::SIMULATION_VERSION, info.rules_version]
    }

    /// The steps that had been played when the recording began.
    pub(crate) fn first_step(&self) -> u64 {
        self.resumed_from.as_ref().map_or(0, |save| save.steps)
    }

    /// How many steps were recorded.
    pub fn steps(&self) -> u64 {
        inputs::count(&self.inputs)
    }
}

impl Document for Replay {
    const TAG: [u8; 8] = *b"THRONGrp";
    const VERSION: u32 = 1;
    const NOUN: &'static str = "replay";

    /// With a hash for every period, a small file cannot ask for a run without end.
    fn is_sound(&self) -> bool {
        self.hashes.len() as u64 == self.steps() / HASH_PERIOD + 1
            && self.resumed_from.as_ref().is_none_or(|save| save.is_sound() && save.setup == self.setup)
    }
}
