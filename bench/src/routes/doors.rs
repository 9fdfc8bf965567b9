//! A crowd at a door four bodies wide, with and without another 14 tiles on.

use super::TILE;
use crate::kit::Report;
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{Error, Kind, Order, Shape, World};

fn seconds_to_get_out(doors: &[u32]) -> Result<f64, Error> {
    let mut world = World::default();
    let is_door = |row: u32| doors.iter().any(|&door| (door..door + 2).contains(&row));
    world.set_walls(Walls::from_fn(110, 60, TILE, |column, row| column == 40 && !is_door(row))?);
    let kind = world.add_kind(Kind::default())?;
    world.spawn_in(kind, 1000, Shape::rect([14.0 * TILE, 12.0 * TILE], [38.0 * TILE, 27.0 * TILE]))?;
    world.order(kind, &Order::move_to([90.0 * TILE, 21.0 * TILE]))?;
    while world.steps() < 20_000 && world.agents().any(|agent| agent.position[0] < 41.0 * TILE) {
        world.step(&Serial);
    }
    Ok(world.steps() as f64 / 60.0)
}

pub fn run(report: &mut Report) {
    let [one, two] = [&[20][..], &[20, 34]].map(|doors| seconds_to_get_out(doors).expect("a valid scene"));
    let rows = [("One door", one), ("Two", two)].map(|(name, seconds)| [name.into(), format!("{seconds:.1} s")]);
    report.table(["1,000 who are all nearer the first door", "game time until all are out"], rows);
    report.at_most("Two doors over one", two / one, 0.7);
}
