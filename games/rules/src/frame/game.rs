//! The trait that every game implements, and its entry in the menu.

use super::{Choice, Controls, Hint, Hud, Input, Scene};
use crate::Error;
use serde::{Deserialize, Serialize};
use throng::World;
use throng::draw::Camera;
use throng::exec::Executor;

/// Seconds of game time in a step.
pub const STEP: f32 = 1.0 / 60.0;

/// One run of a game.
///
/// The **rules** are [`load`](Self::load) and [`step`](Self::step). They see only the seed and the [`Input`], so a
/// run can be replayed. The **presentation** is [`observe`](Self::observe), [`control`](Self::control) and
/// [`draw`](Self::draw). It may keep state of its own, such as a camera or the tool in hand, but must change nothing
/// that the rules read or that [`hash`](Self::hash) covers.
///
/// A frame is `control`; then `step` and `observe`, any number of times; then `camera`, `draw` and `hud`.
pub trait Game {
    /// Does a few milliseconds more of a long start, and returns how much is done. It is called until that is 1.
    fn load(&mut self, _scene: &mut Scene) -> Result<f32, Error> {
        Ok(1.0)
    }

    /// Plays one step of [`STEP`] seconds. A command that is not allowed is ignored, and is no error. If choices are
    /// on offer and `input` takes none of them, the first is taken.
    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error>;

    /// Fills in what a good player would do in the next step.
    fn autopilot(&self, input: &mut Input);

    /// Whether the run has ended. No step is played after that.
    fn outcome(&self) -> Outcome;

    /// Covers the world and all that the rules keep beside it; see [`hash_state`](crate::files::hash_state).
    fn hash(&self) -> u64;

    /// What a replay checks once a second, in the middle of play. A game whose whole hash would drop a frame covers
    /// less here; a replay still ends on the whole one.
    fn quick_hash(&self) -> u64 {
        self.hash()
    }

    /// Points for the table of best runs.
    fn score(&self) -> u64;

    /// The upgrades on offer. While there are any, a player's game waits; the answer comes as [`Input::choice`].
    fn choices(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// The world, for the profiler.
    fn world(&self) -> &World;

    /// The world, for the profiler's switches.
    fn world_mut(&mut self) -> &mut World;

    /// Bytes for [`GameInfo::resume`], from which the same inputs give the same result; see
    /// [`save_state`](crate::files::save_state). It is called only once the game has loaded.
    fn save(&self) -> Result<Vec<u8>, Error>;

    /// Turns the events of the step just played into sparks, numbers, sounds and changed tiles.
    fn observe(&mut self, _scene: &mut Scene) -> Result<(), Error> {
        Ok(())
    }

    /// Turns a frame's keys, clicks and buttons into movement and commands, or into a change of camera or tool.
    /// `input` may still hold commands from a frame that ran no step.
    fn control(&mut self, controls: &Controls, input: &mut Input);

    /// What to show in `viewport` pixels, `alpha` of the way through the latest step; see
    /// [`whole_zoom`](crate::whole_zoom).
    fn camera(&self, viewport: [f32; 2], alpha: f32) -> Camera;

    /// Adds sprites and lines. The list has been begun and the lines cleared; the session finishes the frame.
    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error>;

    /// What to show over the world.
    fn hud(&self) -> Hud;
}

/// Starts a run, and gives the scene its looks and tiles. The stage is one of the game's own.
pub type Start = fn(&Setup, &mut Scene) -> Result<Box<dyn Game>, Error>;

/// As [`Start`], from the bytes of [`Game::save`] and the [`GameInfo::rules_version`] that wrote them, which is this one
/// or an earlier. They come from a file, so check every index in them.
pub type Resume = fn(&Setup, &[u8], u32, &mut Scene) -> Result<Box<dyn Game>, Error>;

/// What is known of a game before it starts.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// On the command line and in files.
    pub name: &'static str,
    /// In the menu.
    pub title: &'static str,
    /// A sentence under the title.
    pub blurb: &'static str,
    /// Names in the art, for the menu: the hero first, then about five others.
    pub cast: &'static [&'static str],
    /// At least one. The first is the default.
    pub stages: &'static [Stage],
    /// The game's own controls, most needed first. The shell adds its own.
    pub hints: &'static [Hint],
    /// The same for a touch screen.
    pub touch_hints: &'static [Hint],
    /// Whether the shell offers speeds from a quarter to 16 times.
    pub has_speeds: bool,
    /// Steps between saves of the whole state. A save may cost a frame, and taking up a run that was cut off plays up
    /// to this many steps of its [journal](crate::files::Journal).
    pub checkpoint_steps: u64,
    /// Raise it when the same inputs give another result, so that older replays say that they may drift, and when
    /// what [`Game::save`] gives changes.
    pub rules_version: u32,
    /// Starts a run.
    pub start: Start,
    /// Takes up a saved run.
    pub resume: Resume,
}

impl GameInfo {
    /// A run of the stage called `stage`, or of the first.
    ///
    /// # Errors
    /// If the game has no such stage.
    pub fn setup(&self, stage: Option<&str>, seed: u64) -> Result<Setup, Error> {
        let Some(found) = self.stages.iter().find(|known| stage.is_none_or(|name| name == known.name)) else {
            let names: Vec<_> = self.stages.iter().map(|known| known.name).collect();
            let (game, stage, names) = (self.name, stage.unwrap_or_default(), names.join(", "));
            return Err(Error::Invalid(format!("{game} has no stage called `{stage}`; it has {names}")));
        };
        Ok(Setup { game: self.name.to_owned(), stage: found.name.to_owned(), seed })
    }
}

/// One way to play a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// On the command line and in files.
    pub name: &'static str,
    /// In the menu.
    pub title: &'static str,
    /// A short sentence about it.
    pub blurb: &'static str,
    /// For a stage that the autopilot may never end: how many steps `--headless` plays without `--steps`.
    pub headless_steps: Option<u64>,
}

/// What a run follows from, apart from its inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's name.
    pub game: String,
    /// The stage's name.
    pub stage: String,
    /// Where all its chance comes from.
    pub seed: u64,
}

impl Setup {
    pub(crate) fn is_of(&self, game: &str, stage: &str) -> bool {
        self.game == game && self.stage == stage
    }
}

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It has not ended.
    #[default]
    Running,
    /// The player won.
    Won,
    /// The player lost.
    Lost,
}

/// A number of steps as minutes and seconds, such as `4:05`.
pub fn clock_text(steps: u64) -> String {
    let seconds = steps / 60;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
