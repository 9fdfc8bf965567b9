use super::mirror::status_menu;
use super::shape::ThrongShape;
use super::{Choice, Mirror, ThrongArea, ThrongDamage, ThrongProjectile, if_set, made};
use crate::convert::Result;
use crate::game::Game;
use godot::prelude::*;
use throng::Shape;
use throng::combat::{Aim, Pointing, Priority, Weapon};

definition! {
    /// Something that attacks by itself for each agent that carries it, with any of a projectile, an area and a strike.
    ///
    /// To upgrade it, change it and pass it to `ThrongWorld2D.define`.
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
        /// What it does to each target at once, as a sword does.
        #[export]
        strike: Option<Gd<ThrongDamage>>,
    }
    mirrors Weapon {
        /// Seconds from one attack to the next. With `INF` it attacks once, which suits an aura.
        cooldown: f32,
        /// Which way it points, and so whether it waits for a target.
        #[var(hint = ENUM, hint_string = Pointing::menu())]
        pointing: i64,
        /// Seconds until it looks again after finding no target.
        retry: f32,
        /// How many projectiles and areas it sends for each target.
        shots: i64,
        /// Radians between neighbouring shots.
        spread: f32 [range = (0.0, 360.0, radians_as_degrees)],
        /// The most, in radians, that each shot strays by chance.
        scatter: f32 [range = (0.0, 180.0, radians_as_degrees)],
        /// The game's own number, which its attacks and hits carry.
        data: i64,
    }
}

choices!(ThrongWeapon, Pointing {
    /// At each of its targets.
    POINTING_TARGET = 0 => Pointing::Target,
    /// At where each target will be when a projectile gets there.
    POINTING_LEAD = 1 => Pointing::Lead,
    /// The way its owner faces, whenever it is ready.
    POINTING_FACING = 2 => Pointing::Facing,
    /// Any way, whenever it is ready.
    POINTING_RANDOM = 3 => Pointing::Random,
});

impl ThrongWeapon {
    pub fn translate(&self, game: &mut Game) -> Result<Weapon> {
        let aim = self.aim.clone().unwrap_or_else(ThrongAim::new_gd).bind().translate()?;
        Ok(self
            .mirrored()?
            .aim(aim)
            .projectile(if_set(&self.projectile, |projectile| projectile.translate(game))?)
            .area(if_set(&self.area, |area| area.translate(game))?)
            .strike(if_set(&self.strike, ThrongDamage::translate)?))
    }
}

definition! {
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
        /// The layers of its targets.
        layers: i64 [flags_2d_physics],
        /// Which is the best.
        #[var(hint = ENUM, hint_string = Priority::menu())]
        priority: i64,
        /// How many it takes, best first.
        count: i64,
        /// Whether it keeps its last target for as long as that passes every test.
        sticky: bool,
        /// Only agents that no wall hides.
        line_of_sight: bool,
        /// Passes over agents that the shots already meant for them will kill.
        skips_doomed: bool,
        /// About how far round an agent `PRIORITY_DENSEST` counts.
        cluster_radius: f32,
        /// If not 0, only agents with one of these statuses.
        #[export_group(name = "Statuses")]
        #[var(hint = FLAGS, hint_string = status_menu())]
        with: i64,
        /// Only agents with none of these statuses.
        #[var(hint = FLAGS, hint_string = status_menu())]
        without: i64,
    }
}

choices!(ThrongAim, Priority {
    /// The one whose rim is nearest.
    PRIORITY_NEAREST = 0 => Priority::Nearest,
    /// The one whose rim is farthest.
    PRIORITY_FARTHEST = 1 => Priority::Farthest,
    /// The one with the least distance left to go.
    PRIORITY_FIRST = 2 => Priority::First,
    /// The one with the most distance left to go.
    PRIORITY_LAST = 3 => Priority::Last,
    /// The one with the most health.
    PRIORITY_STRONGEST = 4 => Priority::Strongest,
    /// The one with the least health.
    PRIORITY_WEAKEST = 5 => Priority::Weakest,
    /// The one with the most other targets about it.
    PRIORITY_DENSEST = 6 => Priority::Densest,
    /// Any, with equal chances.
    PRIORITY_RANDOM = 7 => Priority::Random,
});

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
