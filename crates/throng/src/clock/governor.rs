//! Lowers the speed to what the machine can hold, and raises it again without hunting.

use super::settings::{ClockSettings, MAX_SPEED};
use std::fmt;

/// The governor judges a window of at least this many seconds and frames, less its dearest frame, so that one
/// hitch changes nothing.
const WINDOW_SECONDS: f32 = 0.25;
const WINDOW_FRAMES: u32 = 3;
/// The speed rises only if the load would then be at most this. It falls at 1, and the gap keeps it from hunting.
const RAISE_LOAD: f32 = 0.8;
/// A rise that is undone within this many seconds has shown that steps cost more at the higher speed than they
/// seemed to. The next needs a lighter load than that one had, but never one below `STRICTEST_RAISE_LOAD`.
const TRIAL_SECONDS: f32 = 5.0;
const STRICTEST_RAISE_LOAD: f32 = 0.4;

/// Why the governor holds the speed down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Steps take too long.
    StepCost,
    /// There are too many agents.
    Agents,
}

/// A change that the governor made. It displays as a line for the player, such as "slowed to 4×: too many agents".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpeedChange {
    /// The speed before.
    pub from: f32,
    /// The speed now.
    pub to: f32,
    /// Why that is below the wanted speed, if it is.
    pub limit: Option<Limit>,
}

impl fmt::Display for SpeedChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limit {
            Some(Limit::StepCost) if self.to < self.from => {
                write!(formatter, "slowed to {}×: steps take too long", self.to)
            }
            Some(Limit::Agents) if self.to < self.from => write!(formatter, "slowed to {}×: too many agents", self.to),
            _ => write!(formatter, "back up to {}×", self.to),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Governor {
    wanted: f32,
    speed: f32,
    /// The speed that would take all that is allowed, by the last window.
    capacity: f32,
    cause: Limit,
    window: Window,
    /// How long there has been room for the next speed up.
    spare_seconds: f32,
    raise_load: f32,
    trial: Option<Trial>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    seconds: f32,
    frames: u32,
    total_cost: f32,
    worst_cost: f32,
}

/// The latest rise, while it may still prove wrong.
#[derive(Clone, Copy, Debug)]
struct Trial {
    expected_load: f32,
    seconds: f32,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            wanted: 1.0,
            speed: 1.0,
            capacity: f32::INFINITY,
            cause: Limit::StepCost,
            window: Window::default(),
            spare_seconds: 0.0,
            raise_load: RAISE_LOAD,
            trial: None,
        }
    }
}

impl Governor {
    pub(super) fn wanted(&self) -> f32 {
        self.wanted
    }

    pub(super) fn speed(&self) -> f32 {
        self.speed
    }

    pub(super) fn limit(&self) -> Option<Limit> {
        (self.speed < self.wanted).then_some(self.cause)
    }

    pub(super) fn load(&self) -> f32 {
        self.speed / self.capacity
    }

    /// Goes at once as near to `wanted` as the last window allows. Hosts may repeat the same wish every frame.
    pub(super) fn want(&mut self, wanted: f32, settings: &ClockSettings) {
        if wanted != self.wanted {
            *self = Self { wanted, capacity: self.capacity, cause: self.cause, ..Self::default() };
            self.speed = self.fastest_that_fits(settings);
        }
    }

    /// Takes one frame. `step_cost` is `None` if it ran no steps.
    pub(super) fn observe(
        &mut self,
        frame_time: f32,
        step_cost: Option<f32>,
        agents: usize,
        settings: &ClockSettings,
    ) -> Option<SpeedChange> {
        self.window.seconds += frame_time;
        let step_cost = step_cost?;
        self.window.frames += 1;
        self.window.total_cost += step_cost;
        self.window.worst_cost = self.window.worst_cost.max(step_cost);
        if self.window.seconds < WINDOW_SECONDS || self.window.frames < WINDOW_FRAMES {
            return None;
        }
        let (window, from) = (std::mem::take(&mut self.window), self.speed);
        self.measure(window, agents, settings);
        self.lower_or_raise(window.seconds, settings);
        (self.speed != from).then(|| SpeedChange { from, to: self.speed, limit: self.limit() })
    }

    fn measure(&mut self, window: Window, agents: usize, settings: &ClockSettings) {
        let step_cost = (window.total_cost - window.worst_cost) / (window.frames - 1) as f32;
        let by_cost = settings.step_share * settings.step_seconds / step_cost;
        let by_agents = match settings.agents_at_top_speed {
            0 => f32::INFINITY,
            limit => MAX_SPEED * limit as f32 / agents as f32,
        };
        (self.capacity, self.cause) =
            if by_agents < by_cost { (by_agents, Limit::Agents) } else { (by_cost, Limit::StepCost) };
    }

    fn lower_or_raise(&mut self, seconds: f32, settings: &ClockSettings) {
        let fits = self.fastest_that_fits(settings);
        if fits < self.speed {
            if let Some(failed) = self.trial.take() {
                self.raise_load = (RAISE_LOAD * failed.expected_load).max(STRICTEST_RAISE_LOAD);
            }
            (self.speed, self.spare_seconds) = (fits, 0.0);
            return;
        }
        if let Some(trial) = &mut self.trial {
            trial.seconds += seconds;
            if trial.seconds > TRIAL_SECONDS {
                (self.trial, self.raise_load) = (None, RAISE_LOAD);
            }
        }

        let next = (2.0 * self.speed).min(self.wanted);
        let expected_load = next / self.capacity;
        let has_room = next > self.speed && expected_load <= self.raise_load;
        self.spare_seconds = if has_room { self.spare_seconds + seconds } else { 0.0 };
        if has_room && self.spare_seconds >= settings.raise_after {
            (self.speed, self.spare_seconds) = (next, 0.0);
            self.trial = Some(Trial { expected_load, seconds: 0.0 });
        }
    }

    /// The wanted speed, or else the highest of 8, 4, 2 and so on that is within the capacity.
    fn fastest_that_fits(&self, settings: &ClockSettings) -> f32 {
        if self.wanted <= self.capacity {
            return self.wanted;
        }
        let halved = [8.0, 4.0, 2.0, 1.0, 0.5].into_iter().find(|&speed| speed <= self.capacity);
        halved.unwrap_or(0.0).max(settings.slowest_governed_speed).min(self.wanted)
    }
}
