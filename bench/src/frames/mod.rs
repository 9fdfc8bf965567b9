//! Whole frames of five games: the game's own rules, a step and a draw list.

mod by_hand;
mod game;
mod plan;
mod scenes;
mod town;

use crate::kit::{self, Benchmark, Report, best_of_ten, cpu_seconds, grouped, medians, percentile, time, wall_seconds};
pub use game::Game;
use game::Scene;
use plan::Plan;
use throng::exec::{Executor, Rayon, Serial};
pub use town::{Dice, Point, Town, distance};

pub const BENCHMARKS: &[Benchmark] = &[("games", games), ("threads", threads), ("scale", scale), ("memory", memory)];

/// By then every fight is in full swing.
const WARM_STEPS: usize = 360;
/// For the siege of a million, and what it is compared with.
const SHORT_WARM_STEPS: usize = 100;
const ROUNDS: usize = 12;
const FRAMES_A_ROUND: usize = 20;

fn siege_of<E: Executor>(plan: Plan, executor: E) -> Scene<E> {
    Scene::new(|world| scenes::siege(world, plan), executor)
}

/// The siege of 100,000 on one thread, in full swing.
pub fn usual_siege() -> impl Game {
    warm(siege_of(Plan::USUAL, Serial), WARM_STEPS)
}

fn warm<G: Game>(mut game: G, steps: usize) -> G {
    (0..steps).for_each(|_| game.step());
    (0..4).for_each(|_| game.frame());
    game.take_work();
    game
}

/// One contender's CPU times, in seconds.
#[derive(Default)]
struct Times {
    steps: Vec<f64>,
    frames: Vec<f64>,
}

impl Times {
    fn add_round(&mut self, game: &mut dyn Game) {
        for _ in 0..FRAMES_A_ROUND {
            let step = cpu_seconds(|| game.step());
            self.steps.push(step);
            self.frames.push(step + cpu_seconds(|| game.draw()));
        }
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// One game's line of the table.
struct Outcome {
    cells: [String; 7],
    frame: f64,
    /// The 99th percentile of a frame over its median.
    hitch: f64,
}

/// Times the games by turns.
fn race<const N: usize>(mut games: [(&str, &mut dyn Game); N]) -> [Outcome; N] {
    let mut times = [(); N].map(|()| Times::default());
    for _ in 0..ROUNDS {
        games.iter_mut().zip(&mut times).for_each(|((_, game), times)| times.add_round(*game));
    }
    std::array::from_fn(|place| {
        let ((name, game), Times { steps, frames }) = (&mut games[place], &times[place]);
        let (frame, step, work, count) = (mean(frames), mean(steps), game.take_work(), steps.len());
        let deaths = format!("{:.1}", work.deaths as f64 / count as f64);
        let [hits, sprites] = [work.hits, work.sprites].map(|total| grouped(total / count));
        let cells = [(*name).into(), time(frame), time(step), time(frame - step), hits, deaths, sprites];
        Outcome { cells, frame, hitch: percentile(frames, 99) / percentile(frames, 50) }
    })
}

fn alone(name: &str, scene: impl Game) -> Outcome {
    let [outcome] = race([(name, &mut warm(scene, WARM_STEPS))]);
    outcome
}

fn games(report: &mut Report) {
    let [siege, by_hand] = race([
        ("Siege: 100,000 path, think and fight", &mut usual_siege()),
        ("A cruder siege, written by hand", &mut warm(by_hand::Siege::new(), WARM_STEPS)),
    ]);
    let others = [
        alone("Survivors: 50,000 round a hero", Scene::new(scenes::survivors, Serial)),
        alone("Battle: two armies of 20,000", Scene::new(scenes::battle, Serial)),
        alone("Bullets: 100,000 in the air", Scene::new(scenes::bullets, Serial)),
        alone("Lurkers: 200,000 stand and watch", Scene::new(scenes::lurkers, Serial)),
    ];
    let rows = [&siege, &by_hand].into_iter().chain(&others).map(|outcome| outcome.cells.clone());
    report.table(["one thread", "frame", "step", "draw list", "hits", "deaths", "sprites"], rows);
    report.at_least("Throng over the siege written by hand", by_hand.frame / siege.frame, 1.2);
    let hitch = others.iter().fold(siege.hitch, |worst, outcome| worst.max(outcome.hitch));
    report.at_most("The 99th percentile of a frame over its median, in the worst game", hitch, 2.0);
}

fn threads(report: &mut Report) {
    let mut alone = warm(siege_of(Plan::USUAL, Serial), WARM_STEPS);
    let mut shared = warm(siege_of(Plan::USUAL, Rayon::new(2).expect("two threads")), WARM_STEPS);
    let mut rival = warm(by_hand::Siege::new(), WARM_STEPS);
    let round = |game: &mut dyn Game| wall_seconds(|| (0..12).for_each(|_| game.frame())) / 12.0;
    let [one, two, by_hand] =
        best_of_ten([&mut || round(&mut alone), &mut || round(&mut shared), &mut || round(&mut rival)]);
    let rows = [("Throng, one thread", one), ("Throng, two threads", two), ("written by hand, one thread", by_hand)];
    report.table(["the siege of 100,000", "frame"], rows.map(|(name, frame)| [name.into(), time(frame)]));
    report.at_least("Two threads over one", one / two, 1.7);
    let is_same = alone.world.hash() == shared.world.hash() && alone.list.instances() == shared.list.instances();
    report.require("Both end on one hash and one draw list", is_same);
}

fn scale(report: &mut Report) {
    let plans = [Plan::USUAL, Plan::TENFOLD];
    let [mut usual, mut tenfold] = plans.map(|plan| warm(siege_of(plan, Serial), SHORT_WARM_STEPS));
    // Both are timed on the same steps of their battles.
    let round = |game: &mut dyn Game| cpu_seconds(|| (0..6).for_each(|_| game.frame())) / 6.0;
    let frames = medians(5, [&mut || round(&mut usual), &mut || round(&mut tenfold)]);
    let each = [0, 1].map(|size| frames[size] / plans[size].enemies() as f64);
    let rows = [0, 1].map(|size| {
        let plan = plans[size];
        [grouped(plan.enemies()), format!("{0} by {0}", plan.town_side()), time(frames[size]), time(each[size])]
    });
    report.table(["attackers", "tiles", "frame", "an agent"], rows);
    report.at_most("The time an agent at 1,000,000 over that at 100,000", each[1] / each[0], 1.5);
}

fn memory(report: &mut Report) {
    let play = || drop(warm(siege_of(Plan::TENFOLD, Serial), SHORT_WARM_STEPS));
    kit::require_peak_memory(report, ["frames", "memory"], Plan::TENFOLD.enemies(), 400, play);
}
