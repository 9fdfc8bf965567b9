//! Gamepads in.

#[cfg(target_os = "linux")]
mod layout;
#[cfg(target_os = "linux")]
#[path = "evdev.rs"]
mod system;
#[cfg(any(windows, target_os = "macos"))]
#[path = "gilrs.rs"]
mod system;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A stick that is tilted less than this is at rest, since a worn one does not come back to the middle.
const DEAD_ZONE: f32 = 0.24;

/// A button, numbered as in the W3C's standard gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say where they are")]
pub enum PadButton {
    /// A on an Xbox pad, and the cross on a PlayStation's.
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    /// The first of the directional pad.
    Up = 12,
    Down,
    Left,
    Right,
}

/// What is being done to a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// A bit for each [`PadButton`] that is held.
    pub buttons: u32,
    /// The left stick and the right. Each axis is from -1 to 1, and y points down.
    pub sticks: [[f32; 2]; 2],
}

impl Pad {
    /// Whether the button is down.
    pub fn holds(&self, button: PadButton) -> bool {
        self.buttons >> button as u32 & 1 == 1
    }

    /// The same, with that button down as well if `is_down`.
    pub fn with(self, button: PadButton, is_down: bool) -> Self {
        Self { buttons: self.buttons | u32::from(is_down) << button as u32, ..self }
    }
}

/// All the gamepads, as one player's. Its clones share them, so any thread may report.
#[derive(Clone)]
pub struct Gamepads {
    state: Arc<Mutex<State>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
struct State {
    pads: BTreeMap<usize, Pad>,
    /// The buttons that have gone down since the last reading.
    pressed: u32,
}

impl Gamepads {
    /// With none connected. `wake` is called whenever one changes.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { state: Arc::default(), wake: Arc::new(wake) }
    }

    /// Has a thread report this desktop's gamepads as they come and go, until the program ends.
    pub fn watch(&self) {
        #[cfg(any(target_os = "linux", windows, target_os = "macos"))]
        {
            let gamepads = self.clone();
            _ = std::thread::Builder::new().name("gamepads".into()).spawn(move || system::watch(&gamepads));
        }
    }

    /// Says how the gamepad numbered `id` stands now; `None` if it has been unplugged.
    pub fn report(&self, id: usize, pad: Option<Pad>) {
        let pad = pad.map(|pad| Pad { sticks: pad.sticks.map(beyond_dead_zone), ..pad });
        let mut state = self.lock();
        let before = match pad {
            Some(pad) => state.pads.insert(id, pad),
            None => state.pads.remove(&id),
        };
        state.pressed |= pad.unwrap_or_default().buttons & !before.unwrap_or_default().buttons;
        drop(state);
        if pad != before {
            (self.wake)();
        }
    }

    /// How many are connected.
    pub fn count(&self) -> usize {
        self.lock().pads.len()
    }

    /// The buttons of them all, and the sticks that are tilted furthest. A button that was pressed and let go since the
    /// last reading is held in this one.
    pub fn read(&self) -> Pad {
        let mut state = self.lock();
        let mut all = Pad { buttons: std::mem::take(&mut state.pressed), ..Pad::default() };
        for pad in state.pads.values() {
            all.buttons |= pad.buttons;
            for (furthest, stick) in all.sticks.iter_mut().zip(pad.sticks) {
                *furthest = if tilt(stick) > tilt(*furthest) { stick } else { *furthest };
            }
        }
        all
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn tilt([x, y]: [f32; 2]) -> f32 {
    x.hypot(y)
}

/// The tilt runs from 0 at the edge of the dead zone to 1 at the rim.
fn beyond_dead_zone(stick: [f32; 2]) -> [f32; 2] {
    let tilt = tilt(stick);
    let beyond = (tilt.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    if tilt.is_finite() && beyond > 0.0 { stick.map(|axis| axis / tilt * beyond) } else { [0.0; 2] }
}
