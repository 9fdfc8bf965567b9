//! A quick look round, for an agent whose neighbours all have its goal.

use super::neighbours::{Surrounds, have_one_goal};
use crate::crowd::{Fellow, queue_up};
use crate::store::{Flags, Mover};
use glam::Vec2;

impl Surrounds<'_> {
    /// What [`queue_up`] finds, if the agent is in the open and all of `others` are its fellows.
    pub(super) fn queue_among(&self, row: usize, others: &[u32]) -> Option<(bool, u64)> {
        let mover = &self.state.agents.rows.movers[row];
        let (own, mut are_fellows) = self.fellow(row, mover);
        let is_near_wall = |widest: f32| self.is_near_wall(mover, own.position, || widest);
        // A melee seldom has only fellows.
        if !are_fellows || mover.flags.has(Flags::OFF_ORDERS) || is_near_wall(own.radius) {
            return None;
        }
        let (goal, is_after_agent) = self.goal_in_sight(mover, (own.position.into(), own.radius), &[]);
        let mut widest = own.radius;
        let others = others.iter().map(
            #[inline(always)]
            |&other| {
                let (other, is_fellow) = self.fellow(other as usize, mover);
                (are_fellows, widest) =
                    (are_fellows & is_fellow, if other.radius > widest { other.radius } else { widest });
                other
            },
        );
        let found = queue_up(own, goal.filter(|_| is_after_agent), others);
        (are_fellows && (widest == own.radius || !is_near_wall(widest))).then_some(found)
    }

    /// The agent in `row`, and whether it is truly a fellow of `one`.
    #[inline(always)]
    fn fellow(&self, row: usize, one: &Mover) -> (Fellow, bool) {
        let (rows, work) = (&self.state.agents.rows, self.work);
        let (like, mover) = (rows.uniform.stand_in_row(row), &rows.movers[row]);
        let is_at_goal = mover.flags.has(Flags::ARRIVED) | mover.flags.has(Flags::SETTLED);
        let is_fellow = have_one_goal(one, mover)
            & (rows.mass[like] < f32::INFINITY)
            & mover.flags.has(Flags::SLOWS_WHEN_BLOCKED)
            & !mover.flags.has(Flags::INSISTS)
            & (is_at_goal | (work.stride[row] > 0.0));
        let (heading, radius) = (Vec2::new(work.heading_x[row], work.heading_y[row]), rows.radius[like]);
        (Fellow { position: rows.position(row).into(), heading, radius, is_at_goal }, is_fellow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crowd::{Encounters, maneuver};
    use crate::exec::Serial;
    use crate::nav::FieldOptions;
    use crate::tiles::Walls;
    use crate::world::neighbours::Neighbours;
    use crate::{Kind, Layers, Shape, Steering, World};

    #[test]
    fn a_quick_look_finds_what_the_whole_rule_does() {
        let (mut quick, mut refused, mut at_goal, mut queued) = (0, 0, 0, 0);
        for scene in 0..6 {
            let mut world = World::default();
            world.set_walls(Walls::from_fn(40, 40, 16.0, |column, row| column == 22 && row % 9 > 3).unwrap());
            let hero = Kind::default().layers(Layers(2)).mass([1.0, f32::INFINITY][scene % 2]);
            let hero = world.add_kind(hero).unwrap();
            let hero = world.spawn(hero, [300.0; 2]).unwrap();
            let field = world.add_field(&[hero.into()], FieldOptions::default()).unwrap();
            let steering = [Steering::seek(hero), Steering::seek([300.0; 2]), Steering::Field(field)][scene / 2];
            let usual = Kind::default().collides(Layers(1 + 2 * (scene as u32 % 2))).steering(steering);
            for (kind, count) in [
                (usual.clone(), 200),
                (usual.clone().radius(5.0), 60),
                (usual.clone().speed(0.0), 3),
                (usual.clone().mass(f32::INFINITY), 2),
                (usual.clone().slows_when_blocked(false), 2),
                (usual.steering(Steering::seek([200.0, 330.0])), 5),
            ] {
                let kind = world.add_kind(kind).unwrap();
                world.spawn_in(kind, count, Shape::circle([300.0; 2], 250.0)).unwrap();
            }
            for _ in 0..30 {
                (0..12).for_each(|_| world.step(&Serial));
                world.steer_all(crate::exec::Workers::serial(world.simd));
                let (state, index) = (&world.state, &world.indexes.awake);
                let surrounds = Surrounds { state, work: &world.work, index, has_special_kinds: false };
                let (found, scratch) = (&mut Neighbours::default(), &mut Encounters::default());
                for row in world.active_rows() {
                    let len = surrounds.find(row, found);
                    let own = surrounds.gather(row, false, len, found);
                    let Some(look) = surrounds.queue_among(row, &found.rows[..len]) else {
                        refused += 1;
                        continue;
                    };
                    let situation = surrounds.situation(row, (0.1, None), &own, found.first(len));
                    let made = maneuver(&own, situation, &found.walkers[..len], scratch);
                    assert_eq!(look, (made.is_at_goal, made.queue), "scene {scene}");
                    assert!(!made.is_needed && !made.insists && made.calls == 0, "scene {scene}");
                    (quick, at_goal, queued) =
                        (quick + 1, at_goal + u32::from(look.0), queued + u32::from(look.1 != 0));
                }
            }
        }
        assert!(
            [quick, refused, at_goal, queued].iter().all(|&count| count > 2000),
            "{quick} {refused} {at_goal} {queued}"
        );
    }
}
