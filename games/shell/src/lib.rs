//! One shell for Throng's games: the window, the menus, the HUD and the profiler. It knows a game only through
//! [`throng_games::Game`].
//!
//! [`Shell`] is an `eframe` app and needs nothing that a browser lacks; what differs comes in as a [`Platform`].
//! On a desktop, `run` opens a window for it. A game that keeps its own time uses a [`Viewer`] instead.
//!
//! This crate is an example to read and copy, and no library: its API may change in any release.

#![forbid(unsafe_code)]

mod app;
mod canvas;
mod controls;
mod gamepad;
mod hints;
mod hud;
mod notices;
mod profiler;
mod records;
mod screens;
mod sound;
mod touch;
mod viewer;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use app::{Launch, Platform, RunEnd, Shell};
/// The version of eframe that [`Shell`] is an app of.
pub use eframe;
/// What a [`Shell`] plays sound on, and hears of gamepads through.
pub use throng_devices as devices;
pub use viewer::Viewer;
#[cfg(not(target_arch = "wasm32"))]
pub use window::{WindowError, open_window, run};
