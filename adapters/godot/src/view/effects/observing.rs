//! Starts the effects of a step's events.

use super::lightning::MOST_BOLTS;
use super::{Extras, Lightning, MOST_PARTICLES, quota, spread};
use crate::convert::{Result, vector};
use crate::definitions::{ThrongKind, ThrongWeapon};
use crate::game::{Game, Role};
use godot::prelude::*;
use throng::clock::EffectsBudget;
use throng::combat::{Hit, ProjectileKind, Source, WeaponId};
use throng::draw::{Burst, LookId, Particles};
use throng::{Handle, KindId, Visibility};

/// Pixels round a view in which an event still shows.
const MARGIN: f32 = 32.0;
/// The most hits of a step that get particles, and the most deaths or endings of one kind.
const MOST_BURSTS: usize = 32;

/// A burst that is due, with its place and the way that the blow went.
type Puff = (Burst, Vector2, [f32; 2]);

impl Game {
    /// Call it after each step.
    pub fn show_events(&mut self) -> Result<()> {
        self.art.looks.observe(&self.world, &self.art.list);
        self.art.effects.advance(&self.world, 0.0)?;
        let effects = &mut self.art.effects;
        if effects.numbers.is_none() && effects.extras.is_empty() && effects.weapons.is_empty() {
            return Ok(());
        }
        let (mut numbers, mut bolts) = (effects.numbers.take(), std::mem::take(&mut effects.bolts));
        let hits = self.world.events().hits().iter().filter(|hit| self.is_seen(hit.position));
        let goal = self.links.iter().find(|link| Some(link.node) == self.goal && link.is_added);
        let goal = goal.map_or(Handle::NONE, |link| link.agent);
        let outcome = numbers.iter_mut().try_for_each(|numbers| numbers.show(hits.clone(), goal));

        let most = quota(bolts.len(), MOST_BOLTS);
        // Not a spread, so that chains stay whole.
        for (style, hit) in self.chained(hits.clone()).take(most) {
            bolts.chain(style, hit, self.world.position(hit.attacker).map(vector));
        }
        for (style, [from, to]) in spread(self.strikes().into_iter(), most) {
            bolts.strike(style, from, to);
        }
        let puffs = if self.art.effects.extras.is_empty() { Vec::new() } else { self.puffs(hits) };
        (self.art.effects.numbers, self.art.effects.bolts) = (numbers, bolts);
        outcome.and(self.emit(puffs))
    }

    fn is_seen(&self, position: [f32; 2]) -> bool {
        let (views, fog) = (&self.art.effects.views, self.art.effects.fog.and_then(|fog| self.world.fog(fog)));
        (views.is_empty() || views.iter().any(|view| view.grow(MARGIN).contains_point(vector(position))))
            && fog.is_none_or(|fog| fog.at(position) == Visibility::Visible)
    }

    fn extras(&self, look: LookId) -> Option<Extras> {
        self.art.effects.extras.get(&self.art.owner(look)?).copied()
    }

    fn extras_of_projectile(&self, kind: ProjectileKind) -> Option<Extras> {
        self.extras(self.art.look(self.world.projectiles().definition(kind)?.sprite)?)
    }

    fn extras_of_agent(&self, agent: Handle, kind: KindId) -> Option<Extras> {
        let style = self.art.looks.style(agent);
        let of_kind = || {
            let mut lineage = std::iter::successors(Some(kind), |kind| self.world.kinds().get(kind.0 as usize)?.parent);
            let own = |kind: KindId| self.registry.resource::<ThrongKind>(Role::Kind, kind.0)?.bind().look.clone();
            self.art.effects.extras.get(&lineage.find_map(own)?.instance_id()).copied()
        };
        style.look.map_or_else(of_kind, |look| self.extras(look)).filter(|_| !style.hidden)
    }

