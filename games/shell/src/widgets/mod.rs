//! The pieces that every screen is made of, in the style of the games' pixel art.

mod bidi;
mod dialog;
mod lettering;
mod name_field;
mod pictures;
pub(crate) mod theme;

pub(crate) use bidi::isolated;
pub(crate) use dialog::{dialog, halves};
pub(crate) use lettering::{Lettering, Pen, text};
pub(crate) use name_field::NameField;
pub(crate) use pictures::{icon_texture, paint_icon_in, paint_texture};

use crate::controls::{DOWN, Keyboard, UP};
use crate::touch;
use eframe::egui::response::Flags;
use eframe::egui::{
    Align, Align2, Area, Color32, Context, CursorIcon, Id, Key, Layout, Painter, Pos2, Rect, Response, Sense, Stroke,
    StrokeKind, Ui, Vec2, vec2,
};
use theme::{BODY, DIM, EDGE, GOLD, LIT, NIGHT, RAISED, TEXT};
use throng_games::{Hint, Icon, Meter, Stat};

const ROW_HEIGHT: f32 = 24.0;

/// A place pinned to the window's edge or middle.
pub(crate) fn area(name: &str, anchor: Align2, offset: impl Into<Vec2>) -> Area {
    Area::new(Id::unique(name)).anchor(anchor, offset).movable(false).fade_in(false)
}

/// Reads the fingers, and fits the interface to the window. Call it before anything is shown.
pub(crate) fn begin_frame(context: &Context) {
    touch::update(context);
    theme::fit_to_window(context);
    with_buttons(context, Vec::clear);
}

fn with_buttons<T>(context: &Context, act: impl FnOnce(&mut Vec<(String, Rect)>) -> T) -> T {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("buttons"))))
}

/// The label and the place of each button shown since the frame began.
pub(crate) fn shown_buttons(context: &Context) -> Vec<(String, Rect)> {
    with_buttons(context, |buttons| buttons.clone())
}

/// One line of text at `scale`, or as much smaller as it must be to fit in `width`.
pub(crate) fn fitted(painter: &Painter, text: &str, scale: f32, color: Color32, width: f32) -> Lettering {
    let lettering = Pen::new(scale, color).set(painter, text);
    if lettering.size.x <= width {
        return lettering;
    }
    let (exact, pixels) = (scale * width.max(1.0) / lettering.size.x, painter.pixels_per_point());
    let whole = (exact * pixels).floor() / pixels;
    Pen::new(if whole > 0.0 && whole >= 0.75 * exact { whole } else { exact }, color).set(painter, text)
}

