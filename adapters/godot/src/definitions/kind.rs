use super::behavior::ThrongBehavior;
use super::{Mirror, NODE_LAYER, ThrongContact, ThrongLook, ThrongPickup, ThrongSteering, ThrongWeapon, if_set};
use crate::convert::{Result, whole};
use crate::game::Game;
use godot::prelude::*;
use throng::combat::Vitals;
use throng::{Kind, Offscreen};

resource! {
    /// A sort of agent: how it looks, moves and fights.
    ///
    /// An edit reaches the living too, but for the values and the steering that the game gave them itself.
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
    mirrors Kind except [name] {
        offscreen,
        #[export_group(name = "Body")]
        radius,
    }
}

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
        kind.steering = if_set(&self.steering, |steering| steering.translate(game, self.radius))?.unwrap_or_default();
        Ok(kind)
    }
}

resource! {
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
        health,
        invulnerability,
        #[export_group(name = "Defences")]
        regeneration,
        armor,
        resistances,
        immunities,
        #[export_group(name = "Death")]
        despawns,
    }
}

impl ThrongVitals {
    pub fn translate(&self, game: &mut Game) -> Result<Vitals> {
        let loot = self.loot.as_ref().map(|loot| game.id(loot)).transpose()?;
        let splits_into = self.splits_into.as_ref().map(|kind| game.id(kind)).transpose()?;
        Ok(self.mirrored()?.loot(loot).splits_into(splits_into))
    }
}
