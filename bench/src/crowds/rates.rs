//! One behaviour at any step rate, scale and stride.

use super::ours::Ours;
use super::play::play;
use super::scenes::{Scene, door};
use crate::hordes::step_seconds;
use crate::kit::Report;
use crate::quality::Quality;
use throng::{Error, Kind, Settings, Shape, Steering, World};

const HERTZ: [f32; 4] = [10.0, 30.0, 60.0, 120.0];
/// World units to a pixel.
const SCALES: [(&str, f32); 2] = [("pixels", 1.0), ("metres", 0.05)];
/// Steps a second, and the stride in radii.
const STRIDES: [(f32, f32); 6] = [(10.0, 0.5), (10.0, 1.25), (10.0, 3.0), (10.0, 4.0), (60.0, 0.5), (60.0, 4.0)];
const RADIUS: f32 = 0.4;
/// The fence is a ring of this radius round the goal, of posts that touch.
const FENCE: f32 = 4.0;
const POSTS: u32 = 32;

pub fn run(report: &mut Report) {
    doors(report);
    strides(report);
}

fn doors(report: &mut Report) {
    let time = |hertz, scale| {
        let scene = Scene { hertz, ..door(8.0) };
        let outcome = play(&scene, &mut Ours::scaled(&scene, scale), 120.0);
        if outcome.left == 0 { f64::from(outcome.seconds) } else { f64::INFINITY }
    };
    let times = SCALES.map(|(_, scale)| HERTZ.map(|hertz| time(hertz, scale)));
    let rows = SCALES.iter().zip(times).map(|(&(unit, _), times)| {
        let [a, b, c, d] = times.map(|seconds| format!("{seconds:.1} s"));
        [format!("in {unit}"), a, b, c, d]
    });
    report.table(["200 through a door", "10 Hz", "30 Hz", "60 Hz", "120 Hz"], rows);
    let times = times.as_flattened().iter().copied();
    let (least, most) = (times.clone().fold(f64::INFINITY, f64::min), times.fold(0.0, f64::max));
    report.at_most("The longest time over the shortest", most / least, 1.15);
}

fn strides(report: &mut Report) {
    let outcomes = STRIDES.map(|(hertz, stride)| {
        let [open, fenced] = [0, POSTS].map(|posts| pressed(hertz, stride, posts).expect("a sound scene"));
        (Quality::of(&open).mean_overlap, fenced.count(Shape::circle([0.0; 2], FENCE - 1.25 * RADIUS)))
    });
    let rows = STRIDES.iter().zip(outcomes).map(|(&(hertz, stride), (overlap, passed))| {
        [format!("{stride} radii, at {hertz} Hz"), format!("{:.1}%", overlap * 100.0), passed.to_string()]
    });
    report.table(["2,000 that stride", "mean overlap at rest", "through a fence of immovable discs"], rows);
    report.require("Overlap is at most 10%", outcomes.iter().all(|&(overlap, _)| overlap <= 0.1));
    report.require("Nobody passes the fence", outcomes.iter().all(|&(_, passed)| passed == 0));
}

/// A crowd that has pressed on the origin for long enough to walk 400 radii.
fn pressed(hertz: f32, stride: f32, posts: u32) -> Result<World, Error> {
    let mut world = World::new(Settings::default().step_seconds(1.0 / hertz))?;
    let post = world.add_kind(Kind::default().radius(RADIUS).mass(f32::INFINITY))?;
    for place in 0..posts {
        let (y, x) = (std::f32::consts::TAU * place as f32 / posts as f32).sin_cos();
        world.spawn(post, [FENCE * x, FENCE * y])?;
    }
    let walker = Kind::default().radius(RADIUS).speed(stride * RADIUS * hertz).steering(Steering::seek([0.0; 2]));
    let walker = world.add_kind(walker)?;
    world.spawn_in(walker, 2000, Shape::ring([0.0; 2], 1.5 * FENCE, 30.0))?;
    step_seconds(&mut world, (400.0 / stride).max(2.0 * hertz) as u32);
    Ok(world)
}
