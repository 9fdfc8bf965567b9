//! Throng runs the crowd in a 2D game.

#![forbid(unsafe_code)]

// A module imports only from those listed before it. Blank lines keep rustfmt from sorting the list.

#[macro_use]
mod macros;

mod error;

mod geometry;

pub mod exec;

pub mod random;

pub mod profile;

pub mod index;

pub mod tiles;

pub mod clock;

mod store;

pub mod crowd;

pub mod nav;

pub mod combat;

mod activity;

pub mod draw;

mod world;

pub use error::Error;

pub use store::{
    Column, ColumnValue, FieldId, Filter, Handle, Kind, KindId, Offscreen, Overrides, PathId, Presence, Selection,
    SliceId, Steering, Target,
};

pub use world::{
    Agent, AgentTurn, Arrival, Events, Looks, SIMULATION_VERSION, Settings, Snapshot, Style, Waking, World,
};

pub use geometry::{Layers, Shape};

#[cfg(doctest)]
mod manual;
