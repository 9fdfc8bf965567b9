//! Throng as a Godot 4 add-on. `docs/godot.md` is its guide.
//!
//! The doc comments of classes, properties and methods become Godot's own help pages, so they speak GDScript.

mod advice;
mod agent;
mod convert;
mod definitions;
mod editor;
mod game;
mod given;
mod listener;
mod order;
mod projectile_filter;
mod reports;
mod scene;
mod selection;
mod spawner;
mod structure;
mod view;
mod world;

use godot::init::{ExtensionLibrary, gdextension};

struct Throng;

// SAFETY: the add-on calls the engine only from the thread that the engine called it on; a step's threads never do.
// A thread that loads a scene only makes objects and sets their properties, which touches nothing but the object, and
// gdext locks each. The guide keeps all else to the main thread.
#[gdextension(entry_symbol = throng_init)]
unsafe impl ExtensionLibrary for Throng {}
