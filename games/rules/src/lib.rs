//! Four games on Throng's public API, with no window and no GPU.
//!
//! A game is a module that implements [`Game`] and has a line in [`GAMES`]. A [`Session`] runs it under the clock,
//! records it and prepares its frames, for the shell to show or for [`paint`] to turn into a picture.
//!
//! This crate is an example to read and copy, and no library: its API may change in any release.

#![forbid(unsafe_code)]

pub mod art;
mod defense;
mod error;
pub mod files;
mod frame;
mod holdout;
mod island;
mod kit;
mod painter;
mod session;
mod survivors;

pub use error::Error;
pub use frame::{
    Button, Choice, Controls, Drag, Event, Game, GameInfo, Hint, Hud, Icon, Input, Key, Line, Meter, Outcome, Panel,
    Resume, STEP, Scene, Setup, Stage, Start, Stat, clock_text, whole_zoom,
};
pub use frame::{Cue, Cues, Sound};
pub use painter::{paint, paint_icon};
pub use session::{
    AUTOSAVE_SECONDS, Autosave, Divergence, Drift, Instruments, Occasion, Options, Playback, Recovery, Session,
    Switches,
};
pub use survivors::{Coop, CoopInput, CoopSnapshot};

/// Every game, in the order of the menu.
pub static GAMES: &[&GameInfo] = &[&survivors::INFO, &defense::INFO, &island::INFO, &holdout::INFO];

/// The game called `name`.
///
/// # Errors
/// If there is none.
pub fn find_game(name: &str) -> Result<&'static GameInfo, Error> {
    GAMES.iter().copied().find(|game| game.name == name).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
        Error::Invalid(format!("there is no game called `{name}`; the games are {}", names.join(", ")))
    })
}
