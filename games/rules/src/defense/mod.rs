//! Defense: build a maze of defenders between the portal and the keep.

mod battle;
mod data;
mod framing;
mod hand;
mod orders;
mod sounds;
mod view;
mod waves;

use crate::files::{hash_state, save_state};
use crate::{Controls, Error, Game, GameInfo, Hint, Hud, Input, Outcome, Scene, Setup, Stage};
use battle::{Battle, Mode};
use framing::Framing;
use hand::Hand;
use sounds::Sounds;
use throng::World;
use throng::draw::Camera;
use throng::exec::Executor;
use view::View;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "defense",
    title: "Defense",
    blurb: "Build a maze of defenders between the portal and your keep.",
    cast: &["knight", "archer", "mortar", "goblin", "slime", "ogre"],
    stages: &[
        Stage { name: "campaign", title: "Campaign", blurb: "Hold the keep for twelve waves.", headless_steps: None },
        Stage { name: "endless", title: "Endless", blurb: "Hold out as long as you can.", headless_steps: None },
        Stage {
            name: "pileup",
            title: "Pile-up",
            blurb: "5,000 in one heap. Try it at 16×.",
            headless_steps: Some(3600),
        },
    ],
    hints: &[
        Hint { control: "1-6", text: "Choose a defender" },
        Hint { control: "Click", text: "Build, or select to upgrade" },
        Hint { control: "R", text: "Turn a cone or a line" },
        Hint { control: "Space", text: "Call the next wave" },
    ],
    touch_hints: &[
        Hint { control: "Tap", text: "Choose a defender, then its place" },
        Hint { control: "Drag", text: "Scroll, or move what you place" },
        Hint { control: "Tap", text: "Select a defender to upgrade it" },
        Hint { control: "Pinch", text: "Zoom and scroll" },
    ],
    has_speeds: true,
    checkpoint_steps: 600,
    rules_version: 3,
    start,
    resume,
};

struct Defense {
    battle: Battle,
    hand: Hand,
    framing: Framing,
    view: View,
    sounds: Sounds,
}

fn start(setup: &Setup, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let mode = match setup.stage.as_str() {
        "endless" => Mode::Endless,
        "pileup" => Mode::Pileup,
        _ => Mode::Campaign,
    };
    shown(Battle::new(mode, setup.seed)?, scene)
}

fn resume(_: &Setup, bytes: &[u8], _rules_version: u32, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    shown(Battle::load(bytes)?, scene)
}

fn shown(battle: Battle, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    Ok(Box::new(Defense {
        view: View::new(&battle, scene)?,
        sounds: Sounds::new(&battle, &Hand::default()),
        battle,
        hand: Hand::default(),
        framing: Framing::default(),
    }))
}

impl Game for Defense {
    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error> {
        input.commands().try_for_each(|order| self.battle.obey(order))?;
        self.battle.world.step(&executor);
        self.battle.settle()
    }

    fn autopilot(&self, input: &mut Input) {
        if self.battle.world.steps().is_multiple_of(20) && self.battle.state.mode != Mode::Pileup {
            self.battle.suggestion().iter().for_each(|order| input.push(order));
        }
    }

    fn outcome(&self) -> Outcome {
        match &self.battle.state {
            state if state.lives == 0 => Outcome::Lost,
            state if state.mode == Mode::Campaign && state.wave as usize >= self.battle.data.timeline.len() => {
                Outcome::Won
            }
            _ => Outcome::Running,
        }
    }

    fn hash(&self) -> u64 {
        hash_state(self.battle.world.hash(), &self.battle.state)
    }

    fn score(&self) -> u64 {
        let state = &self.battle.state;
        state.kills + u64::from(state.wave) * (100 + 5 * u64::from(state.lives))
    }

    fn world(&self) -> &World {
        &self.battle.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.battle.world
    }

    fn save(&self) -> Result<Vec<u8>, Error> {
        save_state(&self.battle.world, &self.battle.state)
    }

    fn observe(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.sounds.cue(&self.battle, &self.hand, scene);
        self.view.observe(&self.battle, scene)
    }

    fn control(&mut self, controls: &Controls, input: &mut Input) {
        self.framing.control(&self.battle, controls);
        self.hand.control(&self.battle, controls, input);
    }

    fn camera(&self, viewport: [f32; 2], _alpha: f32) -> Camera {
        self.framing.camera(&self.battle, viewport)
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.framing.viewport = scene.camera().viewport;
        self.view.draw(&self.battle, &self.hand, scene)
    }

    fn hud(&self) -> Hud {
        self.hand.hud(&self.battle)
    }
}
