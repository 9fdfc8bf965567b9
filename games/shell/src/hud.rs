//! Lays a game's [`Hud`] out round the edges of the window.

use crate::widgets::theme::{self, BODY, DIM, GOLD, HEADING, MARGIN, PANEL, TEXT};
use crate::widgets::{self, Pen, area};
use eframe::egui::{Align2, Color32, Context, Rect, Response, Ui, Vec2, vec2};
use throng_games::{Button, Hud, Panel};

const STATUS_WIDTH: f32 = 220.0;
const PANEL_WIDTH: f32 = 250.0;
const CHALLENGE_WIDTH: f32 = 340.0;
/// Where things start that hang below the speed and pause buttons.
pub(crate) const BELOW_CORNER: f32 = 58.0;

/// Shows it, and returns the ids of the buttons clicked. `has_panel` is false while the profiler needs that side.
pub(crate) fn show(context: &Context, hud: &Hud, has_panel: bool) -> Vec<u32> {
    let mut clicked = Vec::new();
    if !hud.meters.is_empty() || !hud.stats.is_empty() {
        area("status", Align2::LEFT_TOP, [MARGIN; 2]).interactable(false).show(context, |ui| {
            theme::panel().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                hud.meters.iter().for_each(|meter| widgets::meter(ui, STATUS_WIDTH, meter));
                hud.stats.iter().for_each(|stat| widgets::stat(ui, STATUS_WIDTH, stat));
            });
        });
    }
    area("headline", Align2::CENTER_TOP, [0.0, MARGIN]).interactable(false).show(context, |ui| {
        ui.set_width(CHALLENGE_WIDTH + 60.0);
        ui.vertical_centered(|ui| {
            show_headline(ui, &hud.headline);
            hud.challenge.iter().for_each(|meter| widgets::meter(ui, CHALLENGE_WIDTH, meter));
        });
    });
    if !hud.banner.is_empty() {
        show_banner(context, &hud.banner);
    }
    if !hud.toolbar.is_empty() {
        area("toolbar", Align2::CENTER_BOTTOM, [0.0, -MARGIN]).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                let room = (context.content_rect().width() - 2.0 * MARGIN) / hud.toolbar.len() as f32 - 6.0;
                clicked.extend(hud.toolbar.iter().filter_map(|button| pressed(button, tool(ui, button, room))));
            });
        });
    }
    if let Some(panel) = hud.panel.as_ref().filter(|_| has_panel) {
        area("panel", Align2::RIGHT_TOP, [-MARGIN, BELOW_CORNER]).show(context, |ui| {
            theme::panel().show(ui, |ui| show_panel(ui, panel, &mut clicked));
        });
    }
    clicked
}

/// On a dark plate, so that it can be read over any ground.
fn show_headline(ui: &mut Ui, headline: &str) {
    if !headline.is_empty() {
        let lettering = Pen::new(HEADING, TEXT).set(ui.painter(), headline);
        let (_, plate) = ui.allocate_space(lettering.size + vec2(24.0, 4.0));
        ui.painter().rect_filled(plate, 4.0, PANEL.gamma_multiply(0.85));
        lettering.paint(ui.painter(), Align2::CENTER_CENTER, plate.center());
    }
}

fn show_banner(context: &Context, banner: &str) {
    let offset = [0.0, context.content_rect().height() * 0.24];
    area("banner", Align2::CENTER_TOP, offset).interactable(false).show(context, |ui| {
        let scale = if banner.chars().count() <= 24 { HEADING } else { BODY };
        let lettering = Pen::new(scale, GOLD).wrapped(600.0).centered().set(ui.painter(), banner);
        theme::panel().fill(PANEL.gamma_multiply(0.8)).show(ui, |ui| lettering.add_to(ui));
    });
}

