//! The touch screen: whether it is in use, its gestures as [`Controls`], and the stick.
//!
//! Every widget needs some of this, so it is kept in egui's memory.

mod gestures;

use crate::widgets::theme::{NIGHT, TEXT};
use eframe::egui::{self, Context, Id, InputOptions, LayerId, Order, Pos2, Rect, Stroke, TouchPhase, vec2};
use gestures::{Gestures, STICK_RADIUS, TAP_DISTANCE};
use throng_games::{Controls, Drag, Event};

/// The least side of anything that a finger must hit, in points.
pub(crate) const TARGET: f32 = 44.0;

#[derive(Clone, Default)]
struct Touch {
    /// Whether the player last used fingers, and not keys or a mouse.
    is_in_use: bool,
    /// What a drag does to the world, if the last frame showed one in play.
    drag: Option<Drag>,
    gestures: Gestures,
}

fn with<T>(context: &Context, act: impl FnOnce(&mut Touch) -> T) -> T {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("touch"))))
}

pub(crate) fn is_in_use(context: &Context) -> bool {
    with(context, |touch| touch.is_in_use)
}

pub(crate) fn set_in_use(context: &Context, is_in_use: bool) {
    with(context, |touch| touch.is_in_use = is_in_use);
    // A finger rolls as it presses, and may take its time.
    let mouse = InputOptions::default();
    let limits =
        if is_in_use { (TAP_DISTANCE, f64::INFINITY) } else { (mouse.max_click_dist, mouse.max_click_duration) };
    context.options_mut(|options| {
        (options.input_options.max_click_dist, options.input_options.max_click_duration) = limits;
    });
}

/// Whether no part of the interface lies over the world at `point`.
pub(crate) fn is_on_world(context: &Context, point: Pos2) -> bool {
    context.layer_id_at(point).is_none_or(|layer| layer.order == Order::Background)
}

/// Call it every frame, whatever the screen, or a finger lifted during a pause would stay down.
pub(crate) fn update(context: &Context) {
    let (mut gestures, drag) = with(context, |touch| (std::mem::take(&mut touch.gestures), touch.drag.take()));
    let is_typing = context.memory(|memory| memory.focused().is_some());
    let (mut is_touched, mut is_at_desk) = (!gestures.is_idle(), false);
    gestures.frame = Default::default();
    for event in context.input(|input| input.events.clone()) {
        match event {
            egui::Event::Touch { id, phase, pos, .. } => {
                let drag = drag.filter(|_| phase != TouchPhase::Start || is_on_world(context, pos));
                gestures.take(id, phase, pos, drag);
                is_touched = true;
            }
            egui::Event::PointerButton { pressed: true, .. } | egui::Event::MouseWheel { .. } => is_at_desk = true,
            // A phone's own keyboard sends keys too.
            egui::Event::Key { pressed: true, .. } => is_at_desk |= !is_typing,
            egui::Event::WindowFocused(false) => gestures = Gestures::default(),
            _ => {}
        }
    }
    gestures.end_lone_pinch(drag);
    with(context, |touch| touch.gestures = gestures);
    // A touch comes with the presses of a mouse that is not there.
    if is_touched || is_at_desk {
        set_in_use(context, is_touched);
    }
}

/// Whether `place` was tapped by one finger while another was down.
pub(crate) fn is_second_tap(context: &Context, layer: LayerId, place: Rect) -> bool {
    let taps = with(context, |touch| touch.gestures.frame.second_taps.clone());
    taps.into_iter().any(|tap| place.contains(tap) && context.layer_id_at(tap) == Some(layer))
}

/// Adds the fingers' part. `to_world` places a point in the world unless it is on the HUD, and `units` is the world's
/// to a point.
pub(crate) fn gather(
    context: &Context,
    to_world: impl Fn(Pos2) -> Option<[f32; 2]>,
    units: f32,
    controls: &mut Controls,
) {
    let gestures = with(context, |touch| touch.gestures.clone());
    let clicks = gestures.frame.clicks.iter();
    controls
        .events
        .extend(clicks.filter_map(|click| click.map_or(Some(Event::Cancel), |at| to_world(at).map(Event::Click))));
    controls.movement = (gestures.movement() + controls.movement.into()).into();
    (controls.pointer, controls.pointer_down) = (gestures.pointer().and_then(to_world), gestures.is_drawing());
    (controls.drag, controls.pinch) = ((gestures.frame.pan * units).into(), gestures.frame.pinch);
    controls.fingertip = Some(TARGET / 2.0 * units);
}

/// Opens the world to the next frame's fingers, and paints the stick. At rest, that waits in `room`, above the hints.
pub(crate) fn show(context: &Context, drag: Drag, room: Rect) {
    let held = with(context, |touch| {
        touch.drag = Some(drag);
        touch.gestures.stick()
    });
    if drag == Drag::Walk && is_in_use(context) {
        let home = room.left_bottom() + vec2(1.0, -1.0) * (STICK_RADIUS + 12.0) - vec2(0.0, TARGET);
        let ([middle, knob], strength) = held.map_or(([home; 2], 0.3), |held| (held, 0.7));
        let (painter, light) = (context.layer_painter(LayerId::background()), TEXT.gamma_multiply(strength));
        painter.circle(middle, STICK_RADIUS, NIGHT.gamma_multiply(strength * 0.6), Stroke::new(2.0, light));
        painter.circle_filled(knob, STICK_RADIUS * 0.45, light);
    }
}
