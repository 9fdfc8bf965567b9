//! The obstacles that are structures: whose they are, and what it costs a route to break through their tiles.

use super::claim::ObstacleClaim;
use super::cover::COVERED;
use super::frame::{Tile, corner_of};
use super::mover::Mover;
use super::obstacle::Placed;
use super::{ObstacleId, Walls};
use crate::error::check_saved;
use crate::geometry::Area;
use crate::saving::saved_columns;
use crate::{Error, Layers};

saved_columns!(ObstacleClaim { id, owner, cost });

impl Walls {
    #[inline]
    fn place_of_claim(&self, id: ObstacleId) -> Result<usize, usize> {
        self.obstacle_claims.binary_search_by_key(&id.0, |claim| claim.id)
    }

    /// The layers and the breach cost of an obstacle that is a structure.
    #[inline]
    pub(crate) fn claim_on_obstacle(&self, id: ObstacleId) -> Option<(Layers, u8)> {
        let ObstacleClaim { owner, cost, .. } = self.obstacle_claims[self.place_of_claim(id).ok()?];
        Some((Layers(owner), cost))
    }

    /// Makes an obstacle a structure, or changes the one that it is.
    pub(crate) fn claim_obstacle(&mut self, id: ObstacleId, owner: Layers, cost: u8) {
        let Some(area) = self.obstacles.get(id).map(|placed| placed.solid.area()) else { return };
        let claim = ObstacleClaim { id: id.0, owner: owner.0, cost };
        match self.place_of_claim(id) {
            Ok(place) => self.obstacle_claims[place] = claim,
            Err(place) => self.obstacle_claims.insert(place, claim),
        }
        let [low, high] = self.tiles_under(area);
        self.note_edit(low, high, u64::from(owner.0) << 16 | 2 << 8 | u64::from(cost));
    }

    pub(super) fn drop_claim_on(&mut self, id: ObstacleId) {
        self.place_of_claim(id).into_iter().for_each(|place| _ = self.obstacle_claims.remove(place));
    }

    /// Takes over the claims of `old` on the obstacles that this map has.
    pub(super) fn inherit_claims(&mut self, old: &[ObstacleClaim]) {
        let kept = old.iter().filter(|claim| self.obstacles.get(ObstacleId(claim.id)).is_some());
        self.obstacle_claims = kept.copied().collect();
    }

    /// Whether an obstacle that moves within `area` may change a breach cost, though it closes no other tiles.
    pub(super) fn is_near_claimed_obstacle(&self, area: Area) -> bool {
        let mut is_near = false;
        if !self.obstacle_claims.is_empty() {
            let [low, high] = self.tiles_under(area);
            let tiles = [self.area_of(low)[0], self.area_of(high)[1]];
            self.obstacles.each_in(tiles, |id, _| is_near |= self.place_of_claim(id).is_ok());
        }
        is_near
    }

    fn area_of(&self, tile: Tile) -> Area {
        [corner_of(tile), corner_of(tile) + 1.0].map(|corner| self.frame.to_world(corner))
    }

    /// As `cover` judges it.
    fn is_covered_by(&self, tile: Tile, placed: &Placed) -> bool {
        placed.solid.overlaps(self.area_of(tile), 0.5 * f64::from(self.frame.skin * self.frame.tile_size))
    }

    /// The cost of the dearest obstacle on a tile and at least `least`, or 0 if any cannot be broken.
    #[inline(never)]
    pub(super) fn cost_of_obstacles(&self, tile: Tile, breaks: Layers, least: u8) -> u8 {
        let mut most = least;
        self.obstacles.each_in(self.area_of(tile), |id, placed| {
            if most > 0 && self.is_covered_by(tile, placed) {
                let cost =
                    self.claim_on_obstacle(id).filter(|claim| claim.0.matches(breaks)).map_or(0, |claim| claim.1);
                most = if cost > 0 { most.max(cost) } else { 0 };
            }
        });
        most
    }

    /// Whether an obstacle on a tile stops a mover.
    pub(super) fn has_obstacle_against(&self, mover: Mover, tile: Tile) -> bool {
        let mut is_stopped = false;
        if self.frame.index(tile).is_some_and(|index| self.mark(index) & COVERED != 0) {
            self.obstacles.each_in(self.area_of(tile), |id, placed| {
                is_stopped |= mover.is_stopped_by(placed)
                    && !self.is_obstacle_cleared(mover, id)
                    && self.is_covered_by(tile, placed);
            });
        }
        is_stopped
    }

    /// Visits the tiles of the obstacle at a point, if that is a structure.
    pub(super) fn each_tile_of_obstacle(&self, point: [f32; 2], mut visit: impl FnMut([u32; 2])) {
        let found = self.obstacle_holding(Mover::Walker, self.frame.in_tiles(point));
        let Some((_, placed)) = found.filter(|&(id, _)| self.place_of_claim(id).is_ok()) else { return };
        let tiles = super::claims::tiles_of(self.tiles_under(placed.solid.area()));
        tiles.filter(|&tile| self.is_covered_by(tile, placed)).for_each(|tile| visit(tile.map(|value| value as u32)));
    }

    pub(super) fn check_obstacle_claims(&self) -> Result<(), Error> {
        let all_exist = self.obstacle_claims.iter().all(|claim| self.obstacles.get(ObstacleId(claim.id)).is_some());
        check_saved(all_exist && self.obstacle_claims.is_sorted_by(|a, b| a.id < b.id), "obstacles under structures")
    }
}
