//! The keyboard and the pointer in one frame, as plain data.

/// A key that a game may use. The shell keeps Escape, P, F3, F11, plus and minus, and turns WASD and the arrows
/// into [`Controls::movement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A capital letter or a digit.
    Character(char),
    /// The space bar.
    Space,
    /// Enter or Return.
    Enter,
    /// Delete or Backspace.
    Delete,
}

impl std::fmt::Display for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Character(character) => character.fmt(formatter),
            Self::Space => formatter.write_str("Space"),
            Self::Enter => formatter.write_str("Enter"),
            Self::Delete => formatter.write_str("Del"),
        }
    }
}

/// Something that the player did once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down that no [`Button`](crate::Button) claims.
    Key(Key),
    /// The button with this [`id`](crate::Button::id) was clicked, or its key was pressed.
    Button(u32),
    /// A left click on this point of the world.
    Click([f32; 2]),
    /// A right click on this point of the world.
    RightClick([f32; 2]),
}

/// What the player is doing in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// Real seconds since the last frame.
    pub seconds: f32,
    /// WASD or the arrows: each axis is -1, 0 or 1, and y points down.
    pub movement: [f32; 2],
    /// The point of the world under the pointer, unless that is over the HUD or outside the window.
    pub pointer: Option<[f32; 2]>,
    /// Whether the left button is held on the world.
    pub pointer_down: bool,
    /// How far the world was dragged with the right or the middle button, in world units.
    pub drag: [f32; 2],
    /// Notches of the wheel, in fractions on a touchpad; positive is away from the player, to zoom in.
    pub scroll: f32,
    /// Presses and clicks, in order.
    pub events: Vec<Event>,
}
