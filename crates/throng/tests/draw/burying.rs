//! Burying a pile, and leaving everything else alone.

use throng::draw::{Bar, Blend, Burying, DrawList, DrawSettings, Look, LookId, Sprite};
use throng::random::Random;

use crate::scene::*;

fn burying_list(look: Look, rules: Burying) -> (DrawList, LookId) {
    let (mut list, look) = list_with(look);
    list.set_settings(DrawSettings::default().burying(rules)).unwrap();
    (list, look)
}

fn pile(look: LookId, seed: u64) -> Vec<Sprite> {
    let mut random = Random::new(seed);
    let sprite = |number| numbered(Sprite::new(look, random.in_circle([0.0, 0.0], 128.0)).id(number as u64), number);
    (0..10_000).map(sprite).collect()
}

/// Pixels under at least one round sprite.
fn painted(centers: impl Iterator<Item = [f32; 2]>) -> usize {
    let mut pixels = vec![false; 400 * 400];
    for center in centers {
        let [left, top] = center.map(|value| (value + 184.0).round() as u32);
        for (x, y) in (0..32 * 32).map(|texel| (texel % 32, texel / 32)) {
            pixels[((top + y) * 400 + left + x) as usize] |= in_disc(x, y);
        }
    }
    pixels.into_iter().filter(|&painted| painted).count()
}

fn bare_share(list: &DrawList, sprites: &[Sprite]) -> f32 {
    let drawn = painted(list.instances().iter().map(|instance| instance.position));
    1.0 - drawn as f32 / painted(sprites.iter().map(|sprite| sprite.position)) as f32
}

#[test]
fn a_pile_is_mostly_buried_and_hardly_bare() {
    for seed in 0..3 {
        let (mut list, look) = burying_list(Look::new(disc()), Burying::default());
        let sprites = pile(look, seed);
        let stats = draw_from(&mut list, &camera().y_up(seed == 2), sprites.iter().copied());
        let bare = bare_share(&list, &sprites);
        println!("{} of {} drawn, {:.2}% bare", stats.drawn, stats.visible, bare * 100.0);
        assert_eq!((stats.visible, stats.drawn + stats.buried), (10_000, 10_000));
        assert!(stats.drawn <= 1200 && bare <= 0.01);
    }
}

#[test]
fn a_still_pile_gives_the_same_frame_even_as_the_camera_moves() {
    let (mut list, look) = burying_list(Look::new(disc()).bar(Bar::new(square(32, 1))), Burying::default());
    let mut sprites: Vec<_> = pile(look, 4).into_iter().map(|sprite| sprite.health(0.5)).collect();
    draw(&mut list, sprites.iter().copied());
    let first = list.instances().to_vec();
    for frame in 0..6 {
        sprites.reverse();
        let camera = camera().center([frame as f32 * 1.3, frame as f32 * 0.7]).zoom(1.0 - frame as f32 * 0.07);
        draw_from(&mut list, &camera, sprites.iter().copied());
        assert!(list.instances() == first, "frame {frame} differs");
    }
}

#[test]
fn a_pile_that_gathered_in_view_is_buried_as_deeply() {
    let (mut list, look) = burying_list(Look::new(disc()), Burying::default());
    let sprites = pile(look, 7);
    for frame in 0..100 {
        let spread = (8.0 - frame as f32 * 0.25).max(1.0);
        let placed = sprites.iter().map(|sprite| sprite.position(sprite.position.map(|value| value * spread)));
        draw_from(&mut list, &camera().zoom(0.1), placed);
    }
    let (drawn, bare) = (list.stats().drawn, bare_share(&list, &sprites));
    println!("gathered: {drawn} drawn, {:.2}% bare", bare * 100.0);
    assert!(drawn <= 1200 && bare <= 0.01);
}

