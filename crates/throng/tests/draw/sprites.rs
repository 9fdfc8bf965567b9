//! From a sprite to its instance.

use std::f32::consts::FRAC_PI_2;

use throng::draw::{Bar, Clip, DrawSettings, Facing, Flips, Frame, Instance, Look, LookId, Pose, Sprite};

use crate::scene::*;

fn instance_of(look: Look, change: impl FnOnce(Sprite) -> Sprite) -> Instance {
    let (mut list, look) = list_with(look);
    draw(&mut list, [change(Sprite::new(look, [0.0, 0.0]))]);
    list.instances()[0]
}

/// 10 by 20, with its pivot at the bottom left.
fn post() -> Frame {
    Frame::new(SHEET, [0, 0, 10, 20]).pivot([0.0, 20.0])
}

#[test]
fn motion_is_interpolated_but_a_jump_is_not() {
    let (mut list, look) = list_with(Look::new(square(0, 8)));
    list.set_settings(DrawSettings::default().teleport_distance(50.0)).unwrap();
    list.begin(&camera(), 0.25).unwrap();
    list.add(Sprite::new(look, [8.0, 0.0]).moved_from([0.0, -4.0])).unwrap();
    list.add(Sprite::new(look, [100.0, 9.0]).moved_from([0.0, 9.0])).unwrap();
    list.finish();
    assert_eq!([list.instances()[0].position, list.instances()[1].position], [[2.0, -3.0], [100.0, 9.0]]);
}

#[test]
fn clips_follow_the_pose_and_the_time() {
    let clip = |first| Clip::new((first..first + 3).map(|left| square(left, 8)), 2.0);
    let look = Look::new(clip(0)).pose(Pose::DEATH, clip(10).looping(false));
    let left = |pose, time| instance_of(look.clone(), |sprite| sprite.pose(pose).time(time)).source[0];
    assert_eq!([-1.0, 0.0, 0.5, 1.4, 1.5].map(|time| left(Pose::IDLE, time)), [0, 0, 1, 2, 0]);
    assert_eq!([0.0, 0.6, 99.0].map(|time| left(Pose::DEATH, time)), [10, 11, 12]);
    assert_eq!([left(Pose::MOVE, 0.5), left(Pose(200), 0.5)], [1, 1]);
    assert_eq!(clip(0).frame_at(2.0), Some(&square(1, 8)));
}

#[test]
fn it_is_mirrored_about_its_pivot_to_face_its_motion() {
    let facing = |facing, motion: [f32; 2]| {
        let instance = instance_of(Look::new(post()).facing(facing), |sprite| sprite.motion(motion));
        (instance.flips, instance.position)
    };
    assert_eq!(facing(Facing::Right, [1.0, 0.0]), (Flips::NONE, [5.0, -10.0]));
    assert_eq!(facing(Facing::Right, [-1.0, 0.0]), (Flips::HORIZONTAL, [-5.0, -10.0]));
    assert_eq!(facing(Facing::Left, [1.0, 0.0]).0, Flips::HORIZONTAL);
    assert_eq!(facing(Facing::Fixed, [-1.0, 0.0]).0, Flips::NONE);
    let backing =
        instance_of(Look::new(post()).facing(Facing::Right), |sprite| sprite.motion([-1.0, 0.0]).heading([1.0, 0.0]));
    assert_eq!(backing.flips, Flips::NONE);
}

#[test]
fn the_pivot_stays_put_under_every_flip_turn_and_camera() {
    for (flips, y_up) in (0..16).map(|case| (Flips(case % 8), case >= 8)) {
        let (mut list, look) = list_with(Look::new(post()).facing(Facing::Turn).scale(2.0));
        let sprite = Sprite::new(look, [3.0, 4.0]).flips(flips).heading([0.0, 5.0]).rotation(0.5);
        draw_from(&mut list, &camera().y_up(y_up), [sprite]);
        assert_eq!(list.instances()[0].rotation, FRAC_PI_2 + 0.5);
        let [across, down, center] = list.instances()[0].transform(y_up);
        for axis in 0..2 {
            let bottom_left = center[axis] - across[axis] / 2.0 + down[axis] / 2.0;
            assert!((bottom_left - sprite.position[axis]).abs() < 1e-4, "{flips:?}, y up: {y_up}");
        }
    }
}

