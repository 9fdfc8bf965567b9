//! The recipes of `docs/cookbook.md`, word for word, each with a test of what the page says it does.

#[test]
fn every_recipe_on_the_page_is_one_of_these() {
    let squeezed = |text: &str| text.replace(|letter: char| letter.is_whitespace() || letter == ',', "");
    let tested = squeezed(include_str!("cookbook.rs")).replace("pub(crate)", "");
    let blocks = include_str!("../../../../docs/cookbook.md").split("```rust").skip(1);
    let recipes: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert_eq!(recipes.len(), 10);
    for recipe in recipes {
        assert!(tested.contains(&squeezed(recipe)), "{recipe}");
    }
}

mod books {
    use crate::field::{ENEMIES, Field, ORIGIN, assert_near, distance};

    use throng::Layers;
    use throng::combat::{Aim, Pointing, Projectile, Weapon};

    fn books(enemies: Layers) -> Weapon {
        let book = Projectile::new(240.0, 5.0).orbit(80.0).radius(10.0).pierce(u32::MAX).rehit(0.5);
        Weapon::launching(f32::INFINITY, Aim::default().layers(enemies), book.lifetime(f32::INFINITY))
            .pointing(Pointing::Facing)
            .all_round(3)
    }

    #[test]
    fn circle_the_hero_and_hit_only_those_on_the_circle() {
        let mut field = Field::new();
        let [on_the_circle, _inside, _outside] = field.enemies([[0.0, -80.0], [30.0, 0.0], [0.0, 120.0]]);
        field.arm(books(ENEMIES));
        // Two turns of three books.
        assert_eq!(field.victims(251), [on_the_circle; 6]);
        assert_eq!(field.world.projectiles().len(), 3);
        field.world.projectiles().iter().for_each(|book| assert_near(distance(book.position, ORIGIN), 80.0, 0.01));
    }
}

mod boomerang {
    use crate::field::{ENEMIES, Field};

    use throng::Layers;
    use throng::combat::{Aim, Projectile, Weapon};

    fn boomerang(enemies: Layers) -> Weapon {
        let blade = Projectile::new(500.0, 8.0).radius(8.0).acceleration(-625.0).returns_after(0.8).pierce(u32::MAX);
        Weapon::launching(2.0, Aim::within(200.0, enemies), blade)
    }

    #[test]
    fn hits_going_and_coming_and_is_caught() {
        let mut field = Field::new();
        let [near, far, _beyond] = field.enemies([[60.0, 0.0], [150.0, 0.0], [260.0, 0.0]]);
        field.arm(boomerang(ENEMIES));
        assert_eq!(field.victims(110), [near, far, far, near]);
        assert!(field.world.projectiles().is_empty());
    }
}

mod whip {
    use crate::field::{ENEMIES, Field, assert_near};

    use throng::combat::{Aim, Anchor, Area, Damage, Effect, Pointing, Weapon};
    use throng::{Layers, Shape};

    fn whip(enemies: Layers) -> Weapon {
        let sting = Damage::new(10.0).critical_chance(0.1).effect(Effect::knockback(20.0));
        let lash = Area::new(Shape::rect([0.0, -16.0], [120.0, 16.0]), sting).anchor(Anchor::Facing).lifetime(0.15);
        Weapon::casting(1.0, Aim::default().layers(enemies), lash).pointing(Pointing::Facing)
    }

    #[test]
    fn cracks_the_way_the_hero_last_walked() {
        let mut field = Field::new();
        let [right, left] = field.enemies([[60.0, 0.0], [-60.0, 0.0]]);
        let weapon = field.arm(whip(ENEMIES));
        assert_eq!(field.victims(30), [right]);
        field.world.steer(field.hero, throng::Steering::Velocity([-60.0, 0.0])).unwrap();
        field.run(5);
        field.world.steer(field.hero, throng::Steering::Idle).unwrap();
        assert_eq!(field.victims(50), [left]);
        assert_near(field.position(left)[0], -80.0, 0.01);
        field.world.replace_weapon(weapon, whip(ENEMIES).all_round(2)).unwrap();
        assert_eq!(field.victims(60), [left, right]);
    }
}

mod lightning {
    use crate::field::{ENEMIES, Field};

    use throng::Layers;
    use throng::combat::{Aim, Projectile, Weapon};

    fn chain_lightning(enemies: Layers) -> Weapon {
        let bolt = Projectile::new(30_000.0, 16.0).chains(3).seek_range(100.0).falloff(0.5).lifetime(0.1);
        Weapon::launching(1.5, Aim::within(250.0, enemies), bolt)
    }

