//! The patterns that weapons are playing.

use super::armory::Rig;
use super::firing::Volleys;
use super::performance::Performance;
use crate::combat::time::{NEVER, after};
use crate::combat::{Attack, Behaviors, Emitter, Launch, Pattern, Playback, Pointing, Shot, SortedList, Stage};
use crate::geometry::turn;
use crate::random::Random;

impl Volleys<'_> {
    /// Starts the pattern of a weapon that attacks, and tells whether it did. An endless one that plays already goes on.
    pub(super) fn begin(
        &mut self,
        attack: &Attack,
        rig: &Rig,
        pattern: &Pattern,
        state: Option<u32>,
        seed: u64,
    ) -> bool {
        let Attack { attacker: owner, weapon, target, direction, .. } = *attack;
        let (now, duration, mut goes_on) = (self.now, pattern.duration(), false);
        let lapses_at = match duration {
            NEVER => after(now, rig.weapon.period().max(rig.weapon.retry)).saturating_add(2 * self.tick.micros),
            _ => NEVER,
        };
        self.performances.edit(owner, |old| {
            if old.weapon == weapon {
                // Of several targets, a pattern that takes time has only the first.
                goes_on = old.began_at == now || duration == NEVER && old.lapses_at != NEVER;
                old.target = if old.lapses_at < lapses_at { target } else { old.target };
                (old.lapses_at, old.is_over) = (lapses_at, !goes_on);
            }
        });
        if goes_on {
            return false;
        }
        let playback = Playback::new(seed, 0);
        let mut new =
            Performance { owner, weapon, target, direction, state, began_at: now, lapses_at, playback, is_over: false };
        self.perform(&mut new, rig, pattern);
        if !new.is_over {
            self.performances.insert(new);
        }
        true
    }

    /// Sends the volleys that fall in the step to come. Each step in which a weapon sends any is told as an attack.
    pub(super) fn go_on(&mut self, rigs: &[Rig], behaviors: &Behaviors) {
        let mut performances = std::mem::take::<SortedList<_>>(self.performances);
        for performance in performances.iter_mut() {
            let (rig, owner) = (&rigs[performance.weapon.index()], performance.owner);
            let is_in_state =
                || performance.state.is_none_or(|own| behaviors.state(owner).map(|now| now.1) == Some(own));
            let may_go_on = performance.lapses_at > self.now && self.view.fighter(owner).is_some() && is_in_state();
            let Some(pattern) = rig.weapon.pattern.as_ref().filter(|_| may_go_on) else {
                performance.is_over = true;
                continue;
            };
            if let Some(attack) = self.perform(performance, rig, pattern) {
                self.report(attack);
            }
        }
        performances.settle();
        *self.performances = performances;
    }

    /// `None` if it sent nothing. The stunned lose their volleys.
    fn perform(&mut self, performance: &mut Performance, rig: &Rig, pattern: &Pattern) -> Option<Attack> {
        let micros = self.tick.micros;
        let id = performance.playback.is_due(micros).then(|| self.view.id_of(performance.owner)).flatten();
        let attack = id.filter(|&id| !self.view.is_stunned(id)).and_then(|id| self.send(performance, rig, pattern, id));
        performance.playback.pass(pattern, micros);
        performance.is_over = performance.playback.is_over();
        attack
    }

    fn send(&mut self, performance: &mut Performance, rig: &Rig, pattern: &Pattern, id: u32) -> Option<Attack> {
        let Performance { owner, target, playback, .. } = performance;
        let (weapon, origin, mut has_sent) = (&rig.weapon, self.view.position(id), false);
        let direction =
            if weapon.pointing == Pointing::Facing { self.view.facing(id) } else { performance.direction.into() };
        let mark = self.view.fighter(*target).map(|target| self.view.mark(target, origin));
        let shot = Shot::default().owner(*owner).target(*target).data(weapon.data);
        let mut launch = |launch: Launch| {
            has_sent = true;
            let kind = match launch.projectile {
                Some(place) => rig.named.get(place).copied(),
                None => rig.own_projectile(),
            };
            kind.into_iter().for_each(|kind| _ = self.projectiles.launch_from_pattern(kind, &shot, &launch));
            if let Some(kind) = rig.area.filter(|_| weapon.area.is_some() && launch.projectile.is_none()) {
                _ = self.areas.cast(kind, shot.from(launch.from.origin).direction(launch.from.direction));
            }
        };
        let mut random = Random::new(playback.seed);
        for place in 0..weapon.shots {
            let angle = weapon.angle_of(place, &mut random);
            let from = Emitter { origin, direction: turn(angle).rotate(direction), speed: 1.0, seed: random.bits() };
            playback.play(pattern, self.tick.micros, (from, mark), self.budget, &mut launch);
        }
        let (from, to, direction) = (origin.into(), mark.unwrap_or(origin).into(), direction.into());
        let (attacker, target, data) = (*owner, *target, weapon.data);
        has_sent.then_some(Attack { attacker, weapon: performance.weapon, target, from, to, direction, data })
    }
}
