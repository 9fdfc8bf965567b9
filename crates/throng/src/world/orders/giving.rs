use super::task::{Member, Phase, Task};
use super::{Action, Order};
use crate::Error;
use crate::combat::Command;
use crate::store::{Flags, Handle, OrderId, Selection, Steering};
use crate::world::World;
use glam::{DVec2, Vec2};

impl World {
    /// Gives agents an order, which they begin at once unless it is queued. They find their own way round the walls.
    ///
    /// When none of them has it any longer, it is reported in [`Events::finished_orders`](crate::Events::finished_orders)
    /// and forgotten. Those who have carried it out stand idle. [`steer`](Self::steer) ends an agent's orders.
    ///
    /// The dead are passed over, as is the target itself, and so are those with no speed in an order to go somewhere.
    ///
    /// # Errors
    /// A value is out of range, or the target of an attack or a following is dead or gone.
    pub fn order<'a>(&mut self, agents: impl Into<Selection<'a>>, order: &Order) -> Result<OrderId, Error> {
        self.give_order(agents.into(), order)
    }

    /// The order that an agent is carrying out, if any.
    pub fn order_of(&self, agent: Handle) -> Option<OrderId> {
        self.state.orders.duties.of(agent).filter(|_| self.contains(agent))?.current.map(OrderId)
    }

    fn give_order(&mut self, agents: Selection<'_>, order: &Order) -> Result<OrderId, Error> {
        order.check()?;
        if order.has_target() && !self.is_living(order.target) {
            return Err(Error::Unknown { name: "agent", id: order.target.to_bits() });
        }
        let id = self.state.orders.tasks.add("orders", Task::default())?;
        let mut selected = std::mem::take(&mut self.work.selected);
        self.select(agents, &mut selected);
        selected.sort_unstable();
        selected.dedup();

        let mut task = Task { order: order.clone(), members: Vec::with_capacity(selected.len()), ..Task::default() };
        let (must_walk, mut sum) = (order.has_point() || order.action == Action::Follow, DVec2::ZERO);
        let mut last_point = None;
        for &agent in selected.iter().filter(|&&agent| !(order.has_target() && agent == order.target)) {
            let Some(row) = self.state.agents.place(agent).map(|place| self.state.agents.get(place)) else { continue };
            if self.is_living(agent) && !(must_walk && row.movers.speed == 0.0) {
                let (offset, orders) = (row.position(), &mut self.state.orders);
                let earlier = || orders.tasks.get(orders.duties.of(agent)?.last).filter(|task| task.order.has_point());
                last_point = last_point.or_else(|| earlier().filter(|_| order.queued).map(|task| task.order.point));
                orders.duties.assign(agent, id, order.queued);
                task.members.push(Member { agent, given: Steering::Idle, offset, place: offset, phase: Phase::Queued });
                (task.widest, sum) = (task.widest.max(row.radius), sum + Vec2::from(offset).as_dvec2());
            }
        }
        self.work.selected = selected;
        let members = task.members.len();
        let middle = (sum / members.max(1) as f64).as_vec2();
        task.origin = last_point.unwrap_or(middle.into());
        for member in &mut task.members {
            member.offset = (Vec2::from(member.offset) - middle).into();
            if self.state.orders.duties.of(member.agent).is_some_and(|duty| duty.first == id) {
                self.begin(member, (id, order));
            }
        }
        self.state.orders.tasks.get_mut(id).into_iter().for_each(|place| std::mem::swap(place, &mut task));
        // Giving an order costs about a cell a member, and the step after it should not do a whole budget on top.
        self.state.routes.charge(members as u64, u64::from(self.state.settings.route_work) / 2);
        Ok(OrderId(id))
    }

    pub(super) fn begin(&mut self, member: &mut Member, (id, order): (u32, &Order)) {
        let (command, steering) = match order.action {
            Action::Stop => (Command::Free, Steering::Idle),
            Action::Move => (Command::Ignore, Steering::route(order.point)),
            Action::AttackMove | Action::Patrol => (Command::Fight, Steering::route(order.point)),
            Action::Attack => (Command::Attack(order.target), Steering::route(order.target)),
            Action::Hold => (Command::Hold, Steering::Idle),
            Action::Follow => (Command::Fight, Steering::route(order.target)),
        };
        if let Some(duty) = self.state.orders.duties.of_mut(member.agent) {
            (duty.current, duty.command) = (Some(id), command);
        }
        member.phase = Phase::Travelling;
        self.direct(member, steering);
        self.rethink(member.agent);
    }

    pub(super) fn direct(&mut self, member: &mut Member, steering: Steering) {
        if let Some(place) = self.state.agents.place(member.agent) {
            let mover = self.state.agents.mover_mut(place);
            mover.steer(steering);
            mover.flags.set(Flags::OFF_ORDERS, false);
            member.given = steering;
        }
    }

    /// The member has carried out the order with this id. Its next order, if it has one, takes it up from there.
    pub(super) fn release(&mut self, member: &mut Member, id: u32) {
        let Some(duty) = self.state.orders.duties.of_mut(member.agent) else { return };
        (duty.current, duty.first, member.phase) = (None, id + 1, Phase::Gone);
        if duty.last == id {
            self.state.orders.duties.dismiss(member.agent);
            self.direct(member, Steering::Idle);
            self.rethink(member.agent);
        }
    }
}
