//! The same questions, asked of a world.

use crate::scene::seeds;
use crate::{ALL, ENDLESS, found, holding, sorted_pairs};
use throng::exec::Serial;
use throng::index::{Body, Hit, List, SpatialIndex};
use throng::random::Random;
use throng::{Agent, Filter, Handle, Kind, KindId, Layers, Offscreen, Presence, Shape, Steering, World};
use throng_alloc::allocated_by;

const ORIGIN: [f32; 2] = [0.0; 2];

fn anyone() -> Filter {
    Filter::default().presence(Presence::Any)
}

/// Everything that each question finds at the origin.
fn found_at_origin(world: &World, filter: Filter) -> [Vec<Handle>; 6] {
    let (shape, mut inside, mut near, mut hit) = (Shape::circle(ORIGIN, 1.0), Vec::new(), Vec::new(), Vec::new());
    world.overlapping_into(shape, filter, &mut inside);
    world.k_nearest(ORIGIN, 9, 1.0, filter, &mut near);
    world.cast_all([-20.0, 0.0], [20.0, 0.0], 0.0, filter, &mut hit);
    let handles = |hits: &[Hit<Handle>]| hits.iter().map(|hit| hit.id).collect();
    [
        inside,
        Vec::from_iter(world.any_overlapping(shape, filter, |_| true)),
        handles(&near),
        handles(&hit),
        handles(world.nearest(ORIGIN, 1.0, filter).as_slice()),
        handles(world.cast([-20.0, 0.0], [20.0, 0.0], 0.0, filter).as_slice()),
    ]
}

#[test]
fn the_dead_are_not_returned_even_once_their_slot_is_reused() {
    for steps_before in [0, 1] {
        let mut world = World::default();
        let kind = world.add_kind(Kind::default()).unwrap();
        let dead = world.spawn(kind, ORIGIN).unwrap();
        (0..steps_before).for_each(|_| world.step(&Serial));
        assert_eq!(found_at_origin(&world, anyone()), [[dead]; 6]);

        world.despawn(dead);
        assert_eq!(found_at_origin(&world, anyone()), [[]; 6]);
        let heir = world.spawn(kind, [500.0, 0.0]).unwrap();
        assert_eq!(heir.slot(), dead.slot());
        assert_eq!(found_at_origin(&world, anyone()), [[]; 6]);
        world.teleport(heir, ORIGIN).unwrap();
        assert_eq!(found_at_origin(&world, anyone()), [[heir]; 6]);
    }
}

#[test]
fn sleepers_are_found_only_when_asked_for() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default().offscreen(Offscreen::Sleep)).unwrap();
    world.set_active_regions(&[[[900.0; 2], [999.0; 2]]], 0.0).unwrap();
    let sleeper = world.spawn(kind, ORIGIN).unwrap();
    world.step(&Serial);
    assert_eq!(found_at_origin(&world, ALL.into()), [[]; 6]);
    assert_eq!(found_at_origin(&world, anyone()), [[sleeper]; 6]);
    assert_eq!(found_at_origin(&world, Filter::from(kind).presence(Presence::Asleep)), [[sleeper]; 6]);
}

#[test]
fn ties_go_to_the_earliest_spawned_and_not_the_lowest_slot() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default()).unwrap();
    let placeholder = world.spawn(kind, ORIGIN).unwrap();
    let earlier = world.spawn(kind, [50.0, 4.0]).unwrap();
    world.despawn(placeholder);
    let later = world.spawn(kind, [50.0, -4.0]).unwrap();
    assert!(later.slot() < earlier.slot());
    assert_eq!(world.nearest(ORIGIN, ENDLESS, kind).unwrap().id, earlier);
    assert_eq!(world.cast(ORIGIN, [99.0, 0.0], 0.0, kind).unwrap().id, earlier);
}

