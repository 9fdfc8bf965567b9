//! Spawning and reading agents.

use super::ThrongWorld2D;
use crate::convert::{Result, point, points, vector, whole};
use crate::definitions::{Mirror, ThrongKind, shape_of};
use crate::game::Game;
use crate::given::Given;
use crate::reports::ThrongAgents;
use godot::prelude::*;
use throng::{Agent, Handle};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Spawns one agent and returns its handle. One that lands in a wall is put on the nearest free ground.
    #[func]
    fn spawn(&mut self, kind: Given<ThrongKind>, position: Vector2) -> i64 {
        self.attempt("spawn", |game| {
            let (at, kind) = (point(position, "the position")?, game.given(kind)?);
            Ok(game.stamp.show(game.world.spawn(kind, at)?))
        })
    }

    /// Spawns an agent at each position, or none at all, and returns their handles.
    #[func]
    fn spawn_many(&mut self, kind: Given<ThrongKind>, positions: PackedVector2Array) -> PackedInt64Array {
        self.attempt("spawn_many", |game| {
            let kind = game.given(kind)?;
            Ok(game.stamp.show_all(game.world.spawn_many(kind, &points(&positions))?.iter().copied()))
        })
    }

    /// Spawns `count` agents, or none at all, at random over the free ground of a shape, and returns their handles.
    #[func]
    fn spawn_in(&mut self, kind: Given<ThrongKind>, count: i64, area: Variant) -> PackedInt64Array {
        self.attempt("spawn_in", |game| {
            let (count, area, kind) = (whole(count, "count")?, shape_of(&area)?, game.given(kind)?);
            Ok(game.stamp.show_all(game.world.spawn_in(kind, count, area)?.iter().copied()))
        })
    }

    /// Removes agents, without a death.
    #[func]
    fn despawn(&mut self, agents: Variant) -> i64 {
        self.edit("despawn", &agents, |game, agents| Ok(game.world.despawn(agents)))
    }

    /// Whether a handle names a living agent of this world. Other methods refuse a single handle that does not.
    #[func]
    fn contains(&self, agent: i64) -> bool {
        self.game.as_ref().is_some_and(|game| game.world.contains(game.stamp.read(agent)))
    }

    /// How many agents there are. Counting a kind takes constant time.
    #[func]
    fn count(&mut self, agents: Variant) -> i64 {
        self.edit("count", &agents, |game, agents| Ok(game.world.count(agents)))
    }

    /// The handles of agents: in the order given for a list, without the stale, and otherwise in spawn order.
    #[func]
    fn select(&mut self, agents: Variant) -> PackedInt64Array {
        self.attempt("select", |game| Ok(game.stamp.show_all(selected(game, &agents)?)))
    }

    /// The centres of agents, in the order of `select`.
    #[func]
    fn get_positions(&mut self, agents: Variant) -> PackedVector2Array {
        self.attempt("get_positions", |game| Ok(read(game, &agents)?.iter().map(|it| vector(it.position)).collect()))
    }

    /// The values of agents, in the order of `select`.
    #[func]
    fn read(&mut self, agents: Variant) -> Option<Gd<ThrongAgents>> {
        self.try_to("read", |game| Ok(ThrongAgents::new(game, &read(game, &agents)?)))
    }

    /// One agent's centre.
    #[func]
    fn position_of(&mut self, agent: Variant) -> Vector2 {
        self.attempt("position_of", |game| Ok(vector(game.world.position(game.living(&agent)?).unwrap_or_default())))
    }

    /// How one agent is getting on with its steering: one of the `PROGRESS_` constants of `ThrongSelection`.
    #[func]
    fn progress_of(&mut self, agent: Variant) -> i64 {
        self.attempt("progress_of", |game| Ok(game.world.progress(game.living(&agent)?).unwrap_or_default().show()))
    }

    /// How hard the crowd pushes one agent, as pixels of overlap.
    #[func]
    fn push_on(&mut self, agent: Variant) -> Vector2 {
        self.attempt("push_on", |game| Ok(game.read_push(game.living(&agent)?).unwrap_or_default()))
    }
}

pub(super) fn selected(game: &Game, agents: &Variant) -> Result<Vec<Handle>> {
    let mut handles = Vec::new();
    game.world.select(game.choose(agents)?.selection(), &mut handles);
    Ok(handles)
}

fn read(game: &Game, agents: &Variant) -> Result<Vec<Agent>> {
    let mut values = Vec::new();
    game.world.read(game.choose(agents)?.selection(), &mut values);
    Ok(values)
}
