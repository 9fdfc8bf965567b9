use super::shape::ThrongShape;
use super::{Choice, Mirror, ThrongDamage, ThrongLook, if_set};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Anchor, Area, Projectile};

definition! {
    /// A kind of projectile: a bolt, a missile, an axe, a boomerang, a circling book. None tunnels at any speed.
    ThrongProjectile {
        /// How it is drawn.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Projectile {
        /// In pixels a second, at launch.
        speed: f32,
        /// In pixels.
        radius: f32,
        /// Seconds until it ends by itself.
        lifetime: f32,
        /// The layers that it hits. With 0, those that its weapon aims at; with no weapon, all.
        #[export_group(name = "Hits")]
        layers: i64 [flags_2d_physics],
        /// How many agents it passes through. -1 is all.
        pierce: i64,
        /// Seconds until it can hit the same agent again.
        rehit: f32,
        /// Multiplies its power after each hit.
        falloff: f32,
        /// How many times it leaps from a victim to the nearest agent that it has not hit.
        chains: i64,
        /// Others within this distance are hit too.
        splash: f32,
        /// Multiplies the damage of its splash.
        splash_power: f32,
        /// Speed gained each second along its way.
        #[export_group(name = "Flight")]
        acceleration: f32,
        /// The most that acceleration brings it to.
        max_speed: f32,
        /// A steady pull, which bends it into an arc.
        gravity: Vector2,
        /// How fast it turns towards its target, in radians a second.
        homing: f32,
        /// How far it looks for another target when it homes or chains.
        seek_range: f32,
        /// If not 0, it circles its owner at this distance.
        orbit: f32,
        /// Seconds until it flies back to its owner.
        returns_after: f32,
        /// How many times it bounces off walls.
        bounces: i64,
        /// Whether it flies through walls.
        passes_walls: bool,
    }
}

impl ThrongProjectile {
    pub fn translate(&self, game: &mut Game) -> Result<Projectile> {
        Ok(self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?).sprite(game.sprite(&self.look)?))
    }
}

definition! {
    /// A shape that hits whoever touches it: a blast, a pool, a whip, a beam, an aura.
    ThrongArea {
        /// How it is drawn, at the origin of its shape.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// Its shape. With none, a circle of radius 32.
        #[export]
        shape: Option<Gd<ThrongShape>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Area {
        /// The layers that it hits. With 0, those that its weapon aims at; with no weapon, all.
        layers: i64 [flags_2d_physics],
        /// What it is fixed to.
        #[var(hint = ENUM, hint_string = Anchor::menu())]
        anchor: i64,
        /// Seconds of warning before it starts to hit.
        delay: f32,
        /// Seconds that it then lasts. 0 is one step.
        lifetime: f32,
        /// Seconds until it can hit the same agent again.
        rehit: f32,
        /// Seconds between its looks for victims. More is cheaper in a thick crowd.
        pulse: f32,
        /// The most that one look hits, nearest first. -1 is all.
        max_victims: i64,
        /// How fast it turns, in radians a second.
        spin: f32,
        /// Whether walls shelter those behind them.
        line_of_sight: bool,
    }
}

choices!(ThrongArea, Anchor {
    /// The ground where it was cast.
    ANCHOR_GROUND = 0 => Anchor::Ground,
    /// The ground where its target stood.
    ANCHOR_UNDER_TARGET = 1 => Anchor::UnderTarget,
    /// Its owner, whom it moves with.
    ANCHOR_OWNER = 2 => Anchor::Owner,
    /// Its owner, pointing the way the owner faces.
    ANCHOR_FACING = 3 => Anchor::Facing,
    /// Its owner, pointing at its target.
    ANCHOR_AIMED = 4 => Anchor::Aimed,
    /// Its target, whom it moves with.
    ANCHOR_TARGET = 5 => Anchor::Target,
});

impl ThrongArea {
    pub fn translate(&self, game: &mut Game) -> Result<Area> {
        let mut area = self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?);
        area.shape = if_set(&self.shape, ThrongShape::translate)?.unwrap_or(area.shape);
        Ok(area.sprite(game.sprite(&self.look)?))
    }
}
