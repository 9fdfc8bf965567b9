//! A world, its agents, and their sleep and slices.

use super::combat::{Combat, Reports};
use super::definitions::{Filter, Kind, Settings, Steering};
use super::ground::Ground;
use super::{Handle, Id, Part, Point};
use crate::saving::Section;
use serde::Deserialize;

/// The slot in a row that its agent had left.
const VACANT: u32 = u32::MAX;

sections! {
    pub(super) struct State {
        settings: Settings => value,
        steps: u64 => value,
        random: u64 => value,
        agents: Agents => section,
        indexed_rows: u64 => skip,
        refused_spawns: u64 => value,
        ground: Ground => section,
        sleep: Sleep => section,
        slices: Slices => section,
        combat: Combat => section,
        events: Events => section,
        game_data: Vec<u8> => table,
    }
    struct Agents {
        kinds: Vec<Kind> => value,
        rows as "awake": Rows => occupied,
        sleepers as "asleep": Vec<Sleeper> => table,
        game_columns: GameColumns => section,
        handles as "handle": Vec<Handle> => column("slots"),
        kind_ids as "kind": Vec<u16> => column("slots"),
        user_data: Vec<u64> => table,
        free: Vec<u32> => table,
        spawns: u64 => value,
    }
    struct GameColumns { all: Vec<GameColumn> => section }
    struct GameColumn { name: String => value, tag: u8 => value, initial: Vec<u32> => value, words: Vec<u32> => table }
    struct Sleep {
        regions: Regions => value,
        settled: Regions => value,
        awake_until: Vec<u64> => table,
        slow: Vec<Part<Slicer>> => section,
        wakings: Vec<Waking> => table,
    }
    struct Slices { all: Vec<Slice> => section }
    struct Slice {
        filter: Filter => value,
        slicer: Part<Slicer> => section,
        last_turn: Vec<u64> => table,
        turns: Vec<AgentTurn> => table,
    }
    pub(crate) struct Slicer {
        slices: Vec<Vec<Member>> => jagged,
        places: Vec<Option<(u16, u32)>> => table,
        len: u32 => value,
        next: u16 => value,
        filling: u16 => value,
        now: u32 => value,
    }
    struct Events {
        arrivals: Vec<Arrival> => table,
        wakings: Vec<Waking> => table,
        vanished: Vec<Handle> => table,
        combat: Reports => section,
    }
}

values! {
    struct Regions { views: Vec<[Point; 2]>, padding: f32, ignored: bool }
}

records! {
    struct Mover { steering: Steering, speed: f32, pace: f32, slot: u32, waypoint: u16, flags: u16 }
    struct Sleeper { row: Row, since: u64 }
    struct Member { id: u32, last_turn: u32 }
    struct AgentTurn { agent: Handle, elapsed_steps: u64, elapsed: f32 }
    struct Arrival { agent: Handle, kind: Id, position: Point, user_data: u64 }
    struct Waking { agent: Handle, slept_steps: u64, slept: f32 }
}

#[derive(Clone, Copy, Deserialize)]
struct Row {
    x: f32,
    y: f32,
    radius: f32,
    layers: u32,
    mass: f32,
    collides: u32,
    previous: Point,
    _momentum: Point,
    mover: Mover,
}

crate::saving::saved_columns!(@write Row { x, y, radius, layers, mass, collides, previous, mover });

#[derive(Deserialize)]
struct Rows {
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    layers: Vec<u32>,
    mass: Vec<f32>,
    collides: Vec<u32>,
    previous: Vec<Point>,
    momentum: Vec<Point>,
    movers: Vec<Mover>,
}

impl Rows {
    fn get(&self, row: usize) -> Option<Row> {
        Some(Row {
            x: *self.x.get(row)?,
            y: *self.y.get(row)?,
            radius: *self.radius.get(row)?,
            layers: *self.layers.get(row)?,
            mass: *self.mass.get(row)?,
            collides: *self.collides.get(row)?,
            previous: *self.previous.get(row)?,
            _momentum: *self.momentum.get(row)?,
            mover: *self.movers.get(row)?,
        })
    }
}

/// The rows that hold agents. If a column is short, some agent gets no row, and the save is refused for that.
mod occupied {
    use super::{Rows, Section, VACANT};

    pub(super) fn put(saved: &mut Section, name: &str, rows: &Rows) {
        let rows = (0..rows.movers.len()).filter_map(|row| rows.get(row));
        crate::saving::fields::table::put_each(saved, name, rows.filter(|row| row.mover.slot != VACANT));
    }
}
