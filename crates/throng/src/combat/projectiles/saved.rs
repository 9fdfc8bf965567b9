//! How projectiles are saved.

use super::bursts::Bursting;
use super::columns::{Columns, Payload, Phase};
use super::{End, Ending, Graze, Projectiles};
use crate::Layers;
use crate::saving::{cells, saved, saved_columns};

cells!(End, Layers, Phase);

saved!(checked Projectiles {
    definitions: value,
    ledger: section,
    columns: flattened,
    memories: section,
    endings: table,
    families: value,
    grazes: table,
    bursting: table,
    reflected: value_or(Layers::NONE),
    any_slowed: value,
    cut_short: value,
    now: value,
    work: skip,
});
saved!(Columns {
    position: column("flights"),
    previous: column("flights"),
    heading: column("flights"),
    speed: column("flights"),
    kind: column("flights"),
    ends_at: column("flights"),
    target: column("flights"),
    launched_at: column("flights"),
    owner: column("flights"),
    layers: column("flights"),
    begun as "maneuvers_begun": column("flights"),
    payload: column("flights"),
});
saved_columns!(Payload { data, memory, power = 1.0, pierce, bounces, chains, phase, has_touched, pace = 1.0, slowed_until });
saved_columns!(Bursting { kind, burst, shot, layers, spared, playback, timed });
saved_columns!(Graze { projectile, kind, agent, position, owner, data });
saved_columns!(Ending { projectile, kind, cause, position, owner, data });
