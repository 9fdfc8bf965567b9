//! The pause menu, with the controls.

use super::{Change, Loading};
use crate::app::Shared;
use crate::controls::PAUSE;
use crate::hints::all_hints;
use crate::sound::volume;
use crate::widgets::{self, theme};
use eframe::egui::{Ui, vec2};
use throng_games::Session;

#[derive(Default)]
pub(crate) struct Pause {
    lit: usize,
}

#[derive(Clone, Copy)]
enum Action {
    Resume,
    Restart,
    ToMenu,
}

impl Pause {
    pub(super) fn show(&mut self, ui: &Ui, session: &Session, shared: &mut Shared) -> Option<Change> {
        let (info, setup) = (session.info(), session.setup());
        let entries =
            [("Resume", Action::Resume), ("Restart", Action::Restart), ("Save and quit to menu", Action::ToMenu)];
        let buttons = |ui: &mut Ui| {
            widgets::text(ui, "Paused", theme::HEADING, theme::GOLD);
            widgets::text(ui, &format!("{}, seed {}", info.title, setup.seed), theme::BODY, theme::DIM);
            ui.add_space(6.0);
            let action = widgets::menu(ui, &shared.keyboard, &mut self.lit, &entries);
            let (_, row) = ui.allocate_space(vec2(ui.available_width().min(280.0), theme::button_height(ui.ctx())));
            volume::show(ui, row, shared);
            action
        };
        let hints = |ui: &mut Ui| widgets::hints(ui, &all_hints(ui.ctx(), info));
        let width = if theme::is_sideways(ui.ctx()) { 600.0 } else { 480.0 };
        let action = widgets::dialog(ui.ctx(), "pause", width, |ui| widgets::halves(ui, 0.48, buttons, hints));
        Some(match action.or(shared.keyboard.pressed(&PAUSE).then_some(Action::Resume))? {
            Action::Resume => Change::Pop,
            Action::Restart => Loading::again(session, shared),
            Action::ToMenu => Change::ToMenu,
        })
    }
}
