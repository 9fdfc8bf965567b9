//! Tile chunks: a frame must cost what is in view, not what is in the map.

use std::hint::black_box;

use throng::draw::{Camera, Frame, TextureId, Tile, TileLayer, TileLook, TileMap, TileSet};
use throng::random::Random;

use crate::kit::{Report, cpu_seconds, grouped, medians, ratio, time};

const SMALL: u32 = 64;
const LARGE: u32 = 1024;
const TILE_SIZE: f32 = 32.0;
const FRAMES: u32 = 600;
/// Of the cells in the ground, the details and the roofs.
const FILLED_SHARES: [f32; 3] = [1.0, 0.3, 0.1];

#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Still,
    Animated,
    Edited,
}

struct Game {
    map: TileMap,
    scene: Scene,
    /// The first column and row of the part that the camera roams, which is the same in a map of any size.
    corner: u32,
    frame: u32,
    tiles_drawn: usize,
}

impl Game {
    fn new(side: u32, scene: Scene) -> Self {
        let mut set = TileSet::default();
        for index in 0..64 {
            let mut look = TileLook::from(Frame::new(TextureId(0), [index % 8 * 32, index / 8 * 32, 32, 32]));
            if index == 0 && scene == Scene::Animated {
                look.animation = vec![(1, 0.1), (2, 0.1), (3, 0.1)];
            }
            set.add(look).expect("the look is sound");
        }
        let mut map = TileMap::new(set).expect("the animation's tiles exist");
        for (layer, share) in (0..).zip(FILLED_SHARES) {
            let tile = |column, row| {
                let mut random = Random::new(u64::from((layer * SMALL + row % SMALL) * SMALL + column % SMALL));
                if random.unit() < share { Tile::new(1 + random.below(64)) } else { Tile::EMPTY }
            };
            map.add_layer(TileLayer::default().tile_size([TILE_SIZE; 2]), side, side, tile)
                .expect("the layer is sound");
        }
        Self { map, scene, corner: side / SMALL / 2 * SMALL, frame: 0, tiles_drawn: 0 }
    }

    /// Seconds a frame, while the camera circles.
    fn play(&mut self) -> f64 {
        self.tiles_drawn = 0;
        cpu_seconds(|| (0..FRAMES).for_each(|_| self.draw_frame())) / f64::from(FRAMES)
    }

    fn draw_frame(&mut self) {
        self.frame += 1;
        let seconds = self.frame as f32 / 60.0;
        let middle = (self.corner + SMALL / 2) as f32 * TILE_SIZE;
        let center = [middle + 350.0 * seconds.cos(), middle + 600.0 * seconds.sin()];
        if self.scene == Scene::Edited {
            let [column, row] = center.map(|part| (part / TILE_SIZE) as u32);
            self.map.set_tile(1, column, row, Tile::new(1 + self.frame % 64)).expect("the cell is on the map");
        }
        self.map.update(&Camera::new(center, [1280.0, 720.0]), seconds).expect("the camera is sound");
        self.tiles_drawn += self.map.chunks().map(|chunk| black_box(chunk).instances.len()).sum::<usize>();
    }
}

pub fn chunks(report: &mut Report) {
    report.note("CPU time a frame for three layers under a moving 1,280×720 view, in a small map and in a large one.");
    let scenes = [("still", Scene::Still), ("animated", Scene::Animated), ("edited every frame", Scene::Edited)];
    let results = scenes.map(|(name, scene)| {
        let [mut small, mut large] = [SMALL, LARGE].map(|side| Game::new(side, scene));
        let times = medians(31, [&mut || small.play(), &mut || large.play()]);
        (name, times, [small, large].map(|game| game.tiles_drawn / FRAMES as usize))
    });
    report.table(
        ["tiles", "64×64", "1,024×1,024", "ratio", "tiles drawn"],
        results.map(|(name, [small, large], drawn)| {
            [name.into(), time(small), time(large), ratio(large / small), grouped(drawn[1])]
        }),
    );
    for (name, [small, large], _) in results {
        report.at_most(&format!("The large map's frame over the small one's, {name}"), large / small, 1.2);
    }
    report.require("Both maps draw as many tiles", results.iter().all(|(.., [small, large])| small == large));
}
