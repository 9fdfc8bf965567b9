use super::{Choice, Mirror, made};
use crate::convert::{Optional, Result, point, size, whole};
use crate::game::Game;
use godot::prelude::*;
use throng::{Error, FieldId, PathId, Steering, Target};

class! {
    /// Where an agent wants to go. The crowd and the walls have their say after it.
    ///
    /// One that is made in the inspector goes by the world's `goal`. In code it can name any target.
    ThrongSteering {
        /// What the agent does.
        #[export]
        #[var(hint = ENUM, hint_string = Steering::menu())]
        #[init(val = Self::MODE_SEEK)]
        mode: i64,
        /// The gap to keep, the length of a wander, or the clearance of the field that leads to the world's goal, where
        /// 0 is the agent's radius.
        #[export]
        distance: f32,
        /// For `MODE_VELOCITY`, in pixels a second.
        #[export]
        velocity: Vector2,
        /// A `Vector2`, an agent's handle or a `Node2D`. With `null`, the world's `goal`. Only a `Vector2` suits a file.
        #[var(usage_flags = [STORAGE, NIL_IS_VARIANT])]
        target: Variant,
        /// What `add_path` or `add_field` returned. With -1, `MODE_FIELD` leads to the world's `goal`.
        #[var(usage_flags = [STORAGE])]
        #[init(val = -1)]
        route: i64,
    }
}

#[godot_api(secondary)]
impl ThrongSteering {
    /// Stand, unless pushed.
    #[func]
    fn idle() -> Gd<Self> {
        made(|steering: &mut Self| steering.mode = Self::MODE_IDLE)
    }

    /// Go straight for a point, an agent or a node; with none, for the world's goal.
    #[func]
    fn seek(#[opt(default = Optional::default())] target: Optional) -> Gd<Self> {
        made(|steering: &mut Self| steering.target = target.0)
    }

    /// Go round the walls to a point, an agent or a node; with none, to the world's goal. It needs no field.
    #[func]
    fn route_to(#[opt(default = Optional::default())] target: Optional) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.target) = (Self::MODE_ROUTE, target.0))
    }

    /// Go straight away from a point, an agent or a node; with none, from the world's goal.
    #[func]
    fn flee(#[opt(default = Optional::default())] target: Optional) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.target) = (Self::MODE_FLEE, target.0))
    }

    /// Close in or back off until the gap, rim to rim, is `distance`.
    #[func]
    fn keep_distance(target: Variant, distance: f32) -> Gd<Self> {
        made(|it: &mut Self| (it.mode, it.target, it.distance) = (Self::MODE_KEEP_DISTANCE, target, distance))
    }

    /// Follow a path from `add_path`.
    #[func]
    fn path(path: i64) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.route) = (Self::MODE_PATH, path))
    }

    /// Follow a flow field from `add_field` round the walls; with none, one that leads to the world's goal.
    #[func]
    fn field(#[opt(default = -1)] field: i64) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.route) = (Self::MODE_FIELD, field))
    }

    /// Move at a velocity, whatever the agent's speed.
    #[func]
    fn with_velocity(velocity: Vector2) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.velocity) = (Self::MODE_VELOCITY, velocity))
    }

    /// Be moved only by its node, or by `move_to`.
    #[func]
    fn host() -> Gd<Self> {
        made(|steering: &mut Self| steering.mode = Self::MODE_HOST)
    }

    /// Amble about `distance` one way, rest, and pick another way.
    #[func]
    fn wander(distance: f32) -> Gd<Self> {
        made(|steering: &mut Self| (steering.mode, steering.distance) = (Self::MODE_WANDER, distance))
    }
}

const UNSET: Target = Target::Point([0.0; 2]);

choices!(ThrongSteering, Steering {
    /// Stand, unless pushed.
    MODE_IDLE = 0 => Steering::Idle,
    /// Go straight for the target.
    MODE_SEEK = 1 => Steering::Seek(UNSET),
    /// Go straight away from the target.
    MODE_FLEE = 2 => Steering::Flee(UNSET),
    /// Keep `distance` from the target.
    MODE_KEEP_DISTANCE = 3 => Steering::KeepDistance(UNSET, 0.0),
    /// Follow the path `route`.
    MODE_PATH = 4 => Steering::Path(PathId(0)),
    /// Go round the walls, by the field `route` or to the world's goal.
    MODE_FIELD = 5 => Steering::Field(FieldId(0)),
    /// Move at `velocity`.
    MODE_VELOCITY = 6 => Steering::Velocity([0.0; 2]),
    /// Be moved by the game alone.
    MODE_HOST = 7 => Steering::Host,
    /// Amble and rest by turns.
    MODE_WANDER = 8 => Steering::Wander(0.0),
    /// Go round the walls to the target, by a way that it fits.
    MODE_ROUTE = 9 => Steering::Route(UNSET),
});

impl ThrongSteering {
    /// Whether it has a target of its own that moves.
    pub fn names_an_agent(&self) -> bool {
        matches!(self.target.get_type(), VariantType::INT | VariantType::OBJECT)
    }

    /// Whether its way depends on the radius of the agent.
    pub fn minds_radius(&self) -> bool {
        self.mode == Self::MODE_FIELD && self.route == -1 && self.distance == 0.0
    }

    /// For an agent of this radius.
    pub fn translate(&self, game: &mut Game, radius: f32) -> Result<Steering> {
        let mode = Steering::read(&self.mode, "a steering's mode")?;
        let distance = size(self.distance, "a steering's distance")?;
        let velocity = point(self.velocity, "a steering's velocity")?;
        if let Some(rehearsal) = &mut game.rehearsal {
            rehearsal.steerings.push((self.to_gd(), radius));
            return Ok(Steering::Idle);
        }
        let mut target = || if self.target.is_nil() { game.goal() } else { game.steering_target(&self.target) };
        let missing = |name| Error::Invalid(format!("there is no {name} {}", self.route));
        Ok(match mode {
            Steering::Seek(_) => Steering::Seek(target()?),
            Steering::Route(_) => Steering::Route(target()?),
            Steering::Flee(_) => Steering::Flee(target()?),
            Steering::KeepDistance(..) => Steering::KeepDistance(target()?, distance),
            Steering::Field(_) if self.minds_radius() => {
                Steering::Field(game.field_to_goal(game.clearance_for(radius))?)
            }
            Steering::Field(_) if self.route == -1 => Steering::Field(game.field_to_goal(distance)?),
            Steering::Field(_) => {
                let field = FieldId(whole(self.route, "the field")?);
                // Steering nobody checks the id, where asking for the field might search the whole map.
                game.world.steer(&[][..], Steering::Field(field)).map_err(|_| missing("field"))?;
                Steering::Field(field)
            }
            Steering::Path(_) => {
                let path = PathId(whole(self.route, "the path")?);
                game.world.path(path).map(|_| Steering::Path(path)).ok_or_else(|| missing("path"))?
            }
            Steering::Velocity(_) => Steering::Velocity(velocity),
            Steering::Wander(_) => Steering::Wander(distance),
            plain => plain,
        })
    }
}
