//! Which of Linux's keys and axes is which part of a gamepad. The codes are those of linux/input-event-codes.h.

use super::{Pad, PadButton};

/// Every gamepad has it, and nothing else does.
pub(super) const BTN_SOUTH: usize = 0x130;
const BTN_EAST: usize = 0x131;
const BTN_NORTH: usize = 0x133;
const BTN_WEST: usize = 0x134;
const BTN_TL: usize = 0x136;
const BTN_TR: usize = 0x137;
const BTN_TL2: usize = 0x138;
const BTN_TR2: usize = 0x139;
const BTN_SELECT: usize = 0x13a;
const BTN_START: usize = 0x13b;
/// Down, left and right follow it.
const BTN_DPAD_UP: usize = 0x220;

const ABS_X: usize = 0;
const ABS_Y: usize = 1;
const ABS_Z: usize = 2;
const ABS_RX: usize = 3;
const ABS_RY: usize = 4;
const ABS_RZ: usize = 5;
const ABS_GAS: usize = 9;
const ABS_BRAKE: usize = 10;
const ABS_HAT0X: usize = 16;
const ABS_HAT0Y: usize = 17;

/// Sony's and Nintendo's drivers name the face buttons by place. The rest follow Xbox's, whose X has the code of north.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// `axis` gives each that the device has from -1 to 1, so a trigger at rest is -1.
pub(super) fn read(vendor: u16, key: impl Fn(usize) -> bool, axis: impl Fn(usize) -> Option<f32>) -> Pad {
    let [west, north] = if VENDORS_BY_PLACE.contains(&vendor) { [BTN_WEST, BTN_NORTH] } else { [BTN_NORTH, BTN_WEST] };
    // Over Bluetooth, many have their right stick where a wired pad has its triggers.
    let (right_stick, triggers) = match axis(ABS_RX) {
        Some(_) => ([ABS_RX, ABS_RY], [ABS_Z, ABS_RZ]),
        None => ([ABS_Z, ABS_RZ], [ABS_BRAKE, ABS_GAS]),
    };
    let tilt = |code| axis(code).unwrap_or(0.0);
    let buttons = [
        (PadButton::South, key(BTN_SOUTH)),
        (PadButton::East, key(BTN_EAST)),
        (PadButton::West, key(west)),
        (PadButton::North, key(north)),
        (PadButton::LeftBumper, key(BTN_TL)),
        (PadButton::RightBumper, key(BTN_TR)),
        (PadButton::LeftTrigger, key(BTN_TL2) || tilt(triggers[0]) > 0.0),
        (PadButton::RightTrigger, key(BTN_TR2) || tilt(triggers[1]) > 0.0),
        (PadButton::Select, key(BTN_SELECT)),
        (PadButton::Start, key(BTN_START)),
        (PadButton::Up, key(BTN_DPAD_UP) || tilt(ABS_HAT0Y) < -0.5),
        (PadButton::Down, key(BTN_DPAD_UP + 1) || tilt(ABS_HAT0Y) > 0.5),
        (PadButton::Left, key(BTN_DPAD_UP + 2) || tilt(ABS_HAT0X) < -0.5),
        (PadButton::Right, key(BTN_DPAD_UP + 3) || tilt(ABS_HAT0X) > 0.5),
    ];
    let pad = Pad { buttons: 0, sticks: [[ABS_X, ABS_Y], right_stick].map(|codes| codes.map(tilt)) };
    buttons.into_iter().fold(pad, |pad, (button, is_down)| pad.with(button, is_down))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from(vendor: u16, keys: &[usize], axes: &[(usize, f32)]) -> Pad {
        read(vendor, |code| keys.contains(&code), |code| axes.iter().find(|axis| axis.0 == code).map(|axis| axis.1))
    }

    #[test]
    fn the_same_grip_reads_the_same_on_each_make() {
        let held = [PadButton::West, PadButton::RightTrigger, PadButton::Up];
        let grip =
            held.into_iter().fold(Pad { buttons: 0, sticks: [[1.0, 0.0], [0.5, -1.0]] }, |pad, b| pad.with(b, true));
        let wired = [(ABS_X, 1.0), (ABS_RX, 0.5), (ABS_RY, -1.0), (ABS_Z, -1.0), (ABS_RZ, 1.0), (ABS_HAT0Y, -1.0)];
        let wireless =
            [(ABS_X, 1.0), (ABS_Z, 0.5), (ABS_RZ, -1.0), (ABS_BRAKE, -1.0), (ABS_GAS, 1.0), (ABS_HAT0Y, -1.0)];
        assert_eq!(read_from(0x045e, &[BTN_NORTH], &wired), grip);
        assert_eq!(read_from(0x045e, &[BTN_NORTH], &wireless), grip);
        assert_eq!(read_from(0x054c, &[BTN_WEST, BTN_TR2, BTN_DPAD_UP], &wired[..3]), grip);
    }
}
