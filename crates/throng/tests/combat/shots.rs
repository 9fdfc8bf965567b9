//! Shots that should hit, and hits that should not.

use crate::field::{ENEMIES, Field, ORIGIN, aim, assert_near};
use throng::combat::{Aim, End, Pointing, Projectile, Shot, Source, Weapon};
use throng::tiles::Walls;
use throng::{Events, Handle, Steering};

const NO_ONE: Handle = Handle::NONE;

/// Round the hero, at each distance.
fn spots(distances: &[f32]) -> impl Iterator<Item = [f32; 2]> {
    let angles = (0..8).map(|eighth| eighth as f32 * std::f32::consts::FRAC_PI_4);
    angles.flat_map(move |angle| distances.iter().map(move |far| [far * libm::cosf(angle), far * libm::sinf(angle)]))
}

#[test]
fn a_missile_arrives_wherever_its_target_stands() {
    let missile = Projectile::new(300.0, 1.0).homing(3.0);
    let rocket = missile.clone().speed(100.0).acceleration(200.0).max_speed(400.0).lifetime(4.0);
    for missile in
        [missile.clone(), rocket, missile.clone().homing(20.0).speed(3000.0), missile.homing(1.0).lifetime(9.0)]
    {
        for spot in spots(&[25.0, 60.0, 110.0, 190.0]) {
            let mut field = Field::new();
            let [target] = field.enemies([spot]);
            field.launch(missile.clone(), target);
            assert_eq!(field.victims(540), [target], "at {spot:?}, {missile:?}");
        }
    }
}

#[test]
fn leading_allows_for_gravity_and_acceleration() {
    let bolt = Projectile::new(300.0, 1.0);
    for projectile in [
        bolt.clone().gravity([0.0, 200.0]),
        bolt.clone().gravity([-150.0, 0.0]).acceleration(120.0),
        bolt.clone().speed(0.0).acceleration(400.0).max_speed(350.0),
        bolt.clone().speed(500.0).acceleration(-300.0),
        bolt.homing(2.0),
    ] {
        for (spot, velocity) in spots(&[90.0, 160.0]).flat_map(|spot| [(spot, ORIGIN), (spot, [30.0, -40.0])]) {
            let mut field = Field::new();
            let [target] = field.enemies([spot]);
            field.world.steer(target, Steering::Velocity(velocity)).unwrap();
            field.arm(Weapon::launching(9.0, aim(), projectile.clone()).pointing(Pointing::Lead));
            assert_eq!(field.victims(180), [target], "at {spot:?} going {velocity:?}, {projectile:?}");
        }
    }
}

#[test]
fn leading_meets_a_runner_that_is_faster_than_the_shot_and_comes_nearer() {
    let mut field = Field::new();
    let [runner] = field.enemies([[250.0, 60.0]]);
    field.world.steer(runner, Steering::Velocity([-200.0, 0.0])).unwrap();
    field.arm(Weapon::launching(9.0, aim(), Projectile::new(100.0, 1.0)).pointing(Pointing::Lead));
    assert_eq!(field.victims(120), [runner]);
}

#[test]
fn a_wall_shields_from_splash_unless_the_shell_passes_walls() {
    let shell = Projectile::new(600.0, 1.0).splash(60.0);
    for (shell, is_shielded) in [
        (shell.clone(), true),
        (shell.clone().radius(0.0), true),
        (shell.clone().lifetime(0.15), true),
        (shell.lifetime(0.15).passes_walls(true), false),
    ] {
        let mut field = Field::walled();
        let [beside, behind] = field.enemies([[86.0, 40.0], [138.0, 0.0]]);
        field.launch(shell, NO_ONE);
        assert_eq!(field.victims(30), [beside, behind][..if is_shielded { 1 } else { 2 }]);
    }
}

