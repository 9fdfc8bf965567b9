//! Bullets that come from patterns: what curved flight costs, and what acting on all of them does.

use crate::kit::{Benchmark, Report, cpu_seconds, grouped, medians, time};
use throng::combat::{Aim, Maneuver, Pattern, Projectile, ProjectileFilter, Vitals, Weapon};
use throng::exec::Serial;
use throng::{Handle, Kind, Layers, Shape, Snapshot, Steering, World};

pub const BENCHMARKS: &[Benchmark] = &[("flight", flight), ("selections", selections)];

const PLAYERS: Layers = Layers(1);
const TURRETS: Layers = Layers(2);
/// A bullet's life, which is also longer than the pool takes to tidy itself.
const STEPS: u32 = 240;

fn bullet() -> Projectile {
    Projectile::new(90.0, 1.0).radius(3.0).lifetime(4.0)
}

/// The air is full.
fn hell(bullet: Projectile) -> World {
    let build = || {
        let mut world = World::default();
        let player = Kind::default().radius(4.0).speed(200.0).layers(PLAYERS).steering(Steering::Wander(300.0));
        let player = world.add_kind(player)?;
        world.set_vitals(player, Vitals::new(1e7))?;
        world.spawn_in(player, 4, Shape::circle([0.0; 2], 300.0))?;
        let turret = world.add_kind(Kind::default().radius(12.0).layers(TURRETS).steering(Steering::Wander(100.0)))?;
        let spiral = Pattern::circle(13).turn(0.17).wait(0.1003).endless(true);
        let spiral = world.add_weapon(Weapon::launching(0.0, Aim::within(3000.0, PLAYERS), bullet).pattern(spiral))?;
        world.set_weapons(turret, &[spiral])?;
        world.spawn_in(turret, 200, Shape::ring([0.0; 2], 300.0, 900.0))?;
        Ok::<_, throng::Error>(world)
    };
    let mut world = build().expect("valid definitions");
    step_seconds(&mut world);
    world
}

fn step_seconds(world: &mut World) -> f64 {
    cpu_seconds(|| (0..STEPS).for_each(|_| world.step(&Serial))) / f64::from(STEPS)
}

fn flight(report: &mut Report) {
    let later = |seconds| Maneuver::default().after(seconds);
    let flights = [
        ("Straight", bullet()),
        ("Turning", bullet().turn(0.6)),
        ("Turning and accelerating", bullet().turn(0.6).acceleration(20.0)),
        ("Weaving", bullet().weave(12.0)),
        ("Turning one way and then the other", bullet().turn(0.6).maneuvers([later(2.0).turn(-0.6)])),
    ];
    let mut worlds = flights.each_ref().map(|(_, bullet)| hell(bullet.clone()));
    let mut steps = worlds.each_mut().map(|world| move || step_seconds(world));
    let times = medians(9, steps.each_mut().map(|step| step as _));
    let rows = flights.iter().zip(&worlds).zip(times);
    let row = |(((name, _), world), seconds): ((&(&str, _), &World), f64)| {
        [name.to_string(), grouped(world.projectiles().len()), time(seconds)]
    };
    report.table(["flight", "bullets", "a step"], rows.map(row));
    for ((name, _), seconds) in flights.iter().zip(times).skip(1) {
        report.at_most(&format!("{name}, over straight"), seconds / times[0], 1.5);
    }
}

fn selections(report: &mut Report) {
    let (mut world, mut full) = (hell(bullet()), Snapshot::default());
    world.snapshot(&mut full);
    let theirs = ProjectileFilter::hitting(PLAYERS);
    let on_screen = theirs.shape(Shape::circle([0.0; 2], 2000.0));
    let clear = |world: &mut World, filter| world.projectiles_mut().clear(filter);
    let reflect = |world: &mut World, filter| {
        world.projectiles_mut().reflect(filter, Handle::NONE, TURRETS).expect("there is a layer")
    };
    type Call<'a> = &'a dyn Fn(&mut World) -> usize;
    let calls: [(&str, Call); 4] = [
        ("Clearing by layer", &|world| clear(world, &theirs)),
        ("Clearing by layer and circle", &|world| clear(world, &on_screen)),
        ("Reflecting by layer", &|world| reflect(world, &theirs)),
        ("Reflecting by layer and circle", &|world| reflect(world, &on_screen)),
    ];
    let mut timers = calls.map(|(_, call)| {
        let (mut world, full) = (World::default(), &full);
        move || {
            world.restore(full);
            world.step(&Serial);
            let all = world.projectiles().len();
            cpu_seconds(|| assert!(call(&mut world) == all && all >= 100_000))
        }
    });
    let [first, second, third, fourth] = &mut timers;
    let [step, times @ ..] = medians(15, [&mut || step_seconds(&mut world), first, second, third, fourth]);
    let rows = calls.iter().zip(times).map(|((name, _), seconds)| [name.to_string(), time(seconds)]);
    let all = format!("all of {} straight bullets", grouped(world.projectiles().len()));
    report.table([&all, "takes"], [["A step".into(), time(step)]].into_iter().chain(rows));
    for ((name, _), seconds) in calls.iter().zip(times) {
        report.at_most(&format!("{name}, over a step"), seconds / step, 1.0);
    }
}
