//! How an agent's desired velocity and its neighbours' pushes become one step of motion.
//!
//! Alone, an agent walks exactly as it wants. Among others it has momentum, and only leans on those ahead. That
//! makes the crowd a thin fluid: it flows round its goal at walking pace, yet the weight of a hundred ranks barely
//! squeezes it, and it comes to rest. `tests/world/crowd.rs` measures what the constants give.

use crate::index::cells::GROUP;
use glam::Vec2;
use std::hint::black_box;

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

/// What the rule asks of an agent, beside its numbers.
pub(crate) trait Gait: Copy {
    /// Whether its momentum counts.
    fn was_jostled(self) -> bool;
    fn is_settled(self) -> bool;
    /// Whether it slows down behind others, if its mass allows.
    fn yields(self) -> bool;
}

type Column = [f32; GROUP];

/// What the crowd does to a group of agents, and what they would like to do. Vectors are x and y.
pub(crate) struct Forces<'a, G> {
    /// Unit or zero.
    pub(crate) heading: [&'a Column; 2],
    /// World units that it would walk in this substep.
    pub(crate) stride: &'a Column,
    /// It does not count where the mass is infinite.
    pub(crate) push: [&'a Column; 2],
    /// The overlap ahead, in world units.
    pub(crate) blocked: &'a Column,
    pub(crate) radius: &'a Column,
    pub(crate) mass: &'a Column,
    /// World units a step.
    pub(crate) momentum: &'a [[f32; 2]; GROUP],
    pub(crate) gait: &'a [G; GROUP],
}

/// Where a group goes.
pub(crate) struct Motion {
    pub(crate) displacement: [Column; 2],
    pub(crate) momentum: [Column; 2],
    /// All ones where the next step should use the momentum, and otherwise 0.
    pub(crate) jostled: [u32; GROUP],
}

impl Motion {
    pub(crate) fn new() -> Self {
        Self { displacement: [[0.0; GROUP]; 2], momentum: [[0.0; GROUP]; 2], jostled: [0; GROUP] }
    }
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

#[expect(clippy::needless_range_loop, reason = "each loop reads one row of many columns")]
impl<G: Gait> Forces<'_, G> {
    /// Every case is worked out and one is then chosen, so the compiler vectorises each pass to the same bits. The tests
    /// below have the same rule with branches. In one pass, a row's chain of divisions would hold up the next rows.
    ///
    /// Constants go through `black_box`, since V8 would build each one's vector anew at every use.
    #[inline(always)]
    pub(crate) fn motion(&self, rates: Rates, out: &mut Motion) {
        if self.is_usual() {
            self.gain_momentum(self.push, rates, out);
            self.choose::<true>(self.push, rates, out);
        } else {
            let push = self.limited_pushes();
            self.gain_momentum(push.each_ref(), rates, out);
            self.choose::<false>(push.each_ref(), rates, out);
        }
    }

    /// Whether all yield, and no push needs cutting.
    #[inline(always)]
    fn is_usual(&self) -> bool {
        let (margin, mut usual) = (black_box(1.001), 0_u32);
        for row in 0..GROUP {
            let is_short = squared(both!(axis => self.push[axis][row])) * margin < self.radius[row] * self.radius[row];
            usual = usual.wrapping_add(u32::from(is_short & self.yields(row)));
        }
        usual == GROUP as u32
    }

    #[inline(always)]
    fn yields(&self, row: usize) -> bool {
        self.gait[row].yields() & (self.mass[row].to_bits() != f32::INFINITY.to_bits())
    }

    /// Each is cut to about a radius, so that a pile spreads without flinging anyone.
    #[inline(always)]
    fn limited_pushes(&self) -> [Column; 2] {
        let mut limited = [[0.0; GROUP]; 2];
        for row in 0..GROUP {
            let push = both!(axis => pick(self.mass[row] < f32::INFINITY, self.push[axis][row], 0.0));
            let (length, radius) = (squared(push).sqrt(), self.radius[row]);
            let share = pick(length > radius, at_least(radius / length, LEAST_PUSH_SHARE), 1.0);
            [limited[0][row], limited[1][row]] = both!(axis => push[axis] * share);
        }
        limited
    }

    /// Leaves in `out.momentum` what a row would have among others, and in `out.displacement` what it would alone.
    #[inline(always)]
    fn gain_momentum(&self, push: [&Column; 2], rates: Rates, out: &mut Motion) {
        let [one, least_diameter, settled_drag, most_drag] =
            black_box([1.0, LEAST_DIAMETER, SETTLED_DRAG, MOST_SETTLED_DRAG]);
        let [per_blocked, per_crushed, per_settled_crushed] =
            black_box([1.0 / BLOCKED_AT, 1.0 / CRUSHED_AT, 1.0 / SETTLED_CRUSHED_AT]);
        for row in 0..GROUP {
            let (stride, radius, gait) = (self.stride[row], self.radius[row], self.gait[row]);
            let per_diameter = one / (radius * 2.0 + least_diameter);
            let blocked = self.blocked[row] * per_diameter;
            let drag = at_most(at_least(stride * per_diameter - rates.walk, 0.0) * settled_drag, most_drag);
            let left = 1.0 - rates.drag - pick(gait.is_settled(), drag, 0.0);
            let pick_up = at_least(one - blocked * per_blocked, 0.0) * rates.pick_up;
            let crushed = blocked * pick(gait.is_settled(), per_settled_crushed, per_crushed);
            let lean = at_least(one - crushed, 0.0) * rates.lean;
            let lean = lean * at_most(stride, radius * (HARDEST_STRIDE * rates.stiffness));

            let desired = both!(axis => self.heading[axis][row] * stride);
            let old =
                both!(axis => pick(gait.was_jostled(), self.momentum[row][axis] * rates.per_substep, desired[axis]));
            [out.momentum[0][row], out.momentum[1][row]] = both!(axis => old[axis] * left
                + (desired[axis] - old[axis]) * pick_up
                + self.heading[axis][row] * lean
                + push[axis][row] * (PUSH_TO_MOMENTUM * rates.stiffness * rates.stiffness));
            [out.displacement[0][row], out.displacement[1][row]] =
                both!(axis => old[axis] + (desired[axis] - old[axis]) * rates.break_free);
        }
    }

    #[inline(always)]
    fn choose<const ALL_YIELD: bool>(&self, push: [&Column; 2], rates: Rates, out: &mut Motion) {
        let [one, caught_up] = black_box([1.0, CAUGHT_UP]);
        for row in 0..GROUP {
            let (stride, yields) = (self.stride[row], ALL_YIELD || self.yields(row));
            let (desired, push) = (both!(axis => self.heading[axis][row] * stride), both!(axis => push[axis][row]));
            let (freed, crowded) = (both!(axis => out.displacement[axis][row]), both!(axis => out.momentum[axis][row]));
            let speed = squared(crowded).sqrt();
            let kept = pick(speed > stride, stride * rates.brake / speed + (1.0 - rates.brake), one);
            let is_alone = (push[0] == 0.0) & (push[1] == 0.0) & (self.blocked[row] == 0.0);
            let caught_up = stride * caught_up + self.radius[row] * (AT_REST * rates.per_substep * rates.stiffness);
            let is_lagging = squared(both!(axis => desired[axis] - freed[axis])) > caught_up * caught_up;
            let momentum =
                both!(axis => pick(yields, pick(is_alone, freed[axis], crowded[axis] * kept), desired[axis]));
            let share = pick(yields, PUSH_TO_POSITION * rates.stiffness, DIRECT_PUSH * rates.stiffness);
            [out.displacement[0][row], out.displacement[1][row]] = both!(axis => momentum[axis] + push[axis] * share);
            [out.momentum[0][row], out.momentum[1][row]] = both!(axis => momentum[axis] * rates.substeps);
            out.jostled[row] = 0_u32.wrapping_sub(u32::from(yields & (!is_alone | is_lagging)));
        }
    }
}

/// Both values are worked out first, so that no branch is left.
#[inline(always)]
fn pick(holds: bool, yes: f32, no: f32) -> f32 {
    if holds { yes } else { no }
}

#[inline(always)]
fn at_least(value: f32, floor: f32) -> f32 {
    pick(floor < value, value, floor)
}

#[inline(always)]
fn at_most(value: f32, ceiling: f32) -> f32 {
    pick(value < ceiling, value, ceiling)
}

#[inline(always)]
fn squared([x, y]: [f32; 2]) -> f32 {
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

    /// Whether it was jostled, is settled, and yields.
    impl Gait for [bool; 3] {
        fn was_jostled(self) -> bool {
            self[0]
        }

        fn is_settled(self) -> bool {
            self[1]
        }

        fn yields(self) -> bool {
            self[2]
        }
    }

    #[test]
    fn the_lanes_move_as_the_plain_rule_does() {
        let (mut random, mut motion) = (Random::new(1), Motion::new());
        for is_usual in [true, false].into_iter().cycle().take(400) {
            let rates = Rates::new(random.between(0.002, 0.04), 1 + random.below(3));
            let gait = &[(); GROUP].map(|()| [false, false, is_usual].map(|is_sure| is_sure || random.below(4) > 0));
            let mass = &[(); GROUP].map(|()| if !is_usual && random.below(8) == 0 { f32::INFINITY } else { 1.0 });
            let [heading, mut push, mut momentum] =
                [(); 3].map(|()| [(); GROUP].map(|()| Vec2::from(random.direction())));
            let mut size = |most: f32| random.between(-most / 2.0, most).max(0.0);
            let [stride, blocked, mut radius] = [3.0, 2.0, 9.0].map(|most| [(); GROUP].map(|()| size(most)));
            for row in 0..GROUP {
                (push[row], momentum[row]) =
                    (push[row] * size(if is_usual { 0.9 } else { 20.0 }), momentum[row] * size(4.0));
                radius[row] += f32::from(is_usual);
            }
            let [headings, pushes] = [heading, push].map(|vectors| [0, 1].map(|axis| vectors.map(|it| it[axis])));
            let forces = Forces {
                heading: headings.each_ref(),
                stride: &stride,
                push: pushes.each_ref(),
                blocked: &blocked,
                radius: &radius,
                mass,
                momentum: &momentum.map(Vec2::into),
                gait,
            };
            assert_eq!(forces.is_usual(), is_usual);
            for level in crate::exec::Simd::all() {
                fearless_simd::dispatch!(level.level(), _simd => forces.motion(rates, &mut motion));
                for (row, &[was_jostled, is_settled, yields]) in gait.iter().enumerate() {
                    let (is_movable, sizes) = (mass[row].is_finite(), [stride[row], blocked[row], radius[row]]);
                    let vectors = [heading[row], if is_movable { push[row] } else { Vec2::ZERO }];
                    let momentum = was_jostled.then_some(momentum[row]);
                    let expected = plain(vectors, sizes, momentum, [yields && is_movable, is_settled], &rates);
                    let of_row = |vector: &[Column; 2]| Vec2::new(vector[0][row], vector[1][row]);
                    assert_eq!(
                        (of_row(&motion.displacement), of_row(&motion.momentum), motion.jostled[row] == !0),
                        expected
                    );
                }
            }
        }
    }
}
