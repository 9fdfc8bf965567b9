//! Turns frame times into a whole number of steps.

use super::governor::{Governor, Limit, SpeedChange};
use super::settings::{ClockSettings, check_speed};
use crate::error::{Error, check_size};

/// Time is kept in whole ticks, so that frames which add up to a step give exactly one. A millisecond and a frame at
/// 60, 72, 75, 90, 120, 144 or 240 Hz are whole ticks, and a tick is coarse enough to hide an `f32`'s rounding.
const TICKS_PER_SECOND: f64 = 720_000.0;
/// Speeds are kept in thousandths.
const SPEED_SCALE: f64 = 1000.0;

/// Game time that passes in `seconds` of real time, in thousandths of a tick.
fn game_time(seconds: f32, speed: f32) -> u64 {
    let whole = |value: f32, scale: f64| (f64::from(value) * scale).round() as u64;
    whole(seconds, TICKS_PER_SECOND).saturating_mul(whole(speed, SPEED_SCALE))
}

/// Says how many fixed steps each frame should run. Speed changes how many, never how long, so no result changes.
///
/// It reads no timer itself: the host gives it each frame's time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    settings: ClockSettings,
    governor: Governor,
    paused: bool,
    single_steps: u32,
    /// Game time since the last step, as from [`game_time`]. Always less than a step.
    remainder: u64,
    steps: u64,
    dropped_steps: u64,
    frame_time: f32,
    frame_steps: u32,
}

impl Clock {
    /// A running clock at speed 1.
    ///
    /// # Errors
    /// A setting is out of its range.
    pub fn new(settings: ClockSettings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &ClockSettings {
        &self.settings
    }

    /// Takes the real seconds since the last frame, and returns how many steps to run now.
    ///
    /// # Errors
    /// `frame_time` is NaN, negative or over 1e9.
    pub fn advance(&mut self, frame_time: f32) -> Result<u32, Error> {
        check_size("frame time", frame_time)?;
        self.frame_time = frame_time.min(self.settings.max_frame_time);
        let (due, asked_for) = if self.paused {
            (u64::from(std::mem::take(&mut self.single_steps)), 0)
        } else {
            let [counted, whole] =
                [self.frame_time, frame_time].map(|time| self.remainder.saturating_add(game_time(time, self.speed())));
            self.remainder = counted % self.step_length();
            (counted / self.step_length(), whole / self.step_length())
        };
        let steps = due.min(self.settings.max_steps_per_frame.into());
        self.dropped_steps = self.dropped_steps.saturating_add(due.max(asked_for) - steps);
        self.steps += steps;
        self.frame_steps = steps as u32;
        Ok(self.frame_steps)
    }

    /// How far real time has gone from the last step towards the next, from 0 to 1. Draw this far between the
    /// positions before and after the last step.
    pub fn fraction(&self) -> f32 {
        self.remainder as f32 / self.step_length() as f32
    }

    /// Steps handed out so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Steps that the caps on catching up have left out so far. The game ran that much slower than real time.
    pub fn dropped_steps(&self) -> u64 {
        self.dropped_steps
    }

    /// Sets the speed that the player wants. The governor may hold the clock below it.
    ///
    /// # Errors
    /// `speed` is not between 0.25 and 16.
    pub fn set_speed(&mut self, speed: f32) -> Result<(), Error> {
        check_speed("speed", speed)?;
        self.governor.want(speed, &self.settings);
        Ok(())
    }

    /// The speed last set.
    pub fn wanted_speed(&self) -> f32 {
        self.governor.wanted()
    }

    /// The speed that the clock runs at when it is not paused.
    pub fn speed(&self) -> f32 {
        self.governor.speed()
    }

    /// Stops or restarts the clock. Time spent paused is not caught up.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if !paused {
            self.single_steps = 0;
        }
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, and has the next frame run one step.
    pub fn single_step(&mut self) {
        self.paused = true;
        self.single_steps = self.single_steps.saturating_add(1);
    }

    /// Tells the governor, once a frame after its steps, the mean seconds that one of them took and how many agents
    /// there are. Returns any change that it made to the speed. Without this call the speed is never lowered.
    ///
    /// # Errors
    /// `step_cost` is NaN, negative or over 1e9, after a frame that ran steps.
    pub fn govern(&mut self, step_cost: f32, agents: usize) -> Result<Option<SpeedChange>, Error> {
        // A host that divides by a frame's steps has NaN when there were none.
        let step_cost = (self.frame_steps > 0).then_some(step_cost);
        step_cost.map(|cost| check_size("step cost", cost)).transpose()?;
        Ok(if self.paused { None } else { self.governor.observe(self.frame_time, step_cost, agents, &self.settings) })
    }

    /// Why the speed is below the wanted one, if it is.
    pub fn limit(&self) -> Option<Limit> {
        self.governor.limit()
    }

    /// How much the present speed uses of what the governor allows: 1 is all of it, and 0 is not yet measured.
    pub fn load(&self) -> f32 {
        self.governor.load()
    }

    pub(super) fn frame_time(&self) -> f32 {
        self.frame_time
    }

    fn step_length(&self) -> u64 {
        game_time(self.settings.step_seconds, 1.0)
    }
}
