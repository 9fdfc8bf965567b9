//! The volume's buttons, in the menu and on the pause screen.

use crate::app::Shared;
use crate::{controls, widgets};
use eframe::egui::{Id, Rect, Ui};
use throng_games::Sound;
use throng_games::files::Preferences;

const GAP: f32 = 4.0;

/// A row that fills `place`. Minus and plus step the volume, and the button between them turns it off, or on again.
pub(crate) fn show(ui: &Ui, place: Rect, shared: &mut Shared) {
    let (volume, side) = (shared.records.preferences.volume, place.height());
    let label = label(volume);
    let buttons = [
        (0, "-", place.with_max_x(place.left() + side)),
        (1, &label, place.with_min_x(place.left() + side + GAP).with_max_x(place.right() - side - GAP)),
        (2, "+", place.with_min_x(place.right() - side)),
    ];
    let [down, switched, up] = buttons
        .map(|(id, label, place)| widgets::button_at(ui, place, Id::unique(("volume", id)), label, false).clicked());

    let wanted = match (switched, volume) {
        (true, 0) => Preferences::default().volume,
        (true, _) => 0,
        (false, _) => stepped(ui, volume, i32::from(up) - i32::from(down)),
    };
    if wanted != volume {
        shared.records.change_preferences(|preferences| preferences.volume = wanted);
        shared.sounds.add([Sound::Button]);
        ui.ctx().request_repaint();
    }
}

pub(crate) fn label(volume: u8) -> String {
    let percent = u32::from(volume) * 100 / u32::from(Preferences::FULL_VOLUME);
    if volume == 0 { "Sound off".to_owned() } else { format!("Sound {percent}%") }
}

/// `volume` after `steps` and this frame's presses of minus and plus.
pub(crate) fn stepped(ui: &Ui, volume: u8, steps: i32) -> u8 {
    (i32::from(volume) + steps + controls::typed_steps(ui)).clamp(0, Preferences::FULL_VOLUME.into()) as u8
}
