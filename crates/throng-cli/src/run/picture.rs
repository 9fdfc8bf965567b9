//! Draws the map and the crowd, with no GPU.

use super::Agent;
use crate::failure::Failure;
use throng::tiles::Walls;
use throng_assets::Image;

/// In pixels.
const LONGEST_SIDE: f64 = 1600.0;
const SHORTEST_SIDE: f64 = 256.0;
/// The view is never so close that the usual disc has a larger radius, which bounds the time for a pile.
const LARGEST_USUAL_RADIUS: f64 = 12.0;
/// Smaller discs are drawn this large, so that a lone agent on a big map still shows.
const SMALLEST_RADIUS: f64 = 0.6;

type Color = [u8; 4];
const GROUND: Color = [22, 25, 32, 255];
const WALL: Color = [74, 81, 96, 255];
const CROWDS: [Color; 6] = [
    [255, 146, 43, 255],
    [77, 171, 247, 255],
    [105, 219, 124, 255],
    [247, 131, 172, 255],
    [255, 224, 102, 255],
    [177, 151, 252, 255],
];

/// The part of the world that is shown.
struct View {
    corner: [f64; 2],
    /// Pixels to a world unit.
    scale: f64,
    size: [u32; 2],
}

/// A PNG of the whole map, or where there is none, of the whole crowd. y points down.
pub(super) fn png(walls: Option<&Walls>, agents: &[Agent]) -> Result<Vec<u8>, Failure> {
    let view = View::of(walls, agents);
    let [width, height] = view.size;
    let backdrop = |index: u32| {
        let pixel = [index % width, index / width];
        let point = [0, 1].map(|axis| (view.corner[axis] + (f64::from(pixel[axis]) + 0.5) / view.scale) as f32);
        if walls.is_some_and(|walls| walls.is_solid(point)) { WALL } else { GROUND }
    };
    let mut pixels: Vec<Color> = (0..width * height).map(backdrop).collect();
    agents.iter().for_each(|agent| view.paint(agent, &mut pixels));
    Ok(Image::from_fn("the picture", view.size, |x, y| pixels[(y * width + x) as usize])?.to_png()?)
}

impl View {
    fn of(walls: Option<&Walls>, agents: &[Agent]) -> Self {
        let spans = [0, 1].map(|axis| match walls {
            Some(walls) => {
                let (low, tiles) = (f64::from(walls.origin()[axis]), [walls.columns(), walls.rows()][axis]);
                (low, low + f64::from(tiles) * f64::from(walls.tile_size()))
            }
            None => {
                let spans = agents.iter().map(|agent| {
                    let (center, reach) = (f64::from(agent.point[axis]), 2.0 * f64::from(agent.radius) + 1.0);
                    (center - reach, center + reach)
                });
                spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
            }
        });
        let extents = spans.map(|(low, high)| high - low);
        let squares: f64 = agents.iter().map(|agent| f64::from(agent.radius).powi(2)).sum();
        let usual_radius = (squares / agents.len().max(1) as f64).sqrt();
        let scale = (LONGEST_SIDE / extents[0].max(extents[1])).min(LARGEST_USUAL_RADIUS / usual_radius);
        let size = extents.map(|extent| (extent * scale).round().max(SHORTEST_SIDE));
        let corner = [0, 1].map(|axis| spans[axis].0 - (size[axis] / scale - extents[axis]) / 2.0);
        Self { corner, scale, size: size.map(|side| side as u32) }
    }

    /// A disc with a smooth edge, darker towards its rim so that each shows in a packed crowd.
    fn paint(&self, agent: &Agent, pixels: &mut [Color]) {
        let center = [0, 1].map(|axis| (f64::from(agent.point[axis]) - self.corner[axis]) * self.scale);
        let radius = (f64::from(agent.radius) * self.scale).max(SMALLEST_RADIUS);
        let rim_shade = ((radius - 1.0) / 4.0).clamp(0.0, 0.5);
        let color = CROWDS[agent.crowd as usize % CROWDS.len()];
        let covered = |axis: usize| {
            let [first, end] = [center[axis] - radius - 0.5, center[axis] + radius + 1.5];
            first as u32..(end as u32).min(self.size[axis])
        };
        for y in covered(1) {
            for x in covered(0) {
                let [across, down] = [f64::from(x) + 0.5 - center[0], f64::from(y) + 0.5 - center[1]];
                let distance = (across * across + down * down).sqrt();
                let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
                let light = 1.0 - rim_shade * (distance / radius).min(1.0).powi(3);
                for (under, over) in pixels[(y * self.size[0] + x) as usize][..3].iter_mut().zip(color) {
                    *under = (f64::from(*under) * (1.0 - cover) + f64::from(over) * light * cover).round() as u8;
                }
            }
        }
    }
}
