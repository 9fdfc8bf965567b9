//! Holdout: wall in a town, and outlast waves that end with 100,000 at once.

mod autopilot;
mod building;
mod commands;
mod data;
mod hand;
mod hud;
mod land;
mod overlay;
mod sounds;
mod town;
mod view;
mod waves;

use crate::files::{hash_state, save_state};
use crate::{Controls, Error, Game, GameInfo, Hint, Hud, Input, Outcome, Scene, Setup, Stage};
use hand::Hand;
use sounds::Sounds;
use throng::draw::Camera;
use throng::exec::Executor;
use throng::{KindId, World};
use town::Town;
use view::View;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "holdout",
    title: "Holdout",
    blurb: "Wall in a town, and outlast a horde of 100,000.",
    cast: &["tower", "zombie", "zombie", "wolf", "skeleton", "ogre"],
    stages: &[
        Stage { name: "siege", title: "Siege", blurb: "Hold the keep for ten minutes.", headless_steps: None },
        Stage {
            name: "finale",
            title: "Finale",
            blurb: "A town that is built, and the last wave in half a minute.",
            headless_steps: None,
        },
    ],
    hints: &[
        Hint { control: "1-9", text: "Build or recruit" },
        Hint { control: "Drag", text: "Draw a wall, or select" },
        Hint { control: "Right", text: "Send the squad" },
        Hint { control: "E", text: "Select every soldier" },
        Hint { control: "WASD", text: "Scroll" },
        Hint { control: "Wheel", text: "Zoom" },
    ],
    touch_hints: &[
        Hint { control: "Tap", text: "Take a tool, or put it down" },
        Hint { control: "Drag", text: "Use the tool, or else scroll" },
        Hint { control: "Select", text: "Drag a box round soldiers" },
        Hint { control: "Tap", text: "Send the squad there" },
        Hint { control: "Pinch", text: "Zoom and scroll" },
    ],
    has_speeds: true,
    checkpoint_steps: 1800,
    rules_version: 2,
    start,
    resume,
};

struct Holdout {
    town: Town,
    hand: Hand,
    view: View,
    sounds: Sounds,
}

fn start(setup: &Setup, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let mut town = Town::new(setup.seed)?;
    if setup.stage == "finale" {
        town.skip_to_finale()?;
    }
    shown(town, scene)
}

fn resume(_: &Setup, bytes: &[u8], _rules_version: u32, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    shown(Town::load(bytes)?, scene)
}

fn shown(town: Town, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let sounds = Sounds::new(&town, &Hand::default());
    Ok(Box::new(Holdout { sounds, view: View::new(&town, scene)?, town, hand: Hand::default() }))
}

impl Game for Holdout {
    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error> {
        input.commands().try_for_each(|command| self.town.obey(command))?;
        self.town.work_gates()?;
        self.town.world.step(&executor);
        self.town.settle()
    }

    fn autopilot(&self, input: &mut Input) {
        self.town.suggestions().iter().for_each(|command| input.push(command));
    }

    fn outcome(&self) -> Outcome {
        match &self.town {
            town if !town.world.contains(town.state.keep) => Outcome::Lost,
            town if town.steps_left() == 0 => Outcome::Won,
            _ => Outcome::Running,
        }
    }

    fn hash(&self) -> u64 {
        hash_state(self.town.world.hash(), &self.town.state)
    }

    /// Hashing the last wave would drop a frame. Whatever it does soon shows in the counts and the kills.
    fn quick_hash(&self) -> u64 {
        let world = &self.town.world;
        let counts: Vec<_> = (0..world.kinds().len() as u32).map(|kind| world.count(KindId(kind))).collect();
        let soldiers: Vec<_> = self.town.soldiers().into_iter().map(|soldier| world.position(soldier)).collect();
        hash_state(world.spawns(), &(&self.town.state, counts, soldiers))
    }

    /// One for each kill, and ten for each second held.
    fn score(&self) -> u64 {
        self.town.state.kills + self.town.world.steps() / 6
    }

    fn world(&self) -> &World {
        &self.town.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.town.world
    }

    fn save(&self) -> Result<Vec<u8>, Error> {
        save_state(&self.town.world, &self.town.state)
    }

    fn observe(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.sounds.cue(&self.town, &self.hand, scene);
        self.view.observe(&self.town, scene)
    }

    fn control(&mut self, controls: &Controls, input: &mut Input) {
        self.view.scroll(controls);
        self.hand.control(&self.town, controls, input);
    }

    fn camera(&self, viewport: [f32; 2], _alpha: f32) -> Camera {
        self.view.camera(viewport)
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.view.draw(&self.town, &self.hand, scene)
    }

    fn hud(&self) -> Hud {
        hud::hud(&self.town, &self.hand)
    }
}
