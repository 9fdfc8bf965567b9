use crate::error::{MAX_COORDINATE, check_at_most, check_point, check_saved, check_size};
use crate::geometry::{Body, ordered_corners};
use crate::random::Random;
use crate::{Error, Shape};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Every awake agent is tested against each region in every step.
const MAX_REGIONS: usize = 256;

/// The lowest and the highest corner.
type Rect = [[f32; 2]; 2];

state! {
    /// With no regions, everywhere is active.
    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub(crate) struct Regions {
        views: Vec<Rect>,
        padding: f32,
        /// While it is set, there might as well be none.
        pub(crate) ignored: bool,
    }
}

impl Regions {
    pub(crate) fn set(&mut self, views: &[Rect], padding: f32) -> Result<(), Error> {
        check_views(views, padding)?;
        self.views.clear();
        self.views.extend(views.iter().copied().map(ordered_corners));
        self.padding = padding;
        Ok(())
    }

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
        check_views(&self.views, self.padding)?;
        check_saved(self.views.iter().all(|&view| ordered_corners(view) == view), "regions")
    }

    pub(crate) fn covers_everything(&self) -> bool {
        self.ignored || self.views.is_empty()
    }

    #[inline]
    fn padded(&self) -> impl Iterator<Item = Rect> {
        let views = if self.ignored { &[] } else { self.views.as_slice() };
        views.iter().map(|&view| grown(view, self.padding))
    }

    /// A quick test that settles most agents: one whose centre is in a region touches it.
    #[inline]
    pub(crate) fn hold(&self, [x, y]: [f32; 2]) -> bool {
        self.padded().any(|[min, max]| (min[0] <= x) & (x <= max[0]) & (min[1] <= y) & (y <= max[1]))
    }

    pub(crate) fn touch(&self, body: Body) -> bool {
        self.covers_everything() || self.padded().any(|[min, max]| Shape::rect(min, max).overlaps(body))
    }

    /// Visits boxes that together cover all that is active now and was not in `before`, and nothing inactive.
    /// A region that creeps gives thin strips, so waking costs what the edge sweeps and not what the region holds.
    pub(crate) fn newly_covered(&self, before: &Self, mut visit: impl FnMut(Shape)) {
        let mut before = before.padded();
        for mut rest in self.padded() {
            let Some(old) =
                before.next().filter(|old| (0..2).all(|a| old[0][a] <= rest[1][a] && rest[0][a] <= old[1][a]))
            else {
                visit(Shape::rect(rest[0], rest[1]));
                continue;
            };
            for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let edge = old[side][axis];
                if if side == 0 { rest[0][axis] < edge } else { rest[1][axis] > edge } {
                    let mut strip = rest;
                    (strip[1 - side][axis], rest[side][axis]) = (edge, edge);
                    visit(Shape::rect(strip[0], strip[1]));
                }
            }
        }
    }

    /// A place for a straggler at `from` to reappear: in the padding on the far side of the nearest region, and
    /// out of every view. `None` if this draw fell inside another view.
    pub(crate) fn reentry(&self, from: [f32; 2], radius: f32, spread: f32, random: &mut Random) -> Option<[f32; 2]> {
        let from = Vec2::from(from);
        let distance = |view: &Rect| from.clamp(view[0].into(), view[1].into()).distance_squared(from);
        let nearest = self.views.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let [min, max] = grown(*nearest, radius + self.padding * random.between(0.25, 0.75)).map(Vec2::from);
        let (center, half) = ((min + max) * 0.5, (max - min) * 0.5);
        let way = (center - from).normalize_or_zero() + Vec2::from(random.direction()) * spread;
        let to_edge = |axis: usize| if way[axis] == 0.0 { f32::INFINITY } else { half[axis] / way[axis].abs() };
        let point = (center + way * to_edge(0).min(to_edge(1))).to_array();
        let body = Body::circle(point, radius * 0.999);
        let hidden = !self.views.iter().any(|&[min, max]| Shape::rect(min, max).overlaps(body));
        (hidden && point.iter().all(|value| value.abs() <= MAX_COORDINATE)).then_some(point)
    }
}

#[inline]
fn grown([min, max]: Rect, by: f32) -> Rect {
    [min.map(|value| value - by), max.map(|value| value + by)]
}

fn check_views(views: &[Rect], padding: f32) -> Result<(), Error> {
    check_at_most("the number of active regions", views.len(), MAX_REGIONS)?;
    check_size("the regions' padding", padding)?;
    views.iter().enumerate().try_for_each(|(place, &[min, max])| {
        let corners = check_point("a region's corner", min).and(check_point("a region's corner", max));
        corners.map_err(|error| error.at(place))
    })
}
