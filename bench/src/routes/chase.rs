//! Whether those near a running hero head the right way, on a map whose whole search takes over a second of steps.

use super::{SIDE, TILE, walls_of};
use crate::frames::{Dice, Town, distance};
use crate::kit::{Report, cpu_seconds, grouped, time};
use throng::exec::Serial;
use throng::nav::{FieldOptions, FlowField};
use throng::{Error, Kind, Layers, Steering, World};

const CHASERS: usize = 20_000;
const NEAR: f32 = 30.0 * TILE;
const LOOKS: usize = 20;
const STEPS_TO_A_LOOK: usize = 47;

/// How many were looked at, how many of those headed over a right angle wrong, and the mean step.
fn chase(town: &Town, by_field: bool) -> Result<(usize, usize, f64), Error> {
    let (mut world, mut dice, walls) = (World::default(), Dice::new(3), walls_of(town));
    world.set_walls(walls.clone());
    let far = Steering::route(town.middle().map(|middle| 1.5 * middle));
    let runner = world.add_kind(Kind::default().speed(10.0 * TILE).collides(Layers::NONE).steering(far))?;
    let hero = world.spawn(runner, town.middle())?;
    let field = by_field.then(|| world.add_field(&[hero.into()], FieldOptions::default())).transpose()?;
    let kind = world.add_kind(Kind::default().steering(field.map_or(Steering::route(hero), Steering::Field)))?;
    for _ in 0..CHASERS {
        world.spawn(kind, town.free_point(&mut dice, 0.0, 300.0 * TILE))?;
    }
    let (mut near, mut misled, mut seconds) = (0, 0, 0.0);
    for _ in 0..LOOKS {
        seconds += cpu_seconds(|| (0..STEPS_TO_A_LOOK).for_each(|_| world.step(&Serial)));
        let goal = world.position(hero).expect("nothing kills him");
        let truth = FlowField::new(&walls, &[goal])?;
        for agent in world.agents().filter(|agent| agent.kind == kind && distance(agent.position, goal) < NEAR) {
            let Some([x, y]) = truth.direction(agent.position) else { continue };
            (near, misled) = (near + 1, misled + usize::from(x * agent.velocity[0] + y * agent.velocity[1] < 0.0));
        }
    }
    Ok((near, misled, seconds / (LOOKS * STEPS_TO_A_LOOK) as f64))
}

pub fn run(report: &mut Report) {
    let town = Town::new(SIDE);
    let results = [("`Steering::Field`", true), ("`Steering::Route`", false)].map(|(name, by_field)| {
        let (near, misled, step) = chase(&town, by_field).expect("a valid scene");
        (name, near, 100.0 * misled as f64 / near as f64, step)
    });
    let rows =
        results.map(|(name, near, share, step)| [name.into(), grouped(near), format!("{share:.2}%"), time(step)]);
    report.table(["20,000 chase by", "looked at within 30 tiles", "over a right angle wrong", "mean step"], rows);
    for (name, _, share, _) in results {
        report.require(&format!("By {name}, under 2% are wrong"), share < 2.0);
    }
}
