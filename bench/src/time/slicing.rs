//! A system sliced over 20 steps against the same system run on everyone.

use crate::kit::{Report, cpu_seconds, grouped, medians, percentile, ratio, time};
use std::hint::black_box;
use throng::clock::Slicer;
use throng::random::Random;

const PERIOD: usize = 20;
const STEP: f32 = 1.0 / 60.0;
const ROUNDS: usize = 15;

/// The sort of thing that a sandbox game slices: a little arithmetic on one small record.
#[derive(Clone)]
struct Plant {
    age: f32,
    height: f32,
    water: f32,
    vigor: f32,
}

impl Plant {
    #[inline]
    fn grow(&mut self, seconds: f32) {
        self.age += seconds;
        self.water = 0.2 + (self.water - 0.2) * (-self.vigor * seconds).exp();
        self.height += self.vigor * self.water * (1.0 - self.height) * seconds / (1.0 + self.age).sqrt();
    }
}

pub fn run(report: &mut Report) {
    let results = [200_000, 1_000_000].map(|plants| (plants, measure(plants)));
    let rows = results
        .map(|(plants, [everyone, worst])| [grouped(plants), time(everyone), time(worst), ratio(everyone / worst)]);
    report.table(["plants", "grow them all", "worst of 20 sliced steps", "saving"], rows);
    for (plants, [everyone, worst]) in results {
        report.at_most(
            &format!("The worst sliced step of {} over all at once", grouped(plants)),
            worst / everyone,
            0.1,
        );
    }
}

/// The time of growing every plant, and that of the dearest step of the period.
fn measure(count: usize) -> [f64; 2] {
    let mut random = Random::new(1);
    let seedling = |_| Plant { age: 0.0, height: 0.0, water: 1.0, vigor: random.between(0.01, 0.1) };
    let mut plants: Vec<Plant> = (0..count).map(seedling).collect();
    let mut sliced_plants = plants.clone();

    let mut slicer = Slicer::new(PERIOD as u32).expect("a valid period");
    let insert = |slicer: &mut Slicer, id| slicer.insert(id).expect("a valid id");
    (0..count as u32).for_each(|id| _ = insert(&mut slicer, id));
    // As in a game that has run a while, one in twenty has been cut down and replanted.
    let replanted: Vec<u32> = (0..count / 20).map(|_| random.below(count as u32)).collect();
    replanted.iter().for_each(|&id| _ = slicer.remove(id));
    replanted.iter().for_each(|&id| _ = insert(&mut slicer, id));

    let mut grow_all = || plants.iter_mut().for_each(|plant| plant.grow(STEP));
    let mut grow_slice = || slicer.step(|turn| sliced_plants[turn.id as usize].grow(turn.elapsed_steps as f32 * STEP));
    let mut step_times = [const { Vec::new() }; PERIOD];
    // Each side first runs once untimed, so that neither pays for writing back what the other left in the cache.
    let [everyone, _] = medians(
        ROUNDS,
        [
            &mut || {
                grow_all();
                cpu_seconds(&mut grow_all)
            },
            &mut || {
                (0..PERIOD).for_each(|_| grow_slice());
                step_times.iter_mut().for_each(|times| times.push(cpu_seconds(&mut grow_slice)));
                0.0
            },
        ],
    );
    black_box((&plants, &sliced_plants));
    [everyone, step_times.iter().map(|times| percentile(times, 50)).fold(0.0, f64::max)]
}
