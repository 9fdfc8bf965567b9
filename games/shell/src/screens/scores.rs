//! The table of best runs.

use super::Change;
use crate::app::Shared;
use crate::widgets::theme::{BODY, DIM, GOLD, GREEN, HEADING, TEXT};
use crate::widgets::{self, Pen, grouped};
use eframe::egui::{Align2, Key, Sense, Ui, vec2};
use throng_games::files::{ScoreTable, shorten};
use throng_games::{Outcome, Setup, clock_text};

const WIDTH: f32 = 520.0;
/// No more of a name than this could fit its column.
const MOST_LETTERS: usize = 32;

pub(crate) struct Scores {
    pub(super) heading: String,
    pub(super) setup: Setup,
}

impl Scores {
    pub(super) fn show(&self, ui: &Ui, shared: &Shared) -> Option<Change> {
        let back = widgets::dialog(ui.ctx(), "scores", WIDTH, |ui| {
            widgets::text(ui, &self.heading, HEADING, GOLD);
            table(ui, &shared.records.scores, &self.setup, None, WIDTH);
            ui.add_space(8.0);
            widgets::menu(ui, &shared.keyboard, &mut 0, &[("Back", ())])
        });
        (back.is_some() || shared.keyboard.pressed(&[Key::Escape, Key::B])).then_some(Change::Pop)
    }
}

/// The best runs of `setup`'s stage, with the one at `lit` in gold. Resting on a row shows its whole name.
pub(super) fn table(ui: &mut Ui, scores: &ScoreTable, setup: &Setup, lit: Option<usize>, width: f32) {
    let mut best = scores.best(&setup.game, &setup.stage).enumerate().peekable();
    widgets::text(ui, if best.peek().is_some() { "Best runs" } else { "No runs yet" }, BODY, DIM);
    for (place, score) in best {
        let (row, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
        let (painter, pen) = (ui.painter(), Pen::new(BODY, if lit == Some(place) { GOLD } else { TEXT }));
        let at = |x: f32| row.left_center() + vec2(x, 0.0);
        Pen::new(BODY, DIM).paint(painter, &(place + 1).to_string(), Align2::RIGHT_CENTER, at(24.0));
        let time = Pen::new(BODY, if score.outcome == Outcome::Won { GREEN } else { DIM });
        time.paint(painter, &clock_text(score.steps), Align2::RIGHT_CENTER, at(width));
        let points = pen.paint(painter, &grouped(score.points), Align2::RIGHT_CENTER, at(width - 76.0));

        let room = points.left() - at(36.0).x - 12.0;
        let mut shorter = (1..=MOST_LETTERS).rev().map(|letters| pen.set(painter, &shorten(&score.name, letters)));
        if let Some(name) = shorter.find(|name| name.size.x <= room) {
            name.paint(painter, Align2::LEFT_CENTER, at(36.0));
        }
        response.on_hover_text(format!("{}\nseed {}", score.name, score.setup.seed));
    }
}
