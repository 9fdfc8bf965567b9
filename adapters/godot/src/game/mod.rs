//! A `World`, with all that ties it to Godot's Resources and nodes. Nothing here runs a script or prints an error.

mod choosing;
mod defining;
mod goal;
mod links;
mod registry;
mod saves;
mod walls;

pub use defining::Definition;
pub use links::Link;
pub use registry::{Registry, Role};
pub use saves::ThrongSnapshot;
pub use walls::Tiles;

use crate::convert::Stamp;
use crate::definitions::ThrongSteering;
use crate::view::Art;
use goal::Pursuit;
use godot::prelude::*;
use throng::World;

#[derive(Default)]
pub struct Game {
    pub world: World,
    pub registry: Registry,
    pub art: Art,
    pub stamp: Stamp,
    /// The `ThrongWorld2D`, whose local space is the world's.
    pub node: Option<InstanceId>,
    pub goal: Option<InstanceId>,
    pub pursuit: Pursuit,
    pub links: Vec<Link>,
    /// The `TileMapLayer`'s name for the walls' first tile.
    pub first_cell: Vector2i,
    /// Set in a game that only tries definitions out: the steerings that it met, which need the real one's nodes.
    pub rehearsal: Option<Vec<Gd<ThrongSteering>>>,
}