#[test]
fn a_chain_leaps_past_the_nearest_if_a_wall_hides_it() {
    for passes_walls in [false, true] {
        let mut field = Field::walled();
        let [first, behind, beside] = field.enemies([[80.0, 0.0], [140.0, 0.0], [60.0, 120.0]]);
        field.launch(Projectile::new(900.0, 1.0).chains(1).passes_walls(passes_walls), NO_ONE);
        assert_eq!(field.victims(60), [first, if passes_walls { behind } else { beside }]);
    }
}

#[test]
fn a_chain_makes_all_its_leaps_in_the_one_step_that_it_lives() {
    let mut field = Field::new();
    let row = field.enemies::<40>(std::array::from_fn(|place| [30.0 * (place + 1) as f32, 0.0]));
    field.launch(Projectile::new(1e6, 1.0).chains(39).lifetime(0.0), NO_ONE);
    assert_eq!(field.victims(1), row);
}

#[test]
fn a_tower_in_or_against_a_wall_sees_and_shoots_out_of_it_but_not_through_the_next() {
    let bolt = Projectile::new(300.0, 1.0);
    for bolt in [bolt.clone(), bolt.clone().radius(0.0), bolt.clone().radius(20.0), bolt.speed(30_000.0)] {
        for (stand, foe) in [(112.0, 0.0), (112.0, 200.0), (96.0, 0.0), (128.0, 200.0), (88.0, 0.0), (136.0, 136.0)] {
            for (foe, is_hit) in [([foe, 150.0], true), ([330.0, 20.0], false)] {
                let mut field = Field::new();
                let walls = Walls::from_fn(40, 40, 32.0, |column, _| column == 23 || column == 28).unwrap();
                field.world.set_walls(walls.with_origin([-640.0; 2]).unwrap());
                let tower = throng::Kind::default().stops_at_walls(false).collides(throng::Layers::NONE);
                let tower = field.world.add_kind(tower).unwrap();
                field.hero = field.world.spawn(tower, [stand, 0.0]).unwrap();
                field.enemies([foe]);
                field.arm(Weapon::launching(9.0, aim().line_of_sight(true), bolt.clone()));
                field.arm(Weapon::launching(9.0, aim(), bolt.clone()));
                assert_eq!(field.run(90).len(), 2 * usize::from(is_hit), "from {stand} at {foe:?}, {bolt:?}");
            }
        }
    }
}

#[test]
fn a_wide_shot_that_starts_over_a_wall_neither_goes_nor_reaches_through_it() {
    let mut field = Field::walled();
    field.enemies([[137.0, 0.0]]);
    let fireball = field.world.projectiles_mut().define(Projectile::new(120.0, 1.0).radius(45.0)).unwrap();
    field.world.projectiles_mut().launch(fireball, Shot::new([80.0, 0.0], [1.0, 0.0])).unwrap();
    let (_, ending) = field.watch(30, Events::endings)[0];
    assert_eq!(ending.cause, End::Wall);
    assert_near(ending.position[0], 96.0, 0.01);
}

#[test]
fn a_bouncer_stays_in_its_room_even_by_the_corners() {
    let mut field = Field::new();
    let walls = Walls::from_fn(6, 6, 32.0, |column, row| column % 5 == 0 || row % 5 == 0).unwrap();
    field.world.set_walls(walls.with_origin([-96.0; 2]).unwrap().with_open_outside(true));
    for (radius, speed) in [(0.0, 240.0), (0.0, 9000.0), (4.0, 240.0), (4.0, 9000.0)] {
        let ball = Projectile::new(speed, 1.0).radius(radius).bounces(u32::MAX).lifetime(9.0).layers(ENEMIES);
        let ball = field.world.projectiles_mut().define(ball).unwrap();
        let shots = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 0.37]].map(|way| Shot::new(ORIGIN, way));
        field.world.projectiles_mut().launch_many(ball, shots).unwrap();
    }
    for _ in 0..300 {
        field.run(1);
        for ball in field.world.projectiles().iter() {
            let room = 64.01 - field.world.projectiles().definition(ball.kind).unwrap().radius;
            assert!(ball.position.iter().all(|part| part.abs() <= room), "{ball:?}");
        }
    }
    assert_eq!(field.world.projectiles().len(), 20);
}

