//! How a world's combat is saved.

use super::Combat;
use super::armory::{Armory, Mount, Rig};
use super::deployment::Deployment;
use super::facings::{Facing, Facings};
use super::loadouts::Loadout;
use super::performance::Performance;
use crate::combat::sorted_table;
use crate::saving::{saved, saved_columns};

saved!(Combat {
    loadouts: section,
    healths: section,
    behaviors: section,
    state_weapons: value,
    armory: section,
    facings: section,
    structures: section,
    projectiles: section,
    areas: section,
    contacts: section,
    pickups: section,
    reports: section,
    work: skip,
});
saved!(Loadout { vitals: value, behavior: value, weapons: value });

saved!(Armory { rigs as "weapons": section, mounts: sorted_table, performances: sorted_table, needs_sweeping: value, awaits_room: value, now: value });
saved!(Rig { weapon: value, projectile: value, area: value, named: value });
saved_columns!(Performance { owner, weapon, target, direction, state, began_at, lapses_at, playback, is_over });
saved_columns!(Mount { owner, ready_at, target, weapon, priority, minds_facing, is_discarded, deployment });
// A save that does not say where its auras lie leaves the whole pool to search.
saved_columns!(Deployment { first_serials, serial_count = u32::MAX, was_refused });

saved!(Facings { by_slot as "slots": table });
saved_columns!(Facing { direction = [1.0, 0.0], is_fixed });
