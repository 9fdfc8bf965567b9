//! Survivors: walk while your weapons fire by themselves, and last five minutes.

mod arena;
mod autopilot;
mod coop;
mod data;
mod hero;
mod sounds;
mod swarm;
mod view;

pub use coop::{Coop, CoopInput, CoopSnapshot};

use crate::files::{hash_state, load_state, save_state};
use crate::kit::timeline_of;
use crate::{Choice, Controls, Error, Event, Game, GameInfo, Hint, Hud, Input, Outcome, Scene, Setup, Stage};
use arena::Arena;
use data::Data;
use hero::Hero;
use serde::{Deserialize, Serialize};
use throng::draw::Camera;
use throng::exec::Executor;
use throng::{Layers, World};
use view::View;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "survivors",
    title: "Survivors",
    blurb: "Your weapons fire by themselves. Last five minutes against twenty thousand.",
    cast: &["wizard", "slime", "skeleton", "bat", "wolf", "ogre"],
    stages: &[Stage { name: "moor", title: "The moor", blurb: "Five minutes until dawn.", headless_steps: None }],
    hints: &[
        Hint { control: "WASD", text: "Walk, and gather gems" },
        Hint { control: "Space", text: "Add 1,000 enemies" },
    ],
    touch_hints: &[Hint { control: "Drag", text: "Walk, and gather gems" }],
    has_speeds: false,
    checkpoint_steps: 600,
    rules_version: 2,
    start,
    resume,
};

const HERO: Layers = Layers(1);
/// Walkers and fliers.
const ENEMIES: Layers = Layers(2 | 4);
/// Half the edge of the square round the hero in which props stay awake.
const AWAKE_REACH: f32 = 700.0;
/// Space adds no more beyond this.
const MAX_SWARM: usize = 200_000;

#[derive(Serialize, Deserialize)]
enum Command {
    AddThousand,
}

struct Survivors {
    data: Data,
    arena: Arena,
    hero: Hero,
    view: View,
}

fn start(setup: &Setup, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    Ok(Box::new(Survivors::new(setup.seed, 1, 0, scene)?))
}

fn resume(_: &Setup, bytes: &[u8], _rules_version: u32, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let (mut world, (agent, enemy, gem, hero)): (_, (_, _, _, Hero)) = load_state(bytes)?;
    let data = Data::read()?;
    // The first release saved this as on, though it did not slow a hero then.
    world.set(agent, &throng::Overrides::default().slows_when_blocked(data.hero.kind.slows_when_blocked))?;
    let mut arena = Arena { world, heroes: vec![agent], enemy, gem };
    if timeline_of(&arena.world).is_none() {
        arena.start_waves(&data)?;
    }
    if !hero.is_sound(&data) {
        return Err(Error::Invalid("the saved game is damaged: a number in it is out of range".into()));
    }
    Ok(Box::new(Survivors { view: View::new(&data, &arena, 0, scene)?, data, arena, hero }))
}

impl Survivors {
    /// A run for `players` heroes, seen by `player`.
    fn new(seed: u64, players: u8, player: usize, scene: &mut Scene) -> Result<Self, Error> {
        let data = Data::read()?;
        let mut arena = Arena::new(&data, seed, players)?;
        let (hero, view) = (Hero::new(&data, &mut arena)?, View::new(&data, &arena, player, scene)?);
        Ok(Self { data, arena, hero, view })
    }

    /// Takes an upgrade, if one is on offer at that place.
    fn choose(&mut self, place: usize) -> Result<(), Error> {
        let Some(&upgrade) = self.hero.offers.get(place) else { return Ok(()) };
        self.hero.take(upgrade, &self.data, &mut self.arena)
    }

    fn add_thousand(&mut self, player: usize) -> Result<(), Error> {
        let count = MAX_SWARM.saturating_sub(self.arena.world.len()).min(1000);
        self.arena.add_enemies(count, player)
    }

    /// Plays a step in which each player walks their own way.
    fn walk<const PLAYERS: usize>(&mut self, ways: [[f32; 2]; PLAYERS], executor: &dyn Executor) -> Result<(), Error> {
        let Self { data, arena, hero, .. } = self;
        arena.widen_screens()?;

        let speed = data.hero.kind.speed + hero.boon(data, |boon| boon.speed);
        arena.world.set_velocities(&arena.heroes, &ways.map(|way| way.map(|axis| axis * speed)))?;
        let round = |at: [f32; 2]| [-AWAKE_REACH, AWAKE_REACH].map(|reach| at.map(|axis| axis + reach));
        let regions: [_; PLAYERS] = std::array::from_fn(|player| round(arena.hero_position(player)));
        arena.world.set_active_regions(&regions, 0.0)?;
        arena.world.step(&executor);
        hero.collect(data, arena)
    }

    fn autopilot_for(&self, player: usize, input: &mut Input) {
        input.set_movement(autopilot::way_to_walk(&self.arena, player));
        input.choice = self.hero.offers.iter().zip(0..).min().map(|(_, place)| place);
    }
}

impl Game for Survivors {
    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error> {
        self.choose(input.choice.map(usize::from).filter(|&place| place < self.hero.offers.len()).unwrap_or(0))?;
        for Command::AddThousand in input.commands() {
            self.add_thousand(0)?;
        }
        self.walk([input.movement()], executor)
    }

    fn autopilot(&self, input: &mut Input) {
        self.autopilot_for(0, input);
    }

    fn outcome(&self) -> Outcome {
        let world = &self.arena.world;
        if self.arena.heroes.iter().any(|&hero| world.health(hero).is_some_and(|health| health.current <= 0.0)) {
            Outcome::Lost
        } else if world.steps() >= self.data.seconds * 60 {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }

    fn hash(&self) -> u64 {
        hash_state(self.arena.world.hash(), &self.hero)
    }

    fn score(&self) -> u64 {
        self.hero.kills + self.arena.world.steps() / 6
    }

    fn choices(&self) -> Vec<Choice> {
        let choice = |&offer: &usize| {
            let (upgrade, rank) = (&self.data.upgrades[offer], self.hero.ranks[offer]);
            let note = if rank == 0 { "New".into() } else { format!("Level {}", rank + 1) };
            Choice { icon: (&upgrade.icon).into(), title: upgrade.title.clone(), note, text: upgrade.text.clone() }
        };
        self.hero.offers.iter().map(choice).collect()
    }

    fn world(&self) -> &World {
        &self.arena.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.arena.world
    }

    fn save(&self) -> Result<Vec<u8>, Error> {
        let Arena { world, heroes, enemy, gem } = &self.arena;
        save_state(world, &(heroes[0], enemy, gem, &self.hero))
    }

    fn observe(&mut self, scene: &mut Scene) -> Result<(), Error> {
        // A step begins by taking what was on offer.
        sounds::cue(self, false, scene);
        self.view.observe(&self.arena, scene)
    }

    fn control(&mut self, controls: &Controls, input: &mut Input) {
        input.set_movement(controls.movement);
        self.view.is_touched = controls.fingertip.is_some();
        for _ in controls.events.iter().filter(|&&event| event == Event::Button(view::MORE_BUTTON)) {
            input.push(&Command::AddThousand);
        }
    }

    fn camera(&self, viewport: [f32; 2], alpha: f32) -> Camera {
        view::camera(self, viewport, alpha)
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.view.draw(&self.arena, scene)
    }

    fn hud(&self) -> Hud {
        view::hud(self)
    }
}
