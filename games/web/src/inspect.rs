//! What is on the canvas, for a check that cannot read it off the pixels. None of this changes anything.

use crate::{Games, Tab};
use throng_shell::Shell;
use wasm_bindgen::prelude::wasm_bindgen;

/// A button on screen, in CSS pixels.
#[wasm_bindgen(getter_with_clone)]
pub struct ShownButton {
    /// What is written on it.
    pub label: String,
    /// Its left, top, width and height.
    pub place: Vec<f32>,
}

#[wasm_bindgen]
impl Games {
    /// The buttons of the last frame.
    pub fn buttons(&self) -> Vec<ShownButton> {
        let Some(tab) = self.0.app_mut::<Tab>() else { return Vec::new() };
        let zoom = tab.context.zoom_factor();
        let buttons = Shell::buttons(&tab.context).into_iter().map(|(label, place)| (label, place * zoom));
        buttons
            .map(|(label, at)| ShownButton { label, place: vec![at.left(), at.top(), at.width(), at.height()] })
            .collect()
    }

    /// The HUD's figure that is called `label`.
    pub fn stat(&self, label: &str) -> Option<String> {
        let stats = self.0.app_mut::<Tab>()?.shell.session()?.game().hud().stats;
        stats.into_iter().find(|stat| stat.label == label).map(|stat| stat.value)
    }

    /// The point of the world in the middle of the canvas, and the CSS pixels to a world unit.
    pub fn camera(&self) -> Option<Vec<f32>> {
        let tab = self.0.app_mut::<Tab>()?;
        let camera = tab.shell.session()?.scene().camera();
        Some(vec![camera.center[0], camera.center[1], camera.zoom / tab.context.native_pixels_per_point()?])
    }
}
