//! The table of best runs.

use super::Change;
use crate::app::Shared;
use crate::widgets::theme::{self, BODY, DIM, GOLD, GREEN, HEADING, TEXT};
use crate::widgets::{self, Pen, grouped};
use eframe::egui::{Align2, Key, Sense, Ui, vec2};
use throng_games::files::{ScoreTable, shorten};
use throng_games::{GameInfo, Outcome, Setup, clock_text};

const WIDTH: f32 = 520.0;
/// No more of a name than this could fit its column.
const MOST_LETTERS: usize = 32;

pub(crate) struct Scores {
    info: &'static GameInfo,
    /// The stage's place in its game.
    stage: usize,
    lit: usize,
}

impl Scores {
    pub(super) fn new(info: &'static GameInfo, stage: usize) -> Self {
        Self { info, stage, lit: 0 }
    }

    pub(super) fn show(&mut self, ui: &Ui, shared: &Shared) -> Option<Change> {
        let (stages, is_sideways) = (self.info.stages, theme::is_sideways(ui.ctx()));
        let setup = self.info.setup(Some(stages[self.stage].name), 0).ok()?;
        let gap = if theme::is_compact(ui.ctx()) { "\n" } else { ": " };
        let heading = format!("{}{gap}{}", self.info.title, stages[self.stage].title);
        let heading = |ui: &mut Ui| _ = widgets::text(ui, &heading, HEADING, GOLD);
        let runs = |ui: &mut Ui| {
            (!is_sideways).then(|| heading(ui));
            table(ui, &shared.records.scores, &setup, None, ui.available_width());
        };
        // A finger cannot point at a stage in the menu without starting it.
        let (entries, mut goes_back) = ([("Back", true), ("Next stage", false)], None);
        let buttons = |ui: &mut Ui| {
            is_sideways.then(|| heading(ui));
            goes_back = widgets::menu(ui, &shared.keyboard, &mut self.lit, &entries[..stages.len().min(2)]);
        };
        let width = if is_sideways { 600.0 } else { WIDTH };
        widgets::dialog(ui.ctx(), "scores", width, |ui| widgets::halves(ui, 0.6, runs, buttons));
        if goes_back == Some(false) {
            self.stage = (self.stage + 1) % stages.len();
            ui.ctx().request_repaint();
        }
        (goes_back == Some(true) || shared.keyboard.pressed(&[Key::Escape, Key::B])).then_some(Change::Pop)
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
        let whole = format!("{}\nseed {}", score.name, score.setup.seed);
        response.on_hover_ui(|ui| _ = Pen::new(BODY, TEXT).wrapped(width).set(ui.painter(), &whole).add_to(ui));
    }
}
