//! What a game gives, and what it is given.

mod controls;
mod cues;
mod game;
mod hud;
mod input;
mod scene;

pub use controls::{Controls, Event, Key};
pub use cues::{Cue, Cues, Sound};
pub use game::{Game, GameInfo, Outcome, Resume, STEP, Setup, Stage, Start, clock_text};
pub use hud::{Button, Choice, Drag, Hint, Hud, Icon, Meter, Panel, Stat};
pub use input::Input;
pub use scene::{Line, Scene, whole_zoom};

pub(crate) use input::direction;
