//! The result of a run, and its place among the best.

use super::{Change, Loading, scores};
use crate::app::Shared;
use crate::widgets::theme::{BODY, DIM, GOLD, HEADING, RED};
use crate::widgets::{self, grouped};
use eframe::egui::{FontId, Key, TextEdit, Ui};
use throng_games::files::Score;
use throng_games::{Outcome, Session, Stat, clock_text};

const WIDTH: f32 = 760.0;
const STATS_WIDTH: f32 = 280.0;
const DEFAULT_NAME: &str = "Player";

pub(crate) struct Ending {
    pub(super) heading: &'static str,
    /// As it stands in the table.
    score: Score,
    /// Its place in the table, if it has one. It is entered at once, so that closing the window loses nothing.
    place: Option<usize>,
    name: String,
    lit: usize,
}

impl Ending {
    pub(super) fn new(session: &Session, shared: &mut Shared) -> Self {
        let known = &shared.records.preferences.player_name;
        let name = if known.is_empty() { DEFAULT_NAME } else { known }.to_owned();
        let (setup, game) = (session.setup().clone(), session.game());
        let (points, steps, outcome) = (game.score(), session.steps(), game.outcome());
        let score = Score { setup, name: name.clone(), points, steps, outcome };
        let place = shared.records.change_scores(|scores| scores.add(score.clone()));
        Self { heading: if outcome == Outcome::Won { "Victory" } else { "Defeat" }, score, place, name, lit: 0 }
    }

    pub(super) fn show(&mut self, ui: &Ui, session: &Session, shared: &mut Shared) -> Option<Change> {
        let again = widgets::dialog(ui.ctx(), "ending", WIDTH, |ui| {
            widgets::text(ui, self.heading, HEADING, if session.game().outcome() == Outcome::Won { GOLD } else { RED });
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut is_typing = false;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| is_typing = self.show_run(ui, session, shared));
                ui.add_space(24.0);
                ui.vertical(|ui| {
                    scores::table(ui, &shared.records.scores, &self.score.setup, self.place, WIDTH - STATS_WIDTH - 40.0)
                });
            });
            ui.add_space(10.0);
            let idle = crate::controls::Keyboard::default();
            let keyboard = if is_typing { &idle } else { &shared.keyboard };
            let pressed = widgets::menu(ui, keyboard, &mut self.lit, &[("Play again", true), ("Menu", false)]);
            pressed.or(keyboard.pressed(&[Key::Escape]).then_some(false))
        });
        again.map(|again| if again { Loading::again(session, shared) } else { Change::ToMenu })
    }

    /// Returns whether the keyboard belongs to the name in this frame.
    fn show_run(&mut self, ui: &mut Ui, session: &Session, shared: &mut Shared) -> bool {
        ui.set_width(STATS_WIDTH);
        let own = [
            Stat::new("", "Score", grouped(session.game().score())),
            Stat::new("", "Time", clock_text(session.steps())),
        ];
        own.iter().chain(&session.game().hud().stats).for_each(|stat| widgets::stat(ui, STATS_WIDTH, stat));
        let Some(place) = self.place else { return false };

        ui.add_space(8.0);
        widgets::text(ui, &format!("Number {}! Your name:", place + 1), BODY, DIM);
        let field =
            ui.add(TextEdit::singleline(&mut self.name).font(FontId::proportional(18.0)).desired_width(STATS_WIDTH));
        if shared.keyboard.pressed(&[Key::Tab]) {
            field.request_focus();
        }
        if field.changed() {
            self.store_name(shared);
        }
        field.has_focus() || field.lost_focus()
    }

    fn store_name(&mut self, shared: &mut Shared) {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME);
        shared.records.change_scores(|scores| scores.rename(&self.score, name));
        shared.records.change_preferences(|preferences| name.clone_into(&mut preferences.player_name));
        name.clone_into(&mut self.score.name);
    }
}
