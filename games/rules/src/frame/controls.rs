//! The keyboard, the pointer and the fingers in one frame, as plain data.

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
    /// A left click or a tap on this point of the world.
    Click([f32; 2]),
    /// A right click on this point of the world.
    RightClick([f32; 2]),
    /// The drag that the last click began is called off, as when a second finger makes it a pinch.
    Cancel,
}

/// What the player is doing in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// Real seconds since the last frame.
    pub seconds: f32,
    /// WASD, the arrows or a stick: each axis is from -1 to 1, and y points down.
    pub movement: [f32; 2],
    /// The point of the world under the pointer, unless that is over the HUD or outside the window.
    pub pointer: Option<[f32; 2]>,
    /// Whether the left button is held on the world.
    pub pointer_down: bool,
    /// How far the world was dragged with the right or the middle button or by fingers, in world units.
    pub drag: [f32; 2],
    /// Notches of the wheel, in fractions on a touchpad; positive is away from the player, to zoom in.
    pub scroll: f32,
    /// How often the gap between two fingers has doubled; positive is apart, to zoom in.
    pub pinch: f32,
    /// By how many world units a tap may miss its mark. It is `None` unless the player is using a touch screen.
    pub fingertip: Option<f32>,
    /// Presses and clicks, in order.
    pub events: Vec<Event>,
}
