//! The HUD of a small screen: figures without their names, and buttons in rows that wrap.

use super::{Shown, inks, pressed, show_headline};
use crate::touch::TARGET;
use crate::widgets::theme::{self, BODY, GOLD, TEXT};
use crate::widgets::{self, Pen, area, fitted};
use eframe::egui::{Align2, Color32, Context, Frame, Id, Rect, Response, Ui, Vec2, vec2};
use throng_games::{Button, Hud, Panel, Stat};

/// Between the HUD and the window's edge, and between its parts.
pub(crate) const MARGIN: f32 = 4.0;
/// From a box's outer edge to its contents.
const INSET: f32 = 6.0;
/// The outer widths of the box at the top left, and of the column at the right, which the corner's buttons head.
const STATUS_WIDTH: f32 = 142.0;
const COLUMN_WIDTH: f32 = 196.0;
/// The least and the most that a tile is wide.
const TILE_WIDTH: [f32; 2] = [48.0, 92.0];
const TOOL_HEIGHT: f32 = 50.0;
/// A tile's icon shrinks to this before the note beside it does.
const SMALLEST_ICON: f32 = 16.0;
const STAT_HEIGHT: f32 = 18.0;

pub(super) fn show(context: &Context, hud: &Hud, has_panel: bool) -> Shown {
    let (mut clicked, mut room) = (Vec::new(), context.content_rect().shrink(MARGIN));
    let is_sideways = theme::is_sideways(context);
    show_status(context, hud);

    let mut top = TARGET + 2.0 * MARGIN;
    if !hud.headline.is_empty() || hud.challenge.is_some() {
        let (anchor, offset) = match is_sideways {
            true => (Align2::CENTER_TOP, [0.0, MARGIN]),
            false => (Align2::RIGHT_TOP, [-MARGIN, top]),
        };
        let headline = area("headline", anchor, offset).interactable(false).show(context, |ui| {
            ui.set_width(COLUMN_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.vertical_centered(|ui| {
                show_headline(ui, &hud.headline, BODY);
                hud.challenge.iter().for_each(|meter| widgets::meter(ui, COLUMN_WIDTH, meter));
            });
        });
        top += if is_sideways { 0.0 } else { headline.response.rect.height() + MARGIN };
    }
    if !hud.toolbar.is_empty() {
        let toolbar = area("toolbar", Align2::CENTER_BOTTOM, [0.0, -MARGIN]);
        let tiles = |ui: &mut Ui| show_tiles(ui, &hud.toolbar, vec2(room.width(), TOOL_HEIGHT), &mut clicked);
        let height = toolbar.show(context, tiles).response.rect.height();
        room.max.y -= height + MARGIN;
    }
    if let Some(panel) = hud.panel.as_ref().filter(|_| has_panel) {
        // Upright, buttons go where the thumbs are.
        let is_low = !is_sideways && !panel.buttons.is_empty();
        let (place, width) = match is_low {
            true => (
                area("panel", Align2::CENTER_BOTTOM, [0.0, room.bottom() - context.content_rect().bottom()]),
                room.width(),
            ),
            false => (area("panel", Align2::RIGHT_TOP, [-MARGIN, top]), COLUMN_WIDTH),
        };
        let contents = |ui: &mut Ui| show_panel(ui, panel, (width - 2.0 * INSET).max(1.0), &mut clicked);
        let size = place.show(context, |ui| frame().show(ui, contents)).response.rect.size();
        if is_low {
            room.max.y -= size.y + MARGIN;
        } else if is_sideways {
            room.max.x -= size.x + MARGIN;
        }
    }
    Shown { clicked, room }
}

fn frame() -> Frame {
    theme::panel().inner_margin(INSET - 2.0)
}

fn show_status(context: &Context, hud: &Hud) {
    if !hud.meters.is_empty() || !hud.stats.is_empty() {
        area("status", Align2::LEFT_TOP, [MARGIN; 2]).interactable(false).show(context, |ui| {
            frame().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                hud.meters.iter().for_each(|meter| widgets::meter(ui, STATUS_WIDTH - 2.0 * INSET, meter));
                show_stats(ui, &hud.stats, STATUS_WIDTH - 2.0 * INSET);
            });
        });
    }
}

