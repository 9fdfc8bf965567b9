use super::shape::ThrongShape;
use super::{Mirror, Nesting, ThrongDamage, ThrongLook, ThrongManeuver, ThrongProjectileBurst, each, if_set};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Area, Beam, Projectile};

resource! {
    /// A kind of projectile: a bolt, a missile, an axe, a boomerang, a circling book. None tunnels at any speed.
    ThrongProjectile {
        /// How it is drawn.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
        /// Up to 16 changes in its flight, in the order of their times.
        #[export]
        maneuvers: Array<Option<Gd<ThrongManeuver>>>,
        /// The patterns that it launches on a timer, on a hit or at its end.
        #[export]
        bursts: Array<Option<Gd<ThrongProjectileBurst>>>,
    }
    mirrors Projectile except [sprite] {
        speed,
        radius,
        lifetime,
        #[export_group(name = "Hits")]
        layers,
        pierce,
        rehit,
        falloff,
        chains,
        splash,
        splash_power,
        graze,
        #[export_group(name = "Flight")]
        acceleration,
    }
}

impl ThrongProjectile {
    pub fn translate(&self, game: &mut Game) -> Result<Projectile> {
        self.translate_within(game, &mut Nesting::default())
    }

    pub fn translate_within(&self, game: &mut Game, nesting: &mut Nesting) -> Result<Projectile> {
        Ok(self
            .mirrored()?
            .damage(ThrongDamage::or_none(&self.damage)?)
            .maneuvers(each(&self.maneuvers, ThrongManeuver::mirrored)?)
            .sprite(game.sprite(&self.look)?)
            .bursts(each(&self.bursts, |burst| burst.translate(game, nesting))?))
    }

    /// The projectiles that its bursts name.
    pub fn offspring(&self) -> Vec<Gd<Self>> {
        let mut all = Vec::new();
        let patterns = self.bursts.iter_shared().flatten().filter_map(|burst| burst.bind().pattern.clone());
        patterns.for_each(|pattern| pattern.bind().name_projectiles(&mut all));
        all
    }
}

resource! {
    /// A shape that hits whoever touches it: a blast, a pool, a whip, a beam, an aura.
    ThrongArea {
        /// How it is drawn, at the origin of its shape.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// Its shape. With none, a circle of radius 32.
        #[export]
        shape: Option<Gd<ThrongShape>>,
        /// Makes it a beam, in place of that shape.
        #[export]
        beam: Option<Gd<ThrongBeam>>,
        /// What each of its hits does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Area except [sprite] {}
}

impl ThrongArea {
    pub fn translate(&self, game: &mut Game) -> Result<Area> {
        let mut area = self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?);
        area.shape = if_set(&self.shape, ThrongShape::translate)?.unwrap_or(area.shape);
        let look = self.beam.as_ref().and_then(|beam| beam.bind().look.clone()).or_else(|| self.look.clone());
        Ok(area.sprite(game.sprite(&look)?).beam(if_set(&self.beam, |beam| beam.translate(game))?))
    }
}

resource! {
    /// What makes a `ThrongArea` a beam: a strip from its origin, the way that it points, as far as the first wall.
    ///
    /// The area's `delay` is the warning, its `lifetime` how long it hits, and its `spin` the sweep after the warning.
    ThrongBeam {
        /// What is stretched along it, in place of the area's look. The image points right.
        #[export]
        look: Option<Gd<ThrongLook>>,
        /// What its warning is drawn with. With none, it is its own look, thin and faint.
        #[export]
        warning_look: Option<Gd<ThrongLook>>,
    }
    mirrors Beam except [warning_sprite] {}
}

impl ThrongBeam {
    fn translate(&self, game: &mut Game) -> Result<Beam> {
        Ok(self.mirrored()?.warning_sprite(self.warning_look.as_ref().map(|look| game.id(look)).transpose()?))
    }
}
