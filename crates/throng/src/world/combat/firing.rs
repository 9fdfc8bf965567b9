//! Weapons going off.

use super::armory::{Mount, Rig};
use super::deployment::Counters;
use super::performance::Performance;
use super::view::View;
use super::{Draw, Reports, Work, World};
use crate::combat::time::{Instant, Tick, after, next_beat};
use crate::combat::{
    Areas, Attack, Budget, Command, Hit, Pointing, Projectiles, Seeker, Shot, SortedList, Source, Stage, WeaponId,
};
use crate::exec::Workers;
use crate::geometry::turn;
use crate::random::Random;
use crate::store::Handle;
use glam::Vec2;

/// Seconds between the looks at a weapon whose owner is asleep or dead.
const IDLE_SECONDS: f32 = 0.25;
/// Shots of one attack that are launched together.
const FAN: usize = 32;

/// Where the attacks of one step go.
pub(super) struct Volleys<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) projectiles: &'a mut Projectiles,
    pub(super) areas: &'a mut Areas,
    pub(super) performances: &'a mut SortedList<Performance>,
    pub(super) budget: &'a mut Budget,
    pub(super) now: Instant,
    pub(super) tick: Tick,
    hits: &'a mut Vec<Hit>,
    reports: &'a mut Reports,
    moment: Moment,
}

/// What firing reads of the world's settings and its clock.
#[derive(Clone, Copy)]
struct Moment {
    seed: u64,
    step: u64,
    step_seconds: f32,
    max_events: usize,
}

impl Volleys<'_> {
    pub(super) fn report(&mut self, attack: Attack) {
        self.reports.add(attack, self.moment.max_events);
    }

    /// So many attacks by the agent in row `id`, at `target` if that is still there. `state` is the one that makes them.
    fn fire(&mut self, weapon: WeaponId, rig: &Rig, (id, state): (u32, Option<u32>), target: Handle, times: u32) {
        let (moment, key) = (self.moment, target.to_bits() ^ u64::from(weapon.0).rotate_right(24));
        let mut random = Draw::Shots.random(moment.seed, [moment.step, self.view.handle(id).to_bits(), key]);
        (0..times).for_each(|_| self.attack(weapon, rig, (id, state), target, &mut random));
    }

    fn attack(
        &mut self,
        weapon: WeaponId,
        rig: &Rig,
        (id, state): (u32, Option<u32>),
        target: Handle,
        random: &mut Random,
    ) {
        let (view, moment, definition) = (self.view, self.moment, &rig.weapon);
        let (owner, from, target_id) = (view.handle(id), view.position(id), view.id_of(target));
        let to = target_id.map_or(from, |target| view.mark(target, from));
        let way = match (definition.pointing, target_id, &definition.projectile) {
            (Pointing::Random, ..) => random.direction().into(),
            (Pointing::Lead, Some(target), Some(projectile)) => {
                let motion = view.motion(target) - view.motion(id) * projectile.owner_velocity;
                projectile.lead(to - from, motion / moment.step_seconds, moment.step_seconds)
            }
            (Pointing::Facing, ..) => Vec2::ZERO,
            _ => to - from,
        };
        let (direction, data) = (way.try_normalize().unwrap_or_else(|| view.facing(id)), definition.data);

        let attack = Attack {
            attacker: owner,
            weapon,
            target,
            from: from.into(),
            to: to.into(),
            direction: direction.into(),
            data,
        };
        if definition.pattern.as_ref().is_some_and(|pattern| !self.begin(&attack, rig, pattern, state, random.bits())) {
            return;
        }
        self.report(attack);
        if let Some(damage) = definition.strike.as_ref().filter(|_| target_id.is_some()) {
            let (source, direction) = (Source::Strike(weapon), direction.into());
            self.hits.push(Hit {
                attacker: owner,
                source,
                data,
                direction,
                position: to.into(),
                ..Hit::new(target, damage.amount)
            });
        }
        if definition.pattern.is_none() {
            self.fan_out(rig, Shot::new(from, direction).owner(owner).target(target).data(data), random);
        }
    }

    /// Each pool counts what its cap refuses.
    fn fan_out(&mut self, rig: &Rig, shot: Shot, random: &mut Random) {
        let (weapon, mut directions) = (&rig.weapon, [[0.0; 2]; FAN]);
        for first in (0..weapon.shots).step_by(FAN) {
            let directions = &mut directions[..FAN.min((weapon.shots - first) as usize)];
            for (direction, place) in directions.iter_mut().zip(first..) {
                let angle = weapon.angle_of(place, random);
                *direction =
                    if angle == 0.0 { shot.direction } else { turn(angle).rotate(shot.direction.into()).into() };
            }
            if let Some(kind) = rig.own_projectile() {
                self.projectiles.launch_fan(kind, &shot, directions);
            }
            if let Some(kind) = rig.area.filter(|_| weapon.area.is_some()) {
                directions.iter().for_each(|&direction| _ = self.areas.cast(kind, shot.direction(direction)));
            }
        }
    }
}

/// Lists the places of the mounts whose time has come. It has no branch, since their beats cannot be predicted.
fn list_due(mounts: &[Mount], now: Instant, due: &mut Vec<(u32, u32)>) {
    let mut count = 0;
    due.resize(mounts.len(), (0, 0));
    for (mount, place) in mounts.iter().zip(0..) {
        due[count].0 = place;
        count += usize::from(mount.ready_at <= now);
    }
    due.truncate(count);
}

