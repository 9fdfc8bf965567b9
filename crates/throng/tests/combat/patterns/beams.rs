//! Beams.

use crate::field::{Field, aim, assert_near};
use throng::Looks;
use throng::combat::{Area, Beam, Pointing, Weapon};
use throng::draw::{Camera, DrawList, Frame, Look, TextureId};

fn laser(area: Area) -> Weapon {
    Weapon::casting(100.0, aim(), area).pointing(Pointing::Facing)
}

fn beam(seconds: f32) -> Area {
    Area::beaming(Beam::new(300.0, 10.0), seconds, 1.0)
}

#[test]
fn it_warns_and_then_hits_for_as_long_as_it_lasts() {
    let mut field = Field::new();
    field.enemies([[200.0, 12.0], [200.0, 14.0], [320.0, 0.0]]);
    field.arm(laser(beam(1.0).delay(0.5)));
    assert_eq!(field.steps_of_hits(30), []);
    assert!(field.world.areas().iter().all(|zone| zone.is_warning && zone.length == 300.0));
    assert_eq!(field.steps_of_hits(120), [1, 16, 31, 46]);
}

#[test]
fn a_wall_stops_it_however_fast_it_sweeps() {
    for (spin, passes_walls) in [(1.0, false), (40.0, false), (1.0, true)] {
        let mut field = Field::walled();
        let [before, behind] = field.enemies([[70.0, 40.0], [160.0, 40.0]]);
        let beam = beam(1.0).beam(Beam::new(300.0, 10.0).passes_walls(passes_walls));
        field.arm(laser(beam.spin(spin).rehit(f32::INFINITY)));
        field.run(1);
        assert_near(field.world.areas().iter().next().unwrap().length, if passes_walls { 300.0 } else { 96.0 }, 0.1);
        assert_eq!(field.victims(60), if passes_walls { vec![behind, before] } else { vec![before] });
    }
}

#[test]
fn it_is_drawn_stretched_and_its_warning_thin_and_faint() {
    let (mut field, mut looks, mut list) = (Field::walled(), Looks::default(), DrawList::default());
    looks.set_sprite(3, list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 16, 16]))).unwrap()).unwrap();
    field.arm(laser(beam(1.0).delay(0.25).sprite(3)));
    for (width, alpha) in [(2.5, 127), (10.0, 255)] {
        field.run(10);
        list.begin(&Camera::default(), 1.0).unwrap();
        field.world.draw(&mut looks, &mut list).unwrap();
        list.finish();
        let [quad] = list.instances() else { panic!("{:?}", list.instances()) };
        assert_eq!((quad.size[1], quad.tint[3], quad.rotation), (width, alpha, 0.0));
        assert_near(quad.size[0], 96.0, 0.1);
        assert_near(quad.position[0], 48.0, 0.1);
    }
}
