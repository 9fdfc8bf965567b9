//! What a world and a draw list say that they hold is what dropping them frees. The allocator counts for the whole
//! process, so this is a program of its own, with one test.

#[path = "../battle/scene.rs"]
mod scene;
#[path = "../battle/tour.rs"]
mod tour;

use throng::combat::Vitals;
use throng::draw::{Bar, Burying, Camera, DrawList, DrawSettings, Frame, Look, Sprite, TextureId};
use throng::exec::Serial;
use throng::nav::{FieldOptions, Path};
use throng::random::Random;
use throng::tiles::Obstacle;
use throng::{Error, Formation, Kind, Layers, Noise, Order, Shape, Steering, Target, World};

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

const TOWN: Layers = Layers(8);

fn freed_by_dropping<T>(value: T) -> usize {
    let before = throng_alloc::in_use();
    drop(value);
    before - throng_alloc::in_use()
}

/// The tour, and what it lacks: obstacles, structures, fog, noise, paths, orders, routes and lent columns.
fn world_of_everything() -> Result<World, Error> {
    let mut world = tour::tour(120, 60)?;
    world.obstacles_mut().add(Obstacle::polygon([[300.0, 20.0], [360.0, 30.0], [320.0, 70.0]]))?;
    world.add_fog(TOWN)?;
    let soldier = world.add_kind(Kind::default().name("soldier").layers(TOWN).sight(150.0))?;
    world.spawn_in(soldier, 30, Shape::circle([150.0, 200.0], 80.0))?;
    world.order(soldier, &Order::attack_move([600.0, 500.0]).formation(Formation::Line))?;

    let tower = world.add_kind(Kind::default().layers(TOWN))?;
    world.set_vitals(tower, Vitals::new(1e4))?;
    let keep = world.build(tower, [10, 10], [2, 2])?;
    let field = world.add_field(&[Target::Agent(keep)], FieldOptions::default().breaks(TOWN))?;
    let raider = world.add_kind(Kind::default().steering(Steering::Field(field)))?;
    world.spawn_in(raider, 10, Shape::circle([500.0, 150.0], 60.0))?;
    world.add_path(Path::new(&[[20.0, 20.0], [200.0, 40.0], [220.0, 300.0]])?)?;
    world.make_noise(&Noise::new([300.0, 300.0], 400.0))?;
    for _ in 0..30 {
        world.columns();
        scene::play(&mut world, &Serial)?;
    }
    Ok(world)
}

fn list_of_a_horde() -> Result<DrawList, Error> {
    let mut list = DrawList::new(DrawSettings::default().burying(Burying::default()))?;
    let frame = |sheet| Frame::new(TextureId(sheet), [0, 0, 32, 32]).find_core(|_, _| 255);
    let look = |sheet| Look::new(frame(sheet)).shadow(frame(0)).bar(Bar::new(frame(0)));
    let looks = [list.add_look(look(0))?, list.add_look(look(1))?];
    // The same places every frame, so that both sorts run.
    for _ in 0..5 {
        let mut random = Random::new(3);
        list.begin(&Camera::new([0.0, 0.0], [400.0, 300.0]), 0.5)?;
        let sprite =
            |id: usize| Sprite::new(looks[id % 2], random.in_circle([0.0, 0.0], 300.0)).id(id as u64).health(0.5);
        list.add_all((0..2000).map(sprite))?;
        list.finish();
    }
    Ok(list)
}

#[test]
fn the_bytes_reported_are_those_that_dropping_frees() -> Result<(), Error> {
    let busy = world_of_everything()?;
    for mut world in [World::default(), World::load(&busy.save())?, busy] {
        world.step(&Serial);
        assert_eq!(world.profiler().summary().memory, freed_by_dropping(world));
    }
    for list in [DrawList::new(DrawSettings::default())?, list_of_a_horde()?] {
        assert_eq!(list.heap_bytes(), freed_by_dropping(list));
    }
    Ok(())
}
