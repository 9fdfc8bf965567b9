//! Which part of the field is in view.

use super::battle::Battle;
use crate::art::TILE;
use crate::kit::pan_and_zoom;
use crate::{Controls, whole_zoom};
use glam::Vec2;
use throng::draw::Camera;

/// The most that the player may zoom in, as a power of two.
const NEAREST: f32 = 1.5;
/// World units round the field, for the HUD to lie on.
const BORDER: Vec2 = Vec2::new(16.0, 70.0);

/// At first it shows the whole field, or on an upright screen the half with the portal.
#[derive(Default)]
pub(super) struct Framing {
    /// Where the player has moved the middle of the view to.
    center: Option<Vec2>,
    /// In powers of two.
    zoom: f32,
    /// That of the last frame, in pixels.
    pub(super) viewport: [f32; 2],
    is_touched: bool,
}

fn field(battle: &Battle) -> Vec2 {
    battle.data.size().map(|tiles| tiles as f32 * TILE).into()
}

fn is_upright(viewport: [f32; 2]) -> bool {
    viewport[0] < viewport[1]
}

impl Framing {
    pub(super) fn control(&mut self, battle: &Battle, controls: &Controls) {
        self.is_touched = controls.fingertip.is_some();
        if controls.drag == [0.0; 2] && controls.scroll == 0.0 && controls.pinch == 0.0 {
            return;
        }
        let farthest = if is_upright(self.viewport) { -1.0 } else { 0.0 };
        let (center, zoom) = pan_and_zoom(self.center(battle, self.viewport), self.zoom, [farthest, NEAREST], controls);
        (self.center, self.zoom) = (Some(center.clamp(Vec2::ZERO, field(battle))), zoom);
    }

    fn center(&self, battle: &Battle, viewport: [f32; 2]) -> Vec2 {
        let across = if is_upright(viewport) { 0.25 } else { 0.5 };
        self.center.unwrap_or(field(battle) * Vec2::new(across, 0.5) + Vec2::new(0.0, 6.0))
    }

    pub(super) fn camera(&self, battle: &Battle, viewport: [f32; 2]) -> Camera {
        let area = (field(battle) + BORDER) * Vec2::new(if is_upright(viewport) { 0.5 } else { 1.0 }, 1.0);
        // A finger needs large tiles more than even texels.
        let fit = if self.is_touched {
            (Vec2::from(viewport) / area).min_element()
        } else {
            whole_zoom(viewport, area.into())
        };
        Camera::new(self.center(battle, viewport), viewport).zoom(fit * libm::exp2f(self.zoom))
    }
}
