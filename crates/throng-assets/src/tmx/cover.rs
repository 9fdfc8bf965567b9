//! Which cells of a map an object covers.

use std::f32::consts::FRAC_PI_2;

use super::objects::turned;
use super::{MapObject, MapTile, ObjectShape};
use throng::draw::{Flips, Tile};

/// The straight pieces that stand for a quarter of an ellipse.
const QUARTER_PIECES: u8 = 16;

/// A line through some corners, which may close round an area.
#[derive(Clone)]
pub(super) struct Outline {
    pub(super) corners: Vec<[f32; 2]>,
    pub(super) is_closed: bool,
    /// Of a circle or a capsule: the middles of its ends, and two points a radius from the first, at a right angle.
    pub(super) round: Option<[[f32; 2]; 4]>,
}

impl Outline {
    /// In the pixels of the object's position. Points, texts and boxes of no size have none.
    pub(super) fn of(object: &MapObject) -> Option<Self> {
        let [width, height] = object.size;
        let own = match &object.shape {
            ObjectShape::Path(corners) => {
                return Some(Self { corners: corners.clone(), is_closed: false, round: None });
            }
            ObjectShape::Polygon(corners) => {
                return Some(Self { corners: corners.clone(), is_closed: true, round: None });
            }
            ObjectShape::Point | ObjectShape::Text(_) => return None,
            _ if object.size == [0.0; 2] => return None,
            ObjectShape::Rectangle | ObjectShape::Tile(_) => {
                vec![[0.0; 2], [width, 0.0], [width, height], [0.0, height]]
            }
            _ if object.size.contains(&0.0) => vec![[0.0; 2], object.size, object.size, [0.0; 2]],
            ObjectShape::Ellipse => rounded_box(object.size, [width / 2.0, height / 2.0]),
            ObjectShape::Capsule => rounded_box(object.size, [width.min(height) / 2.0; 2]),
        };
        let is_round = object.shape == ObjectShape::Capsule || object.shape == ObjectShape::Ellipse && width == height;
        let radius = width.min(height) / 2.0;
        let round = [[radius; 2], [width - radius, height - radius], [0.0, radius], [radius, 0.0]];
        Some(
            Self { corners: own, is_closed: true, round: is_round.then_some(round) }
                .moved(|corner| turned(object.position, corner, object.rotation)),
        )
    }

    /// The collision shapes of a tile as it is flipped in `cell`, from 0 to 1 across and down its picture.
    pub(super) fn of_tile(tile: &MapTile, cell: Tile) -> impl Iterator<Item = Self> {
        let (size, flips) = (tile.picture_size(), cell.flips());
        let flipped = move |[x, y]: [f32; 2]| {
            let [x, y] = [x / size[0], y / size[1]];
            let [x, y] = if flips.contains(Flips::DIAGONAL) { [y, x] } else { [x, y] };
            let mirrored = |part: f32, flip| if flips.contains(flip) { 1.0 - part } else { part };
            [mirrored(x, Flips::HORIZONTAL), mirrored(y, Flips::VERTICAL)]
        };
        let shapes = if size.contains(&0.0) { &[][..] } else { &tile.collision };
        shapes.iter().filter_map(Self::of).map(move |outline| outline.moved(flipped))
    }

    pub(super) fn moved(mut self, place: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        self.corners.iter_mut().chain(self.round.iter_mut().flatten()).for_each(|corner| *corner = place(*corner));
        self
    }

    /// Visits the cells between `low` and `high` whose middles it holds, for corners that are measured in cells. Where
    /// it passes between two middles, it takes the cell that it is in, so that a thin wall has no gaps. A cell may come
    /// twice.
    pub(super) fn cover(&self, low: [i32; 2], high: [i32; 2], mut visit: impl FnMut([i32; 2])) {
        let Some(&start) = self.corners.first() else { return };
        let [least, most] = [f32::min, f32::max]
            .map(|pick| [0, 1].map(|axis| self.corners.iter().map(|corner| corner[axis]).fold(start[axis], pick)));
        let within = |cells: std::ops::Range<i32>, axis: usize| cells.start.max(low[axis])..cells.end.min(high[axis]);
        if [0, 1].iter().all(|&axis| middles_between(least[axis], most[axis]).is_empty()) {
            let [columns, rows] = [0, 1].map(|axis| within(cells_of_span(least[axis], most[axis]), axis));
            return columns.zip(rows).for_each(|cell| visit(cell.into()));
        }
        for (along, across) in [(0, 1), (1, 0)] {
            for line in within(middles_between(least[across], most[across]), across) {
                let crossings = self.crossings(line as f32 + 0.5, along, across);
                for span in crossings.chunks(if self.is_closed { 2 } else { 1 }) {
                    for at in within(cells_of_span(span[0], span[span.len() - 1]), along) {
                        visit(if along == 0 { [at, line] } else { [line, at] });
                    }
                }
            }
        }
    }

    /// Where, in order, it crosses the line that runs `along` one axis at `level` on the other.
    fn crossings(&self, level: f32, along: usize, across: usize) -> Vec<f32> {
        let next = self.corners.iter().skip(1).chain(self.corners.first().filter(|_| self.is_closed));
        let sides = self.corners.iter().zip(next).filter(|(a, b)| (a[across] <= level) != (b[across] <= level));
        let mut crossings: Vec<_> = sides
            .map(|(a, b)| a[along] + (b[along] - a[along]) * ((level - a[across]) / (b[across] - a[across])))
            .collect();
        crossings.sort_by(f32::total_cmp);
        crossings
    }
}

/// The cells whose middles are at `from` or after it, and before `to`.
fn middles_between(from: f32, to: f32) -> std::ops::Range<i32> {
    (from - 0.5).ceil() as i32..(to - 0.5).ceil() as i32
}

/// Those whose middles the span holds, or else the one that holds its own middle.
fn cells_of_span(from: f32, to: f32) -> std::ops::Range<i32> {
    let (held, own) = (middles_between(from, to), from.midpoint(to).floor() as i32);
    if held.is_empty() { own..own.saturating_add(1) } else { held }
}

fn rounded_box(size: [f32; 2], radii: [f32; 2]) -> Vec<[f32; 2]> {
    let arc = |(quarter, is_far): (u8, [bool; 2])| {
        (0..=QUARTER_PIECES).map(move |piece| {
            let (sin, cos) =
                libm::sincosf((f32::from(quarter) + f32::from(piece) / f32::from(QUARTER_PIECES)) * FRAC_PI_2);
            let center = [0, 1].map(|axis| if is_far[axis] { size[axis] - radii[axis] } else { radii[axis] });
            [center[0] + cos * radii[0], center[1] + sin * radii[1]]
        })
    };
    (0..).zip([[true, true], [false, true], [false, false], [true, false]]).flat_map(arc).collect()
}
