//! The menu on a small screen: a tab for each game, and the card of the one that is chosen.

use super::{Menu, Presses, paint_card};
use crate::app::Shared;
use crate::sound::volume;
use crate::touch::TARGET;
use crate::widgets::theme::{self, GOLD, TEXT};
use crate::widgets::{self, Pen};
use eframe::egui::{Align2, Color32, Id, Rect, Ui, Vec2, vec2};
use throng_games::{GameInfo, Icon};

const GAP: f32 = 6.0;
/// The most that the menu takes of the window, upright and on its side.
const PAGE: [Vec2; 2] = [vec2(420.0, 660.0), vec2(760.0, 380.0)];
/// Points to a texel of the title.
const TITLE: f32 = 6.0;
const TITLE_HEIGHT: f32 = 64.0;
/// Of the tabs, when they are in one row.
const TAB_HEIGHT: f32 = 64.0;
/// Of what stands beside the card, when the screen is on its side.
const COLUMN_WIDTH: f32 = 250.0;

impl Menu {
    pub(super) fn show_compact(&mut self, ui: &Ui, shared: &mut Shared) -> Presses {
        let (is_sideways, window) = (theme::is_sideways(ui.ctx()), ui.max_rect().shrink(GAP));
        let page = Rect::from_center_size(window.center(), window.size().min(PAGE[usize::from(is_sideways)]));
        let column = if is_sideways { page.with_max_x(page.left() + COLUMN_WIDTH) } else { page };
        let footer = column.with_min_y(column.bottom() - TARGET);
        let above_footer = footer.translate(vec2(0.0, -TARGET - GAP));
        volume::show(ui, above_footer, shared);
        let between = column.with_min_y(column.top() + TITLE_HEIGHT).with_max_y(above_footer.top() - GAP);
        let (tabs, columns, card) = if is_sideways {
            (between, 2, page.with_min_x(column.right() + GAP))
        } else {
            let tabs = between.with_max_y(between.top() + TAB_HEIGHT);
            (tabs, shared.games.len(), between.with_min_y(tabs.bottom() + GAP))
        };

        Pen::new(TITLE, GOLD).paint(ui.painter(), "THRONG", Align2::CENTER_TOP, column.center_top());
        for ((game, info), place) in shared.games.iter().enumerate().zip(cells(tabs, columns, shared.games.len())) {
            if tab(ui, place, info, game == self.game) {
                (self.game, self.entry) = (game, 0);
                ui.ctx().request_repaint();
            }
        }
        paint_card(ui.painter(), card, shared.games[self.game], true);
        let start = self.show_entries(ui, card, self.game);

        // A page in a browser is closed by its tab.
        let count = if cfg!(target_arch = "wasm32") { 1 } else { 2 };
        let mut places = cells(footer, count, count);
        let [scores, quit] = ["Best runs", "Quit"].map(|label| {
            places.next().is_some_and(|place| widgets::button_at(ui, place, Id::unique(label), label, false).clicked())
        });
        Presses { start, scores, quit }
    }
}

/// `whole`, cut into `count` equal places, row after row.
fn cells(whole: Rect, columns: usize, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (whole.size() + Vec2::splat(GAP)) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let corner = move |place: usize| whole.min + pitch * vec2((place % columns) as f32, (place / columns) as f32);
    (0..count).map(move |place| Rect::from_min_size(corner(place), (pitch - Vec2::splat(GAP)).max(Vec2::ZERO)))
}

/// The game's hero over its title. Returns whether it was clicked.
fn tab(ui: &Ui, place: Rect, info: &GameInfo, lit: bool) -> bool {
    let response = widgets::button_face(ui, place, Id::unique(("tab", info.name)), info.title, lit);
    let (inner, color) = (place.shrink(5.0), if lit { GOLD } else { TEXT });
    let title = widgets::fitted(ui.painter(), info.title, theme::small(ui.ctx()), color, inner.width());
    let title = title.paint(ui.painter(), Align2::CENTER_BOTTOM, inner.center_bottom());
    let hero = info.cast.first().map(Icon::from).unwrap_or_default();
    widgets::paint_icon_in(ui.painter(), &hero, inner.with_max_y(title.top()), Color32::WHITE);
    response.clicked()
}
