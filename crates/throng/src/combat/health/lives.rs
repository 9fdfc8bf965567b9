//! Every enrolled agent's [`Life`]. Most of a horde is as it was enrolled, and takes 12 bytes where a life takes 64.

use super::life::{Life, vitals_at};
use crate::combat::{Vitals, slot_in};
use crate::exec::{prefetch_at, prefetch_record};
use crate::macros::reserve_total;
use crate::store::{Handle, SlotSet};
use serde::{Serialize, Serializer};

#[derive(Debug, Default)]
pub(super) struct Lives {
    /// By slot; [`Handle::NONE`] in one that is not enrolled.
    agents: Vec<Handle>,
    /// By slot: the place in `records` if it is `touched`, and otherwise that of its vitals.
    entries: Vec<u32>,
    touched: SlotSet,
    /// The slots of those that are dead or stunned.
    helpless: SlotSet,
    /// Exactly the lives that are not [fresh](Life::is_fresh), in no order. It has room for every slot, so that a
    /// hit allocates nothing; the system lends no memory for the part that is never written.
    records: Vec<Life>,
}

heap_bytes!(Lives { agents, entries, touched, helpless, records });

impl Lives {
    #[inline]
    pub(super) fn contains(&self, agent: Handle) -> bool {
        agent != Handle::NONE && self.agents.get(agent.slot() as usize) == Some(&agent)
    }

    /// [`Handle::NONE`] if there is none.
    pub(super) fn agent_in(&self, slot: u32) -> Handle {
        self.agents.get(slot as usize).copied().unwrap_or_default()
    }

    /// The life of an agent that is enrolled and not fresh.
    #[inline]
    pub(super) fn record(&self, agent: Handle) -> Option<&Life> {
        self.record_in(agent.slot()).filter(|life| life.agent == agent)
    }

    #[inline]
    fn record_in(&self, slot: u32) -> Option<&Life> {
        self.touched.contains(slot).then(|| &self.records[self.entries[slot as usize] as usize])
    }

    #[inline]
    pub(super) fn get(&self, agent: Handle, definitions: &[Vitals]) -> Option<Life> {
        match self.record_in(agent.slot()) {
            Some(life) => (life.agent == agent).then_some(*life),
            None => self.contains(agent).then(|| Life::fresh(agent, self.entries[agent.slot() as usize], definitions)),
        }
    }

    /// Changes an enrolled agent's life.
    #[inline]
    pub(super) fn edit<T>(
        &mut self,
        agent: Handle,
        definitions: &[Vitals],
        change: impl FnOnce(&mut Life, &Vitals) -> T,
    ) -> Option<T> {
        let slot = agent.slot();
        if !self.touched.contains(slot) {
            self.add_record(self.get(agent, definitions)?);
        }
        let life = Some(&mut self.records[self.entries[slot as usize] as usize]).filter(|life| life.agent == agent)?;
        let vitals = vitals_at(definitions, life.vitals);
        let result = change(life, vitals);
        self.helpless.set(slot, life.is_helpless());
        if life.is_fresh(vitals) {
            self.drop_record(slot);
        }
        Some(result)
    }

    /// Puts a life in a slot, in place of any that was there.
    #[inline]
    pub(super) fn set(&mut self, slot: u32, life: Life, definitions: &[Vitals]) {
        self.drop_record(slot);
        (*slot_in(&mut self.agents, slot), *slot_in(&mut self.entries, slot)) = (life.agent, life.vitals);
        reserve_total(&mut self.records, self.agents.len());
        self.touched.set(slot, false);
        self.helpless.set(slot, life.agent != Handle::NONE && life.is_helpless());
        if life.agent != Handle::NONE && !life.is_fresh(vitals_at(definitions, life.vitals)) {
            self.add_record(life);
        }
    }

    #[inline]
    fn add_record(&mut self, life: Life) {
        self.entries[life.agent.slot() as usize] = self.records.len() as u32;
        self.touched.set(life.agent.slot(), true);
        self.records.push(life);
    }

