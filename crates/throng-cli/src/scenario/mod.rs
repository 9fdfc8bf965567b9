//! Scenario files: what `throng run` puts into a world.

mod area;
mod build;
mod crowd;
mod definitions;
mod document;
mod ground;
mod map;
mod reader;
mod respawn;
mod view;
mod waves;

pub(crate) use respawn::Respawner;
pub(crate) use view::spans;

use crate::failure::Failure;
use crowd::Crowd;
use document::{Document, Entry};
use map::Map;
use reader::Names;
use std::path::{Path, PathBuf};
use throng::draw::Camera;
use throng::{Settings, World};
use view::View;
use waves::Waves;

const DEFAULT_STEPS: u64 = 600;

pub(crate) struct Scenario {
    path: PathBuf,
    steps: u64,
    seed: u64,
    map: Option<Map>,
    view: Option<View>,
    crowds: Vec<Crowd>,
    waves: Waves,
    /// Has the kinds, weapons and behaviours, but no walls or agents yet.
    world: World,
}

/// A world before its first step, and what is to be done round each.
pub(crate) struct Scene {
    /// The scenario or the save that it came from.
    pub(crate) name: PathBuf,
    pub(crate) world: World,
    /// Steps to run, unless told otherwise.
    pub(crate) steps: u64,
    pub(crate) respawner: Respawner,
    pub(crate) camera: Option<Camera>,
    /// The scenario and every file that it names, each with what it is.
    pub(crate) files: Vec<(PathBuf, &'static str)>,
}

impl Scene {
    /// A saved world, with no scenario beside it.
    pub(crate) fn of_save(name: PathBuf, world: World) -> Self {
        Self { name, world, steps: DEFAULT_STEPS, respawner: Respawner::default(), camera: None, files: Vec::new() }
    }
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
        let keys = [
            "seed", "steps", "map", "view", "crowd", "contact", "screen", "timeline", "layers", "kind", "weapon",
            "behavior",
        ];
        let [seed, steps, map, view, crowds, contacts, screens, timelines, ..] =
            document.root().table(keys, "a table")?;
        if document.root().entries().is_none_or(|entries| entries.is_empty()) {
            return Err(Failure::in_file(path, "the scenario is empty; it needs a [[crowd]]"));
        }
        let seed = seed.map_or(Ok(0), |seed| seed.whole(u64::MAX))?;
        let steps = steps.map_or(Ok(DEFAULT_STEPS), |steps| steps.whole(u32::MAX.into()))?;
        let (map, view) = (map.map(Map::read).transpose()?, view.map(View::read).transpose()?);

        let (names, mut world) = (Names::of(document.root())?, World::new(Settings::default().seed(seed))?);
        names.define(&mut world, &tables(contacts)?)?;
        let read = |(crowd, number)| Crowd::read(crowd, number, &names, &world);
        let crowds = tables(crowds)?.into_iter().zip(1..).map(read).collect::<Result<_, _>>()?;
        let waves = Waves::read(&tables(screens)?, &tables(timelines)?, &names)?;
        Ok(Self { path: path.to_owned(), steps, seed, map, view, crowds, waves, world })
    }
}

fn tables(list: Option<Entry<'_>>) -> Result<Vec<Entry<'_>>, Failure> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let form = format!("a table under [[{}]], with two brackets", list.key());
    list.items().map(Vec::from_iter).ok_or_else(|| list.must_be(form))
}