impl World {
    fn moment(&self) -> Moment {
        let settings = &self.state.settings;
        Moment {
            seed: settings.seed,
            step: self.state.steps,
            step_seconds: settings.step_seconds,
            max_events: settings.max_events,
        }
    }

    /// A weapon that is cooling down costs one comparison.
    pub(super) fn fire_weapons(&mut self, tick: Tick, workers: Workers<'_>) {
        let moment = self.moment();
        let (view, combat) = self.split_for_combat();
        let (armory, Work { ready, targeter, choices, hits, budget, .. }) = (combat.armory, &mut combat.work.0);
        let now = tick.advance(&mut armory.now);
        armory.sweep();
        *budget = Budget::of_a_step();
        let (projectiles, areas, reports, performances) =
            (combat.projectiles, combat.areas, combat.reports, &mut armory.performances);
        let mut volleys =
            Volleys { view: &view, projectiles, areas, performances, budget, now, tick, hits, reports, moment };
        volleys.go_on(&armory.rigs, combat.behaviors);
        let mounts = armory.mounts.settled_mut();
        list_due(mounts, now, ready);
        ready.retain_mut(|(place, row)| {
            let mount = &mut mounts[*place as usize];
            match view.fighter(mount.owner) {
                Some(id) => *row = id,
                None => mount.ready_at = after(now, IDLE_SECONDS),
            }
            mount.ready_at <= now && !view.is_stunned(*row)
        });
        if ready.is_empty() {
            return;
        }

        let seekers = (ready.len(), |seeker: usize| {
            let (place, id) = ready[seeker];
            let mount = &mounts[place as usize];
            let weapon = &armory.rigs[mount.weapon.index()].weapon;
            let aim = weapon.aim.priority(mount.priority.unwrap_or(weapon.aim.priority)).count(weapon.wanted_targets());
            let (aim, current) = match view.duties.command(mount.owner) {
                Command::Attack(victim) => (aim.sticky(true), victim),
                _ => (aim, mount.target),
            };
            let facing = if mount.minds_facing { view.facing(id) } else { Vec2::X };
            let seeker = Seeker::new(aim, view.position(id)).facing(facing).owner(mount.owner);
            Seeker { damage: weapon.threat(), ..seeker.current(current) }
        });
        let seed = Draw::Targets.random(moment.seed, [moment.step, 0, 0]).bits();
        targeter.choose_on(&view, seekers, Some(volleys.projectiles), seed, workers, choices);

        let mut choices = choices.as_slice();
        for (&(place, id), seeker) in ready.iter().zip(0..) {
            let targets;
            (targets, choices) = choices.split_at(choices.iter().take_while(|choice| choice.seeker == seeker).count());
            let mount = &mut mounts[place as usize];
            let rig = &armory.rigs[mount.weapon.index()];
            mount.target = targets.first().map_or(Handle::NONE, |choice| choice.target);
            if rig.weapon.needs_target() && targets.is_empty() {
                mount.ready_at = next_beat(mount.owner, now, rig.weapon.retry);
                continue;
            }
            let before = rig.weapon.is_lasting().then(|| Counters::of(volleys.projectiles, volleys.areas));
            let times;
            (times, mount.ready_at) = tick.repeats(mount.ready_at, now, rig.weapon.period());
            if targets.is_empty() {
                volleys.fire(mount.weapon, rig, (id, None), Handle::NONE, times);
            }
            targets.iter().for_each(|choice| volleys.fire(mount.weapon, rig, (id, None), choice.target, times));
            if let Some(before) = before {
                mount.deployment = before.deployment(volleys.projectiles, volleys.areas);
                if rig.weapon.pattern.is_some() {
                    mount.deployment.serial_count = u32::MAX;
                }
                armory.awaits_room |= mount.deployment.was_refused != [false; 2];
            }
        }
    }

    /// Carries out the attacks that were decided on before the agents moved.
    pub(super) fn fire_attacks_of_states(&mut self) {
        let (moment, state_weapons) = (self.moment(), std::mem::take(&mut self.state.combat.state_weapons));
        let (view, combat) = self.split_for_combat();
        let (projectiles, areas, reports) = (combat.projectiles, combat.areas, combat.reports);
        let Work { decisions, hits, budget, .. } = &mut combat.work.0;
        let (now, tick, performances) =
            (combat.armory.now, Tick::new(moment.step_seconds), &mut combat.armory.performances);
        let mut volleys =
            Volleys { view: &view, projectiles, areas, performances, budget, now, tick, hits, reports, moment };
        for (decision, times) in decisions.drain(..) {
            let weapon = state_weapons
                .get(decision.behavior.index())
                .and_then(|weapons| *weapons.get(decision.state as usize)?);
            if let (Some(weapon), Some(id)) = (weapon, view.fighter(decision.agent).filter(|&id| !view.is_stunned(id)))
            {
                volleys.fire(
                    weapon,
                    &combat.armory.rigs[weapon.index()],
                    (id, Some(decision.state)),
                    decision.target,
                    times,
                );
            }
        }
        volleys.projectiles.count_cut_short(volleys.budget);
        self.state.combat.state_weapons = state_weapons;
    }
}
