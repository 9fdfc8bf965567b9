//! Who spawns, how many and when.

use super::require::require;
use super::{Scaling, SpawnSite};
use crate::Error;
use crate::error::check_at_most;
use crate::store::{KindId, Kinds};
use serde::{Deserialize, Serialize};

const MAX_WAVES: usize = 1024;
const MAX_SCALINGS: usize = 16;
pub(super) const MAX_GROUPS: usize = 64;

/// What a [`Wave`] waits for, before its `at` starts to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cue {
    /// The start of the timeline, or of its round.
    #[default]
    Start,
    /// The wave before it has begun.
    Began,
    /// Every wave before it has spawned its last agent.
    Spawned,
    /// Every wave before it has been cleared.
    Cleared,
}

definition! {
    /// Waves of agents that a world spawns by itself. See [`World::add_timeline`](crate::World::add_timeline).
    pub struct Timeline {
        /// Up to 1,024. They may overlap.
        pub waves: Vec<Wave> = Vec::new() => into,
        /// How the waves grow. Up to 16, whose factors multiply.
        pub scalings: Vec<Scaling> = Vec::new() => into,
        /// Once every wave has spawned, another round begins with the wave at this place in the list.
        pub repeats_from: Option<u32> = None => into,
        /// How many rounds there are in all. Unset, there is one, or with `repeats_from` no end of them.
        #[range("the number of rounds", 1, 16_777_215)]
        pub rounds: Option<u32> = None => into,
        /// The number of the wave to start with, as from a checkpoint. Waves count from 0, and on through the rounds.
        #[range("the first wave", 0, 16_777_215)]
        pub first_wave: u32 = 0,
        /// The most agents that it spawns in one step. The rest are owed.
        #[range("the number of spawns in a step", 1, 1_000_000)]
        pub spawns_per_step: u32 = 10_000,
    }
}

definition! {
    /// One entry of a [`Timeline`].
    pub struct Wave {
        /// For the game's own use, such as a banner.
        pub name: String = String::new() => into,
        /// What it waits for.
        pub after: Cue = Cue::Start,
        /// Seconds from that to its beginning. With infinity it comes only when it is called.
        #[range("the time of a wave", 0)]
        pub at: f32 = 0.0,
        /// How long it spawns for. With 0 its counts come at once, and with infinity its rates never end.
        #[range("the length of a wave", 0)]
        pub seconds: f32 = 0.0,
        /// Who spawns. Up to 64.
        pub groups: Vec<SpawnGroup> = Vec::new() => into,
        /// Where they appear.
        pub site: SpawnSite = SpawnSite::default(),
        /// Its groups' rates pause while so many are alive, so they keep the number up.
        #[range("a population", 0, 16_777_215)]
        pub population: Option<u32> = None => into,
        /// What the population has evenly become by the wave's end.
        #[range("a population", 0, 16_777_215)]
        pub final_population: Option<u32> = None => into,
        /// Every agent of this kind or below it counts as alive for the wave, whoever spawned it: for its population,
        /// and for its being cleared. Unset, those count that it spawned, and the pieces that they split into.
        pub counts: Option<KindId> = None => into,
        /// Seconds after each beginning at which it begins again. At least as long as `seconds`.
        #[range("the period of a wave", 0)]
        pub every: f32 = f32::INFINITY,
        /// With `every`: how many times it comes in a round. Unset, there is no end of them.
        #[range("the number of times", 1, 16_777_215)]
        pub times: Option<u32> = None => into,
    }
}

definition! {
    /// The agents of one kind in a [`Wave`]: a fixed count, a steady rate or both.
    pub struct SpawnGroup {
        /// Their kind.
        pub kind: KindId = KindId(0),
        /// So many come, whatever the population, spread evenly over the wave. In an endless one they come at once.
        #[range("a group's count", 0, 16_777_215)]
        pub count: u32 = 0,
        /// So many come each second, while the wave lasts and its population has room.
        #[range("a group's rate", 0, 1e7)]
        pub rate: f32 = 0.0,
        /// Seconds from the wave's beginning to the first of them.
        #[range("a group's delay", 0, 1e9)]
        pub delay: f32 = 0.0,
        /// Seconds from the first of them to the last, if that is sooner than the wave's end.
        #[range("the length of a group", 0)]
        pub seconds: f32 = f32::INFINITY,
    }
}

impl SpawnGroup {
    /// So many of a kind.
    pub fn of(kind: KindId, count: u32) -> Self {
        Self::default().kind(kind).count(count)
    }

