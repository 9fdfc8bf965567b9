//! Shots and lines of sight that go over their own side's structures.

use super::frame::Tile;
use super::mover::{Mover, Vantage};
use super::{ObstacleId, WallHit, Walls};

impl Walls {
    /// Whether a mover goes over the structure on a tile.
    #[inline]
    pub(super) fn is_tile_cleared(&self, mover: Mover, tile: Tile) -> bool {
        let Mover::Over(vantage) = mover else { return false };
        self.claim_on(tile).is_some_and(|claim| vantage.clears(claim.owner()))
    }

    /// Whether a mover goes over the structure that an obstacle is.
    #[inline]
    pub(super) fn is_obstacle_cleared(&self, mover: Mover, id: ObstacleId) -> bool {
        let Mover::Over(vantage) = mover else { return false };
        self.claim_on_obstacle(id).is_some_and(|(owner, _)| vantage.clears(owner))
    }

    /// Whether all that stops sight on a tile is structures that `vantage` goes over.
    #[inline]
    pub(crate) fn is_overlooked(&self, tile: Tile, vantage: Vantage) -> bool {
        let mover = Mover::Over(vantage);
        self.has_claims() && !self.stops(mover, tile) && !self.has_obstacle_against(mover, tile)
    }

    /// As [`cast_leaving`](Self::cast_leaving), for an attack that goes over some structures.
    #[inline]
    pub(crate) fn cast_over(&self, from: [f32; 2], to: [f32; 2], radius: f32, vantage: Vantage) -> Option<WallHit> {
        self.cast_leaving_for(if vantage.is_none() { Mover::Shot } else { Mover::Over(vantage) }, from, to, radius)
    }
}
