//! Experience, and the upgrades that it buys. In co-op the heroes share both.

use super::arena::Arena;
use super::data::{Boon, Data};
use crate::Error;
use crate::kit::{Growth, kind_named};
use serde::{Deserialize, Serialize};
use throng::combat::{Magnet, WeaponId};

const OFFERS: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hero {
    pub(super) level: u64,
    /// Towards the next level.
    pub(super) experience: u64,
    pub(super) kills: u64,
    /// By upgrade, like `weapons`.
    pub(super) ranks: Vec<u32>,
    weapons: Vec<Option<WeaponId>>,
    /// The upgrades to choose from, while a level-up waits.
    pub(super) offers: Vec<usize>,
}

impl Hero {
    pub(super) fn new(data: &Data, arena: &mut Arena) -> Result<Self, Error> {
        let (ranks, weapons) = (vec![0; data.upgrades.len()], vec![None; data.upgrades.len()]);
        let mut hero = Self { level: 1, experience: 0, kills: 0, ranks, weapons, offers: Vec::new() };
        hero.take(0, data, arena)?;
        Ok(hero)
    }

    /// Whether a hero from a save fits `data`, and is far from overflowing.
    pub(super) fn is_sound(&self, data: &Data) -> bool {
        let upgrades = data.upgrades.len();
        [self.ranks.len(), self.weapons.len()] == [upgrades; 2]
            && self.ranks.iter().zip(&data.upgrades).all(|(&rank, upgrade)| rank <= upgrade.levels)
            && self.offers.iter().all(|&upgrade| upgrade < upgrades)
            && self.level < 1 << 20
            && self.experience.max(self.kills) < 1 << 60
    }

    pub(super) fn experience_needed(&self) -> u64 {
        2 + 2 * self.level + self.level.pow(3) / 30
    }

    pub(super) fn boon(&self, data: &Data, part: impl Fn(&Boon) -> f32) -> f32 {
        data.upgrades.iter().zip(&self.ranks).map(|(upgrade, &rank)| part(&upgrade.boon) * rank as f32).sum()
    }

    /// Takes in a step's kills and pickups, and makes offers at a new level.
    pub(super) fn collect(&mut self, data: &Data, arena: &mut Arena) -> Result<(), Error> {
        let events = arena.world.events();
        self.kills += events.deaths().iter().filter(|death| !arena.heroes.contains(&death.agent)).count() as u64;
        let worth = |is_gem| {
            events.collections().iter().filter(|loot| (loot.kind == arena.gem) == is_gem).map(|loot| loot.value).sum()
        };
        let (gems, hearts): (u64, u64) = (worth(true), worth(false));
        self.experience += gems;
        if hearts > 0 {
            arena.world.heal(&arena.heroes[..], hearts as f32)?;
        }
        if self.offers.is_empty()
            && let Some(left) = self.experience.checked_sub(self.experience_needed())
        {
            (self.level, self.experience) = (self.level + 1, left);
            self.offers
                .extend((0..self.ranks.len()).filter(|&upgrade| self.ranks[upgrade] < data.upgrades[upgrade].levels));
            while self.offers.len() > OFFERS {
                self.offers.remove(arena.world.random().below(self.offers.len() as u32) as usize);
            }
            // Data lists the strongest first, and a player who never chooses should not be handed that.
            self.offers.reverse();
        }
        Ok(())
    }

    /// Raises one upgrade by a rank, and works out anew all that follows from the ranks.
    pub(super) fn take(&mut self, upgrade: usize, data: &Data, arena: &mut Arena) -> Result<(), Error> {
        self.ranks[upgrade] += 1;
        self.offers.clear();
        let (world, heroes) = (&mut arena.world, &arena.heroes[..]);
        let mut blessing = Growth::default();
        (blessing.damage, blessing.haste) = (self.boon(data, |boon| boon.damage), self.boon(data, |boon| boon.haste));
        for ((upgrade, &rank), id) in data.upgrades.iter().zip(&self.ranks).zip(&mut self.weapons) {
            let Some(weapon) = upgrade.weapon.as_ref().filter(|_| rank > 0) else { continue };
            let weapon = blessing.apply(&upgrade.growth.apply(weapon, rank - 1), 1);
            match *id {
                Some(id) if world.weapon(id) == Some(&weapon) => {}
                Some(id) => world.replace_weapon(id, weapon)?,
                None => {
                    let added = *id.insert(world.add_weapon(weapon)?);
                    world.arm(heroes, added)?;
                }
            }
        }
        for &hero in heroes {
            world.set_magnet(hero, Magnet::new(data.hero.magnet + self.boon(data, |boon| boon.magnet)))?;
        }

        let health_of = |&hero| world.health(hero).map_or(0.0, |health| health.current);
        let healths: Vec<_> = heroes.iter().map(health_of).collect();
        let maximum = data.hero.vitals.health + self.boon(data, |boon| boon.health);
        let vitals = data.hero.vitals.clone().health(maximum).regeneration(self.boon(data, |boon| boon.regeneration));
        world.set_vitals(kind_named(world, &data.hero.kind.name)?, vitals)?;
        for (&hero, health) in heroes.iter().zip(healths) {
            world.set_health(hero, (health + data.upgrades[upgrade].boon.health).min(maximum), maximum)?;
        }
        Ok(())
    }
}
