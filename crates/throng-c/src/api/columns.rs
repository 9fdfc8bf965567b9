//! The game's own values for each agent, which are saved, hashed and rolled back with the world.

use super::*;
use throng::{Column, ColumnValue, World};

fn column<T: ColumnValue>(world: &World, name: In<c_char>) -> Outcome<Column<T>> {
    let name = name.text("name")?;
    world.find_column(name).ok_or_else(|| Failure::unknown(&format!("{} column", std::any::type_name::<T>()), name))
}

impl Object<ThrongWorld> {
    fn add_column(self, name: In<c_char>, initial: impl ColumnValue) -> ThrongStatus {
        self.with(|world, _| Ok(world.add_column(name.text("name")?, initial).map(drop)?))
    }

    fn values<T: ColumnValue>(
        self,
        name: In<c_char>,
        agents: In<ThrongSelection>,
        out: Outcome<Buffer<T>>,
    ) -> ThrongStatus {
        self.ask_each(agents, |world, agents, _| {
            let column = column(world, name)?;
            out?.fill_counted(agents.len(), agents.iter().filter_map(|&agent| world.value(column, agent)))
        })
    }
}

/// Adds a column of floats: one more value for every agent, now and to come.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_column_f32(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    initial: f32,
) -> ThrongStatus {
    world.add_column(name, initial)
}

/// Gives agents one value in a column of floats.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_value_f32(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongSelection>,
    value: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_value(column(world, name)?, agents, value)?))
}

/// Gives each agent of a list a value of its own in a column of floats.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_values_f32(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongHandle>,
    agent_count: usize,
    values: In<f32>,
    value_count: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit_list((agents, agent_count), count, |world, agents| {
        Ok(world.set_values(column(world, name)?, agents, values.list("values", value_count)?)?)
    })
}

/// Reads a column of floats for a selection, in the order of `throng_world_select`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_values_f32(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongSelection>,
    out: Out<f32>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.values(name, agents, Buffer::plain(out, capacity, count))
}

/// Adds a column of whole numbers: one more value for every agent, now and to come.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_column_u64(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    initial: u64,
) -> ThrongStatus {
    world.add_column(name, initial)
}

/// Gives agents one value in a column of whole numbers.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_value_u64(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongSelection>,
    value: u64,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_value(column(world, name)?, agents, value)?))
}

/// Gives each agent of a list a value of its own in a column of whole numbers.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_values_u64(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongHandle>,
    agent_count: usize,
    values: In<u64>,
    value_count: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit_list((agents, agent_count), count, |world, agents| {
        Ok(world.set_values(column(world, name)?, agents, values.list("values", value_count)?)?)
    })
}

/// Reads a column of whole numbers for a selection, in the order of `throng_world_select`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_values_u64(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    agents: In<ThrongSelection>,
    out: Out<u64>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.values(name, agents, Buffer::plain(out, capacity, count))
}
