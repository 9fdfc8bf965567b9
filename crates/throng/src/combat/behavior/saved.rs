//! How behaviours are saved.

use super::Behaviors;
use super::mind::Mind;
use crate::saving::{saved, saved_columns};

saved!(checked Behaviors {
    definitions: value,
    minds as "slots": table,
    thinkers as "slot": column("thinkers"),
    due: column("thinkers"),
    now: value,
    seed: value,
    work: skip,
});

saved_columns!(Mind {
    agent,
    target,
    entered_at,
    attacks_at,
    behavior,
    state,
    forced_from,
    orders,
    steering,
    is_entering,
    place
});
