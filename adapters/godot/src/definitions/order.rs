use super::{Mirror, made};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::Order;

resource! {
    /// What agents are told, by `ThrongWorld2D.order`.
    ThrongOrder {
        /// Whom they attack or follow: a handle, or a node that is an agent.
        #[var(usage_flags = [NIL_IS_VARIANT])]
        target: Variant,
    }
    mirrors Order {}
}

#[godot_api(secondary)]
impl ThrongOrder {
    /// Go to a point, and pass by any foes on the way.
    #[func]
    fn move_to(point: Vector2) -> Gd<Self> {
        made(|order: &mut Self| (order.action, order.point) = (Self::ACTION_MOVE, point))
    }

    /// Go to a point, and fight the foes that are met on the way.
    #[func]
    fn attack_move(point: Vector2) -> Gd<Self> {
        made(|order: &mut Self| (order.action, order.point) = (Self::ACTION_ATTACK_MOVE, point))
    }

    /// Go to a point and back, again and again, and fight the foes that are met.
    #[func]
    fn patrol(point: Vector2) -> Gd<Self> {
        made(|order: &mut Self| (order.action, order.point) = (Self::ACTION_PATROL, point))
    }

    /// Go after an agent and fight no other, until it is dead or gone.
    #[func]
    fn attack(target: Variant) -> Gd<Self> {
        made(|order: &mut Self| (order.action, order.target) = (Self::ACTION_ATTACK, target))
    }

    /// Keep near an agent, and fight the foes that are met, until it is dead or gone.
    #[func]
    fn follow(target: Variant) -> Gd<Self> {
        made(|order: &mut Self| (order.action, order.target) = (Self::ACTION_FOLLOW, target))
    }

    /// Stand, and attack only what comes within reach.
    #[func]
    fn hold() -> Gd<Self> {
        made(|order: &mut Self| order.action = Self::ACTION_HOLD)
    }

    /// Stand, with no orders left.
    #[func]
    fn stop() -> Gd<Self> {
        made(|order: &mut Self| order.action = Self::ACTION_STOP)
    }
}

impl ThrongOrder {
    pub fn translate(&self, game: &Game) -> Result<Order> {
        let (order, has_target) = (self.mirrored()?, [Self::ACTION_ATTACK, Self::ACTION_FOLLOW].contains(&self.action));
        Ok(if has_target { order.target(game.living(&self.target)?) } else { order })
    }
}
