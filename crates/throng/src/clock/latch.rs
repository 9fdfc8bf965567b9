//! Carries presses from frames to steps.

/// Holds a button's presses until steps take them. A frame may run no steps or many, so a flag that is set for one
/// frame would lose a press or repeat it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Latch {
    waiting: u32,
}

impl Latch {
    /// Notes a press. Call it from the frame's input handling.
    pub fn press(&mut self) {
        self.waiting = self.waiting.saturating_add(1);
    }

    /// Whether this step has a press. Call it once a step: two quick presses reach two steps in a row.
    pub fn take(&mut self) -> bool {
        let pressed = self.waiting > 0;
        self.waiting -= u32::from(pressed);
        pressed
    }

    /// Forgets presses that no step has taken, as when a menu closes.
    pub fn clear(&mut self) {
        self.waiting = 0;
    }
}
