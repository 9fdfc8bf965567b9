use crate::field::{Field, ORIGIN, PLAYER, assert_near};
use throng::combat::{Aim, Arena, Behavior, Behaviors, Effect, Movement, State, Transition, Vitals, Weapon, handle_of};
use throng::index::{Body, HashGrid, SpatialIndex};
use throng::nav::Path;
use throng::{Events, Handle, Offscreen, Steering};

fn field_with(states: impl Into<Vec<State>>) -> Field {
    let mut field = Field::new();
    field.world.set_behavior(field.enemy, Behavior::new(Aim::within(200.0, PLAYER), states)).unwrap();
    field
}

fn state(field: &Field, agent: Handle) -> &str {
    &field.world.state(agent).unwrap().0.name
}

fn blinker() -> [State; 2] {
    [
        State::new("on", Movement::Stand).after(0.5, "off"),
        State::new("off", Movement::Stand).animation(7).after(0.25, "on"),
    ]
}

#[test]
fn timers_switch_states_on_time_and_each_change_is_told() {
    let mut field = field_with(blinker());
    let [agent] = field.enemies([ORIGIN]);
    let changes = field.watch(80, Events::state_changes);
    let told: Vec<_> = changes.iter().map(|(step, change)| (*step, change.agent, change.from, change.to)).collect();
    assert_eq!(told, [(31, agent, 0, 1), (46, agent, 1, 0), (76, agent, 0, 1)]);
    assert_eq!(field.world.state(agent).map(|(state, began)| (state.animation, began)), Some((7, 75)));
}

#[test]
fn a_state_has_its_place_in_an_inherited_behaviour() {
    let mut field = field_with(blinker());
    let world = &mut field.world;
    let child = world.add_kind(world.derive_kind(field.enemy).unwrap()).unwrap();
    let agent = world.spawn(child, ORIGIN).unwrap();
    assert_eq!(world.state_index(agent), Some(0));
    world.set_state(agent, "off").unwrap();
    assert_eq!(world.state_index(agent), Some(1));
    world.stop_behavior(agent);
    assert_eq!(world.state_index(agent), None);
}

#[test]
fn jitter_spreads_a_herd_over_its_range_of_times() {
    let mut field = field_with([
        State::new("graze", Movement::Stand).jitter(0.5).after(1.0, "rest"),
        State::new("rest", Movement::Stand),
    ]);
    field.enemies([ORIGIN; 200]);
    let steps: Vec<_> = field.watch(100, Events::state_changes).iter().map(|change| change.0).collect();
    assert!(steps.len() == 200 && (31..36).contains(&steps[0]) && (86..92).contains(&steps[199]), "{steps:?}");
}

#[test]
fn health_switches_states_both_ways() {
    let hide = State::new("hide", Movement::Flee).transition(Transition::new("fight").health_above(0.9));
    let mut field = field_with([State::new("fight", Movement::Chase).health_below(0.5, "hide"), hide]);
    let [agent] = field.enemies([[100.0, 0.0]]);
    field.run(30);
    let nearest = field.position(agent)[0];
    field.world.damage(agent, 51.0).unwrap();
    field.run(30);
    assert!(nearest < 80.0 && field.position(agent)[0] > nearest + 10.0);
    assert_eq!((state(&field, agent), field.world.target(agent)), ("hide", Some(field.hero)));
    field.world.heal(agent, 50.0).unwrap();
    field.run(7);
    assert_eq!(state(&field, agent), "fight");
}

#[test]
fn a_raider_leaves_its_path_for_a_tower_and_goes_back_when_that_falls() {
    let smash = State::new("smash", Movement::Stand).attack(Weapon::striking(0.5, Aim::default(), 40.0)).windup(0.25);
    let mut field = field_with([
        State::new("march", Movement::Ordered).within(60.0, "close in"),
        State::new("close in", Movement::Chase).within(5.0, "smash").beyond(90.0, "march"),
        smash.beyond(20.0, "march"),
    ]);
    let tower = field.world.agent(field.hero).unwrap().kind;
    field.world.set_vitals(tower, Vitals::new(100.0)).unwrap();
    let path = field.world.add_path(Path::new(&[[-150.0, 50.0], [150.0, 50.0]]).unwrap()).unwrap();
    let [raider] = field.enemies([[-150.0, 50.0]]);
    field.world.steer(raider, Steering::Path(path)).unwrap();
    let blows = field.steps_of_hits(600);
    assert_eq!([blows.len(), blows[1] - blows[0], blows[2] - blows[1]], [3, 30, 30]);
    assert!(!field.world.contains(field.hero));
    assert_eq!(field.world.agent(raider).unwrap().steering, Steering::Path(path));
    assert_near(field.position(raider)[0], 150.0, 9.0);
}

