//! Every event, declared once. The crate's root exports all that is public here, and the bindings are generated from it.

use super::World;
use super::event_lists::{event, events};
use super::waves::{TimelineId, WaveStage};
use crate::combat::{Attack, Collection, Death, Ending, Graze, Hit, StateChange};
use crate::macros::reserve_total;
use crate::store::{Handle, KindId, OrderId};

events! {
    movement {
        /// Those who reached their goal.
        arrivals: Arrival,
        /// Those who woke.
        wakings: Waking,
        /// Those removed for leaving the active regions, by [`Offscreen::Despawn`](crate::Offscreen::Despawn).
        vanished: Handle,
        /// Those who became [`Progress::Settled`](crate::Progress::Settled): the few that touch their goal, and the
        /// rest of the group as it comes to rest round them. One that despawns on arrival is never among them.
        settled: Handle,
        /// Those who became [`Progress::Stuck`](crate::Progress::Stuck).
        stuck: Handle,
        /// The orders that no agent has any longer.
        finished_orders: FinishedOrder,
    }
    combat {
        /// The hits that landed, in order: the game's own since the step before, doses, then those of projectiles,
        /// strikes, areas and contact. Hits on the dead and the invulnerable are left out.
        hits: Hit,
        /// Those whose health ran out, in the order of the hits that killed them.
        deaths: Death,
        /// The weapons that went off.
        attacks: Attack,
        /// The projectiles that ended.
        endings: Ending,
        /// The projectiles that came near an agent without hitting it.
        grazes: Graze,
        /// Those who changed state.
        state_changes: StateChange,
        /// The pickups that were collected.
        collections: Collection,
    }
    waves {
        /// The waves that began, spawned their last agent or were cleared.
        wave_changes: WaveChange,
        /// The agents that waves spawned, in order. None of them has acted yet.
        wave_spawns: WaveSpawn,
        /// The timelines whose last wave was cleared.
        finished_timelines: FinishedTimeline,
    }
}

event! {
    /// An agent reached its goal. It is told once, and again only after it has left and come back.
    pub struct Arrival {
        /// The agent that arrived. Its handle is stale already if it despawns on arrival.
        pub agent: Handle,
        /// Its kind.
        pub kind: KindId,
        /// Where it was.
        pub position: [f32; 2],
        /// What [`World::set_user_data`] gave it.
        pub user_data: u64,
    }
}

event! {
    /// A sleeper woke.
    pub struct Waking {
        /// The agent that woke.
        pub agent: Handle,
        /// How many steps it missed.
        pub slept_steps: u64,
        /// How long it slept, in seconds.
        pub slept: f32,
    }
}

event! {
    /// An order has been carried out, or replaced for all who had it.
    pub struct FinishedOrder {
        /// What [`World::order`] returned.
        pub order: OrderId,
        /// How many agents carried it out, or came as near to that as they could.
        pub agents: u32,
    }
}

event! {
    /// A wave began, spawned its last agent or was cleared.
    pub struct WaveChange {
        /// Its timeline.
        pub timeline: TimelineId,
        /// Its place in the timeline's list.
        pub wave: u32,
        /// Its number from 0, which counts on through the rounds.
        pub number: u32,
        /// The stage that it has reached.
        pub stage: WaveStage,
    }
}

event! {
    /// A wave spawned an agent.
    pub struct WaveSpawn {
        /// The new agent.
        pub agent: Handle,
        /// Its kind.
        pub kind: KindId,
        /// Where it appeared.
        pub position: [f32; 2],
        /// The wave's timeline.
        pub timeline: TimelineId,
        /// The wave's place in the timeline's list.
        pub wave: u32,
    }
}

event! {
    /// Every wave of a timeline has been cleared, and none is to come.
    pub struct FinishedTimeline {
        /// What [`World::add_timeline`] returned.
        pub timeline: TimelineId,
    }
}

impl Events {
    /// Makes room for so many changes of progress in all.
    pub(super) fn reserve(&mut self, changes: usize) {
        [&mut self.settled, &mut self.stuck].into_iter().for_each(|agents| reserve_total(agents, changes));
    }
}

impl World {
    /// What happened in the last step. The next step replaces it.
    pub fn events(&self) -> &Events {
        &self.state.events
    }
}
