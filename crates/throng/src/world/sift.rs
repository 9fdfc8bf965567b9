//! Picks out the few rows that the rule for passing must attend to, a group at a time.

use super::move_flags::MoveFlags;
use super::neighbours::Surrounds;
use super::substep::TURN_ROWS;
use crate::crowd::{Gait, STALLED, UNDER_WAY};
use crate::index::cells::pack_flags;
use crate::store::Flags;

/// A stride of over this many radii could take an agent through another, and is cut short at the first in its way.
pub(super) const LEAP: f32 = 0.75;
/// Over this share of its speed an agent has no cause to look round.
const SLOWED: f32 = 0.9;
/// Rows that are sifted at a time.
pub(super) const GROUP: usize = TURN_ROWS;

/// What the rows of a group are sifted for, besides passing and leaping. Each takes in the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Turn {
    Nothing,
    Stalls,
    Look,
}

/// Why a row needs attention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cause {
    pub(super) looks: bool,
    /// It had stalled, and has got under way.
    pub(super) is_freed: bool,
    pub(super) leaps: bool,
}

/// The columns that tell which rows need attention.
#[derive(Clone, Copy)]
pub(super) struct Signs<'a> {
    flags: &'a [MoveFlags],
    momentum: &'a [[f32; 2]],
    stride: &'a [f32],
    blocked: &'a [f32],
    push_x: &'a [f32],
    push_y: &'a [f32],
    radius: &'a [f32],
    /// Substeps to a step, since momentum is by the step.
    substeps: f32,
    /// No row leaps with a stride up to this.
    safe_stride: f32,
}

impl<'a> Signs<'a> {
    pub(super) fn of(Surrounds { state, work, index, .. }: Surrounds<'a>) -> Self {
        let rows = &state.agents.rows;
        let (stride, blocked, push_x, push_y) =
            (&work.stride[..], &work.blocked[..], &work.push_x[..], &work.push_y[..]);
        let (flags, substeps) = (&work.move_flags[..], work.substep.rates.substeps);
        let least_of_classes = index.sorted().classes().iter().map(|class| class.min_radius);
        let loose = rows.radius[state.indexed_rows..].iter().copied().filter(|&radius| radius > 0.0);
        let safe_stride = LEAP * least_of_classes.chain(loose).fold(f32::INFINITY, f32::min);
        let (momentum, radius) = (&rows.momentum[..], &rows.radius[..]);
        Self { flags, momentum, stride, blocked, push_x, push_y, radius, substeps, safe_stride }
    }

    #[inline(always)]
    pub(super) fn part(&self, first: usize, len: usize) -> Self {
        Self {
            flags: &self.flags[first..][..len],
            momentum: &self.momentum[first..][..len],
            stride: &self.stride[first..][..len],
            blocked: &self.blocked[first..][..len],
            push_x: &self.push_x[first..][..len],
            push_y: &self.push_y[first..][..len],
            radius: &self.radius[first..][..len],
            ..*self
        }
    }

    /// It has no branches, so that a loop over rows is vectorised.
    #[inline(always)]
    pub(super) fn cause(&self, row: usize, turn: Turn) -> Cause {
        let (flags, [x, y], stride) = (self.flags[row], self.momentum[row], self.stride[row]);
        let (squared, full) = (x * x + y * y, stride * self.substeps);
        let is_jostled = flags.has_flag(Flags::JOSTLED) & (stride > 0.0);
        let is_under = |share: f32| is_jostled & (squared < full * full * (share * share));
        let is_waiting = flags.has_flag(Flags::WAITING);
        // Nobody is ahead of it, so it may be the one that an arch waits for.
        let is_foremost = (self.blocked[row] == 0.0) & ((self.push_x[row] != 0.0) | (self.push_y[row] != 0.0));
        let stalls = (turn >= Turn::Stalls) & is_under(STALLED) & (!is_waiting | is_foremost);
        let is_hindered = is_jostled & is_waiting | is_under(SLOWED) & (self.blocked[row] > 0.0);
        Cause {
            looks: flags.has_flag(Flags::PASSING) | stalls | is_hindered & (turn == Turn::Look),
            is_freed: (turn >= Turn::Stalls) & is_waiting & !is_under(UNDER_WAY),
            leaps: leaps(flags, stride, self.radius[row]),
        }
    }

    /// A bit for each row that has a cause. There are at most `GROUP`.
    #[inline(always)]
    pub(super) fn sift(&self, turn: Turn) -> u64 {
        let mut sifted = [0; GROUP];
        if turn == Turn::Nothing {
            // Most groups, which read two columns.
            let may_leap = self.stride.iter().fold(false, |any, &stride| any | (stride > self.safe_stride));
            if !may_leap && !MoveFlags::any_has(self.flags, Flags::PASSING) {
                return 0;
            }
            for (((sifted, &flags), &stride), &radius) in
                sifted.iter_mut().zip(self.flags).zip(self.stride).zip(self.radius)
            {
                *sifted = u8::from(flags.has_flag(Flags::PASSING) | leaps(flags, stride, radius));
            }
        } else {
            for (row, sifted) in sifted[..self.flags.len()].iter_mut().enumerate() {
                let cause = self.cause(row, turn);
                *sifted = u8::from(cause.looks | cause.is_freed | cause.leaps);
            }
        }
        pack_flags(&sifted)
    }
}

#[inline(always)]
fn leaps(flags: MoveFlags, stride: f32, radius: f32) -> bool {
    (stride > LEAP * radius) & (radius > 0.0) & flags.yields()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::{Serial, Simd};
    use crate::{Kind, Shape, Steering, World};
    use fearless_simd::dispatch;

    #[test]
    fn a_group_is_sifted_as_each_of_its_rows_is() {
        let (mut world, mut counts) = (World::default(), [0; 2]);
        for x in [-150.0, 150.0] {
            let kind = world.add_kind(Kind::default().steering(Steering::seek([-x, 0.0]))).unwrap();
            world.spawn_in(kind, 100, Shape::circle([x, 0.0], 100.0)).unwrap();
        }
        for (step, simd) in Simd::all().into_iter().cycle().take(300).enumerate() {
            world.step(&Serial);
            let surrounds = Surrounds {
                state: &world.state,
                work: &world.work,
                index: &world.indexes.awake,
                has_special_kinds: false,
            };
            let signs = Signs::of(surrounds).part(step % 100, GROUP);
            let turn = [Turn::Nothing, Turn::Stalls, Turn::Look][step / 5 % 3];
            let sifted: u64 = dispatch!(simd.level(), _simd => signs.sift(turn));
            for row in 0..GROUP {
                let has_cause = signs.cause(row, turn) != Cause { looks: false, is_freed: false, leaps: false };
                assert_eq!(sifted >> row & 1 == 1, has_cause);
                counts[usize::from(has_cause)] += 1;
            }
        }
        assert!(counts[0] > 1000 && counts[1] > 1000, "{counts:?}");
    }
}
