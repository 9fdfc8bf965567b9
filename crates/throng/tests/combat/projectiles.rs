use crate::field::{ENEMIES, Field, ORIGIN, assert_near, distance};
use throng::combat::{Damage, Effect, End, Projectile, Shot, Source};
use throng::{Events, Handle, Steering};

const NO_ONE: Handle = Handle::NONE;

#[test]
fn a_fast_bolt_hits_in_order_along_its_path_until_its_pierce_runs_out() {
    let mut field = Field::new();
    let [far, near, _beyond, middle] = field.enemies([[500.0, 0.0], [100.0, 5.0], [700.0, 0.0], [300.0, -5.0]]);
    field.launch(Projectile::new(60_000.0, 8.0).pierce(2).falloff(0.5), NO_ONE);
    let hits: Vec<_> = field.run(3).iter().map(|hit| (hit.victim, hit.attacker, hit.damage)).collect();
    assert_eq!(hits, [(near, field.hero, 8.0), (middle, field.hero, 4.0), (far, field.hero, 2.0)]);
    assert!(field.world.projectiles().is_empty());
}

#[test]
fn of_agents_on_one_spot_the_earliest_spawned_is_hit() {
    let mut field = Field::new();
    let [gone, first] = field.enemies([[50.0, 0.0]; 2]);
    field.world.despawn(gone);
    field.enemies([[50.0, 0.0]; 40]);
    field.launch(Projectile::new(600.0, 1.0), NO_ONE);
    assert_eq!(field.victims(10), [first]);
}

#[test]
fn a_piercing_bolt_that_knocks_its_victim_along_its_path_hits_once() {
    let mut field = Field::new();
    let [victim] = field.enemies([[50.0, 0.0]]);
    field.launch(Projectile::new(120.0, Damage::new(1.0).effect(Effect::knockback(60.0))).pierce(u32::MAX), NO_ONE);
    assert_eq!(field.victims(170), [victim]);
    assert_near(field.position(victim)[0], 110.0, 0.01);
}

#[test]
fn a_victim_is_hit_again_when_its_own_cooldown_ends() {
    let mut field = Field::new();
    field.enemies([ORIGIN]);
    field.launch(Projectile::new(0.0, 1.0).pierce(u32::MAX).rehit(0.5), NO_ONE);
    let mut steps = field.steps_of_hits(10);
    field.enemies([ORIGIN]);
    steps.extend(field.steps_of_hits(60).iter().map(|step| step + 10));
    assert_eq!(steps, [1, 11, 31, 41, 61]);
}

#[test]
fn memories_outlast_the_tidying_of_their_buffer() {
    let mut field = Field::new();
    field.enemies::<300>(std::array::from_fn(|place| [20.0 + place as f32, 0.0]));
    (0..40)
        .for_each(|bolt| _ = field.launch(Projectile::new(200.0 + 10.0 * bolt as f32, 0.0).pierce(u32::MAX), NO_ONE));
    assert_eq!(field.run(180).len(), 300 * 40);
}

#[test]
fn a_wall_stops_a_bolt_and_shelters_those_behind_it() {
    let mut field = Field::walled();
    let [before, behind] = field.enemies([[50.0, 0.0], [150.0, 0.0]]);
    let slug = Projectile::new(30_000.0, 1.0).pierce(9);
    field.launch(slug.clone(), NO_ONE);
    assert_eq!(field.victims(1), [before]);
    let ending = field.world.events().endings()[0];
    assert_eq!(ending.cause, End::Wall);
    assert_near(ending.position[0], 94.0, 0.01);
    field.launch(slug.passes_walls(true), NO_ONE);
    assert_eq!(field.victims(1), [before, behind]);
}

#[test]
fn a_bounce_keeps_the_rest_of_the_step_and_counts_down() {
    let mut field = Field::walled();
    let [behind_the_hero] = field.enemies([[-40.0, 0.0]]);
    let bolt = field.launch(Projectile::new(18_000.0, 1.0).bounces(1).pierce(1), NO_ONE);
    assert_eq!(field.victims(1), [behind_the_hero]);
    let flight = field.world.projectiles().get(bolt).unwrap();
    assert_near(flight.position[0], 94.0 - 206.0, 0.05);
    assert_eq!((flight.direction, flight.bounces), ([-1.0, 0.0], 0));
    assert_eq!(field.watch(3, Events::endings)[0].1.cause, End::Wall);
}

#[test]
fn an_endless_bouncer_inside_a_wall_neither_hangs_nor_panics() {
    let mut field = Field::walled();
    let kind = field.world.projectiles_mut().define(Projectile::new(1e6, 1.0).bounces(u32::MAX).lifetime(0.5)).unwrap();
    field.world.projectiles_mut().launch(kind, Shot::new([110.0, 0.0], [1.0, 0.3])).unwrap();
    assert_eq!(field.watch(40, Events::endings).len(), 1);
}

#[test]
fn a_missile_turns_no_faster_than_its_rate_and_finds_another_target_when_its_own_dies() {
    let mut field = Field::new();
    let [first, second] = field.enemies([[0.0, 150.0], [0.0, -120.0]]);
    let missile = field.launch(Projectile::new(120.0, 1.0).homing(6.0).lifetime(9.0).layers(ENEMIES), first);
    field.run(1);
    assert_near(field.world.projectiles().get(missile).unwrap().direction[1], libm::sinf(0.1), 1e-5);
    field.run(9);
    field.world.despawn(first);
    assert_eq!(field.victims(200), [second]);
}

