//! The HUD of a window that has room.

use super::{BELOW_CORNER, Shown, inks, pressed, show_headline};
use crate::widgets::theme::{self, BODY, DIM, GOLD, HEADING, MARGIN, TEXT};
use crate::widgets::{self, Pen, area};
use eframe::egui::{Align2, Context, Rect, Response, Ui, Vec2, vec2};
use throng_games::{Button, Hud, Panel};

const STATUS_WIDTH: f32 = 220.0;
const PANEL_WIDTH: f32 = 250.0;
const CHALLENGE_WIDTH: f32 = 340.0;
const TOOL_HEIGHT: f32 = 88.0;

pub(super) fn show(context: &Context, hud: &Hud, has_panel: bool) -> Shown {
    let (mut clicked, mut room) = (Vec::new(), context.content_rect().shrink(MARGIN));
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
            show_headline(ui, &hud.headline, HEADING);
            hud.challenge.iter().for_each(|meter| widgets::meter(ui, CHALLENGE_WIDTH, meter));
        });
    });
    if !hud.toolbar.is_empty() {
        room.max.y -= TOOL_HEIGHT + 6.0;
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
    Shown { clicked, room }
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

/// A tile of the toolbar: the icon over the label over the note, at most `room` points wide.
fn tool(ui: &mut Ui, button: &Button, room: f32) -> Response {
    let [label, note, icon] = inks(button);
    let lines = [(label, &button.label), (note, &button.note)]
        .map(|(ink, text)| widgets::fitted(ui.painter(), text, BODY, ink, room - 8.0));
    let width = (lines[0].size.x.max(lines[1].size.x) + 16.0).max(80.0).min(room);
    let (id, place) = ui.allocate_space(vec2(width, TOOL_HEIGHT));
    let response = widgets::button_face(ui, place, id, &button.label, button.selected);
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
    let (id, place) = ui.allocate_space(vec2(PANEL_WIDTH, theme::button_height(ui.ctx())));
    let response = widgets::button_face(ui, place, id, &button.label, button.selected);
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
