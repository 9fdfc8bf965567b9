//! The box in the middle of the window, at any size of that.

use super::area;
use super::theme::{self, NIGHT};
use eframe::egui::{Align, Align2, Context, Id, LayerId, Layout, Order, ScrollArea, Ui, Vec2, vec2};

/// From the window's edge to a compact dialog's contents: a gap, the border and the padding.
const COMPACT_INSET: f32 = 4.0 + 2.0 + COMPACT_PADDING as f32;
const COMPACT_PADDING: i8 = 8;
const COLUMN_GAP: f32 = 12.0;

/// Darkens all that is behind, and shows a box in the middle, with its contents centred. It is `width` points wide if
/// there is room, and scrolls if it is too high for a compact window.
pub(crate) fn dialog<T>(context: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shade = context.layer_painter(LayerId::new(Order::Middle, Id::unique("shade")));
    shade.rect_filled(context.content_rect(), 0.0, NIGHT.gamma_multiply(0.6));
    let is_compact = theme::is_compact(context);
    let room = (context.content_rect().size() - Vec2::splat(2.0 * COMPACT_INSET)).max(Vec2::splat(1.0));
    let framed = |ui: &mut Ui| {
        ui.set_width(width.min(room.x));
        if !is_compact {
            return ui.vertical_centered(contents).inner;
        }
        ui.set_max_height(room.y);
        ui.spacing_mut().item_spacing.y = 4.0;
        ScrollArea::vertical().max_height(room.y).show(ui, |ui| ui.vertical_centered(contents).inner).inner
    };
    let frame = if is_compact { theme::dialog().inner_margin(COMPACT_PADDING) } else { theme::dialog() };
    let size = || context.memory(|memory| memory.area_rect(Id::unique(name))).map(|place| place.size());
    let (before, area) = (size(), area(name, Align2::CENTER_CENTER, Vec2::ZERO).order(Order::Foreground));
    let result = area.show(context, |ui| frame.show(ui, framed).inner).inner;
    // It is centred by its last size, which turning the phone changes.
    if before.zip(size()).is_some_and(|(before, now)| (before - now).length() > 1.0) {
        context.request_repaint();
    }
    result
}

/// Two parts of a dialog, one below the other, or side by side where the window is [too low](theme::is_sideways) for
/// that. The first then takes `share` of the width. Returns what the first does.
pub(crate) fn halves<T>(ui: &mut Ui, share: f32, first: impl FnOnce(&mut Ui) -> T, second: impl FnOnce(&mut Ui)) -> T {
    if !theme::is_sideways(ui.ctx()) {
        let result = first(ui);
        ui.add_space(8.0);
        second(ui);
        return result;
    }
    let (width, layout) = ((ui.available_width() - COLUMN_GAP).max(1.0), Layout::top_down(Align::Center));
    let columns = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        let result = ui.allocate_ui_with_layout(vec2(width * share, 0.0), layout, first).inner;
        ui.allocate_ui_with_layout(vec2(width * (1.0 - share), 0.0), layout, second);
        result
    };
    ui.horizontal_top(columns).inner
}
