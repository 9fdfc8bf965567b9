//! Asks before a new run takes the place of a saved one.

use super::{Change, Loading, Screen};
use crate::Launch;
use crate::app::Shared;
use crate::widgets::{self, theme};
use eframe::egui::{Key, Ui};
use throng_games::clock_text;

pub(crate) struct Replace {
    launch: Launch,
    /// How long the saved run has lasted.
    steps: u64,
    lit: usize,
}

impl Replace {
    /// The question, if `launch` would replace a run. Storage is read anew, since another window may have saved one.
    pub(crate) fn question(launch: &Launch, shared: &mut Shared) -> Option<Screen> {
        let saved = (!launch.resume).then(|| shared.records.saved_run(launch.info, &launch.setup.stage))??;
        Some(Screen::Replace(Self { launch: launch.clone(), steps: saved.steps(), lit: 0 }))
    }

    pub(super) fn show(&mut self, ui: &Ui, shared: &Shared) -> Option<Change> {
        let (title, time) = (self.launch.info.title, clock_text(self.steps));
        let replaces = widgets::dialog(ui.ctx(), "replace", 480.0, |ui| {
            widgets::text(ui, "Start anew?", theme::HEADING, theme::GOLD);
            widgets::text(ui, &format!("You have played {time} of {title}."), theme::BODY, theme::TEXT);
            widgets::text(ui, "A new run will replace that one.", theme::BODY, theme::TEXT);
            ui.add_space(6.0);
            widgets::menu(ui, &shared.keyboard, &mut self.lit, &[("Keep my run", false), ("Replace it", true)])
        });
        let replaces = replaces.or(shared.keyboard.pressed(&[Key::Escape]).then_some(false))?;
        Some(if replaces { Change::Open(Screen::Loading(Loading::new(self.launch.clone()))) } else { Change::Pop })
    }
}
