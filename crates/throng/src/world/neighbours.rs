//! What the rule for passing sees of an agent and of those round it.

use super::advance::MoveFlags;
use super::state::State;
use super::step::Work;
use crate::crowd::{MARGIN, MAX_NEIGHBOURS, Role, Situation, Walker};
use crate::geometry::Sweep;
use crate::index::{FlatGrid, Search};
use crate::random::Random;
use crate::store::{Flags, Mover, Steering, Target};
use crate::{Layers, Shape};
use glam::Vec2;
use std::ops::ControlFlow;

/// A wall within this many radii of an agent's centre leaves it little room.
const NEAR_WALL: f32 = 3.0;
/// Two that are stuck against each other take turns at right of way, for this long each.
const SWAP_SECONDS: f64 = 4.0;

/// The world between the pushes and the move.
#[derive(Clone, Copy)]
pub(super) struct Surrounds<'a> {
    pub(super) state: &'a State,
    pub(super) work: &'a Work,
    pub(super) index: &'a FlatGrid,
    /// Whether any kind makes way otherwise than by default. If none does, no agent's kind need be looked up.
    pub(super) has_special_kinds: bool,
}

/// One agent's neighbours, in the order of their rows.
pub(super) struct Neighbours {
    pub(super) rows: [u32; MAX_NEIGHBOURS],
    pub(super) walkers: [Walker; MAX_NEIGHBOURS],
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { rows: [0; _], walkers: [Walker::default(); _] }
    }
}

