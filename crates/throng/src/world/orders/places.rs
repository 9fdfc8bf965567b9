//! Members trade places whenever that lowers the sum of their squared gaps. Ways then do not cross, and one that comes
//! late does not push through to the middle: the others each move up.

use super::look::Look;
use super::task::{Phase, Task};
use crate::random::Random;
use glam::Vec2;

/// The most partners that a member tries in one look, and the most tries of all members together, where each has 32.
const PARTNERS: usize = 256;
const TRIES: usize = 1 << 17;
/// What a trade must gain, in squared spacings, so that a jostle causes none.
const LEAST_GAIN: f32 = 0.05;

/// Those who have come near, in columns.
#[derive(Debug, Default)]
pub(super) struct Trade {
    members: Vec<u32>,
    positions: Vec<Vec2>,
    places: Vec<Vec2>,
}

heap_bytes!(Trade { members, positions, places });

impl Trade {
    pub(super) fn run(&mut self, task: &mut Task, looks: &[Look], step: u64, sees: impl Fn(&Look, [f32; 2]) -> bool) {
        let Self { members, positions, places } = self;
        let is_near = |&member: &usize| matches!(task.members[member].phase, Phase::Forming | Phase::Rounding);
        members.clear();
        members.extend((0..looks.len()).filter(is_near).map(|member| member as u32));
        positions.clear();
        positions.extend(members.iter().map(|&member| looks[member as usize].position));
        places.clear();
        places.extend(members.iter().map(|&member| Vec2::from(task.members[member as usize].place)));

        let (count, squared) = (members.len(), task.spacing() * task.spacing());
        let (partners, mut random) = ((TRIES / count.max(1)).clamp(32, PARTNERS).min(count), Random::new(step));
        for own in 0..count {
            let (position, place) = (positions[own], places[own]);
            if position.distance_squared(place) < 0.25 * squared {
                continue;
            }
            let first = random.below(count as u32) as usize;
            let others = (first..count).chain(0..first).take(partners);
            let loss = |other: usize| (position - positions[other]).dot(place - places[other]);
            let best = others
                .fold(
                    (-LEAST_GAIN * squared, own),
                    |best, other| if loss(other) < best.0 { (loss(other), other) } else { best },
                )
                .1;
            let may_take = |taker: usize, place: Vec2| sees(&looks[members[taker] as usize], place.into());
            if best != own && may_take(own, places[best]) && may_take(best, place) {
                places.swap(own, best);
            }
        }
        members.iter().zip(places).for_each(|(&member, place)| task.members[member as usize].place = (*place).into());
    }
}
