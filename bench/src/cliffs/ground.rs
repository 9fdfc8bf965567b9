//! Free ground that is far off or scarce, and fields that have come and gone.

use super::{Cliff, crowd, mean_step};
use crate::kit::cpu_seconds;
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Error, Kind, KindId, Selection, Shape, World};

const TILE: f32 = 32.0;

pub(super) fn cliffs() -> Result<Vec<Cliff>, Error> {
    let mut random = Random::new(1);
    let points: Vec<_> = (0..1000).map(|_| random.in_circle([256.0 * TILE; 2], 40.0 * TILE)).collect();
    let thin_walls = map(512, |column, row| column % 4 == 0 && row % 4 == 0)?;
    let thick_rock = map(512, |column, row| column.min(row) < 8)?;
    let spawn_each = |world: &mut World| spawning(world, |world| world.spawn_many(KindId(0), &points).map(drop));

    let room = || map(4096, |column, row| (3000..3021).contains(&column) && (900..921).contains(&row));
    let [mut aimed, mut blind] = [room()?, room()?];
    let spawn_in = |world: &mut World, [min, max]: [[f32; 2]; 2]| {
        let area = Shape::rect(min.map(|tile| tile * TILE), max.map(|tile| tile * TILE));
        spawning(world, |world| world.spawn_in(KindId(0), 1000, area).map(drop))
    };
    Ok(vec![
        Cliff::between("1,000 spawns in thick rock, and not in thin walls", 2.0, [thin_walls, thick_rock], spawn_each),
        Cliff::measure(
            "1,000 spawns over a 4096² map with one room, and not in the room",
            2.0,
            &mut || spawn_in(&mut aimed, [[3000.0, 900.0], [3021.0, 921.0]]),
            &mut || spawn_in(&mut blind, [[0.0; 2], [4096.0; 2]]),
        ),
        Cliff::between(
            "A step after 100,000 fields have come and gone",
            2.0,
            [orders(0)?, orders(100_000)?],
            mean_step,
        ),
    ])
}

fn map(side: u32, is_free: impl Fn(u32, u32) -> bool) -> Result<World, Error> {
    let mut world = World::default();
    world.add_kind(Kind::default())?;
    world.set_walls(Walls::from_fn(side, side, TILE, |column, row| !is_free(column, row))?);
    Ok(world)
}

fn spawning(world: &mut World, spawn: impl Fn(&mut World) -> Result<(), Error>) -> f64 {
    world.despawn(Selection::all());
    cpu_seconds(|| spawn(world).expect("free ground"))
}

fn orders(count: usize) -> Result<World, Error> {
    let (mut world, _) = crowd(Kind::default(), 100)?;
    world.set_walls(Walls::from_fn(4, 4, TILE, |_, _| false)?.with_open_outside(true));
    for _ in 0..count {
        let field = world.add_field(&[[8.0, 8.0].into()], FieldOptions::default())?;
        world.remove_field(field);
    }
    Ok(world)
}