impl Surrounds<'_> {
    /// Fills `out`, and returns the agent itself and the number of its neighbours. In a heap that is 0.
    pub(super) fn gather(&self, row: usize, out: &mut Neighbours) -> (Walker, usize) {
        let (rows, mut len) = (&self.state.agents.rows, 0);
        let reach = Shape::circle(rows.position(row), rows.radius[row] * (1.0 + MARGIN));
        let listed = self.index.find_overlapping(&reach, Layers(rows.collides[row]), |other| {
            let Some(place) = out.rows.get_mut(len) else { return ControlFlow::Break(()) };
            *place = other;
            len += usize::from(other as usize != row);
            if len < MAX_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let found = &mut out.rows[..if listed.is_break() { 0 } else { len }];
        found.sort_unstable();
        let mover = &rows.movers[row];
        let goal = self.goal_key(mover);
        for (&other, walker) in found.iter().zip(&mut out.walkers) {
            let theirs = &rows.movers[other as usize];
            let is_alike =
                matches!(mover.steering, Steering::Seek(_) | Steering::Field(_)) && theirs.steering == mover.steering;
            *walker = self.walker(other as usize, if is_alike { goal } else { self.goal_key(theirs) });
        }
        (self.walker(row, goal), found.len())
    }

    #[inline]
    fn walker(&self, row: usize, goal: u32) -> Walker {
        let (agents, work) = (&self.state.agents, self.work);
        let (rows, mover) = (&agents.rows, &agents.rows.movers[row]);
        let is_at_goal = mover.flags.has(Flags::ARRIVED) || mover.flags.has(Flags::SETTLED);
        let role = if rows.mass[row] == f32::INFINITY || !MoveFlags::of(mover).yields() {
            Role::Fixed
        } else if work.stride[row] > 0.0 && !is_at_goal {
            if is_fighting(mover) { Role::Fighting } else { Role::Going }
        } else if mover.speed * mover.pace == 0.0
            || is_fighting(mover)
            || matches!(mover.steering, Steering::Velocity(_))
        {
            Role::Fixed
        } else {
            Role::Standing
        };
        let mut makes_way_for = rows.layers[row];
        if self.has_special_kinds {
            let kind = &agents.kinds.all()[agents.kind_of(mover.slot).index()];
            makes_way_for = if kind.makes_way { makes_way_for | kind.allies.0 } else { 0 };
        }
        Walker {
            position: rows.position(row).into(),
            heading: Vec2::new(work.heading_x[row], work.heading_y[row]),
            radius: rows.radius[row],
            mass: rows.mass[row],
            goal,
            layers: rows.layers[row],
            makes_way_for: makes_way_for & rows.collides[row],
            role,
            is_passing: mover.flags.has(Flags::PASSING),
            is_at_goal,
            swaps_rank: mover.flags.has(Flags::PASSING) && self.is_swap_time() && self.state.is_stuck(mover),
        }
    }

    fn is_swap_time(&self) -> bool {
        let seconds = self.state.steps as f64 * f64::from(self.state.settings.step_seconds);
        (seconds / SWAP_SECONDS) as u64 % 2 == 1
    }

    /// A hash of where it is going. Fields for several widths count as one, and each stretch of a path by itself.
    #[inline]
    fn goal_key(&self, mover: &Mover) -> u32 {
        let of_target = |target: Target| match target {
            Target::Point([x, y]) => u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()),
            Target::Agent(agent) => !agent.to_bits(),
        };
        let (sort, key) = match mover.steering {
            Steering::Seek(target) | Steering::KeepDistance(target, _) => (0, of_target(target)),
            Steering::Field(field) => {
                (0, self.state.ground.targets(field).first().map_or(0, |&first| of_target(first)))
            }
            Steering::Flee(target) => (1, of_target(target)),
            Steering::Path(path) => (2, u64::from(path.0) << 16 | u64::from(mover.waypoint)),
            _ => (3, mover.slot.into()),
        };
        (Random::new(key.wrapping_add(sort << 60)).bits() >> 32) as u32
    }

    pub(super) fn situation(&self, row: usize, pace: f32) -> Situation {
        let (agents, ground) = (&self.state.agents, &self.state.ground);
        let (position, mover) = (agents.rows.position(row), &agents.rows.movers[row]);
        let is_agent = |target: &Target| matches!(target, Target::Agent(_));
        let (goal, is_after_agent) = match mover.steering {
            Steering::Seek(Target::Point(point)) => (Some(point.into()), false),
            Steering::Seek(Target::Agent(agent)) => (agents.disc(agent).map(|(center, _)| center.into()), true),
            Steering::Field(field) => {
                let heading = ground.field(field).and_then(|field| field.heading(position));
                let goal = heading.filter(|it| it.is_goal).map(|it| Vec2::from(position) + Vec2::from(it.offset));
                (goal, goal.is_some() && ground.targets(field).iter().any(is_agent))
            }
            Steering::Path(path) => {
                let last = ground.path(path).filter(|path| path.after(mover.waypoint.into()).is_none());
                (last.and_then(|path| path.points().last()).map(|&end| end.into()), false)
            }
            _ => (None, false),
        };
        let walls = ground.walls.as_ref().filter(|_| mover.flags.has(Flags::STOPS_AT_WALLS));
        let is_near_wall = walls.is_some_and(|walls| walls.is_within(position, NEAR_WALL * agents.rows.radius[row]));
        let is_stuck = mover.flags.has(Flags::PASSING) && self.state.is_stuck(mover);
        Situation { pace, goal, is_after_agent, is_near_wall, is_stuck }
    }

    /// How far the agent in `row` can go along `heading`, up to `most`, before it touches another ahead of it.
    pub(super) fn free_run(&self, row: usize, heading: Vec2, most: f32) -> f32 {
        let rows = &self.state.agents.rows;
        let (from, radius, mut run) = (Vec2::from(rows.position(row)), rows.radius[row], most);
        let Some(sweep) = Sweep::new(from.into(), (from + heading * most).into(), radius) else { return most };
        self.index.find_along(&sweep, Layers(rows.collides[row]), most, |other, _| {
            let (offset, reach) =
                (Vec2::from(rows.position(other as usize)) - from, radius + rows.radius[other as usize]);
            let (along, across) = (offset.dot(heading), offset.perp_dot(heading));
            if along > 0.0 && across.abs() < reach {
                let touch = along - (reach * reach - across * across).sqrt();
                run = run.min(if touch > 0.0 { touch } else { 0.0 });
            }
            // The whole sweep, so that rounding cannot make the result hang on the order of the offers.
            most
        });
        run
    }
}

fn is_fighting(mover: &Mover) -> bool {
    let (Steering::Seek(target) | Steering::Flee(target) | Steering::KeepDistance(target, _)) = mover.steering else {
        return false;
    };
    mover.flags.has(Flags::OFF_ORDERS) && matches!(target, Target::Agent(_))
}
