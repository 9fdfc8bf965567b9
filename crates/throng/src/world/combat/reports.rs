//! Combat's events: gathered as they happen, and handed to [`Events`] when a step ends.

use super::super::Events;
use super::World;
use crate::combat::{Attack, Collection, Death, Ending, Hit, StateChange};
use crate::macros::{heap_bytes, reserve_total};
use serde::{Deserialize, Serialize};

macro_rules! reports {
    ($($(#[$doc:meta])* $list:ident: $event:ty,)*) => {
        state! {
            #[derive(Debug, Default, Serialize, Deserialize)]
            pub(in crate::world) struct Reports {
                $(pub(super) $list: Vec<$event>,)*
                pub(super) dropped: u64,
            }
        }

        $(impl Report for $event {
            #[inline]
            fn list(reports: &mut Reports) -> &mut Vec<Self> {
                &mut reports.$list
            }
        })*

        impl Events {
            $($(#[$doc])*
            pub fn $list(&self) -> &[$event] {
                &self.combat.$list
            })*
        }

        impl Reports {
            /// Empties it, and gives it as much room as `other` has, since the two take turns.
            fn clear_like(&mut self, other: &Self) {
                $(self.$list.clear();
                self.$list.reserve_exact(other.$list.capacity());)*
                self.dropped = 0;
            }

            /// Makes room for so many events of each sort.
            pub(super) fn reserve(&mut self, events: usize) {
                $(reserve_total(&mut self.$list, events);)*
            }

            pub(super) fn heap_bytes(&self) -> usize {
                0 $(+ heap_bytes(&self.$list))*
            }
        }
    };
}

reports! {
    /// The hits that landed, in order: the game's own since the step before, doses, then those of projectiles,
    /// strikes, areas and contact. Hits on the dead and the invulnerable are left out.
    hits: Hit,
    /// Those whose health ran out, in the order of the hits that killed them.
    deaths: Death,
    /// The weapons that went off.
    attacks: Attack,
    /// The projectiles that ended.
    endings: Ending,
    /// Those who changed state.
    state_changes: StateChange,
    /// The pickups that were collected.
    collections: Collection,
}

pub(super) trait Report: Sized {
    fn list(reports: &mut Reports) -> &mut Vec<Self>;
}

impl Reports {
    /// `cap` is the most events of one sort.
    #[inline]
    pub(super) fn add<Event: Report>(&mut self, event: Event, cap: usize) {
        let list = Event::list(self);
        if list.len() < cap {
            list.push(event);
        } else {
            self.dropped = self.dropped.saturating_add(1);
        }
    }
}

impl Events {
    /// How many of combat's events were left out for passing
    /// [`Settings::max_events`](crate::Settings#structfield.max_events). What they tell of still happened.
    pub fn dropped(&self) -> u64 {
        self.combat.dropped
    }
}

impl World {
    pub(super) fn publish_reports(&mut self) {
        let (combat, cap) = (&mut self.state.combat, self.state.settings.max_events);
        combat.projectiles.endings().iter().for_each(|&ending| combat.reports.add(ending, cap));
        combat.work.0.collections.drain(..).for_each(|collection| combat.reports.add(collection, cap));
        std::mem::swap(&mut self.state.events.combat, &mut combat.reports);
        combat.reports.clear_like(&self.state.events.combat);
    }
}
