//! Where a wave's agents appear.

use super::require::require;
use super::screens::Sight;
use crate::error::{MAX_COORDINATE, check_at_most, check_point, check_points};
use crate::geometry::turn;
use crate::random::Random;
use crate::tiles::Walls;
use crate::{Error, Shape};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const MAX_POINTS: usize = 1024;

/// The figure that a [`SpawnSite`] makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpawnLayout {
    /// At random, just outside the edge of a screen.
    #[default]
    OffScreen,
    /// At each of the points in turn.
    Gates,
    /// Evenly round a circle.
    Ring,
    /// Evenly from the first of two points to the second.
    Line,
    /// At random over a shape.
    Area,
}

definition! {
    /// Where the agents of a [`Wave`](crate::Wave) appear. One whose place is on a screen or not on free ground gets
    /// another place of the same site, or is owed until there is one.
    pub struct SpawnSite {
        /// The figure.
        pub layout: SpawnLayout = SpawnLayout::OffScreen,
        /// The gates, up to 1,024; or a line's two ends; or a ring's centre, which is otherwise the origin.
        pub points: Vec<[f32; 2]> = Vec::new() => into,
        /// A ring's radius.
        #[range("a ring's radius", 0, 1e9)]
        pub radius: f32 = 0.0,
        /// An area's shape.
        pub shape: Shape = Shape::circle([0.0; 2], 0.0),
        /// Off screen: the gap between the screen and an agent's edge, for a picture that is larger than its disc.
        #[range("a site's margin", 0, 1e9)]
        pub margin: f32 = 16.0,
        /// How far from its place on the figure each may be, at random.
        #[range("a site's spread", 0, 1e9)]
        pub spread: f32 = 0.0,
        /// Off screen or in a ring: they come in so many packs, evenly spaced from a side that is drawn each time the
        /// wave begins, and again if no pack finds room. With 0 they come from all round.
        #[range("the number of sides", 0, 1024)]
        pub sides: u32 = 0,
        /// Whether its points and its shape are counted from the middle of a screen. Screens share the waves.
        pub follows_screen: bool = false,
        /// Whether they may appear on a screen.
        pub in_view: bool = false,
        /// Whether they may appear in walls, obstacles and water, or off the map, as fliers might.
        pub in_walls: bool = false,
    }
}

impl SpawnSite {
    /// [`SpawnLayout::OffScreen`], which is the default.
    pub fn off_screen() -> Self {
        Self::default()
    }

    /// [`SpawnLayout::Gates`].
    pub fn gates(points: impl Into<Vec<[f32; 2]>>) -> Self {
        Self::default().layout(SpawnLayout::Gates).points(points)
    }

    /// [`SpawnLayout::Ring`].
    pub fn ring(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::default().layout(SpawnLayout::Ring).points([center.into()]).radius(radius)
    }

    /// [`SpawnLayout::Line`].
    pub fn line(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self::default().layout(SpawnLayout::Line).points([from.into(), to.into()])
    }

    /// [`SpawnLayout::Area`].
    pub fn area(shape: Shape) -> Self {
        Self::default().layout(SpawnLayout::Area).shape(shape)
    }

    pub(super) fn needs_screen(&self) -> bool {
        self.follows_screen || self.layout == SpawnLayout::OffScreen
    }

    /// A value that the layout would ignore is refused, since it is nearly always a `layout` that was left out.
    pub(super) fn check(&self) -> Result<(), Error> {
        use SpawnLayout::{Area, Gates, Line, OffScreen, Ring};
        self.check_ranges()?;
        check_at_most("the number of a site's points", self.points.len(), MAX_POINTS)?;
        check_points("a site's point", &self.points)?;
        self.shape.check()?;
        self.shape.bounds().into_iter().flatten().try_for_each(|corner| check_point("the area's extent", corner))?;
        let (layout, points) = (self.layout, self.points.len());
        match layout {
            Gates => require(points > 0, "gates need `points`"),
            Line => require(points == 2, "a line needs two `points`"),
            Ring => require(points <= 1, "a ring has one of `points` at most, its centre"),
            OffScreen | Area => require(points == 0, "`points` need the layout `gates`, `line` or `ring`"),
        }?;
        require(layout == Ring || self.radius == 0.0, "a `radius` needs the layout `ring`")?;
        require(layout == Area || self.shape == Self::default().shape, "a `shape` needs the layout `area`")?;
        require(matches!(layout, OffScreen | Ring) || self.sides == 0, "`sides` need the layout `off_screen` or `ring`")
    }
}

