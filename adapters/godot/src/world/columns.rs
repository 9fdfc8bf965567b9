//! The game's own values for each agent.

use super::ThrongWorld2D;
use super::agents::selected;
use crate::convert::{Result, refuse, typed};
use crate::definitions::Mirror;
use crate::game::Game;
use godot::meta::PackedElement;
use godot::prelude::*;
use throng::{Column, ColumnValue};

/// Evaluates `$work` with the column of this name, whichever of the three types it holds.
macro_rules! with_column {
    ($game:ident, $name:ident, $column:ident => $work:expr) => {{
        let name = $name.to_string();
        if let Some($column) = $game.world.find_column::<i64>(&name) {
            $work
        } else if let Some($column) = $game.world.find_column::<f32>(&name) {
            $work
        } else if let Some($column) = $game.world.find_column::<[f32; 2]>(&name) {
            $work
        } else {
            refuse(format!("there is no column {name:?}"))
        }
    }};
}

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Gives every agent, now and to come, one more `int`, `float` or `Vector2`, which is saved with the world.
    #[func]
    fn add_column(&mut self, name: StringName, initial: Variant) -> bool {
        self.does("add_column", |game| match (initial.get_type(), name.to_string()) {
            (VariantType::INT, name) => game.world.add_column::<i64>(&name, initial.to()).map(drop),
            (VariantType::FLOAT, name) => game.world.add_column::<f32>(&name, initial.to()).map(drop),
            (VariantType::VECTOR2, name) => game.world.add_column(&name, initial.to::<Vector2>().to_array()).map(drop),
            _ => refuse(format!("initial is {initial}, but must be an int, a float or a Vector2")),
        })
    }

    /// Gives agents one value in a column.
    #[func]
    fn set_value(&mut self, column: StringName, agents: Variant, value: Variant) -> i64 {
        self.edit("set_value", &agents, |game, agents| {
            with_column!(game, column, found => game.world.set_value(found, agents, stored(&typed(&value, "the value")?, found)?))
        })
    }

    /// Gives each agent a value of its own in a column, from an array.
    #[func]
    fn set_values(&mut self, column: StringName, handles: PackedInt64Array, values: Variant) -> i64 {
        self.attempt(
            "set_values",
            |game| with_column!(game, column, found => set_values(game, found, &handles, &values)),
        )
    }

    /// The values of agents in a column, as a packed array in the order of `select`.
    #[func]
    fn get_values(&mut self, column: StringName, agents: Variant) -> Variant {
        self.attempt("get_values", |game| with_column!(game, column, found => get_values(game, found, &agents)))
    }
}

/// Reads a value as the type that a column holds.
fn stored<T: Mirror>(shown: &T::Shown, _: Column<T>) -> Result<T> {
    T::read(shown, "the value")
}

fn set_values<T>(game: &mut Game, column: Column<T>, handles: &PackedInt64Array, values: &Variant) -> Result<i64>
where
    T: ColumnValue + Mirror<Shown: PackedElement>,
{
    let values: PackedArray<T::Shown> = typed(values, "the array of values")?;
    let values = values.as_slice().iter().map(|value| stored(value, column)).collect::<Result<Vec<_>>>()?;
    Ok(game.world.set_values(column, &game.stamp.read_all(handles), &values)? as i64)
}

fn get_values<T>(game: &Game, column: Column<T>, agents: &Variant) -> Result<Variant>
where
    T: ColumnValue + Mirror<Shown: PackedElement>,
{
    let values = selected(game, agents)?.into_iter().filter_map(|agent| game.world.value(column, agent));
    Ok(values.map(T::show).collect::<PackedArray<_>>().to_variant())
}
