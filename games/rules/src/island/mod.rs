//! Island: gather and build among 200,000 plants, rocks and animals, nearly all of them asleep.

mod data;
mod land;
mod nature;
mod settler;
mod sounds;
mod view;

use crate::art::TILE;
use crate::files::{hash_state, load_state, save_state};
use crate::{Controls, Error, Game, GameInfo, Hint, Hud, Input, Outcome, Scene, Setup, Stage};
use data::Data;
use land::{Ground, Land, SIDE};
use settler::Settler;
use sounds::Sounds;
use throng::draw::Camera;
use throng::exec::Executor;
use throng::tiles::Walls;
use throng::{Handle, KindId, Presence, Selection, World};
use view::{LAYERS, View};

pub(crate) static INFO: GameInfo = GameInfo {
    name: "island",
    title: "Island",
    blurb: "Gather, plant and build on an island of 200,000 living things.",
    cast: &["settler", "tree", "sheep", "hut", "berry_bush", "rabbit"],
    stages: &[Stage { name: "castaway", title: "Castaway", blurb: "Light the beacons.", headless_steps: Some(36_000) }],
    hints: &[
        Hint { control: "WASD", text: "Walk" },
        Hint { control: "Click", text: "Gather, or build" },
        Hint { control: "Space", text: "Gather what is nearest" },
        Hint { control: "1-5", text: "Choose what to build" },
        Hint { control: "Wheel", text: "Zoom" },
    ],
    touch_hints: &[
        Hint { control: "Drag", text: "Walk" },
        Hint { control: "Tap", text: "Gather a tree, a rock or a bush" },
        Hint { control: "Tap", text: "Choose a building, then its place" },
        Hint { control: "Pinch", text: "Zoom" },
    ],
    has_speeds: true,
    checkpoint_steps: 3600,
    rules_version: 1,
    start,
    resume,
};

/// One call of `load` makes this many rows of land, or tries this many tiles for plants.
const ROWS_AT_ONCE: u32 = 32;
const TILES_AT_ONCE: u32 = 20_000;

struct Island {
    data: Data,
    world: World,
    settler: Settler,
    view: View,
    sounds: Sounds,
    loading: Option<Loading>,
}

struct Loading {
    land: Land,
    layers: usize,
    /// How many tiles have been tried for plants; `None` for a saved island, which has its own.
    sown: Option<u32>,
}

fn start(setup: &Setup, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let data = Data::read()?;
    let (world, agent): (World, Handle) = nature::bare_world(&data, setup.seed)?;
    shown(data, world, Settler { agent, bag: [0; _], task: None, quests: 0 }, Some(0), scene)
}

fn resume(_: &Setup, bytes: &[u8], _rules_version: u32, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let (world, settler) = load_state(bytes)?;
    shown(Data::read()?, world, settler, None, scene)
}

fn shown(
    data: Data,
    world: World,
    settler: Settler,
    sown: Option<u32>,
    scene: &mut Scene,
) -> Result<Box<dyn Game>, Error> {
    let loading = Some(Loading { land: Land::new(world.settings().seed), layers: 0, sown });
    Ok(Box::new(Island {
        view: View::new(&world, &data, scene)?,
        sounds: Sounds::new(&settler),
        data,
        world,
        settler,
        loading,
    }))
}

impl Game for Island {
    fn load(&mut self, scene: &mut Scene) -> Result<f32, Error> {
        let Some(Loading { land, layers, sown }) = &mut self.loading else { return Ok(1.0) };
        let population = self.data.population;
        match sown {
            _ if land.made() < 1.0 => land.make_rows(ROWS_AT_ONCE),
            _ if *layers < LAYERS.len() => View::add_layer(land, std::mem::replace(layers, *layers + 1), scene)?,
            Some(_) if self.world.walls().is_none() => {
                self.world
                    .set_walls(Walls::from_fn(SIDE, SIDE, TILE, |column, row| land.at(column, row) < Ground::Sand)?);
            }
            Some(tried) if self.world.len() <= population => {
                nature::sow(&mut self.world, &self.data, land, tried, TILES_AT_ONCE)?
            }
            _ => {
                self.loading = None;
                return Ok(1.0);
            }
        }
        Ok(0.33
            * (land.made()
                + *layers as f32 / LAYERS.len() as f32
                + (self.world.len() as f32 / population as f32).min(1.0)))
    }

    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error> {
        let Self { data, world, settler, .. } = self;
        input.commands().try_for_each(|command| settler.obey(world, data, command))?;
        settler.act(world, input.movement())?;
        nature::keep_awake_round(world, settler.position(world).into())?;
        world.step(&executor);
        let start = world.profiler().now();
        nature::leave_remains(world, data)?;
        nature::grow(world, data)?;
        world.profiler_mut().record("growth", start);
        settler.collect(world, data);
        Ok(())
    }

    fn autopilot(&self, input: &mut Input) {
        let (world, settler) = (&self.world, &self.settler);
        let is_wedged = settler.task.is_some_and(|task| world.last_hurt(task).is_none())
            && world.agent(settler.agent).is_some_and(|agent| {
                glam::Vec2::from(agent.velocity).length() < 5.0 && agent.steering != throng::Steering::Idle
            });
        // Wedged between two trunks, it steps aside, and then looks again.
        if is_wedged || settler.task.is_none() && world.steps() % 30 != 0 {
            input.set_movement(throng::random::Random::new(world.steps() / 30).direction());
        } else if settler.task.is_none() {
            settler.suggestion(world, &self.data).iter().for_each(|command| input.push(command));
        }
    }

    fn outcome(&self) -> Outcome {
        if self.settler.quests < self.data.quests.len() { Outcome::Running } else { Outcome::Won }
    }

    fn hash(&self) -> u64 {
        hash_state(self.world.hash(), &self.settler)
    }

    /// Of the sleepers, who are nearly everyone, it covers only how many there are of each kind.
    fn quick_hash(&self) -> u64 {
        let (world, mut awake) = (&self.world, Vec::new());
        world.read(Selection::all().presence(Presence::Awake), &mut awake);
        let health = |agent| world.health(agent).map(|health| health.current);
        let awake: Vec<_> =
            awake.iter().map(|agent| (agent.handle, agent.kind, agent.position, health(agent.handle))).collect();
        let counts: Vec<_> = (0..world.kinds().len() as u32).map(|kind| world.count(KindId(kind))).collect();
        hash_state(world.spawns(), &(&self.settler, awake, counts))
    }

    /// A thousand for each quest, and at the end one for each second under half an hour.
    fn score(&self) -> u64 {
        let spare_seconds = 1800_u64.saturating_sub(self.world.steps() / 60);
        1000 * self.settler.quests.min(self.data.quests.len()) as u64
            + u64::from(self.outcome() == Outcome::Won) * spare_seconds
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn save(&self) -> Result<Vec<u8>, Error> {
        save_state(&self.world, &self.settler)
    }

    fn observe(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.sounds.cue(&self.world, &self.settler, scene);
        self.view.observe(&self.world, &self.data, &self.settler, scene)
    }

    fn control(&mut self, controls: &Controls, input: &mut Input) {
        self.view.control(&self.world, &self.settler, controls, input);
    }

    fn camera(&self, viewport: [f32; 2], alpha: f32) -> Camera {
        self.view.camera(&self.world, &self.settler, viewport, alpha)
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.view.draw(&self.world, &self.data, &self.settler, scene)
    }

    fn hud(&self) -> Hud {
        self.view.hud(&self.world, &self.data, &self.settler)
    }
}
