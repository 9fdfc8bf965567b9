//! Agents that stand for wall tiles or an obstacle shape.

use super::ThrongWorld2D;
use crate::convert::whole;
use crate::definitions::ThrongKind;
use crate::given::Given;
use godot::prelude::*;
use throng::tiles::ObstacleId;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Builds a structure on a box of free cells, and returns its handle. It is an agent that never moves and is hit at
    /// its outline. The cells are solid until it dies or is despawned.
    #[func]
    fn build(&mut self, kind: Given<ThrongKind>, cells: Rect2i) -> i64 {
        self.attempt("build", |game| {
            let size = [whole(cells.size.x.into(), "columns")?, whole(cells.size.y.into(), "rows")?];
            let (first, kind) = (game.tile(cells.position)?, game.given(kind)?);
            Ok(game.stamp.show(game.world.build(kind, first, size)?))
        })
    }

    /// Makes an obstacle shape a structure, and returns its handle. The shape goes when it dies or is despawned.
    #[func]
    fn build_on(&mut self, kind: Given<ThrongKind>, obstacle: i64) -> i64 {
        self.attempt("build_on", |game| {
            let (obstacle, kind) = (game.own_obstacle(obstacle)?, game.given(kind)?);
            Ok(game.stamp.show(game.world.build_on(kind, obstacle)?))
        })
    }

    /// The structure that was built on an obstacle shape, or 0.
    #[func]
    fn structure_on(&mut self, obstacle: i64) -> i64 {
        self.attempt("structure_on", |game| {
            let structure = game.world.structure_on(ObstacleId(whole(obstacle, "the obstacle")?));
            Ok(structure.map_or(0, |structure| game.stamp.show(structure)))
        })
    }

    /// The cells that a structure was built on. It is empty for any other agent.
    #[func]
    fn get_footprint(&mut self, structure: Variant) -> Rect2i {
        self.attempt("get_footprint", |game| Ok(game.footprint(game.living(&structure)?).unwrap_or_default()))
    }

    /// Opens structures, as gates, or shuts them. An open one still fights and is hit, but anyone may walk through it.
    /// It passes over those on shapes: a `ThrongStructure2D` has its own `open`.
    #[func]
    fn set_open(&mut self, agents: Variant, open: bool) -> i64 {
        self.edit("set_open", &agents, |game, agents| Ok(game.world.set_open(agents, open)))
    }

    /// Whether one agent is a structure that has been opened.
    #[func]
    fn is_open(&mut self, structure: Variant) -> bool {
        self.attempt("is_open", |game| Ok(game.world.is_open(game.living(&structure)?)))
    }
}