/// What a wave draws as it begins, so that its figure holds together.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Approach {
    /// Towards the first side, in radians.
    pub(super) angle: f32,
    /// Modulo their number, the screen that it is placed by.
    screen: u32,
}

impl Approach {
    pub(super) fn draw(random: &mut Random) -> Self {
        Self { angle: random.unit() * TAU, screen: random.below(u32::MAX) }
    }
}

/// A site, and all that decides whether a place of it will do.
pub(super) struct Placer<'a> {
    pub(super) site: &'a SpawnSite,
    pub(super) approach: Approach,
    pub(super) sights: &'a [Sight],
    pub(super) walls: Option<&'a Walls>,
}

impl Placer<'_> {
    /// One try. `rank` is which of how many the agent is, for its own place in the figure; with none it takes any.
    pub(super) fn try_place(&self, radius: f32, rank: Option<[u32; 2]>, random: &mut Random) -> Option<[f32; 2]> {
        let mut point = self.on_figure(radius, rank, random)?;
        if self.site.spread > 0.0 {
            point = random.in_circle(point, self.site.spread).into();
        }
        let is_unseen = || self.site.in_view || !self.sights.iter().any(|sight| sight.shows(point, radius));
        let is_free = || self.site.in_walls || self.walls.is_none_or(|walls| walls.fits(point, radius));
        (point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all() && is_unseen() && is_free()).then_some(point.into())
    }

    fn on_figure(&self, radius: f32, rank: Option<[u32; 2]>, random: &mut Random) -> Option<Vec2> {
        let site = self.site;
        let is_scattered = site.sides == 0 && matches!(site.layout, SpawnLayout::OffScreen | SpawnLayout::Area);
        let sight = if site.needs_screen() {
            let screen = if is_scattered { random.below(u32::MAX) } else { self.approach.screen };
            Some(&self.sights[(screen as usize).checked_rem(self.sights.len())?])
        } else {
            None
        };
        let one_of = |count: u32, random: &mut Random| rank.map_or_else(|| random.below(count), |[at, _]| at % count);
        // From 0 to 1. A figure with `ends` has an agent on each.
        let share = |ends: u32, random: &mut Random| match rank.filter(|[at, all]| at < all) {
            Some([_, all]) if all == ends => 0.5,
            Some([at, all]) => at as f32 / (all - ends) as f32,
            None => random.unit(),
        };
        let side = |random: &mut Random| {
            turn(self.approach.angle + TAU * one_of(site.sides, random) as f32 / site.sides as f32)
        };
        let point = |place: usize| site.points.get(place).map_or(Vec2::ZERO, |&point| point.into());
        let offset = match site.layout {
            SpawnLayout::OffScreen => {
                let half = sight?.half_size() + (radius + site.margin + site.spread);
                if is_scattered { on_edge(half, random) } else { towards_edge(half, side(random)) }
            }
            SpawnLayout::Gates => point(one_of(site.points.len() as u32, random) as usize),
            SpawnLayout::Ring if site.sides > 0 => point(0) + side(random) * site.radius,
            SpawnLayout::Ring => point(0) + turn(TAU * share(0, random)) * site.radius,
            SpawnLayout::Line => point(0) + (point(1) - point(0)) * share(1, random),
            SpawnLayout::Area => site.shape.sample([random.unit(), random.unit()])?.into(),
        };
        Some(sight.map_or(offset, |sight| sight.center() + offset))
    }
}

/// A point spread evenly along the edge of a box round the origin.
fn on_edge(half: Vec2, random: &mut Random) -> Vec2 {
    let (along, sign) = (random.between(-1.0, 1.0), if random.below(2) == 0 { -1.0 } else { 1.0 });
    half * if random.unit() * (half.x + half.y) < half.x { Vec2::new(along, sign) } else { Vec2::new(sign, along) }
}

/// Where a ray from the origin leaves such a box.
fn towards_edge(half: Vec2, direction: Vec2) -> Vec2 {
    direction * (half.x / direction.x.abs()).min(half.y / direction.y.abs())
}
