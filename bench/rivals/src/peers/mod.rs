//! One file per peer. Each lists the configurations worth trying; the runner picks the best.

mod broccoli;
mod flat_grid;
mod flat_spatial;
mod grid_search;
mod hash_grid;
mod kiddo;
mod parry;
mod rstar;

use crate::geom::{Bounds, Point, QUERY_RADIUS};
use crate::scenes::{Frame, RADIUS};
use crate::sink::{Digest, Separation};

/// Query methods run the frame's whole batch and return `None` when unsupported.
pub trait Peer {
    /// Untimed: lay the frame out as a game built on this peer would already keep it.
    fn prepare(&mut self, _frame: &Frame) {}
    /// Build the index, or bring it up to date.
    fn update(&mut self, frame: &Frame);
    /// Offer every candidate pair exactly once.
    fn pairs(&mut self, frame: &Frame, out: &mut Separation);
    /// Entities whose centre is within `QUERY_RADIUS` of each of `frame.centers`.
    fn within(&mut self, frame: &Frame) -> Option<Digest>;
    /// Squared distance to the centre nearest each of `frame.probes`.
    fn nearest(&mut self, _frame: &Frame) -> Option<Digest> {
        None
    }
    /// Distance to the first disc hit by each of `frame.rays`.
    fn rays(&mut self, _frame: &Frame) -> Option<Digest> {
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Throng,
    Crate,
    /// What a careful developer writes by hand: scalar code, with the cell size tuned for each scene.
    Grid,
}

pub struct Config {
    pub peer: &'static str,
    pub mode: String,
    pub side: Side,
    pub max_n: usize,
    pub make: Box<dyn Fn() -> Box<dyn Peer>>,
}

impl Config {
    pub fn new<P: Peer + 'static>(peer: &'static str, mode: impl Into<String>, make: impl Fn() -> P + 'static) -> Self {
        let make = Box::new(move || Box::new(make()) as Box<dyn Peer>);
        Self { peer, mode: mode.into(), side: Side::Crate, max_n: usize::MAX, make }
    }

    pub fn on(self, side: Side) -> Self {
        Self { side, ..self }
    }

    fn up_to(self, max_n: usize) -> Self {
        Self { max_n, ..self }
    }

    pub fn label(&self) -> String {
        format!("{}/{}", self.peer, self.mode)
    }
}

pub fn all() -> Vec<Config> {
    [
        flat_grid::configs(),
        hash_grid::configs(),
        broccoli::configs(),
        parry::configs(),
        kiddo::configs(),
        rstar::configs(),
        flat_spatial::configs(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The smallest search box that still touches the box of every disc centred within range.
#[inline]
fn box_index_query(center: Point) -> Bounds {
    Bounds::around(center, QUERY_RADIUS - RADIUS + 0.125)
}

/// Runs `query` (infinity for "no result") over a batch.
#[inline]
pub fn distances<Q>(batch: &[Q], mut query: impl FnMut(&Q) -> f32) -> Option<Digest> {
    let mut out = Digest::default();
    batch.iter().for_each(|q| out.add_distance(query(q)));
    Some(out)
}

/// Runs `query` around each radius-query centre.
#[inline]
pub fn each_center(frame: &Frame, mut query: impl FnMut(Point, &mut Digest)) -> Option<Digest> {
    let mut out = Digest::default();
    frame.centers.iter().for_each(|&c| query(c, &mut out));
    Some(out)
}
