//! Effects taking hold, running and ending.

use super::Healths;
use super::afflicted::{Afflicted, Affliction};
use crate::Error;
use crate::combat::time::{Tick, after, between, micros};
use crate::combat::{Effect, EffectKind, Hit, Source, Statuses};
use crate::store::Handle;
use glam::Vec2;

/// The most that effects may multiply a speed by.
pub(super) const MAX_PACE: f32 = 1000.0;

impl Healths {
    /// The statuses of the effects on an agent.
    #[inline]
    pub fn statuses(&self, agent: Handle) -> Statuses {
        self.lives.record(agent).map_or(Statuses::NONE, |life| life.statuses)
    }

    /// Whether any agent has one of these statuses.
    pub(crate) fn shows_any(&self, statuses: Statuses) -> bool {
        self.groups.iter().any(|group| group.statuses.matches(statuses) && !group.members.is_empty())
    }

    /// Whether the agent that is enrolled in a slot has one of these statuses. It reads far less than its life.
    #[inline]
    pub(crate) fn slot_shows(&self, slot: u32, statuses: Statuses) -> bool {
        let holds = |group: &Afflicted| group.places.get(slot as usize).is_some_and(|&place| place != 0);
        self.groups.iter().any(|group| group.statuses.matches(statuses) && holds(group))
    }

    /// What to multiply an agent's speed by: 0 when stunned or dead, under 1 when slowed.
    #[inline]
    pub fn pace(&self, agent: Handle) -> f32 {
        self.lives.record(agent).map_or(1.0, |life| if life.is_dead() { 0.0 } else { life.pace })
    }

    /// Ends the effects on an agent that show any of `statuses`.
    pub fn cure(&mut self, agent: Handle, statuses: Statuses) {
        if !self.statuses(agent).matches(statuses) {
            return;
        }
        for group in self.groups.iter_mut().filter(|group| group.statuses.matches(statuses)) {
            if let Some(place) = group.place_of(agent) {
                group.remove(place);
            }
        }
        self.sum_up(agent);
    }

    /// Visits each agent that is being knocked back, with how far the coming step of `seconds` shoves it at mass 1.
    /// Call it once before each [`step`](Self::step), divide by the mass, and slide the agent along the walls.
    ///
    /// ```
    /// use throng::combat::{Effect, Healths, Hit, Vitals, handle_of};
    ///
    /// let (mut healths, bat) = (Healths::default(), handle_of(0));
    /// let frail = healths.define(Vitals::new(10.0))?;
    /// healths.enroll(bat, frail)?;
    /// let mut blow = Hit::new(bat, 0.0);
    /// blow.direction = [1.0, 0.0];
    /// healths.take(&mut blow, &Effect::knockback(30.0).into())?;
    ///
    /// let mut x = 0.0;
    /// for _ in 0..20 {
    ///     healths.shoves(1.0 / 60.0, |_, shove| x += shove[0])?;
    ///     healths.step(1.0 / 60.0, &mut Vec::new())?;
    /// }
    /// assert!((x - 30.0).abs() < 0.001);
    /// # Ok::<(), throng::Error>(())
    /// ```
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn shoves(&mut self, seconds: f32, mut visit: impl FnMut(Handle, [f32; 2])) -> Result<(), Error> {
        self.shove_for(Tick::checked(seconds)?, |agent, shove, _| visit(agent, shove.into()));
        Ok(())
    }

    /// `visit` is also told whether the knockback is `backward`.
    pub(crate) fn shove_for(&mut self, tick: Tick, mut visit: impl FnMut(Handle, Vec2, bool)) {
        let knocked = self.groups.iter_mut().filter(|group| group.kind == EffectKind::Knockback);
        for member in knocked.flat_map(|group| &mut group.members) {
            let micros_left = member.until.saturating_sub(self.now);
            let share = if micros_left > tick.micros { tick.micros as f32 / micros_left as f32 } else { 1.0 };
            let left = Vec2::from(member.shove);
            member.shove = (left - left * share).into();
            visit(member.agent, left * share, member.is_backward);
        }
    }

