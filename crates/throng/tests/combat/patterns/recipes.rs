//! The cookbook's patterns, read from the page and held to positions that are worked out by formula.

use crate::field::{ENEMIES, PLAYER};
use libm::{cos, sin};
use std::f64::consts::{FRAC_PI_2, TAU};
use throng::combat::Weapon;
use throng::exec::Serial;
use throng::{Kind, Layers, Settings, World};

/// Seconds from the first attack. No volley falls within a step after it.
const SECONDS: f64 = 2.3;
const TARGET: [f64; 2] = [0.0, 400.0];

pub(super) fn recipes() -> impl Iterator<Item = (&'static str, &'static str)> {
    let page = include_str!("../../../../../docs/cookbook.md").split("## Bullet patterns").nth(1).unwrap();
    page.split("### ")
        .skip(1)
        .filter_map(|recipe| Some((recipe.lines().next()?, recipe.split("```toml").nth(1)?.split("```").next()?)))
}

/// A shooter at the origin, just after its first attack.
pub(super) fn world_of(title: &str, rate: u32) -> World {
    let weapon: Weapon = toml::from_str(recipes().find(|recipe| recipe.0 == title).unwrap().1).unwrap();
    let mut world = World::new(Settings::default().step_seconds(1.0 / rate as f32)).unwrap();
    let [boss, player] = [ENEMIES, PLAYER].map(|layers| Kind::default().layers(layers).collides(Layers::NONE));
    let [boss, player] = [boss, player].map(|kind| world.add_kind(kind).unwrap());
    let weapon = world.add_weapon(weapon).unwrap();
    world.set_weapons(boss, &[weapon]).unwrap();
    world.spawn(boss, [0.0; 2]).unwrap();
    world.spawn(player, TARGET.map(|part| part as f32)).unwrap();
    world.step(&Serial);
    world
}

pub(super) fn play(world: &mut World) {
    (0..(SECONDS / f64::from(world.settings().step_seconds)).round() as u32).for_each(|_| world.step(&Serial));
}

fn played(title: &str, rate: u32) -> Vec<[f64; 2]> {
    let mut world = world_of(title, rate);
    play(&mut world);
    let flown = world.projectiles().iter().filter(|flight| flight.age > 1e-3);
    flown.map(|flight| flight.position.map(f64::from)).collect()
}

fn polar(angle: f64, distance: f64) -> [f64; 2] {
    [distance * cos(angle), distance * sin(angle)]
}

fn plus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

/// `place` is given each volley's number, each shot's, and their age.
fn volleys(wait: f64, most: u32, shots: u32, place: impl Fn(f64, f64, f64) -> [f64; 2]) -> Vec<[f64; 2]> {
    let ages = (0..most).map(|volley| (f64::from(volley), SECONDS - wait * f64::from(volley)));
    let all = ages.take_while(|&(_, age)| age > 1e-3).flat_map(|volley| (0..shots).map(move |shot| (volley, shot)));
    all.map(|((volley, age), shot)| place(volley, shot.into(), age)).collect()
}

#[track_caller]
fn assert_at(title: &str, rate: u32, tolerance: f64, expected: &[[f64; 2]]) {
    let mut found = played(title, rate);
    assert_eq!(found.len(), expected.len(), "{title} at {rate} Hz");
    for point in expected {
        let miss = |other: &[f64; 2]| libm::hypot(other[0] - point[0], other[1] - point[1]);
        let nearest = (0..found.len()).min_by(|&a, &b| miss(&found[a]).total_cmp(&miss(&found[b]))).unwrap();
        let nearest = found.swap_remove(nearest);
        assert!(miss(&nearest) <= tolerance, "{title} at {rate} Hz: {nearest:?} is the nearest to {point:?}");
    }
}

/// Straight flight is exact, at any rate.
#[track_caller]
fn assert_straight(title: &str, expected: &[[f64; 2]]) {
    [10, 60].into_iter().for_each(|rate| assert_at(title, rate, 0.05, expected));
}

#[test]
fn each_recipe_is_under_twenty_lines() {
    assert_eq!(recipes().count(), 15);
    recipes().for_each(|(title, text)| assert!(text.trim().lines().count() < 20, "{title}"));
}

#[test]
fn rings() {
    assert_straight("Rings", &volleys(0.5, 99, 24, |_, shot, age| polar(TAU * shot / 24.0, 100.0 * age)));
}

#[test]
fn a_spiral() {
    let spiral = volleys(0.04, 99, 3, |volley, arm, age| polar(0.15 * volley + TAU * arm / 3.0, 100.0 * age));
    assert_straight("A spiral", &spiral);
}

#[test]
fn crossing_spirals() {
    let spiral = |turn: f64, speed: f64| {
        volleys(0.08, 99, 4, move |volley, arm, age| polar(turn * volley + TAU * arm / 4.0, speed * age))
    };
    assert_straight("Crossing spirals", &[spiral(0.12, 100.0), spiral(-0.12, 80.0)].concat());
}

#[test]
fn a_flower() {
    let flower = volleys(0.7, 3, 90, |volley, shot, age| {
        let angle = TAU * shot / 90.0;
        polar(0.52 * volley + angle, 75.0 * (1.0 + 0.3 * cos(6.0 * angle)) * age)
    });
    assert_straight("A flower", &flower);
}

