//! Health and effects, by slot.

mod afflicted;
mod effects;
mod hits;
mod life;
mod lives;
mod saved;

pub use life::Health;

use super::damage::check_maximum_health;
use super::definitions::Definitions;
use super::time::{Instant, NEVER};
use super::{Statuses, Vitals, VitalsId};
use crate::Error;
use crate::error::{check, check_range, check_saved};
use crate::exec::prefetch_at;
use crate::macros::{Scratch, reserve_total};
use crate::random::Random;
use crate::store::{Handle, SlotSet};
use afflicted::Afflicted;
use life::Life;
use lives::Lives;

const NAME: &str = "vitals";
/// For an agent that has effects but no health.
const NO_VITALS: u32 = u32::MAX;

checked_state! {
    /// The health of any number of agents, and the effects on them. A step looks only at agents under an effect.
    ///
    /// ```
    /// use throng::combat::{Damage, Effect, Healths, Hit, Vitals, handle_of};
    ///
    /// let (mut healths, knight) = (Healths::new(7), handle_of(0));
    /// let plated = healths.define(Vitals::new(50.0).armor(4.0))?;
    /// healths.enroll(knight, plated)?;
    ///
    /// let frost = Damage::new(10.0).effect(Effect::slow(0.25, 2.0));
    /// healths.take(&mut Hit::new(knight, frost.amount), &frost)?;
    /// assert_eq!(healths.health(knight).unwrap().current, 44.0);
    /// assert_eq!(healths.pace(knight), 0.75);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct Healths {
        definitions: Definitions<Vitals>,
        lives: Lives,
        groups: Vec<Afflicted>,
        now: Instant,
        /// Hits come in one order on every run, so they can share a sequence.
        random: Random,
        /// Whether there is a `World` to drain `repaced`.
        notes_paces: bool,
        #[serde(skip)]
        repaced: Scratch<Vec<Handle>>,
        /// The slots that each group of effects makes room for.
        #[serde(skip)]
        reserved: Scratch<usize>,
    }
}

