//! Throng runs the crowd in a 2D game: a hundred thousand enemies that path round walls, jostle, get shot and get
//! drawn, in any engine, in a few milliseconds a step.
//!
//! Start with [`World`], which owns the agents and runs the whole step. Or use one part on your own arrays:
//!
//! | module | gives |
//! |---|---|
//! | [`index`] | Who is in this ring, what does this bolt hit first, who is nearest |
//! | [`crowd`] | The pushes that keep discs apart |
//! | [`tiles`], [`nav`] | Walls, flow fields and paths |
//! | [`combat`] | Projectiles, areas, damage, targeting, behaviour and pickups |
//! | [`clock`] | Fixed steps, fast-forward and time slicing |
//! | [`draw`] | Sorted and batched instance buffers for any renderer |
//!
//! Points go in as anything that converts to `[f32; 2]`, so any vector library fits. Lengths are in world
//! units, which the game chooses; times are seconds; angles are radians from +x towards +y; and colours are sRGB red,
//! green, blue and straight alpha. Bad input is an [`Error`] that changes nothing. The result is the same at any
//! thread count and SIMD level.
//!
//! A definition, such as [`Kind`], starts from `default()` or `new`, and has a setter named after each field. It also
//! reads from a data file through serde, and the parts that hold state save through it. Use TOML or the like for the
//! first and postcard for the second; JSON cannot hold their infinities. The feature `rayon` adds a thread pool,
//! `exec::Rayon`.

#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc)]

// A module imports only from those listed before it. Blank lines keep rustfmt from sorting the list.

mod error;

#[macro_use]
mod heap;

#[macro_use]
mod macros;

mod saving;

#[macro_use]
mod loading;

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

pub use saving::SIMULATION_VERSION;

pub use store::{
    Column, ColumnValue, FieldId, Filter, Handle, HandleMark, Kind, KindId, Offscreen, OrderId, Overrides, PathId,
    Presence, Progress, Selection, SliceId, Steering, Target,
};

pub use world::{Fog, FogId, Noise, Visibility};

pub use world::events::*;
pub use world::orders::{Action, Formation, Order};
pub use world::waves::{
    Cue, Scaling, ScalingUnit, Screen, SpawnGroup, SpawnLayout, SpawnSite, Timeline, TimelineId, Wave, WaveStage,
    WaveStatus,
};
pub use world::{Agent, AgentColumns, AgentTurn, Looks, Obstacles, ObstaclesMut, Settings, Snapshot, Style, World};

pub use geometry::{Layers, Shape};
