//! Definitions that change in play, and selections by status.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::combat::{Aim, Behavior, Effect, Movement, State, Statuses, Transition, Vitals, Weapon, WeaponId};
use throng::exec::Serial;
use throng::{Filter, Kind, KindId, Layers, Offscreen, Presence, Selection, Shape, Steering, World};

const KINDS: u32 = 4;

/// All that a kind is given. `None` is inherited.
#[derive(Clone, Default)]
struct Design {
    kind: Kind,
    health: Option<f32>,
    state: Option<String>,
    weapons: Option<Vec<WeaponId>>,
}

fn inherited<T>(designs: &[Design], kind: KindId, part: impl Fn(&Design) -> Option<T>) -> Option<T> {
    line(designs, kind).find_map(|kind| part(&designs[kind.0 as usize]))
}

fn line(designs: &[Design], kind: KindId) -> impl Iterator<Item = KindId> {
    std::iter::successors(Some(kind), |kind| designs[kind.0 as usize].kind.parent)
}

fn edit(world: &mut World, designs: &mut [Design], (what, id, value): (u8, u32, u32)) {
    let (id, old) = (KindId(id), designs[id as usize].clone());
    let (mut new, some) = (old, value.checked_sub(1));
    match what {
        0 => (new.kind.radius, new.kind.steering) = (value as f32, Steering::seek([value as f32, 0.0])),
        1 => new.kind.parent = some.map(KindId),
        2 => new.kind.offscreen = [Offscreen::Stay, Offscreen::Sleep, Offscreen::Slow(1 + value)][value as usize % 3],
        3 => new.health = some.map(|health| 1.0 + health as f32),
        4 => new.state = some.map(|name| name.to_string()),
        5 => new.weapons = some.map(|bits| (0..2).filter(|bit| bits >> bit & 1 == 1).map(WeaponId).collect()),
        6 => _ = world.change_kind(Shape::circle([value as f32 * 60.0, 0.0], 90.0), id).unwrap(),
        _ => world.step(&Serial),
    }
    let is_circle = new.kind.parent.is_some_and(|parent| line(designs, parent).any(|above| above == id));
    assert_eq!(world.update_kind(id, new.kind.clone()).is_err(), is_circle);
    if !is_circle {
        let behavior =
            new.state.as_ref().map(|name| Behavior::new(Aim::default(), [State::new(name, Movement::Ordered)]));
        world.update_vitals(id, new.health.map(|health| Vitals::default().health(health))).unwrap();
        world.update_behavior(id, behavior).unwrap();
        world.update_weapons(id, new.weapons.as_deref()).unwrap();
        designs[id.0 as usize] = new;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn the_living_are_as_new_spawns_would_be(edits in prop::collection::vec((0..8_u8, 0..KINDS, 0..=KINDS), 1..40)) {
        let (mut world, mut designs) = (World::default(), vec![Design::default(); KINDS as usize]);
        world.set_active_regions(&[[[-99.0; 2], [99.0; 2]]], 0.0).unwrap();
        for _ in 0..2 {
            world.add_weapon(Weapon::default()).unwrap();
        }
        for _ in 0..KINDS {
            let kind = world.add_kind(Kind::default()).unwrap();
            world.spawn_in(kind, 6, Shape::rect([0.0, -50.0], [300.0, 50.0])).unwrap();
        }
        for step in edits {
            let mut twin = World::load(&world.save()).unwrap();
            edit(&mut twin, &mut designs.clone(), step);
            edit(&mut world, &mut designs, step);
            prop_assert_eq!(twin.hash(), world.hash());

            for agent in world.agents() {
                let (kind, handle) = (&designs[agent.kind.0 as usize].kind, agent.handle);
                prop_assert_eq!((agent.radius, agent.steering), (kind.radius, kind.steering));
                prop_assert!(agent.is_awake || kind.offscreen != Offscreen::Stay);
                let health = inherited(&designs, agent.kind, |it| it.health).map(|health| [health; 2]);
                prop_assert_eq!(world.health(handle).map(|it| [it.current, it.maximum]), health);
                let state = world.state(handle).map(|(state, _)| state.name.clone());
                prop_assert_eq!(state, inherited(&designs, agent.kind, |it| it.state.clone()));
                let weapons = Vec::from_iter(world.weapons_of(handle).map(|(weapon, _)| weapon));
                prop_assert_eq!(weapons, inherited(&designs, agent.kind, |it| it.weapons.clone()).unwrap_or_default());
            }
            for kind in (0..KINDS).map(KindId) {
                let below = || world.agents().filter(|agent| line(&designs, agent.kind).any(|above| above == kind));
                prop_assert_eq!(world.count(kind), below().count());
                let asleep = Filter::from(kind).presence(Presence::Asleep);
                prop_assert_eq!(world.count(asleep), below().filter(|agent| !agent.is_awake).count());
            }
        }
    }
}

#[test]
fn an_updated_behaviour_keeps_its_states_and_their_time() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default()).unwrap();
    let wait = State::new("wait", Movement::Stand).transitions([Transition::default().to("rest").after(1.0)]);
    let rest = State::new("rest", Movement::Stand);
    world.update_behavior(kind, Some(Behavior::new(Aim::default(), [wait.clone(), rest.clone()]))).unwrap();
    let agent = world.spawn(kind, [0.0, 0.0]).unwrap();
    (0..50).for_each(|_| world.step(&Serial));
    world.update_behavior(kind, Some(Behavior::new(Aim::default(), [rest, wait]))).unwrap();
    for name in ["wait", "rest"] {
        (0..8).for_each(|_| world.step(&Serial));
        assert_eq!(world.state(agent).unwrap().0.name, name);
    }
}

#[test]
fn a_refused_update_changes_nothing() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default()).unwrap();
    let weapon = world.add_weapon(Weapon::default()).unwrap();
    let agent = world.spawn(kind, [0.0, 0.0]).unwrap();
    let before = world.hash();
    assert!(world.update_kind(kind, Kind::default().layers(Layers::NONE)).is_err());
    assert!(world.update_kind(kind, Kind::default().parent(KindId(1))).is_err());
    assert!(world.change_kind(agent, KindId(1)).is_err());
    assert!(world.update_vitals(kind, Some(Vitals::default().health(-1.0))).is_err());
    assert!(world.update_behavior(kind, Some(Behavior::default().states([]))).is_err());
    assert!(world.update_weapons(kind, Some(&[WeaponId(1)])).is_err());
    assert!(world.update_weapon(weapon, Weapon::default().cooldown(f32::NAN)).is_err());
    assert_eq!(world.hash(), before);
}

#[test]
fn selections_go_by_status() {
    let mut world = World::default();
    let kind = world.add_kind(Kind::default()).unwrap();
    let [slowed, both, plain] = [0.0, 50.0, 100.0].map(|x| world.spawn(kind, [x, 0.0]).unwrap());
    world.apply_effect(&[slowed, both], Effect::slow(0.5, 9.0)).unwrap();
    world.apply_effect(both, Effect::stun(9.0)).unwrap();
    for (selection, wanted) in [
        (Selection::all().with(Statuses::SLOW), vec![slowed, both]),
        (Selection::from(kind).with(Statuses::SLOW).without(Statuses::STUN), vec![slowed]),
        (Selection::inside(Shape::circle([75.0, 0.0], 30.0)).without(Statuses::ALL), vec![plain]),
    ] {
        let mut found = Vec::new();
        world.select(selection, &mut found);
        assert_eq!((world.count(selection), found), (wanted.len(), wanted));
    }
}
