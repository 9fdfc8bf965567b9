//! A step's [`Events`](throng::Events) as Bevy messages, in the same order, for entities and hordes alike.
//!
//! Each holds the simulation's own event, and the entity of each agent that it names: `None` for no one, or for an
//! agent with no entity. An entity whose agent went in the step lasts until the end of the frame.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_throng::prelude::*;
//! use bevy_throng::throng::combat::Vitals;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, ThrongPlugin::default()));
//! let mut throng = app.world_mut().resource_mut::<Throng>();
//! let slime = throng.add_kind(Kind::default())?;
//! throng.set_vitals(slime, Vitals::new(5.0))?;
//! let entity = app.world_mut().spawn(Agent::new(slime)).id();
//!
//! app.world_mut().resource_mut::<Throng>().damage(slime, 5.0)?;
//! app.world_mut().run_schedule(FixedPostUpdate);
//!
//! // A system would take a `MessageReader<DeathMessage>`.
//! let deaths: Vec<_> = app.world_mut().resource_mut::<Messages<DeathMessage>>().drain().collect();
//! assert_eq!((deaths[0].agent, deaths[0].event.kind), (Some(entity), slime));
//! # Ok::<(), BevyError>(())
//! ```

use crate::Throng;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use throng::combat::{Attack, Collection, Death, Ending, Graze, Hit, StateChange};
use throng::{Arrival, FinishedOrder, FinishedTimeline, Handle, Progress, Waking, WaveChange, WaveSpawn};

macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident from $list:ident: $event:ty { $($(#[$agent_doc:meta])* $agent:ident,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                $($(#[$agent_doc])* pub $agent: Option<Entity>,)*
                /// All that the simulation tells of it.
                pub event: $event,
            }
        )*

        #[derive(SystemParam)]
        pub(crate) struct Writers<'w> {
            $($list: MessageWriter<'w, $name>,)*
            vanished: MessageWriter<'w, VanishedMessage>,
            progress: MessageWriter<'w, ProgressMessage>,
        }

        pub(crate) fn register(app: &mut App) {
            app$(.add_message::<$name>())*.add_message::<VanishedMessage>().add_message::<ProgressMessage>();
        }

        pub(crate) fn write(throng: Res<Throng>, mut writers: Writers) {
            let events = throng.events();
            $(writers.$list.write_batch(
                events.$list().iter().map(|&event| $name { $($agent: throng.entity(event.$agent),)* event }),
            );)*
            let vanished = |&handle| VanishedMessage { agent: throng.entity(handle), handle };
            writers.vanished.write_batch(events.vanished().iter().map(vanished));
            for (handles, progress) in [(events.settled(), Progress::Settled), (events.stuck(), Progress::Stuck)] {
                let message = |&handle| ProgressMessage { agent: throng.entity(handle), handle, progress };
                writers.progress.write_batch(handles.iter().map(message));
            }
        }
    };
}

messages! {
    /// A blow landed.
    HitMessage from hits: Hit {
        /// Who was hit.
        victim,
        /// Who is credited.
        attacker,
    }
    /// An agent's health ran out.
    DeathMessage from deaths: Death {
        /// Who died.
        agent,
        /// Who is credited with the last hit.
        killer,
    }
    /// A weapon went off.
    AttackMessage from attacks: Attack {
        /// Who carries it.
        attacker,
        /// Its target.
        target,
    }
    /// A projectile ended.
    EndingMessage from endings: Ending {
        /// Who launched it.
        owner,
    }
    /// A projectile came near an agent without hitting it.
    GrazeMessage from grazes: Graze {
        /// Whom it came near.
        agent,
        /// Who launched it.
        owner,
    }
    /// An agent went from one state of its behaviour to another.
    StateChangeMessage from state_changes: StateChange {
        /// Who.
        agent,
    }
    /// A pickup was collected.
    CollectionMessage from collections: Collection {
        /// Who has it.
        collector,
    }
    /// An agent reached its goal.
    ArrivalMessage from arrivals: Arrival {
        /// Who.
        agent,
    }
    /// A sleeper woke.
    WakingMessage from wakings: Waking {
        /// Who.
        agent,
    }
    /// An order was carried out, or replaced for all who had it.
    FinishedOrderMessage from finished_orders: FinishedOrder {}
    /// A wave began, spawned its last agent or was cleared.
    WaveChangeMessage from wave_changes: WaveChange {}
    /// A wave spawned an agent.
    WaveSpawnMessage from wave_spawns: WaveSpawn {
        /// Who.
        agent,
    }
    /// Every wave of a timeline has been cleared, and none is to come.
    FinishedTimelineMessage from finished_timelines: FinishedTimeline {}
}

/// An agent was removed for leaving the active regions.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VanishedMessage {
    /// Who.
    pub agent: Option<Entity>,
    /// Its handle, now stale.
    pub handle: Handle,
}

/// An agent settled at or round its goal, or got stuck.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgressMessage {
    /// The agent's entity.
    pub agent: Option<Entity>,
    /// Its handle.
    pub handle: Handle,
    /// `Settled` or `Stuck`.
    pub progress: Progress,
}