    #[inline]
    fn drop_record(&mut self, slot: u32) {
        if self.touched.contains(slot) {
            let place = self.entries[slot as usize];
            self.entries[slot as usize] = self.records.swap_remove(place as usize).vitals;
            self.touched.set(slot, false);
            if let Some(moved) = self.records.get(place as usize) {
                self.entries[moved.agent.slot() as usize] = place;
            }
        }
    }

    /// A life for each slot, the default in a vacant one.
    pub(super) fn by_slot(&self, definitions: &[Vitals]) -> impl Iterator<Item = Life> {
        self.agents.iter().map(|&agent| self.get(agent, definitions).unwrap_or_default())
    }

    pub(super) fn agents(&self) -> impl Iterator<Item = Handle> {
        self.agents.iter().copied().filter(|&agent| agent != Handle::NONE)
    }

    pub(super) fn slots(&self) -> u32 {
        self.agents.len() as u32
    }

    /// The slots that have a [`record`](Self::record).
    #[inline(always)]
    pub(super) fn touched(&self) -> &SlotSet {
        &self.touched
    }

    #[inline(always)]
    pub(super) fn helpless(&self) -> &SlotSet {
        &self.helpless
    }

    /// In no order.
    pub(super) fn records(&self) -> &[Life] {
        &self.records
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: u32) {
        if self.touched.contains(slot) {
            prefetch_record(&self.records, self.entries[slot as usize] as usize);
        } else {
            prefetch_at(&self.agents, slot as usize);
            prefetch_at(&self.entries, slot as usize);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_agent(&self, slot: u32) {
        prefetch_at(&self.agents, slot as usize);
    }

    /// Asks for what `prefetch` itself has to read.
    #[inline(always)]
    pub(super) fn prefetch_entry(&self, slot: u32) {
        prefetch_at(&self.entries, slot as usize);
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.agents, slots);
        reserve_total(&mut self.entries, slots);
        reserve_total(&mut self.records, slots);
        self.touched.reserve(slots);
        self.helpless.reserve(slots);
    }
}

impl Clone for Lives {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.reserve(source.agents.len());
        self.agents.clone_from(&source.agents);
        self.entries.clone_from(&source.entries);
        self.touched.clone_from(&source.touched);
        self.helpless.clone_from(&source.helpless);
        self.records.clone_from(&source.records);
    }
}

/// For the hash, by slot: the order of the records is not kept by a save, and changes no result.
impl Serialize for Lives {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |slot: u32| {
            let fresh = (self.agents[slot as usize], self.entries[slot as usize]);
            self.record_in(slot).ok_or(fresh)
        };
        serializer.collect_seq((0..self.slots()).map(entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_holds_what_a_life_for_each_slot_holds() {
        let (definitions, mut random) = ([Vitals::new(3.0), Vitals::new(5.0)], Random::new(1));
        let (mut lives, mut plain) = (Lives::default(), [Life::default(); 70]);
        lives.set(69, Life::default(), &definitions);
        for _ in 0..20_000 {
            let slot = random.below(70);
            let (agent, twin) = (Handle::new(1 + u64::from(random.below(2)), slot), &mut plain[slot as usize]);
            match random.below(8) {
                0 => {
                    *twin =
                        [Life::default(), Life::fresh(agent, random.below(2), &definitions)][random.below(2) as usize];
                    lives.set(slot, *twin, &definitions);
                }
                _ => {
                    let health = f64::from([0, 3, 4, 5][random.below(4) as usize]);
                    let was_found = lives.edit(agent, &definitions, |life, _| life.health = health).is_some();
                    assert_eq!(was_found, twin.agent == agent);
                    twin.health = if was_found { health } else { twin.health };
                }
            }
            assert!(lives.by_slot(&definitions).eq(plain));
            let is_helpless = |life: &Life| life.agent != Handle::NONE && life.is_dead();
            assert!(plain.iter().zip(0..).all(|(life, slot)| lives.helpless.contains(slot) == is_helpless(life)));
            assert_eq!(lives.records.len(), plain.iter().filter(|life| life.health != life.maximum.into()).count());
        }
    }
}
