//! Colours, sizes and frames, and the scale that fits them to the window.

use eframe::egui::{Color32, Context, Frame, Margin, Shadow, Stroke, Theme, Vec2, vec2};

pub(crate) const NIGHT: Color32 = Color32::from_rgb(18, 16, 30);
pub(crate) const PANEL: Color32 = Color32::from_rgb(30, 27, 48);
pub(crate) const RAISED: Color32 = Color32::from_rgb(48, 44, 76);
pub(crate) const LIT: Color32 = Color32::from_rgb(72, 64, 112);
pub(crate) const EDGE: Color32 = Color32::from_rgb(84, 78, 124);
pub(crate) const TEXT: Color32 = Color32::from_rgb(240, 236, 228);
pub(crate) const DIM: Color32 = Color32::from_rgb(160, 154, 190);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 204, 84);
pub(crate) const GREEN: Color32 = Color32::from_rgb(124, 220, 112);
pub(crate) const RED: Color32 = Color32::from_rgb(255, 120, 110);
pub(crate) const BLUE: Color32 = Color32::from_rgb(108, 180, 255);

/// Points to a texel of the font. They are even, so that a texel is whole pixels at every half step of the scale.
pub(crate) const BODY: f32 = 2.0;
pub(crate) const HEADING: f32 = 4.0;
pub(crate) const TITLE: f32 = 10.0;

/// Between the HUD and the window's edge, in points.
pub(crate) const MARGIN: f32 = 12.0;
/// Every screen fits in this many points.
pub(crate) const SMALLEST: Vec2 = vec2(960.0, 600.0);
/// The scale rises only while at least this many points are left.
const ROOMY: Vec2 = vec2(1120.0, 640.0);

pub(crate) fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A second pass would play the frame's steps twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
    });
    context.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.interact_size.y = 16.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.window_stroke) = (PANEL, Stroke::new(2.0, EDGE));
        (visuals.extreme_bg_color, visuals.override_text_color) = (NIGHT, Some(TEXT));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (LIT, Stroke::new(2.0, GOLD));
        (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (RAISED, RAISED);
        visuals.text_cursor.blink = false;
    });
}

/// Scales the interface to the window's pixels, whatever the display's own scale.
pub(crate) fn fit_to_window(context: &Context) {
    let pixels = context.content_rect().size() * context.pixels_per_point();
    let halves = ((pixels / ROOMY).min_elem() * 2.0 + 0.01).floor() / 2.0;
    let scale = if halves >= 1.0 { halves } else { (pixels / SMALLEST).min_elem().clamp(0.3, 1.0) };
    if (scale - context.pixels_per_point()).abs() > 0.005 {
        context.set_pixels_per_point(scale);
    }
}

/// A box over the game.
pub(crate) fn panel() -> Frame {
    Frame::new().fill(PANEL.gamma_multiply(0.94)).stroke(Stroke::new(2.0, EDGE)).corner_radius(4).inner_margin(10)
}

/// A box that asks for the player's whole attention.
pub(crate) fn dialog() -> Frame {
    let shadow = Shadow { offset: [0, 8], blur: 0, spread: 0, color: Color32::from_black_alpha(110) };
    panel().fill(PANEL).inner_margin(Margin::symmetric(24, 20)).shadow(shadow)
}
