//! A run in progress: how it starts and loads, its frames, and what can be read of it.

mod autosave;
mod options;
mod playback;
mod recovery;
mod saving;
mod stepping;
mod switches;

pub use autosave::{AUTOSAVE_SECONDS, Autosave, Occasion};
pub use options::{Instruments, Options};
pub use playback::{Drift, Playback};
pub use recovery::{Divergence, Recovery};
pub use switches::Switches;

use crate::files::{Replay, SavedGame};
use crate::{Error, Game, GameInfo, Input, Outcome, Scene, Setup};
use switches::Machinery;
use throng::Filter;
use throng::clock::Clock;
use throng::draw::DrawStats;
use throng::profile::Profiler;

/// One run of a game, and everything that belongs to it: dropping it leaves nothing behind.
///
/// After [`load`](Self::load), a player's frame is [`control`](Self::control), [`advance`](Self::advance) and
/// [`draw`](Self::draw). With no player, call [`step`](Self::step) or [`step_autopilot`](Self::step_autopilot).
pub struct Session {
    info: &'static GameInfo,
    setup: Setup,
    game: Box<dyn Game>,
    scene: Scene,
    clock: Clock,
    machinery: Machinery,
    /// Times whole steps, the game's own rules included, and the parts of a frame.
    profiler: Profiler,
    /// What the player has done since the last step.
    pending: Input,
    recording: Option<Replay>,
    /// The inputs that its [`Autosave`] has yet to take, if it has one.
    unsaved: Option<Vec<(Input, u32)>>,
    loaded: bool,
    steps: u64,
    peak_agents: usize,
}

impl Session {
    /// Starts a run.
    ///
    /// # Errors
    /// If the game has no such stage, an option is out of range, or the game cannot start.
    pub fn start(info: &'static GameInfo, setup: &Setup, options: Options) -> Result<Self, Error> {
        Self::open(info, setup, None, options)
    }

    /// Takes up a saved run.
    ///
    /// # Errors
    /// As for [`start`](Self::start), or if the game cannot use the save.
    pub fn resume(info: &'static GameInfo, save: &SavedGame, options: Options) -> Result<Self, Error> {
        Self::open(info, &save.setup, Some(save), options)
    }

    fn open(info: &'static GameInfo, setup: &Setup, save: Option<&SavedGame>, options: Options) -> Result<Self, Error> {
        if info.setup(Some(&setup.stage), setup.seed)? != *setup {
            return Err(Error::Invalid(format!("this is a run of `{}`, not of {}", setup.game, info.name)));
        }
        let mut clock = Clock::default();
        clock.set_speed(options.speed)?;
        let machinery = Machinery::new(options.threads)?;
        let mut scene = Scene::new()?;
        let mut game = match save {
            None => (info.start)(setup, &mut scene)?,
            Some(save) if save.rules_version > info.rules_version => {
                return Err(Error::Invalid(format!("this save is from a newer version of {}", info.name)));
            }
            Some(save) => (info.resume)(setup, &save.state, save.rules_version, &mut scene)?,
        };
        let mut profiler = Profiler::default();
        options.instruments.attach(&mut profiler);
        options.instruments.attach(game.world_mut().profiler_mut());
        let recording = options.record.then(|| Replay::new(info, setup, save));
        Ok(Self {
            info,
            setup: setup.clone(),
            game,
            scene,
            clock,
            machinery,
            profiler,
            pending: Input::default(),
            recording,
            unsaved: None,
            loaded: false,
            steps: save.map_or(0, |save| save.steps),
            peak_agents: 0,
        })
    }

    /// Does a little more of the game's loading, and returns how much is done, up to 1. Stepping or drawing finishes
    /// whatever is left.
    ///
    /// # Errors
    /// If the game fails.
    pub fn load(&mut self) -> Result<f32, Error> {
        if self.loaded {
            return Ok(1.0);
        }
        let done = self.game.load(&mut self.scene)?;
        if done >= 1.0 {
            (self.loaded, self.peak_agents) = (true, self.game.world().len());
            if let Some(recording) = &mut self.recording {
                recording.hashes.push(self.game.quick_hash());
            }
        }
        Ok(done.min(1.0))
    }

    fn finish_loading(&mut self) -> Result<(), Error> {
        while !self.loaded {
            self.load()?;
        }
        Ok(())
    }

    /// Fills the [scene](Self::scene) for a viewport of this many pixels, taken as at least one each way.
    ///
    /// # Errors
    /// If a side of the viewport is over 1e9, or the game fails.
    pub fn draw(&mut self, viewport: [f32; 2]) -> Result<DrawStats, Error> {
        self.finish_loading()?;
        let start = self.profiler.now();
        let alpha = if self.is_running() && !self.is_waiting() { self.clock.fraction() } else { 1.0 };
        let stats = self.scene.fill(&mut *self.game, viewport, self.steps, alpha)?;
        if self.machinery.shows_index {
            self.scene.outline_index(self.game.world());
        }
        self.profiler.record("draw list", start);
        Ok(stats)
    }

    /// Whether the run has not ended.
    pub fn is_running(&self) -> bool {
        self.game.outcome() == Outcome::Running
    }

    /// Which game it is.
    pub fn info(&self) -> &'static GameInfo {
        self.info
    }

    /// Its stage and seed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The last frame drawn.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The clock, for its speed and its limit.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The times of whole steps, with sections for effects and the draw list. The world's profiler has the rest.
    pub fn profiler(&self) -> &Profiler {
        &self.profiler
    }

    /// Steps played, those before a save included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many agents are awake.
    pub fn awake_agents(&self) -> usize {
        self.game.world().count(Filter::default())
    }

    /// The most agents, awake or asleep, that there have been after a step.
    pub fn peak_agents(&self) -> usize {
        self.peak_agents
    }
}