#[test]
fn flips_mean_what_they_do_in_tiled() {
    let shown = |flips: Flips| {
        let texel = |corner| flips.apply(corner).map(|side| side as usize);
        [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(texel).map(|[x, y]| b"abcd"[y * 2 + x])
    };
    let cases = [Flips::DIAGONAL, Flips::VERTICAL, Flips::HORIZONTAL, Flips::HORIZONTAL | Flips::DIAGONAL];
    assert_eq!(cases.map(shown), [*b"acbd", *b"cdab", *b"badc", *b"cadb"]);
}

#[test]
fn tints_multiply_and_a_flash_fades() {
    let look = Look::new(post()).tint([255, 128, 0, 255]).flash_seconds(0.2).outline([1, 2, 3, 4]);
    let instance = instance_of(look.clone(), |sprite| sprite.tint([100, 128, 255, 51]).custom(9));
    assert_eq!(
        (instance.tint, instance.outline, instance.flash, instance.custom),
        ([100, 64, 0, 51], [1, 2, 3, 4], 0, 9)
    );
    assert_eq!(
        [0.0, 0.1, 0.2].map(|time| instance_of(look.clone(), |sprite| sprite.since_hit(time)).flash),
        [255, 127, 0]
    );
}

#[test]
fn a_bar_sits_above_the_hurt_and_empties_to_the_left() {
    let (mut list, look) = list_with(Look::new(square(0, 20)).bar(Bar::new(square(20, 1)).size([18.0, 4.0])));
    for (y_up, y) in [(false, -13.0), (true, 13.0)] {
        draw_from(
            &mut list,
            &camera().y_up(y_up),
            [1.0, 0.25, 0.0].map(|health| Sprite::new(look, [0.0, 0.0]).health(health)),
        );
        let quads: Vec<_> = list.instances()[3..].iter().map(|quad| (quad.position, quad.size)).collect();
        assert_eq!(quads, [([0.0, y], [18.0, 4.0]), ([-6.0, y], [4.0, 2.0])]);
    }
}

#[test]
fn the_core_is_the_largest_opaque_rectangle() {
    let rows = ["#.....", ".####.", ".#####", ".####+", "..#..."];
    let alpha = |x: u32, y: u32| match rows[y as usize].as_bytes()[x as usize] {
        b'#' => 255,
        b'+' => 128,
        _ => 0,
    };
    assert_eq!(Frame::new(SHEET, [50, 60, 6, 5]).find_core(alpha).core, [1, 1, 4, 3]);
    assert_eq!(square(0, 4).find_core(|_, _| 255).core, [0, 0, 4, 4]);
    assert_eq!(square(0, 4).find_core(|_, _| 0).core, [0; 4]);
}

#[test]
fn the_camera_maps_both_ways_and_zooms_about_a_point() {
    for (y_up, above) in [(false, 15.0), (true, 25.0)] {
        let mut camera = camera().center([10.0, 20.0]).zoom(2.0).y_up(y_up);
        assert_eq!(camera.to_screen([11.0, above]), [202.0, 140.0]);
        assert_eq!(camera.bounds(), [[-90.0, -55.0], [110.0, 95.0]]);
        camera.zoom_at([202.0, 140.0], 8.0);
        camera.pan([8.0, 16.0]);
        assert_eq!(camera.to_world([210.0, 156.0]), [11.0, above]);
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut list, look) = list_with(Look::new(square(0, 8)));
    let good = Sprite::new(look, [0.0, 0.0]);
    list.begin(&camera(), 1.0).unwrap();
    list.add(good).unwrap();
    let bad_sprites = [
        (good.position([f32::NAN, 0.0]), "position of item 1 is NaN"),
        (good.motion([0.0, f32::INFINITY]), "motion of item 1 is inf"),
        (good.scale(-1.0), "scale of item 1 is -1"),
        (good.rotation(f32::NAN), "rotation"),
        (good.since_hit(f32::NAN), "since_hit"),
        (good.look(LookId(7)), "no look 7"),
    ];
    for (bad, message) in bad_sprites {
        let error = list.add_all([good, bad]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let quad = Instance::new([0.0, 0.0], [1.0, 1.0], [0; 4]);
    assert!(list.add_instances(0, SHEET, [0.0, 0.0], &[quad, Instance { size: [-1.0, 0.0], ..quad }]).is_err());
    assert!(list.begin(&camera().zoom(0.0), 1.0).is_err() && list.begin(&camera(), f32::NAN).is_err());
    assert!(list.cut(0, f32::NAN, 0).is_err());
    assert!(list.add_look(Look::default()).is_err());
    assert!(list.add_look(Look::new(square(0, 8).core([4, 4, 5, 1]))).is_err());
    assert!(list.add_look(Look::new(Clip::new([square(0, 8)], 0.0))).is_err());
    assert_eq!(list.finish().visible, 1);
}

#[test]
fn extreme_views_and_sprites_are_harmless() {
    let (mut list, look) = list_with(Look::new(disc()).scale(1e9));
    let other = list.add_look(Look::new(Frame::new(throng::draw::TextureId(1), [0; 4]))).unwrap();
    list.set_settings(DrawSettings::default().burying(throng::draw::Burying::default().cell_size(1e-9))).unwrap();
    for (viewport, zoom, center) in [(0.0, 1.0, 0.0), (1e9, 1e-9, 0.0), (1.0, 1e9, 1e9), (300.0, 1.0, -1e9)] {
        let camera = camera().viewport([viewport; 2]).zoom(zoom).center([center; 2]);
        let sprite =
            |number: usize| Sprite::new([look, other][number % 2], [center; 2]).scale([0.0, 1e9, 1.0][number % 3]);
        assert_eq!(draw_from(&mut list, &camera, (0..300).map(sprite)).visible, 300);
    }
}
