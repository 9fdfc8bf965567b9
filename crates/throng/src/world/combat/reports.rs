//! Combat's events: gathered as they happen, and handed to [`Events`] when a step ends.

use super::super::events::Report;
use super::super::events::{Events, Reports};
use super::World;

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

    fn add_all<Event: Report + Copy>(&mut self, events: &[Event], cap: usize) {
        let list = Event::list(self);
        let (kept, dropped) = events.split_at(cap.saturating_sub(list.len()).min(events.len()));
        list.extend_from_slice(kept);
        self.dropped = self.dropped.saturating_add(dropped.len() as u64);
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
        combat.reports.add_all(combat.projectiles.endings(), cap);
        combat.reports.add_all(combat.projectiles.grazes(), cap);
        combat.work.0.collections.drain(..).for_each(|collection| combat.reports.add(collection, cap));
        std::mem::swap(&mut self.state.events.combat, &mut combat.reports);
        combat.reports.clear_like(&self.state.events.combat);
    }
}