#[test]
fn a_winding_spray() {
    let spray = volleys(0.04, 99, 5, |volley, arm, age| {
        let turned: f64 = (0..volley as u32).map(|before| -0.2 + 0.008 * f64::from(before)).sum();
        polar(turned + TAU * arm / 5.0, 100.0 * age)
    });
    assert_straight("A winding spray", &spray);
}

#[test]
fn walls_with_a_gap() {
    let (found, mut gaps) = (played("Walls with a gap", 60), Vec::new());
    assert_eq!(found.len(), 5 * 36);
    for wall in volleys(0.5, 99, 1, |_, _, age| [0.0, -200.0 + 150.0 * age]) {
        let has = |x: f64| found.iter().any(|at| (at[0] - x).abs() < 0.05 && (at[1] - wall[1]).abs() < 0.05);
        let missing: Vec<i32> = (-20..=20).filter(|&place| !has(f64::from(place) * 10.0)).collect();
        assert_eq!(missing, Vec::from_iter(missing[0]..missing[0] + 5));
        gaps.push(missing[0]);
    }
    gaps.dedup();
    assert!(gaps.len() >= 4, "{gaps:?}");
}

#[test]
fn aimed_bursts() {
    let fans = volleys(0.82, 99, 20, |_, shot, age| {
        polar(FRAC_PI_2 + 0.25 * (shot % 5.0 - 2.0), 100.0 * (age - 0.08 * (shot / 5.0).floor()))
    });
    assert_straight("Aimed bursts", &fans);
}

#[test]
fn a_sweep() {
    let sweep = volleys(0.04, 99, 3, |volley, shot, age| {
        polar(FRAC_PI_2 + 0.4 * sin(TAU * volley / 30.0) + 0.7 * (shot - 1.0), 100.0 * age)
    });
    assert_straight("A sweep", &sweep);
}

#[test]
fn spears() {
    let spears = volleys(1.0, 2, 72, |volley, shot, age| {
        polar(0.26 * volley + TAU * (shot / 6.0).floor() / 12.0, 70.0 * (1.0 + 0.08 * (shot % 6.0)) * age)
    });
    assert_straight("Spears", &spears);
}

#[test]
fn rain_fills_its_ranges_and_keeps_within_them() {
    let mut world = world_of("Rain", 60);
    play(&mut world);
    let drops = world.projectiles().iter().map(|drop| {
        let start = drop.position[0] - drop.direction[0] * drop.speed * drop.age;
        [start / 220.0, drop.direction[0] / libm::sinf(0.1), (drop.speed / 140.0 - 1.0) / 0.3]
    });
    let drops: Vec<_> = drops.collect();
    for part in 0..3 {
        let (least, most) =
            drops.iter().fold((0.0_f32, 0.0_f32), |(a, b), drop| (a.min(drop[part]), b.max(drop[part])));
        assert!((-1.001..-0.9).contains(&least) && (0.9..1.001).contains(&most), "{part}: {least} to {most}");
    }
}

/// A curve is flown in straight steps, which lead the true arc by half a step's turn.
#[test]
fn a_galaxy() {
    let galaxy =
        volleys(0.08, 99, 8, |_, arm, age| polar(TAU * arm / 8.0 + 0.45 * age, 2.0 * 120.0 / 0.9 * sin(0.45 * age)));
    assert_at("A galaxy", 60, 2.0, &galaxy);
    assert_at("A galaxy", 240, 0.5, &galaxy);
}

#[test]
fn braids() {
    let braids = volleys(0.04, 99, 6, |_, shot, age| {
        let (angle, side) = (TAU * (shot % 3.0) / 3.0, if shot < 3.0 { 20.0 } else { -20.0 });
        plus(polar(angle, 100.0 * age), polar(angle + FRAC_PI_2, side * sin(TAU * age / 1.2)))
    });
    assert_straight("Braids", &braids);
}

#[test]
fn stop_aim_and_dart() {
    let darts = volleys(0.1, 8, 16, |_, shot, age| {
        let stop = polar(TAU * shot / 16.0, 120.0);
        plus(stop, polar(libm::atan2(TARGET[1] - stop[1], TARGET[0] - stop[0]), 120.0 * (age - 1.5)))
    });
    assert_at("Stop, aim and dart", 240, 1.1, &darts);
}

#[test]
fn fireworks() {
    let sparks = volleys(0.25, 3, 80, |_, shot, age| {
        let shell = TAU * (shot / 16.0).floor() / 5.0;
        plus(polar(shell, 150.0), polar(shell + TAU * (shot % 16.0) / 16.0, 50.0 * (age - 1.0)))
    });
    assert_straight("Fireworks", &sparks);
}

#[test]
fn every_recipe_saved_in_mid_volley_resumes_to_the_bit() {
    for (title, _) in recipes() {
        let (mut world, mut snapshot) = (world_of(title, 60), throng::Snapshot::default());
        (0..66).for_each(|_| world.step(&Serial));
        let (mut loaded, mut restored) = (World::load(&world.save()).unwrap(), World::default());
        world.snapshot(&mut snapshot);
        restored.restore(&snapshot);
        for step in 0..60 {
            assert_eq!([loaded.hash(), restored.hash()], [world.hash(); 2], "{title}, {step} steps on");
            [&mut world, &mut loaded, &mut restored].into_iter().for_each(|world| world.step(&Serial));
        }
        assert!(world.projectiles().len() + world.areas().len() > 0, "{title}");
    }
}
