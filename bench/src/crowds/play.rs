//! Plays a scene, and measures it from positions alone.

use super::scenes::{Point, Scene};
use crate::kit::{cpu_seconds, percentile};

pub trait Crowd {
    fn step(&mut self);
    /// `None` once the walker has been taken away.
    fn position(&self, walker: usize) -> Option<Point>;
    fn take_away(&mut self, walker: usize);
}

pub struct Outcome {
    /// Walkers that had a goal and did not reach it.
    pub left: usize,
    pub seconds: f32,
    /// Each walker's deepest overlap, twice a second, as a share of the smaller diameter: the mean and the 99th percentile.
    pub overlap: [f64; 2],
    /// CPU seconds for one agent's step.
    pub cost: f64,
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Steps until all have arrived, and been taken away, or until `limit` seconds are up.
pub fn play(scene: &Scene, crowd: &mut impl Crowd, limit: f32) -> Outcome {
    let mut going: Vec<_> =
        scene.walkers.iter().enumerate().filter_map(|(place, it)| Some((place, it.goal?))).collect();
    let idle = scene.walkers.len() - going.len();
    let (mut steps, mut agent_steps, mut cpu, mut overlaps) = (0, 0, 0.0, vec![0.0]);
    while !going.is_empty() && (steps as f32) < limit * scene.hertz {
        cpu += cpu_seconds(|| crowd.step());
        (steps, agent_steps) = (steps + 1, agent_steps + going.len() + idle);
        going.retain(|&(place, goal)| {
            let is_far =
                crowd.position(place).is_some_and(|at| distance(at, goal) > scene.reach(&scene.walkers[place]));
            if !is_far {
                crowd.take_away(place);
            }
            is_far
        });
        if steps % (scene.hertz as usize / 2) == 0 {
            let discs: Vec<_> =
                scene.walkers.iter().enumerate().map(|(place, it)| (crowd.position(place), it.radius)).collect();
            overlaps.extend(going.iter().map(|&(place, _)| deepest_overlap(&discs, place)));
        }
    }
    let overlap = [overlaps.iter().sum::<f64>() / overlaps.len() as f64, percentile(&overlaps, 99)];
    Outcome { left: going.len(), seconds: steps as f32 / scene.hertz, overlap, cost: cpu / agent_steps as f64 }
}

fn deepest_overlap(discs: &[(Option<Point>, f32)], own: usize) -> f64 {
    let (center, radius) = discs[own];
    let others = discs[..own].iter().chain(&discs[own + 1..]);
    let depth =
        |&(other, size): &(_, f32)| Some((radius + size - distance(center?, other?)) / (2.0 * radius.min(size)));
    others.filter_map(depth).fold(0.0, f32::max).into()
}
