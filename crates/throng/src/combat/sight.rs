//! Lines of sight from one point to many agents.

use super::stage::Stage;
use crate::geometry::Bounds;
use crate::tiles::{Shadows, Vantage};
use glam::Vec2;

/// Answers as [`Stage::sees`] does, and casts few rays at a crowd that is behind a wall.
pub(super) struct Sight {
    eye: Vec2,
    vantage: Vantage,
    shadows: Shadows,
    pub(super) stopped_rays: usize,
}

impl Sight {
    #[inline]
    pub(super) fn new(eye: Vec2, vantage: Vantage) -> Self {
        Self { eye, vantage, shadows: Shadows::new(eye.into()), stopped_rays: 0 }
    }

    #[inline]
    pub(super) fn sees(&mut self, stage: &impl Stage, id: u32) -> bool {
        let Some(walls) = stage.walls() else { return true };
        if self.shadows.hide(|| stage.body(id).enclosure()) {
            return false;
        }
        let Some(wall) = stage.wall_hiding(self.eye, id, self.vantage) else { return true };
        // A run of wall may take in structures that hide nothing.
        if self.vantage.is_none() {
            self.shadows.add(walls, &wall);
        }
        self.stopped_rays += 1;
        false
    }

    /// Whether the rays so far show that no agent within a box can be seen.
    #[inline]
    pub(super) fn rules_out(&self, bounds: impl FnOnce() -> Bounds) -> bool {
        self.shadows.hide(bounds)
    }
}
