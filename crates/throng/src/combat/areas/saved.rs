//! How areas are saved.

use super::Areas;
use super::cast::Cast;
use crate::saving::{saved, saved_columns};

saved!(checked Areas {
    definitions: value,
    ledger: section,
    casts: table,
    memories: section,
    now: value,
    searches: skip,
});
saved_columns!(Cast {
    kind,
    shot,
    angle,
    reach,
    cast_at,
    looks_at,
    ends_at,
    is_settled,
    has_looked,
    memory,
    looked_from,
    looked_along
});