    fn chained<'a>(&self, hits: impl Iterator<Item = &'a Hit>) -> impl Iterator<Item = (Lightning, &'a Hit)> {
        let has_any = self.art.effects.extras.values().any(|extras| extras.lightning.is_some());
        let mut known = Vec::new();
        hits.take(if has_any { usize::MAX } else { 0 }).filter_map(move |hit| {
            let Source::Projectile(kind) = hit.source else { return None };
            Some((remembered(&mut known, kind, || self.extras_of_projectile(kind)?.lightning)?, hit))
        })
    }

    fn strikes(&self) -> Vec<(Lightning, [Vector2; 2])> {
        let attacks = if self.art.effects.weapons.is_empty() { &[] } else { self.world.events().attacks() };
        let mut known = Vec::new();
        let strikes = attacks.iter().filter(|attack| attack.target != Handle::NONE).filter_map(|attack| {
            let style = remembered(&mut known, attack.weapon, || self.lightning_of(attack.weapon))?;
            (self.is_seen(attack.to) || self.is_seen(attack.from))
                .then(|| (style, [attack.from, attack.to].map(vector)))
        });
        strikes.collect()
    }

    /// The attack of a state has no Resource in the registry, and takes the behaviour's aim. It is known by the rest.
    fn lightning_of(&self, id: WeaponId) -> Option<Lightning> {
        let (weapon, mut all) = (self.world.weapon(id)?, self.art.effects.weapons.iter());
        let found = match self.registry.resource::<ThrongWeapon>(Role::Weapon, id.0) {
            Some(resource) => all.find(|(own, ..)| *own == resource.instance_id()),
            None => all.find(|(_, made, _)| made.clone().aim(weapon.aim) == *weapon),
        };
        found.map(|&(.., lightning)| lightning)
    }

    /// Deaths come first. Each kind has its own share of them, so that a boss's is not lost among a horde's.
    fn puffs<'a>(&self, hits: impl Iterator<Item = &'a Hit> + Clone) -> Vec<Puff> {
        let (events, mut puffs) = (self.world.events(), Vec::new());
        let mut add = |extras: Option<Extras>, pick: fn(&Extras) -> Option<Burst>, position, direction| {
            puffs.extend(extras.and_then(|it| Some((pick(&it)?, vector(position) + it.offset, direction))));
        };
        let deaths = events.deaths().iter().filter(|death| self.is_seen(death.position));
        for death in fairly(deaths, |death| death.kind.0) {
            let killer = self.world.position(death.killer).unwrap_or(death.position);
            let away = (vector(death.position) - vector(killer)).to_array();
            add(self.extras_of_agent(death.agent, death.kind), |it| it.death_burst, death.position, away);
        }
        for ending in fairly(events.endings().iter().filter(|it| self.is_seen(it.position)), |it| it.kind.0) {
            add(self.extras_of_projectile(ending.kind), |it| it.death_burst, ending.position, [0.0; 2]);
        }
        for hit in spread(hits, MOST_BURSTS) {
            let of_the_dead = || events.deaths().iter().find(|death| death.agent == hit.victim).map(|death| death.kind);
            let kind = self.world.agent(hit.victim).map(|victim| victim.kind).or_else(of_the_dead);
            let of_weapon = match hit.source {
                Source::Projectile(kind) => self.extras_of_projectile(kind),
                Source::Area(kind) => {
                    self.world.areas().definition(kind).and_then(|area| self.extras(self.art.look(area.sprite)?))
                }
                _ => None,
            };
            for extras in [kind.and_then(|kind| self.extras_of_agent(hit.victim, kind)), of_weapon] {
                add(extras, |it| it.hit_burst, hit.position, hit.direction);
            }
        }
        puffs
    }

    fn emit(&mut self, puffs: Vec<Puff>) -> Result<()> {
        let particles = match &mut self.art.effects.particles {
            _ if puffs.is_empty() => return Ok(()),
            Some(particles) => particles,
            none => none.insert(Particles::new(MOST_PARTICLES)?),
        };
        let end = particles.len() + quota(particles.len(), MOST_PARTICLES);
        for (burst, position, blow) in puffs {
            if particles.len() >= end {
                break;
            }
            let burst = if burst.direction == [0.0; 2] { burst.direction(blow) } else { burst };
            particles.emit(&burst, position.to_array(), &mut EffectsBudget::default())?;
        }
        Ok(())
    }
}

/// A spread of each kind's events, the rarest kind's first.
fn fairly<T>(all: impl Iterator<Item = T> + Clone, kind_of: impl Fn(&T) -> u32) -> Vec<T> {
    // By kind: how many there are, and how many have been passed.
    let mut counts = Vec::<[usize; 2]>::new();
    for kind in all.clone().map(|event| kind_of(&event) as usize) {
        counts.resize(counts.len().max(kind + 1), [0; 2]);
        counts[kind][0] += 1;
    }
    let mut taken = Vec::from_iter(all.filter(|event| {
        let [count, passed] = &mut counts[kind_of(event) as usize];
        std::mem::replace(passed, *passed + 1).is_multiple_of(count.div_ceil(MOST_BURSTS))
    }));
    taken.sort_by_key(|event| counts[kind_of(event) as usize][0]);
    taken
}

/// What `find` gave for a key, of which a step has few.
fn remembered<K: PartialEq, T: Copy>(known: &mut Vec<(K, T)>, key: K, find: impl FnOnce() -> T) -> T {
    known.iter().find(|(own, _)| *own == key).map(|&(_, found)| found).unwrap_or_else(|| {
        let found = find();
        known.push((key, found));
        found
    })
}
