//! Turns real time and the player's input into steps.

use super::Session;
use crate::files::{HASH_PERIOD, inputs};
use crate::{Controls, Error, Input, Outcome, STEP, Sound};
use throng::clock::SpeedChange;

impl Session {
    /// Sets the speed that the player wants. The governor may hold the clock below it.
    ///
    /// # Errors
    /// If it is not between 0.25 and 16.
    pub fn set_speed(&mut self, speed: f32) -> Result<(), Error> {
        Ok(self.clock.set_speed(speed)?)
    }

    /// Hands the game a frame's keys and clicks.
    pub fn control(&mut self, controls: &Controls) {
        self.game.control(controls, &mut self.pending);
    }

    /// Answers the game's [choices](crate::Game::choices), so that it can go on.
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
        self.scene.cues.clear();
        let (mut played, mut cost) = (0, 0.0);
        while played < due && self.is_running() && !self.is_waiting() {
            let mut input = std::mem::take(&mut self.pending);
            self.play(&input)?;
            input.clear_presses();
            self.pending = input;
            played += 1;
            cost += self.profiler.last_step();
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
        self.scene.cues.clear();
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
        match self.game.outcome() {
            Outcome::Running => {}
            Outcome::Won => self.scene.cues.add(Sound::Win),
            Outcome::Lost => self.scene.cues.add(Sound::Loss),
        }
        self.profiler.record("effects", start);

        if let Some(unsaved) = &mut self.unsaved {
            inputs::push(unsaved, input);
        }
        if let Some(recording) = &mut self.recording {
            inputs::push(&mut recording.inputs, input);
            if (self.steps - recording.first_step()).is_multiple_of(HASH_PERIOD) {
                recording.hashes.push(self.game.quick_hash());
            }
        }
        Ok(())
    }
}
