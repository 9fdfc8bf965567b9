//! Turns the races against the rivals into speed-ups and holds them against floors.

use crate::kit::{self, Report, grouped, ratio, time};
use rivals::peers::{self, Config, Side};
use rivals::race::{self, Lap, Op, Race};

/// The least speed-up that Throng must show at one operation.
pub struct Floor {
    pub op: Op,
    /// Over each scene's fastest crate, as a geometric mean of the scenes.
    pub crates: f64,
    /// Likewise over each scene's fastest scalar grid, with its cell size tuned.
    pub grids: f64,
    /// Over the fastest of them all, in Throng's worst scene.
    pub worst: f64,
}

/// Races `ours` against every rival and reports on each floor. Returns the races, each with its number of discs.
pub fn run(report: &mut Report, ours: fn() -> Config, scenes: &[&'static str], floors: &[Floor]) -> Vec<(usize, Race)> {
    let ops: Vec<Op> = floors.iter().map(|floor| floor.op).collect();
    let mut all = Vec::new();
    for discs in report.sizes(&[10_000, 100_000]) {
        let contenders = || peers::all().into_iter().chain([ours()]).collect();
        let races: Vec<_> =
            scenes.iter().map(|scene| race::run(contenders(), scene, discs, &ops, kit::cpu_clock)).collect();
        floors.iter().for_each(|floor| floor.judge(report, discs, &races));
        all.extend(races.into_iter().map(|race| (discs, race)));
    }
    all
}

/// Each peer's name and its time in its best mode, fastest first.
pub fn fastest_of_each_peer(race: &Race) -> Vec<(&'static str, f64)> {
    let mut times: Vec<_> = race.laps.iter().map(|lap| (lap.peer, lap.seconds)).collect();
    times.sort_by(|a, b| a.0.cmp(b.0).then(a.1.total_cmp(&b.1)));
    times.dedup_by_key(|(peer, _)| *peer);
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    times
}

pub fn name(op: Op) -> &'static str {
    match op {
        Op::Pairs => "Index and separate",
        Op::Within => "1,000 range queries",
        Op::Nearest => "1,000 nearest queries",
        Op::Rays => "1,000 rays",
    }
}

impl Floor {
    fn judge(&self, report: &mut Report, discs: usize, races: &[Race]) {
        let (mut crates, mut grids, mut worst) = (1.0, 1.0, f64::INFINITY);
        let mut rows = Vec::new();
        for race in races {
            let [ours, peer, grid] = [Side::Throng, Side::Crate, Side::Grid].map(|side| self.fastest(race, side));
            let (over_peer, over_grid) = (peer.seconds / ours.seconds, grid.seconds / ours.seconds);
            let [peer, grid] = [peer, grid].map(|lap| format!("{} ({})", time(lap.seconds), lap.label));
            rows.push([race.scene.into(), time(ours.seconds), peer, ratio(over_peer), grid, ratio(over_grid)]);
            crates *= over_peer.powf(1.0 / races.len() as f64);
            grids *= over_grid.powf(1.0 / races.len() as f64);
            worst = worst.min(over_peer.min(over_grid));
        }
        let what = format!("{}, {} discs", name(self.op), grouped(discs));
        report.table([&what, "Throng", "fastest crate", "speed-up", "best scalar grid", "speed-up"], rows);
        report.at_least(&format!("{what}, over the crates"), crates, self.crates);
        report.at_least(&format!("{what}, over the scalar grids"), grids, self.grids);
        report.at_least(&format!("{what}, in the worst scene"), worst, self.worst);
    }

    fn fastest<'a>(&self, race: &'a Race, side: Side) -> &'a Lap {
        let laps = race.laps.iter().filter(|lap| lap.op == self.op && lap.side == side);
        laps.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("each side runs each operation")
    }
}
