//! An order to go somewhere. Its members share one route until they are near, and then each goes to its own place.

use super::look::Look;
use super::task::{Member, Phase, Task};
use super::{Action, Formation, formation};
use crate::nav::routes::Lead;
use crate::store::{Flags, Mover, Steering};
use crate::world::World;
use glam::Vec2;

/// They begin to form up so many tiles before twice their formation's reach.
const FORMING_TILES: f32 = 6.0;
/// A member is on its place within this share of its radius.
const ON_PLACE: f32 = 0.4;
/// Seconds without headway after which those who have come near are taken to be as near as they can.
const PATIENCE: f32 = 3.0;

impl World {
    pub(super) fn march(&mut self, task: &mut Task, id: u32) {
        let mut work = std::mem::take(&mut self.state.orders.work.0);
        self.look_at(task, id, &mut work.looks);
        let tile = self.state.ground.walls.as_ref().map_or(f32::INFINITY, |walls| walls.tile_size());
        let reach = task.reach.unwrap_or_else(|| formation::extent(task));
        let forming_from = (2.0 * reach + FORMING_TILES * tile).min(f32::MAX);
        let is_near = |look: &Look| !look.is_passing && look.left <= forming_from;
        if task.reach.is_none() && work.looks.iter().any(is_near) {
            self.lay_out(task, (&work.looks, forming_from), &mut work.layout);
        }
        if task.reach.is_some() && task.order.formation != Formation::AsTheyStand {
            work.trade.run(task, &work.looks, self.state.steps, |look, place| self.sees_place(look, place));
        }

        let (point, mut has_changed) = (task.order.point, false);
        for (member, look) in task.members.iter_mut().zip(&work.looks).filter(|it| it.0.phase != Phase::Queued) {
            if look.is_passing && look.left <= reach + 2.0 * look.radius {
                self.release(member, id);
                task.done += 1;
                continue;
            }
            let may_form =
                task.reach.is_some() && !look.is_passing && (member.phase != Phase::Travelling || is_near(look));
            let (phase, steering) = if may_form && self.sees_place(look, member.place) {
                (
                    if member.phase == Phase::Rounding { Phase::Rounding } else { Phase::Forming },
                    Steering::seek(member.place),
                )
            } else if may_form && (member.phase == Phase::Rounding || look.left <= reach + 2.0 * tile) {
                (Phase::Rounding, Steering::route(member.place))
            } else {
                (Phase::Travelling, Steering::route(point))
            };
            has_changed |= std::mem::replace(&mut member.phase, phase) != phase || look.is_fighting;
            self.redirect(member, if look.is_fighting { Steering::Idle } else { steering });
        }
        self.finish_if_formed(task, id, &work.looks, has_changed);
        self.state.orders.work.0 = work;
    }

    fn sees_place(&self, look: &Look, place: [f32; 2]) -> bool {
        !look.minds_walls || self.state.ground.is_way_clear((look.position, look.radius), (place.into(), 0.0))
    }

    fn look_at(&self, task: &Task, id: u32, looks: &mut Vec<Look>) {
        let (state, point) = (&self.state, Vec2::from(task.order.point));
        let (mut surroundings, shared) = (state.surroundings(0.0), Steering::route(point));
        looks.clear();
        looks.extend(task.members.iter().map(|member| {
            let Some(place) = state.agents.place(member.agent) else { return Look::default() };
            let (mover, (position, radius)) =
                (state.agents.mover(place), state.agents.disc(member.agent).unwrap_or_default());
            let (position, is_queued) = (Vec2::from(position), member.phase == Phase::Queued);
            let has_settled = mover.steering == shared && mover.flags.has(Flags::SETTLED);
            let guided =
                (!is_queued).then(|| surroundings.guide(&Mover { steering: shared, ..*mover }, position, radius));
            let left = guided.flatten().and_then(|(reading, goal)| {
                // Off the map, where there are no routes.
                let is_direct = || {
                    reading.lead == Lead::ToGoal
                        && !reading.wants_search
                        && state.ground.is_way_clear((position, radius), goal)
                };
                reading.left.or_else(|| is_direct().then(|| position.distance(point)))
            });
            let may_fight = task.order.action != Action::Move && !is_queued;
            Look {
                position,
                radius,
                left: if has_settled { 0.0 } else { left.unwrap_or(f32::INFINITY) },
                minds_walls: mover.flags.has(Flags::STOPS_AT_WALLS),
                is_fighting: may_fight
                    && (mover.flags.has(Flags::OFF_ORDERS)
                        || mover.pace == 0.0
                        || self.is_shooting(member.agent, |_| true)),
                is_passing: task.order.action != Action::Patrol
                    && state.orders.duties.of(member.agent).is_some_and(|duty| duty.last > id),
            }
        }));
    }

    /// Once all are on their places, or can get no nearer, the order is done, or a patrol turns back.
    fn finish_if_formed(&mut self, task: &mut Task, id: u32, looks: &[Look], has_changed: bool) {
        let is_near = |member: &Member| matches!(member.phase, Phase::Forming | Phase::Rounding);
        let (mut total, mut are_placed) = (0.0, true);
        for (member, look) in task.members.iter().zip(looks).filter(|(member, _)| is_near(member)) {
            let gap = look.position.distance(member.place.into());
            (total, are_placed) = (total + gap, are_placed && gap <= ON_PLACE * look.radius && !look.is_fighting);
        }
        if has_changed || total < task.least_gap - ON_PLACE * task.widest {
            (task.least_gap, task.changed_at) = (total, self.state.steps);
        }
        let waited = self.state.steps.saturating_sub(task.changed_at) as f32 * self.state.settings.step_seconds;
        let is_stalled = waited >= PATIENCE;
        // A patrol does not wait for one that is held up far behind.
        let are_all_near = task.members.iter().all(|member| is_near(member) || member.phase == Phase::Gone);
        if !(are_placed && are_all_near || is_stalled && task.members.iter().any(is_near)) {
            return;
        }
        if task.order.action == Action::Patrol {
            std::mem::swap(&mut task.order.point, &mut task.origin);
            task.reach = None;
            task.members
                .iter_mut()
                .filter(|member| is_near(member))
                .for_each(|member| member.phase = Phase::Travelling);
        } else if are_all_near {
            for member in task.members.iter_mut().filter(|member| is_near(member)) {
                self.release(member, id);
                task.done += 1;
            }
        }
    }
}
