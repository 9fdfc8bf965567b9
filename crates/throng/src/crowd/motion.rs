//! How an agent's wish and its neighbours' pushes become one step of motion.
//!
//! Alone, an agent walks exactly as it wishes. Among others it has momentum, and only leans on those ahead. That
//! makes the crowd a thin fluid: it flows round its goal at walking pace, yet the weight of a hundred ranks barely
//! squeezes it, and it comes to rest. The constants are for one step; `tests/world/crowd.rs` measures what they give.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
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
/// Momentum is dropped once it is this near the wish: a share of the stride, and for the idle a share of the radius.
const CAUGHT_UP: f32 = 0.1;
const AT_REST: f32 = 1e-3;
/// What is left of a push at least, so that a point, whose radius is 0, still leaves a big disc.
const LEAST_PUSH_SHARE: f32 = 1.0 / 64.0;
/// Keeps a point from dividing by zero.
const LEAST_DIAMETER: f32 = 1e-18;

/// What the crowd does to eight agents, and what they would like to do. Vectors are x and y.
#[derive(Clone, Copy)]
pub(crate) struct Forces<S: Simd> {
    /// Unit or zero.
    pub(crate) heading: [f32x8<S>; 2],
    /// World units that it would walk in this step.
    pub(crate) stride: f32x8<S>,
    pub(crate) push: [f32x8<S>; 2],
    /// The overlap ahead, in world units.
    pub(crate) blocked: f32x8<S>,
    pub(crate) radius: f32x8<S>,
    /// Counts only where it `was_jostled`.
    pub(crate) momentum: [f32x8<S>; 2],
    pub(crate) was_jostled: mask32x8<S>,
    /// Whether it slows down behind others.
    pub(crate) yields: mask32x8<S>,
}

pub(crate) struct Motion<S: Simd> {
    pub(crate) displacement: [f32x8<S>; 2],
    pub(crate) momentum: [f32x8<S>; 2],
    /// Whether the next step should use the momentum.
    pub(crate) jostled: mask32x8<S>,
}

/// Works an expression out for x and for y. A closure would be compiled without the vector instructions.
macro_rules! both {
    ($axis:ident => $value:expr) => {
        [
            {
                let $axis = 0;
                $value
            },
            {
                let $axis = 1;
                $value
            },
        ]
    };
}

impl<S: Simd> Forces<S> {
    /// Every case is worked out and one is then chosen. The tests below have the same rule with branches.
    #[inline(always)]
    pub(crate) fn motion(&self) -> Motion<S> {
        let (wish, push) = (both!(axis => self.heading[axis] * self.stride), self.limited_push());
        let momentum = both!(axis => self.was_jostled.select(self.momentum[axis], wish[axis]));
        let is_alone = self.push[0].simd_eq(0.0) & self.push[1].simd_eq(0.0) & self.blocked.simd_eq(0.0);

        let freed = both!(axis => momentum[axis] + (wish[axis] - momentum[axis]) * BREAK_FREE);
        let caught_up = self.stride * CAUGHT_UP + self.radius * AT_REST;
        let is_lagging = squared(both!(axis => wish[axis] - freed[axis])).simd_gt(caught_up * caught_up);

        let crowded = self.among_others(momentum, wish, push);
        let momentum = both!(axis => self.yields.select(is_alone.select(freed[axis], crowded[axis]), wish[axis]));
        let share = self.yields.select(self.all(PUSH_TO_POSITION), self.all(DIRECT_PUSH));
        let displacement = both!(axis => momentum[axis] + push[axis] * share);
        Motion { displacement, momentum, jostled: self.yields & (!is_alone | is_lagging) }
    }

    /// The push, cut to about a radius, so that a pile spreads without flinging anyone.
    #[inline(always)]
    fn limited_push(&self) -> [f32x8<S>; 2] {
        if (squared(self.push) * 1.001).simd_lt(self.radius * self.radius).all_true() {
            return self.push;
        }
        let length = squared(self.push).sqrt();
        let share =
            length.simd_gt(self.radius).select(self.at_least(self.radius / length, LEAST_PUSH_SHARE), self.all(1.0));
        both!(axis => self.push[axis] * share)
    }

