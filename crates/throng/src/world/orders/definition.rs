use crate::Error;
use crate::error::check_point;
use crate::store::Handle;
use serde::{Deserialize, Serialize};

/// What an [`Order`] tells its agents to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Stand, with no orders left. It is done at once.
    #[default]
    Stop,
    /// Go to the point, and pass by any foes on the way.
    Move,
    /// Go to the point, and fight the foes that are met on the way.
    AttackMove,
    /// Go after the target and fight no other, until it is dead or gone.
    Attack,
    /// Stand, and attack only what comes within reach, until the next order.
    Hold,
    /// Go to the point and back, again and again, and fight the foes that are met.
    Patrol,
    /// Keep near the target, and fight the foes that are met, until it is dead or gone.
    Follow,
}

/// How the agents of an [`Order`] stand once they are there. It faces the way that they came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formation {
    /// As near to a square as their number allows.
    #[default]
    Block,
    /// Abreast: one rank of up to 64, and a few for more.
    Line,
    /// Each at the offset from their middle that it had when the order was given.
    AsTheyStand,
}

definition! {
    /// What a selection of agents is told, by [`World::order`](crate::World::order).
    pub struct Order {
        /// What they are to do.
        pub action: Action = Action::Stop,
        /// Where a move, an attack-move or a patrol goes. One that cannot be reached means the nearest ground that can.
        pub point: [f32; 2] = [0.0; 2] => into,
        /// Whom they attack or follow.
        pub target: Handle = Handle::NONE,
        /// How they stand round the point.
        pub formation: Formation = Formation::Block,
        /// From one place of a formation to the next, in diameters of its widest agent.
        #[range("an order's spacing", 1, 1000)]
        pub spacing: f32 = 1.1,
        /// Whether each agent first carries out the orders that it has. Otherwise this one replaces them.
        pub queued: bool = false,
    }
}

impl Order {
    /// [`Action::Move`] to a point.
    pub fn move_to(point: impl Into<[f32; 2]>) -> Self {
        Self::default().action(Action::Move).point(point)
    }

    /// [`Action::AttackMove`] to a point.
    pub fn attack_move(point: impl Into<[f32; 2]>) -> Self {
        Self::default().action(Action::AttackMove).point(point)
    }

    /// [`Action::Patrol`] between where they are and a point.
    pub fn patrol(point: impl Into<[f32; 2]>) -> Self {
        Self::default().action(Action::Patrol).point(point)
    }

    /// [`Action::Attack`] on an agent.
    pub fn attack(target: Handle) -> Self {
        Self::default().action(Action::Attack).target(target)
    }

    /// [`Action::Follow`] an agent.
    pub fn follow(target: Handle) -> Self {
        Self::default().action(Action::Follow).target(target)
    }

    /// [`Action::Hold`].
    pub fn hold() -> Self {
        Self::default().action(Action::Hold)
    }

    /// [`Action::Stop`].
    pub fn stop() -> Self {
        Self::default()
    }

    pub(super) fn has_point(&self) -> bool {
        matches!(self.action, Action::Move | Action::AttackMove | Action::Patrol)
    }

    pub(super) fn has_target(&self) -> bool {
        matches!(self.action, Action::Attack | Action::Follow)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_point("an order's point", self.point)?;
        self.check_ranges()
    }
}
