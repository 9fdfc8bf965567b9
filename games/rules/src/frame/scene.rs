//! What a frame shows of the world.

use crate::{Cues, Error, Game, STEP};
use throng::clock::EffectsBudget;
use throng::draw::{Burying, Camera, DrawList, DrawSettings, DrawStats, TileMap, TileSet};
use throng::{Shape, World};

/// Straight pieces to a whole circle.
const CIRCLE_SIDES: u32 = 64;
/// The index overlay stops here, so that it stays cheap when zoomed far out.
const MAX_INDEX_LINES: usize = 80_000;

/// A run's looks, tiles and lines. The session keeps it, and lends it to the game's presentation.
pub struct Scene {
    /// The sprites. Burying is on at first.
    pub list: DrawList,
    /// The ground. It has no layers until the game puts its own map here; the session updates it.
    pub tiles: TileMap,
    /// Drawn over everything else.
    pub lines: Vec<Line>,
    /// What shows where nothing is drawn.
    pub background: [u8; 3],
    /// Ask it before each spark or number.
    pub effects: EffectsBudget,
    /// The sounds of the steps that were last played.
    pub cues: Cues,
}

/// A straight line in the world, as wide on screen at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// One end.
    pub from: [f32; 2],
    /// The other end.
    pub to: [f32; 2],
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// In pixels.
    pub width: f32,
}

impl Scene {
    /// An empty scene, for a game to [start](crate::Start) on.
    ///
    /// # Errors
    /// If the library refuses its settings.
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            list: DrawList::new(DrawSettings::default().burying(Burying::default()))?,
            tiles: TileMap::new(TileSet::default())?,
            lines: Vec::new(),
            background: [20, 18, 32],
            effects: EffectsBudget::default(),
            cues: Cues::default(),
        })
    }

    /// The camera of this frame, or between frames of the last one.
    pub fn camera(&self) -> &Camera {
        self.list.camera()
    }

    /// Adds the lines of a shape's edge, such as a weapon's range.
    pub fn outline(&mut self, shape: Shape, color: [u8; 4], width: f32) {
        shape.outline(CIRCLE_SIDES, |from, to| self.lines.push(Line { from, to, color, width }));
    }

    /// Has `game` draw a frame of `viewport` pixels, `alpha` of the way through its latest step. `steps` times the
    /// animated tiles.
    pub(crate) fn fill(
        &mut self,
        game: &mut dyn Game,
        viewport: [f32; 2],
        steps: u64,
        alpha: f32,
    ) -> Result<DrawStats, Error> {
        self.lines.clear();
        self.list.begin(&game.camera(viewport.map(|side| side.max(1.0)), alpha), alpha)?;
        game.draw(self)?;
        self.tiles.update(self.list.camera(), (steps as f32 + alpha) * STEP)?;
        Ok(self.list.finish())
    }

    /// Outlines the index's cells in view, from green for a lone body to red for a crowd.
    pub(crate) fn outline_index(&mut self, world: &World) {
        let [low, high] = self.camera().bounds();
        world.index_cells(|cell| {
            let in_view = (0..2).all(|axis| cell.max[axis] >= low[axis] && cell.min[axis] <= high[axis]);
            if in_view && self.lines.len() < MAX_INDEX_LINES {
                let heat = (cell.bodies * 32).min(255) as u8;
                self.outline(Shape::rect(cell.min, cell.max), [heat, 255 - heat / 2, 96, 150], 1.0);
            }
        });
    }
}

/// The largest zoom at which `area` world units fit in `viewport` pixels. From 1 up it is a whole number, so that
/// texels stay square and even.
pub fn whole_zoom(viewport: [f32; 2], area: [f32; 2]) -> f32 {
    let fit = (viewport[0] / area[0]).min(viewport[1] / area[1]);
    if fit >= 1.0 { fit.floor() } else { fit }
}
