//! Survivors for two, in the shape that rollback needs: inputs of a fixed size, snapshots, and no waiting.

use super::hero::Hero;
use super::{Survivors, sounds, view};
use crate::frame::direction;
use crate::{Button, Controls, Cues, Error, Event, Game, Hud, Input, Key, Outcome, Panel, Scene};
use serde::{Deserialize, Serialize};
use throng::clock::Clock;
use throng::exec::Executor;
use throng::{Snapshot, World};

/// The id of the button of the first upgrade on offer. The toolbar's ids are all below it.
const FIRST_OFFER: u32 = 100;

/// What one player does in one step. Every value is allowed, since it comes from another machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoopInput {
    /// Where to walk: each axis in 127ths.
    pub movement: [i8; 2],
    /// Which upgrade on offer to take, from 1; 0 takes none.
    pub choice: u8,
    /// Whether to add 1,000 enemies.
    pub adds_enemies: bool,
}

impl CoopInput {
    /// What goes on into the next step: the walking, without the presses.
    pub fn held(self) -> Self {
        Self { movement: self.movement, ..Self::default() }
    }

    /// Takes in a frame's keys and clicks. Earlier presses are kept.
    pub fn control(&mut self, controls: &Controls) {
        let mut input = Input::default();
        input.set_movement(controls.movement);
        self.movement = input.movement;
        for event in &controls.events {
            match *event {
                Event::Button(view::MORE_BUTTON) => self.adds_enemies = true,
                Event::Button(id @ FIRST_OFFER..) => self.choice = u8::try_from(id - FIRST_OFFER + 1).unwrap_or(0),
                _ => {}
            }
        }
    }
}

/// All that later steps of a [`Coop`] depend on.
#[derive(Default)]
pub struct CoopSnapshot {
    world: Snapshot,
    hero: Option<Hero>,
}

/// A run of survivors for two heroes, who share their experience and upgrades and must both last.
///
/// The game does not stop for a level-up: the offer stands until either player takes it.
pub struct Coop {
    game: Survivors,
    scene: Scene,
    /// The last step whose sparks and numbers were shown, and whose sounds were cued. One played again has none.
    shown: u64,
}

impl Coop {
    /// A run as `player`, 0 or 1, sees it. The rules are the same for both.
    ///
    /// # Errors
    /// If there is no such player, or the game cannot start.
    pub fn new(seed: u64, player: usize) -> Result<Self, Error> {
        if player > 1 {
            return Err(Error::Invalid(format!("there is no player {player}; they are 0 and 1")));
        }
        let mut scene = Scene::new()?;
        Ok(Self { game: Survivors::new(seed, 2, player, &mut scene)?, scene, shown: 0 })
    }

    /// Plays one step, unless the run has ended. If both players choose at once, the first has their way.
    ///
    /// # Errors
    /// If the game fails.
    pub fn step(&mut self, inputs: [CoopInput; 2], executor: &dyn Executor) -> Result<(), Error> {
        if self.outcome() != Outcome::Running {
            return Ok(());
        }
        for (player, input) in inputs.iter().enumerate() {
            if let Some(place) = input.choice.checked_sub(1) {
                self.game.choose(place.into())?;
            }
            if input.adds_enemies {
                self.game.add_thousand(player)?;
            }
        }
        let had_offers = !self.game.hero.offers.is_empty();
        self.game.walk(inputs.map(|input| direction(input.movement)), executor)?;
        if self.world().steps() > self.shown {
            self.shown = self.world().steps();
            sounds::cue(&self.game, had_offers, &mut self.scene);
            self.game.view.observe(&self.game.arena, &mut self.scene)?;
        }
        Ok(())
    }

    /// What a good player would do next in the place of `player`, 0 or 1.
    pub fn autopilot(&self, player: usize) -> CoopInput {
        let mut input = Input::default();
        self.game.autopilot_for(player.min(1), &mut input);
        CoopInput { movement: input.movement, choice: input.choice.map_or(0, |place| place + 1), adds_enemies: false }
    }

    /// Copies the state into `snapshot`, reusing its memory.
    pub fn snapshot(&self, snapshot: &mut CoopSnapshot) {
        self.world().snapshot(&mut snapshot.world);
        snapshot.hero = Some(self.game.hero.clone());
    }

    /// Goes back to a snapshot of this run. One that was never filled changes nothing.
    pub fn restore(&mut self, snapshot: &CoopSnapshot) {
        if let Some(hero) = &snapshot.hero {
            self.game.arena.world.restore(&snapshot.world);
            self.game.hero.clone_from(hero);
        }
    }

    /// Covers all that a snapshot holds.
    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    /// Whether the run has ended.
    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Where the two heroes stand.
    pub fn positions(&self) -> [[f32; 2]; 2] {
        [0, 1].map(|player| self.game.arena.hero_position(player))
    }

    /// Fills the [scene](Self::scene) for a viewport of this many pixels, `alpha` of the way through the latest step.
    ///
    /// # Errors
    /// If a side of the viewport is over 1e9, or the game fails.
    pub fn draw(&mut self, viewport: [f32; 2], alpha: f32, clock: &Clock) -> Result<(), Error> {
        self.scene.effects.begin_frame(clock);
        self.scene.fill(&mut self.game, viewport, self.shown, alpha).map(drop)
    }

    /// The last frame drawn.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The sounds of the steps since this was last called.
    pub fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.scene.cues)
    }

    /// The HUD of survivors, with the partner's health and any upgrades on offer.
    pub fn hud(&self) -> Hud {
        let mut hud = self.game.hud();
        hud.meters.insert(1, view::health_meter(&self.game.arena, 1 - self.game.view.player, "Partner "));
        let offers = self.game.choices().into_iter().zip(FIRST_OFFER..).zip('1'..).map(|((choice, id), key)| Button {
            tooltip: format!("{}. {}", choice.note, choice.text),
            key: Some(Key::Character(key)),
            ..Button::new(id, choice.icon, choice.title)
        });
        let buttons: Vec<_> = offers.collect();
        let panel = Panel { icon: "gem".into(), title: "Level up, for both".into(), buttons, ..Panel::default() };
        hud.panel = (!panel.buttons.is_empty()).then_some(panel);
        hud
    }
}
