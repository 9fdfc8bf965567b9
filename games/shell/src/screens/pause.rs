//! The pause menu, with the controls.

use super::play::all_hints;
use super::{Change, Loading};
use crate::app::Shared;
use crate::controls::PAUSE;
use crate::widgets::{self, theme};
use eframe::egui::Ui;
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
        let action = widgets::dialog(ui.ctx(), "pause", 480.0, |ui| {
            widgets::text(ui, "Paused", theme::HEADING, theme::GOLD);
            widgets::text(ui, &format!("{}, seed {}", info.title, setup.seed), theme::BODY, theme::DIM);
            ui.add_space(6.0);
            let action = widgets::menu(ui, &shared.keyboard, &mut self.lit, &entries);
            ui.add_space(10.0);
            widgets::hints(ui, &all_hints(info));
            action
        });
        Some(match action.or(shared.keyboard.pressed(&PAUSE).then_some(Action::Resume))? {
            Action::Resume => Change::Pop,
            Action::Restart => Loading::again(session, shared),
            Action::ToMenu => Change::ToMenu,
        })
    }
}
