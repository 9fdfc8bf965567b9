//! Answers the seekers of one call in rounds of growing size. Before each, the demands plan by what the last cost.

use super::demand::{Demand, Outlook, Shared};
use super::interest::{Interest, Tally};
use super::question::{Question, range_of};
use super::shortlist::Shortlist;
use super::survey::Promising;
use super::{Choice, Priority, Seeker, Targeter};
use crate::Layers;
use crate::combat::Projectiles;
use crate::combat::stage::Stage;
use crate::exec::Workers;
use crate::geometry::Bounds;
use crate::macros::reserve_total;
use crate::store::Handle;
use glam::Vec2;

/// Seekers with any further interests, in one call, each ask the index.
pub(super) const MAX_DEMANDS: usize = 24;
const ROUND_GROWTH: usize = 2;
/// A search costs about as much as this many rows do in other stages.
const ROWS_PER_SEARCH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    /// It can have no target.
    Never,
    /// It wants one, whatever the others chose, so any thread can find it.
    Any,
    InOrder,
}

/// What is kept of a seeker for the length of a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    outlook: Outlook,
    /// Its place among the demands, or past their end.
    demand: u8,
    turn: Turn,
    target: Handle,
}

/// One task's working memory.
#[derive(Debug, Default)]
pub(super) struct Searcher {
    shortlist: Shortlist,
    promising: Promising,
    found: Vec<(u32, Vec2)>,
    /// By demand.
    tallies: [Tally; MAX_DEMANDS],
}

heap_bytes!(Searcher { shortlist, promising, found, tallies });

impl Searcher {
    /// For the first, which takes the seekers that go in order.
    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.found, agents);
        self.reserve_for_one_target(agents);
    }

    fn reserve_for_one_target(&mut self, agents: usize) {
        reserve_total(&mut self.shortlist.ranks, 2);
        self.promising.reserve(agents);
    }
}

struct Round<'a, S, F> {
    stage: &'a S,
    seeker_at: &'a F,
    demands: &'a [Demand],
    shared: &'a [Shared],
    seed: u64,
}

impl<'a, S: Stage, F: Fn(usize) -> Seeker<'a>> Round<'_, S, F> {
    /// Passes a seeker's targets to `choose`, best first. `incoming` is by id.
    #[inline]
    fn answer(
        &self,
        place: usize,
        query: &Query,
        incoming: &[f32],
        searcher: &mut Searcher,
        choose: impl FnMut(Handle),
    ) {
        let demand = self.demands.get(usize::from(query.demand));
        let mut tally = Tally::default();
        let sees_over = || {
            let Seeker { owner, aim, .. } = (self.seeker_at)(place);
            !self.stage.vantage(owner, aim.layers).is_none()
        };
        if demand.is_none_or(|demand| demand.may_find(self.stage, self.shared, &query.outlook, sees_over)) {
            tally = self.search(place, demand, incoming, searcher, choose);
        }
        if let Some(all) = searcher.tallies.get_mut(usize::from(query.demand)) {
            all.add(Tally { seekers: 1, ..tally });
        }
    }

    #[inline(never)]
    fn search(
        &self,
        place: usize,
        demand: Option<&Demand>,
        incoming: &[f32],
        Searcher { shortlist, promising, found, .. }: &mut Searcher,
        mut choose: impl FnMut(Handle),
    ) -> Tally {
        let seeker = (self.seeker_at)(place);
        let Some(range) = range_of(&seeker) else { return Tally::default() };
        let mut question = Question::new(self.stage, &seeker, range, incoming, (self.seed, place));
        let (aim, mut chosen) = (&seeker.aim, 0);
        if aim.sticky && question.holds(seeker.current) {
            choose(seeker.current);
            (question.excluded[1], chosen) = (seeker.current, 1);
        }
        if chosen < aim.count {
            shortlist.start((aim.count - chosen) as usize);
            match demand.and_then(|demand| demand.survey(self.shared)) {
                _ if aim.priority == Priority::Densest => question.search_densest(found, shortlist),
                Some(survey) => survey.search(&mut question, promising, shortlist),
                None => question.search(shortlist),
            }
            for target in shortlist.finish() {
                choose(target);
                chosen += 1;
            }
        }
        question.tally(chosen > 0)
    }
}

