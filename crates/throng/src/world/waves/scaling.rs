//! How waves grow.

use serde::{Deserialize, Serialize};

/// However long a game runs, no factor passes this.
const MAX_FACTOR: f64 = 1e6;

/// What a [`Scaling`] grows with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScalingUnit {
    /// Each minute since the timeline began, smoothly.
    #[default]
    Minute,
    /// Each wave after the first, by its number.
    Wave,
    /// Each round after the first.
    Round,
    /// Nothing: it applies once, from the start, as a level of difficulty does.
    Game,
}

definition! {
    /// How a [`Timeline`](crate::Timeline)'s waves grow. Each value is the share that is added for each unit, so 0.1
    /// is a tenth more. An agent keeps what it was spawned with.
    #[derive(Copy)]
    pub struct Scaling {
        /// The unit.
        pub per: ScalingUnit = ScalingUnit::Minute,
        /// Whether a share is of what has been reached, as with interest. Otherwise it is of the first value.
        pub compounds: bool = false,
        /// Of counts, rates and populations.
        #[range("the scaling of counts", -1, 1e6)]
        pub count: f32 = 0.0,
        /// Of health and its maximum.
        #[range("the scaling of health", -1, 1e6)]
        pub health: f32 = 0.0,
        /// Of speed.
        #[range("the scaling of speed", -1, 1e6)]
        pub speed: f32 = 0.0,
        /// Of radius.
        #[range("the scaling of radius", -1, 1e6)]
        pub radius: f32 = 0.0,
    }
}

/// How far a timeline has got, in each unit.
#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub(super) minutes: f64,
    pub(super) wave: u32,
    pub(super) round: u32,
}

impl Advance {
    /// What the scalings make of the value that `share` picks, from 0 to a million times.
    pub(super) fn factor(self, scalings: &[Scaling], share: fn(&Scaling) -> f32) -> f64 {
        let factor = |scaling: &Scaling| {
            let units = match scaling.per {
                ScalingUnit::Minute => self.minutes,
                ScalingUnit::Wave => self.wave.into(),
                ScalingUnit::Round => self.round.into(),
                ScalingUnit::Game => 1.0,
            };
            let share = f64::from(share(scaling));
            if scaling.compounds { libm::pow(1.0 + share, units) } else { 1.0 + share * units }.clamp(0.0, MAX_FACTOR)
        };
        scalings.iter().map(factor).product::<f64>().min(MAX_FACTOR)
    }
}
