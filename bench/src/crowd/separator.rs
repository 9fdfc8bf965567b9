//! Throng's `Separator`, with its defaults, on arrays that the host owns.

use crate::kit::Report;
use crate::races::{self, Floor};
use rivals::geom::Point;
use rivals::peers::{Config, Peer, Side};
use rivals::race::Op;
use rivals::scenes::Frame;
use rivals::sink::{Digest, Separation};
use throng::crowd::Separator;

/// `pile` is left out: there Throng may bound its work, so the work is not the same.
const SCENES: &[&str] = &["uniform", "horde", "sparse", "mixed"];
const FLOOR: Floor = Floor { op: Op::Pairs, crates: 5.0, grids: 2.0, worst: 1.4 };

pub fn ours() -> Config {
    Config::new("Throng", "Separator", Crowd::default).on(Side::Throng)
}

pub fn race(report: &mut Report) {
    let horde = races::run(report, ours, SCENES, &[FLOOR]).into_iter().rfind(|(_, race)| race.scene == "horde");
    if let Some((discs, race)) = horde {
        let title = format!("Separating a horde of {} discs on one thread", crate::kit::grouped(discs));
        report.chart("crowd-race.svg", &title, &races::fastest_of_each_peer(&race));
    }
}

#[derive(Default)]
struct Crowd {
    separator: Separator,
    positions: Vec<Point>,
    radii: Vec<f32>,
}

impl Peer for Crowd {
    fn prepare(&mut self, frame: &Frame) {
        (self.positions, self.radii) = frame.discs.iter().map(|disc| (disc.pos, disc.radius)).unzip();
    }

    fn update(&mut self, _: &Frame) {}

    fn pairs(&mut self, _: &Frame, out: &mut Separation) {
        self.separator.pushes(&self.positions, &self.radii, &mut out.push).expect("valid discs");
    }

    fn within(&mut self, _: &Frame) -> Option<Digest> {
        None
    }
}
