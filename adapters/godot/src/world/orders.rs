//! Orders, and the ways that agents take.

use super::ThrongWorld2D;
use crate::convert::{required, vector};
use crate::definitions::ThrongOrder;
use crate::given::Given;
use godot::prelude::*;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Gives agents an order, and returns its id. They find their own way round the walls. When none of them has it any
    /// longer, it is among a step's `finished_order_orders`. `steer` ends an agent's orders.
    #[func]
    fn order(&mut self, agents: Variant, order: Given<ThrongOrder>) -> i64 {
        self.add("order", |game| {
            let (agents, order) = (game.choose(&agents)?, required(order, "the order")?.bind().translate(game)?);
            Ok(game.world.order(agents.selection(), &order)?.0)
        })
    }

    /// The id of the order that one agent is carrying out, or -1.
    #[func]
    fn order_of(&mut self, agent: Variant) -> i64 {
        self.find("order_of", |game| Ok(game.world.order_of(game.living(&agent)?).map(|order| order.0)))
    }

    /// The way that a route would take one agent to a point, as the corners of straight stretches. Where it cannot get
    /// there, the way ends as near as it can come.
    #[func]
    fn find_path(&mut self, agent: Variant, to: Vector2) -> PackedVector2Array {
        self.attempt("find_path", |game| {
            let agent = game.living(&agent)?;
            Ok(game.world.find_path(agent, to.to_array())?.into_iter().map(vector).collect())
        })
    }

    /// How far one agent has left to its goal by its steering, or `INF` if it is on no way to one.
    #[func]
    fn distance_left(&mut self, agent: Variant) -> f32 {
        self.attempt("distance_left", |game| {
            Ok(game.world.distance_left(game.living(&agent)?).unwrap_or(f32::INFINITY))
        })
    }
}

impl ThrongWorld2D {
    /// For a `ThrongOrder2D`.
    pub fn order_to(&mut self, agents: &Variant, order: Gd<ThrongOrder>, point: Vector2) -> i64 {
        self.add("order", |game| {
            let (agents, order) = (game.choose(agents)?, order.bind().translate(game)?.point(point.to_array()));
            Ok(game.world.order(agents.selection(), &order)?.0)
        })
    }
}
