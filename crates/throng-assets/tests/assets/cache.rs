//! Loading once, unloading and preloading.

use std::sync::Arc;

use throng_assets::{Asset, ErrorKind};

use crate::assert_refused;
use crate::grid_maps::HALL;
use crate::samples::*;

#[test]
fn a_file_is_loaded_once_until_it_is_unloaded() {
    let mut assets = assets_with(&[("tiny.fnt", TEXT_FONT.as_bytes())]);
    let first = assets.image("cave.png").unwrap();
    assert!(Arc::ptr_eq(&first, &assets.image("maps/../cave.png").unwrap()));
    assert!(assets.unload("./cave.png") && !assets.unload("cave.png"));
    let second = assets.image("cave.png").unwrap();
    assert!(!Arc::ptr_eq(&first, &second));

    assets.font("tiny.fnt").unwrap();
    assert_eq!(assets.unload_unused(), 1);
    assert!(assets.is_loaded("cave.png") && !assets.is_loaded("tiny.fnt"));
}

#[test]
fn the_kind_of_a_file_is_told_from_its_contents() {
    let kind = |bytes: &[u8]| assets_with(&[("file.dat", bytes)]).load("file.dat");
    for font in [TEXT_FONT.into(), xml_font().into_bytes(), binary_font()] {
        assert!(matches!(kind(&font), Ok(Asset::Font(_))));
    }
    assert!(matches!(kind(cave("").as_bytes()), Ok(Asset::TiledMap(_))));
    let json = crate::json_maps::JSON.replace("ground", "chars");
    assert!(matches!(kind(json.as_bytes()), Ok(Asset::TiledMap(_))));
    assert!(matches!(kind(HALL.as_bytes()), Ok(Asset::GridMap(_))));
    assert!(matches!(kind(&lettered_sheet().to_png().unwrap()), Ok(Asset::Image(_))));
    assert_refused(kind(b"bats"), ErrorKind::Unsupported, &["file.dat"]);
}

#[test]
fn preloading_follows_images_and_goes_on_after_a_failure() {
    let font = TEXT_FONT.replace("cave.png", "lost.png");
    let mut assets = assets_with(&[("cave.tmx", cave("").as_bytes()), ("tiny.fnt", font.as_bytes())]);
    assets.preload(["tiny.fnt", "cave.tmx"]);
    assert_eq!(assets.progress().fraction, 0.0);
    assert_eq!(assets.load_next().unwrap().fraction, 0.25);
    assert_refused(assets.load_next(), ErrorKind::Missing, &["lost.png", "tiny.fnt needs it"]);
    let rest = [(); 3].map(|()| assets.load_next().unwrap()).map(|now| (now.done, now.left, now.fraction));
    assert_eq!(rest, [(3, 1, 0.75), (4, 0, 1.0), (4, 0, 1.0)]);
    assert!(assets.is_loaded("cave.png"));
}
