//! The shell's keys, picture and HUD without its screens.

use crate::canvas::{self, Canvas};
use crate::controls::{self, Keyboard};
use crate::widgets::{self, theme};
use crate::{hud, touch};
use eframe::egui::{Context, Ui};
use eframe::egui_wgpu::RenderState;
use throng_games::{Controls, Event, Hud, Scene};
use throng_wgpu::Error;

/// Shows a game that keeps its own time and cannot pause, such as one on a network.
///
/// A frame is [`controls`](Self::controls) and then [`show`](Self::show).
pub struct Viewer {
    canvas: Option<Canvas>,
    keyboard: Keyboard,
    /// As last shown, which is what the player's next keys are meant for.
    hud: Hud,
    clicked: Vec<u32>,
}

impl Viewer {
    /// With no `gpu`, only the HUD is shown.
    ///
    /// # Errors
    /// If the device cannot take the pipelines or the art.
    pub fn new(context: &Context, gpu: Option<&RenderState>) -> Result<Self, Error> {
        theme::install(context);
        let canvas = gpu.map(Canvas::new).transpose()?;
        Ok(Self { canvas, keyboard: Keyboard::default(), hud: Hud::default(), clicked: Vec::new() })
    }

    /// The pixels that a scene should be drawn for.
    pub fn viewport(ui: &Ui) -> [f32; 2] {
        canvas::viewport(ui).into()
    }

    /// What the player is doing to the scene that was last shown.
    pub fn controls(&mut self, ui: &Ui, scene: &Scene) -> Controls {
        widgets::begin_frame(ui.ctx());
        self.keyboard.update(ui.ctx());
        let mut controls = controls::gather(ui, &self.keyboard, scene.camera(), &self.hud);
        controls.events.extend(self.clicked.drain(..).map(Event::Button));
        controls
    }

    /// Fills `ui` with the scene, under the HUD.
    ///
    /// # Errors
    /// If the device cannot take the scene.
    pub fn show(&mut self, ui: &Ui, scene: &Scene, hud: Hud) -> Result<(), Error> {
        if let Some(canvas) = &self.canvas {
            canvas.upload(scene)?;
            canvas.paint(ui, scene.background);
        }
        let shown = hud::show(ui.ctx(), &hud, true);
        touch::show(ui.ctx(), hud.drag, shown.room);
        self.clicked = shown.clicked;
        self.hud = hud;
        Ok(())
    }
}
