//! One cooldown gives one rate, whatever it is the cooldown of.

use crate::field::{ENEMIES, Field, PLAYER, aim};
use throng::combat::{Behavior, Contact, Movement, State, Vitals, Weapon};
use throng::{Settings, World};

fn hits_in_ten_seconds(steps_a_second: usize, attack: impl FnOnce(&mut Field)) -> usize {
    let settings = Settings::default().step_seconds(1.0 / steps_a_second as f32);
    let mut field = Field::in_world(World::new(settings).unwrap());
    field.world.set_vitals(field.enemy, Vitals::new(1e6)).unwrap();
    field.enemies([[10.0, 0.0]]);
    attack(&mut field);
    // A state first has to find its target.
    field.run(steps_a_second);
    field.run(10 * steps_a_second).len()
}

#[test]
fn a_weapon_an_aura_a_contact_and_a_state_all_keep_it() {
    let cases =
        [(60, 0.5, 20), (60, 0.025, 400), (60, 0.01, 1000), (60, 0.0, 600), (10, 0.025, 400), (144, 0.01, 1000)];
    for (steps_a_second, cooldown, expected) in cases {
        let sword = || Weapon::striking(cooldown, aim(), 1.0);
        let attacks: [&dyn Fn(&mut Field); 4] = [
            &|field| _ = field.arm(sword()),
            &|field| _ = field.arm(Weapon::aura(50.0, ENEMIES, cooldown, 1.0)),
            &|field| _ = field.world.add_contact(Contact::new(PLAYER, ENEMIES, 1.0).cooldown(cooldown)).unwrap(),
            &|field| {
                let (kind, state) = (field.world.agent(field.hero).unwrap().kind, State::new("fight", Movement::Stand));
                field.world.set_behavior(kind, Behavior::new(aim(), [state.attack(sword())])).unwrap();
            },
        ];
        let hits = attacks.map(|attack| hits_in_ten_seconds(steps_a_second, attack));
        assert!(hits.iter().all(|hits| hits.abs_diff(expected) <= 1), "{cooldown} s at {steps_a_second} Hz: {hits:?}");
    }
}