fn show_panel(ui: &mut Ui, panel: &Panel, clicked: &mut Vec<u32>) {
    ui.set_width(PANEL_WIDTH);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        widgets::icon(ui, &panel.icon, 36.0);
        Pen::new(BODY, GOLD).wrapped(PANEL_WIDTH - 44.0).set(ui.painter(), &panel.title).add_to(ui);
    });
    if !panel.text.is_empty() {
        widgets::text(ui, &panel.text, BODY, TEXT);
    }
    panel.stats.iter().for_each(|stat| widgets::stat(ui, PANEL_WIDTH, stat));
    panel.meters.iter().for_each(|meter| widgets::meter(ui, PANEL_WIDTH, meter));
    clicked.extend(panel.buttons.iter().filter_map(|button| pressed(button, wide_button(ui, button))));
}

fn pressed(button: &Button, response: Response) -> Option<u32> {
    let clicked = response.clicked() && !button.disabled;
    if !button.tooltip.is_empty() {
        response
            .on_hover_ui(|ui| _ = Pen::new(BODY, TEXT).wrapped(320.0).set(ui.painter(), &button.tooltip).add_to(ui));
    }
    clicked.then_some(button.id)
}

/// The colours of a button's label, its note and its icon.
fn inks(button: &Button) -> [Color32; 3] {
    if button.disabled { [DIM, DIM, Color32::from_gray(110)] } else { [TEXT, GOLD, Color32::WHITE] }
}

/// A tile of the toolbar: the icon over the label over the note, at most `room` points wide.
fn tool(ui: &mut Ui, button: &Button, room: f32) -> Response {
    let [label, note, icon] = inks(button);
    let lines =
        [(label, &button.label), (note, &button.note)].map(|(ink, text)| Pen::new(BODY, ink).set(ui.painter(), text));
    let width = (lines[0].size.x.max(lines[1].size.x) + 16.0).clamp(80.0, room.max(80.0));
    let (id, place) = ui.allocate_space(vec2(width, 88.0));
    let response = widgets::button_face(ui, place, id, button.selected);
    let painter = ui.painter().with_clip_rect(place.shrink(2.0));
    let picture = Rect::from_center_size(place.center_top() + vec2(0.0, 25.0), Vec2::splat(40.0));
    widgets::paint_icon_in(&painter, &button.icon, picture, icon);
    for (line, down) in lines.into_iter().zip([55.0, 74.0]) {
        line.paint(&painter, Align2::CENTER_CENTER, place.center_top() + vec2(0.0, down));
    }
    if let Some(key) = button.key {
        // A long name would run into the icon, so it takes the note's line where that is free.
        let name = key.to_string();
        let (anchor, point) = if name.len() > 1 && button.note.is_empty() {
            (Align2::CENTER_CENTER, place.center_top() + vec2(0.0, 74.0))
        } else {
            (Align2::LEFT_TOP, place.min + vec2(6.0, 4.0))
        };
        Pen::new(BODY, DIM).paint(&painter, &name, anchor, point);
    }
    response
}

/// A button of the panel, on one line: the key, the icon, the label, and the note at the far end.
fn wide_button(ui: &mut Ui, button: &Button) -> Response {
    let [label, note, icon] = inks(button);
    let (id, place) = ui.allocate_space(vec2(PANEL_WIDTH, widgets::BUTTON_HEIGHT));
    let response = widgets::button_face(ui, place, id, button.selected);
    let painter = ui.painter();
    let mut next = place.left_center() + vec2(6.0, 0.0);
    if let Some(key) = button.key {
        next.x = widgets::key_cap(painter, &key.to_string(), Align2::LEFT_CENTER, next).right() + 6.0;
    } else if widgets::icon_texture(ui.ctx(), &button.icon).is_some() {
        widgets::paint_icon_in(painter, &button.icon, Align2::LEFT_CENTER.anchor_size(next, Vec2::splat(24.0)), icon);
        next.x += 30.0;
    }
    Pen::new(BODY, label).paint(painter, &button.label, Align2::LEFT_CENTER, next);
    Pen::new(BODY, note).paint(painter, &button.note, Align2::RIGHT_CENTER, place.right_center() - vec2(8.0, 0.0));
    response
}