#[test]
fn a_missile_with_no_one_to_chase_flies_on_until_someone_comes() {
    let mut field = Field::new();
    let missile = field.launch(Projectile::new(60.0, 1.0).homing(9.0).lifetime(9.0), NO_ONE);
    field.run(60);
    assert_near(field.world.projectiles().get(missile).unwrap().position[0], 60.0, 0.01);
    let late = field.enemies([[60.0, 100.0]]);
    assert_eq!(field.victims(200), late);
}

#[test]
fn acceleration_stops_at_its_bounds_and_gravity_bends() {
    let mut field = Field::new();
    let bolt = Projectile::new(100.0, 1.0);
    let kinds = [
        bolt.clone().acceleration(200.0).max_speed(250.0),
        bolt.clone().acceleration(-200.0),
        bolt.gravity([0.0, 100.0]),
    ];
    let handles = kinds.map(|projectile| field.launch(projectile, NO_ONE));
    field.run(60);
    let [faster, stopped, falling] = handles.map(|handle| field.world.projectiles().get(handle).unwrap());
    assert_eq!((faster.speed, stopped.speed, stopped.direction), (250.0, 0.0, [1.0, 0.0]));
    assert!(distance(falling.position, [100.0, 50.0]) < 1.0, "{falling:?}");
}

#[test]
fn an_orbit_follows_its_owner_and_does_not_long_outlive_it() {
    let mut field = Field::new();
    field.world.steer(field.hero, Steering::Velocity([100.0, 30.0])).unwrap();
    let book = Projectile::new(50.0 * std::f32::consts::FRAC_PI_2, 1.0).lifetime(f32::INFINITY);
    let books = [50.0, -50.0].map(|orbit| field.launch(book.clone().orbit(orbit), NO_ONE));
    field.run(60);
    let [x, y] = field.position(field.hero);
    for (book, side) in books.into_iter().zip([50.0, -50.0]) {
        assert!(distance(field.world.projectiles().get(book).unwrap().position, [x, y + side]) < 0.01);
    }
    field.world.despawn(field.hero);
    field.run(62);
    assert!(field.world.projectiles().is_empty());
}

#[test]
fn a_bolt_whose_owner_has_died_still_hits_and_is_credited() {
    let mut field = Field::new();
    field.enemies([[100.0, 0.0]]);
    field.launch(Projectile::new(300.0, 1.0), NO_ONE);
    field.launch(Projectile::new(10.0, 1.0).returns_after(0.1).lifetime(f32::INFINITY), NO_ONE);
    field.world.despawn(field.hero);
    assert_eq!(field.run(80).iter().map(|hit| hit.attacker).collect::<Vec<_>>(), [field.hero]);
    assert!(field.world.projectiles().is_empty());
}

#[test]
fn splash_hits_the_others_about_a_victim_or_about_the_end_of_its_time() {
    let mut field = Field::new();
    let [struck, beside, _far] = field.enemies([[100.0, 0.0], [90.0, 35.0], [90.0, 60.0]]);
    let shell = Projectile::new(600.0, 10.0).splash(30.0).splash_power(0.5);
    field.launch(shell.clone(), NO_ONE);
    let hits = field.run(20);
    assert_eq!(hits.iter().map(|hit| (hit.victim, hit.damage)).collect::<Vec<_>>(), [(struck, 10.0), (beside, 5.0)]);
    assert!(matches!(hits[1].source, Source::Splash(_)) && hits[1].direction[1] > 0.99);
    field.launch(shell.lifetime(7.0 / 60.0), NO_ONE);
    assert_eq!(field.victims(20), [struck]);
}

#[test]
fn handles_follow_projectiles_through_edits_and_the_ends_of_others() {
    let mut field = Field::new();
    let [above] = field.enemies([[10.0, 100.0]]);
    let bolts: Vec<_> = (0..50).map(|_| field.launch(Projectile::new(600.0, 2.0), NO_ONE)).collect();
    assert_eq!(field.world.projectiles_mut().remove_where(|flight| flight.handle != bolts[30]), 49);
    field.run(1);
    let projectiles = field.world.projectiles_mut();
    assert_eq!(projectiles.edit(bolts[29], |_| {}), Ok(false));
    assert!(projectiles.edit(bolts[30], |flight| flight.speed = f32::NAN).is_err());
    let turn_up =
        |flight: &mut throng::combat::Flight| (flight.direction, flight.power, flight.data) = ([0.0, 5.0], 3.0, 77);
    assert_eq!(projectiles.edit(bolts[30], turn_up), Ok(true));
    let hit = field.run(20)[0];
    assert_eq!((hit.victim, hit.damage, hit.data), (above, 6.0, 77));
    assert!(!field.world.projectiles_mut().remove(bolts[30]));
}

#[test]
fn a_bolt_ends_on_the_step_of_its_lifetime_or_at_the_edge_of_the_world() {
    let mut field = Field::new();
    field.launch(Projectile::new(1.0, 1.0).lifetime(0.5), NO_ONE);
    field.launch(Projectile::new(1e9, 1.0).lifetime(f32::INFINITY), NO_ONE);
    let endings = field.watch(70, Events::endings);
    assert_eq!((endings[0].0, endings[0].1.cause, endings.len()), (30, End::Expired, 2));
}