/// A parent kind, its child and a stranger, wandering in and out of an active region.
struct Game {
    world: World,
    kinds: [KindId; 3],
    random: Random,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut world = World::default();
        let wanderer = Kind::default().steering(Steering::Wander(60.0)).offscreen(Offscreen::Sleep);
        let parent = world.add_kind(wanderer.clone()).unwrap();
        let child = world.add_kind(wanderer.clone().parent(parent).radius(3.0).layers(Layers(2))).unwrap();
        let stranger = world.add_kind(wanderer.radius(30.0).layers(Layers(6))).unwrap();
        Self { world, kinds: [parent, child, stranger], random: Random::new(seed) }
    }

    fn point(&mut self) -> [f32; 2] {
        self.random.in_circle(ORIGIN, 30.0).map(|value| value.round() * 10.0)
    }

    fn kind(&mut self) -> KindId {
        self.kinds[self.random.below(3) as usize]
    }

    fn edit(&mut self) {
        let (point, kind, count) = (self.point(), self.kind(), self.random.below(60) as usize);
        let (area, spots) = (Shape::circle(self.point(), 60.0), Vec::from_iter((0..count).map(|_| self.point())));
        match self.random.below(6) {
            0 | 1 => _ = self.world.spawn_many(kind, &spots).unwrap(),
            2 => _ = self.world.despawn(area),
            3 => _ = self.world.teleport(area, point).unwrap(),
            _ => {
                self.world
                    .set_active_regions(&[[point.map(|value| value - 200.0), point.map(|value| value + 200.0)]], 0.0)
                    .unwrap();
                self.world.step(&Serial);
            }
        }
    }

    fn filter(&mut self) -> Filter {
        let presence = [Presence::Awake, Presence::Asleep, Presence::Any][self.random.below(3) as usize];
        let layers = Layers([u32::MAX, 1, 2, 5][self.random.below(4) as usize]);
        Filter::from(layers).presence(presence).kind((self.random.below(2) == 0).then(|| self.kind()))
    }

    fn passes(&self, agent: &Agent, filter: Filter) -> bool {
        let [parent, child, _] = self.kinds;
        filter.layers.matches(agent.layers)
            && filter.kind.is_none_or(|kind| kind == agent.kind || (kind, agent.kind) == (parent, child))
            && filter.presence != if agent.is_awake { Presence::Asleep } else { Presence::Awake }
    }
}

#[test]
fn a_world_answers_as_a_list_of_its_agents_in_spawn_order() {
    let (mut sleepers_found, mut pairs_found) = (0, 0);
    for seed in seeds(20) {
        let mut game = Game::new(seed);
        for _ in 0..40 {
            game.edit();
            let (first, second, from, to) = (game.filter(), game.filter(), game.point(), game.point());
            let (world, mut agents) = (&game.world, Vec::new());
            world.read(anyone(), &mut agents);
            let layers =
                |agent| Layers(u32::from(game.passes(agent, first)) | u32::from(game.passes(agent, second)) << 1);
            let bodies = agents.iter().map(|agent| Body::circle(agent.position, agent.radius).on(layers(agent)));
            let list: List = holding(&Vec::from_iter(bodies));
            let id = |handle| agents.binary_search_by_key(&handle, |agent| agent.handle).unwrap() as u32;
            let ours =
                |hits: &[Hit<Handle>]| Vec::from_iter(hits.iter().map(|hit| (id(hit.id), hit.distance, hit.point)));
            let theirs = |hits: &[Hit]| Vec::from_iter(hits.iter().map(|hit| (hit.id, hit.distance, hit.point)));
            let (mut hits, mut expected, mut handles, on_first) = (Vec::new(), Vec::new(), Vec::new(), Layers(1));

            let shape = Shape::cone(from, [1.0, 2.0], 2.0, 150.0);
            world.overlapping_into(shape, first, &mut handles);
            assert_eq!(Vec::from_iter(handles.iter().map(|&handle| id(handle))), found(&list, shape, on_first));
            assert_eq!(world.count_overlapping(shape, first), handles.len());
            let last = handles.last().copied();
            assert_eq!(world.any_overlapping(shape, first, |agent| Some(agent) == last), last);
            sleepers_found += handles.iter().filter(|&&handle| !agents[id(handle) as usize].is_awake).count();

            world.k_nearest_where(from, 6, 200.0, first, |agent| id(agent) % 3 > 0, &mut hits);
            list.k_nearest_where(from, 6, 200.0, on_first, |id| id % 3 > 0, &mut expected);
            assert_eq!(ours(&hits), theirs(&expected), "seed {seed}");
            assert_eq!(world.nearest_where(from, 200.0, first, |agent| id(agent) % 3 > 0), hits.first().copied());
            world.cast_all(from, to, 4.0, first, &mut hits);
            list.cast_all(from, to, 4.0, on_first, &mut expected);
            assert_eq!(ours(&hits), theirs(&expected), "seed {seed}");
            assert_eq!(world.cast(from, to, 4.0, first), hits.first().copied());
            assert_eq!(world.cast_where(from, to, 4.0, first, |agent| agent != hits[0].id), hits.get(1).copied());

            let within = sorted_pairs(|visit| world.pairs(first, |a, b| visit(id(a), id(b))));
            assert_eq!(within, sorted_pairs(|visit| list.pairs_between(on_first, on_first, visit)), "seed {seed}");
            let between = sorted_pairs(|visit| world.pairs_between(first, second, |a, b| visit(id(a), id(b))));
            assert_eq!(between, sorted_pairs(|visit| list.pairs_between(on_first, Layers(2), visit)), "seed {seed}");
            pairs_found += between.len();
            assert_eq!(world.index_stats().bodies, world.count(Filter::default()));
        }
    }
    assert!(sleepers_found > 500 && pairs_found > 500, "{sleepers_found} {pairs_found}");
}

