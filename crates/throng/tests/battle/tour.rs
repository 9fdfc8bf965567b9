//! The battle of `scene.rs` with every other system added: each way to steer and to be offscreen, a game's own column,
//! time slices, changing walls, queries, patterns, waves, rollback and saves. Other platforms play it, and must end on
//! the same hash.

#[path = "bullet_hell.rs"]
pub(crate) mod bullet_hell;

use super::scene;
use throng::exec::Serial;
use throng::{Error, Filter, Kind, Layers, Offscreen, Shape, SliceId, Snapshot, Steering, World};

pub(crate) const BYSTANDERS: Layers = Layers(4);
/// The column that bystanders fill on their turns.
pub(crate) const SEEN: &str = "seen";
const SIGHT: f32 = 90.0;
/// The world is rolled back, and goes through a save, once in this many steps.
const ROUND: u64 = 100;

/// The world after `steps` steps of a battle against about `enemies` enemies, on one thread.
pub(crate) fn tour(enemies: usize, steps: u64) -> Result<World, Error> {
    let (mut world, mut snapshot) = (scene::battle(enemies)?, Snapshot::default());
    let slice = add_bystanders(&mut world, 1 + enemies / 40)?;
    bullet_hell::add(&mut world, 3)?;
    while world.steps() < steps {
        match world.steps() % ROUND {
            25 => {
                world.snapshot(&mut snapshot);
                world.despawn(Filter::from(BYSTANDERS));
                scene::play(&mut world, &Serial)?;
                world.restore(&snapshot);
            }
            50 => world.set_solid(4, 4, (world.steps() / ROUND).is_multiple_of(2))?,
            75 => {
                // Each hash goes into the next, so that a difference which later heals is not missed.
                world.set_game_data(&world.hash().to_le_bytes());
                world = World::load(&world.save())?;
            }
            _ => {}
        }
        bullet_hell::defend(&mut world)?;
        scene::play(&mut world, &Serial)?;
        look_about(&mut world, slice)?;
    }
    Ok(world)
}

fn add_bystanders(world: &mut World, each: usize) -> Result<SliceId, Error> {
    let Some((hero, middle)) = world.agents().next().map(|hero| (hero.handle, hero.position)) else {
        return Err(Error::Invalid("the hero is gone".into()));
    };
    let base = Kind::default().layers(BYSTANDERS);
    let kinds = [
        base.clone().steering(Steering::seek(hero)).offscreen(Offscreen::Slow(7)).radius(3.0),
        base.clone().steering(Steering::flee(hero)).offscreen(Offscreen::Recycle),
        base.clone().steering(Steering::keep_distance(hero, 200.0)).stops_at_walls(false),
        base.clone().steering(Steering::Wander(40.0)).offscreen(Offscreen::Sleep),
        base.clone().steering(Steering::Velocity([30.0, -20.0])).offscreen(Offscreen::Despawn),
    ];
    let map = Shape::rect([0.0; 2], middle.map(|half| half * 2.0));
    for kind in kinds {
        let kind = world.add_kind(kind)?;
        world.spawn_in(kind, each, map)?;
    }
    let giant = world.add_kind(base.radius(50.0).mass(40.0).steering(Steering::seek(middle)))?;
    world.spawn_in(giant, 2, map)?;
    world.add_column(SEEN, 0.0_f32)?;
    world.add_slice(BYSTANDERS, 20)
}

/// Each bystander whose turn it is asks one question of each sort, and keeps the sum of the answers.
fn look_about(world: &mut World, slice: SliceId) -> Result<(), Error> {
    let seen = world.find_column::<f32>(SEEN).ok_or_else(|| Error::Invalid("the column is gone".into()))?;
    let mut neighbours = Vec::new();
    for turn in world.turns(slice).to_vec() {
        let (Some(at), Some(before)) = (world.position(turn.agent), world.value(seen, turn.agent)) else { continue };
        let way = world.random().direction();
        let ahead = [at[0] + way[0] * SIGHT, at[1] + way[1] * SIGHT];
        world.k_nearest(at, 3, SIGHT, Layers::ALL, &mut neighbours);
        neighbours.extend(world.cast(ahead, at, 2.0, Layers::ALL));
        let distances: f32 = neighbours.iter().map(|hit| hit.distance).sum();
        let in_view = world.count_overlapping(Shape::cone(at, way, 0.6, SIGHT), Layers::ALL) as f32;
        world.set_value(seen, turn.agent, before + (distances + in_view) * turn.elapsed)?;
    }
    Ok(())
}
