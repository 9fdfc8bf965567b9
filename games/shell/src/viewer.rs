//! The shell's controls, picture, sound and HUD without its screens.

use crate::canvas::{self, Canvas};
use crate::controls::{self, Keyboard};
use crate::gamepad::Gamepad;
use crate::records::Records;
use crate::sound::{Sounds, volume};
use crate::widgets::{self, theme};
use crate::{hud, touch};
use eframe::egui::{Context, RawInput, Ui};
use eframe::egui_wgpu::RenderState;
use throng_devices::{Gamepads, Speaker};
use throng_games::files::{Memory, Storage};
use throng_games::{Controls, Cues, Event, Hud, Scene, Sound};
use throng_wgpu::Error;

/// How long the banner tells a new volume.
const VOLUME_SECONDS: f64 = 2.0;

/// Shows a game that keeps its own time and cannot pause, such as one on a network.
///
/// A frame is [`read_gamepads`](Self::read_gamepads), [`controls`](Self::controls) and then [`show`](Self::show).
pub struct Viewer {
    canvas: Option<Canvas>,
    keyboard: Keyboard,
    gamepad: Gamepad,
    sounds: Sounds,
    records: Records,
    /// On egui's clock.
    tells_volume_until: f64,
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
        Ok(Self {
            canvas: gpu.map(Canvas::new).transpose()?,
            keyboard: Keyboard::default(),
            gamepad: Gamepad::new(context),
            sounds: Sounds::default(),
            records: Records::open(Box::new(Memory::default())),
            tells_volume_until: 0.0,
            hud: Hud::default(),
            clicked: Vec::new(),
        })
    }

    /// Gives it somewhere to play sound. It has none at first. Minus and plus step the volume.
    pub fn set_speaker(&mut self, speaker: Option<Box<dyn Speaker>>) {
        self.sounds.speaker = speaker;
    }

    /// Takes the volume from the player's files, and keeps each change there. At first it keeps none.
    pub fn set_storage(&mut self, storage: impl Storage + 'static) {
        self.records = Records::open(Box::new(storage));
    }

    /// Where to report gamepads.
    pub fn gamepads(&self) -> &Gamepads {
        &self.gamepad.pads
    }

    /// For [`raw_input_hook`](eframe::App::raw_input_hook). LB, Y and RB press 1, 2 and 3.
    pub fn read_gamepads(&mut self, context: &Context, input: &mut RawInput) {
        self.gamepad.add_events(context, input, true);
        self.gamepad.add_card_keys(input);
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
        self.gamepad.add_controls(&mut controls, &self.hud);
        self.sounds.add_buttons(&controls);
        controls.events.extend(self.clicked.drain(..).map(Event::Button));
        controls
    }

    /// Fills `ui` with the scene, under the HUD, and plays the cues.
    ///
    /// # Errors
    /// If the device cannot take the scene.
    pub fn show(&mut self, ui: &Ui, scene: &Scene, mut hud: Hud, cues: &Cues) -> Result<(), Error> {
        let (now, volume) = (ui.input(|input| input.time), volume::stepped(ui, self.records.preferences.volume, 0));
        if volume != self.records.preferences.volume {
            self.records.change_preferences(|preferences| preferences.volume = volume);
            self.tells_volume_until = now + VOLUME_SECONDS;
            self.sounds.add([Sound::Button]);
        }
        if now < self.tells_volume_until {
            hud.banner = volume::label(volume);
        }
        if let Some(canvas) = &self.canvas {
            canvas.upload(scene)?;
            canvas.paint(ui, scene.background);
        }
        let shown = hud::show(ui.ctx(), &hud, true);
        touch::show(ui.ctx(), hud.drag, shown.room);
        self.records.notices.show(ui.ctx());
        self.gamepad.paint_pointer(ui.ctx());
        self.sounds.add(cues.iter());
        self.sounds.end_frame(ui.ctx(), volume);
        self.clicked = shown.clicked;
        self.hud = hud;
        Ok(())
    }
}