    #[inline(always)]
    fn among_others(&self, momentum: [f32x8<S>; 2], wish: [f32x8<S>; 2], push: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        let blocked = self.blocked / (self.radius * 2.0 + LEAST_DIAMETER);
        let pick_up = self.at_least(self.all(1.0) - blocked * (1.0 / BLOCKED_AT), 0.0) * PICK_UP;
        let lean = self.at_least(self.all(1.0) - blocked * (1.0 / CRUSHED_AT), 0.0) * LEAN;
        let momentum = both!(axis => momentum[axis] * MOMENTUM_KEPT
            + (wish[axis] - momentum[axis]) * pick_up
            + wish[axis] * lean
            + push[axis] * PUSH_TO_MOMENTUM);
        // Speed beyond its own halves each step, so the stunned and the idle do not coast.
        let speed = squared(momentum).sqrt();
        let kept = speed.simd_gt(self.stride).select(self.stride * 0.5 / speed + 0.5, self.all(1.0));
        both!(axis => momentum[axis] * kept)
    }

    #[inline(always)]
    fn all(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.stride.simd, value)
    }

    #[inline(always)]
    fn at_least(&self, value: f32x8<S>, floor: f32) -> f32x8<S> {
        value.simd_gt(floor).select(value, self.all(floor))
    }
}

#[inline(always)]
fn squared<S: Simd>([x, y]: [f32x8<S>; 2]) -> f32x8<S> {
    x * x + y * y
}

/// What is left of `momentum` after a wall has moved the agent by `correction`.
#[inline]
pub(crate) fn along_wall(momentum: Vec2, correction: Vec2) -> Vec2 {
    let (into_wall, squared) = (-momentum.dot(correction), correction.length_squared());
    if into_wall > 0.0 && squared > 1e-12 { momentum + correction * (into_wall / squared) } else { momentum }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The displacement, the momentum, and whether it is jostled.
    fn plain(
        wish: Vec2,
        [stride, blocked, radius]: [f32; 3],
        push: Vec2,
        momentum: Option<Vec2>,
        yields: bool,
    ) -> (Vec2, Vec2, bool) {
        let (is_alone, momentum) = (push == Vec2::ZERO && blocked == 0.0, momentum.unwrap_or(wish));
        let push = if push.length() > radius { push * (radius / push.length()).max(LEAST_PUSH_SHARE) } else { push };
        if !yields {
            return (wish + push * DIRECT_PUSH, wish, false);
        }
        if is_alone {
            let (momentum, caught_up) =
                (momentum + (wish - momentum) * BREAK_FREE, stride * CAUGHT_UP + radius * AT_REST);
            return (momentum, momentum, (wish - momentum).length_squared() > caught_up * caught_up);
        }
        let blocked = blocked / (radius * 2.0 + LEAST_DIAMETER);
        let [pick_up, lean] =
            [(BLOCKED_AT, PICK_UP), (CRUSHED_AT, LEAN)].map(|(at, most)| (1.0 - blocked * (1.0 / at)).max(0.0) * most);
        let mut momentum =
            momentum * MOMENTUM_KEPT + (wish - momentum) * pick_up + wish * lean + push * PUSH_TO_MOMENTUM;
        if momentum.length() > stride {
            momentum *= stride * 0.5 / momentum.length() + 0.5;
        }
        (momentum + push * PUSH_TO_POSITION, momentum, true)
    }

    #[test]
    fn the_lanes_move_as_the_plain_rule_does() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let [heading, push, momentum] = [(); 3].map(|()| Vec2::from(random.direction()));
            let [was_jostled, yields] = [(); 2].map(|()| random.below(4) > 0);
            let mut size = |most: f32| random.between(-most / 2.0, most).max(0.0);
            let (sizes, push, momentum) = ([size(3.0), size(2.0), size(9.0)], push * size(20.0), momentum * size(4.0));
            let expected = plain(heading * sizes[0], sizes, push, was_jostled.then_some(momentum), yields);
            for level in crate::exec::Simd::all() {
                let found = fearless_simd::dispatch!(level.level(), simd => {
                    let all = |value: f32| f32x8::splat(simd, value);
                    let [heading, push, momentum] = [heading, push, momentum].map(|vector| vector.to_array().map(all));
                    let [stride, blocked, radius] = sizes.map(all);
                    let [was_jostled, yields] = [was_jostled, yields].map(|holds| all(f32::from(holds)).simd_gt(0.0));
                    let motion = Forces { heading, stride, push, blocked, radius, momentum, was_jostled, yields }.motion();
                    let lane = |vector: [f32x8<_>; 2]| Vec2::new(vector[0][5], vector[1][5]);
                    (lane(motion.displacement), lane(motion.momentum), motion.jostled.all_true())
                });
                assert_eq!(found, expected);
            }
        }
    }
}
