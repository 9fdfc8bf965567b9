//! A scenario's `[[crowd]]`.

use super::area::Area;
use super::document::{Entry, OnLine};
use super::reader::Names;
use crate::failure::Failure;
use crate::limits::{MAX_AGENTS, Rule};
use std::path::PathBuf;
use throng::{Kind, KindId, World};

pub(super) struct Crowd {
    /// Where its `[[crowd]]` is.
    pub(super) line: usize,
    /// A kind of its own, by which it is counted and coloured. It is not yet steered to the goal.
    pub(super) kind: Kind,
    pub(super) start: Start,
    pub(super) goal: Option<OnLine<[f32; 2]>>,
}

pub(super) enum Start {
    Spread { count: OnLine<usize>, area: OnLine<Area>, respawn: Option<OnLine<Area>> },
    Positions(OnLine<PathBuf>),
}

impl Crowd {
    /// `number` counts the scenario's crowds from 1, and `world` has its kinds.
    pub(super) fn read(crowd: Entry, number: usize, names: &Names, world: &World) -> Result<Self, Failure> {
        let keys = ["count", "area", "positions", "kind", "radius", "speed", "goal", "despawn_on_arrival", "respawn"];
        let [count, area, positions, parent, radius, speed, goal, despawn, respawn] = crowd.table(keys, "a table")?;
        let mut kind = match parent {
            Some(parent) => world.derive_kind(KindId(Names::find(parent, "kind", &names.kinds)? as u32))?,
            None => Kind::default(),
        };
        kind.name = format!("[[crowd]] {number}");
        kind.radius = radius.map_or(Ok(kind.radius), |radius| radius.number(Rule::Size))?;
        kind.speed = speed.map_or(Ok(kind.speed), |speed| speed.number(Rule::Size))?;
        kind.despawns_on_arrival = despawn.map_or(Ok(kind.despawns_on_arrival), Entry::flag)?;
        let goal = goal.map(|goal| goal.on_line(|goal| goal.numbers("[x, y]"))).transpose()?;
        let count =
            count.map(|count| count.on_line(|count| Ok(count.whole(MAX_AGENTS as u64)? as usize))).transpose()?;
        let area = area.map(|area| area.on_line(Area::read)).transpose()?;

        let respawn = respawn.filter(|respawn| respawn.flag() != Ok(false));
        let start = match (count, area, positions) {
            (Some(count), Some(area), None) => {
                let place = |entry: Entry| if entry.flag().is_ok() { Ok(area.value) } else { Area::read(entry) };
                let respawn = respawn.map(|respawn| respawn.on_line(place)).transpose()?;
                Start::Spread { count, area, respawn }
            }
            (None, None, Some(positions)) => match respawn {
                Some(respawn) => return Err(respawn.fault("`respawn` needs a `count` and an `area`, not `positions`")),
                None => Start::Positions(positions.on_line(Entry::path)?),
            },
            (.., Some(positions)) => {
                return Err(positions.fault("`positions` takes the place of `count` and `area`; give one or the other"));
            }
            (count, ..) => {
                let missing = if count.is_none() { "count" } else { "area" };
                let cause = format_args!("the crowd has no `{missing}`; it needs `count` and `area`, or `positions`");
                return Err(crowd.fault(cause));
            }
        };
        if let (Some(despawn), true, None) = (despawn, kind.despawns_on_arrival, &goal) {
            return Err(despawn.fault("`despawn_on_arrival` needs a `goal`"));
        }
        Ok(Self { line: crowd.line(), kind, start, goal })
    }

    pub(super) fn positions_file(&self) -> Option<&PathBuf> {
        if let Start::Positions(file) = &self.start { Some(&file.value) } else { None }
    }
}
