//! What each order does, and how it ends.

use crate::maps::{TILE, at, distance, finish, run, run_until, squad, world_of};
use throng::combat::{Aim, Behavior, Movement, State, Vitals, Weapon};
use throng::{Handle, Kind, Layers, Order, Steering, World};

const FOES: Layers = Layers(2);

/// Four soldiers who fight by a behaviour or by a weapon of their own, and foes who stand at `posts`.
fn skirmish(by_behavior: bool, posts: &[[f32; 2]]) -> (World, Vec<Handle>, Vec<Handle>) {
    let mut world = world_of(50, 20, |column, row| column == 35 && row < 15);
    let soldiers = squad(&mut world, Kind::default().speed(120.0), at(2, 5), 2, 4);
    let kind = world.agent(soldiers[0]).unwrap().kind;
    if by_behavior {
        let blow = Weapon::striking(0.5, Aim::within(30.0, FOES), 10.0);
        let states = [
            State::new("march", Movement::Ordered).within(150.0, "fight"),
            State::new("fight", Movement::Chase).attack(blow).beyond(180.0, "march"),
        ];
        world.set_behavior(kind, Behavior::new(Aim::within(200.0, FOES), states)).unwrap();
    } else {
        let rifle = world.add_weapon(Weapon::striking(0.5, Aim::within(150.0, FOES), 10.0)).unwrap();
        world.set_weapons(kind, &[rifle]).unwrap();
    }
    let foe = world.add_kind(Kind::default().layers(FOES).mass(f32::INFINITY)).unwrap();
    world.set_vitals(foe, Vitals::new(500.0)).unwrap();
    let foes = posts.iter().map(|&post| world.spawn(foe, post).unwrap()).collect();
    (world, soldiers, foes)
}

fn is_near(world: &World, agents: &[Handle], point: [f32; 2], tiles: f32) -> bool {
    agents.iter().all(|&agent| distance(world.position(agent).unwrap(), point) < tiles * TILE)
}

#[test]
fn a_move_passes_a_foe_by_and_an_attack_move_kills_it_first() {
    for by_behavior in [false, true] {
        for (order, foe_lives) in [(Order::move_to(at(30, 5)), true), (Order::attack_move(at(30, 5)), false)] {
            let (mut world, soldiers, foes) = skirmish(by_behavior, &[at(15, 7)]);
            let order = world.order(&soldiers[..], &order).unwrap();
            assert_eq!(finish(&mut world, order, if foe_lives { 8.5 } else { 20.0 }), 4);
            assert!(world.contains(foes[0]) == foe_lives && is_near(&world, &soldiers, at(30, 5), 1.0));
        }
    }
}

#[test]
fn an_attack_goes_round_walls_for_its_target_and_for_no_other() {
    for by_behavior in [false, true] {
        let (mut world, soldiers, foes) = skirmish(by_behavior, &[at(45, 3), at(45, 5)]);
        let order = world.order(&soldiers[..], &Order::attack(foes[0])).unwrap();
        assert_eq!(finish(&mut world, order, 30.0), 4);
        assert!(!world.contains(foes[0]) && world.health(foes[1]).unwrap().current > 350.0);
        assert_eq!(is_near(&world, &soldiers, at(45, 3), 2.0), by_behavior, "rifles stop at their range");
    }
}

#[test]
fn those_who_hold_stay_put_until_they_are_stopped() {
    let (mut world, soldiers, foes) = skirmish(true, &[at(6, 5)]);
    let hold = world.order(&soldiers[..], &Order::hold()).unwrap();
    run(&mut world, 3.0);
    assert!(is_near(&world, &soldiers, at(2, 5), 1.0) && world.order_of(soldiers[0]) == Some(hold));
    world.order(&soldiers[..], &Order::stop()).unwrap();
    assert_eq!(finish(&mut world, hold, 0.2), 0);
    run_until(&mut world, 12.0, |world| !world.contains(foes[0]));
}

#[test]
fn a_patrol_goes_to_and_fro() {
    let (mut world, soldiers, _) = skirmish(true, &[]);
    let order = world.order(&soldiers[..], &Order::patrol(at(42, 5))).unwrap();
    for end in [at(42, 5), at(2, 5), at(42, 5)] {
        run_until(&mut world, 17.0, |world| is_near(world, &soldiers, end, 1.2));
    }
    assert_eq!(world.order_of(soldiers[3]), Some(order));
}

#[test]
fn followers_keep_near_until_their_leader_is_gone() {
    let (mut world, soldiers, _) = skirmish(false, &[]);
    let order = world.order(&soldiers[..], &Order::follow(soldiers[0])).unwrap();
    world.steer(soldiers[0], Steering::route(at(45, 3))).unwrap();
    run(&mut world, 20.0);
    assert!(is_near(&world, &soldiers, at(45, 3), 2.5) && world.agent(soldiers[1]).unwrap().steering == Steering::Idle);
    world.despawn(soldiers[0]);
    assert_eq!(finish(&mut world, order, 0.2), 3);
}

#[test]
fn queued_orders_are_waypoints_that_are_passed_without_a_halt() {
    let (mut world, soldiers, _) = skirmish(false, &[]);
    let points = [at(20, 2), at(20, 17), at(4, 17)];
    let orders = points.map(|point| world.order(&soldiers[..], &Order::move_to(point).queued(true)).unwrap());
    for (order, point) in orders.into_iter().zip(points) {
        assert_eq!(finish(&mut world, order, 5.5), 4);
        assert!(is_near(&world, &soldiers, point, 2.5));
    }
}

#[test]
fn a_new_order_or_steering_takes_an_agent_from_all_its_old_ones() {
    let (mut world, soldiers, _) = skirmish(false, &[]);
    world.order(&soldiers[..], &Order::move_to(at(10, 2))).unwrap();
    let last = world.order(&soldiers[..], &Order::move_to(at(10, 10)).queued(true)).unwrap();
    world.steer(soldiers[0], Steering::seek(at(1, 18))).unwrap();
    world.order(soldiers[1], &Order::move_to(at(1, 1))).unwrap();
    world.despawn(soldiers[2]);
    assert_eq!(finish(&mut world, last, 8.0), 1);
    assert!([(0, at(1, 18)), (1, at(1, 1)), (3, at(10, 10))].iter().all(|&(who, end)| is_near(
        &world,
        &soldiers[who..=who],
        end,
        1.0
    )));
}

#[test]
fn bad_orders_are_refused_and_one_to_nobody_is_done_at_once() {
    let (mut world, soldiers, foes) = skirmish(false, &[at(40, 5)]);
    world.despawn(foes[0]);
    let hash = world.hash();
    for order in [
        Order::move_to([f32::NAN, 0.0]),
        Order::move_to(at(1, 1)).spacing(0.5),
        Order::attack(foes[0]),
        Order::follow(Handle::NONE),
    ] {
        assert!(world.order(&soldiers[..], &order).is_err() && world.hash() == hash);
    }
    for nobody in [&[][..], &foes] {
        let order = world.order(nobody, &Order::move_to(at(9, 9))).unwrap();
        assert_eq!(finish(&mut world, order, 0.2), 0);
    }
}
