//! Scenario files: what `throng run` puts into a world.

mod area;
mod build;
mod document;
mod ground;

use crate::failure::Failure;
use crate::limits::{MAX_AGENTS, Rule};
use area::Area;
use document::{Document, Entry, OnLine};
use std::path::{Path, PathBuf};
use throng_assets::WallRule;

pub(crate) const DEFAULT_STEPS: u64 = 600;
const DEFAULT_RADIUS: f32 = 8.0;
const DEFAULT_SPEED: f32 = 60.0;

pub(crate) struct Scenario {
    pub(crate) path: PathBuf,
    pub(crate) steps: u64,
    seed: u64,
    map: Option<Map>,
    crowds: Vec<Crowd>,
}

struct Map {
    file: OnLine<PathBuf>,
    tile_size: Option<OnLine<f32>>,
    wall_rule: Option<OnLine<WallRule>>,
}

struct Crowd {
    /// Where its `[[crowd]]` is.
    line: usize,
    start: Start,
    radius: f32,
    speed: f32,
    goal: Option<OnLine<[f32; 2]>>,
    despawn_on_arrival: bool,
}

enum Start {
    Spread { count: OnLine<usize>, area: OnLine<Area> },
    Positions(OnLine<PathBuf>),
}

impl Scenario {
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        Self::parse(path, &throng_assets::Source::disk().text(path)?)
    }

    /// What runs when no scenario is named.
    pub(crate) fn built_in() -> Result<Self, Failure> {
        Self::parse(Path::new("built-in horde"), include_str!("horde.toml"))
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Failure> {
        let document = Document::parse(path, text)?;
        let [seed, steps, map, crowds] = document.root().table(["seed", "steps", "map", "crowd"], "a table")?;
        let mut scenario = Self {
            path: path.to_owned(),
            seed: seed.map_or(Ok(0), |seed| seed.whole(u64::MAX))?,
            steps: steps.map_or(Ok(DEFAULT_STEPS), |steps| steps.whole(u32::MAX.into()))?,
            map: map.map(Map::read).transpose()?,
            crowds: Vec::new(),
        };
        if let Some(crowds) = crowds {
            let items = crowds.items().ok_or_else(|| crowds.must_be(Crowd::FORM))?;
            scenario.crowds = items.map(Crowd::read).collect::<Result<_, _>>()?;
        }
        Ok(scenario)
    }
}

impl Map {
    fn read(map: Entry) -> Result<Self, Failure> {
        let keys = ["file", "tile_size", "wall_layer", "wall_property"];
        let [file, tile_size, layer, property] = map.table(keys, "a table under [map], with a `file`")?;
        let name = |entry: Entry| entry.text().map(String::from).ok_or_else(|| entry.must_be("a name in quotes"));
        let wall_rule = match (layer, property) {
            (None, None) => None,
            (Some(layer), None) => Some(layer.on_line(|layer| name(layer).map(WallRule::Layer))?),
            (None, Some(property)) => Some(property.on_line(|property| name(property).map(WallRule::Property))?),
            (Some(_), Some(property)) => return Err(property.fault("give `wall_layer` or `wall_property`, not both")),
        };
        let positive = |size: Entry| {
            let number = size.number(Rule::Size).ok().filter(|&number| number > 0.0);
            number.ok_or_else(|| size.must_be("a number above 0, up to 1e9"))
        };
        Ok(Self {
            file: file.ok_or_else(|| map.fault("the map has no `file`"))?.on_line(Entry::path)?,
            tile_size: tile_size.map(|size| size.on_line(positive)).transpose()?,
            wall_rule,
        })
    }
}

impl Crowd {
    const FORM: &str = "a table under [[crowd]], with two brackets";

    fn read(crowd: Entry) -> Result<Self, Failure> {
        let keys = ["count", "area", "positions", "radius", "speed", "goal", "despawn_on_arrival"];
        let [count, area, positions, radius, speed, goal, despawn] = crowd.table(keys, Self::FORM)?;
        let radius = radius.map_or(Ok(DEFAULT_RADIUS), |radius| radius.number(Rule::Size))?;
        let speed = speed.map_or(Ok(DEFAULT_SPEED), |speed| speed.number(Rule::Size))?;
        let goal = goal.map(|goal| goal.on_line(|goal| goal.numbers("[x, y]"))).transpose()?;
        let count =
            count.map(|count| count.on_line(|count| Ok(count.whole(MAX_AGENTS as u64)? as usize))).transpose()?;
        let area = area.map(|area| area.on_line(Area::read)).transpose()?;

        let start = match (count, area, positions) {
            (Some(count), Some(area), None) => Start::Spread { count, area },
            (None, None, Some(positions)) => Start::Positions(positions.on_line(Entry::path)?),
            (.., Some(positions)) => {
                return Err(positions.fault("`positions` takes the place of `count` and `area`; give one or the other"));
            }
            (count, ..) => {
                let missing = if count.is_none() { "count" } else { "area" };
                let cause = format_args!("the crowd has no `{missing}`; it needs `count` and `area`, or `positions`");
                return Err(crowd.fault(cause));
            }
        };
        let despawn_on_arrival = despawn.map_or(Ok(false), Entry::flag)?;
        if let (Some(despawn), true, None) = (despawn, despawn_on_arrival, &goal) {
            return Err(despawn.fault("`despawn_on_arrival` needs a `goal`"));
        }
        Ok(Self { line: crowd.line(), start, radius, speed, goal, despawn_on_arrival })
    }
}
