//! Culling, against the corners of everything that an endless view draws.

use proptest::prelude::*;
use throng::draw::{Bar, Camera, Facing, Flips, Frame, Instance, Look, Sprite};
use throng::random::Random;

use crate::scene::*;

/// How far inside the view the box round an instance's corners reaches; negative if it is outside.
fn depth_in_view(instance: &Instance, camera: &Camera) -> f32 {
    let [across, down, center] = instance.transform(camera.y_up);
    let outline = if instance.outline[3] > 0 { 1.0 } else { 0.0 };
    let [width, height] = [2, 3].map(|side| 0.5 + outline / f32::from(instance.source[side]));
    let [low, high] = camera.bounds();
    let depths = [0, 1].map(|axis| {
        let half = across[axis].abs() * width + down[axis].abs() * height;
        (center[axis] + half - low[axis]).min(high[axis] - center[axis] + half)
    });
    depths[0].min(depths[1])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn exactly_what_touches_the_view_is_kept(seed: u64, y_up: bool, zoom in 0.7f32..4.0, extras: bool) {
        let mut random = Random::new(seed);
        let frame = Frame::new(SHEET, [0, 0, 12, 70]).pivot([2.0, 66.0]);
        let mut look = Look::new(frame).scale(1.5).facing(Facing::Right);
        if extras {
            look = look.shadow(square(100, 60)).bar(Bar::new(square(200, 1)).size([90.0, 5.0]));
        }
        let (mut list, look) = list_with(look);
        let sprites: Vec<_> = (0..400).map(|number| {
            let sprite = Sprite::new(look, random.in_circle([0.0, 0.0], 400.0))
                .heading(random.direction())
                .scale(random.between(0.2, 2.0))
                .rotation(random.between(-4.0, 4.0) * random.below(2) as f32)
                .flips(Flips(random.below(8) as u8))
                .health(0.5)
                .outline([0, 0, 0, random.below(2) as u8]);
            numbered(sprite, number)
        }).collect();
        let camera = camera().zoom(zoom).y_up(y_up);
        draw_from(&mut list, &camera.viewport([1e6, 1e6]), sprites.iter().copied());
        let everything = list.instances().to_vec();
        draw_from(&mut list, &camera, sprites.iter().copied());

        for instance in &everything {
            let (depth, kept) = (depth_in_view(instance, &camera), list.instances().contains(instance));
            prop_assert!(kept || depth < 0.01, "lost {:?}", instance);
            prop_assert!(!kept || depth > -0.01 || extras, "kept {:?}", instance);
        }
        for sprite in sprites.iter().take(20) {
            let reach = list.reach(look, sprite.scale).unwrap();
            let beside = [sprite.position[0], sprite.position[1] - reach - 0.01];
            prop_assert_eq!(draw_from(&mut list, &camera.center(beside).viewport([1e4, 0.0]), [*sprite]).visible, 0);
        }
    }
}

#[test]
fn a_boss_far_outside_is_drawn_and_a_gnat_beside_it_is_not() {
    let (mut list, look) = list_with(Look::new(square(0, 8)));
    let gnat = Sprite::new(look, [500.0, 0.0]);
    draw(&mut list, [numbered(gnat, 1), numbered(gnat.scale(100.0), 2)]);
    assert_eq!(numbers(&list), [2]);
}
