//! What the world tells, as objects of packed arrays.

use crate::convert::vector;
use crate::definitions::{Mirror, choices};
use crate::game::Game;
use godot::prelude::*;
use throng::{Agent, Handle};

/// Declares a class of read-only arrays. Each group has a row for each item of one list.
macro_rules! report {
    (
        $(#[$($doc:tt)*])*
        $class:ident($($argument:ident: $argument_type:ty),*) {
            $(for $item:ident in $list:expr => { $($(#[$($field_doc:tt)*])* $field:ident: $type:ident = $value:expr,)* })*
        }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(no_init)]
        pub struct $class {
            $($($(#[$($field_doc)*])* #[var(no_set)] $field: $type,)*)*
        }

        #[godot_api]
        impl $class {}

        impl $class {
            pub fn new($($argument: $argument_type),*) -> Gd<Self> {
                Gd::from_object(Self {
                    $($($field: $list.iter().map(|$item| $value).collect::<Vec<_>>().into(),)*)*
                })
            }
        }
    };
}

#[rustfmt::skip]
mod events;
pub use events::ThrongEvents;

report! {
    /// The values of some agents, from `ThrongWorld2D.read`. The arrays are equally long, with a row for each agent.
    ThrongAgents(game: &Game, agents: &[Agent]) {
        for agent in agents => {
            /// Their handles.
            handles: PackedInt64Array = game.stamp.show(agent.handle),
            /// The ids of their kinds.
            kinds: PackedInt64Array = agent.kind.0.show(),
            /// Their centres.
            positions: PackedVector2Array = vector(agent.position),
            /// How they moved in the last step, in pixels a second.
            velocities: PackedVector2Array = vector(agent.velocity),
            /// The ways they face.
            facings: PackedVector2Array = vector(game.world.facing(agent.handle).unwrap_or_default()),
            /// Their radii.
            radii: PackedFloat32Array = agent.radius,
            /// How fast they walk when free.
            speeds: PackedFloat32Array = agent.speed,
            /// Their health, or `INF` for those without vitals.
            health: PackedFloat32Array = game.world.health(agent.handle).map_or(f32::INFINITY, |it| it.current),
            /// The most health that they can have.
            max_health: PackedFloat32Array = game.world.health(agent.handle).map_or(f32::INFINITY, |it| it.maximum),
            /// The statuses of the effects on them.
            statuses: PackedInt64Array = game.world.statuses(agent.handle).show(),
            /// The targets that their behaviours mind, or 0.
            targets: PackedInt64Array = game.stamp.show(game.world.target(agent.handle).unwrap_or(Handle::NONE)),
            /// What `set_user_data` gave them.
            user_data: PackedInt64Array = agent.user_data.show(),
            /// 1 for those that are awake.
            is_awake: PackedByteArray = u8::from(agent.is_awake),
        }
    }
}
