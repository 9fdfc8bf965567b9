//! The gamepads of Windows and macOS.

use super::{Gamepads, Pad, PadButton};
use gilrs::{Axis, Button, Gamepad, Gilrs};

const BUTTONS: [(PadButton, Button); 14] = [
    (PadButton::South, Button::South),
    (PadButton::East, Button::East),
    (PadButton::West, Button::West),
    (PadButton::North, Button::North),
    (PadButton::LeftBumper, Button::LeftTrigger),
    (PadButton::RightBumper, Button::RightTrigger),
    (PadButton::LeftTrigger, Button::LeftTrigger2),
    (PadButton::RightTrigger, Button::RightTrigger2),
    (PadButton::Select, Button::Select),
    (PadButton::Start, Button::Start),
    (PadButton::Up, Button::DPadUp),
    (PadButton::Down, Button::DPadDown),
    (PadButton::Left, Button::DPadLeft),
    (PadButton::Right, Button::DPadRight),
];
const STICKS: [[Axis; 2]; 2] = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];

pub(super) fn watch(gamepads: &Gamepads) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    loop {
        match gilrs.next_event_blocking(None) {
            Some(event) => gamepads.report(event.id.into(), gilrs.connected_gamepad(event.id).map(read)),
            // It does not wait once the system has stopped giving events.
            None => std::thread::sleep(std::time::Duration::from_millis(10)),
        }
    }
}

fn read(gamepad: Gamepad<'_>) -> Pad {
    let pad = Pad { buttons: 0, sticks: STICKS.map(|[x, y]| [gamepad.value(x), -gamepad.value(y)]) };
    BUTTONS.into_iter().fold(pad, |pad, (ours, theirs)| pad.with(ours, gamepad.is_pressed(theirs)))
}
