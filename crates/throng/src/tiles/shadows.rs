//! The ground that straight runs of wall hide from one point. A ray that is stopped tells which run to add, and then
//! no ray need be cast at anything else behind it.

use glam::DVec2;

use super::frame::{Tile, corner_of};
use super::{WallHit, Walls};
use crate::geometry::{Bounds, widen};

/// A new shadow then replaces the oldest.
const MAX_SHADOWS: usize = 6;
/// How far a run is followed each way, in tiles.
const MAX_RUN: i32 = 64;
/// A run counts as this much smaller on every side, in tiles, so that rounding hides nothing.
const INSET: f64 = 0.01;

/// In world units from the eye.
#[derive(Clone, Copy, Default)]
struct Shadow {
    /// The first and the last tile of the run.
    run: [Tile; 2],
    /// The box behind the faces that are turned to the eye.
    behind: [DVec2; 2],
    /// The corners that bound it, the second further from +x towards +y.
    edges: [DVec2; 2],
}

pub(crate) struct Shadows {
    eye: [f32; 2],
    shadows: [Shadow; MAX_SHADOWS],
    added: usize,
}

impl Shadows {
    #[inline]
    pub(crate) fn new(eye: [f32; 2]) -> Self {
        Self { eye, shadows: Default::default(), added: 0 }
    }

    /// Whether one shadow holds the whole box.
    #[inline]
    pub(crate) fn hide(&self, bounds: impl FnOnce() -> Bounds) -> bool {
        self.added > 0 && {
            let Bounds { min, max } = bounds();
            let (low, high) = (widen(min) - widen(self.eye), widen(max) - widen(self.eye));
            self.all().iter().any(|shadow| shadow.holds(low, high))
        }
    }

    /// Adds the run whose face a ray from the eye has hit.
    pub(crate) fn add(&mut self, walls: &Walls, hit: &WallHit) {
        let Some(tile) = hit.tile.map(|tile| tile.map(|value| value as i32)) else { return };
        let along = usize::from(hit.normal[0].abs() > hit.normal[1].abs());
        let is_known = |&Shadow { run: [first, last], .. }: &Shadow| {
            first[along] < last[along] && (0..2).all(|axis| (first[axis]..=last[axis]).contains(&tile[axis]))
        };
        // Sight passes through the wall that it starts in, so from there a run may hide nothing.
        if self.all().iter().any(is_known) || walls.touches(self.eye) {
            return;
        }
        let run = [-1, 1].map(|way| {
            let at = |tiles: i32| std::array::from_fn(|axis| tile[axis] + if axis == along { way * tiles } else { 0 });
            at((1..=MAX_RUN).take_while(|&tiles| walls.hides(at(tiles))).count() as i32)
        });
        let (eye, size) = (walls.frame.in_tiles(self.eye), f64::from(walls.tile_size()));
        let (low, high) = ((corner_of(run[0]) + INSET - eye) * size, (corner_of(run[1]) + (1.0 - INSET) - eye) * size);
        let behind = [
            DVec2::select(low.cmpgt(DVec2::ZERO), low, DVec2::NEG_INFINITY),
            DVec2::select(high.cmplt(DVec2::ZERO), high, DVec2::INFINITY),
        ];
        let corners = [high, DVec2::new(low.x, high.y), DVec2::new(high.x, low.y)];
        let edges = [-1.0, 1.0].map(|side: f64| {
            corners.iter().fold(low, |edge, &corner| if edge.perp_dot(corner) * side > 0.0 { corner } else { edge })
        });
        self.shadows[self.added % MAX_SHADOWS] = Shadow { run, behind, edges };
        self.added += 1;
    }

    #[inline]
    fn all(&self) -> &[Shadow] {
        &self.shadows[..self.added.min(MAX_SHADOWS)]
    }
}

impl Shadow {
    #[inline]
    fn holds(&self, low: DVec2, high: DVec2) -> bool {
        let is_within = |inward: DVec2| DVec2::select(inward.cmpgt(DVec2::ZERO), low, high).dot(inward) >= 0.0;
        low.cmpge(self.behind[0]).all()
            & high.cmple(self.behind[1]).all()
            & is_within(self.edges[0].perp())
            & is_within(-self.edges[1].perp())
    }
}
