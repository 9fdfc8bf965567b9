//! The shell with no window: egui is fed keys, clicks and time, and the stack of screens is watched.

#[path = "../../../rules/tests/frame/chase.rs"]
#[expect(dead_code, reason = "it is shared with the tests of the rules, which use all of it")]
mod chase;
mod files;
mod fingers;
mod flow;
mod gamepad;
mod layout;
mod names;
mod player;
mod progress;
mod sound;
mod touch;
mod viewer;
