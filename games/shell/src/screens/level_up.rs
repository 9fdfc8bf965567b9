//! The choice of upgrades, for which the game waits.

use super::{Change, Pause, Screen};
use crate::app::Shared;
use crate::controls::PAUSE;
use crate::widgets::theme::{self, BODY, GOLD, GREEN, HEADING, NIGHT, TEXT};
use crate::widgets::{self, Pen};
use eframe::egui::{Align2, Color32, Key, Rect, Response, Ui, Vec2, vec2};
use throng_games::{Choice, Session};

const CARD: Vec2 = vec2(240.0, 270.0);
/// On a small screen the cards are rows of a list, at most this wide.
const ROW_WIDTH: f32 = 520.0;
const GAP: f32 = 14.0;

#[derive(Default)]
pub(crate) struct LevelUp {
    lit: usize,
}

impl LevelUp {
    pub(super) fn show(&mut self, ui: &Ui, session: &mut Session, shared: &Shared) -> Option<Change> {
        let (choices, keyboard) = (session.game().choices(), &shared.keyboard);
        self.lit = keyboard.cycle(self.lit, choices.len(), crate::controls::LEFT, crate::controls::RIGHT);
        let mut taken = keyboard.numbered().or(keyboard.pressed(&[Key::Enter]).then_some(self.lit));

        let is_compact = theme::is_compact(ui.ctx());
        let width = if is_compact { ROW_WIDTH } else { choices.len() as f32 * (CARD.x + GAP) - GAP };
        widgets::dialog(ui.ctx(), "level-up", width, |ui| {
            widgets::text(ui, "Level up!", HEADING, GOLD);
            ui.add_space(8.0);
            let cards = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (place, choice) in choices.iter().enumerate() {
                    let lit = place == self.lit;
                    let response = if is_compact { row(ui, choice, lit) } else { card(ui, place, choice, lit) };
                    self.lit = if widgets::is_pointed_at(&response) { place } else { self.lit };
                    taken = if response.clicked() { Some(place) } else { taken };
                }
            };
            if is_compact {
                ui.vertical(cards)
            } else {
                ui.horizontal(cards)
            };
        });
        if let Some(place) = taken.filter(|&place| place < choices.len()) {
            session.choose(place as u8);
            return Some(Change::Pop);
        }
        keyboard.pressed(&PAUSE).then(|| Change::Swap(Screen::Pause(Pause::default())))
    }
}

/// The icon, and beside it the title and the note over the text.
fn row(ui: &mut Ui, choice: &Choice, lit: bool) -> Response {
    let (width, small) = (ui.available_width(), theme::small(ui.ctx()));
    let text = Pen::new(small, TEXT).wrapped(width - 84.0).set(ui.painter(), &choice.text);
    let (id, row) = ui.allocate_space(vec2(width, (text.size.y + 42.0).max(72.0)));
    let (response, painter) = (widgets::button_face(ui, row, id, &choice.title, lit), ui.painter());
    let well = Rect::from_center_size(row.left_center() + vec2(36.0, 0.0), Vec2::splat(56.0));
    painter.rect_filled(well, 8.0, NIGHT);
    widgets::paint_icon_in(painter, &choice.icon, well.shrink(4.0), Color32::WHITE);
    let title = Pen::new(BODY, GOLD).paint(painter, &choice.title, Align2::LEFT_TOP, row.min + vec2(74.0, 9.0));
    Pen::new(small, GREEN).paint(painter, &choice.note, Align2::RIGHT_CENTER, row.right_top() + vec2(-10.0, 19.0));
    text.paint(painter, Align2::LEFT_TOP, title.left_bottom() + vec2(0.0, 4.0));
    response
}

fn card(ui: &mut Ui, place: usize, choice: &Choice, lit: bool) -> Response {
    let (id, card) = ui.allocate_space(CARD);
    let response = widgets::button_face(ui, card, id, &choice.title, lit);
    let painter = ui.painter();
    widgets::key_cap(painter, &(place + 1).to_string(), Align2::LEFT_TOP, card.min + Vec2::splat(8.0));
    let well = Rect::from_center_size(card.center_top() + vec2(0.0, 64.0), Vec2::splat(92.0));
    painter.rect_filled(well, 8.0, NIGHT);
    widgets::paint_icon_in(painter, &choice.icon, well.shrink(10.0), Color32::WHITE);

    let mut next = well.center_bottom() + vec2(0.0, 12.0);
    for (text, color) in [(&choice.title, GOLD), (&choice.note, GREEN), (&choice.text, TEXT)] {
        let pen = Pen::new(BODY, color).wrapped(CARD.x - 24.0).centered();
        next.y = pen.paint(painter, text, Align2::CENTER_TOP, next).bottom() + 6.0;
    }
    response
}
