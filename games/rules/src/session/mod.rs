//! A run in progress: the game, its clock, its recording and its frames.

mod playback;
mod switches;

pub use playback::{Drift, Playback};
pub use switches::Switches;

use crate::files::{HASH_PERIOD, Replay, SavedGame};
use crate::{Controls, Error, Game, GameInfo, Input, Outcome, STEP, Scene, Setup};
use switches::Machinery;
use throng::Filter;
use throng::clock::{Clock, SpeedChange};
use throng::draw::DrawStats;
use throng::profile::Profiler;

/// What the platform lends to the profiler. Each may be absent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instruments {
    /// Nanoseconds since any start. Only a browser needs to give it.
    pub timer: Option<fn() -> u64>,
    /// Bytes ever allocated.
    pub allocated: Option<fn() -> u64>,
    /// Bytes allocated and not yet freed.
    pub in_use: Option<fn() -> usize>,
}

impl Instruments {
    fn attach(self, profiler: &mut Profiler) {
        self.timer.into_iter().for_each(|timer| profiler.set_timer(timer));
        self.allocated.into_iter().for_each(|counter| profiler.set_allocation_counter(counter));
    }
}

/// How to run a game. None of it changes the result.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// 0 is one for each core. A browser has one.
    pub threads: usize,
    /// From 0.25 to 16.
    pub speed: f32,
    /// Whether to keep a [`Replay`].
    pub record: bool,
    /// For the profiler.
    pub instruments: Instruments,
}

impl Options {
    /// Refuses now what would keep a run from starting.
    ///
    /// # Errors
    /// If the speed is out of range, or the threads cannot be started.
    pub fn check(&self) -> Result<(), Error> {
        Clock::default().set_speed(self.speed)?;
        Machinery::new(self.threads).map(drop)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: 1, speed: 1.0, record: false, instruments: Instruments::default() }
    }
}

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
    loaded: bool,
    steps: u64,
    peak_agents: usize,
    /// The checkpoint that the game was last seen at.
    checkpoint: u64,
    /// The save of the latest checkpoint, until it is taken. It is made in the very step that reached it.
    checkpoint_save: Option<SavedGame>,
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
        let mut game = match (save, info.resume) {
            (None, _) => (info.start)(setup, &mut scene)?,
            (Some(save), Some(resume)) => resume(setup, &save.state, &mut scene)?,
            (Some(_), None) => return Err(Error::Invalid(format!("{} has no saved games", info.name))),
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
            loaded: false,
            steps: save.map_or(0, |save| save.steps),
            peak_agents: 0,
            checkpoint: 0,
            checkpoint_save: None,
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
            (self.loaded, self.peak_agents, self.checkpoint) = (true, self.game.world().len(), self.game.checkpoint());
            if let Some(recording) = &mut self.recording {
                recording.hashes.push(self.game.hash());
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

    /// Hands the game a frame's keys and clicks.
    pub fn control(&mut self, controls: &Controls) {
        self.game.control(controls, &mut self.pending);
    }

    /// Answers the game's [choices](Game::choices), so that it can go on.
    pub fn choose(&mut self, choice: u8) {
        self.pending.choice = Some(choice);
    }

    /// Whether the game waits for the player to [choose](Self::choose).
    pub fn is_waiting(&self) -> bool {
        self.pending.choice.is_none() && !self.game.choices().is_empty()
    }

    /// Plays the steps that `seconds` of real time are worth, stopping early at the end or at a choice. Returns any
    /// change that the governor made to the speed.
    ///
    /// # Errors
    /// If `seconds` is negative or NaN, or the game fails.
    pub fn advance(&mut self, seconds: f32) -> Result<Option<SpeedChange>, Error> {
        let due = self.clock.advance(seconds)?;
        self.scene.effects.begin_frame(&self.clock);
        let (mut played, mut cost) = (0, 0.0);
        while played < due && self.is_running() && !self.is_waiting() {
            let mut input = std::mem::take(&mut self.pending);
            self.play(&input)?;
            input.clear_presses();
            self.pending = input;
            played += 1;
            cost += self.profiler.last_step();
            self.save_at_checkpoint()?;
        }
        if played == 0 {
            return Ok(None);
        }
        Ok(self.clock.govern(cost / played as f32, self.awake_agents())?)
    }

    /// Plays one step at once, unless the run has ended.
    ///
    /// # Errors
    /// If the game fails.
    pub fn step(&mut self, input: &Input) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        // Effects are thinned as they would be for a player who watched at this speed.
        self.clock.advance(STEP / self.clock.speed())?;
        self.scene.effects.begin_frame(&self.clock);
        self.play(input)
    }

    /// Plays one step as the game's autopilot would.
    ///
    /// # Errors
    /// If the game fails.
    pub fn step_autopilot(&mut self) -> Result<(), Error> {
        self.finish_loading()?;
        let mut input = Input::default();
        self.game.autopilot(&mut input);
        self.step(&input)
    }

    fn play(&mut self, input: &Input) -> Result<(), Error> {
        self.finish_loading()?;
        if let Some(allowed) = input.sleep {
            self.game.world_mut().set_sleeping_allowed(allowed);
        }
        self.profiler.begin_step();
        self.game.step(input, self.machinery.executor())?;
        self.profiler.end_step();
        self.steps += 1;
        self.peak_agents = self.peak_agents.max(self.game.world().len());

        let start = self.profiler.now();
        self.game.observe(&mut self.scene)?;
        self.profiler.record("effects", start);

        if let Some(recording) = &mut self.recording {
            recording.push(input);
            if (self.steps - recording.first_step()).is_multiple_of(HASH_PERIOD) {
                recording.hashes.push(self.game.hash());
            }
        }
        Ok(())
    }

    fn save_at_checkpoint(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.checkpoint, self.game.checkpoint()) != self.checkpoint && self.is_running() {
            self.checkpoint_save = self.save()?;
        }
        Ok(())
    }

    /// Fills the [scene](Self::scene) for a viewport of this many pixels.
    ///
    /// # Errors
    /// If the viewport is negative or NaN, or the game fails.
    pub fn draw(&mut self, viewport: [f32; 2]) -> Result<DrawStats, Error> {
        self.finish_loading()?;
        let start = self.profiler.now();
        let alpha = if self.is_running() && !self.is_waiting() { self.clock.fraction() } else { 1.0 };
        self.scene.begin(&self.game.camera(viewport.map(|side| side.max(1.0)), alpha), alpha)?;
        self.game.draw(&mut self.scene)?;
        if self.machinery.shows_index {
            self.scene.outline_index(self.game.world());
        }
        let stats = self.scene.finish((self.steps as f32 + alpha) * STEP)?;
        self.profiler.record("draw list", start);
        Ok(stats)
    }

    /// The run as it stands, if the game saves.
    ///
    /// # Errors
    /// If the game fails.
    pub fn save(&self) -> Result<Option<SavedGame>, Error> {
        let state = if self.loaded { self.game.save()? } else { None };
        Ok(state.map(|state| SavedGame { setup: self.setup.clone(), steps: self.steps, state }))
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

    /// Sets the speed that the player wants. The governor may hold the clock below it.
    ///
    /// # Errors
    /// If it is not between 0.25 and 16.
    pub fn set_speed(&mut self, speed: f32) -> Result<(), Error> {
        Ok(self.clock.set_speed(speed)?)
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
