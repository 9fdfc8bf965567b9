//! Crowds that must get past each other and through gaps, beside ORCA.

mod orca;
mod ours;
mod play;
mod rates;
mod rest;
mod scenes;
mod strip;

use crate::kit::{Benchmark, Report, medians, time};
use orca::Orca;
use ours::Ours;
use play::{Outcome, play};
use scenes::SCENES;

pub const BENCHMARKS: &[Benchmark] =
    &[("passing", passing), ("rest", rest::run), ("rates", rates::run), ("pictures", strip::draw)];

/// Of the smaller diameter: the mean, and the 99th percentile.
const MOST_OVERLAP: [f64; 2] = [0.10, 0.35];

fn passing(report: &mut Report) {
    let outcomes = SCENES.map(|(name, limit, make)| {
        let scene = make();
        (
            name,
            limit,
            play(&scene, &mut Ours::new(&scene), 2.0 * limit),
            play(&scene, &mut Orca::new(&scene), 2.0 * limit),
        )
    });
    let cells = |outcome: &Outcome| {
        let took =
            if outcome.left == 0 { format!("{:.0} s", outcome.seconds) } else { format!("{} never", outcome.left) };
        [took, format!("{:.1}%, {:.0}%", outcome.overlap[0] * 100.0, outcome.overlap[1] * 100.0), time(outcome.cost)]
    };
    let rows = outcomes.iter().map(|(name, _, ours, orca)| {
        let ([took, overlap, cost], [orca_took, orca_overlap, orca_cost]) = (cells(ours), cells(orca));
        [(*name).into(), took, orca_took, overlap, orca_overlap, cost, orca_cost]
    });
    report.table(["scene", "time", "ORCA", "overlap", "ORCA", "an agent's step", "ORCA"], rows);

    let are_in_time = outcomes.iter().all(|(_, limit, ours, _)| ours.left == 0 && ours.seconds <= *limit);
    report.require("Everyone arrives in every scene, within its time", are_in_time);
    let is_apart = |ours: &Outcome| ours.overlap.iter().zip(MOST_OVERLAP).all(|(&overlap, most)| overlap <= most);
    report.require("Overlap is at most 10% and 35%", outcomes.iter().all(|(_, _, ours, _)| is_apart(ours)));
    for (_, limit, make) in SCENES.into_iter().filter(|(name, ..)| *name == scenes::AVENUE) {
        let scene = make();
        let mut ours = || play(&scene, &mut Ours::new(&scene), 2.0 * limit).cost;
        let [ours, orca] = medians(7, [&mut ours, &mut || play(&scene, &mut Orca::new(&scene), 2.0 * limit).cost]);
        report.at_least("ORCA's cost over Throng's between walls, by the medians of seven turns", orca / ours, 10.0);
    }
}