/// Makes `place` clickable and paints a button's face there. It never takes the keyboard, which is the game's.
pub(crate) fn button_face(ui: &Ui, place: Rect, id: Id, label: &str, lit: bool) -> Response {
    let mut response = ui.interact(place, id, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
    if touch::is_second_tap(ui.ctx(), ui.layer_id(), place) {
        response.flags |= Flags::FAKE_PRIMARY_CLICKED;
    }
    if ui.is_visible() {
        with_buttons(ui.ctx(), |buttons| buttons.push((label.to_owned(), place)));
    }
    let fill = if lit || response.hovered() { LIT } else { RAISED };
    let edge = Stroke::new(2.0, if lit { GOLD } else { EDGE });
    ui.painter().rect_filled(place.translate(vec2(0.0, 2.0)), 4.0, Color32::from_black_alpha(120));
    ui.painter().rect(place, 4.0, fill, edge, StrokeKind::Inside);
    response
}

pub(crate) fn button_at(ui: &Ui, place: Rect, id: Id, label: &str, lit: bool) -> Response {
    let response = button_face(ui, place, id, label, lit);
    let label = fitted(ui.painter(), label, BODY, if lit { GOLD } else { TEXT }, place.width() - 8.0);
    label.paint(ui.painter(), Align2::CENTER_CENTER, place.center());
    response
}

pub(crate) fn button(ui: &mut Ui, width: f32, label: &str, lit: bool) -> Response {
    let (id, place) = ui.allocate_space(vec2(width, theme::button_height(ui.ctx())));
    button_at(ui, place, id, label, lit)
}

/// Whether the pointer has just moved onto or over it. One that merely rests there leaves the keyboard's choice alone.
pub(crate) fn is_pointed_at(response: &Response) -> bool {
    response.hovered() && response.ctx.input(|input| input.pointer.delta() != Vec2::ZERO)
}

/// A column of buttons for the pointer, or for the arrows and Enter. Returns the value of the one pressed.
pub(crate) fn menu<T: Copy>(ui: &mut Ui, keyboard: &Keyboard, lit: &mut usize, entries: &[(&str, T)]) -> Option<T> {
    *lit = keyboard.cycle(*lit, entries.len(), UP, DOWN);
    let mut pressed = keyboard.pressed(&[Key::Enter]).then_some(*lit);
    for (place, (label, _)) in entries.iter().enumerate() {
        let response = button(ui, ui.available_width().min(280.0), label, place == *lit);
        *lit = if is_pointed_at(&response) { place } else { *lit };
        pressed = if response.clicked() { Some(place) } else { pressed };
    }
    pressed.map(|place| entries[place].1)
}

/// Paints a key's name on a cap, and returns where it went.
pub(crate) fn key_cap(painter: &Painter, name: &str, anchor: Align2, point: Pos2) -> Rect {
    let lettering = Pen::new(theme::small(painter.ctx()), GOLD).set(painter, name);
    let place = anchor.anchor_size(point, vec2(lettering.size.x + 10.0, ROW_HEIGHT));
    painter.rect(place, 4.0, NIGHT, Stroke::new(2.0, EDGE), StrokeKind::Inside);
    lettering.paint(painter, Align2::CENTER_CENTER, place.center());
    place
}

/// A table of controls: the caps right-aligned in one column, and what they do in the next.
pub(crate) fn hints(ui: &mut Ui, hints: &[Hint]) {
    let pen = Pen::new(theme::small(ui.ctx()), TEXT);
    let widest =
        |part: fn(&Hint) -> &str| hints.iter().map(|hint| pen.set(ui.painter(), part(hint)).size.x).fold(0.0, f32::max);
    let (caps, texts) = (widest(|hint| hint.control) + 10.0, widest(|hint| hint.text));
    let texts = texts.min(ui.available_width() - caps - 10.0).max(1.0);
    for hint in hints {
        let text = pen.wrapped(texts + 1.0).set(ui.painter(), hint.text);
        let (_, row) = ui.allocate_space(vec2(caps + 10.0 + texts, ROW_HEIGHT.max(text.size.y)));
        key_cap(ui.painter(), hint.control, Align2::RIGHT_CENTER, row.left_center() + vec2(caps, 0.0));
        text.paint(ui.painter(), Align2::LEFT_CENTER, row.left_center() + vec2(caps + 10.0, 0.0));
    }
}

pub(crate) fn meter(ui: &mut Ui, width: f32, meter: &Meter) {
    let scale = theme::small(ui.ctx());
    let (_, place) = ui.allocate_space(vec2(width, 10.0 * scale + 6.0));
    let ([red, green, blue], painter) = (meter.color, ui.painter());
    painter.rect(place, 4.0, NIGHT, Stroke::new(2.0, EDGE), StrokeKind::Inside);
    let mut fill = place.shrink(2.0);
    // NaN, as of a meter with a maximum of 0, shows as empty.
    fill.set_width(if meter.fraction > 0.0 { fill.width() * meter.fraction.min(1.0) } else { 0.0 });
    let color = Color32::from_rgb(red, green, blue);
    painter.rect_filled(fill, 2.0, color.lerp_to_gamma(NIGHT, 0.3));
    painter.rect_filled(fill.with_max_y(fill.top() + 4.0), 2.0, color);
    fitted(painter, &meter.label, scale, TEXT, width - 6.0).paint(painter, Align2::CENTER_CENTER, place.center());
}

/// An icon, if the art has it, in a square of `side` points.
pub(crate) fn icon(ui: &mut Ui, icon: &Icon, side: f32) {
    if icon_texture(ui.ctx(), icon).is_some() {
        let (_, place) = ui.allocate_space(Vec2::splat(side));
        paint_icon_in(ui.painter(), icon, place, Color32::WHITE);
    }
}

/// A row of `width` points with `left` laid out from one end and `right` from the other.
pub(crate) fn row(ui: &mut Ui, width: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        left(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}

pub(crate) fn stat(ui: &mut Ui, width: f32, stat: &Stat) {
    let name = |ui: &mut Ui| {
        icon(ui, &stat.icon, ROW_HEIGHT);
        text(ui, &stat.label, BODY, DIM);
    };
    row(ui, width, name, |ui| _ = text(ui, &stat.value, BODY, TEXT));
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
