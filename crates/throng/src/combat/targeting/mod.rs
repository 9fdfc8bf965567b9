//! Choosing targets for many seekers at once.

mod aim;
mod question;
mod shortlist;
mod survey;

pub use aim::{Aim, Choice, Priority, Seeker};

use super::stage::Stage;
use super::{Arena, Damage, Projectiles, slot_in};
use crate::error::check_point;
use crate::geometry::Bounds;
use crate::index::SpatialIndex;
use crate::macros::{heap_bytes, reserve_total};
use crate::random::Random;
use crate::store::Handle;
use crate::{Error, Layers};
use glam::Vec2;
use question::{Question, range_of};
use shortlist::Shortlist;
use survey::Survey;

/// Seekers on more sets of layers than this, in one call, each ask the index.
const MAX_SURVEYS: usize = 8;

/// What the seekers of one set of layers want in all, which says whether a survey pays.
#[derive(Clone, Copy, Debug)]
struct Demand {
    layers: Layers,
    bounds: Bounds,
    /// The sum of the areas of their bounds.
    area: f32,
    seekers_left: usize,
    /// Agents that they have looked at one by one.
    seen: usize,
    is_surveyed: bool,
}

fn area_of(bounds: &Bounds) -> f32 {
    (bounds.max[0] - bounds.min[0]) * (bounds.max[1] - bounds.min[1])
}

impl Demand {
    /// A survey reads no more than the seekers would if their ranges overlap enough; and failing that, once they
    /// have read as much as a survey could.
    fn wants_survey(&self, agents: usize) -> bool {
        self.seekers_left > 1 && (self.area >= 2.0 * area_of(&self.bounds) || self.seen > agents)
    }
}

/// Damage on its way to each agent.
#[derive(Debug, Default)]
struct Incoming {
    by_id: Vec<f32>,
    touched: Vec<u32>,
}

impl Incoming {
    fn add(&mut self, stage: &impl Stage, id: u32, damage: &Damage, power: f32, times: u32) {
        let amount = damage.amount * power;
        let felt = stage.healths().map_or(amount, |healths| healths.foresee(stage.handle(id), amount, damage));
        *slot_in(&mut self.by_id, id) += felt * times as f32;
        self.touched.push(id);
    }

    /// A projectile that cannot turn and has passed its target is no threat to it.
    fn add_projectiles(&mut self, stage: &impl Stage, projectiles: &Projectiles) {
        for (flight, projectile) in projectiles.aimed() {
            let Some(id) = stage.id_of(flight.target) else { continue };
            let is_ahead = (stage.position(id) - Vec2::from(flight.position)).dot(flight.direction.into()) >= 0.0;
            if is_ahead || projectile.homing > 0.0 {
                self.add(stage, id, &projectile.damage, flight.power, 1);
            }
        }
    }
}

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
    demands: Vec<Demand>,
    surveys: [Survey; MAX_SURVEYS],
    shortlist: Shortlist,
    incoming: Incoming,
    found: Vec<(u32, Vec2)>,
}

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
        self.choose_on(arena, seekers.iter().copied(), in_flight, seed, choices);
        Ok(())
    }

    pub(crate) fn choose_on<'a>(
        &mut self,
        stage: &impl Stage,
        seekers: impl Iterator<Item = Seeker<'a>> + Clone,
        in_flight: Option<&Projectiles>,
        seed: u64,
        choices: &mut Vec<Choice>,
    ) {
        choices.clear();
        self.demands.clear();
        let mut minds_doom = false;
        for seeker in seekers.clone() {
            minds_doom |= seeker.aim.skips_doomed;
            self.note_demand(&seeker);
        }
        if let Some(projectiles) = in_flight.filter(|_| minds_doom) {
            self.incoming.add_projectiles(stage, projectiles);
        }
        for (seeker, place) in seekers.zip(0..) {
            let first = choices.len();
            let ticket = Random::keyed(!seed, &[place.into()]).bits() as u32;
            self.answer(stage, &seeker, (seed, ticket), |target| choices.push(Choice { seeker: place, target }));
            if let Some((damage, times)) = seeker.damage.filter(|_| minds_doom) {
                for id in choices[first..].iter().filter_map(|choice| stage.id_of(choice.target)) {
                    self.incoming.add(stage, id, damage, 1.0, times);
                }
            }
        }
        self.incoming.touched.drain(..).for_each(|id| self.incoming.by_id[id as usize] = 0.0);
    }

    fn note_demand(&mut self, seeker: &Seeker<'_>) {
        let (Some((_, bounds)), layers) = (range_of(seeker), seeker.aim.layers) else { return };
        if let Some(demand) = self.demands.iter_mut().find(|demand| demand.layers == layers) {
            demand.bounds = demand.bounds.joined(&bounds);
            demand.area += area_of(&bounds);
            demand.seekers_left += 1;
        } else if self.demands.len() < MAX_SURVEYS {
            let area = area_of(&bounds);
            self.demands.push(Demand { layers, bounds, area, seekers_left: 1, seen: 0, is_surveyed: false });
        }
    }

    fn answer(
        &mut self,
        stage: &impl Stage,
        seeker: &Seeker<'_>,
        (seed, ticket): (u64, u32),
        mut choose: impl FnMut(Handle),
    ) {
        let (Some((shape, bounds)), aim) = (range_of(seeker), &seeker.aim) else { return };
        let (origin, excluded, incoming) = (seeker.position.into(), [seeker.owner; 2], &self.incoming.by_id);
        let mut question = Question { stage, aim, origin, shape, bounds, excluded, incoming, seed, ticket };
        let mut wanted = aim.count as usize;
        if aim.sticky && wanted > 0 && question.holds(seeker.current) {
            choose(seeker.current);
            question.excluded[1] = seeker.current;
            wanted -= 1;
        }
        let shared = self.demands.iter_mut().zip(&mut self.surveys).find(|(demand, _)| demand.layers == aim.layers);
        let (mut demand, survey) = shared.unzip();
        if wanted > 0 && aim.layers != Layers::NONE {
            self.shortlist.start(wanted);
            match (&mut demand, survey) {
                _ if aim.priority == Priority::Densest => question.search_densest(&mut self.found, &mut self.shortlist),
                (Some(demand), Some(survey)) if demand.is_surveyed || demand.wants_survey(stage.rows()) => {
                    if !std::mem::replace(&mut demand.is_surveyed, true) {
                        survey.take(stage, demand.bounds, aim.layers);
                    }
                    survey.search(&question, &mut self.shortlist);
                }
                (demand, _) => {
                    let seen = question.search(wanted, &mut self.shortlist);
                    demand.iter_mut().for_each(|demand| demand.seen += seen);
                }
            }
            self.shortlist.finish().for_each(choose);
        }
        demand.into_iter().for_each(|demand| demand.seekers_left -= 1);
    }

    /// Makes room for two sides of up to so many agents.
    pub(crate) fn reserve(&mut self, agents: usize) {
        self.surveys[..2].iter_mut().for_each(|survey| survey.reserve(agents));
        reserve_total(&mut self.demands, MAX_SURVEYS);
        reserve_total(&mut self.found, agents);
        reserve_total(&mut self.incoming.by_id, agents);
        reserve_total(&mut self.incoming.touched, agents);
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let surveys: usize = self.surveys.iter().map(Survey::heap_bytes).sum();
        let incoming = heap_bytes(&self.incoming.by_id) + heap_bytes(&self.incoming.touched);
        surveys + incoming + heap_bytes(&self.demands) + heap_bytes(&self.shortlist.ranks) + heap_bytes(&self.found)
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
