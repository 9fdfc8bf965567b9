//! Sleep, time slices, the game's own values, saves and snapshots.

use super::agents::selected;
use super::{ThrongWorld2D, report};
use crate::agent::ThrongAgent2D;
use crate::convert::{Result, alive, corners, dictionary, refuse, required, typed, whole};
use crate::definitions::Mirror;
use crate::game::{Game, ThrongSnapshot};
use godot::meta::PackedElement;
use godot::prelude::*;
use throng::{Column, ColumnValue, SliceId};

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
    /// Sets up to 256 `Rect2`s in which agents stay awake, with `active_padding` round each. With none, everywhere is
    /// active. `active_size` replaces them.
    #[func]
    fn set_active_regions(&mut self, regions: AnyArray) {
        let padding = self.active_padding;
        self.attempt("set_active_regions", |game| {
            let regions =
                regions.iter_shared().map(|it| typed(&it, "a region").map(corners)).collect::<Result<Vec<_>>>()?;
            game.world.set_active_regions(&regions, padding)
        });
    }

    /// Wakes agents, and lets them ignore the active regions for a time. `INF` pins them awake, and 0 ends that.
    #[func]
    fn keep_awake(&mut self, agents: Variant, seconds: f32) -> i64 {
        self.edit("keep_awake", &agents, |game, agents| game.world.keep_awake(agents, seconds))
    }

    /// Gives each agent that passes a filter one turn in every `period` steps, and returns an id for `turns`.
    #[func]
    fn add_slice(&mut self, filter: Variant, period: i64) -> i64 {
        self.add("add_slice", |game| {
            game.define_kind_in(&filter)?;
            Ok(game.world.add_slice(game.filter(&filter)?, whole(period, "period")?)?.0)
        })
    }

    /// Whose turn came in the last step, as `agents`, and in `elapsed` the seconds since each one's turn before.
    #[func]
    fn turns(&mut self, slice: i64) -> VarDictionary {
        self.attempt("turns", |game| {
            let turns = game.world.turns(SliceId(whole(slice, "the slice")?));
            Ok(dictionary([
                ("agents", game.stamp.show_all(turns.iter().map(|turn| turn.agent)).to_variant()),
                ("elapsed", turns.iter().map(|turn| turn.elapsed).collect::<PackedFloat32Array>().to_variant()),
            ]))
        })
    }

    /// Gives agents a number of the game's own, which their deaths and arrivals carry.
    #[func]
    fn set_user_data(&mut self, agents: Variant, data: i64) -> i64 {
        self.edit("set_user_data", &agents, |game, agents| Ok(game.world.set_user_data(agents, data.cast_unsigned())))
    }

    /// Gives every agent, now and to come, one more `int`, `float` or `Vector2`, which is saved with the world.
    #[func]
    fn add_column(&mut self, column: StringName, initial: Variant) {
        self.attempt("add_column", |game| match (initial.get_type(), column.to_string()) {
            (VariantType::INT, name) => game.world.add_column::<i64>(&name, initial.to()).map(drop),
            (VariantType::FLOAT, name) => game.world.add_column::<f32>(&name, initial.to()).map(drop),
            (VariantType::VECTOR2, name) => game.world.add_column(&name, initial.to::<Vector2>().to_array()).map(drop),
            _ => refuse(format!("initial is {initial}, but must be an int, a float or a Vector2")),
        });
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

    /// The whole simulation as bytes, to store with `FileAccess`. Styles are left out.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.attempt("save_state", |game| game.save().map(PackedByteArray::from))
    }

    /// Becomes the world that was saved, with the same handles, and moves nodes to their agents.
    ///
    /// It finds nodes and the project's Resources by their paths. Pass Resources that are made in code to `define`
    /// first, in the order in which the saved world met them.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        Self::rewind(this, "load_state", |game| {
            game.load(bytes.as_slice())?;
            let nodes: Vec<_> = game.links.iter().filter_map(|link| alive(Some(link.node))).collect();
            nodes.iter().for_each(|node| ThrongAgent2D::listen_again(game, node));
            Ok(())
        })
    }

    /// Copies the simulation into a snapshot, over whatever that held.
    #[func]
    fn snapshot(&mut self, into: Option<Gd<ThrongSnapshot>>) {
        self.attempt("snapshot", |game| {
            required(into, "the snapshot").map(|mut into| game.snapshot(&mut into.bind_mut()))
        });
    }

    /// Goes back to a snapshot of this world, and moves nodes to their agents.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, from: Option<Gd<ThrongSnapshot>>) -> bool {
        Self::rewind(this, "restore", |game| game.restore(&required(from, "the snapshot")?.bind()))
    }

    /// A fingerprint of the simulation in 16 hexadecimal digits. The same calls give the same one on every platform.
    #[func]
    fn state_hash(&mut self) -> GString {
        self.attempt("state_hash", |game| Ok(GString::from(&format!("{:016x}", game.world.hash()))))
    }
}

impl ThrongWorld2D {
    fn rewind(mut this: Gd<Self>, name: &str, work: impl FnOnce(&mut Game) -> Result<()>) -> bool {
        let step = this.bind_mut().try_to(name, |game| work(game).map(|()| game.world.settings().step_seconds));
        let Some(step) = step else { return false };
        if step != this.bind().clock.settings().step {
            let clock = this.bind().clock_for(step);
            match clock {
                Ok(clock) => this.bind_mut().clock = clock,
                Err(error) => report(&this, name, error),
            }
        }
        Self::place_nodes(&this, true);
        true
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
