//! The result of a run, and its place among the best.

use super::{Change, Loading, scores};
use crate::app::Shared;
use crate::widgets::theme::{self, BODY, DIM, GOLD, HEADING, RED};
use crate::widgets::{self, NameField, grouped};
use eframe::egui::{Key, Ui};
use throng_games::files::Score;
use throng_games::{Outcome, Session, Stat, clock_text};

const WIDTH: f32 = 760.0;
/// Upright, and on its side.
const COMPACT_WIDTH: [f32; 2] = [320.0, 580.0];
const STATS_WIDTH: f32 = 280.0;
const DEFAULT_NAME: &str = "Player";

pub(crate) struct Ending {
    pub(super) heading: &'static str,
    /// As it stands in the table.
    score: Score,
    /// Its place in the table, if it has one. It is entered at once, so that closing the window loses nothing.
    place: Option<usize>,
    name: NameField,
    lit: usize,
}

impl Ending {
    pub(super) fn new(session: &Session, shared: &mut Shared) -> Self {
        let known = &shared.records.preferences.player_name;
        let name = NameField::new(if known.is_empty() { DEFAULT_NAME } else { known });
        let (setup, game) = (session.setup().clone(), session.game());
        let (points, steps, outcome) = (game.score(), session.steps(), game.outcome());
        let score = Score { setup, name: name.text.clone(), points, steps, outcome };
        let place = shared.records.change_scores(|scores| scores.add(score.clone()));
        Self { heading: if outcome == Outcome::Won { "Victory" } else { "Defeat" }, score, place, name, lit: 0 }
    }

    pub(super) fn show(&mut self, ui: &Ui, session: &Session, shared: &mut Shared) -> Option<Change> {
        let color = if session.game().outcome() == Outcome::Won { GOLD } else { RED };
        let (heading, is_compact) = (self.heading, theme::is_compact(ui.ctx()));
        let width = if is_compact { COMPACT_WIDTH[usize::from(theme::is_sideways(ui.ctx()))] } else { WIDTH };
        let again = widgets::dialog(ui.ctx(), "ending", width, |ui| {
            widgets::text(ui, heading, HEADING, color);
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            let (mut again, mut is_typing) = (None, false);
            // A small screen has no room for the table, which the menu shows too.
            if is_compact {
                let choices = |ui: &mut Ui| {
                    let is_typing = self.show_name(ui, shared);
                    again = self.show_buttons(ui, is_typing, shared);
                };
                widgets::halves(ui, 0.5, |ui| show_stats(ui, session), choices);
                return again;
            }
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(STATS_WIDTH);
                    show_stats(ui, session);
                    is_typing = self.show_name(ui, shared);
                });
                ui.add_space(24.0);
                ui.vertical(|ui| {
                    scores::table(ui, &shared.records.scores, &self.score.setup, self.place, WIDTH - STATS_WIDTH - 40.0)
                });
            });
            self.show_buttons(ui, is_typing, shared)
        });
        again.map(|again| if again { Loading::again(session, shared) } else { Change::ToMenu })
    }

    /// Returns whether the keyboard belongs to the name in this frame.
    fn show_name(&mut self, ui: &mut Ui, shared: &mut Shared) -> bool {
        let Some(place) = self.place else { return false };
        ui.add_space(8.0);
        widgets::text(ui, &format!("Number {}! Your name:", place + 1), BODY, DIM);
        let field = self.name.show(ui, [ui.available_width().min(STATS_WIDTH), theme::button_height(ui.ctx())]);
        if field.changed() {
            self.store_name(shared);
        }
        self.name.is_typing
    }

    /// Returns whether to play again, once the player has said.
    fn show_buttons(&mut self, ui: &mut Ui, is_typing: bool, shared: &Shared) -> Option<bool> {
        ui.add_space(10.0);
        let idle = crate::controls::Keyboard::default();
        let keyboard = if is_typing { &idle } else { &shared.keyboard };
        let pressed = widgets::menu(ui, keyboard, &mut self.lit, &[("Play again", true), ("Menu", false)]);
        pressed.or(shared.keyboard.pressed(&[Key::Escape]).then_some(false))
    }

    fn store_name(&mut self, shared: &mut Shared) {
        let name = Some(self.name.text.trim()).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME);
        shared.records.change_scores(|scores| scores.rename(&self.score, name));
        shared.records.change_preferences(|preferences| name.clone_into(&mut preferences.player_name));
        name.clone_into(&mut self.score.name);
    }
}

fn show_stats(ui: &mut Ui, session: &Session) {
    let (game, width) = (session.game(), ui.available_width().min(STATS_WIDTH));
    let own = [Stat::new("", "Score", grouped(game.score())), Stat::new("", "Time", clock_text(session.steps()))];
    own.iter().chain(&game.hud().stats).for_each(|stat| widgets::stat(ui, width, stat));
}
