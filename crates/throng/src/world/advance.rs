//! Moves every agent by its wish, the crowd's push and any knockback, as far as the walls allow.

use super::World;
use super::step::Work;
use crate::crowd::{Forces, along_wall};
use crate::exec::Workers;
use crate::geometry::within_limits;
use crate::store::{Flags, RowsMut, Steering};
use crate::tiles::Walls;
use glam::Vec2;

impl World {
    pub(super) fn advance(&mut self, workers: Workers<'_>) {
        let (rows, walls, work) = (&mut self.state.agents.rows, self.state.ground.walls.as_ref(), &self.work);
        let task_rows = workers.task_rows(rows.len());
        workers.for_each(rows.all_mut().chunks(task_rows), |rows| advance_rows(rows, work, walls));
        self.work.shove.clear();
    }
}

fn advance_rows(rows: RowsMut<'_>, work: &Work, walls: Option<&Walls>) {
    let (first, len) = (rows.first, rows.x.len());
    let [heading_x, heading_y, stride, push_x, push_y, blocked] =
        [&work.heading_x, &work.heading_y, &work.stride, &work.push_x, &work.push_y, &work.blocked]
            .map(|column| &column[first..][..len]);
    let shoves = work.shove.get(first..).unwrap_or_default();
    let (x, y, radius, mass) = (rows.x, &mut rows.y[..len], &rows.radius[..len], &rows.mass[..len]);
    let (movers, momenta, previous) = (&mut rows.movers[..len], &mut rows.momentum[..len], &mut rows.previous[..len]);
    for row in 0..len {
        let mover = &mut movers[row];
        let from = Vec2::new(x[row], y[row]);
        if !mover.flags.has(Flags::MOVED_BY_HOST) {
            previous[row] = from.into();
        }
        mover.flags.set(Flags::MOVED_BY_HOST, false);
        if matches!(mover.steering, Steering::Host) {
            continue;
        }

        let is_movable = mass[row] != f32::INFINITY;
        let forces = Forces {
            heading: Vec2::new(heading_x[row], heading_y[row]),
            stride: stride[row],
            push: if is_movable { Vec2::new(push_x[row], push_y[row]) } else { Vec2::ZERO },
            blocked: blocked[row],
            radius: radius[row],
        };
        let yields = mover.flags.has(Flags::SLOWS_WHEN_BLOCKED) && !matches!(mover.steering, Steering::Velocity(_));
        let mut motion = if yields && is_movable {
            forces.yielding(momenta[row].into(), mover.flags.has(Flags::JOSTLED))
        } else {
            forces.direct()
        };
        let mut to =
            within_limits(from + motion.displacement + shoves.get(row).map_or(Vec2::ZERO, |&shove| shove.into()));
        if let Some(walls) = walls.filter(|_| mover.flags.has(Flags::STOPS_AT_WALLS)) {
            let slid = Vec2::from(walls.slide(from, to, radius[row]));
            if slid != to {
                (motion.momentum, to) = (along_wall(motion.momentum, slid - to), slid);
            }
        }
        mover.flags.set(Flags::JOSTLED, motion.jostled);
        (x[row], y[row], momenta[row]) = (to.x, to.y, within_limits(motion.momentum).into());
    }
}
