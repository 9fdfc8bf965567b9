//! Packing images.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::draw::TextureId;
use throng_assets::{Atlas, ErrorKind, Image};

use crate::assert_refused;
use crate::samples::lettered_sheet;

fn numbered(number: u8, size: [u32; 2]) -> Image {
    Image::from_fn(format!("{number}.png"), size, |x, y| [number, x as u8, y as u8, 255]).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_image_keeps_its_pixels_and_its_padding(
        sizes in prop::collection::vec([1..40_u32, 1..40_u32], 1..30),
        padding in 0..4_u32,
    ) {
        let mut atlas = Atlas::new(TextureId(5), 64, padding).unwrap();
        let images: Vec<_> = (0..).zip(sizes).map(|(number, size)| numbered(number, size)).collect();
        let frames: Vec<_> = images.iter().map(|image| atlas.add(image).unwrap()).collect();
        for (image, frame) in images.iter().zip(frames) {
            let page = atlas.pages().find(|page| page.0 == frame.texture).unwrap().1;
            let [left, top, width, height] = frame.source.map(u32::from);
            prop_assert_eq!([width, height], image.size());
            for y in top - padding..top + height + padding {
                for x in left - padding..left + width + padding {
                    let nearest = image.pixel(x.clamp(left, left + width - 1) - left, y.clamp(top, top + height - 1) - top);
                    prop_assert_eq!(page.pixel(x, y), nearest);
                }
            }
        }
    }
}

#[test]
fn a_sheet_is_cut_in_reading_order_and_equal_images_are_stored_once() {
    let mut atlas = Atlas::default();
    let frames = atlas.add_sheet(&lettered_sheet(), [4, 1]).unwrap();
    let page = atlas.pages().next().unwrap().1;
    let letters = frames.iter().map(|frame| page.pixel(frame.source[0].into(), frame.source[1].into()).unwrap()[0]);
    assert_eq!(letters.collect::<Vec<_>>(), b"aick");
    assert_eq!(atlas.add_parts(&lettered_sheet(), &[[4, 0, 4, 1]]).unwrap(), [frames[1]]);
    assert_eq!(atlas.white().unwrap(), atlas.white().unwrap());
}

#[test]
fn frames_come_with_their_opaque_core() {
    let image = Image::from_fn("", [8, 8], |x, y| [0, 0, 0, if x >= 2 && y < 5 { 255 } else { 90 }]).unwrap();
    assert_eq!(Atlas::default().add(&image).unwrap().core, [2, 0, 6, 5]);
}

#[test]
fn what_does_not_fit_is_refused_and_adds_nothing() {
    let (mut atlas, wide) = (Atlas::new(TextureId(0), 64, 1).unwrap(), numbered(1, [63, 40]));
    assert_refused(
        atlas.add_parts(&wide, &[[0, 0, 40, 40], [0, 0, 63, 9]]),
        ErrorKind::TooLarge,
        &["1.png", "63 by 9", "64"],
    );
    assert_refused(atlas.add_parts(&wide, &[[u32::MAX, 0, 2, 2]]), ErrorKind::Invalid, &["too small"]);
    assert_refused(atlas.add_sheet(&wide, [0, 8]), ErrorKind::Invalid, &["do not divide"]);
    assert_eq!(atlas.pages().len(), 0);
    atlas.add_parts(&wide, &[[0, 0, 40, 40]]).unwrap();
    assert_eq!(atlas.pages().len(), 1);
    assert!(Atlas::new(TextureId(0), 62, 1).unwrap().add(&numbered(2, [60, 60])).is_ok());
    assert_refused(Atlas::new(TextureId(0), 1 << 14, 1), ErrorKind::Invalid, &["16384"]);
}