    #[test]
    fn leaps_three_times_in_one_step() {
        let mut field = Field::new();
        let [third, first, fourth, second, _fifth] =
            field.enemies([[150.0, 90.0], [100.0, 0.0], [200.0, 150.0], [100.0, 60.0], [200.0, 230.0]]);
        field.arm(chain_lightning(ENEMIES));
        let hits: Vec<_> =
            field.watch(60, throng::Events::hits).iter().map(|(step, hit)| (*step, hit.victim, hit.damage)).collect();
        assert_eq!(hits, [(2, first, 16.0), (2, second, 8.0), (2, third, 4.0), (2, fourth, 2.0)]);
    }
}

mod garlic {
    use crate::field::{ENEMIES, Field};

    use throng::Layers;
    use throng::combat::{Damage, Effect, Weapon};

    fn garlic(enemies: Layers) -> Weapon {
        Weapon::aura(60.0, enemies, 0.5, Damage::new(3.0).effect(Effect::knockback(4.0)))
    }

    #[test]
    fn goes_with_the_hero() {
        let mut field = Field::new();
        let [here, there] = field.enemies([[20.0, 0.0], [520.0, 0.0]]);
        field.arm(garlic(ENEMIES));
        assert_eq!(field.steps_of_hits(70), [1, 31, 61]);
        field.world.teleport(field.hero, [500.0, 0.0]).unwrap();
        field.run(10);
        assert_eq!([field.health(here), field.health(there)], [91.0, 97.0]);
    }
}

mod archer {
    use crate::field::{Field, PLAYER, assert_near};

    use throng::Layers;
    use throng::combat::{Aim, Behavior, Movement, Projectile, State, Weapon};

    fn archer(player: Layers) -> Behavior {
        let bow = Weapon::launching(1.0, Aim::default().line_of_sight(true), Projectile::new(250.0, 6.0));
        let shoot = State::new("shoot", Movement::KeepDistance(150.0)).attack(bow).windup(0.4).animation(1);
        let states = [
            State::new("approach", Movement::Chase).within(180.0, "shoot"),
            shoot.health_below(0.3, "run").beyond(240.0, "approach"),
            State::new("run", Movement::Flee).speed(1.5),
        ];
        Behavior::new(Aim::within(600.0, player), states)
    }

    #[test]
    fn shoots_from_a_distance_over_its_friends_and_runs_when_hurt() {
        let mut field = Field::new();
        let kind = field.world.add_kind(field.world.derive_kind(field.enemy).unwrap()).unwrap();
        field.world.set_behavior(kind, archer(PLAYER)).unwrap();
        let bowman = field.world.spawn(kind, [300.0, 0.0]).unwrap();
        field.enemies([[80.0, 0.0]]);
        assert_eq!(field.victims(320), [field.hero; 3]);
        assert_near(field.position(bowman)[0], 166.0, 2.0);
        field.world.damage(bowman, 80.0).unwrap();
        field.run(120);
        assert!(field.position(bowman)[0] > 300.0 && field.run(120).is_empty());
    }
}

mod charger {
    use crate::field::{ENEMIES, Field, PLAYER, distance};

    use throng::combat::{Aim, Behavior, Contact, Movement, State};
    use throng::{Error, KindId, Layers, World};

    fn make_charger(world: &mut World, boar: KindId, enemies: Layers, player: Layers) -> Result<(), Error> {
        let states = [
            State::new("stalk", Movement::Chase).within(120.0, "crouch"),
            State::new("crouch", Movement::Stand).animation(1).after(0.5, "charge"),
            State::new("charge", Movement::Charge).speed(6.0).animation(2).after(0.7, "rest"),
            State::new("rest", Movement::Stand).after(1.0, "stalk"),
        ];
        world.add_contact(Contact::new(enemies, player, 20.0).kind(boar))?;
        world.set_behavior(boar, Behavior::new(Aim::within(600.0, player), states))
    }

    #[test]
    fn gores_a_hero_who_stands_and_misses_one_who_steps_aside() {
        for (dodges, health) in [(false, 80.0), (true, 100.0)] {
            let mut field = Field::new();
            make_charger(&mut field.world, field.enemy, ENEMIES, PLAYER).unwrap();
            let [boar] = field.enemies([[130.0, 0.0]]);
            field.run(30);
            assert_eq!(field.position(boar), [130.0, 0.0]);
            field.run(3);
            field.world.teleport(field.hero, [0.0, if dodges { 40.0 } else { 0.0 }]).unwrap();
            field.run(60);
            assert!(distance(field.position(boar), [-122.0, 0.0]) < 12.0, "{:?}", field.position(boar));
            assert_eq!(field.health(field.hero), health);
        }
    }
}

mod slime {
    use crate::field::{ENEMIES, Field, aim};

    use throng::combat::{Pickup, Vitals};
    use throng::{Error, Kind, KindId, World};