/// A round ends before any demand has had many more seekers than it last planned by.
fn round_len(demands: &[Demand], queries: &[Query]) -> usize {
    let mut quotas = [usize::MAX; MAX_DEMANDS + 1];
    quotas.iter_mut().zip(demands).for_each(|(quota, demand)| *quota = ROUND_GROWTH * demand.tally.seekers + 1);
    let fits = |query: &&Query| {
        let quota = &mut quotas[usize::from(query.demand).min(MAX_DEMANDS)];
        std::mem::replace(quota, quota.saturating_sub(1)) > 0
    };
    queries.iter().take_while(fits).count()
}

impl Targeter {
    /// As [`choose`](Self::choose), for so many seekers. Each may be asked for more than once.
    pub(crate) fn choose_on<'a>(
        &mut self,
        stage: &impl Stage,
        (count, seeker_at): (usize, impl Fn(usize) -> Seeker<'a> + Sync),
        in_flight: Option<&Projectiles>,
        seed: u64,
        workers: Workers<'_>,
        choices: &mut Vec<Choice>,
    ) {
        choices.clear();
        let minds_doom = self.list_queries(stage, (0..count).map(&seeker_at));
        let Self { queries, demands, shared, searchers, incoming } = self;
        if let Some(projectiles) = in_flight.filter(|_| minds_doom) {
            incoming.add_projectiles(stage, projectiles);
        }
        let (mut first, mut in_use) = (0, 0);
        while first < count {
            demands.iter_mut().for_each(|demand| demand.plan(stage, seed, shared, &mut in_use));
            let places = first..first + round_len(demands, &queries[first..]);
            let (round, queries) =
                (Round { stage, seeker_at: &seeker_at, demands, shared, seed }, &mut queries[places]);
            let task_len = workers.task_rows(queries.len() * ROWS_PER_SEARCH) / ROWS_PER_SEARCH;
            let tasks = queries.len().div_ceil(task_len);
            searchers.resize_with(searchers.len().max(tasks), Searcher::default);

            let jobs = queries.chunks_mut(task_len).zip((first..).step_by(task_len)).zip(searchers.iter_mut());
            workers.for_each(jobs, |((queries, first), searcher)| {
                searcher.reserve_for_one_target(stage.rows());
                for (query, place) in queries.iter_mut().zip(first..).filter(|(query, _)| query.turn == Turn::Any) {
                    round.answer(place, &query.clone(), &[], searcher, |target| query.target = target);
                }
            });
            for (query, place) in queries.iter().zip(first..) {
                let (before, seeker) = (choices.len(), place as u32);
                let mut choose = |target| choices.push(Choice { seeker, target });
                if query.turn == Turn::InOrder {
                    round.answer(place, query, &incoming.by_id, &mut searchers[0], choose);
                } else if query.target != Handle::NONE {
                    choose(query.target);
                }
                if minds_doom && let Some((damage, times)) = seeker_at(place).damage {
                    let targets = choices[before..].iter().filter_map(|choice| stage.id_of(choice.target));
                    targets.for_each(|id| incoming.add(stage, id, damage, 1.0, times));
                }
            }
            for searcher in &mut searchers[..tasks] {
                let tallies = demands.iter_mut().zip(&mut searcher.tallies);
                tallies.for_each(|(demand, tally)| demand.tally.add(std::mem::take(tally)));
            }
            first += queries.len();
        }
        incoming.clear();
    }

    /// Tells whether any seeker skips the doomed.
    fn list_queries<'a>(&mut self, stage: &impl Stage, seekers: impl Iterator<Item = Seeker<'a>>) -> bool {
        let (demands, mut minds_doom) = (&mut self.demands, false);
        demands.clear();
        self.queries.clear();
        self.queries.extend(seekers.map(|seeker| {
            let (aim, origin, target) = (&seeker.aim, seeker.position, Handle::NONE);
            let Some(outlook) = Outlook::of(&seeker).filter(|_| aim.count > 0 && aim.layers != Layers::NONE) else {
                let outlook = Outlook { origin, bounds: Bounds::EMPTY, reach: 0.0 };
                return Query { outlook, demand: u8::MAX, turn: Turn::Never, target };
            };
            let interest = Interest::of(aim);
            let place = demands.iter().position(|demand| demand.interest == interest).unwrap_or(demands.len());
            if place == demands.len() && place < MAX_DEMANDS {
                demands.push(Demand::new(stage, interest));
            }
            demands.get_mut(place).into_iter().for_each(|demand| demand.add(&outlook, aim.priority));
            minds_doom |= aim.skips_doomed;
            let goes_in_order = aim.skips_doomed || aim.count > 1 || aim.priority == Priority::Densest;
            Query { outlook, demand: place as u8, turn: if goes_in_order { Turn::InOrder } else { Turn::Any }, target }
        }));
        minds_doom
    }
}
