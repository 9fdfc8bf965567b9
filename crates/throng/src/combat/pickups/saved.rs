//! How pickups are saved.

use super::{Collection, DEFAULT_CAP, Drawn, Loot, Pickups};
use crate::combat::saved::sorted_values;
use crate::saving::{saved, saved_columns};

saved!(checked Pickups {
    definitions: value,
    loot: sparse,
    free: table,
    drawn: table,
    magnets: sorted_values,
    next_to_merge: value,
    cap: value_or(DEFAULT_CAP),
    refused: value,
    ground: skip,
    found: skip,
});
saved_columns!(Loot { kind, sprite, value, position, previous_position });
saved_columns!(Drawn { id, collector, speed });
saved_columns!(Collection { collector, kind, value, position });
