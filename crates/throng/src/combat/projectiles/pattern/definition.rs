//! What a game says about a pattern.

use crate::combat::Projectile;
use serde::{Deserialize, Serialize};

/// The direction that a volley's angles are measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Toward {
    /// The way that its weapon points, that its projectile flies, or that the pattern round it has turned to.
    #[default]
    Ahead,
    /// At where the target stood when the volley began. With no target, ahead.
    Target,
    /// Along the world's +x.
    Fixed,
    /// Any way, anew for each volley.
    Random,
}

definition! {
    /// Volleys and waits: a spiral, a flower, a wall with a gap. It sends a volley and waits, so many times. A pattern
    /// with parts plays those in place of each shot, from that shot's origin and at its angle and speed.
    pub struct Pattern {
        /// How many shots a volley has. With 0 the pattern only waits.
        #[range("a pattern's number of shots", 0, 4096)]
        pub shots: u32 = 1,
        /// Whether the shots go evenly round a whole turn, the first straight ahead.
        pub ring: bool = false,
        /// Radians between neighbouring shots, which fan out evenly. A ring has no use for it.
        #[range("a pattern's spread", -1e9, 1e9)]
        pub spread: f32 = 0.0,
        /// World units between the origins of neighbouring shots, along the volley's direction and across it.
        #[range("a pattern's spacing", -1e9, 1e9)]
        pub spacing: [f32; 2] = [0.0; 2] => into,
        /// How far out along its own direction each shot starts.
        #[range("a pattern's radius", -1e9, 1e9)]
        pub radius: f32 = 0.0,
        /// How many neighbouring shots are left out, straight ahead.
        #[range("a pattern's gap", 0, 4096)]
        pub gap: u32 = 0,
        /// How far the gap strays by chance in each volley. At 1 it may be anywhere.
        #[range("a pattern's gap scatter", 0, 1)]
        pub gap_scatter: f32 = 0.0,
        /// How many times the speed rises and falls from the first shot to the last, which makes a ring a flower.
        #[range("a pattern's number of petals", 0, 4096)]
        pub petals: u32 = 0,
        /// The share by which it does.
        #[range("a pattern's petal depth", 0, 1)]
        pub petal_depth: f32 = 0.3,
        /// What its angles are measured from.
        pub toward: Toward = Toward::Ahead,
        /// Radians from there to the first volley.
        #[range("a pattern's angle", -1e9, 1e9)]
        pub angle: f32 = 0.0,
        /// Radians from each volley to the next.
        #[range("a pattern's turn", -1e9, 1e9)]
        pub turn: f32 = 0.0,
        /// Radians that the turn grows by with each volley.
        #[range("a pattern's turn gain", -1e9, 1e9)]
        pub turn_gain: f32 = 0.0,
        /// The most, in radians, that the volleys swing to each side.
        #[range("a pattern's sweep", -1e9, 1e9)]
        pub sweep: f32 = 0.0,
        /// How many volleys a swing to both sides and back takes.
        #[range("a pattern's volleys to a sweep", 1, 1e9)]
        pub sweep_volleys: f32 = 20.0,
        /// Where the first volley starts, in world units ahead and across; along x and y if it goes by a fixed direction.
        #[range("a pattern's offset", -1e9, 1e9)]
        pub offset: [f32; 2] = [0.0; 2] => into,
        /// How far that moves from each volley to the next.
        #[range("a pattern's drift", -1e9, 1e9)]
        pub drift: [f32; 2] = [0.0; 2] => into,
        /// Multiplies the projectile's speed.
        #[range("a pattern's speed", 0, 1000)]
        pub speed: f32 = 1.0,
        /// What is added to that number from each volley to the next.
        #[range("a pattern's speed gain", -1000, 1000)]
        pub speed_gain: f32 = 0.0,
        /// The share of the first shot's speed that is added from each shot to the next.
        #[range("a pattern's speed spread", -1000, 1000)]
        pub speed_spread: f32 = 0.0,
        /// The most, in radians, that each shot strays by chance.
        #[range("a pattern's scatter", 0, 1e9)]
        pub scatter: f32 = 0.0,
        /// The greatest share by which each shot is faster or slower by chance.
        #[range("a pattern's speed scatter", 0, 1)]
        pub speed_scatter: f32 = 0.0,
        /// The most that each shot's origin strays by chance, along the volley's direction and across it.
        #[range("a pattern's origin scatter", 0, 1e9)]
        pub origin_scatter: [f32; 2] = [0.0; 2] => into,
        /// Seconds before the first volley.
        #[range("a pattern's delay", 0, 1e9)]
        pub delay: f32 = 0.0,
        /// How many volleys it sends.
        pub repeats: u32 = 1,
        /// Whether it repeats for good instead.
        pub endless: bool = false,
        /// Seconds after each volley, or after its parts have ended.
        #[range("a pattern's wait", 0, 1e9)]
        pub wait: f32 = 0.0,
        /// The patterns that it plays in place of each shot, one after another.
        pub parts: Vec<Pattern> = Vec::new() => into,
        /// Whether its parts play at the same time instead.
        pub together: bool = false,
        /// What it and its parts launch, in place of the projectile of the weapon or of the pattern round it.
        pub projectile: Option<Projectile> = None => into,
        /// Multiplies the shots of each volley that has several, within the same arc and width, and plays all faster by its
        /// square root. The figure keeps its shape, and a gap its width.
        #[range("a pattern's difficulty", 0.01, 100)]
        pub difficulty: f32 = 1.0,
    }
}

impl Pattern {
    /// One volley round a whole turn.
    pub fn circle(shots: u32) -> Self {
        Self::default().shots(shots).ring(true)
    }

    /// One volley, with `spread` radians between neighbouring shots.
    pub fn fan(shots: u32, spread: f32) -> Self {
        Self::default().shots(shots).spread(spread)
    }

    /// Whether it or any part needs to know where the target is.
    pub(crate) fn aims(&self) -> bool {
        self.toward == Toward::Target || self.parts.iter().any(Self::aims)
    }

    /// Visits the projectiles that it names, its own and then those of each part.
    pub(crate) fn each_projectile<'a>(&'a self, visit: &mut dyn FnMut(&'a Projectile)) {
        self.projectile.iter().for_each(&mut *visit);
        self.parts.iter().for_each(|part| part.each_projectile(visit));
    }

    pub(crate) fn projectile_count(&self) -> usize {
        usize::from(self.projectile.is_some()) + self.parts.iter().map(Self::projectile_count).sum::<usize>()
    }

    /// Whether it remembers where the target stood for as long as its parts play.
    pub(super) fn keeps_aim(&self) -> bool {
        self.toward == Toward::Target && !self.parts.is_empty()
    }

    /// How many such aims it and its parts keep at a time.
    pub(super) fn kept_aims(&self) -> usize {
        let parts = self.parts.iter().map(Self::kept_aims);
        usize::from(self.keeps_aim()) + if self.together { parts.sum() } else { parts.max().unwrap_or(0) }
    }
}
