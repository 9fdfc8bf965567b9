//! Colours, sizes and frames, and the scale that fits them to the window.

use crate::touch;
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
/// Every screen fits in this many points. With fewer, the layout is [compact](is_compact).
pub(crate) const SMALLEST: Vec2 = vec2(960.0, 600.0);
/// The compact layout fits in this many points, upright and on its side.
const SMALLEST_COMPACT: [Vec2; 2] = [vec2(350.0, 540.0), vec2(630.0, 320.0)];
/// How far below the display's own scale the full layout may fall, for a mouse.
const LEAST_SCALE: f32 = 0.8;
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

/// Scales the interface to the window's pixels. A small window keeps the display's own scale, at which a button is as
/// large as a finger, and gets the compact layout.
pub(super) fn fit_to_window(context: &Context) {
    let pixels = context.content_rect().size() * context.pixels_per_point();
    let halves = ((pixels / ROOMY).min_elem() * 2.0 + 0.01).floor() / 2.0;
    let native = context.native_pixels_per_point().unwrap_or(1.0);
    let fits = |scale: f32| (pixels / SMALLEST).min_elem() + 0.001 >= scale;
    let scale = match touch::is_in_use(context) {
        true if fits(native) => halves.max(native),
        false if fits((native * LEAST_SCALE).max(1.0)) => halves.max(1.0),
        _ => (pixels / SMALLEST_COMPACT[usize::from(pixels.x > pixels.y)]).min_elem().min(native).max(0.3),
    };
    if (scale - context.pixels_per_point()).abs() > 0.005 {
        context.set_pixels_per_point(scale);
    }
}

/// Whether the window is too small for the full layout, as a phone's is.
pub(crate) fn is_compact(context: &Context) -> bool {
    (context.content_rect().size() - SMALLEST).min_elem() < -1.0
}

/// Whether it is compact, and wider than high.
pub(crate) fn is_sideways(context: &Context) -> bool {
    is_compact(context) && context.content_rect().aspect_ratio() > 1.0
}

/// [`BODY`], or in the compact layout about three quarters of it, in whole pixels where the display is fine enough.
pub(crate) fn small(context: &Context) -> f32 {
    match context.pixels_per_point() {
        _ if !is_compact(context) => BODY,
        pixels @ 1.9.. => (1.5 * pixels + 0.25).floor() / pixels,
        _ => 1.5,
    }
}

pub(crate) fn button_height(context: &Context) -> f32 {
    if is_compact(context) || touch::is_in_use(context) { touch::TARGET } else { 36.0 }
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
