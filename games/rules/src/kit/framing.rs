//! Cameras that suit a screen of any shape, and that the player moves.

use crate::{Controls, whole_zoom};
use glam::Vec2;

/// As [`whole_zoom`] for an `area` that is wider than high, which is turned upright on an upright screen. A touch screen
/// is small, so it takes the nearest whole zoom, though that may crop the area.
pub(crate) fn screen_zoom(viewport: [f32; 2], area: [f32; 2], is_touched: bool) -> f32 {
    let area = if viewport[0] < viewport[1] { [area[1], area[0]] } else { area };
    let fit = (Vec2::from(viewport) / Vec2::from(area)).min_element();
    if is_touched && fit >= 1.0 { fit.round() } else { whole_zoom(viewport, area) }
}

/// The centre and the zoom, in powers of two within `range`, after a frame's wheel, pinch and drag. The point under
/// the pointer stays where it is.
pub(crate) fn pan_and_zoom(center: Vec2, zoom: f32, range: [f32; 2], controls: &Controls) -> (Vec2, f32) {
    let zoomed = (zoom + controls.scroll / 2.0 + controls.pinch).clamp(range[0], range[1]);
    let anchor = controls.pointer.map_or(center, Vec2::from);
    (anchor + (center - anchor) * libm::exp2f(zoom - zoomed) - Vec2::from(controls.drag), zoomed)
}
