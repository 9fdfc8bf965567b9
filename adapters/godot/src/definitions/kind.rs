use super::behavior::ThrongBehavior;
use super::mirror::status_menu;
use super::{
    Choice, Mirror, NODE_LAYER, ThrongContact, ThrongLook, ThrongPickup, ThrongSteering, ThrongWeapon, if_set,
};
use crate::convert::{Result, whole};
use crate::game::Game;
use godot::prelude::*;
use throng::combat::Vitals;
use throng::{Kind, Offscreen};

definition! {
    /// A sort of agent: how it looks, moves and fights.
    ///
    /// A world reads it when it is first used. After changing it, pass it to `ThrongWorld2D.define`.
    ThrongKind {
        /// How it is drawn. With none, and none in a parent, it is not drawn.
        #[export]
        pub look: Option<Gd<ThrongLook>>,
        /// Where it wants to go. With none it stands, or as a node's agent is moved by its node.
        #[export]
        pub steering: Option<Gd<ThrongSteering>>,
        /// The kind that this is a sort of. Selecting the parent takes in this kind too, and the parent's look,
        /// vitals, weapons and behaviour serve where this kind has none.
        #[export]
        pub parent: Option<Gd<ThrongKind>>,
        /// Its health and its loot. With none it is hit but never dies.
        #[export_group(name = "Combat")]
        #[export]
        pub vitals: Option<Gd<ThrongVitals>>,
        /// What its touch does.
        #[export]
        pub contact: Option<Gd<ThrongContact>>,
        /// The weapons that each one carries.
        #[export]
        pub weapons: Array<Option<Gd<ThrongWeapon>>>,
        /// Its states.
        #[export]
        pub behavior: Option<Gd<ThrongBehavior>>,
        /// With `offscreen` at `OFFSCREEN_SLOW`, the steps from one of its moves to the next.
        #[export_group(name = "Sleep")]
        #[export]
        #[init(val = 10)]
        slow_period: i64,
    }
    mirrors Kind {
        /// What it does outside the world's active regions.
        #[var(hint = ENUM, hint_string = Offscreen::menu())]
        offscreen: i64,
        /// Agents are discs. In pixels.
        #[export_group(name = "Body")]
        radius: f32,
        /// Of two that overlap, the lighter gives way more. Nothing pushes `INF`.
        mass: f32,
        /// In pixels a second.
        speed: f32,
        /// The layers that it is on, of the first 31. They have nothing to do with Godot's physics.
        layers: i64 [flags_2d_physics],
        /// The layers whose agents push it.
        collides: i64 [flags_2d_physics],
        /// Whether it slows down behind others and steps round them, which lets a crowd pass and come to rest.
        slows_when_blocked: bool,
        /// Whether walls stop it.
        stops_at_walls: bool,
        /// Whether it is removed, without a death, on reaching its goal.
        despawns_on_arrival: bool,
        /// Whether it steps aside for those that share a layer with it, and for its allies. Off, it holds its ground.
        makes_way: bool,
        /// The layers, besides its own, whose agents it makes way for.
        allies: i64 [flags_2d_physics],
    }
}

choices!(ThrongKind, Offscreen {
    /// Carry on as ever.
    OFFSCREEN_STAY = 0 => Offscreen::Stay,
    /// Sleep, at no cost, until a region reaches it.
    OFFSCREEN_SLEEP = 1 => Offscreen::Sleep,
    /// Sleep, but make up its steering once in `slow_period` steps.
    OFFSCREEN_SLOW = 2 => Offscreen::Slow(1),
    /// Vanish, without a death.
    OFFSCREEN_DESPAWN = 3 => Offscreen::Despawn,
    /// Reappear just outside the nearest region, on its far side.
    OFFSCREEN_RECYCLE = 4 => Offscreen::Recycle,
});

impl ThrongKind {
    /// Whether its steering has a target of its own that moves.
    pub fn names_an_agent(&self) -> bool {
        self.steering.as_ref().is_some_and(|steering| steering.bind().names_an_agent())
    }

    pub fn translate(&self, game: &mut Game) -> Result<Kind> {
        let mut kind = self.mirrored()?.name(self.base().get_name().to_string());
        kind.collides = kind.collides | NODE_LAYER;
        if let Offscreen::Slow(period) = &mut kind.offscreen {
            *period = whole(self.slow_period, "slow_period")?;
        }
        kind.parent = self.parent.as_ref().map(|parent| game.id(parent)).transpose()?;
        kind.steering = if_set(&self.steering, |steering| steering.translate(game))?.unwrap_or_default();
        Ok(kind)
    }
}

definition! {
    /// How much a kind of agent can stand, and what its death does.
    ThrongVitals {
        /// The pickup that it drops where it dies.
        #[export]
        loot: Option<Gd<ThrongPickup>>,
        /// The kind that is spawned where it dies.
        #[export]
        splits_into: Option<Gd<ThrongKind>>,
    }
    mirrors Vitals {
        /// Its health when spawned, and its maximum.
        health: f32,
        /// Seconds after a hit that hurts in which no other lands.
        invulnerability: f32,
        /// Health regained each second.
        #[export_group(name = "Defences")]
        regeneration: f32,
        /// Taken off each hit. Damage over time passes through it.
        armor: f32,
        /// By damage type, the share turned away: 1 is immunity, and under 0 a weakness.
        resistances: PackedFloat32Array,
        /// The statuses that it cannot be given.
        #[var(hint = FLAGS, hint_string = status_menu())]
        immunities: i64,
        /// Whether it is removed on death. If not it lies still until `set_health` revives it.
        #[export_group(name = "Death")]
        despawns: bool,
        /// What its `loot` is worth.
        loot_value: i64,
        /// The chance that it drops its `loot`.
        loot_chance: f32 [range = (0.0, 1.0)],
        /// How many of `splits_into` are spawned.
        pieces: i64,
    }
}

impl ThrongVitals {
    pub fn translate(&self, game: &mut Game) -> Result<Vitals> {
        let loot = self.loot.as_ref().map(|loot| game.id(loot)).transpose()?;
        let splits_into = self.splits_into.as_ref().map(|kind| game.id(kind)).transpose()?;
        Ok(self.mirrored()?.loot(loot).splits_into(splits_into))
    }
}
