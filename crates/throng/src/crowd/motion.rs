//! How an agent's desired velocity and its neighbours' pushes become one step of motion.
//!
//! Alone, an agent walks exactly as it wants. Among others it has momentum, and only leans on those ahead. That
//! makes the crowd a thin fluid: it flows round its goal at walking pace, yet the weight of a hundred ranks barely
//! squeezes it, and it comes to rest. `tests/world/crowd.rs` measures what the constants give.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;

/// The step in which a push is as stiff as a ring of six neighbours allows; a fifth more of the next two and they ring.
/// A longer step must make do with that, and a shorter one takes less, to match it.
const STIFFEST_STEP: f32 = 1.0 / 60.0;
/// The share of a push that moves an agent at once. It damps the bounce that `PUSH_TO_MOMENTUM` brings.
const PUSH_TO_POSITION: f32 = 0.3;
const PUSH_TO_MOMENTUM: f32 = 0.5;
/// The share of a push that moves an agent with no momentum.
const DIRECT_PUSH: f32 = 0.5;
/// These five are rates a second. Momentum fades at the first.
const DRAG: f32 = 0.423;
/// How fast momentum turns towards the desired velocity while touching others but with the way ahead clear.
const PICK_UP: f32 = 3.83;
/// Likewise when touching nobody.
const BREAK_FREE: f32 = 25.7;
/// Likewise for one that all others wait for.
const URGE: f32 = 18.0;
/// How fast speed beyond an agent's own fades, so that the stunned and the idle do not coast.
const BRAKE: f32 = 60.0;
/// The overlap ahead, in diameters, at which an agent stops picking up speed.
const BLOCKED_AT: f32 = 1.0 / 30.0;
/// How hard a blocked agent still presses on, as a share of its speed a second.
const LEAN: f32 = 0.66;
/// A stride of over this many radii leans no harder, so that a fast crowd packs as a slow one does.
const HARDEST_STRIDE: f32 = 0.15;
/// The overlap ahead, in diameters, at which it stops even that. This caps the squeeze in a deep crowd.
const CRUSHED_AT: f32 = 0.5;
/// The same for one that has settled round its goal, and has no more reason to press.
const SETTLED_CRUSHED_AT: f32 = 0.17;
/// A fast crowd would bounce off its goal, fall back and never rest. So the settled lose a share of their momentum for
/// each diameter by which their stride is longer than at this many radii a second, up to the most.
const WALK: f32 = 4.0;
const SETTLED_DRAG: f32 = 0.2;
const MOST_SETTLED_DRAG: f32 = 0.1;
/// Momentum is dropped once it is this near the desired velocity: a share of the stride, and for the idle a share of the radius.
const CAUGHT_UP: f32 = 0.1;
const AT_REST: f32 = 1e-3;
/// What is left of a push at least, so that a point, whose radius is 0, still leaves a big disc.
const LEAST_PUSH_SHARE: f32 = 1.0 / 64.0;
/// Keeps a point from dividing by zero.
const LEAST_DIAMETER: f32 = 1e-18;

/// The constants, as shares for one substep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rates {
    /// To a step. Momentum is kept by the step, so their number may change.
    pub(crate) substeps: f32,
    pub(crate) urge: f32,
    per_substep: f32,
    /// At most 1.
    stiffness: f32,
    drag: f32,
    pick_up: f32,
    break_free: f32,
    brake: f32,
    lean: f32,
    /// The stride of a walk, in diameters.
    walk: f32,
}

impl Rates {
    /// For `substeps` of `seconds` each.
    pub(crate) fn new(seconds: f32, substeps: u32) -> Self {
        // Near to exponential decay, and under 1 for any time.
        let (share, substeps) = (|rate: f32| rate * seconds / (1.0 + rate * seconds), substeps as f32);
        let [urge, drag, pick_up, break_free, brake] = [URGE, DRAG, PICK_UP, BREAK_FREE, BRAKE].map(share);
        let (stiffness, lean) = ((seconds * substeps / STIFFEST_STEP).min(1.0), LEAN * seconds);
        let (per_substep, walk) = (1.0 / substeps, WALK * seconds / 2.0);
        Self { substeps, urge, per_substep, stiffness, drag, pick_up, break_free, brake, lean, walk }
    }
}

