//! A step: grids of the targets, the thoughts of all who are due, and then their decisions in the order of slots.

use super::tables::MAX_GRIDS;
use super::tag::StateTag;
use super::target_grid::Grids;
use super::think::{Marks, Slots};
use super::thinkers::{Steered, Thinkers};
use super::thought::{Context, Target};
use super::{Behaviors, Work};
use crate::Error;
use crate::combat::time::Tick;
use crate::combat::{Arena, BehaviorId, Seeker, slot_in};
use crate::exec::{Simd, Workers, prefetch_at, prefetch_record};
use crate::index::cells::{GROUP, set_bits};
use crate::index::{Search as _, SpatialIndex};
use crate::random::Random;
use crate::store::{Handle, Steering};

/// A search of the index costs about as much as putting this many targets in a grid.
const TARGETS_PER_SEARCH: usize = 64;
/// And as reading the layers of this many agents.
const ROWS_PER_SEARCH: usize = 2048;
/// The most decisions whose memory is asked for before the first is told.
const NEWS_AHEAD: usize = 1024;

/// What an agent decided in a step. A `World` carries it out; a game on its own arrays does that itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The agent that decided.
    pub agent: Handle,
    /// Its behaviour.
    pub behavior: BehaviorId,
    /// The place of the state that it is now in.
    pub state: u32,
    /// The state that it has just left, if it has.
    pub left: Option<u32>,
    /// Its new steering, if that changes.
    pub steering: Option<Steering>,
    /// What to multiply its speed by.
    pub pace: f32,
    /// Its target, or [`Handle::NONE`].
    pub target: Handle,
    /// Whether it attacks now, with its state's weapon. Each further attack in one step is a further decision.
    pub attacks: bool,
}

/// A decision, as a world takes it.
pub(crate) struct News {
    pub(crate) decision: Decision,
    /// The steering that the agent has after it.
    pub(crate) steered: Steered,
    /// How many times it attacks.
    pub(crate) attacks: u32,
}