impl Healths {
    /// No agents yet. Critical hits and the chances of effects follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            definitions: Definitions::default(),
            lives: Lives::default(),
            groups: Vec::new(),
            now: 0,
            random: Random::new(seed),
            notes_paces: false,
            repaced: Scratch::default(),
            reserved: Scratch::default(),
        }
    }

    pub(crate) fn noting_paces(seed: u64) -> Self {
        Self { notes_paces: true, ..Self::new(seed) }
    }

    /// Adds a definition.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn define(&mut self, vitals: Vitals) -> Result<VitalsId, Error> {
        vitals.check()?;
        self.definitions.add(vitals).map(VitalsId)
    }

    /// Changes a definition. Agents enrolled already keep their health and maximum, and take the rest.
    ///
    /// # Errors
    /// A value is out of range, or there is no such definition.
    pub fn redefine(&mut self, id: VitalsId, vitals: Vitals) -> Result<(), Error> {
        vitals.check()?;
        let (old, now) = (self.definitions.find(NAME, id.0)?, self.now);
        let keep = |life: Life| Life { health: life.health_at(now, old), since: now, ..life };
        let kept: Vec<_> = (self.lives.by_slot(&self.definitions))
            .filter(|life| life.agent != Handle::NONE && life.vitals == id.0)
            .filter(|life| old.health != vitals.health || !life.is_fresh(old))
            .map(keep)
            .collect();
        self.definitions.replace(NAME, id.0, vitals)?;
        kept.into_iter().for_each(|life| self.lives.set(life.agent.slot(), life, &self.definitions));
        Ok(())
    }

    /// A definition.
    pub fn definition(&self, id: VitalsId) -> Option<&Vitals> {
        self.definitions.get(id.index())
    }

    /// Starts an agent at full health with no effects, in place of any agent that had its slot.
    ///
    /// # Errors
    /// There is no such definition, or `agent` is [`Handle::NONE`].
    pub fn enroll(&mut self, agent: Handle, vitals: VitalsId) -> Result<(), Error> {
        self.definitions.find(NAME, vitals.0)?;
        if agent == Handle::NONE {
            return Err(Error::Unknown { name: "agent", id: 0 });
        }
        self.start(agent, vitals.0);
        Ok(())
    }

    /// Lets an agent that has no health take effects.
    #[inline]
    pub(crate) fn admit(&mut self, agent: Handle) {
        if !self.lives.contains(agent) {
            self.start(agent, NO_VITALS);
        }
    }

    fn start(&mut self, agent: Handle, vitals: u32) {
        self.forget(self.lives.agent_in(agent.slot()));
        self.lives.set(agent.slot(), Life::fresh(agent, vitals, &self.definitions), &self.definitions);
    }

    /// Drops an agent and its effects.
    pub fn forget(&mut self, agent: Handle) {
        if self.lives.contains(agent) {
            self.cure(agent, Statuses::ALL);
            self.lives.set(agent.slot(), Life::default(), &self.definitions);
        }
    }

    /// An enrolled agent's health.
    #[inline]
    pub fn health(&self, agent: Handle) -> Option<Health> {
        let life = self.life(agent).filter(|life| life.vitals != NO_VITALS)?;
        Some(Health {
            current: life.health_at(self.now, &self.definitions[life.vitals as usize]) as f32,
            maximum: life.maximum,
        })
    }

    /// Sets an enrolled agent's health and its maximum, which also revives it.
    ///
    /// # Errors
    /// `current` is not above 0 and at most `maximum`.
    pub fn set_health(&mut self, agent: Handle, current: f32, maximum: f32) -> Result<(), Error> {
        check_health(current, maximum)?;
        self.refill(agent, current, maximum);
        Ok(())
    }

    pub(crate) fn refill(&mut self, agent: Handle, current: f32, maximum: f32) {
        if self.health(agent).is_some() {
            let now = self.now;
            self.edit(agent, |life, _| (life.health, life.maximum, life.since) = (current.into(), maximum, now));
        }
    }

    /// Gives a living agent health, up to its maximum.
    ///
    /// # Errors
    /// The amount is NaN or negative.
    pub fn heal(&mut self, agent: Handle, amount: f32) -> Result<(), Error> {
        check_healing(amount)?;
        self.restore(agent, amount);
        Ok(())
    }

    pub(crate) fn restore(&mut self, agent: Handle, amount: f32) {
        let now = self.now;
        self.edit_living(agent, |life, vitals| {
            (life.health, life.since) =
                ((life.health_at(now, vitals) + f64::from(amount)).min(life.maximum.into()), now);
        });
    }

    pub(crate) fn vitals(&self, agent: Handle) -> Option<&Vitals> {
        self.life(agent).filter(|life| life.vitals != NO_VITALS).map(|life| &self.definitions[life.vitals as usize])
    }

    #[inline]
    pub(crate) fn is_dead(&self, agent: Handle) -> bool {
        self.helpless().contains(agent.slot()) && self.lives.record(agent).is_some_and(Life::is_dead)
    }

    /// Whether it is dead or stunned.
    #[inline]
    pub(crate) fn is_helpless(&self, agent: Handle) -> bool {
        self.helpless().contains(agent.slot()) && self.lives.contains(agent)
    }

    /// The slots of the dead and the stunned.
    #[inline(always)]
    pub(crate) fn helpless(&self) -> &SlotSet {
        self.lives.helpless()
    }

    /// For each that is `touched`, its slot and when it was last hurt, or `NEVER`.
    pub(crate) fn last_hurts(&self) -> impl ExactSizeIterator<Item = (u32, Instant)> {
        self.lives.records().iter().map(|life| (life.agent.slot(), life.hurt_at))
    }

    #[inline]
    pub(crate) fn hurt_at(&self, agent: Handle) -> Option<Instant> {
        self.lives.record(agent).map(|life| life.hurt_at).filter(|&at| at != NEVER)
    }

    /// Takes one of the agents whose pace an effect has changed.
    #[inline]
    pub(crate) fn next_repaced(&mut self) -> Option<Handle> {
        self.repaced.0.pop()
    }

    /// Makes room for agents in so many slots, and for all of them to be under each effect.
    pub fn reserve(&mut self, slots: usize) {
        let slots = slots.min(crate::error::ID_LIMIT);
        self.reserved.0 = slots;
        self.lives.reserve(slots);
        reserve_total(&mut self.repaced.0, slots);
        self.groups.iter_mut().for_each(|group| group.reserve(slots));
    }

    #[inline]
    pub(crate) fn prefetch(&self, agent: Handle) {
        self.lives.prefetch(agent.slot());
    }

    /// Call it a while before `prefetch`, which then does not wait.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, slot: u32) {
        self.lives.prefetch_entry(slot);
    }

    /// As `prefetch_entry`, and for all else by slot that landing a hit may read.
    #[inline(always)]
    pub(crate) fn prefetch_victim(&self, slot: u32) {
        self.lives.prefetch_entry(slot);
        self.lives.prefetch_agent(slot);
        self.groups.iter().for_each(|group| prefetch_at(&group.places, slot as usize));
    }

    #[inline]
    fn life(&self, agent: Handle) -> Option<Life> {
        self.lives.get(agent, &self.definitions)
    }

    #[inline]
    fn edit<T>(&mut self, agent: Handle, change: impl FnOnce(&mut Life, &Vitals) -> T) -> Option<T> {
        self.lives.edit(agent, &self.definitions, change)
    }

    #[inline]
    fn edit_living<T>(&mut self, agent: Handle, change: impl FnOnce(&mut Life, &Vitals) -> T) -> Option<T> {
        self.edit(agent, |life, vitals| (!life.is_dead()).then(|| change(life, vitals)))?
    }

    /// The slots of those that have been hurt, or whose health or effects are not as they were enrolled.
    #[inline(always)]
    pub(crate) fn touched(&self) -> &SlotSet {
        self.lives.touched()
    }

    /// The agents that it knows.
    pub(crate) fn agents(&self) -> impl Iterator<Item = Handle> {
        self.lives.agents()
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let defined = self.definitions.iter().all(|vitals| vitals.check().is_ok());
        check_saved(defined && self.now < NEVER, "health")?;
        let shows = |agent, statuses: Statuses| self.statuses(agent).matches(statuses);
        check_saved(self.groups.iter().all(|group| group.is_sound(|agent| shows(agent, group.statuses))), "effects")
    }
}

impl Default for Healths {
    fn default() -> Self {
        Self::new(0)
    }
}

pub(crate) fn check_health(current: f32, maximum: f32) -> Result<(), Error> {
    check_maximum_health(maximum)?;
    check(current > 0.0 && current <= maximum, "health", current, "more than 0 and at most the maximum")
}

pub(crate) fn check_healing(amount: f32) -> Result<(), Error> {
    check_range("the amount of healing", amount)
}