    /// So many of a kind each second.
    pub fn stream(kind: KindId, rate: f32) -> Self {
        Self::default().kind(kind).rate(rate)
    }
}

impl Wave {
    /// Adds a group.
    #[must_use]
    pub fn group(mut self, group: SpawnGroup) -> Self {
        self.groups.push(group);
        self
    }

    /// How many times it comes in a round. `u32::MAX` is for ever.
    pub(super) fn plays(&self) -> u32 {
        if self.every.is_finite() { self.times.unwrap_or(u32::MAX) } else { 1 }
    }

    fn is_endless(&self) -> bool {
        self.seconds == f32::INFINITY || self.plays() == u32::MAX
    }

    fn check(&self, kinds: &Kinds) -> Result<(), Error> {
        self.check_ranges()?;
        self.site.check()?;
        check_at_most("the number of a wave's groups", self.groups.len(), MAX_GROUPS)?;
        self.counts.map(|kind| kinds.get(kind)).transpose()?;
        for group in &self.groups {
            group.check_ranges()?;
            kinds.get(group.kind)?;
            require(group.delay <= self.seconds, "a group's `delay` is longer than the wave's `seconds`")?;
            let has_time = self.seconds > group.delay && group.seconds > 0.0;
            require(group.rate == 0.0 || has_time, "a `rate` needs `seconds` to spawn in, which may be infinite")?;
        }
        let has_rate = self.groups.iter().any(|group| group.rate > 0.0);
        require(self.population.is_none() || has_rate, "a `population` needs a group with a `rate`")?;
        let can_change = self.population.is_some() && self.seconds.is_finite();
        require(self.final_population.is_none() || can_change, "`final_population` needs a `population` and an end")?;
        require(self.times.is_none() || self.every.is_finite(), "`times` needs `every`")?;
        require(self.every > 0.0 && self.every >= self.seconds, "`every` must be over 0, and at least `seconds`")
    }
}

impl Timeline {
    /// Adds a wave.
    #[must_use]
    pub fn wave(mut self, wave: Wave) -> Self {
        self.waves.push(wave);
        self
    }

    /// Adds a scaling.
    #[must_use]
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.scalings.push(scaling);
        self
    }

    /// `u32::MAX` is for ever.
    pub(super) fn round_count(&self) -> u32 {
        self.rounds.unwrap_or(if self.repeats_from.is_some() { u32::MAX } else { 1 })
    }

    /// The place of the first wave of each later round.
    pub(super) fn first_repeated(&self) -> usize {
        self.repeats_from.unwrap_or(0) as usize
    }

    /// The number of the wave at a place, in a round.
    pub(super) fn number(&self, place: usize, round: u32) -> u32 {
        round.saturating_mul((self.waves.len() - self.first_repeated()) as u32).saturating_add(place as u32)
    }

    /// The place and the round of `first_wave`. If there is no such wave, the place is past the end.
    pub(super) fn start(&self) -> (usize, u32) {
        let (first, repeated) = (self.first_wave as usize, self.waves.len() - self.first_repeated());
        match first.checked_sub(self.waves.len()) {
            Some(beyond) if repeated > 0 && beyond / repeated + 1 < self.round_count() as usize => {
                (self.first_repeated() + beyond % repeated, (beyond / repeated + 1) as u32)
            }
            Some(_) => (self.waves.len(), self.round_count() - 1),
            None => (first, 0),
        }
    }

    pub(super) fn check(&self, kinds: &Kinds) -> Result<(), Error> {
        self.check_ranges()?;
        check_at_most("the number of waves", self.waves.len(), MAX_WAVES)?;
        check_at_most("the number of scalings", self.scalings.len(), MAX_SCALINGS)?;
        self.scalings.iter().try_for_each(Scaling::check_ranges)?;
        let can_repeat = self.first_repeated() < self.waves.len();
        require(
            can_repeat || self.round_count() == 1 && self.first_repeated() == 0,
            "there is no wave to repeat from",
        )?;
        let mut is_endless = false;
        for (place, wave) in self.waves.iter().enumerate() {
            let waits_for_ever = is_endless && matches!(wave.after, Cue::Spawned | Cue::Cleared);
            let checked = wave.check(kinds).and(require(!waits_for_ever, "it waits for a wave that never ends"));
            checked.map_err(|error| match error {
                Error::Invalid(fault) => Error::Invalid(format!("wave {place}: {fault}")),
                _ => error.at(place),
            })?;
            is_endless |= wave.is_endless();
        }
        require(!is_endless || self.round_count() == 1, "a timeline with a wave that never ends cannot repeat")
    }
}
