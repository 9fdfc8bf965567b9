//! A hit landing on its victim.

use super::Healths;
use super::life::vitals_at;
use crate::Error;
use crate::combat::time::after;
use crate::combat::{Damage, Effect, Hit};
use crate::error::{check_point, check_range};
use crate::store::Handle;
use glam::Vec2;

impl Healths {
    /// Lands a hit whose amount is `hit.damage` and whose type, criticals and effects are those of `damage`, and
    /// writes the outcome into it. False if the victim is dead, invulnerable or not enrolled.
    ///
    /// # Errors
    /// The hit's damage or direction, or a value of `damage`, is out of range.
    pub fn take(&mut self, hit: &mut Hit, damage: &Damage) -> Result<bool, Error> {
        check_range("a hit's damage", hit.damage)?;
        check_point("a hit's direction", hit.direction)?;
        damage.check()?;
        hit.direction = Vec2::from(hit.direction).normalize_or_zero().into();
        Ok(self.land(hit, damage, || None))
    }

    /// `back` gives the way back along the victim's route, if it has one.
    #[inline]
    pub(crate) fn land(&mut self, hit: &mut Hit, damage: &Damage, back: impl Fn() -> Option<Vec2>) -> bool {
        let now = self.now;
        if self.life(hit.victim).is_none_or(|life| life.is_dead() || life.safe_until > now) {
            return false;
        }
        hit.critical = damage.critical_chance > 0.0 && self.random.unit() < damage.critical_chance;
        let offered = if hit.critical { hit.damage * damage.critical_multiplier } else { hit.damage };
        self.edit(hit.victim, |life, vitals| {
            hit.damage = vitals.soften(offered.min(f32::MAX), damage.damage_type, damage.ignores_armor);
            hit.fatal = hit.damage > 0.0 && life.wound(hit.damage, vitals, now);
            if hit.damage > 0.0 {
                life.safe_until = after(now, vitals.invulnerability);
            }
        });
        if !hit.fatal {
            self.leave_effects(hit, &damage.effects, back);
        }
        true
    }

    /// The effects alone, which invulnerability does not stop.
    #[inline]
    pub(crate) fn leave_effects(&mut self, hit: &Hit, effects: &[Effect], back: impl Fn() -> Option<Vec2>) {
        let Some(life) = self.life(hit.victim).filter(|life| !life.is_dead()) else { return };
        let immunities = vitals_at(&self.definitions, life.vitals).immunities;
        for effect in effects.iter().filter(|effect| !effect.statuses().matches(immunities)) {
            if effect.chance >= 1.0 || self.random.unit() < effect.chance {
                let back = if effect.backward { back() } else { None };
                self.afflict(effect, hit, back.unwrap_or(hit.direction.into()));
            }
        }
    }

    /// What `amount` of `damage` would take off an agent, criticals aside.
    pub(in crate::combat) fn foresee(&self, agent: Handle, amount: f32, damage: &Damage) -> f32 {
        self.vitals(agent).map_or(amount, |vitals| vitals.soften(amount, damage.damage_type, damage.ignores_armor))
    }
}
