//! A `World`, with all that ties it to Godot's Resources and nodes. Nothing here runs a script or prints an error.

mod choosing;
mod defining;
mod facing;
mod following;
mod goal;
mod kinds;
mod level;
mod links;
mod magnets;
mod plan;
mod projectiles;
mod registry;
mod saves;
mod structures;
mod styles;
mod walls;
mod watch;
mod waves;

pub use defining::Definition;
pub use level::{Lag, Level};
pub use links::Link;
pub use plan::{Cell, Fill, Plan};
pub use registry::{Registry, Role};
pub use saves::{Holders, ThrongSnapshot};
pub use structures::Standing;
pub use walls::bounds_of;
pub use watch::{Reach, Watch};
pub use waves::Run;

use crate::convert::Stamp;
use crate::view::Art;
use defining::Rehearsal;
use facing::Facings;
use following::Following;
use goal::Pursuit;
use godot::prelude::*;
use magnets::Magnets;
use styles::StyleList;
use throng::World;
use waves::Waves;

#[derive(Default)]
pub struct Game {
    pub world: World,
    pub registry: Registry,
    pub watch: Watch,
    pub following: Following,
    pub magnets: Magnets,
    pub waves: Waves,
    pub facings: Facings,
    pub styles: StyleList,
    pub art: Art,
    pub stamp: Stamp,
    /// The `ThrongWorld2D`, whose local space is the world's.
    pub node: Option<InstanceId>,
    pub goal: Option<InstanceId>,
    pub pursuit: Pursuit,
    pub links: Vec<Link>,
    /// The `TileMapLayer`'s name for the walls' first tile.
    pub first_cell: Vector2i,
    pub level: Level,
    /// Set in a game that only tries definitions out.
    pub rehearsal: Option<Rehearsal>,
}