#[test]
fn in_a_full_pool_a_weapons_shot_ends_the_oldest_that_would_have_expired() {
    let mut field = Field::new();
    field.world.projectiles_mut().set_cap(3).unwrap();
    let stray = Projectile::new(100.0, 1.0).layers(ENEMIES);
    let lasting = field.launch(stray.clone().orbit(20.0).lifetime(f32::INFINITY), NO_ONE);
    let [oldest, newer] = [(); 2].map(|()| field.launch(stray.clone(), NO_ONE));
    let [foe] = field.enemies([[0.0, 100.0]]);
    field.arm(Weapon::launching(9.0, aim(), Projectile::new(600.0, 1.0)));
    let (_, ending) = field.watch(1, Events::endings)[0];
    assert_eq!((ending.projectile, ending.cause), (oldest, End::Expired));
    assert_eq!((field.world.projectiles().len(), field.world.projectiles().refused()), (3, 0));
    assert_eq!(field.victims(20), [foe]);
    assert!([lasting, newer].iter().all(|&kept| field.world.projectiles().get(kept).is_some()));
}

#[test]
fn weapons_and_rehits_keep_their_rate_when_that_is_faster_than_the_steps() {
    for (period, expected) in [(0.025, 400.0), (0.01, 1000.0), (0.004, 2500.0)] {
        let mut field = Field::new();
        field.enemies([ORIGIN]);
        field.arm(Weapon::striking(period, aim(), 0.0));
        field.launch(Projectile::new(0.0, 0.0).pierce(u32::MAX).rehit(period).lifetime(20.0), NO_ONE);
        let hits = field.run(600);
        let strikes = hits.iter().filter(|hit| matches!(hit.source, Source::Strike(_))).count();
        [strikes, hits.len() - strikes].into_iter().for_each(|count| assert_near(count as f32, expected, 5.0));
    }
}

#[test]
fn weapons_that_were_armed_together_look_again_on_different_steps() {
    let mut field = Field::new();
    let archers = field.world.agent(field.hero).unwrap().kind;
    (1..300).for_each(|_| _ = field.world.spawn(archers, ORIGIN).unwrap());
    let bow = field.world.add_weapon(Weapon::striking(9.0, Aim::within(100.0, ENEMIES), 0.0)).unwrap();
    field.world.set_weapons(archers, &[bow]).unwrap();
    field.run(10);
    field.enemies([[50.0, 0.0]]);
    let attacks = [(); 3].map(|()| field.run(1).len());
    assert!(attacks.iter().sum::<usize>() == 300 && attacks.iter().all(|&count| count > 70), "{attacks:?}");
}

#[test]
fn handles_hold_while_a_large_pool_is_tidied_over_many_steps() {
    let mut field = Field::new();
    let pool = field.world.projectiles_mut();
    let kinds =
        [0.3, 0.9].map(|seconds| pool.define(Projectile::new(60.0, 1.0).lifetime(seconds).layers(ENEMIES)).unwrap());
    let mut flying = Vec::new();
    for step in 0..150 {
        for number in 0..400 {
            let (sort, data) = (usize::from(number % 3 > 0), step * 400 + number);
            let handle = field.world.projectiles_mut().launch(kinds[sort], Shot::default().data(data)).unwrap();
            flying.push((handle, data, step + [18, 54][sort]));
        }
        field.run(1);
        let pool = field.world.projectiles();
        assert!(flying.iter().step_by(7).all(|&(handle, data, end)| {
            pool.get(handle).map(|flight| flight.data) == (end > step + 1).then_some(data)
        }));
        flying.retain(|&(.., end)| end > step + 1);
        assert!(pool.iter().map(|flight| flight.handle).eq(flying.iter().map(|&(handle, ..)| handle)), "step {step}");
        if step % 10 == 0 {
            let loaded = throng::World::load(&field.world.save()).unwrap();
            assert_eq!(loaded.hash(), field.world.hash());
            field.world = loaded;
        }
    }
}
