//! What the world tells, as objects of packed arrays.

use crate::convert::vector;
use crate::definitions::{Mirror, choices};
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{AreaKind, ContactId, End, ProjectileKind, Source, WeaponId};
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

report! {
    /// What happened in one step, and in the calls just before it.
    ///
    /// Arrays that are named for one sort of event are equally long, with a row for each event. Handles may be stale by
    /// now, and 0 is no one. Compare a kind, a weapon or a pickup with `ThrongWorld2D.id_of`.
    ThrongEvents(game: &Game) {
        for hit in game.world.events().hits() => {
            /// Who was hit.
            hit_victims: PackedInt64Array = game.stamp.show(hit.victim),
            /// Who is credited.
            hit_attackers: PackedInt64Array = game.stamp.show(hit.attacker),
            /// What dealt it: one of the `SOURCE_` constants.
            hit_sources: PackedInt64Array = source_of(hit.source),
            /// Where it landed.
            hit_positions: PackedVector2Array = vector(hit.position),
            /// The way the blow went.
            hit_directions: PackedVector2Array = vector(hit.direction),
            /// How far through the step it landed, from 0 to 1.
            hit_times: PackedFloat32Array = hit.time,
            /// The damage dealt.
            hit_damage: PackedFloat32Array = hit.damage,
            /// 1 where it was critical.
            hit_critical: PackedByteArray = u8::from(hit.critical),
            /// 1 where it killed.
            hit_fatal: PackedByteArray = u8::from(hit.fatal),
            /// The `data` of its shot, weapon or contact.
            hit_data: PackedInt64Array = hit.data.show(),
        }
        for death in game.world.events().deaths() => {
            /// Who died.
            death_agents: PackedInt64Array = game.stamp.show(death.agent),
            /// The id of its kind.
            death_kinds: PackedInt64Array = death.kind.0.show(),
            /// Where it died.
            death_positions: PackedVector2Array = vector(death.position),
            /// Who is credited.
            death_killers: PackedInt64Array = game.stamp.show(death.killer),
            /// What `set_user_data` gave it.
            death_user_data: PackedInt64Array = death.user_data.show(),
            /// What dealt the last hit: one of the `SOURCE_` constants.
            death_sources: PackedInt64Array = source_of(death.source),
            /// The `data` of the last hit.
            death_hit_data: PackedInt64Array = death.hit_data.show(),
        }
        for attack in game.world.events().attacks() => {
            /// Whose weapon went off.
            attack_attackers: PackedInt64Array = game.stamp.show(attack.attacker),
            /// The id of the weapon. A state's attack has an id of its own, so tell those by their data.
            attack_weapons: PackedInt64Array = attack.weapon.0.show(),
            /// At whom.
            attack_targets: PackedInt64Array = game.stamp.show(attack.target),
            /// Where the attacker stood.
            attack_from: PackedVector2Array = vector(attack.from),
            /// Where the target stood.
            attack_to: PackedVector2Array = vector(attack.to),
            /// The way it pointed.
            attack_directions: PackedVector2Array = vector(attack.direction),
            /// The weapon's `data`.
            attack_data: PackedInt64Array = attack.data.show(),
        }
        for ending in game.world.events().endings() => {
            /// The projectiles that ended.
            ending_projectiles: PackedInt64Array = ending.projectile.0.show(),
            /// The id of its definition. A weapon's projectile has an id of its own, so tell those by their data.
            ending_kinds: PackedInt64Array = ending.kind.0.show(),
            /// Who launched it.
            ending_owners: PackedInt64Array = game.stamp.show(ending.owner),
            /// Why: one of the `END_` constants.
            ending_causes: PackedInt64Array = ending.cause.show(),
            /// Where.
            ending_positions: PackedVector2Array = vector(ending.position),
            /// The `data` of its shot or weapon.
            ending_data: PackedInt64Array = ending.data.show(),
        }
        for change in game.world.events().state_changes() => {
            /// Who changed state.
            state_change_agents: PackedInt64Array = game.stamp.show(change.agent),
            /// The id of its kind.
            state_change_kinds: PackedInt64Array = change.kind.0.show(),
            /// The place in the behaviour of the state that it left.
            state_change_from: PackedInt64Array = change.from.show(),
            /// The place of the state that it is now in.
            state_change_to: PackedInt64Array = change.to.show(),
        }
        for collection in game.world.events().collections() => {
            /// Who collected a pickup.
            collection_collectors: PackedInt64Array = game.stamp.show(collection.collector),
            /// The id of the pickup.
            collection_kinds: PackedInt64Array = collection.kind.0.show(),
            /// What it was worth.
            collection_values: PackedInt64Array = collection.value.show(),
            /// Where it was.
            collection_positions: PackedVector2Array = vector(collection.position),
        }
        for arrival in game.world.events().arrivals() => {
            /// Who reached its goal.
            arrival_agents: PackedInt64Array = game.stamp.show(arrival.agent),
            /// The id of its kind.
            arrival_kinds: PackedInt64Array = arrival.kind.0.show(),
            /// Where it was.
            arrival_positions: PackedVector2Array = vector(arrival.position),
            /// What `set_user_data` gave it.
            arrival_user_data: PackedInt64Array = arrival.user_data.show(),
        }
        for waking in game.world.events().wakings() => {
            /// Who woke.
            waking_agents: PackedInt64Array = game.stamp.show(waking.agent),
            /// The seconds that it slept.
            waking_slept: PackedFloat32Array = waking.slept,
        }
        for agent in game.world.events().vanished() => {
            /// Who was removed for leaving the active regions.
            vanished: PackedInt64Array = game.stamp.show(*agent),
        }
        for agent in game.world.events().settled() => {
            /// Who reached its goal, or came to rest in the group round it.
            settled: PackedInt64Array = game.stamp.show(*agent),
        }
        for agent in game.world.events().stuck() => {
            /// Who has wanted to move for three seconds, and could not.
            stuck: PackedInt64Array = game.stamp.show(*agent),
        }
    }
}

choices!(ThrongEvents, Source {
    /// A call of `damage`.
    SOURCE_HOST = 0 => Source::Host,
    /// A projectile's touch.
    SOURCE_PROJECTILE = 1 => Source::Projectile(ProjectileKind(0)),
    /// A projectile's splash.
    SOURCE_SPLASH = 2 => Source::Splash(ProjectileKind(0)),
    /// An area.
    SOURCE_AREA = 3 => Source::Area(AreaKind(0)),
    /// A weapon's strike.
    SOURCE_STRIKE = 4 => Source::Strike(WeaponId(0)),
    /// The attacker's touch.
    SOURCE_CONTACT = 5 => Source::Contact(ContactId(0)),
    /// A dose of damage over time.
    SOURCE_EFFECT = 6 => Source::Effect,
});

choices!(ThrongEvents, End {
    /// An agent stopped it.
    END_HIT = 0 => End::Hit,
    /// A wall stopped it.
    END_WALL = 1 => End::Wall,
    /// Its time ran out.
    END_EXPIRED = 2 => End::Expired,
    /// It came back to its owner.
    END_RETURNED = 3 => End::Returned,
});

fn source_of(source: Source) -> i64 {
    use crate::definitions::Choice;
    use std::mem::discriminant;
    Source::ALL.iter().find(|choice| discriminant(&choice.2) == discriminant(&source)).map_or(-1, |choice| choice.1)
}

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
