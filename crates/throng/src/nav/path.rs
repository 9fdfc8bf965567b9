//! A fixed route of straight segments.

use glam::Vec2;

use crate::error::{Error, check_count, check_points, check_saved};

checked_state! {
    /// Waypoints joined by straight segments. It keeps nothing about who follows it: an agent holds the index of the
    /// waypoint that it makes for.
    ///
    /// ```
    /// let path = throng::nav::Path::new(&[[0.0, 0.0], [30.0, 0.0], [30.0, 40.0]])?;
    /// assert_eq!(path.length(), 70.0);
    ///
    /// let next = path.join([10.0, 0.0]);
    /// assert_eq!((path.points()[next], path.after(next)), ([30.0, 0.0], Some(2)));
    /// assert_eq!(path.remaining([10.0, 0.0], next), Some(60.0));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, PartialEq)]
    pub struct Path {
        pub(super) points: Vec<[f32; 2]>,
        /// The length up to each waypoint, and on a looped path then the whole lap.
        pub(super) lengths: Vec<f32>,
    }
}

impl Path {
    /// A path that ends at its last waypoint.
    ///
    /// # Errors
    /// There is no waypoint, or one is NaN or beyond ±1e9.
    pub fn new(points: &[[f32; 2]]) -> Result<Self, Error> {
        Self::measure(points, false)
    }

    /// A path that goes on from its last waypoint to its first, for ever.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn looped(points: &[[f32; 2]]) -> Result<Self, Error> {
        Self::measure(points, true)
    }

    fn measure(points: &[[f32; 2]], is_looped: bool) -> Result<Self, Error> {
        let Some(&first) = points.first() else {
            return Err(Error::Invalid("a path needs at least one waypoint".into()));
        };
        check_count("the number of waypoints", points.len())?;
        check_points("waypoint", points)?;
        let (mut length, mut previous) = (0.0, Vec2::from(first));
        let lengths = points.iter().chain(is_looped.then_some(&first)).map(|&point| {
            length += f64::from(std::mem::replace(&mut previous, point.into()).distance(point.into()));
            length as f32
        });
        Ok(Self { points: points.to_vec(), lengths: lengths.collect() })
    }

    /// The waypoints. There is at least one.
    #[inline]
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    /// Whether the last waypoint leads back to the first.
    #[inline]
    pub fn is_looped(&self) -> bool {
        self.lengths.len() > self.points.len()
    }

    /// The whole length, or that of one lap, in world units.
    #[inline]
    pub fn length(&self) -> f32 {
        self.lengths[self.lengths.len() - 1]
    }

    /// The index of the waypoint after this one, or `None` at the end of a path that is not looped.
    #[inline]
    pub fn after(&self, waypoint: usize) -> Option<usize> {
        (waypoint < self.lengths.len() - 1).then(|| if waypoint + 1 == self.points.len() { 0 } else { waypoint + 1 })
    }

    /// The index of the waypoint before this one, or `None` at the start of a path that is not looped.
    #[inline]
    pub(crate) fn before(&self, waypoint: usize) -> Option<usize> {
        waypoint.checked_sub(1).or(self.is_looped().then(|| self.points.len() - 1))
    }

    /// Where an agent at `point` that is making for waypoint `next` ends if it is thrown `distance` back along the
    /// path, and the waypoint that it then makes for. It goes back a lap at most, and straight on past the start of a
    /// path that is not looped.
    pub(crate) fn retrace(&self, mut point: Vec2, mut next: usize, mut distance: f32) -> (Vec2, usize) {
        for _ in 0..=self.points.len() {
            let Some(last) = self.before(next) else { break };
            let start = Vec2::from(self.points[last]);
            let forward = (Vec2::from(self.points[next]) - start).normalize_or_zero();
            let room = (point - start).dot(forward).max(0.0);
            if distance <= room || self.before(last).is_none() {
                return (point - forward * distance, next);
            }
            (point, distance, next) = (point - forward * room, distance - room, last);
        }
        (point, next)
    }

    /// The waypoint that an agent at `point` makes for when it joins the path: the end of the nearest segment, or of
    /// the first of several as near.
    pub fn join(&self, point: impl Into<[f32; 2]>) -> usize {
        let point = Vec2::from(point.into());
        let ends = (0..).map_while(|start| self.after(start)).map(|end| (end, self.squared_gap(point, end)));
        let first = (self.after(0).unwrap_or(0), f32::INFINITY);
        ends.fold(first, |nearest, end| if end.1 < nearest.1 { end } else { nearest }).0
    }

    /// The square of the distance from `point` to the segment that ends at waypoint `end`.
    pub(crate) fn squared_gap(&self, point: Vec2, end: usize) -> f32 {
        let (start, end) = (Vec2::from(self.points[self.before(end).unwrap_or(end)]), Vec2::from(self.points[end]));
        let along = (point - start).dot(end - start) / start.distance_squared(end);
        point.distance_squared(if along >= 1.0 {
            end
        } else if along > 0.0 {
            start + (end - start) * along
        } else {
            start
        })
    }

    /// How far an agent at `point` that is making for waypoint `next` has left to the end, or to the end of its lap at
    /// waypoint 0. It is `None` if there is no such waypoint.
    #[inline]
    pub fn remaining(&self, point: impl Into<[f32; 2]>, next: usize) -> Option<f32> {
        let to_next = Vec2::from(*self.points.get(next)?).distance(point.into().into());
        Some(if next == 0 && self.is_looped() { to_next } else { to_next + (self.length() - self.lengths[next]) })
    }

    fn check_loaded(&self) -> Result<(), Error> {
        check_saved(Self::measure(&self.points, self.is_looped()).as_ref() == Ok(self), "paths")
    }
}