    /// Lets `seconds` pass: deals the doses that are due, adding those of damage to `hits`, and ends effects.
    /// These hits have been taken already, and have no position.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(&mut self, seconds: f32, hits: &mut Vec<Hit>) -> Result<(), Error> {
        self.advance(Tick::checked(seconds)?, hits);
        Ok(())
    }

    pub(crate) fn advance(&mut self, tick: Tick, hits: &mut Vec<Hit>) {
        let now = tick.advance(&mut self.now);
        for group in 0..self.groups.len() {
            // Backward, so that the member which fills a gap has had its turn.
            let mut end = self.groups[group].due.len();
            while let Some(place) = self.groups[group].due[..end].iter().rposition(|&due| due <= now) {
                end = place;
                if self.groups[group].has_doses() {
                    self.dose(group, place, hits);
                }
                let Affliction { agent, until, .. } = self.groups[group].members[place];
                if until <= now {
                    self.groups[group].remove(place);
                    self.sum_up(agent);
                } else {
                    self.groups[group].schedule(place);
                }
            }
        }
    }

    fn dose(&mut self, group: usize, place: usize, hits: &mut Vec<Hit>) {
        let (now, kind) = (self.now, self.groups[group].kind);
        let member = &mut self.groups[group].members[place];
        let on_the_beat = now.saturating_sub(member.dosed_at) < micros(member.interval).saturating_mul(2);
        let beat = if on_the_beat { after(member.dosed_at, member.interval).min(now) } else { now };
        let dosed_to = if member.until <= now { member.until } else { beat };
        let amount = member.strength * between(member.dosed_at, dosed_to);
        member.dosed_at = dosed_to;
        let Affliction { agent, attacker, data, damage_type, .. } = *member;
        if kind == EffectKind::Regeneration {
            return self.restore(agent, amount);
        }
        self.edit_living(agent, |life, vitals| {
            let damage = vitals.soften(amount, damage_type, true);
            if damage > 0.0 {
                let fatal = life.wound(damage, vitals, now);
                hits.push(Hit { attacker, data, fatal, source: Source::Effect, ..Hit::new(agent, damage) });
            }
        });
    }

    /// The victim must be enrolled.
    #[inline]
    pub(super) fn afflict(&mut self, effect: &Effect, hit: &Hit, direction: Vec2) {
        let statuses = effect.statuses();
        let group = self.groups.iter().position(|group| group.statuses == statuses).unwrap_or_else(|| {
            let mut group = Afflicted::new(effect);
            group.reserve(self.reserved.0);
            self.groups.push(group);
            self.groups.len() - 1
        });
        self.groups[group].add(Affliction::new(effect, hit, direction, self.now), effect);
        let pace = self.edit(hit.victim, |life, _| {
            life.statuses = life.statuses | statuses;
            life.pace
        });
        if effect.kind == EffectKind::Slow || effect.kind == EffectKind::Stun && pace != Some(0.0) {
            self.sum_up(hit.victim);
        }
    }

    /// Works out an enrolled agent's statuses and pace from its effects.
    fn sum_up(&mut self, agent: Handle) {
        let (mut statuses, mut pace) = (Statuses::NONE, 1.0_f32);
        for group in &self.groups {
            let Some(place) = group.place_of(agent) else { continue };
            statuses = statuses | group.statuses;
            let kept = match group.kind {
                EffectKind::Stun => 0.0,
                EffectKind::Slow => 1.0 - group.members[place].strength,
                _ => 1.0,
            };
            pace = if kept > 0.0 { (pace * kept).min(MAX_PACE) } else { 0.0 };
        }
        let old_pace = self.edit(agent, |life, _| {
            life.statuses = statuses;
            std::mem::replace(&mut life.pace, pace)
        });
        if old_pace != Some(pace) && self.notes_paces {
            self.repaced.0.push(agent);
        }
    }
}
