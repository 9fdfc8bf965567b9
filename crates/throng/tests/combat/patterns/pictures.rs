//! The cookbook's pictures are what its recipes draw. `THRONG_WRITE_PICTURES=1` writes them anew.

use super::recipes::{play, recipes, world_of};
use crate::cookbook::bomb_and_shield::bomb;
use crate::field::PLAYER;
use throng::World;
use throng::combat::Pickup;
use throng::tiles::Walls;

fn dots(color: &str, width: u32, points: impl Iterator<Item = [f32; 2]>) -> String {
    let path: String = points.map(|[x, y]| format!("M{} {}h0", x.round() as i32, y.round() as i32)).collect();
    if path.is_empty() { path } else { format!("<path stroke='{color}' stroke-width='{width}' d='{path}'/>\n") }
}

fn picture(world: &World) -> String {
    let mut svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-250 -250 500 500' width='250' height='250' \
        stroke-linecap='round'>\n<rect x='-250' y='-250' width='500' height='500' fill='#1b1b29'/>\n"
        .to_owned();
    if world.walls().is_some() {
        svg += "<rect x='120' y='20' width='40' height='80' fill='#778'/>\n";
    }
    for beam in world.areas().iter() {
        let [x, y] = beam.direction.map(|part| (part * beam.length).round());
        svg += &format!("<path stroke='#f6a' stroke-width='12' stroke-linecap='butt' d='M0 0L{x} {y}'/>\n");
    }
    for (color, sprite) in ["#f6a", "#6cf"].into_iter().zip(0..) {
        svg += &dots(color, 7, world.projectiles().iter().filter(|it| it.sprite == sprite).map(|it| it.position));
    }
    svg += &dots("#fd5", 4, world.pickups().iter().map(|gem| gem.position));
    svg + "<circle r='9' fill='#1b1b29' stroke='#fff' stroke-width='3'/>\n</svg>\n"
}

fn check(title: &str, world: &World) {
    let name = title.to_lowercase().replace(',', "").replace(' ', "-");
    let path = format!("{}/../../docs/images/patterns/{name}.svg", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("THRONG_WRITE_PICTURES").is_some() {
        std::fs::write(&path, picture(world)).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap();
    assert!(kept.lines().eq(picture(world).lines()), "{path} is out of date; run with THRONG_WRITE_PICTURES=1");
}

#[test]
fn the_cookbooks_pictures_are_current() {
    for (title, _) in recipes() {
        let mut world = world_of(title, 60);
        if !world.areas().is_empty() {
            let block = Walls::from_fn(1, 2, 40.0, |_, _| true).unwrap().with_open_outside(true);
            world.set_walls(block.with_origin([120.0, 20.0]).unwrap());
        }
        play(&mut world);
        check(title, &world);
        if title == "A galaxy" {
            let gem = world.pickups_mut().define(Pickup::default()).unwrap();
            bomb(&mut world, [60.0, 110.0], PLAYER, gem).unwrap();
            check("A bomb", &world);
        }
    }
}
