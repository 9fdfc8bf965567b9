//! How health and effects are saved.

use super::afflicted::{Afflicted, Affliction};
use super::effects::MAX_PACE;
use super::life::Life;
use super::{Healths, NO_VITALS};
use crate::Error;
use crate::error::check_saved;
use crate::saving::fields::{section, table, value};
use crate::saving::{Checked, Load, Save, Section, saved, saved_columns};
use crate::store::Handle;

impl Save for Healths {
    fn save(&self, saved: &mut Section) {
        let Self { definitions, lives, groups, now, random, notes_paces, repaced: _, reserved: _ } = self;
        value::put(saved, "definitions", definitions);
        table::put_each(saved, "slots", lives.by_slot(definitions));
        section::put(saved, "effects", groups);
        value::put(saved, "now", now);
        value::put(saved, "random", random);
        value::put(saved, "notes_paces", notes_paces);
    }
}

impl Load for Healths {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let mut healths = Self {
            definitions: value::take(saved, "definitions")?,
            groups: section::take(saved, "effects")?,
            now: value::take(saved, "now")?,
            random: value::take(saved, "random")?,
            notes_paces: value::take(saved, "notes_paces")?,
            ..Self::default()
        };
        for (life, slot) in table::take::<Life>(saved, "slots")?.into_iter().zip(0..) {
            let is_vacant = life.agent == Handle::NONE;
            let is_sound = life.agent.slot() == slot
                && (0.0..=life.maximum.into()).contains(&life.health)
                && (0.0..=MAX_PACE).contains(&life.pace)
                && (life.vitals == NO_VITALS || (life.vitals as usize) < healths.definitions.len());
            check_saved(is_vacant || is_sound, "health")?;
            healths.lives.set(slot, if is_vacant { Life::default() } else { life }, &healths.definitions);
        }
        healths.checked()
    }
}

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