#[test]
fn queries_allocate_nothing() {
    let mut game = Game::new(3);
    (0..60).for_each(|_| game.edit());
    let (world, mut handles, mut hits) = (&game.world, Vec::with_capacity(2_000), Vec::with_capacity(2_000));
    let mut pairs = 0;
    let allocated = allocated_by(|| {
        world.overlapping_into(Shape::circle(ORIGIN, ENDLESS), anyone(), &mut handles);
        world.cast_all([-300.0, 0.0], [300.0, 0.0], 9.0, anyone(), &mut hits);
        world.k_nearest(ORIGIN, usize::MAX, ENDLESS, anyone(), &mut hits);
        world.pairs(anyone(), |_, _| pairs += 1);
    });
    assert_eq!((allocated, handles.len(), hits.len(), pairs > 0), (0, world.len(), world.len(), true));
}

#[test]
fn an_active_region_may_have_its_corners_in_any_order() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default().offscreen(Offscreen::Sleep)).unwrap();
    let [inside, _] = [ORIGIN, [500.0, 0.0]].map(|at| world.spawn(kind, at).unwrap());
    world.set_active_regions(&[[[50.0, -50.0], [-50.0, 50.0]]], 0.0).unwrap();
    world.step(&Serial);
    let mut awake = Vec::new();
    world.overlapping_into(Shape::rect([900.0; 2], [-900.0; 2]), ALL, &mut awake);
    assert_eq!(awake, [inside]);
}

#[test]
fn visits_come_in_the_same_order_after_a_load() {
    let mut world = World::default();
    let kinds = [4.0, 30.0].map(|radius| Kind::default().radius(radius).offscreen(Offscreen::Sleep));
    let [small, large] = kinds.map(|kind| world.add_kind(kind).unwrap());
    for (kind, count) in [(small, 900), (large, 60)] {
        world.spawn_in(kind, count, Shape::rect([-300.0; 2], [300.0; 2])).unwrap();
    }
    // A region that sweeps over them leaves the sleepers' index with a history that a save does not hold.
    for step in 0..8 {
        let x = step as f32 * 70.0 - 300.0;
        world.set_active_regions(&[[[x, -200.0], [x + 90.0, 200.0]]], 0.0).unwrap();
        world.step(&Serial);
    }
    let visits = |world: &World| {
        let mut lists = [const { Vec::new() }; 5];
        for (list, radius) in lists.iter_mut().zip([90.0, ENDLESS]) {
            world.overlapping(Shape::circle(ORIGIN, radius), anyone(), |agent| list.push((agent, agent)));
        }
        world.pairs(anyone(), |a, b| lists[2].push((a, b)));
        let [small, large] = [small, large].map(|kind| Filter::from(kind).presence(Presence::Any));
        world.pairs_between(small, large, |a, b| lists[3].push((a, b)));
        world.pairs_between(large, anyone(), |a, b| lists[4].push((a, b)));
        lists
    };
    let before = visits(&world);
    assert!(before.iter().all(|list| list.len() > 20) && before[1].len() == 960);
    assert!(before == visits(&World::load(&world.save()).unwrap()));
}
