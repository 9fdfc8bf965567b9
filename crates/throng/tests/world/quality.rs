//! How well a crowd of equal agents has packed round the origin. The benchmarks include this file too.

use throng::World;
use throng::index::{Body, FlatGrid, SpatialIndex};

#[derive(Debug)]
pub(crate) struct Quality {
    /// Of each agent's deepest overlap, as a share of a diameter.
    pub(crate) mean_overlap: f32,
    pub(crate) p99_overlap: f32,
    /// Their mean speed, as a share of the speed that they want.
    pub(crate) motion: f32,
    /// Their area over that of the disc round the origin that holds them.
    pub(crate) cover: f32,
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

impl Quality {
    pub(crate) fn of(world: &World) -> Self {
        let agents: Vec<_> = world.agents().collect();
        let (count, radius) = (agents.len() as f32, agents[0].radius);
        let bodies: Vec<_> = agents.iter().map(|agent| Body::circle(agent.position, radius)).collect();
        let (mut index, mut deepest) = (FlatGrid::default(), vec![0.0_f32; agents.len()]);
        index.rebuild(&bodies).expect("agents are valid bodies");
        index.pairs(|a, b| {
            let [from, to] = [a, b].map(|id| agents[id as usize].position);
            let overlap = 1.0 - length([to[0] - from[0], to[1] - from[1]]) / (2.0 * radius);
            [a, b].into_iter().for_each(|id| deepest[id as usize] = deepest[id as usize].max(overlap));
        });
        deepest.sort_by(f32::total_cmp);
        let reach = agents.iter().map(|agent| length(agent.position) + radius).fold(0.0, f32::max);
        Self {
            mean_overlap: deepest.iter().sum::<f32>() / count,
            p99_overlap: deepest[deepest.len() * 99 / 100],
            motion: agents.iter().map(|agent| length(agent.velocity) / agent.speed).sum::<f32>() / count,
            cover: count * radius * radius / (reach * reach),
        }
    }

    pub(crate) fn is_good(&self) -> bool {
        self.mean_overlap <= 0.10 && self.p99_overlap <= 0.25 && self.motion < 0.05 && self.cover >= 0.75
    }
}
