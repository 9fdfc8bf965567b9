//! `FlatGrid` beside each crate in its best mode, from a hundred bodies to a million, and where a crate wins.

use super::flat_grid;
use crate::kit::{self, Report, grouped, ratio, time};
use crate::races;
use rivals::peers::{self, Config, Side};
use rivals::race::{self, Op, Race};
use rivals::scenes;

const CRATES: [&str; 5] = ["broccoli", "parry2d", "kiddo", "rstar", "flat_spatial"];
const OPS: [Op; 4] = [Op::Pairs, Op::Within, Op::Nearest, Op::Rays];
const TABLE_SCENE: &str = "uniform";
/// Above this, only the table's scene is run.
const MOST_FOR_EVERY_SCENE: usize = 100_000;

/// Every crate at every size, and one plain grid to check the answers by.
fn contenders() -> Vec<Config> {
    let (crates, grids): (Vec<_>, Vec<_>) = peers::all().into_iter().partition(|config| config.side == Side::Crate);
    let unlimited =
        |config: Config| if config.max_n >= 100_000 { Config { max_n: usize::MAX, ..config } } else { config };
    crates.into_iter().map(unlimited).chain(grids.into_iter().take(1)).chain([flat_grid::config()]).collect()
}

fn best(race: &Race, op: Op, peer: &str) -> Option<f64> {
    race.laps.iter().filter(|lap| lap.op == op && lap.peer == peer).map(|lap| lap.seconds).min_by(f64::total_cmp)
}

pub fn measure(report: &mut Report) {
    let mut races = Vec::new();
    for discs in report.sizes(&[100, 1_000, 10_000, 100_000, 1_000_000]) {
        let scenes = scenes::NAMES.into_iter().filter(|&scene| scene == TABLE_SCENE || discs <= MOST_FOR_EVERY_SCENE);
        races.extend(scenes.map(|scene| (discs, race::run(contenders(), scene, discs, &OPS, kit::cpu_clock))));
    }
    let ours = flat_grid::config().peer;
    let mut losses = Vec::new();
    for op in OPS {
        let rows = races.iter().filter(|(_, race)| race.scene == TABLE_SCENE).map(|(discs, race)| {
            let cell = |peer| best(race, op, peer).map_or("no such query".into(), time);
            let [a, b, c, d, e] = CRATES.map(cell);
            [grouped(*discs), cell(ours), a, b, c, d, e]
        });
        let [a, b, c, d, e] = CRATES;
        report.table([races::name(op), "FlatGrid", a, b, c, d, e], rows);

        for (discs, race) in &races {
            let rivals = CRATES.into_iter().filter_map(|peer| Some((peer, best(race, op, peer)?)));
            let (winner, seconds) = rivals.min_by(|a, b| a.1.total_cmp(&b.1)).expect("some crate runs each operation");
            let lead = best(race, op, ours).expect("FlatGrid runs each operation") / seconds;
            if lead > 1.0 {
                losses.push([races::name(op).into(), race.scene.into(), grouped(*discs), winner.into(), ratio(lead)]);
            }
        }
    }
    let most = grouped(MOST_FOR_EVERY_SCENE);
    report.note(&format!("The tables are of the {TABLE_SCENE} scene. The other scenes are run up to {most} discs."));
    if losses.is_empty() {
        report.note("No crate is faster in any of them.");
    } else {
        report.table(["Where a crate wins", "scene", "discs", "crate", "its lead"], losses);
    }
}
