//! How health and effects are saved.

use super::Healths;
use super::afflicted::{Afflicted, Affliction};
use super::life::Life;
use crate::saving::{saved, saved_columns};

saved!(Healths {
    definitions: value,
    lives as "slots": table,
    groups as "effects": section,
    now: value,
    random: value,
    notes_paces: value,
    repaced: skip,
    reserved: skip,
    touched: skip,
} then Healths::finish_loading);
saved_columns!(Life { agent, health, maximum, since, safe_until, hurt_at, vitals, statuses, pace = 1.0 });

saved!(Afflicted { kind: value, statuses: required, members: table, due: column("members"), places: table });
saved_columns!(Affliction {
    agent,
    attacker,
    data,
    until,
    dosed_at,
    interval,
    strength,
    shove,
    is_backward,
    stacks,
    damage_type
});
