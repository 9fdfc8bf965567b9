use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::{Kind, Settings, Shape, Steering, Target, World};
use throng_assets::GridMap;

use crate::grid_maps;

#[test]
#[ignore = "needs THRONG_CORPUS"]
fn a_horde_crosses_the_city_and_stays_out_of_its_walls() {
    let walls = GridMap::load(grid_maps().join("Berlin_0_256.map")).unwrap().walls(64.0).unwrap();
    let side = 256.0 * 64.0;
    let goal = walls.nearest_free([side / 2.0; 2], 8.0).unwrap();
    let mut world = World::new(Settings::default()).unwrap();
    world.set_walls(walls.clone());
    let field = world.add_field(&[Target::Point(goal)], FieldOptions::default()).unwrap();
    let kind = world.add_kind(Kind::default().radius(8.0).speed(60.0).steering(Steering::Field(field))).unwrap();
    world.spawn_in(kind, 100_000, Shape::rect([0.0; 2], [side; 2])).unwrap();

    let distances = |world: &World| -> Vec<f64> {
        world.agents().filter_map(|agent| world.field(field).unwrap().distance(agent.position)).map(f64::from).collect()
    };
    let before = distances(&world);
    for step in 0..1_200 {
        world.step(&Serial);
        assert!(world.agents().all(|agent| !walls.is_solid(agent.position)), "a centre is in a wall at step {step}");
    }
    let after = distances(&world);

    // A change in the count would mean that somebody went through a wall, into or out of a closed yard.
    assert!(before.len() > 90_000 && after.len() == before.len());
    let gain = (before.iter().sum::<f64>() - after.iter().sum::<f64>()) / before.len() as f64;
    println!("{} agents came {gain:.0} units nearer on average", before.len());
    assert!(gain >= 600.0);
}
