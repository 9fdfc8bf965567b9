//! Lays a game's [`Hud`] out round the edges of the window.

mod compact;
mod full;

use crate::touch;
use crate::widgets::theme::{self, BODY, DIM, GOLD, HEADING, PANEL, TEXT};
use crate::widgets::{self, Pen, area};
use eframe::egui::{Align2, Color32, Context, Id, Rect, Response, Ui, vec2};
use throng_games::{Button, Hud};

pub(crate) use compact::MARGIN as COMPACT_MARGIN;

/// Where things start that hang below the speed and pause buttons.
pub(crate) const BELOW_CORNER: f32 = 58.0;
/// A finger cannot rest on a button without pressing it, so a tap shows the tooltip for this long.
const CAPTION_SECONDS: f64 = 4.0;

pub(crate) struct Shown {
    /// The ids of the buttons clicked.
    pub(crate) clicked: Vec<u32>,
    /// What the toolbar and a panel of buttons leave of the window.
    pub(crate) room: Rect,
}

/// `has_panel` is false while the profiler needs that side.
pub(crate) fn show(context: &Context, hud: &Hud, has_panel: bool) -> Shown {
    if !hud.banner.is_empty() {
        show_banner(context, &hud.banner);
    }
    if theme::is_compact(context) {
        compact::show(context, hud, has_panel)
    } else {
        full::show(context, hud, has_panel)
    }
}

/// Shows the tooltip of the button that was just tapped at the foot of `room`, and returns whether there is one.
pub(crate) fn show_caption(context: &Context, room: Rect) -> bool {
    let caption = context.data(|data| data.get_temp::<(String, f64)>(Id::unique("caption")));
    let Some((text, _)) = caption.filter(|&(_, until)| context.input(|input| input.time) < until) else { return false };
    let offset = room.center_bottom() - context.content_rect().center_bottom();
    area("caption", Align2::CENTER_BOTTOM, offset).interactable(false).show(context, |ui| {
        let pen = Pen::new(theme::small(context), TEXT).wrapped(room.width() - 16.0).centered();
        theme::panel().inner_margin(6).show(ui, |ui| pen.set(ui.painter(), &text).add_to(ui));
    });
    true
}

/// On a dark plate, so that it can be read over any ground.
fn show_headline(ui: &mut Ui, headline: &str, scale: f32) {
    if !headline.is_empty() {
        let lettering = widgets::fitted(ui.painter(), headline, scale, TEXT, ui.available_width() - 24.0);
        let (_, plate) = ui.allocate_space(lettering.size + vec2(24.0, 4.0));
        ui.painter().rect_filled(plate, 4.0, PANEL.gamma_multiply(0.85));
        lettering.paint(ui.painter(), Align2::CENTER_CENTER, plate.center());
    }
}

fn show_banner(context: &Context, banner: &str) {
    let offset = [0.0, context.content_rect().height() * 0.24];
    area("banner", Align2::CENTER_TOP, offset).interactable(false).show(context, |ui| {
        let scale = if banner.chars().count() <= 24 && !theme::is_compact(context) { HEADING } else { BODY };
        let lettering = Pen::new(scale, GOLD)
            .wrapped((context.content_rect().width() - 40.0).min(600.0))
            .centered()
            .set(ui.painter(), banner);
        theme::panel().fill(PANEL.gamma_multiply(0.8)).show(ui, |ui| lettering.add_to(ui));
    });
}

fn pressed(button: &Button, response: Response) -> Option<u32> {
    let (context, clicked) = (response.ctx.clone(), response.clicked());
    let has_tooltip = !button.tooltip.is_empty();
    if has_tooltip && !touch::is_in_use(&context) {
        response
            .on_hover_ui(|ui| _ = Pen::new(BODY, TEXT).wrapped(320.0).set(ui.painter(), &button.tooltip).add_to(ui));
    } else if has_tooltip && clicked {
        let caption = (button.tooltip.clone(), context.input(|input| input.time) + CAPTION_SECONDS);
        context.data_mut(|data| data.insert_temp(Id::unique("caption"), caption));
    }
    (clicked && !button.disabled).then_some(button.id)
}

/// The colours of a button's label, its note and its icon.
fn inks(button: &Button) -> [Color32; 3] {
    if button.disabled { [DIM, DIM, Color32::from_gray(110)] } else { [TEXT, GOLD, Color32::WHITE] }
}