#[test]
fn the_stunned_neither_think_nor_attack() {
    let mut field =
        field_with([State::new("bite", Movement::Stand).attack(Weapon::striking(0.1, Aim::default(), 1.0))]);
    let [agent] = field.enemies([ORIGIN]);
    field.world.apply_effect(agent, Effect::stun(1.0)).unwrap();
    assert!((61..=67).contains(&field.steps_of_hits(80)[0]));
}

#[test]
fn the_host_can_force_a_state_or_take_an_agent_over() {
    let mut field = field_with(blinker());
    let [agent] = field.enemies([ORIGIN]);
    field.world.steer(agent, Steering::Velocity([60.0, 0.0])).unwrap();
    assert_eq!(field.world.set_state(&[agent, field.hero], "off"), Ok(1));
    assert_eq!(
        field.watch(9, Events::state_changes).iter().map(|(step, change)| (*step, change.to)).collect::<Vec<_>>(),
        [(1, 1)]
    );
    assert_eq!(field.position(agent), ORIGIN);
    field.world.stop_behavior(agent);
    assert!(field.watch(60, Events::state_changes).is_empty());
    assert_near(field.position(agent)[0], 60.0, 0.01);
}

#[test]
fn a_sleeper_does_not_think_until_it_wakes() {
    let mut field = field_with(blinker());
    let kind = field.world.add_kind(field.world.derive_kind(field.enemy).unwrap().offscreen(Offscreen::Sleep)).unwrap();
    field.world.set_active_regions(&[[[-100.0; 2], [100.0; 2]]], 0.0).unwrap();
    let sleeper = field.world.spawn(kind, [900.0, 0.0]).unwrap();
    assert!(field.watch(100, Events::state_changes).is_empty());
    field.world.teleport(sleeper, ORIGIN).unwrap();
    assert_eq!(field.watch(20, Events::state_changes).len(), 2);
}

#[test]
fn behaviours_decide_for_a_games_own_agents() {
    let (mut index, mut behaviors, mut decisions) = (HashGrid::default(), Behaviors::new(1), Vec::new());
    index.rebuild(&[Body::circle(ORIGIN, 8.0), Body::circle([50.0, 0.0], 8.0)]).unwrap();
    let hunt = State::new("hunt", Movement::Chase).speed(2.0).attack(Weapon::default());
    let hunter = Behavior::new(Aim::default(), [State::new("idle", Movement::Ordered).within(40.0, "hunt"), hunt]);
    let hunter = behaviors.define(hunter).unwrap();
    behaviors.enroll(handle_of(1), hunter, Steering::Idle).unwrap();
    (0..5).for_each(|_| behaviors.step(&Arena::new(&index), 0.1, &mut decisions).unwrap());
    let [decision] = decisions[..] else { panic!("{decisions:?}") };
    assert_eq!((decision.left, decision.state, decision.pace, decision.attacks), (Some(0), 1, 2.0, true));
    assert_eq!(decision.steering, Some(Steering::seek(handle_of(0))));
}

#[test]
fn touching_the_target_of_a_chase_is_no_arrival() {
    let mut world = throng::World::default();
    let tower = world.add_kind(throng::Kind::default().layers(PLAYER).mass(f32::INFINITY)).unwrap();
    let creep = throng::Kind::default().layers(throng::Layers(1 << 9)).steering(Steering::seek([300.0, 0.0]));
    let creep = world.add_kind(creep.despawns_on_arrival(true)).unwrap();
    let states = [
        State::new("march", Movement::Ordered).within(50.0, "smash"),
        State::new("smash", Movement::Chase).after(3.0, "done"),
        State::new("done", Movement::Ordered),
    ];
    world.set_behavior(creep, Behavior::new(Aim::within(200.0, PLAYER), states)).unwrap();
    world.spawn(tower, [60.0, 40.0]).unwrap();
    let creep = world.spawn(creep, ORIGIN).unwrap();
    while world.contains(creep) && world.steps() < 900 {
        world.step(&throng::exec::Serial);
    }
    assert!(world.events().arrivals()[0].position[0] > 250.0 && world.steps() > 300);
}