/// What the crowd does to eight agents, and what they would like to do. Vectors are x and y.
#[derive(Clone, Copy)]
pub(crate) struct Forces<S: Simd> {
    /// Unit or zero.
    pub(crate) heading: [f32x8<S>; 2],
    /// World units that it would walk in this substep.
    pub(crate) stride: f32x8<S>,
    pub(crate) push: [f32x8<S>; 2],
    /// The overlap ahead, in world units.
    pub(crate) blocked: f32x8<S>,
    pub(crate) radius: f32x8<S>,
    /// World units a step. It counts only where it `was_jostled`.
    pub(crate) momentum: [f32x8<S>; 2],
    pub(crate) was_jostled: mask32x8<S>,
    pub(crate) is_settled: mask32x8<S>,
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
    pub(crate) fn motion(&self, rates: &Rates) -> Motion<S> {
        let (desired, push) = (both!(axis => self.heading[axis] * self.stride), self.limited_push());
        let momentum = both!(axis => self.was_jostled.select(self.momentum[axis] * rates.per_substep, desired[axis]));
        let is_alone = self.push[0].simd_eq(0.0) & self.push[1].simd_eq(0.0) & self.blocked.simd_eq(0.0);

        let freed = both!(axis => momentum[axis] + (desired[axis] - momentum[axis]) * rates.break_free);
        let caught_up = self.stride * CAUGHT_UP + self.radius * (AT_REST * rates.per_substep * rates.stiffness);
        let is_lagging = squared(both!(axis => desired[axis] - freed[axis])).simd_gt(caught_up * caught_up);

        let crowded = self.among_others(momentum, desired, push, rates);
        let momentum = both!(axis => self.yields.select(is_alone.select(freed[axis], crowded[axis]), desired[axis]));
        let share = self.yields.select(self.all(PUSH_TO_POSITION), self.all(DIRECT_PUSH)) * rates.stiffness;
        let displacement = both!(axis => momentum[axis] + push[axis] * share);
        let momentum = both!(axis => momentum[axis] * rates.substeps);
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
    fn among_others(
        &self,
        momentum: [f32x8<S>; 2],
        desired: [f32x8<S>; 2],
        push: [f32x8<S>; 2],
        rates: &Rates,
    ) -> [f32x8<S>; 2] {
        let per_diameter = self.all(1.0) / (self.radius * 2.0 + LEAST_DIAMETER);
        let blocked = self.blocked * per_diameter;
        let drag = self.at_least(self.stride * per_diameter - rates.walk, 0.0) * SETTLED_DRAG;
        let drag = drag.simd_lt(MOST_SETTLED_DRAG).select(drag, self.all(MOST_SETTLED_DRAG));
        let left = self.all(1.0 - rates.drag) - self.is_settled.select(drag, self.all(0.0));
        let pick_up = self.at_least(self.all(1.0) - blocked * (1.0 / BLOCKED_AT), 0.0) * rates.pick_up;
        let hardest = self.radius * (HARDEST_STRIDE * rates.stiffness);
        let crushed = blocked * self.is_settled.select(self.all(1.0 / SETTLED_CRUSHED_AT), self.all(1.0 / CRUSHED_AT));
        let lean = self.at_least(self.all(1.0) - crushed, 0.0) * rates.lean;
        let lean = lean * self.stride.simd_lt(hardest).select(self.stride, hardest);
        let momentum = both!(axis => momentum[axis] * left
            + (desired[axis] - momentum[axis]) * pick_up
            + self.heading[axis] * lean
            + push[axis] * (PUSH_TO_MOMENTUM * rates.stiffness * rates.stiffness));
        let speed = squared(momentum).sqrt();
        let kept =
            speed.simd_gt(self.stride).select(self.stride * rates.brake / speed + (1.0 - rates.brake), self.all(1.0));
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
        [heading, push]: [Vec2; 2],
        [stride, blocked, radius]: [f32; 3],
        momentum: Option<Vec2>,
        [yields, is_settled]: [bool; 2],
        rates: &Rates,
    ) -> (Vec2, Vec2, bool) {
        let (desired, stiffness, is_alone) = (heading * stride, rates.stiffness, push == Vec2::ZERO && blocked == 0.0);
        let momentum = momentum.map_or(desired, |momentum| momentum * rates.per_substep);
        let push = if push.length() > radius { push * (radius / push.length()).max(LEAST_PUSH_SHARE) } else { push };
        if !yields {
            return (desired + push * (DIRECT_PUSH * stiffness), desired * rates.substeps, false);
        }
        if is_alone {
            let momentum = momentum + (desired - momentum) * rates.break_free;
            let caught_up = stride * CAUGHT_UP + radius * (AT_REST * rates.per_substep * stiffness);
            return (
                momentum,
                momentum * rates.substeps,
                (desired - momentum).length_squared() > caught_up * caught_up,
            );
        }
        let per_diameter = 1.0 / (radius * 2.0 + LEAST_DIAMETER);
        let blocked = blocked * per_diameter;
        let drag = ((stride * per_diameter - rates.walk).max(0.0) * SETTLED_DRAG).min(MOST_SETTLED_DRAG);
        let crushed_at = if is_settled { SETTLED_CRUSHED_AT } else { CRUSHED_AT };
        let [pick_up, lean] = [(BLOCKED_AT, rates.pick_up), (crushed_at, rates.lean)]
            .map(|(at, most)| (1.0 - blocked * (1.0 / at)).max(0.0) * most);
        let mut momentum = momentum * (1.0 - rates.drag - if is_settled { drag } else { 0.0 })
            + (desired - momentum) * pick_up
            + heading * (lean * stride.min(radius * (HARDEST_STRIDE * stiffness)))
            + push * (PUSH_TO_MOMENTUM * stiffness * stiffness);
        if momentum.length() > stride {
            momentum *= stride * rates.brake / momentum.length() + (1.0 - rates.brake);
        }
        (momentum + push * (PUSH_TO_POSITION * stiffness), momentum * rates.substeps, true)
    }

    #[test]
    fn the_lanes_move_as_the_plain_rule_does() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let [heading, push, momentum] = [(); 3].map(|()| Vec2::from(random.direction()));
            let [was_jostled, yields, is_settled] = [(); 3].map(|()| random.below(4) > 0);
            let rates = Rates::new(random.between(0.002, 0.04), 1 + random.below(3));
            let mut size = |most: f32| random.between(-most / 2.0, most).max(0.0);
            let (sizes, push, momentum) = ([size(3.0), size(2.0), size(9.0)], push * size(20.0), momentum * size(4.0));
            let expected = plain([heading, push], sizes, was_jostled.then_some(momentum), [yields, is_settled], &rates);
            for level in crate::exec::Simd::all() {
                let found = fearless_simd::dispatch!(level.level(), simd => {
                    let all = |value: f32| f32x8::splat(simd, value);
                    let [heading, push, momentum] = [heading, push, momentum].map(|vector| vector.to_array().map(all));
                    let [stride, blocked, radius] = sizes.map(all);
                    let [was_jostled, yields, is_settled] =
                        [was_jostled, yields, is_settled].map(|holds| all(f32::from(holds)).simd_gt(0.0));
                    let forces = Forces { heading, stride, push, blocked, radius, momentum, was_jostled, is_settled, yields };
                    let motion = forces.motion(&rates);
                    let lane = |vector: [f32x8<_>; 2]| Vec2::new(vector[0][5], vector[1][5]);
                    (lane(motion.displacement), lane(motion.momentum), motion.jostled.all_true())
                });
                assert_eq!(found, expected);
            }
        }
    }
}