/// Two to a row, each named by its icon if it has one.
fn show_stats(ui: &mut Ui, stats: &[Stat], width: f32) {
    for pair in stats.chunks(2) {
        let (_, row) = ui.allocate_space(vec2(width, STAT_HEIGHT));
        for (stat, left) in pair.iter().zip([0.0, width / 2.0]) {
            let icon = Rect::from_min_size(row.min + vec2(left, 0.0), Vec2::splat(STAT_HEIGHT));
            widgets::paint_icon_in(ui.painter(), &stat.icon, icon, Color32::WHITE);
            let (text, start) = match widgets::icon_texture(ui.ctx(), &stat.icon) {
                Some(_) => (stat.value.clone(), STAT_HEIGHT + 3.0),
                None => (format!("{} {}", stat.label, stat.value), 0.0),
            };
            let text = fitted(ui.painter(), &text, theme::small(ui.ctx()), TEXT, width / 2.0 - start);
            text.paint(ui.painter(), Align2::LEFT_CENTER, icon.left_center() + vec2(start, 0.0));
        }
    }
}

fn show_panel(ui: &mut Ui, panel: &Panel, width: f32, clicked: &mut Vec<u32>) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (text, color) in [(&panel.title, GOLD), (&panel.text, TEXT)] {
        if !text.is_empty() {
            Pen::new(theme::small(ui.ctx()), color).wrapped(width).set(ui.painter(), text).add_to(ui);
        }
    }
    show_stats(ui, &panel.stats, width);
    panel.meters.iter().for_each(|meter| widgets::meter(ui, width, meter));
    if !panel.buttons.is_empty() {
        show_tiles(ui, &panel.buttons, vec2(width, TARGET), clicked);
    }
}

/// As few rows as will hold the buttons, about equally full. `row` is the most that one may take.
fn show_tiles(ui: &mut Ui, buttons: &[Button], row: Vec2, clicked: &mut Vec<u32>) {
    let rows = buttons.len().div_ceil((((row.x + MARGIN) / (TILE_WIDTH[0] + MARGIN)) as usize).max(1));
    let columns = buttons.len().div_ceil(rows);
    let width = ((row.x + MARGIN) / columns as f32 - MARGIN).floor().clamp(TILE_WIDTH[0], TILE_WIDTH[1]);
    let pitch = vec2(width, row.y) + Vec2::splat(MARGIN);
    let (_, all) = ui.allocate_space(pitch * vec2(columns as f32, rows as f32) - Vec2::splat(MARGIN));
    for (place, button) in buttons.iter().enumerate() {
        let corner = all.min + pitch * vec2((place % columns) as f32, (place / columns) as f32);
        clicked.extend(pressed(button, tile(ui, Rect::from_min_size(corner, vec2(width, row.y)), button)));
    }
}

/// The icon and the note side by side, over the label. Without a label, the note takes its place.
fn tile(ui: &Ui, place: Rect, button: &Button) -> Response {
    let response = widgets::button_face(ui, place, Id::unique(("tile", button.id)), &button.label, button.selected);
    let ([label, note, tint], painter, inner) = (inks(button), ui.painter(), place.shrink(3.0));
    let line = |text, color, width| fitted(painter, text, theme::small(ui.ctx()), color, width);
    let (beside, below) = match button.label.as_str() {
        "" => ("", line(&button.note, note, inner.width())),
        text => (button.note.as_str(), line(text, label, inner.width())),
    };
    let upper = inner.with_max_y(inner.bottom() - 16.0);
    let gap = if beside.is_empty() { 0.0 } else { 3.0 };
    let beside = line(beside, note, inner.width() - SMALLEST_ICON - gap);
    let icon = upper.height().min(inner.width() - beside.size.x - gap);
    let [icon, icon_and_gap] = widgets::icon_texture(ui.ctx(), &button.icon).map_or([0.0; 2], |_| [icon, icon + gap]);
    let left = upper.left_top() + vec2((upper.width() - icon_and_gap - beside.size.x) / 2.0, 0.0);
    let middle = if icon + beside.size.x > 0.0 { inner.center_bottom() - vec2(0.0, 8.0) } else { inner.center() };
    widgets::paint_icon_in(painter, &button.icon, Rect::from_min_size(left, vec2(icon, upper.height())), tint);
    beside.paint(painter, Align2::LEFT_CENTER, left + vec2(icon_and_gap, upper.height() / 2.0));
    below.paint(painter, Align2::CENTER_CENTER, middle);
    response
}
