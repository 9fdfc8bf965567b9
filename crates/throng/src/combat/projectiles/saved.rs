//! How projectiles are saved.

use super::columns::{Columns, Payload, Phase};
use super::{End, Ending, Projectiles};
use crate::saving::{cells, saved, saved_columns};

cells!(End, Phase);

saved!(checked Projectiles {
    definitions: value,
    ledger: section,
    columns: flattened,
    memories: section,
    endings: table,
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
    payload: column("flights"),
});
saved_columns!(Payload { owner, data, memory, power = 1.0, pierce, bounces, chains, phase });
saved_columns!(Ending { projectile, kind, cause, position, owner, data });
