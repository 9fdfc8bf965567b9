//! Ten times a second, each order looks at its members.

use super::Action;
use super::task::{Member, Phase, Task};
use crate::store::{Flags, OrderId, Steering};
use crate::world::World;
use crate::world::events::FinishedOrder;
use glam::Vec2;

const LOOK_SECONDS: f32 = 0.1;
/// A follower sets off so many of its radii beyond the gap at which it stops.
const FOLLOWERS_SLACK: f32 = 3.0;

impl World {
    pub(in crate::world) fn carry_out_orders(&mut self) {
        let period = self.state.settings.period(LOOK_SECONDS);
        let (orders, step) = (&mut self.state.orders, self.state.steps);
        let mut due = std::mem::take(&mut orders.work.0.due);
        due.clear();
        due.extend(orders.tasks.with_ids().map(|(id, _)| id));
        if due.is_empty() {
            orders.duties.by_slot.clear();
        }
        // When a member has finished one order, the later ones look at once, so that it does not wait for the next.
        let mut is_any_free = false;
        for &id in &due {
            let is_due = (step + u64::from(id)).is_multiple_of(period);
            let task = self.state.orders.tasks.get_mut(id).filter(|task| is_due || is_any_free && task.order.queued);
            let Some(mut task) = task.map(std::mem::take) else { continue };
            let done = task.done;
            self.call_the_roll(&mut task, id);
            match task.order.action {
                _ if !is_due => {}
                Action::Move | Action::AttackMove | Action::Patrol => self.march(&mut task, id),
                Action::Attack | Action::Follow => self.pursue(&mut task, id),
                Action::Stop => self.release_all(&mut task, id),
                Action::Hold => {}
            }
            task.members.retain(|member| member.phase != Phase::Gone);
            is_any_free |= task.done > done;
            if task.members.is_empty() {
                self.state.orders.tasks.remove(id);
                self.state.events.finished_orders.push(FinishedOrder { order: OrderId(id), agents: task.done });
            } else if let Some(place) = self.state.orders.tasks.get_mut(id) {
                *place = task;
            }
        }
        self.state.orders.work.0.due = due;
    }

    /// Drops those who are dead or have other orders, and starts those whose turn has come.
    fn call_the_roll(&mut self, task: &mut Task, id: u32) {
        for member in &mut task.members {
            let duty = self.state.orders.duties.of(member.agent).filter(|duty| duty.first <= id).copied();
            match duty {
                Some(_) if !self.is_living(member.agent) => {
                    self.state.orders.duties.dismiss(member.agent);
                    if member.phase != Phase::Queued {
                        self.direct(member, Steering::Idle);
                    }
                    member.phase = Phase::Gone;
                }
                Some(duty) if duty.current.is_none() => self.begin(member, (id, &task.order)),
                Some(_) => {}
                None => member.phase = Phase::Gone,
            }
        }
        task.members.retain(|member| member.phase != Phase::Gone);
    }

    fn release_all(&mut self, task: &mut Task, id: u32) {
        for member in task.members.iter_mut().filter(|member| member.phase != Phase::Queued) {
            self.release(member, id);
            task.done += 1;
        }
    }

    /// Steers a member, unless its behaviour has taken it off to fight.
    pub(super) fn redirect(&mut self, member: &mut Member, steering: Steering) {
        if member.given != steering && !self.is_off_orders(member) {
            self.direct(member, steering);
        }
    }

    pub(super) fn is_off_orders(&self, member: &Member) -> bool {
        let agents = &self.state.agents;
        agents.row_of(member.agent).is_some_and(|row| agents.rows.movers[row].flags.has(Flags::OFF_ORDERS))
    }

    fn pursue(&mut self, task: &mut Task, id: u32) {
        let target = task.order.target;
        let Some((center, rim)) = self.state.agents.disc(target).filter(|_| self.is_living(target)) else {
            return self.release_all(task, id);
        };
        // That of a ring round the target which holds them all.
        let gap = task.spacing() * (0.5 + 0.6 * (task.members.len() as f32).sqrt());
        for member in task.members.iter_mut().filter(|member| member.phase != Phase::Queued) {
            let Some((position, radius)) = self.state.agents.disc(member.agent) else { continue };
            let stands = if task.order.action == Action::Attack {
                self.is_shooting(member.agent, |other| other == target)
            } else {
                let (from, goal) = (Vec2::from(position), (Vec2::from(center), rim));
                let slack = if member.given == Steering::Idle { FOLLOWERS_SLACK * radius } else { 0.0 };
                from.distance(goal.0) - radius - rim <= gap + slack && self.state.ground.is_way_clear((from, 0.0), goal)
            };
            self.redirect(member, if stands { Steering::Idle } else { Steering::route(target) });
        }
    }
}
