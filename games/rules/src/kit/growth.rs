use serde::Deserialize;
use throng::Shape;
use throng::combat::Weapon;

/// What each level adds to a weapon.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Growth {
    /// A share of its first damage.
    pub(crate) damage: f32,
    /// A share of its first rate of fire.
    pub(crate) haste: f32,
    /// A share of its first splash, or of the radius of its area, which must then be a circle.
    size: f32,
    /// These three add up in fractions, and count once whole.
    shots: f32,
    pierce: f32,
    chains: f32,
}

impl Growth {
    pub(crate) fn apply(self, weapon: &Weapon, levels: u32) -> Weapon {
        let times = |share: f32| 1.0 + share * levels as f32;
        let more = |count: u32, each: f32| count.saturating_add((each * levels as f32) as u32);
        let mut weapon = weapon.clone();
        weapon.cooldown /= times(self.haste);
        weapon.shots = more(weapon.shots, self.shots);
        if let Some(shot) = &mut weapon.projectile {
            shot.damage.amount *= times(self.damage);
            shot.splash *= times(self.size);
            (shot.pierce, shot.chains) = (more(shot.pierce, self.pierce), more(shot.chains, self.chains));
        }
        if let Some(area) = &mut weapon.area {
            area.damage.amount *= times(self.damage);
            if let Some([_, [radius, _]]) = area.shape.bounds().filter(|_| self.size > 0.0) {
                area.shape = Shape::circle([0.0; 2], radius * times(self.size));
            }
        }
        if let Some(strike) = &mut weapon.strike {
            strike.amount *= times(self.damage);
        }
        let orbits = weapon.projectile.as_ref().is_some_and(|shot| shot.orbit > 0.0);
        if orbits { weapon.clone().all_round(weapon.shots) } else { weapon }
    }
}
