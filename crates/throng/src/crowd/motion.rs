//! How an agent's wish and its neighbours' pushes become one step of motion.
//!
//! Alone, an agent walks exactly as it wishes. Among others it has momentum, and only leans on those ahead. That
//! makes the crowd a thin fluid: it flows round its goal at walking pace, yet the weight of a hundred ranks barely
//! squeezes it, and it comes to rest. The constants are for one step; `tests/world/crowd.rs` measures what they give.

use glam::Vec2;

/// The share of a push that moves an agent at once. It damps the bounce that `PUSH_TO_MOMENTUM` brings.
const PUSH_TO_POSITION: f32 = 0.3;
/// With the constant above, as stiff as a ring of six neighbours allows; a fifth more of both and they ring.
const PUSH_TO_MOMENTUM: f32 = 0.5;
/// The share of a push that moves an agent with no momentum.
const DIRECT_PUSH: f32 = 0.5;
const MOMENTUM_KEPT: f32 = 0.993;
/// How fast momentum turns towards the wish while touching others but with the way ahead clear.
const PICK_UP: f32 = 0.06;
/// Likewise when touching nobody.
const BREAK_FREE: f32 = 0.3;
/// The overlap ahead, in diameters, at which an agent stops picking up speed.
const BLOCKED_AT: f32 = 1.0 / 30.0;
/// How hard a blocked agent still presses on, as a share of its stride.
const LEAN: f32 = 0.011;
/// The overlap ahead, in diameters, at which it stops even that. This caps the squeeze in a deep crowd.
const CRUSHED_AT: f32 = 0.5;

/// What the crowd does to one agent, and what it would like to do.
#[derive(Clone, Copy)]
pub(crate) struct Forces {
    /// Unit or zero.
    pub(crate) heading: Vec2,
    /// World units that it would walk in this step.
    pub(crate) stride: f32,
    pub(crate) push: Vec2,
    /// The overlap ahead, in world units.
    pub(crate) blocked: f32,
    pub(crate) radius: f32,
}

pub(crate) struct Motion {
    pub(crate) displacement: Vec2,
    pub(crate) momentum: Vec2,
    /// Whether the next step should use the momentum.
    pub(crate) jostled: bool,
}

impl Forces {
    /// The push, cut to about a radius, so that a pile spreads without flinging anyone.
    #[inline]
    fn limited_push(&self) -> Vec2 {
        let squared = self.push.length_squared();
        if squared <= self.radius * self.radius {
            return self.push;
        }
        // The floor lets a point, whose radius is 0, still leave a big disc.
        self.push * (self.radius / squared.sqrt()).max(1.0 / 64.0)
    }

    /// For an agent that does not slow down behind others.
    #[inline]
    pub(crate) fn direct(&self) -> Motion {
        let wish = self.heading * self.stride;
        Motion { displacement: wish + self.limited_push() * DIRECT_PUSH, momentum: wish, jostled: false }
    }

    /// For an agent that does.
    #[inline]
    pub(crate) fn yielding(&self, momentum: Vec2, was_jostled: bool) -> Motion {
        let wish = self.heading * self.stride;
        let momentum = if was_jostled { momentum } else { wish };
        if self.push == Vec2::ZERO && self.blocked == 0.0 {
            let momentum = momentum + (wish - momentum) * BREAK_FREE;
            let jostled = (wish - momentum).length() > 0.1 * self.stride + 1e-3 * self.radius;
            return Motion { displacement: momentum, momentum, jostled };
        }

        let push = self.limited_push();
        let blocked = self.blocked / (2.0 * self.radius + f32::MIN_POSITIVE.sqrt());
        let clear = at_least_zero(1.0 - blocked * (1.0 / BLOCKED_AT));
        let lean = LEAN * at_least_zero(1.0 - blocked * (1.0 / CRUSHED_AT));
        let mut momentum =
            momentum * MOMENTUM_KEPT + (wish - momentum) * (PICK_UP * clear) + wish * lean + push * PUSH_TO_MOMENTUM;
        // Speed beyond its own halves each step, so the stunned and the idle do not coast.
        let squared = momentum.length_squared();
        if squared > self.stride * self.stride {
            momentum *= 0.5 + 0.5 * self.stride / squared.sqrt();
        }
        Motion { displacement: momentum + push * PUSH_TO_POSITION, momentum, jostled: true }
    }
}

#[inline]
fn at_least_zero(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// What is left of `momentum` after a wall has moved the agent by `correction`.
#[inline]
pub(crate) fn along_wall(momentum: Vec2, correction: Vec2) -> Vec2 {
    let (into_wall, squared) = (-momentum.dot(correction), correction.length_squared());
    if into_wall > 0.0 && squared > 1e-12 { momentum + correction * (into_wall / squared) } else { momentum }
}
