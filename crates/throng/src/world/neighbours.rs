//! What the rule for passing sees of an agent and of those round it.

use super::move_flags::MoveFlags;
use super::state::State;
use super::work::Work;
use crate::crowd::{Gait, MARGIN, MAX_NEIGHBOURS, ONE_WAY, Role, Situation, Walker};
use crate::exec::read_ahead;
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
/// One that has been stuck for so many seconds insists, if it is first in line.
const PATIENCE: f32 = 5.0;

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

impl Neighbours {
    pub(super) fn first(&self, len: usize) -> (&[u32], &[Walker]) {
        (&self.rows[..len], &self.walkers[..len])
    }
}

impl Surrounds<'_> {
    /// As `exec::read_ahead`, for what looks read.
    pub(super) fn read_ahead(&self, first: usize, count: usize) {
        let (rows, work, sorted) = (&self.state.agents.rows, self.work, self.index.rows());
        let floats = [sorted.x, sorted.y, &rows.x, &rows.y, &work.heading_x, &work.heading_y];
        floats.into_iter().for_each(|column| read_ahead(column, first, count));
        if !rows.uniform.rows().contains(&first) {
            [sorted.radius, &rows.radius, &rows.mass].into_iter().for_each(|column| read_ahead(column, first, count));
            [sorted.layers, &rows.layers, &rows.collides]
                .into_iter()
                .for_each(|column| read_ahead(column, first, count));
        }
        read_ahead(&rows.movers, first, count);
    }

    /// Fills `out.rows`, and returns the number of the agent's neighbours. In a heap that is 0.
    pub(super) fn find(&self, row: usize, out: &mut Neighbours) -> usize {
        let (rows, mut len) = (&self.state.agents.rows, 0);
        let like = rows.uniform.stand_in_row(row);
        let reach = Shape::circle(rows.position(row), rows.radius[like] * (1.0 + MARGIN));
        let listed = self.index.find_overlapping(&reach, Layers(rows.collides[like]), |other| {
            let Some(place) = out.rows.get_mut(len) else { return ControlFlow::Break(()) };
            *place = other;
            len += usize::from(other as usize != row && !self.is_hidden(other));
            if len < MAX_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if listed.is_break() { 0 } else { len }
    }

    /// Whether a row is a structure's, which is in nobody's way but as a wall.
    #[inline(always)]
    fn is_hidden(&self, row: u32) -> bool {
        !self.state.combat.structures.is_empty() && self.state.agents.rows.layers[row as usize] == 0
    }

    /// Whether all of `others` that are ahead of the agent go its way.
    pub(super) fn is_in_stream(&self, row: usize, others: &[u32]) -> bool {
        let (rows, work) = (&self.state.agents.rows, self.work);
        let heading_of = |row: usize| Vec2::new(work.heading_x[row], work.heading_y[row]);
        let (position, heading) = (Vec2::from(rows.position(row)), heading_of(row));
        others.iter().map(|&other| other as usize).fold(true, |all, other| {
            let flags = work.move_flags[other];
            let goes = (work.stride[other] > 0.0) & !flags.has_flag(Flags::ARRIVED) & !flags.has_flag(Flags::SETTLED);
            let is_behind = heading.dot(Vec2::from(rows.position(other)) - position) <= 0.0;
            all & (is_behind | goes & (heading.dot(heading_of(other)) > ONE_WAY))
        })
    }

    pub(super) fn is_near_wall(&self, mover: &Mover, position: Vec2, widest: impl FnOnce() -> f32) -> bool {
        let walls = self.state.ground.walls.as_ref().filter(|_| mover.flags.has(Flags::STOPS_AT_WALLS));
        walls.is_some_and(|walls| walls.is_within(position.to_array(), NEAR_WALL * widest()))
    }

    /// Fills `out.walkers` for the `len` that were found, and returns the agent itself.
    pub(super) fn gather(&self, row: usize, is_stuck: bool, len: usize, out: &mut Neighbours) -> Walker {
        let (movers, found) = (&self.state.agents.rows.movers, &mut out.rows[..len]);
        if !found.is_sorted() {
            found.sort_unstable();
        }
        let (mover, swaps_rank) = (&movers[row], is_stuck && self.turn() % 2 == 1);
        let goal = self.goal_key(mover);
        for (&other, walker) in found.iter().zip(&mut out.walkers) {
            let theirs = &movers[other as usize];
            *walker =
                self.walker(other as usize, if have_one_goal(mover, theirs) { goal } else { self.goal_key(theirs) });
            walker.swaps_rank = swaps_rank && walker.is_passing && self.state.stuck_for(theirs).is_some();
        }
        Walker { swaps_rank, ..self.walker(row, goal) }
    }

    #[inline(always)]
    fn walker(&self, row: usize, goal: u32) -> Walker {
        let (agents, work) = (&self.state.agents, self.work);
        let (rows, mover) = (&agents.rows, &agents.rows.movers[row]);
        let like = rows.uniform.stand_in_row(row);
        let is_at_goal = mover.flags.has(Flags::ARRIVED) || mover.flags.has(Flags::SETTLED);
        let role = if rows.mass[like] == f32::INFINITY || !MoveFlags::of(mover).yields() {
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
        let mut makes_way_for = rows.layers[like];
        if self.has_special_kinds {
            let kind = &agents.kinds.all()[agents.kind_of(mover.slot).index()];
            makes_way_for = if kind.makes_way { makes_way_for | kind.allies.0 } else { 0 };
        }
        Walker {
            position: rows.position(row).into(),
            heading: Vec2::new(work.heading_x[row], work.heading_y[row]),
            radius: rows.radius[like],
            mass: rows.mass[like],
            goal,
            layers: rows.layers[like],
            makes_way_for: makes_way_for & rows.collides[like],
            role,
            is_passing: mover.flags.has(Flags::PASSING),
            is_at_goal,
            swaps_rank: false,
            insists: mover.flags.has(Flags::INSISTS),
        }
    }

    fn turn(&self) -> u64 {
        (self.state.seconds() / SWAP_SECONDS) as u64
    }

    /// Its place in one line of all who have a goal: by a lot that each goal draws for this turn, and then by the way
    /// left. So any jam has one who is first, and no goal is last for ever.
    fn place_in_line(&self, row: usize, walker: &Walker) -> Option<(u64, f32, u32)> {
        let (mover, ground) = (&self.state.agents.rows.movers[row], &self.state.ground);
        let left = match mover.steering {
            _ if walker.role != Role::Going => None,
            Steering::Seek(Target::Point(goal)) => Some(walker.position.distance(goal.into())),
            Steering::Seek(Target::Agent(goal)) => {
                Some(walker.position.distance(self.state.agents.disc(goal)?.0.into()))
            }
            Steering::Field(_) | Steering::Route(_) => {
                self.state.surroundings(0.0).way_left(mover, walker.position, walker.radius)
            }
            Steering::Path(path) => {
                Some(walker.position.distance((*ground.path(path)?.points().get(usize::from(mover.waypoint))?).into()))
            }
            _ => None,
        };
        Some((Random::keyed(self.turn(), &[walker.goal.into()]).bits(), left?, mover.slot))
    }

    fn is_first_in_line(&self, row: usize, own: &Walker, (rows, others): (&[u32], &[Walker])) -> bool {
        let Some(place) = self.place_in_line(row, own) else { return false };
        let mut rivals = rows.iter().zip(others).filter(|(_, other)| own.gives_way_to(other));
        rivals.all(|(&row, other)| self.place_in_line(row as usize, other).is_none_or(|theirs| place < theirs))
    }

    /// A hash of where it is going. Fields for several widths count as one, and each stretch of a path by itself.
    #[inline(always)]
    fn goal_key(&self, mover: &Mover) -> u32 {
        let of_target = |target: Target| match target {
            Target::Point([x, y]) => u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()),
            Target::Agent(agent) => !agent.to_bits(),
        };
        let (sort, key) = match mover.steering {
            Steering::Seek(target) | Steering::Route(target) | Steering::KeepDistance(target, _) => {
                (0, of_target(target))
            }
            Steering::Field(field) => {
                (0, self.state.ground.targets(field).first().map_or(0, |&first| of_target(first)))
            }
            Steering::Flee(target) => (1, of_target(target)),
            Steering::Path(path) => (2, u64::from(path.0) << 16 | u64::from(mover.waypoint)),
            _ => (3, mover.slot.into()),
        };
        (Random::new(key.wrapping_add(sort << 60)).bits() >> 32) as u32
    }

    /// Where the agent's goal is, if it makes straight for it, and whether that is an agent.
    pub(super) fn goal_in_sight(
        &self,
        mover: &Mover,
        (position, radius): ([f32; 2], f32),
        others: &[Walker],
    ) -> (Option<Vec2>, bool) {
        let (agents, ground) = (&self.state.agents, &self.state.ground);
        let is_agent = |target: &Target| matches!(target, Target::Agent(_));
        match mover.steering {
            Steering::Seek(Target::Point(point)) => (Some(point.into()), false),
            Steering::Seek(Target::Agent(agent)) => (agents.disc(agent).map(|(center, _)| center.into()), true),
            Steering::Field(_) | Steering::Route(_) => {
                let is_after_agent = match mover.steering {
                    Steering::Field(field) => ground.targets(field).iter().any(is_agent),
                    other => matches!(other, Steering::Route(Target::Agent(_))),
                };
                // A point matters only if someone who will not move may stand on it.
                let matters = is_after_agent || others.iter().any(|other| other.role == Role::Fixed);
                let goal = matters
                    .then(|| self.state.surroundings(0.0).goal_in_sight(mover, position.into(), radius))
                    .flatten();
                (goal, goal.is_some() && is_after_agent)
            }
            Steering::Path(path) => {
                let last = ground.path(path).filter(|path| path.after(mover.waypoint.into()).is_none());
                (last.and_then(|path| path.points().last()).map(|&end| end.into()), false)
            }
            _ => (None, false),
        }
    }

    #[inline]
    pub(super) fn situation(
        &self,
        row: usize,
        (pace, stuck_for): (f32, Option<f32>),
        own: &Walker,
        others: (&[u32], &[Walker]),
    ) -> Situation {
        let (position, mover) = (own.position.to_array(), &self.state.agents.rows.movers[row]);
        let (goal, is_after_agent) = self.goal_in_sight(mover, (position, own.radius), others.1);
        // A small one between wide ones is as short of room as they are.
        let widest = || {
            others.1.iter().fold(own.radius, |widest, other| if other.radius > widest { other.radius } else { widest })
        };
        let is_near_wall = self.is_near_wall(mover, own.position, widest);
        let overdue = stuck_for.map_or(0.0, |seconds| seconds - PATIENCE);
        let insistence = if overdue > 0.0 && self.is_first_in_line(row, own, others) { overdue } else { 0.0 };
        Situation {
            pace,
            goal,
            is_after_agent,
            is_near_wall,
            is_stuck: own.is_passing && stuck_for.is_some(),
            insistence,
        }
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
            if along > 0.0 && across.abs() < reach && !self.is_hidden(other) {
                let touch = along - (reach * reach - across * across).sqrt();
                run = run.min(if touch > 0.0 { touch } else { 0.0 });
            }
            // The whole sweep, so that rounding cannot make the result hang on the order of the offers.
            most
        });
        run
    }
}

/// Only the commonest steerings are compared, so it may be false for two that have.
#[inline(always)]
pub(super) fn have_one_goal(one: &Mover, other: &Mover) -> bool {
    match (one.steering, other.steering) {
        (Steering::Field(a), Steering::Field(b)) => a == b,
        (Steering::Seek(Target::Agent(a)), Steering::Seek(Target::Agent(b))) => a == b,
        (Steering::Seek(Target::Point(a)), Steering::Seek(Target::Point(b))) => {
            a.map(f32::to_bits) == b.map(f32::to_bits)
        }
        _ => false,
    }
}

fn is_fighting(mover: &Mover) -> bool {
    let (Steering::Seek(target) | Steering::Route(target) | Steering::Flee(target) | Steering::KeepDistance(target, _)) =
        mover.steering
    else {
        return false;
    };
    mover.flags.has(Flags::OFF_ORDERS) && matches!(target, Target::Agent(_))
}
