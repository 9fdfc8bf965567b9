//! Choosing targets for many seekers at once.

mod aim;
mod demand;
mod incoming;
mod interest;
mod occupancy;
mod question;
mod rounds;
mod shortlist;
mod survey;
#[cfg(test)]
mod tests;

pub use aim::{Aim, Choice, Priority, Seeker};

use super::{Arena, Projectiles};
use crate::Error;
use crate::error::check_point;
use crate::exec::{Simd, Workers};
use crate::index::SpatialIndex;
use crate::macros::reserve_total;
use demand::{Demand, Shared};
use incoming::Incoming;
use rounds::{MAX_DEMANDS, Query, Searcher};

/// The most demands of one call that get a survey.
const MAX_SURVEYS: usize = 8;

/// Chooses targets. It holds only working memory, so keep one and use it every step.
///
/// ```
/// use throng::Layers;
/// use throng::combat::{Aim, Arena, Priority, Seeker, Targeter};
/// use throng::index::{Body, List, SpatialIndex};
///
/// let mut index = List::default();
/// index.rebuild(&[Body::circle([10.0, 0.0], 8.0), Body::circle([60.0, 0.0], 8.0)])?;
/// let arena = Arena::new(&index).distances_left(&[500.0, 450.0]);
///
/// let aim = Aim::within(100.0, Layers::ALL);
/// let towers = [Seeker::new(aim, [0.0, 20.0]), Seeker::new(aim.priority(Priority::First), [0.0, 20.0])];
/// let mut choices = Vec::new();
/// Targeter::default().choose(&arena, &towers, None, 1, &mut choices)?;
/// assert_eq!([choices[0].target.slot(), choices[1].target.slot()], [0, 1]);
/// # Ok::<(), throng::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Targeter {
    /// By seeker.
    queries: Vec<Query>,
    demands: Vec<Demand>,
    shared: [Shared; MAX_SURVEYS],
    /// By task.
    searchers: Vec<Searcher>,
    incoming: Incoming,
}

heap_bytes!(Targeter { queries, demands, shared, searchers, incoming });

impl Targeter {
    /// Clears `choices` and fills it by seeker, each one's best first. Pass only the seekers that can attack now.
    ///
    /// Those that skip the doomed count the shots `in_flight`, and the choices of the seekers before them.
    /// Random choices follow from `seed`, so give another in each step.
    ///
    /// # Errors
    /// A value of a seeker is out of range.
    pub fn choose(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seekers: &[Seeker<'_>],
        in_flight: Option<&Projectiles>,
        seed: u64,
        choices: &mut Vec<Choice>,
    ) -> Result<(), Error> {
        check_seekers(seekers)?;
        let seekers = (seekers.len(), |place| seekers[place]);
        self.choose_on(arena, seekers, in_flight, seed, Workers::serial(Simd::off()), choices);
        Ok(())
    }

    /// Makes room for two sides of up to so many agents.
    pub(crate) fn reserve(&mut self, agents: usize) {
        self.shared[..2].iter_mut().for_each(|shared| shared.survey.reserve(agents));
        reserve_total(&mut self.demands, MAX_DEMANDS);
        self.searchers.resize_with(self.searchers.len().max(1), Searcher::default);
        self.searchers[0].reserve(agents);
        self.incoming.reserve(agents);
    }
}

pub(crate) fn check_seekers(seekers: &[Seeker<'_>]) -> Result<(), Error> {
    for (place, seeker) in seekers.iter().enumerate() {
        let placement = check_point("a seeker's position", seeker.position);
        let facing = check_point("a seeker's facing", seeker.facing);
        let damage = seeker.damage.map_or(Ok(()), |(damage, _)| damage.check());
        seeker.aim.check().and(placement).and(facing).and(damage).map_err(|error| error.at(place))?;
    }
    Ok(())
}
