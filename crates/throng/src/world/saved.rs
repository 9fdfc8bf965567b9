//! How a world is saved.

use super::AgentTurn;
use super::field::Field;
use super::ground::Ground;
use super::slicing::{Slice, Slices};
use super::state::State;
use super::track::Track;
use crate::Error;
use crate::nav::routes::Routes;
use crate::saving::fields::{table, value};
use crate::saving::{Load, Save, Section, saved, saved_columns};
use crate::store::Agents;
use crate::tiles::Walls;

impl Save for State {
    fn save(&self, saved: &mut Section) {
        let (mut agents, mut solver) = (Section::default(), Section::default());
        self.agents.save(&mut agents, &mut solver);
        value::put(&mut solver, "indexed_rows", &self.indexed_rows);
        value::put(&mut solver, "spacing", &self.spacing);
        value::put(&mut solver, "rest", &self.rest);
        solver.put("routes", &self.routes);
        // Routes have yet to take in those since the last step.
        table::put_each(&mut solver, "edits", self.ground.walls.iter().flat_map(Walls::logged_edits));
        saved.put_section("agents", agents);
        saved.put_solver(solver);

        value::put(saved, "settings", &self.settings);
        value::put(saved, "steps", &self.steps);
        value::put(saved, "random", &self.random);
        value::put(saved, "refused_spawns", &self.refused_spawns);
        saved.put("ground", &self.ground);
        saved.put("orders", &self.orders);
        saved.put("sleep", &self.sleep);
        saved.put("fogs", &self.fogs);
        saved.put("listeners", &self.listeners);
        saved.put("waves", &self.waves);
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
        let (mut ground, mut routes): (Ground, _) = (saved.take("ground")?, Routes::default());
        if let Some(solver) = &mut solver {
            let edits = table::take(solver, "edits")?;
            ground.walls.iter_mut().for_each(|walls| walls.restore_log(&edits));
            routes = solver.take("routes")?;
        }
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
            ground,
            routes,
            orders: saved.take("orders")?,
            sleep: saved.take("sleep")?,
            fogs: saved.take("fogs")?,
            listeners: saved.take("listeners")?,
            waves: saved.take("waves")?,
            slices: saved.take("slices")?,
            combat: saved.take("combat")?,
            events: saved.take("events")?,
            tracks: table::take(saved, "progress")?,
            game_data: table::take(saved, "game_data")?,
        })
    }
}

saved!(Ground { walls: section, has_own_grid: value, fields: registry, paths: registry, goals: skip });
saved!(Field { flow: section, targets: value, approach: section, is_sparse: value, followers: skip, exact: skip });

saved!(Slices { all: section });
saved!(Slice { filter: value, slicer: section, last_turn: table, turns: table });
saved_columns!(AgentTurn { agent, elapsed_steps, elapsed });

saved_columns!(Track { anchor, since, progress });

/// A list of sections, and their ids. In a save that has no ids, each is its place in the list.
pub(super) mod registry {
    use crate::Error;
    use crate::saving::fields::{table, value};
    use crate::saving::{Load, Save, Section};
    use crate::world::registry::Registry;

    pub(in crate::world) fn put(saved: &mut Section, name: &str, registry: &Registry<impl Save>) {
        let (ids, items, next_id) = registry.parts();
        saved.put(name, items);
        table::put(saved, &format!("{name}_ids"), ids);
        value::put(saved, &format!("{name}_next_id"), &next_id);
    }

    pub(in crate::world) fn take<T: Load>(saved: &mut Section, name: &str) -> Result<Registry<T>, Error> {
        let items: Vec<Option<T>> = saved.take(name)?;
        let (ids, next_id) = match saved.take_value(&format!("{name}_next_id"))? {
            Some(next_id) => (table::take(saved, &format!("{name}_ids"))?, next_id),
            None => ((0..items.len() as u32).collect(), items.len() as u32),
        };
        Registry::from_parts(ids, items, next_id)
    }
}

/// A later release in small: it has added a field to a definition and columns to agents, and written no migration.
#[cfg(test)]
#[expect(unreachable_pub, reason = "a definition is public")]
mod tests {
    use crate::combat::Pickup;
    use crate::saving::Table;
    use crate::saving::fields::{table, value};
    use crate::saving::{Section, saved_columns};
    use crate::store::Row;

    definition! {
        pub struct LaterPickup {
            pub layers: u32 = 0,
            pub radius: f64 = 0.0,
            pub magnetic: bool = false,
            pub merges: bool = false,
            pub sprite: u64 = 9,
            pub weight: f32 = 2.5,
        }
    }

    #[derive(Clone, Copy)]
    struct LaterRow {
        row: Row,
        morale: f32,
        squad: Option<u16>,
    }

    saved_columns!(LaterRow { row, morale = 0.75, squad });

    fn older_save() -> Section {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/version-2.fight.save");
        crate::saving::versions::world_section(&std::fs::read(path).unwrap()).unwrap()
    }

    #[test]
    fn an_older_save_opens_with_a_new_field_and_new_columns() {
        let mut world = older_save();
        let mut pickups = world.take_section("combat").unwrap().take_section("pickups").unwrap();
        let later: Vec<LaterPickup> = value::take(&mut pickups, "definitions").unwrap();
        let radius = f64::from(Pickup::default().radius);
        let expected = LaterPickup::default().layers(1).radius(radius).magnetic(true).merges(true).sprite(0);
        assert_eq!(later, [expected.weight(2.5)]);

        let mut agents = world.take_section("agents").unwrap();
        let rows: Vec<Row> = table::take(&mut agents, "awake").unwrap();
        let later: Vec<LaterRow> = table::take(&mut agents, "awake").unwrap();
        assert!(rows.len() > 20 && later.iter().map(|later| later.row.position()).eq(rows.iter().map(Row::position)));
        assert!(later.iter().all(|later| (later.morale, later.squad) == (0.75, None)));
    }

    #[test]
    fn a_column_is_read_as_any_type_that_holds_its_numbers() {
        let mut table = Table::default();
        table.put("small", &[200_u8, 3]);
        table.put("whole", &[200_u16, 3]);
        table.put("large", &[300_u32, 3]);
        table.put("real", &[0.1_f32; 2]);
        assert_eq!(table.get::<u32>("small"), Ok(vec![200, 3]));
        assert_eq!(table.get::<u8>("whole"), Ok(vec![200, 3]));
        assert_eq!(table.get::<u64>("large"), Ok(vec![300, 3]));
        assert_eq!(table.get::<f64>("real"), Ok(vec![0.1_f32.into(); 2]));
        assert!(table.get::<f32>("small").is_err() && table.get::<u8>("large").is_err());
    }

    #[test]
    fn a_column_may_stop_repeating_at_any_row() {
        for odd_row in [0, 1, 1023, 1024, 1025, 2999] {
            let (mut table, mut values) = (Table::default(), vec![0.0_f32; 3000]);
            values[odd_row] = -0.0;
            table.put("same", &[7_u64; 3000]);
            table.put("values", &values);
            assert_eq!(table.get::<u64>("same"), Ok(vec![7; 3000]));
            let read = table.get::<f32>("values").unwrap();
            assert_eq!(bytemuck::cast_slice::<_, u32>(&read), bytemuck::cast_slice::<_, u32>(&values));
        }
    }
}
