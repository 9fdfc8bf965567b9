//! The speaker and the gamepads. It is apart from the shell because Linux's need `unsafe`.
//!
//! A machine that lacks either is no error, and nothing is printed. A page has its own, in `games/web`.
//!
//! This crate is an example to read and copy, and no library: its API may change in any release.

mod gamepad;
mod speaker;

pub use gamepad::{Gamepads, Pad, PadButton};
pub use speaker::{Mixer, Note, SAMPLE_RATE, Speaker, open_speaker};
