//! What all the games stand on: sessions, replays, files and the painter, tried on a tiny game.

mod autosave;
mod chase;
mod files;
mod painter;
mod replays;
mod sessions;