impl Behaviors {
    /// Lets those whose time has come think, adds what they decide to `decisions`, and then lets `seconds` pass.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        decisions: &mut Vec<Decision>,
    ) -> Result<(), Error> {
        let tick = Tick::checked(seconds)?;
        self.think(arena, tick, Workers::serial(Simd::auto()));
        self.list_decisions(arena, tick, decisions);
        Ok(())
    }

    fn list_decisions(&mut self, stage: &impl Thinkers, tick: Tick, decisions: &mut Vec<Decision>) {
        while let Some(News { decision, steered, attacks }) = self.next_news(stage, tick) {
            *slot_in(&mut self.given, decision.agent.slot()) = Some(steered.steering);
            decisions.push(decision);
            decisions.extend((1..attacks).map(|_| Decision { left: None, steering: None, ..decision }));
        }
    }

    /// `next_news` must follow until it gives `None`.
    pub(crate) fn think(&mut self, stage: &impl Thinkers, tick: Tick, workers: Workers<'_>) {
        let filled = self.fill_grids(stage, tick, workers);
        self.think_with(stage, tick, workers, filled);
    }

    /// Asks for what `next_news` will read, so that its waits for memory overlap.
    pub(crate) fn prefetch_news(&self, stage: &impl Thinkers) {
        let slots = || {
            let groups = self.work.0.marks.iter().zip((0..).step_by(GROUP));
            groups.flat_map(|(marks, first)| set_bits(marks.news).map(move |member| first + member)).take(NEWS_AHEAD)
        };
        for slot in slots() {
            prefetch_record(&self.states, slot);
            prefetch_at(&self.tags, slot);
            stage.healths().into_iter().for_each(|healths| healths.prefetch_entry(slot as u32));
            stage.id_in(slot as u32).into_iter().for_each(|id| stage.prefetch_thinker(id, true));
        }
        for own in slots().map(|slot| &self.states[slot]) {
            stage.healths().into_iter().for_each(|healths| healths.prefetch(own.agent));
            stage.id_of(own.target).into_iter().for_each(|id| stage.prefetch_thinker(id, true));
        }
    }

    /// Returns a bit for each grid that was worth filling.
    fn fill_grids(&mut self, stage: &impl Thinkers, tick: Tick, workers: Workers<'_>) -> u8 {
        let (mut searches, mut reaches) = ([0; MAX_GRIDS], [0.0_f32; MAX_GRIDS]);
        for behavior in &self.tables.behaviors {
            let entry = &self.tables.states[behavior.first_state as usize];
            if let Some(grid) = entry.grid.map(usize::from) {
                let population = u64::from(behavior.population).min(stage.rows() as u64);
                searches[grid] += (population * tick.micros.min(entry.period) / entry.period) as usize;
                reaches[grid] = reaches[grid].max(entry.reach);
            }
        }
        let pays = |grid: usize| {
            searches[grid] * ROWS_PER_SEARCH > stage.rows()
                && (searches[grid] * TARGETS_PER_SEARCH > stage.rows()
                    || searches[grid] * TARGETS_PER_SEARCH > stage.index().count_on(self.tables.layers[grid]))
        };
        let filled = (0..self.tables.layers.len()).fold(0, |filled, grid| filled | u8::from(pays(grid)) << grid);
        let grids = self.work.0.grids.iter_mut().enumerate().filter(|(number, _)| filled >> number & 1 != 0);
        workers.for_each(grids, |(number, grid)| {
            grid.found.clear();
            stage.list_on(self.tables.layers[number], &mut grid.found);
            grid.fill(searches[number], reaches[number], workers.simd.level());
        });
        filled
    }

    fn think_with(&mut self, stage: &impl Thinkers, tick: Tick, workers: Workers<'_>, filled: u8) {
        let Self { definitions, tables, given, states, due, tags, .. } = self;
        let Work { grids, marks, targeter, choices, deferred, told, .. } = &mut self.work.0;
        let context = Context { stage, definitions, tables, given, now: self.now, tick, seed: self.seed };
        let grids: Grids<'_> = std::array::from_fn(|number| (filled >> number & 1 != 0).then(|| &grids[number]));
        marks.resize(states.len().div_ceil(GROUP), Marks::default());
        *told = 0;

        let (shares, level) = (workers.shares(states.len()), workers.simd.level());
        let columns = shares.split(states, 1).zip(shares.split(due, 1)).zip(shares.split(tags, 1));
        let tasks = columns.zip(shares.split(marks, GROUP)).zip(shares.ranges());
        workers.for_each(tasks, |((((states, due), tags), marks), slots)| {
            Slots { first: slots.start, states, due, tags, marks }.think_all(&context, &grids, level);
        });

        deferred.clear();
        for (marks, first) in marks.iter_mut().zip((0..).step_by(GROUP)) {
            let slots = set_bits(std::mem::take(&mut marks.deferred)).map(|member| first + member as u32);
            deferred.extend(slots.filter_map(|slot| Some((slot, stage.id_in(slot)?))));
        }
        if !deferred.is_empty() {
            let seekers = (deferred.len(), |place: usize| {
                let (slot, id) = deferred[place];
                let own = &states[slot as usize];
                let seeker = Seeker::new(definitions[own.behavior as usize].aim.count(1), stage.position(id));
                seeker.facing(stage.facing(id)).owner(own.agent).current(own.target)
            });
            targeter.choose_on(stage, seekers, None, Random::keyed(self.seed, &[self.now]).bits(), workers, choices);
            let (mut slots, mut choices) = (Slots { first: 0, states, due, tags, marks }, choices.iter().peekable());
            for (&(slot, id), seeker) in deferred.iter().zip(0..) {
                let target = choices.next_if(|choice| choice.seeker == seeker).map(|choice| choice.target);
                let target = target
                    .and_then(|target| Some(Target::new(stage, stage.id_of(target)?, target, stage.position(id))));
                slots.think(&context, slot as usize, id, target);
            }
        }
    }

    /// The next decision of the step. When there is none left, it lets the step's time pass.
    #[inline]
    pub(crate) fn next_news(&mut self, stage: &impl Thinkers, tick: Tick) -> Option<News> {
        let Work { marks, told, .. } = &mut self.work.0;
        let Some(skipped) = marks[*told..].iter().position(|marks| marks.news != 0) else {
            tick.advance(&mut self.now);
            return None;
        };
        *told += skipped;
        let (marks, first) = (&mut marks[*told], *told * GROUP);
        let member = marks.news.trailing_zeros() as usize;
        let attacks = marks.attacks >> member & 1 != 0;
        (marks.news, marks.attacks) = (marks.news & !(1 << member), marks.attacks & !(1 << member));

        let Self { definitions, tables, given, now, seed, .. } = &*self;
        let context = Context { stage, definitions, tables, given, now: *now, tick, seed: *seed };
        let mut own = self.states[first + member];
        let id = stage.id_in(own.agent.slot()).expect("it has just thought");
        let current = context.steered(&own, id);
        let wanted = context.wanted_steering(&own, id, stage.id_of(own.target), current);
        let decision = Decision {
            agent: own.agent,
            behavior: BehaviorId(own.behavior),
            state: own.state.into(),
            left: own.left.map(u32::from),
            steering: Some(wanted.steering).filter(|&wanted| wanted != current.steering),
            pace: context.state(&own).pace(),
            target: own.target,
            attacks,
        };
        let weapon = context.state(&own).attack.as_ref().filter(|_| attacks);
        let attacks;
        (attacks, own.attacks_at) =
            weapon.map_or((0, own.attacks_at), |weapon| tick.repeats(own.attacks_at, *now, weapon.period()));
        (own.orders, own.left, own.is_entering) = (own.orders_under(current), None, false);
        (self.states[first + member], self.tags[first + member]) = (own, StateTag::of(&own, &self.tables));
        Some(News { decision, steered: wanted, attacks })
    }
}

