//! How a world is saved.

use super::ground::{Field, Ground};
use super::progress::Track;
use super::slicing::{Slice, Slices};
use super::state::State;
use super::{AgentTurn, Arrival, Events, Waking};
use crate::Error;
use crate::saving::fields::{table, value};
use crate::saving::{Load, Save, Section, saved, saved_columns};
use crate::store::Agents;

impl Save for State {
    fn save(&self, saved: &mut Section) {
        let (mut agents, mut solver) = (Section::default(), Section::default());
        self.agents.save(&mut agents, &mut solver);
        value::put(&mut solver, "indexed_rows", &self.indexed_rows);
        value::put(&mut solver, "spacing", &self.spacing);
        value::put(&mut solver, "rest", &self.rest);
        saved.put_section("agents", agents);
        saved.put_solver(solver);

        value::put(saved, "settings", &self.settings);
        value::put(saved, "steps", &self.steps);
        value::put(saved, "random", &self.random);
        value::put(saved, "refused_spawns", &self.refused_spawns);
        saved.put("ground", &self.ground);
        saved.put("sleep", &self.sleep);
        saved.put("slices", &self.slices);
        saved.put("combat", &self.combat);
        saved.put("events", &self.events);
        table::put(saved, "progress", &self.tracks);
        table::put(saved, "game_data", &self.game_data);
    }
}

impl Load for State {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let mut solver = saved.take_solver()?;
        let agents = saved.take_section("agents")?.read(|agents| Agents::load(agents, solver.as_mut()))?;
        let (indexed_rows, spacing, rest) = match solver {
            Some(solver) => solver.read(|solver| {
                Ok((
                    value::take(solver, "indexed_rows")?,
                    value::take(solver, "spacing")?,
                    value::take(solver, "rest")?,
                ))
            })?,
            // Indexing them finds whether they need sorting.
            None => (agents.rows.len(), Default::default(), Default::default()),
        };
        Ok(Self {
            settings: value::take(saved, "settings")?,
            steps: value::take(saved, "steps")?,
            random: value::take(saved, "random")?,
            agents,
            indexed_rows,
            spacing,
            rest,
            refused_spawns: value::take(saved, "refused_spawns")?,
            ground: saved.take("ground")?,
            sleep: saved.take("sleep")?,
            slices: saved.take("slices")?,
            combat: saved.take("combat")?,
            events: saved.take("events")?,
            tracks: table::take(saved, "progress")?,
            game_data: table::take(saved, "game_data")?,
        })
    }
}

saved!(Ground { walls: section, fields: registry, paths: registry, goals: skip });
saved!(Field { flow: section, targets: value, approach: section });

saved!(Slices { all: section });
saved!(Slice { filter: value, slicer: section, last_turn: table, turns: table });
saved_columns!(AgentTurn { agent, elapsed_steps, elapsed });

saved!(Events { arrivals: table, wakings: table, vanished: table, settled: table, stuck: table, combat: section });
saved_columns!(Track { anchor, since, progress });
saved_columns!(Arrival { agent, kind, position, user_data });
saved_columns!(Waking { agent, slept_steps, slept });

/// A list of sections, and their ids. In a save that has no ids, each is its place in the list.
mod registry {
    use crate::Error;
    use crate::saving::fields::{table, value};
    use crate::saving::{Load, Save, Section};
    use crate::world::registry::Registry;

    pub(super) fn put(saved: &mut Section, name: &str, registry: &Registry<impl Save>) {
        let (ids, items, next_id) = registry.parts();
        saved.put(name, items);
        table::put(saved, &format!("{name}_ids"), ids);
        value::put(saved, &format!("{name}_next_id"), &next_id);
    }

    pub(super) fn take<T: Load>(saved: &mut Section, name: &str) -> Result<Registry<T>, Error> {
        let items: Vec<Option<T>> = saved.take(name)?;
        let (ids, next_id) = match saved.take_value(&format!("{name}_next_id"))? {
            Some(next_id) => (table::take(saved, &format!("{name}_ids"))?, next_id),
            None => ((0..items.len() as u32).collect(), items.len() as u32),
        };
        Registry::from_parts(ids, items, next_id)
    }
}
