use super::{Mirror, ThrongProjectile, each, if_set, made, title};
use crate::convert::{Result, refuse, required};
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Pattern, ProjectileBurst};

/// Far over the library's limits, which it checks only once a pattern has been translated whole.
const MOST_LEVELS: usize = 32;
const MOST_PATTERNS: usize = 4096;

/// Where a translation is. Patterns, projectiles and bursts hold each other, and every circle of them has a pattern.
#[derive(Default)]
pub struct Nesting {
    path: Vec<InstanceId>,
    patterns: usize,
}

resource! {
    /// Volleys and waits: a spiral, a flower, a wall with a gap. A `ThrongWeapon` or a `ThrongProjectileBurst` plays it.
    ///
    /// It sends a volley and waits, so many times. One with parts plays those in place of each shot.
    ThrongPattern {
        /// What it and its parts launch, in place of the projectile of the weapon or of the pattern round it.
        #[export]
        projectile: Option<Gd<ThrongProjectile>>,
        /// The patterns that it plays in place of each shot, one after another.
        #[export]
        parts: Array<Option<Gd<ThrongPattern>>>,
    }
    mirrors Pattern {
        together,
        difficulty,
        #[export_group(name = "Volley")]
        shots,
        ring,
        spread,
        spacing,
        radius,
        gap,
        #[export_group(name = "Time")]
        delay,
        wait,
        repeats,
        endless,
        #[export_group(name = "Direction")]
        toward,
        angle,
        turn,
        turn_gain,
        sweep,
        sweep_volleys,
        #[export_group(name = "Speed")]
        speed,
        speed_gain,
        speed_spread,
        petals,
        petal_depth,
        #[export_group(name = "Origin")]
        offset,
        drift,
        #[export_group(name = "Chance")]
        scatter,
    }
}

#[godot_api(secondary)]
impl ThrongPattern {
    /// One volley round a whole turn.
    #[func]
    fn circle(shots: i64) -> Gd<Self> {
        made(|pattern: &mut Self| (pattern.shots, pattern.ring) = (shots, true))
    }

    /// One volley, with `spread` radians between neighbouring shots.
    #[func]
    fn fan(shots: i64, spread: f32) -> Gd<Self> {
        made(|pattern: &mut Self| (pattern.shots, pattern.spread) = (shots, spread))
    }
}

impl ThrongPattern {
    pub fn translate(&self, game: &mut Game, nesting: &mut Nesting) -> Result<Pattern> {
        let own = self.base().instance_id();
        if nesting.path.contains(&own) {
            return refuse(format!("the {} holds itself, by its parts or its projectile", title(&self.base())));
        } else if nesting.path.len() == MOST_LEVELS {
            return refuse("patterns and bursts nest too deep");
        } else if nesting.patterns == MOST_PATTERNS {
            return refuse("a pattern has too many parts in all");
        }
        nesting.path.push(own);
        nesting.patterns += 1;
        let projectile = if_set(&self.projectile, |projectile| projectile.translate_within(game, nesting))?;
        let parts = each(&self.parts, |part| part.translate(game, nesting))?;
        nesting.path.pop();
        Ok(self.mirrored()?.projectile(projectile).parts(parts))
    }

    /// Adds the projectiles that it names, in the library's order: its own, and then those of each part.
    pub fn name_projectiles(&self, into: &mut Vec<Gd<ThrongProjectile>>) {
        into.extend(self.projectile.clone());
        let mut due = Vec::from_iter(self.parts.iter_shared().flatten());
        due.reverse();
        // An edit that was refused may have made a circle.
        for _ in 0..MOST_PATTERNS {
            let Some(part) = due.pop() else { return };
            into.extend(part.bind().projectile.clone());
            due.extend(Vec::from_iter(part.bind().parts.iter_shared().flatten()).into_iter().rev());
        }
    }
}

resource! {
    /// A pattern that a projectile plays from where it is, and the way that it flies: at its end, on a hit or on a timer.
    ///
    /// The shots have its owner, target, power and data. For particles, see `ThrongBurst`.
    ThrongProjectileBurst {
        /// What it launches. The pattern must name its projectile.
        #[export]
        pub pattern: Option<Gd<ThrongPattern>>,
    }
    mirrors ProjectileBurst {}
}

impl ThrongProjectileBurst {
    pub fn translate(&self, game: &mut Game, nesting: &mut Nesting) -> Result<ProjectileBurst> {
        let pattern = if_set(&self.pattern, |pattern| pattern.translate(game, nesting))?;
        Ok(self.mirrored()?.pattern(required(pattern, "a burst's pattern")?))
    }
}

resource! {
    /// A change in a projectile's flight. Its acceleration, turn and homing replace those before it.
    ThrongManeuver {}
    mirrors Maneuver {}
}
