use throng::exec::Serial;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, OrderId, World};

pub(crate) const TILE: f32 = 32.0;

pub(crate) fn at(column: u32, row: u32) -> [f32; 2] {
    [column, row].map(|tiles| (tiles as f32 + 0.5) * TILE)
}

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

pub(crate) fn world_of(columns: u32, rows: u32, is_solid: impl FnMut(u32, u32) -> bool) -> World {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(columns, rows, TILE, is_solid).unwrap());
    world
}

/// Boxes of up to `largest` tiles a side, which cover about `share` of the map.
pub(crate) fn town(side: u32, largest: u32, share: f32, random: &mut Random) -> Walls {
    let (mut solid, mut covered) = (vec![false; (side * side) as usize], 0);
    while (covered as f32) < share * (side * side) as f32 {
        let ([left, top], [width, height]) =
            ([0; 2].map(|_| random.below(side)), [0; 2].map(|_| 1 + random.below(largest)));
        for row in top..side.min(top + height) {
            solid[(row * side + left) as usize..(row * side + side.min(left + width)) as usize].fill(true);
        }
        covered += width * height;
    }
    Walls::from_fn(side, side, TILE, |column, row| solid[(row * side + column) as usize]).unwrap()
}

pub(crate) fn free_point(walls: &Walls, radius: f32, random: &mut Random) -> [f32; 2] {
    let mut points = std::iter::repeat_with(|| at(random.below(walls.columns()), random.below(walls.rows())));
    points.find(|&point| walls.fits(point, radius)).unwrap()
}

/// In rows of `files`, a little apart, from `corner` on.
pub(crate) fn squad(world: &mut World, kind: Kind, corner: [f32; 2], files: u32, count: u32) -> Vec<Handle> {
    let (step, kind) = (2.2 * kind.radius, world.add_kind(kind).unwrap());
    let point = |place: u32| [corner[0] + (place % files) as f32 * step, corner[1] + (place / files) as f32 * step];
    (0..count).map(|place| world.spawn(kind, point(place)).unwrap()).collect()
}

pub(crate) fn run(world: &mut World, seconds: f32) {
    (0..(seconds * 60.0) as u32).for_each(|_| world.step(&Serial));
}

/// The seconds until `is_done`, which must be within `limit`.
#[track_caller]
pub(crate) fn run_until(world: &mut World, limit: f32, mut is_done: impl FnMut(&mut World) -> bool) -> f32 {
    for step in 1..=(limit * 60.0) as u32 {
        world.step(&Serial);
        if is_done(world) {
            return step as f32 / 60.0;
        }
    }
    panic!("not done in {limit} s");
}

/// How many carried it out.
#[track_caller]
pub(crate) fn finish(world: &mut World, order: OrderId, limit: f32) -> u32 {
    let report = |world: &World| world.events().finished_orders().iter().find(|it| it.order == order).copied();
    run_until(world, limit, |world| report(world).is_some());
    report(world).unwrap().agents
}