    fn add_slime(world: &mut World, slime: Kind) -> Result<KindId, Error> {
        let gem = world.pickups_mut().define(Pickup::default())?;
        let small = world.add_kind(slime.clone().radius(6.0).speed(90.0))?;
        let big = world.add_kind(slime.radius(16.0).speed(40.0))?;
        world.set_vitals(small, Vitals::new(10.0).loot(gem))?;
        world.set_vitals(big, Vitals::new(40.0).splits_into(small).pieces(3))?;
        Ok(big)
    }

    #[test]
    fn dies_into_three_that_carry_on_and_then_into_three_gems() {
        let mut field = Field::new();
        let big = add_slime(&mut field.world, Kind::default().layers(ENEMIES)).unwrap();
        let (slime, hunting) = (field.world.spawn(big, [200.0, 0.0]).unwrap(), throng::Steering::seek(field.hero));
        field.world.steer(slime, hunting).unwrap();
        field.arm(throng::combat::Weapon::striking(0.5, aim(), 40.0));
        field.run(1);
        let pieces: Vec<_> = field.world.agents().filter(|agent| agent.layers == ENEMIES).collect();
        assert!(pieces.len() == 3 && pieces.iter().all(|piece| piece.radius == 6.0 && piece.steering == hunting));
        field.run(100);
        assert_eq!((field.world.len(), field.world.pickups().len()), (1, 3));
    }
}

mod frost {
    use crate::field::{ENEMIES, Field, assert_near};

    use throng::combat::{Aim, Damage, Effect, Priority, Projectile, Statuses, Weapon};
    use throng::{Layers, Shape};

    fn frost_tower(enemies: Layers) -> Weapon {
        let range = Aim::inside(Shape::ring([0.0, 0.0], 40.0, 220.0), enemies);
        let chill = Damage::new(2.0).effect(Effect::slow(0.5, 3.0));
        let shard = Projectile::new(500.0, chill).homing(f32::INFINITY).splash(24.0);
        Weapon::launching(0.6, range.priority(Priority::First).without(Statuses::SLOW), shard)
    }

    #[test]
    fn slows_the_leaders_first_and_each_once() {
        let mut field = Field::new();
        let [last, leader, beside] = field.enemies([[-100.0, 100.0], [0.0, 100.0], [-5.0, 110.0]]);
        field.world.steer(field.enemy, throng::Steering::seek([1e4, 100.0])).unwrap();
        field.arm(frost_tower(ENEMIES));
        assert_eq!(field.victims(100), [leader, beside, last]);
        assert_near(field.world.agent(leader).unwrap().velocity[0], 30.0, 0.5);
    }
}

pub(crate) mod bomb_and_shield {
    use crate::field::{ENEMIES, Field, PLAYER};
    use throng::combat::{Pickup, Projectile, Shot};

    use throng::combat::{PickupKind, ProjectileFilter};
    use throng::{Error, Layers, Shape, World};

    pub(crate) fn bomb(world: &mut World, at: [f32; 2], player: Layers, gem: PickupKind) -> Result<usize, Error> {
        world.turn_projectiles_into(&ProjectileFilter::hitting(player).shape(Shape::circle(at, 90.0)), gem, 1)
    }

    fn shield(world: &mut World, hero: throng::Agent, enemies: Layers) -> Result<usize, Error> {
        let near = ProjectileFilter::hitting(hero.layers).shape(Shape::circle(hero.position, 30.0));
        world.projectiles_mut().reflect(&near, hero.handle, enemies)
    }

    #[test]
    fn the_bomb_takes_only_the_enemies_bullets_and_the_shield_sends_the_rest_back() {
        let mut field = Field::new();
        let [archer] = field.enemies([[200.0, 0.0]]);
        let gem = field.world.pickups_mut().define(Pickup::default()).unwrap();
        let pool = field.world.projectiles_mut();
        let [theirs, ours] = [PLAYER, ENEMIES].map(|at| pool.define(Projectile::new(200.0, 5.0).layers(at)).unwrap());
        for (kind, from) in [(theirs, [50.0, 0.0]), (theirs, [180.0, 0.0]), (ours, [0.0, 50.0])] {
            pool.launch(kind, Shot::new(from, [-1.0, 0.0]).owner(archer)).unwrap();
        }
        assert_eq!(bomb(&mut field.world, [0.0; 2], PLAYER, gem), Ok(1));
        assert_eq!(Vec::from_iter(field.world.pickups().iter().map(|gem| gem.position)), [[50.0, 0.0]]);
        let (hero, mut hits) = (field.world.agent(field.hero).unwrap(), Vec::new());
        for _ in 0..120 {
            shield(&mut field.world, hero, ENEMIES).unwrap();
            hits.extend(field.run(1).iter().map(|hit| (hit.attacker, hit.victim)));
        }
        assert_eq!(hits, [(field.hero, archer)]);
    }
}
