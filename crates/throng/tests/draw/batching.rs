//! Batches, layers and cuts.

use proptest::prelude::*;
use throng::draw::{Bar, Blend, Break, DrawList, DrawSettings, Frame, Instance, Look, PaletteId, Sprite, TextureId};
use throng::random::Random;

use crate::scene::*;

fn on(texture: u32) -> Look {
    Look::new(Frame::new(TextureId(texture), [0, 0, 16, 16]))
}

fn reasons(list: &DrawList) -> Vec<Break> {
    list.batches().iter().map(|batch| batch.reason).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn regrouping_never_swaps_sprites_that_overlap(seed: u64, count in 0..300usize, join_layers: bool) {
        let mut random = Random::new(seed);
        let mut list = DrawList::new(DrawSettings::default().join_layers(join_layers)).unwrap();
        let looks = [
            on(0),
            on(1),
            on(1).layer(7),
            on(0).blend(Blend::Add).scale(3.0),
            on(0).palette(PaletteId(1)).palette_row(2),
            on(0).palette(PaletteId(2)).palette_row(1),
        ];
        let ids = looks.clone().map(|look| list.add_look(look).unwrap());
        let sprites: Vec<_> = (0..count)
            .map(|number| numbered(Sprite::new(ids[random.below(6) as usize], random.in_circle([0.0, 0.0], 140.0)), number))
            .collect();
        draw(&mut list, sprites.iter().copied());

        let order = numbers(&list);
        let mut all = order.clone();
        all.sort_unstable();
        prop_assert_eq!(all, (0..count).collect::<Vec<_>>());
        let look = |number: usize| &looks[sprites[number].look.0 as usize];
        for (place, &behind) in order.iter().enumerate() {
            for &front in &order[place + 1..] {
                let reach = 8.0 * (look(behind).scale + look(front).scale);
                let (a, b) = (sprites[behind].position, sprites[front].position);
                if (a[0] - b[0]).abs() < reach && (a[1] - b[1]).abs() < reach {
                    prop_assert!((look(behind).layer, a[1]) <= (look(front).layer, b[1]));
                }
            }
        }
        let mut next = 0;
        for batch in list.batches() {
            prop_assert!(batch.range.start == next && !batch.range.is_empty());
            next = batch.range.end;
            for &number in &order[batch.range.start as usize..next as usize] {
                let look = look(number);
                prop_assert_eq!((batch.texture, batch.blend), (look.clips[0].frames[0].texture, look.blend));
                prop_assert!(look.palette.is_none() || look.palette == batch.palette);
                prop_assert!(join_layers || look.layer == batch.layer);
            }
        }
        prop_assert_eq!(next as usize, count);
    }
}

#[test]
fn textures_that_alternate_but_do_not_overlap_take_two_batches() {
    let mut list = DrawList::default();
    let looks = [on(0), on(1)].map(|look| list.add_look(look).unwrap());
    let place = |number: usize| [(number % 9) as f32 * 40.0 - 160.0, (number / 9) as f32 * 40.0 - 120.0];
    draw(&mut list, (0..63).map(|number| Sprite::new(looks[number % 2], place(number))));
    assert_eq!(reasons(&list), [Break::First, Break::Texture]);
}

#[test]
fn each_break_says_why() {
    let mut list = DrawList::default();
    let add = on(1).blend(Blend::Add);
    let looks = [on(0), on(1), add.clone().palette(PaletteId(0)), add.palette(PaletteId(1)), on(0).layer(101)];
    let looks = looks.map(|look| list.add_look(look).unwrap());
    list.begin(&camera(), 1.0).unwrap();
    list.add_all(looks.map(|look| Sprite::new(look, [0.0, 0.0]))).unwrap();
    list.add(Sprite::new(looks[4], [0.0, 2.0])).unwrap();
    list.cut(101, 1.0, 0).unwrap();
    list.finish();
    assert_eq!(reasons(&list), [Break::First, Break::Texture, Break::Blend, Break::Palette, Break::Layer, Break::Cut]);
}

#[test]
fn sprites_with_no_palette_share_a_batch_with_those_that_have_one() {
    let mut list = DrawList::default();
    let looks = [on(0), on(0).palette(PaletteId(3))].map(|look| list.add_look(look).unwrap());
    draw(&mut list, (0..5).map(|number| Sprite::new(looks[number % 2], [0.0, 0.0]).palette_row(2)));
    assert_eq!(list.batches().iter().map(|batch| batch.palette).collect::<Vec<_>>(), [Some(PaletteId(3))]);
    assert_eq!(list.instances().iter().map(|instance| instance.palette_row).collect::<Vec<_>>(), [0, 2, 0, 2, 0]);
}

#[test]
fn cuts_make_bands_that_the_host_draws_between() {
    for (y_up, cuts) in [(false, [30, 10, 11, 20]), (true, [30, 20, 11, 10])] {
        let (mut list, look) = list_with(on(0));
        list.begin(&camera().y_up(y_up), 1.0).unwrap();
        list.add_all([-50.0, -40.0, 0.0, 40.0, 50.0].map(|y| Sprite::new(look, [0.0, y]))).unwrap();
        for (layer, y, id) in [(100, 20.0, 20), (100, -21.0, 10), (100, -20.0, 11), (3, 0.0, 30)] {
            list.cut(layer, y, id).unwrap();
        }
        list.finish();
        assert_eq!(list.cuts(), cuts);
        let bands: Vec<_> = list.batches().iter().map(|batch| (batch.band, batch.range.clone())).collect();
        assert_eq!(bands, [(1, 0..2), (if y_up { 2 } else { 3 }, 2..3), (4, 3..5)]);
    }
}

#[test]
fn joined_layers_on_one_sheet_are_one_batch() {
    let (mut list, look) = list_with(on(0).shadow(square(16, 8)).bar(Bar::new(square(24, 1))));
    let sprites = [0.0, 5.0].map(|y| Sprite::new(look, [0.0, y]).health(0.5));
    assert_eq!(draw(&mut list, sprites).batches, 3);
    list.set_settings(DrawSettings::default().join_layers(true)).unwrap();
    assert_eq!(draw(&mut list, sprites).batches, 1);
    let lefts: Vec<_> = list.instances().iter().map(|instance| instance.source[0]).collect();
    assert_eq!(lefts, [16, 16, 0, 0, 24, 24, 24, 24]);
}

#[test]
fn ready_made_instances_sort_together_among_sprites() {
    let (mut list, look) = list_with(on(0));
    let glyph = |left, x, y| Instance::new([x, y], [8.0, 8.0], [left, 0, 8, 8]);
    list.begin(&camera(), 1.0).unwrap();
    list.add_all([5.0, 15.0].map(|y| Sprite::new(look, [0.0, y]))).unwrap();
    list.add_instances(100, SHEET, [1.0, 10.0], &[glyph(1, 0.0, 30.0), glyph(2, 0.0, -30.0), glyph(3, 900.0, 0.0)])
        .unwrap();
    list.finish();
    assert_eq!(list.instances().iter().map(|instance| instance.source[0]).collect::<Vec<_>>(), [0, 1, 2, 0]);
    assert_eq!(list.instances()[1].position, [1.0, 40.0]);
}
