//! How projectiles are saved.

use super::{Cargo, End, Ending, Motion, Phase, Projectiles};
use crate::saving::{cells, saved, saved_columns};

cells!(End, Phase);

saved!(checked Projectiles {
    definitions: value,
    ledger: section,
    motions: column("flights"),
    ends_at: column("flights"),
    cargo: column("flights"),
    memories: section,
    endings: table,
    now: value,
    work: skip,
    catchment: skip,
});
saved_columns!(Motion { position, previous, heading, speed, kind });
saved_columns!(Cargo { owner, target, data, launched_at, memory, power = 1.0, pierce, bounces, chains, phase; skip seeks });
saved_columns!(Ending { projectile, kind, cause, position, owner, data });
