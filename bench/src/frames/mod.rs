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

pub const BENCHMARKS: &[Benchmark] = &[
    ("siege", siege),
    ("threads", threads),
    ("scale", scale),
    ("memory", memory),
    ("survivors", |report| alone(report, Scene::new(scenes::survivors, Serial))),
    ("battle", |report| alone(report, Scene::new(scenes::battle, Serial))),
    ("bullets", |report| alone(report, Scene::new(scenes::bullets, Serial))),
    ("lurkers", |report| alone(report, Scene::new(scenes::lurkers, Serial))),
];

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
#[allow(dead_code, reason = "another group compares itself with it")]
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

/// Times the games by turns, and returns their mean frames. The first is Throng's, and must have no hitches.
fn race<const N: usize>(report: &mut Report, mut games: [(&str, &mut dyn Game); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Times::default());
    for _ in 0..ROUNDS {
        games.iter_mut().zip(&mut times).for_each(|((_, game), times)| times.add_round(*game));
    }
    let rows = games.into_iter().zip(&times).map(|((name, game), times)| {
        let (frame, step, work, count) = (mean(&times.frames), mean(&times.steps), game.take_work(), times.steps.len());
        let deaths = format!("{:.1}", work.deaths as f64 / count as f64);
        let [hits, sprites] = [work.hits, work.sprites].map(|total| grouped(total / count));
        [name.into(), time(frame), time(step), time(frame - step), hits, deaths, sprites]
    });
    report.table(["one thread", "frame", "step", "draw list", "hits", "deaths", "sprites"], rows);
    let [usual, worst] = [50, 99].map(|percent| percentile(&times[0].frames, percent));
    report.at_most("The 99th percentile of a frame over its median", worst / usual, 2.0);
    times.map(|times| mean(&times.frames))
}

fn alone(report: &mut Report, scene: impl Game) {
    race(report, [("Throng", &mut warm(scene, WARM_STEPS))]);
}

fn siege(report: &mut Report) {
    let mut ours = warm(siege_of(Plan::USUAL, Serial), WARM_STEPS);
    let mut rival = warm(by_hand::Siege::new(), WARM_STEPS);
    let [ours, by_hand] = race(report, [("Throng", &mut ours), ("written by hand", &mut rival)]);
    report.at_least("Throng over the siege written by hand", by_hand / ours, 1.2);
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
