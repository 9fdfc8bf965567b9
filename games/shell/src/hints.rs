//! The controls, as a first run teaches them: one at a time, on a strip that leaves the field clear.

use crate::widgets::theme::{self, EDGE, PANEL, TEXT};
use crate::widgets::{self, Pen, area};
use crate::{gamepad, touch};
use eframe::egui::{Align2, Context, Rect, Stroke, StrokeKind, vec2};
use throng_games::{GameInfo, Hint};

/// Seconds of play for which each is shown.
const HINT_SECONDS: f32 = 4.0;
const GAP: f32 = 8.0;

/// The game's controls and then the shell's, for what the player has in hand.
pub(crate) fn all_hints(context: &Context, info: &GameInfo) -> Vec<Hint> {
    let speed = info.has_speeds.then_some(Hint { control: "- +", text: "Change the speed" });
    let (own, shells): (_, &[Hint]) = match touch::is_in_use(context) && !gamepad::is_in_use(context) {
        true => (info.touch_hints, &[Hint { control: "II", text: "Pause" }]),
        false => (info.hints, &[Hint { control: "Esc", text: "Pause" }, Hint { control: "F3", text: "Profiler" }]),
    };
    let hints = own.iter().copied().chain(speed).chain(shells.iter().copied());
    if gamepad::is_in_use(context) { hints.filter_map(gamepad::hint_for_pad).collect() } else { hints.collect() }
}

#[derive(Default)]
pub(crate) struct Hints {
    seconds_shown: f32,
}

impl Hints {
    /// Shows one in the lower right corner of `room`. Returns whether they are over, or were dismissed.
    pub(crate) fn show(&mut self, context: &Context, info: &GameInfo, seconds: f32, room: Rect) -> bool {
        let place = (self.seconds_shown / HINT_SECONDS) as usize;
        let Some(&hint) = all_hints(context, info).get(place) else { return true };
        self.seconds_shown += seconds.min(0.25);

        let (side, offset) = (theme::button_height(context), room.max - context.content_rect().max);
        // Only the button takes a press, so that a thumb that lands on the words still walks.
        let words = area("hints", Align2::RIGHT_BOTTOM, offset - vec2(side + 2.0, 0.0)).interactable(false);
        words.show(context, |ui| {
            let pen = Pen::new(theme::small(context), TEXT);
            let cap = pen.set(ui.painter(), hint.control).size.x + 10.0;
            let text = pen.wrapped(room.width() - side - cap - 3.0 * GAP).set(ui.painter(), hint.text);
            let ((_, strip), painter) = (ui.allocate_space(vec2(cap + text.size.x + 3.0 * GAP, side)), ui.painter());
            painter.rect(strip, 4.0, PANEL.gamma_multiply(0.94), Stroke::new(2.0, EDGE), StrokeKind::Inside);
            let cap =
                widgets::key_cap(painter, hint.control, Align2::LEFT_CENTER, strip.left_center() + vec2(GAP, 0.0));
            text.paint(painter, Align2::LEFT_CENTER, cap.right_center() + vec2(GAP, 0.0));
        });
        area("dismiss", Align2::RIGHT_BOTTOM, offset)
            .show(context, |ui| widgets::button(ui, side, "×", false).clicked())
            .inner
    }
}