#[cfg(test)]
mod tests {
    use super::super::tables::{Search, Wait};
    use super::*;
    use crate::combat::{Aim, Behavior, Healths, Hit, Movement, State, Vitals, Weapon, handle_of};
    use crate::index::{Body, FlatGrid};
    use crate::tiles::Walls;
    use crate::{Layers, Shape};

    /// The plain twin: everyone who is due thinks in full, and the `Targeter` chooses for all.
    fn plain_step(behaviors: &mut Behaviors, arena: &Arena<'_, FlatGrid>, decisions: &mut Vec<Decision>) {
        behaviors.tables.behaviors.iter_mut().for_each(|behavior| behavior.search = Search::General);
        behaviors.tables.states.iter_mut().for_each(|state| (state.has_aim, state.has_timers) = (true, true));
        behaviors.tables.waits.fill(Wait::NEVER);
        behaviors.think_with(arena, Tick::new(0.04), Workers::serial(Simd::off()), 0);
        behaviors.list_decisions(arena, Tick::new(0.04), decisions);
    }

    fn some_behavior(random: &mut Random) -> Behavior {
        let (range, layers) = ([15.0, 60.0, 300.0, f32::INFINITY][random.below(4) as usize], Layers(random.below(8)));
        let shape =
            if random.below(5) == 0 { Shape::rect([0.0, -9.0], [70.0, 9.0]) } else { Shape::circle([0.0; 2], range) };
        let aim = Aim::inside(shape, layers).sticky(random.below(4) == 0).line_of_sight(random.below(4) == 0);
        let calm =
            [Movement::Ordered, Movement::Chase, Movement::Steer(Steering::Wander(9.0))][random.below(3) as usize];
        let states = [
            State::new("calm", calm).within(40.0, "chase"),
            State::new("chase", Movement::Chase).within(9.0, "bite").beyond(50.0, "calm").health_below(0.5, "rush"),
            State::new("bite", Movement::Stand).attack(Weapon::striking(0.1, Aim::default(), 1.0)).beyond(12.0, "calm"),
            State::new("rush", Movement::Charge).after(0.2, "calm"),
        ];
        Behavior::new(aim, states).reaction([0.0, 0.03, 0.1][random.below(3) as usize])
    }

    fn some_body(random: &mut Random, spread: f32) -> Body {
        // On whole numbers, so that there are ties.
        let [x, y] = random.in_circle([0.0; 2], spread).map(f32::round);
        let body = match random.below(300) {
            0 => Body::circle([x * 1e5, y], 5.0),
            1 => Body::circle([x, y], 200.0),
            2..20 => Body::rect([x, y], [x + 9.0, y + 4.0]),
            _ => Body::circle([x, y], random.below(3) as f32 * 4.0),
        };
        body.on(Layers(if random.below(30) == 0 { 4 } else { 1 + random.below(2) }))
    }

    #[test]
    fn grids_and_short_cuts_decide_what_the_targeter_does() {
        let (mut random, mut told) = (Random::new(1), 0);
        let walls = Walls::from_fn(9, 9, 20.0, |_, _| random.below(6) == 0).unwrap().with_open_outside(true);
        for round in 0..60 {
            let (count, spread) =
                (1 + random.below(if round % 20 == 0 { 4000 } else { 400 }), random.between(5.0, 900.0));
            let (mut fast, mut healths, mut index) = (Behaviors::new(round), Healths::new(0), FlatGrid::default());
            let ids = [(); 3].map(|()| fast.define(some_behavior(&mut random)).unwrap());
            let vitals = healths.define(Vitals::new(10.0)).unwrap();
            let mut bodies: Vec<Body> = (0..count).map(|_| some_body(&mut random, spread)).collect();
            for agent in (0..count).map(handle_of) {
                fast.enroll(agent, ids[random.below(3) as usize], Steering::Idle).unwrap();
                healths.enroll(agent, vitals).unwrap();
            }
            let mut plain = fast.clone();
            for _ in 0..12 {
                for _ in 0..count / 10 {
                    bodies[random.below(count) as usize] = some_body(&mut random, spread);
                    healths.take(&mut Hit::new(handle_of(random.below(count)), 6.0), &Default::default()).unwrap();
                }
                index.rebuild(&bodies).unwrap();
                let (arena, mut decisions) = (Arena::new(&index).healths(&healths).walls(&walls), [vec![], vec![]]);
                fast.step(&arena, 0.04, &mut decisions[0]).unwrap();
                plain_step(&mut plain, &arena, &mut decisions[1]);
                assert!(decisions[0] == decisions[1] && fast.due == plain.due, "round {round}");
                assert!((0..count).map(handle_of).all(|agent| fast.target(agent) == plain.target(agent)));
                told += decisions[0].len();
            }
        }
        assert!(told > 30_000, "{told}");
    }
}
