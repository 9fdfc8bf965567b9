//! The crates that can move one body at a time, for scenes where most stand still.

use crate::geom::{Bounds, Disc, Point, QUERY_RADIUS, dist2};
use crate::peers::each_center;
use crate::scenes::Frame;
use crate::sink::Digest;
use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RStarInsertionStrategy, RTree, RTreeParams};
use std::ops::ControlFlow;

pub trait StillPeer {
    /// Each move is a disc as it was and as it is.
    fn update(&mut self, moves: &[[Disc; 2]]);
    /// Discs whose centre is within `QUERY_RADIUS` of each of `frame.centers`.
    fn within(&self, frame: &Frame) -> Option<Digest>;
}

pub struct Contender {
    pub name: &'static str,
    pub mode: String,
    pub peer: Box<dyn StillPeer>,
}

/// Each crate in every mode worth trying. They index centres alone, which is their quickest for equal discs.
pub fn contenders(discs: &[Disc]) -> Vec<Contender> {
    let grids = [64, 96, 128, 192].map(|cell| FlatSpatial::contender(cell, discs));
    let trees = [Rstar::<6>::contender(discs), Rstar::<16>::contender(discs), Rstar::<32>::contender(discs)];
    grids.into_iter().chain(trees).collect()
}

struct FlatSpatial {
    grid: Grid<u32, Point>,
    handles: Vec<GridHandle>,
}

impl FlatSpatial {
    fn contender(cell: i32, discs: &[Disc]) -> Contender {
        let mut grid = Grid::new(cell);
        let handles = discs.iter().map(|disc| grid.insert(disc.pos, disc.id)).collect();
        Contender { name: "flat_spatial", mode: format!("cells of {cell}"), peer: Box::new(Self { grid, handles }) }
    }
}

impl StillPeer for FlatSpatial {
    fn update(&mut self, moves: &[[Disc; 2]]) {
        moves.iter().for_each(|[_, new]| self.grid.set_position(self.handles[new.id as usize], new.pos));
        self.grid.maintain();
    }

    fn within(&self, frame: &Frame) -> Option<Digest> {
        each_center(frame, |center, out| {
            let area = Bounds::around(center, QUERY_RADIUS);
            self.grid.query_visitor(area.min, area.max, |(handle, pos)| {
                if dist2(center, pos) <= QUERY_RADIUS * QUERY_RADIUS {
                    out.add((*self.grid.get(handle).expect("live handle").1).into());
                }
            });
        })
    }
}

struct NodesOf<const MOST: usize>;

impl<const MOST: usize> RTreeParams for NodesOf<MOST> {
    const MIN_SIZE: usize = MOST / 2;
    const MAX_SIZE: usize = MOST;
    const REINSERTION_COUNT: usize = MOST / 3;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

struct Rstar<const MOST: usize>(RTree<GeomWithData<Point, u32>, NodesOf<MOST>>);

fn item(disc: &Disc) -> GeomWithData<Point, u32> {
    GeomWithData::new(disc.pos, disc.id)
}

impl<const MOST: usize> Rstar<MOST> {
    fn contender(discs: &[Disc]) -> Contender {
        let tree = RTree::bulk_load_with_params(discs.iter().map(item).collect());
        Contender { name: "rstar", mode: format!("nodes of {MOST}"), peer: Box::new(Self(tree)) }
    }
}

impl<const MOST: usize> StillPeer for Rstar<MOST> {
    fn update(&mut self, moves: &[[Disc; 2]]) {
        for [old, new] in moves {
            self.0.remove(&item(old)).expect("the disc is in the tree");
            self.0.insert(item(new));
        }
    }

    fn within(&self, frame: &Frame) -> Option<Digest> {
        each_center(frame, |center, out| {
            let area = Bounds::around(center, QUERY_RADIUS);
            let _ = self.0.locate_in_envelope_intersecting_int(AABB::from_corners(area.min, area.max), |item| {
                out.add_if_within(center, *item.geom(), item.data);
                ControlFlow::<()>::Continue(())
            });
        })
    }
}
