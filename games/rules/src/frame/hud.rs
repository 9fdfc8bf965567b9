//! What a game shows over its world, as plain data that the shell lays out.

use super::Key;

/// A picture from the game's art: the first frame of a clip, or a sprite, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Icon {
    /// The name in the art. An empty or unknown name shows nothing.
    pub name: String,
    /// The name of a palette to show it in, or empty for its own colours.
    pub palette: String,
}

impl<Name: AsRef<str> + ?Sized> From<&Name> for Icon {
    fn from(name: &Name) -> Self {
        Self { name: name.as_ref().to_owned(), palette: String::new() }
    }
}

/// The head-up display of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    /// Top left: health, experience and the like.
    pub meters: Vec<Meter>,
    /// Top left, under the meters: gold, kills, wood. The result screen repeats them.
    pub stats: Vec<Stat>,
    /// Top centre, large: the time left or the wave.
    pub headline: String,
    /// Under the headline, wide: a boss's health or a wave's progress.
    pub challenge: Option<Meter>,
    /// Across the upper middle, for as long as it is set: "The boss wakes", "Not enough gold".
    pub banner: String,
    /// Along the bottom: things to build, weapons held.
    pub toolbar: Vec<Button>,
    /// At the right: what is selected, or the quest.
    pub panel: Option<Panel>,
    /// What one finger does when it is dragged over the world.
    pub drag: Drag,
}

/// What a finger's drag means. Whichever it is, a tap is a click, and two fingers pan and pinch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drag {
    /// It tilts a stick that appears under it, for [`Controls::movement`](crate::Controls::movement).
    #[default]
    Walk,
    /// It pulls the world along, for [`Controls::drag`](crate::Controls::drag).
    Pan,
    /// It moves the pointer, and clicks where it is lifted.
    Aim,
    /// It clicks where it lands and holds the button down, as a mouse's drag does.
    Draw,
}

/// A bar that fills.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meter {
    /// Written on the bar.
    pub label: String,
    /// From 0 to 1.
    pub fraction: f32,
    /// Red, green and blue.
    pub color: [u8; 3],
}

impl Meter {
    /// A bar filled to `fraction`.
    pub fn new(label: impl Into<String>, fraction: f32, color: [u8; 3]) -> Self {
        Self { label: label.into(), fraction, color }
    }
}

/// A named figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stat {
    /// Shown before it.
    pub icon: Icon,
    /// What it counts.
    pub label: String,
    /// The figure.
    pub value: String,
}

impl Stat {
    /// A figure with an icon, which may be `""`.
    pub fn new(icon: impl Into<Icon>, label: impl Into<String>, value: impl ToString) -> Self {
        Self { icon: icon.into(), label: label.into(), value: value.to_string() }
    }
}

/// Something to click, which comes back as [`Event::Button`](crate::Event::Button).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Button {
    /// The game's own number for it.
    pub id: u32,
    /// Its picture.
    pub icon: Icon,
    /// A word or two.
    pub label: String,
    /// Smaller, after the label: a price or a level.
    pub note: String,
    /// A sentence shown while the pointer rests on it.
    pub tooltip: String,
    /// A key that presses it, shown in its corner.
    pub key: Option<Key>,
    /// Dimmed, and deaf to clicks and to its key.
    pub disabled: bool,
    /// Lit, as the tool in hand.
    pub selected: bool,
    /// A press takes it in hand, and another puts it down. A gamepad's bumpers go through these.
    pub is_tool: bool,
}

impl Button {
    /// A plain button. Set the rest with `Button { key, ..Button::new(id, icon, label) }`.
    pub fn new(id: u32, icon: impl Into<Icon>, label: impl Into<String>) -> Self {
        Self { id, icon: icon.into(), label: label.into(), ..Self::default() }
    }
}

/// A box of details.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    /// Beside the title.
    pub icon: Icon,
    /// Its heading.
    pub title: String,
    /// A few sentences, wrapped to fit.
    pub text: String,
    /// One to a row.
    pub stats: Vec<Stat>,
    /// One to a row.
    pub meters: Vec<Meter>,
    /// One to a row.
    pub buttons: Vec<Button>,
}

/// One of the cards offered at a level-up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// Its picture.
    pub icon: Icon,
    /// Its name.
    pub title: String,
    /// Smaller, under the name: "New" or "Level 3".
    pub note: String,
    /// What it does, in a sentence.
    pub text: String,
}

/// One control, taught on first play and listed on the pause screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Drawn as a key cap: "WASD", "Click", "Pinch".
    pub control: &'static str,
    /// What it does: "Walk".
    pub text: &'static str,
}
