//! The smallest game that uses all of the trait: keep away from a crowd for ten seconds.

use serde::{Deserialize, Serialize};
use throng::draw::{Camera, Look, LookId, Sprite};
use throng::exec::Executor;
use throng::{Handle, Kind, KindId, Settings, Shape, Steering, World};
use throng_games::art::Art;
use throng_games::files::{hash_state, load_state, save_state};
use throng_games::{
    Button, Choice, Controls, Error, Event, Game, GameInfo, Hint, Hud, Input, Key, Options, Outcome, Scene, Session,
    Setup, Stage, Stat, clock_text, whole_zoom,
};

pub(crate) const LAST_STEP: u64 = 600;
pub(crate) const LEVEL_UP_STEP: u64 = 100;
pub(crate) const CHECKPOINT_STEPS: u64 = 250;
pub(crate) const MORE_BUTTON: u32 = 0;

pub(crate) static CHASE: GameInfo = GameInfo {
    name: "chase",
    title: "Chase",
    blurb: "Keep away from the crowd.",
    cast: &[],
    stages: &[Stage { name: "field", title: "Field", blurb: "Open ground.", headless_steps: None }],
    hints: &[Hint { control: "WASD", text: "Run" }],
    touch_hints: &[Hint { control: "Drag", text: "Run" }],
    has_speeds: true,
    checkpoint_steps: CHECKPOINT_STEPS,
    rules_version: 1,
    start,
    resume,
};

pub(crate) fn session(seed: u64, options: Options) -> Session {
    Session::start(&CHASE, &CHASE.setup(None, seed).unwrap(), options).unwrap()
}

#[derive(Serialize, Deserialize)]
enum Command {
    AddChasers(u8),
}

/// What the rules keep beside the world.
#[derive(Serialize, Deserialize)]
struct State {
    player: Handle,
    chaser: KindId,
    speed: f32,
}

struct Chase {
    world: World,
    state: State,
    look: LookId,
}

fn start(setup: &Setup, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let mut world = World::new(Settings::default().seed(setup.seed))?;
    let hero = world.add_kind(Kind::default())?;
    let player = world.spawn(hero, [0.0, 0.0])?;
    let chaser = world.add_kind(Kind::default().speed(40.0).steering(Steering::seek(player)))?;
    world.spawn_in(chaser, 40, Shape::ring([0.0, 0.0], 100.0, 160.0))?;
    Chase::shown(world, State { player, chaser, speed: 50.0 }, scene)
}

fn resume(_: &Setup, bytes: &[u8], _rules_version: u32, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
    let (world, state) = load_state(bytes)?;
    Chase::shown(world, state, scene)
}

impl Chase {
    fn shown(world: World, state: State, scene: &mut Scene) -> Result<Box<dyn Game>, Error> {
        let look = scene.list.add_look(Look::new(Art::get().icon("white").unwrap()).scale(16.0))?;
        Ok(Box::new(Self { world, state, look }))
    }

    fn player(&self) -> [f32; 2] {
        self.world.position(self.state.player).unwrap_or_default()
    }
}

impl Game for Chase {
    fn step(&mut self, input: &Input, executor: &dyn Executor) -> Result<(), Error> {
        if !self.choices().is_empty() {
            self.state.speed += 10.0 * f32::from(input.choice.unwrap_or(0).min(1) + 1);
        }
        for Command::AddChasers(count) in input.commands() {
            self.world.spawn_in(self.state.chaser, count.into(), Shape::ring(self.player(), 100.0, 160.0))?;
        }
        self.world.set_velocities(&[self.state.player], &[input.movement().map(|axis| axis * self.state.speed)])?;
        self.world.step(&executor);
        Ok(())
    }

    fn autopilot(&self, input: &mut Input) {
        input.set_movement(if self.world.steps() % 200 < 100 { [1.0, 0.3] } else { [-0.2, 1.0] });
    }

    fn outcome(&self) -> Outcome {
        if self.world.steps() < LAST_STEP { Outcome::Running } else { Outcome::Won }
    }

    fn hash(&self) -> u64 {
        hash_state(self.world.hash(), &self.state)
    }

    fn score(&self) -> u64 {
        self.world.len() as u64
    }

    fn choices(&self) -> Vec<Choice> {
        let titles: &[&str] = if self.world.steps() == LEVEL_UP_STEP { &["Shoes", "Wings"] } else { &[] };
        titles.iter().map(|&title| Choice { title: title.into(), ..Choice::default() }).collect()
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn save(&self) -> Result<Vec<u8>, Error> {
        save_state(&self.world, &self.state)
    }

    fn control(&mut self, controls: &Controls, input: &mut Input) {
        input.set_movement(controls.movement);
        for _ in controls.events.iter().filter(|&&event| event == Event::Button(MORE_BUTTON)) {
            input.push(&Command::AddChasers(10));
        }
    }

    fn camera(&self, viewport: [f32; 2], _alpha: f32) -> Camera {
        Camera::new(self.player(), viewport).zoom(whole_zoom(viewport, [640.0, 360.0]))
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let sprite = |agent: throng::Agent| Sprite::new(self.look, agent.position).moved_from(agent.previous_position);
        scene.list.add_all(self.world.agents().map(sprite))?;
        scene.outline(Shape::circle(self.player(), 50.0), [255, 0, 0, 255], 2.0);
        Ok(())
    }

    fn hud(&self) -> Hud {
        Hud {
            headline: clock_text(LAST_STEP - self.world.steps()),
            stats: vec![Stat::new("", "Chasers", self.world.len() - 1)],
            toolbar: vec![Button { key: Some(Key::Space), ..Button::new(MORE_BUTTON, "", "More") }],
            ..Hud::default()
        }
    }
}
