//! The game's own data, which is saved, hashed and rolled back with ours.

use super::World;
use crate::Error;
use crate::error::check_length;
use crate::store::{Column, ColumnValue, Handle, Selection};

impl World {
    /// Gives every agent, now and to come, one more value, which starts as `initial`.
    ///
    /// # Errors
    /// The name is taken, or a value is empty or over 64 bytes.
    pub fn add_column<T: ColumnValue>(&mut self, name: &str, initial: T) -> Result<Column<T>, Error> {
        let slots = self.state.agents.slots();
        self.state.agents.game_columns.add(name, initial, slots)
    }

    /// The column with this name and type, as after a load.
    pub fn find_column<T: ColumnValue>(&self, name: &str) -> Option<Column<T>> {
        self.state.agents.game_columns.find(name)
    }

    /// An agent's value in a column, or `None` for a stale handle.
    #[inline]
    pub fn value<T: ColumnValue>(&self, column: Column<T>, agent: Handle) -> Option<T> {
        self.contains(agent).then(|| self.state.agents.game_columns.get(column, agent.slot()))?
    }

    /// Gives agents one value in a column, and returns how many there were.
    ///
    /// # Errors
    /// The column is another world's.
    pub fn set_value<'a, T: ColumnValue>(
        &mut self,
        column: Column<T>,
        agents: impl Into<Selection<'a>>,
        value: T,
    ) -> Result<usize, Error> {
        self.state.agents.game_columns.check(column)?;
        Ok(self.edit_each(agents.into(), |world, agent, _| {
            world.state.agents.game_columns.set(column, agent.slot(), value)
        }))
    }

    /// Gives each agent a value of its own in a column, and returns how many were alive.
    ///
    /// # Errors
    /// The lists differ in length, or the column is another world's.
    pub fn set_values<T: ColumnValue>(
        &mut self,
        column: Column<T>,
        agents: &[Handle],
        values: &[T],
    ) -> Result<usize, Error> {
        check_length("the list of values", values.len(), agents.len())?;
        let store = &mut self.state.agents;
        store.game_columns.check(column)?;
        let mut count = 0;
        for (&agent, &value) in agents.iter().zip(values) {
            if store.contains(agent) {
                store.game_columns.set(column, agent.slot(), value);
                count += 1;
            }
        }
        Ok(count)
    }

    /// Bytes of the game's own that belong to no agent, such as its score and its wave.
    pub fn game_data(&self) -> &[u8] {
        &self.state.game_data
    }

    /// Replaces the [`game_data`](Self::game_data).
    pub fn set_game_data(&mut self, data: &[u8]) {
        data.clone_into(&mut self.state.game_data);
    }
}
