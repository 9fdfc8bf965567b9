//! Auras and endless orbits, which never stay missing and never double.

use crate::field::{ENEMIES, Field, ORIGIN, aim};
use throng::combat::{Area, Pointing, Projectile, Shot, Weapon};
use throng::{Kind, Offscreen, Shape, World};

fn aura() -> Weapon {
    Weapon::aura(50.0, ENEMIES, 0.5, 1.0)
}

fn books() -> Weapon {
    let book = Projectile::new(100.0, 1.0).orbit(60.0).lifetime(f32::INFINITY);
    Weapon::launching(f32::INFINITY, aim(), book).pointing(Pointing::Facing).all_round(3)
}

/// The projectiles and areas in play some steps after a save and a load.
fn later(field: &mut Field, steps: usize) -> [usize; 2] {
    field.world = World::load(&field.world.save()).unwrap();
    field.run(steps);
    [field.world.projectiles().len(), field.world.areas().len()]
}

#[test]
fn what_a_cap_refused_appears_once_there_is_room() {
    let mut field = Field::new();
    let areas = field.world.areas_mut();
    let pool = areas.define(Area::new(Shape::circle(ORIGIN, 5.0), 1.0).lifetime(1.0)).unwrap();
    areas.set_cap(1).and_then(|()| areas.cast(pool, Shot::default())).unwrap();
    field.world.projectiles_mut().set_cap(2).unwrap();
    field.arm(aura());
    field.arm(books());
    assert_eq!((later(&mut field, 30), field.world.areas().refused()), ([2, 1], 1));
    assert_eq!(later(&mut field, 31), [2, 1]);
    assert_eq!(field.world.areas().iter().next().unwrap().owner, field.hero);
    field.world.projectiles_mut().set_cap(10).unwrap();
    assert_eq!([later(&mut field, 1), later(&mut field, 100)], [[3, 1]; 2]);
}

#[test]
fn what_the_game_clears_comes_back_in_the_next_step_until_it_disarms() {
    let mut field = Field::new();
    let weapons = [field.arm(aura()), field.arm(books())];
    field.run(5);
    assert_eq!(
        field.world.projectiles_mut().remove_where(|_| true) + field.world.areas_mut().remove_where(|_| true),
        4
    );
    assert_eq!(later(&mut field, 1), [3, 1]);
    let book = field.world.projectiles().iter().nth(1).unwrap().handle;
    field.world.projectiles_mut().remove(book);
    assert_eq!(later(&mut field, 1), [3, 1]);
    field.world.areas_mut().remove_where(|_| true);
    weapons.iter().for_each(|&weapon| _ = field.world.disarm(field.hero, weapon).unwrap());
    assert_eq!([later(&mut field, 0), later(&mut field, 5)], [[0, 0]; 2]);
}

#[test]
fn a_trap_that_the_game_removes_and_a_book_that_is_used_up_stay_gone() {
    let mut field = Field::new();
    let trap = Area::new(Shape::circle(ORIGIN, 5.0), 1.0).lifetime(f32::INFINITY);
    field.arm(Weapon::casting(f32::INFINITY, aim(), trap).pointing(Pointing::Facing));
    field.arm(books());
    let [victim] = field.enemies([[60.0, 0.0]]);
    field.run(5);
    field.world.despawn(victim);
    assert_eq!(field.world.areas_mut().remove_where(|_| true), 1);
    assert_eq!(later(&mut field, 60), [2, 0]);
}

#[test]
fn each_who_wakes_or_is_armed_out_of_order_has_just_its_own() {
    let mut field = Field::new();
    let kind = field.world.add_kind(Kind::default().offscreen(Offscreen::Sleep)).unwrap();
    let carriers = field.world.spawn_in(kind, 50, Shape::circle([2000.0, 0.0], 500.0)).unwrap().to_vec();
    let weapons = [aura(), books()].map(|weapon| field.world.add_weapon(weapon).unwrap());
    for (place, weapon) in (0..100).map(|turn| (turn * 37 % 50, weapons[1 - turn / 50])) {
        field.world.arm(carriers[place], weapon).unwrap();
    }
    assert!(carriers.iter().all(|&agent| field.world.weapons_of(agent).map(|(weapon, _)| weapon).eq(weapons)));
    assert_eq!(later(&mut field, 1), [150, 50]);
    for steps_asleep in [1, 90] {
        field.world.set_active_regions(&[[ORIGIN; 2]], 0.0).unwrap();
        field.run(steps_asleep);
        field.world.set_active_regions(&[], 0.0).unwrap();
        assert_eq!(later(&mut field, 1), [150, 50]);
    }
    field.world.disarm(carriers[20], weapons[1]).unwrap();
    assert_eq!(later(&mut field, 0), [147, 50]);
    assert!(field.world.projectiles().iter().all(|book| book.owner != carriers[20]));
}
