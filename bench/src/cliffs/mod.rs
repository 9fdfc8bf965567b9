//! Scenes in which one odd thing could make everyone pay, each beside its ordinary scene.

mod fighting;
mod ground;
mod many;

use crate::kit::{Benchmark, Contender, Report, cpu_seconds, medians, ratio, time};
use throng::combat::Weapon;
use throng::exec::Serial;
use throng::{Error, Kind, KindId, Layers, Shape, World};

pub const BENCHMARKS: &[Benchmark] = &[
    ("fighting", |report| tabulate(report, CLIFFS, fighting::cliffs())),
    ("ground", |report| tabulate(report, CLIFFS, ground::cliffs())),
    ("many", |report| tabulate(report, ["many at once", "few", "ten times as many", "ratio"], many::cliffs())),
];

const CLIFFS: [&str; 4] = ["scene", "ordinary", "odd", "ratio"];
const FRIENDS: Layers = Layers(1);
const FOES: Layers = Layers(2);

struct Cliff {
    name: String,
    /// Of the ordinary scene and of the odd one.
    seconds: [f64; 2],
    ceiling: f64,
}

impl Cliff {
    fn measure(name: impl Into<String>, ceiling: f64, ordinary: Contender, odd: Contender) -> Self {
        Self { name: name.into(), seconds: medians(7, [ordinary, odd]), ceiling }
    }

    /// Two worlds, each timed by `seconds`.
    fn between(name: impl Into<String>, ceiling: f64, worlds: [World; 2], seconds: impl Fn(&mut World) -> f64) -> Self {
        let [mut ordinary, mut odd] = worlds;
        Self::measure(name, ceiling, &mut || seconds(&mut ordinary), &mut || seconds(&mut odd))
    }
}

fn tabulate(report: &mut Report, header: [&str; 4], cliffs: Result<Vec<Cliff>, Error>) {
    let cliffs = cliffs.expect("valid scenes");
    let row = |Cliff { name, seconds: [ordinary, odd], .. }: &Cliff| {
        [name.clone(), time(*ordinary), time(*odd), ratio(odd / ordinary)]
    };
    report.table(header, cliffs.iter().map(row));
    cliffs.iter().for_each(|cliff| report.at_most(&cliff.name, cliff.seconds[1] / cliff.seconds[0], cliff.ceiling));
}

/// Over twelve steps, in which every agent has had its turn to look about.
fn mean_step(world: &mut World) -> f64 {
    cpu_seconds(|| (0..12).for_each(|_| world.step(&Serial))) / 12.0
}

/// A square round the origin with 24 × 24 units for each of so many agents.
fn ground_for(agents: usize) -> Shape {
    let half = 12.0 * (agents as f32).sqrt();
    Shape::rect([-half; 2], [half; 2])
}

fn crowd(kind: Kind, agents: usize) -> Result<(World, KindId), Error> {
    let mut world = World::default();
    let kind = world.add_kind(kind)?;
    world.spawn_in(kind, agents, ground_for(agents))?;
    Ok((world, kind))
}

fn arm(world: &mut World, kind: KindId, weapon: Weapon) -> Result<(), Error> {
    let weapon = world.add_weapon(weapon)?;
    world.set_weapons(kind, &[weapon])
}
