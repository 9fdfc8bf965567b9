use super::{Choice, Mirror, ThrongAim, ThrongSteering, ThrongWeapon, each, if_set};
use crate::convert::{Result, required};
use crate::game::Game;
use godot::prelude::*;
use throng::Steering;
use throng::combat::{Behavior, Movement, State, Transition};

definition! {
    /// What a kind of agent does by itself: a few states, of which it starts in the first.
    ThrongBehavior {
        /// How it chooses the one target that its states move by, measure to and attack.
        #[export]
        aim: Option<Gd<ThrongAim>>,
        /// From 1 to 256 states.
        #[export]
        states: Array<Option<Gd<ThrongState>>>,
    }
    mirrors Behavior {
        /// Seconds between its looks at its target and its health.
        reaction: f32,
    }
}

impl ThrongBehavior {
    /// Whether the steering of the state at `place` has a target of its own that moves.
    pub fn names_an_agent(&self, place: usize) -> bool {
        let steering = self.states.iter_shared().flatten().nth(place).and_then(|state| state.bind().steering.clone());
        steering.is_some_and(|steering| steering.bind().names_an_agent())
    }

    pub fn translate(&self, game: &mut Game) -> Result<Behavior> {
        let mut behavior = self.mirrored()?.states(each(&self.states, |state| state.translate(game))?);
        behavior.aim = if_set(&self.aim, ThrongAim::translate)?.unwrap_or(behavior.aim);
        Ok(behavior)
    }
}

definition! {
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
    mirrors State {
        /// What transitions call it.
        name: GString,
        /// How the agent moves.
        #[var(hint = ENUM, hint_string = Movement::menu())]
        movement: i64,
        /// Multiplies the agent's speed.
        speed: f32,
        /// Seconds in the state before its first attack.
        windup: f32,
        /// The share by which its transitions' times vary by chance, so that a herd does not move as one.
        jitter: f32 [range = (0.0, 1.0)],
    }
}

choices!(ThrongState, Movement {
    /// By the steering that its kind or the game last gave it.
    MOVEMENT_ORDERED = 0 => Movement::Ordered,
    /// Not at all.
    MOVEMENT_STAND = 1 => Movement::Stand,
    /// Straight for its target.
    MOVEMENT_CHASE = 2 => Movement::Chase,
    /// Straight away from its target.
    MOVEMENT_FLEE = 3 => Movement::Flee,
    /// To `distance` from its target.
    MOVEMENT_KEEP_DISTANCE = 4 => Movement::KeepDistance(0.0),
    /// In a line through where its target stood when the state began.
    MOVEMENT_CHARGE = 5 => Movement::Charge,
    /// By the state's own `steering`.
    MOVEMENT_STEER = 6 => Movement::Steer(Steering::Idle),
});

impl ThrongState {
    fn translate(&self, game: &mut Game) -> Result<State> {
        let mut state = self.mirrored()?.transitions(each(&self.transitions, ThrongTransition::mirrored)?);
        match &mut state.movement {
            Movement::KeepDistance(gap) => *gap = self.distance,
            Movement::Steer(steering) => {
                *steering = required(self.steering.as_ref(), "a state's steering")?.bind().translate(game)?;
            }
            _ => {}
        }
        state.animation = game.registry.pose(&self.animation.to_string())?.0.into();
        Ok(state.attack(if_set(&self.attack, |weapon| weapon.translate(game))?))
    }
}

definition! {
    /// A way out of a `ThrongState`, taken when all of its conditions hold.
    ThrongTransition {}
    mirrors Transition {
        /// The name of the next state.
        to: GString,
        /// The agent has been in the state for this many seconds.
        after: f32,
        /// It has a target, and the gap from rim to rim is at most this. `INF` is no condition.
        within: f32,
        /// It has no target, or the gap is more than this. 0 is no condition.
        beyond: f32,
        /// Its share of health is under this. `INF` is no condition.
        health_below: f32,
        /// Its share of health is at least this.
        health_above: f32,
    }
}
