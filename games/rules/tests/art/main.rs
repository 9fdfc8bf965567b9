//! The built-in art.

use throng::draw::{DrawList, Pose, TileMap};
use throng_games::art::{Art, Terrain};

#[test]
fn every_picture_is_a_valid_look_on_the_one_sheet() {
    let (art, mut list) = (Art::get(), DrawList::default());
    assert_eq!(art.textures().len(), 1);
    assert!(art.names().count() > 50);
    for name in art.names() {
        list.add_look(art.look(name, "red").unwrap()).unwrap();
    }
    assert!(art.look("dragon", "").is_err() && art.look("slime", "tartan").is_err());
}

#[test]
fn a_creature_moves_casts_a_shadow_and_can_bury_others() {
    let slime = Art::get().look("slime", "").unwrap();
    let moving = &slime.clips[usize::from(Pose::MOVE.0)].frames;
    assert!(slime.shadow.is_some() && moving.len() == 4 && moving.iter().all(|frame| frame.core[2] >= 8));
}

#[test]
fn the_font_has_all_of_ascii() {
    assert_eq!((' '..='~').find(|&character| Art::get().font().glyph(character).is_none()), None);
}

#[test]
fn one_tile_of_a_terrain_is_drawn_as_four_different_corners() {
    let mut map = TileMap::new(Art::get().tile_set()).unwrap();
    let layer = Terrain::Sand.add_layer(&mut map, [0.0, 0.0], [3, 3], |column, row| [column, row] == [1, 1]).unwrap();
    let tiles = (0..16).map(|place| map.tile(layer, place % 4, place / 4).unwrap()).filter(|tile| !tile.is_empty());
    assert_eq!(tiles.map(|tile| tile.number()).collect::<std::collections::BTreeSet<_>>().len(), 4);
}
