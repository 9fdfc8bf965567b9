//! Keeps crowds at their counts.

use super::ground::Ground;
use throng::random::Random;
use throng::{Error, KindId, World};

#[derive(Default)]
pub(crate) struct Respawner {
    seed: u64,
    crowds: Vec<Quota>,
    points: Vec<[f32; 2]>,
}

struct Quota {
    kind: KindId,
    count: usize,
    ground: Ground,
}

impl Respawner {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(super) fn keep(&mut self, kind: KindId, count: usize, ground: Ground) {
        self.crowds.push(Quota { kind, count, ground });
    }

    /// Replaces the agents that are gone, and returns how many there were.
    pub(crate) fn top_up(&mut self, world: &mut World) -> Result<usize, Error> {
        // Chance follows from the step alone, so that a run goes on from a save as if it had never stopped.
        let mut random = Random::new(self.seed ^ Random::new(world.steps()).bits());
        let mut spawned = 0;
        for &Quota { kind, count, ref ground } in &self.crowds {
            let radius = world.kinds()[kind.0 as usize].radius;
            self.points.clear();
            self.points.extend((world.count(kind)..count).map(|_| ground.draw(world.walls(), radius, &mut random)));
            spawned += world.spawn_many(kind, &self.points)?.len();
        }
        Ok(spawned)
    }
}
