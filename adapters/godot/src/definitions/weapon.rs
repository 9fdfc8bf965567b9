use super::shape::ThrongShape;
use super::{
    Mirror, Nesting, ThrongArea, ThrongDamage, ThrongLightning, ThrongPattern, ThrongProjectile, if_set, made,
};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::Shape;
use throng::combat::{Aim, Weapon};

resource! {
    /// Something that attacks by itself for each agent that carries it, with any of a projectile, an area and a strike.
    ///
    /// To upgrade it for all who carry it, change it.
    ThrongWeapon {
        /// How it chooses targets. Its projectiles and areas hit these layers unless they name their own.
        #[export]
        aim: Option<Gd<ThrongAim>>,
        /// What it launches.
        #[export]
        projectile: Option<Gd<ThrongProjectile>>,
        /// What it casts.
        #[export]
        area: Option<Gd<ThrongArea>>,
        /// Volleys and waits that it plays in place of each shot. The cooldown then starts as the pattern ends. An endless
        /// one plays for as long as the weapon could attack.
        #[export]
        pattern: Option<Gd<ThrongPattern>>,
        /// What it does to each target at once, as a sword does.
        #[export]
        strike: Option<Gd<ThrongDamage>>,
        /// A line to each target as it goes off, which shows a `strike` as lightning or as a beam.
        #[export]
        lightning: Option<Gd<ThrongLightning>>,
    }
    mirrors Weapon {
        cooldown,
        pointing,
        retry,
        shots,
    }
}

impl ThrongWeapon {
    pub fn translate(&self, game: &mut Game) -> Result<Weapon> {
        let aim = self.aim.clone().unwrap_or_else(ThrongAim::new_gd).bind().translate()?;
        let weapon = self
            .mirrored()?
            .aim(aim)
            .projectile(if_set(&self.projectile, |projectile| projectile.translate(game))?)
            .area(if_set(&self.area, |area| area.translate(game))?)
            .pattern(if_set(&self.pattern, |pattern| pattern.translate(game, &mut Nesting::default()))?)
            .strike(if_set(&self.strike, ThrongDamage::translate)?);
        let lightning = if_set(&self.lightning, |lightning| lightning.translate(&mut game.art))?;
        game.art.effects.set_lightning(self.base().instance_id(), &weapon, lightning);
        Ok(weapon)
    }

    /// Its own projectile, and then those that its pattern names.
    pub fn projectiles(&self) -> Vec<Gd<ThrongProjectile>> {
        let mut all = Vec::from_iter(self.projectile.clone());
        self.pattern.iter().for_each(|pattern| pattern.bind().name_projectiles(&mut all));
        all
    }
}

resource! {
    /// How targets are chosen. Ties go to the earliest spawned.
    ThrongAim {
        /// How far it reaches, from its owner's centre to the target's rim.
        #[export]
        #[init(val = f32::INFINITY)]
        range: f32,
        /// In place of `range`, such as a cone.
        #[export]
        shape: Option<Gd<ThrongShape>>,
    }
    mirrors Aim {
        layers,
        priority,
        count,
        sticky,
        line_of_sight,
        skips_doomed,
        cluster_radius,
        #[export_group(name = "Statuses")]
        with,
    }
}

#[godot_api(secondary)]
impl ThrongAim {
    /// The nearest agent on `layers` within `range`.
    #[func]
    fn within(range: f32, layers: i64) -> Gd<Self> {
        made(|aim: &mut Self| (aim.range, aim.layers) = (range, layers))
    }
}

impl ThrongAim {
    pub fn translate(&self) -> Result<Aim> {
        let shape = if_set(&self.shape, ThrongShape::translate)?.unwrap_or(Shape::circle([0.0; 2], self.range));
        Ok(self.mirrored()?.shape(shape))
    }
}
