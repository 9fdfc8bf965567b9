use super::{Mirror, ThrongAim, ThrongSteering, ThrongWeapon, each, if_set};
use crate::convert::{Result, required};
use crate::game::Game;
use godot::prelude::*;
use throng::combat::{Behavior, Movement, State};

resource! {
    /// What a kind of agent does by itself: a few states, of which it starts in the first.
    ThrongBehavior {
        /// How it chooses the one target that its states move by, measure to and attack.
        #[export]
        aim: Option<Gd<ThrongAim>>,
        /// From 1 to 256 states.
        #[export]
        states: Array<Option<Gd<ThrongState>>>,
    }
    mirrors Behavior {}
}

impl ThrongBehavior {
    /// Whether the steering of the state at `place` has a target of its own that moves.
    pub fn names_an_agent(&self, place: usize) -> bool {
        let steering = self.states.iter_shared().flatten().nth(place).and_then(|state| state.bind().steering.clone());
        steering.is_some_and(|steering| steering.bind().names_an_agent())
    }

    /// The attack of each state.
    pub fn attacks(&self) -> Vec<Option<Gd<ThrongWeapon>>> {
        self.states.iter_shared().flatten().map(|state| state.bind().attack.clone()).collect()
    }

    /// For agents of this radius.
    pub fn translate(&self, game: &mut Game, radius: f32) -> Result<Behavior> {
        let mut behavior = self.mirrored()?.states(each(&self.states, |state| state.translate(game, radius))?);
        behavior.aim = if_set(&self.aim, ThrongAim::translate)?.unwrap_or(behavior.aim);
        Ok(behavior)
    }
}

resource! {
    /// One state of a `ThrongBehavior`.
    ThrongState {
        /// Its ways out. The first that holds is taken.
        #[export]
        transitions: Array<Option<Gd<ThrongTransition>>>,
        /// The animation of the kind's `SpriteFrames` that plays in this state.
        #[export]
        animation: StringName,
        /// What it attacks the behaviour's target with.
        #[export]
        attack: Option<Gd<ThrongWeapon>>,
        /// For `MOVEMENT_KEEP_DISTANCE`, the gap from rim to rim.
        #[export]
        distance: f32,
        /// For `MOVEMENT_STEER`, where it goes.
        #[export]
        steering: Option<Gd<ThrongSteering>>,
    }
    mirrors State {}
}

impl ThrongState {
    fn translate(&self, game: &mut Game, radius: f32) -> Result<State> {
        let mut state = self.mirrored()?.transitions(each(&self.transitions, ThrongTransition::mirrored)?);
        match &mut state.movement {
            Movement::KeepDistance(gap) => *gap = self.distance,
            Movement::Steer(steering) => {
                *steering = required(self.steering.as_ref(), "a state's steering")?.bind().translate(game, radius)?;
            }
            _ => {}
        }
        state.animation = game.registry.pose(&self.animation.to_string())?.0.into();
        Ok(state.attack(if_set(&self.attack, |weapon| weapon.translate(game))?))
    }
}

resource! {
    /// A way out of a `ThrongState`, taken when all of its conditions hold.
    ThrongTransition {}
    mirrors Transition {}
}
