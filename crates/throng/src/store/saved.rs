//! How the agents are saved.

use super::agents::Stamp;
use super::game_columns::Stored;
use super::{Agents, Flags, GameColumns, Handle, KindId, Mover, OrderId, Progress, Row, Sleeper, Steering};
use crate::Error;
use crate::error::check_saved;
use crate::saving::fields::{column, table, value};
use crate::saving::{Section, cells, saved, saved_columns};

cells!(Handle, KindId, OrderId, Steering, Flags, Progress);

// An agent's columns, awake or asleep. Momentum is the solver's.
saved_columns!(Row { x, y, radius, layers, mass, collides, previous, movers; skip momentum });
saved_columns!(Mover { steering, speed, pace = 1.0, slot, waypoint = Mover::NO_WAYPOINT, flags });
saved_columns!(Sleeper { row, since });

saved!(GameColumns { all: section });
saved!(Stored { name: value, tag: value, initial: value, words: table });

impl Agents {
    pub(crate) fn save(&self, saved: &mut Section, solver: &mut Section) {
        let rows = (0..self.rows.len()).map(|row| self.rows.get(row));
        value::put(saved, "kinds", &self.kinds.all);
        table::put_each(saved, "awake", rows.clone().filter(|row| !row.movers.is_vacant()));
        table::put(saved, "asleep", &self.sleepers);
        column::put(saved, "handle", &self.handles, "slots");
        column::put(saved, "kind", &self.stamps.iter().map(|stamp| stamp.kind).collect::<Vec<_>>(), "slots");
        table::put(saved, "user_data", &self.user_data);
        table::put(saved, "free", &self.free);
        value::put(saved, "spawns", &self.spawns);
        saved.put("game_columns", &self.game_columns);

        let vacant = || (0..self.rows.len()).filter(|&row| self.rows.movers[row].is_vacant());
        table::put_each(solver, "vacant", vacant().map(|row| self.rows.get(row)));
        table::put_each(solver, "vacant_rows", vacant().map(|row| row as u32));
        table::put(solver, "momentum", &self.rows.momentum);
        table::put_each(solver, "sleepers_momentum", self.sleepers.iter().map(|sleeper| sleeper.row.momentum));
    }

    /// [`finish_loading`](Self::finish_loading) must follow.
    pub(crate) fn load(saved: &mut Section, solver: Option<&mut Section>) -> Result<Self, Error> {
        let (mut agents, mut rows) = (Self::default(), table::take::<Row>(saved, "awake")?);
        agents.kinds.all = value::take(saved, "kinds")?;
        agents.sleepers = table::take(saved, "asleep")?;
        agents.handles = column::take(saved, "handle", "slots")?;
        let kinds = column::take(saved, "kind", "slots")?;
        agents.stamps = kinds.into_iter().map(|kind| Stamp { kind, ..Stamp::default() }).collect();
        agents.user_data = table::take(saved, "user_data")?;
        agents.free = table::take(saved, "free")?;
        agents.spawns = value::take(saved, "spawns")?;
        agents.game_columns = saved.take("game_columns")?;

        if let Some(solver) = solver {
            rows = with_vacant_rows(rows, solver)?;
            set_momentum(rows.iter_mut(), table::take(solver, "momentum")?)?;
            let sleepers = agents.sleepers.iter_mut().map(|sleeper| &mut sleeper.row);
            set_momentum(sleepers, table::take(solver, "sleepers_momentum")?)?;
        } else {
            // Only one that is jostled moves by its momentum, so the rest set off at full speed.
            let sleepers = agents.sleepers.iter_mut().map(|sleeper| &mut sleeper.row);
            rows.iter_mut().chain(sleepers).for_each(|row| row.movers.flags.set(Flags::JOSTLED, false));
        }
        agents.rows.reserve(rows.len());
        rows.into_iter().for_each(|row| agents.rows.push(row));
        Ok(agents)
    }
}

/// Puts back the rows that agents have left since the last sort, which the index still counts.
fn with_vacant_rows(awake: Vec<Row>, solver: &mut Section) -> Result<Vec<Row>, Error> {
    let (vacant, places) = (table::take::<Row>(solver, "vacant")?, table::take::<u32>(solver, "vacant_rows")?);
    check_saved(vacant.len() == places.len(), "vacant rows")?;
    let (mut rows, mut awake) = (Vec::with_capacity(awake.len() + vacant.len()), awake.into_iter());
    for (row, place) in vacant.into_iter().zip(places) {
        rows.extend(awake.by_ref().take((place as usize).saturating_sub(rows.len())));
        check_saved(rows.len() == place as usize, "vacant rows")?;
        rows.push(row);
    }
    rows.extend(awake);
    Ok(rows)
}

fn set_momentum<'a>(rows: impl ExactSizeIterator<Item = &'a mut Row>, momentum: Vec<[f32; 2]>) -> Result<(), Error> {
    check_saved(rows.len() == momentum.len(), "momentum")?;
    rows.zip(momentum).for_each(|(row, momentum)| row.momentum = momentum);
    Ok(())
}
