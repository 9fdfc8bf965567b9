//! Throng's `FlatGrid`, with its defaults: it is told no cell size and no bounds.

use crate::kit::Report;
use crate::races::{self, Floor};
use rivals::geom::{QUERY_RADIUS, RAY_LENGTH, dist2};
use rivals::peers::{Config, Peer, Side, distances, each_center};
use rivals::race::Op;
use rivals::scenes::{self, Frame, RADIUS};
use rivals::sink::{Digest, Separation};
use throng::index::{Body, FlatGrid, SpatialIndex};
use throng::{Layers, Shape};

const FLOORS: &[Floor] = &[
    Floor { op: Op::Pairs, crates: 3.3, grids: 1.6, worst: 1.0 },
    Floor { op: Op::Within, crates: 2.2, grids: 1.1, worst: 0.8 },
    Floor { op: Op::Nearest, crates: 1.2, grids: 0.5, worst: 0.25 },
    Floor { op: Op::Rays, crates: 2.0, grids: 1.2, worst: 0.6 },
];

pub fn race(report: &mut Report) {
    races::run(report, config, &scenes::NAMES, FLOORS);
}

pub fn config() -> Config {
    Config::new("Throng", "FlatGrid", Index::default).on(Side::Throng)
}

#[derive(Default)]
struct Index {
    grid: FlatGrid,
    bodies: Vec<Body>,
}

impl Peer for Index {
    fn prepare(&mut self, frame: &Frame) {
        self.bodies = frame.discs.iter().map(|disc| Body::circle(disc.pos, disc.radius)).collect();
    }

    fn update(&mut self, _: &Frame) {
        self.grid.rebuild(&self.bodies).expect("valid discs");
    }

    fn pairs(&mut self, frame: &Frame, out: &mut Separation) {
        self.grid.pairs(|a, b| out.test(frame.disc(a), frame.disc(b)));
    }

    fn within(&mut self, frame: &Frame) -> Option<Digest> {
        each_center(frame, |center, out| {
            self.grid.overlapping(Shape::circle(center, QUERY_RADIUS - RADIUS), Layers::ALL, |id| out.add(id.into()));
        })
    }

    fn nearest(&mut self, frame: &Frame) -> Option<Digest> {
        distances(&frame.probes, |&probe| {
            let hit = self.grid.nearest(probe, f32::INFINITY, Layers::ALL);
            hit.map_or(f32::INFINITY, |hit| dist2(probe, frame.disc(hit.id).pos))
        })
    }

    fn rays(&mut self, frame: &Frame) -> Option<Digest> {
        distances(&frame.rays, |ray| {
            let hit = self.grid.cast(ray.origin, ray.at(RAY_LENGTH), 0.0, Layers::ALL);
            hit.map_or(f32::INFINITY, |hit| hit.distance)
        })
    }
}
