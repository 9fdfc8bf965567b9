//! The player's files: best runs, saved games and preferences.

use super::Document;
use crate::{Outcome, Setup};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;

/// Runs kept for each stage of each game.
const PLACES: usize = 10;

/// One finished run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The game, stage and seed.
    pub setup: Setup,
    /// The player's name, whole, however long and in whatever script.
    pub name: String,
    /// More is better.
    pub points: u64,
    /// How long the run lasted.
    pub steps: u64,
    /// How it ended.
    pub outcome: Outcome,
}

/// The best runs of every stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    /// Best first; of two equal runs, the earlier.
    scores: Vec<Score>,
}

impl ScoreTable {
    /// Its name in storage.
    pub const FILE: &str = "scores";

    /// The best runs of a stage, best first.
    pub fn best<'a>(&'a self, game: &'a str, stage: &'a str) -> impl Iterator<Item = &'a Score> {
        self.scores.iter().filter(move |score| score.setup.is_of(game, stage))
    }

    /// Enters a run, and returns its place from 0, or `None` if it is not among its stage's best ten.
    pub fn add(&mut self, score: Score) -> Option<usize> {
        let Setup { game, stage, .. } = score.setup.clone();
        let place = self.best(&game, &stage).take_while(|other| other.points >= score.points).count();
        self.scores.insert(self.scores.partition_point(|other| other.points >= score.points), score);
        let mut seen = 0;
        self.scores.retain(|other| {
            let rival = other.setup.is_of(&game, &stage);
            seen += usize::from(rival);
            !rival || seen <= PLACES
        });
        (place < PLACES).then_some(place)
    }

    /// Changes the name on a run, wherever in the table it is by now.
    pub fn rename(&mut self, run: &Score, name: &str) {
        if let Some(score) = self.scores.iter_mut().rfind(|score| *score == run) {
            name.clone_into(&mut score.name);
        }
    }
}

impl Document for ScoreTable {
    const TAG: [u8; 8] = *b"THRONGsc";
    const VERSION: u32 = 1;
    const NOUN: &'static str = "score table";

    fn is_sound(&self) -> bool {
        self.scores.is_sorted_by(|better, worse| better.points >= worse.points)
    }
}

/// A name cut to `letters` for display, with an ellipsis if it was longer. A letter keeps its accents.
pub fn shorten(name: &str, letters: usize) -> Cow<'_, str> {
    let mut starts = name.grapheme_indices(true).map(|(start, _)| start).skip(letters.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some(end), Some(_)) => format!("{}…", &name[..end]).into(),
        _ => name.into(),
    }
}

/// The whole state of a run after some step: a checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The game, stage and seed.
    pub setup: Setup,
    /// The [version of the rules](crate::GameInfo::rules_version) that wrote `state`, for a later one to migrate on.
    pub rules_version: u32,
    /// Steps played so far.
    pub steps: u64,
    /// What [`Game::save`](crate::Game::save) gave.
    #[serde(with = "serde_bytes")]
    pub state: Vec<u8>,
}

impl SavedGame {
    /// The name in storage of a stage's save. Each stage has one.
    pub fn file(game: &str, stage: &str) -> String {
        format!("{game}-{stage}.save")
    }
}

impl Document for SavedGame {
    const TAG: [u8; 8] = *b"THRONGsv";
    const VERSION: u32 = 1;
    const NOUN: &'static str = "saved game";

    fn is_sound(&self) -> bool {
        // Five centuries of play, and far from overflowing as it counts on.
        self.steps < 1 << 40
    }
}

/// What the shell remembers about its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    /// The name last entered in the score table.
    pub player_name: String,
    /// The games whose hints have all been shown.
    pub taught: Vec<String>,
    /// From 0, which is silence, to [`FULL_VOLUME`](Self::FULL_VOLUME).
    pub volume: u8,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { player_name: String::new(), taught: Vec::new(), volume: 8 }
    }
}

impl Preferences {
    /// Its name in storage.
    pub const FILE: &str = "preferences";
    /// The loudest.
    pub const FULL_VOLUME: u8 = 10;
}

impl Document for Preferences {
    const TAG: [u8; 8] = *b"THRONGpf";
    const VERSION: u32 = 2;
    const NOUN: &'static str = "preferences file";

    fn is_sound(&self) -> bool {
        self.volume <= Self::FULL_VOLUME
    }

    /// Version 1 had no volume.
    fn upgrade(_version: u32, contents: &[u8]) -> Option<Self> {
        let (player_name, taught) = postcard::from_bytes(contents).ok()?;
        Some(Self { player_name, taught, ..Self::default() })
    }
}