/// How often a sprite came or went and then changed back within five frames, for each sprite drawn, over 30 frames
/// of a pile that drifts and trembles.
fn blink_rate(remembering: bool) -> f32 {
    let (fresh, look) = burying_list(Look::new(disc()), Burying::default());
    let (mut list, mut random, homes) = (fresh.clone(), Random::new(9), pile(look, 5));
    let (mut shown, mut changed_at) = (vec![false; homes.len()], vec![-100; homes.len()]);
    let (mut blinks, mut drawn) = (0, 0);
    for frame in 0..60 {
        let drift = |[x, y]: [f32; 2]| [x + frame as f32 * 0.3, y + frame as f32 * 0.3 - 9.0];
        let sprites: Vec<_> =
            homes.iter().map(|home| home.position(random.in_circle(drift(home.position), 0.25))).collect();
        if !remembering {
            list.clone_from(&fresh);
        }
        let stats = draw(&mut list, sprites.iter().copied());
        let mut now = vec![false; homes.len()];
        numbers(&list).into_iter().for_each(|number| now[number] = true);
        for number in (0..homes.len()).filter(|&number| now[number] != shown[number]) {
            blinks += u32::from(frame >= 30 && frame - changed_at[number] <= 5);
            changed_at[number] = frame;
        }
        drawn += if frame >= 30 { stats.drawn } else { 0 };
        shown = now;
        if frame == 59 {
            let bare = bare_share(&list, &sprites);
            println!("remembering {remembering}: {} drawn, {:.2}% bare, {blinks} blinks", stats.drawn, bare * 100.0);
            // Sprites that are kept on so as not to blink come on top of the 12% of a pile at rest.
            assert!(stats.drawn <= 1300 && bare <= 0.01);
        }
    }
    blinks as f32 / drawn as f32
}

#[test]
fn a_moving_pile_does_not_blink() {
    let (with_memory, without) = (blink_rate(true), blink_rate(false));
    assert!(with_memory < 0.001 && without > 0.1, "{with_memory} against {without}");
}

#[test]
fn a_loose_or_packed_crowd_loses_no_sprite() {
    for spacing in [40.0, 32.0, 24.0] {
        let (mut list, look) = burying_list(Look::new(disc()), Burying::default());
        let mut random = Random::new(6);
        for _ in 0..5 {
            let home = |number: u32| [number % 30, number / 30].map(|place| (place as f32 - 15.0) * spacing);
            let stats = draw(&mut list, (0..900).map(|number| Sprite::new(look, random.in_circle(home(number), 3.0))));
            assert!(stats.visible > 50 && stats.buried == 0, "{stats:?}");
        }
    }
}

#[test]
fn the_exempt_show_under_anything() {
    let (mut list, look) = burying_list(Look::new(disc()), Burying::default());
    let boss = list.add_look(Look::new(disc()).never_buried(true)).unwrap();
    let at_back = |look, number| numbered(Sprite::new(look, [0.0, 0.0]), number);
    let behind = [at_back(look, 1), at_back(boss, 2), at_back(look, 3).never_buried(true)];
    draw(&mut list, behind.into_iter().chain([numbered(Sprite::new(look, [0.0, 1.0]).scale(3.0), 4)]));
    assert_eq!(numbers(&list), [2, 3, 4]);
}

#[test]
fn only_opaque_cores_give_cover() {
    let buried_by = |cover: Look, alpha: u8| {
        let (mut list, look) = burying_list(Look::new(disc()), Burying::default());
        let cover = Sprite::new(list.add_look(cover).unwrap(), [0.0, 1.0]).scale(3.0).tint([255, 255, 255, alpha]);
        draw(&mut list, [Sprite::new(look, [0.0, 0.0]), cover]).buried
    };
    assert_eq!(buried_by(Look::new(disc()), 255), 1);
    assert_eq!(buried_by(Look::new(disc()), 200), 0);
    assert_eq!(buried_by(Look::new(disc()).blend(Blend::Add), 255), 0);
    assert_eq!(buried_by(Look::new(square(0, 32)), 255), 0);
}

#[test]
fn one_threshold_hides_the_bar_and_another_the_sprite() {
    let look = Look::new(disc()).shadow(square(40, 8)).bar(Bar::new(square(32, 1)));
    let (mut list, look) = burying_list(look, Burying::default().bar_layers(2).sprite_layers(4));
    draw(&mut list, (0..9).map(|_| Sprite::new(look, [0.0, 0.0]).health(0.5)));
    let count = |left| list.instances().iter().filter(|instance| instance.source[0] == left).count();
    assert_eq!([count(0), count(40), count(32) / 2], [4, 4, 2]);
}
