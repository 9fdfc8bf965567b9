//! The rule for passing in its commonest case: a crowd with one goal, in the open.

use super::passing::MARGIN;
use glam::Vec2;

/// One with the same goal, who is either at it or going there, and does not insist.
#[derive(Clone, Copy)]
pub(crate) struct Fellow {
    pub(crate) position: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) radius: f32,
    pub(crate) is_at_goal: bool,
}

/// Among fellows in the open nobody needs way, so all that `maneuver` finds is its `is_at_goal` and its `queue`. This
/// gives those two with no branch. `quarry` is where the goal is, if that is an agent.
#[inline(always)]
pub(crate) fn queue_up(own: Fellow, quarry: Option<Vec2>, others: impl Iterator<Item = Fellow>) -> (bool, u64) {
    let (quarry, mut is_at_goal, mut queue) = (quarry.unwrap_or(Vec2::NAN), false, 0);
    for (place, other) in others.enumerate() {
        let offset = other.position - own.position;
        let (distance, smaller) = (offset.length(), if other.radius < own.radius { other.radius } else { own.radius });
        let is_near = (distance - own.radius - other.radius < MARGIN * smaller) & (distance > 1e-15);
        let toward = offset / distance;
        let (ahead, facing) = (own.heading.dot(toward), -other.heading.dot(toward));
        let leads = (facing > ahead) | (facing == ahead) & ((toward.x > 0.0) | (toward.x == 0.0) & (toward.y > 0.0));
        let is_goal = quarry.distance_squared(other.position) <= other.radius * other.radius;
        is_at_goal |= is_near & (ahead > 0.0) & (is_goal | other.is_at_goal & !leads);
        queue |= u64::from(is_near & leads & !is_goal & !other.is_at_goal) << place;
    }
    (is_at_goal, queue)
}

#[cfg(test)]
mod tests {
    use super::super::passing::{Encounters, Role, Situation, Walker, maneuver};
    use super::*;
    use crate::random::Random;

    /// Whole numbers and eight headings, so that there are ties.
    fn some_fellow(random: &mut Random) -> Fellow {
        let position = Vec2::from(random.in_circle([0.0; 2], 16.0)).round();
        let heading = Vec2::from([(); 2].map(|()| random.below(3) as f32 - 1.0)).normalize_or_zero();
        Fellow { position, heading, radius: (3 + random.below(6)) as f32, is_at_goal: random.below(4) == 0 }
    }

    fn walker(&Fellow { position, heading, radius, is_at_goal }: &Fellow) -> Walker {
        let role = if is_at_goal { Role::Standing } else { Role::Going };
        Walker { position, heading, radius, mass: 1.0, role, is_at_goal, ..Walker::default() }
    }

    /// In a world, a fellow that covers the quarry has nearly always arrived. Here most have not.
    #[test]
    fn fellows_anywhere_round_a_quarry_queue_as_by_the_whole_rule() {
        let (mut random, mut changed_by_quarry) = (Random::new(1), 0);
        for round in 0..5000 {
            let own = some_fellow(&mut random);
            let others = Vec::from_iter((0..random.below(7)).map(|_| some_fellow(&mut random)));
            let walkers = Vec::from_iter(others.iter().map(walker));
            let [with, without] = [Some(some_fellow(&mut random).position), None].map(|quarry| {
                let situation = Situation { goal: quarry, is_after_agent: quarry.is_some(), ..Situation::default() };
                let made = maneuver(&walker(&own), situation, &walkers, &mut Encounters::default());
                let found = queue_up(own, quarry, others.iter().copied());
                assert_eq!(found, (made.is_at_goal, made.queue), "round {round}");
                found
            });
            changed_by_quarry += usize::from(with != without);
        }
        assert!(changed_by_quarry > 200, "{changed_by_quarry}");
    }
}
