//! The one error type, and the checks that every way in shares.

/// The largest size of a coordinate or a length, in world units.
pub(crate) const MAX_COORDINATE: f32 = 1e9;
/// Ids and counts stay below this.
pub(crate) const ID_LIMIT: usize = 1 << 24;

/// Why a call was refused. A refused call changes nothing, except that a pool counts what its cap refuses.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or outside its range.
    #[error("{name}{} is {value:?}, but must be {rule}", of_item(*.item))]
    #[non_exhaustive]
    BadNumber {
        /// What the number is.
        name: &'static str,
        /// Its place in the batch, if it came in one.
        item: Option<usize>,
        /// The number given.
        value: f32,
        /// What it must be.
        rule: &'static str,
    },
    /// An id, a count or a size is over a fixed limit.
    #[error("{name} is {value}, but must be at most {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        name: &'static str,
        /// The number given.
        value: u64,
        /// The most allowed.
        limit: u64,
    },
    /// Slices that must be equally long are not.
    #[error("{name} has {len} items, but must have {expected}")]
    #[non_exhaustive]
    WrongLength {
        /// The slice that differs.
        name: &'static str,
        /// Its length.
        len: usize,
        /// The length it must have.
        expected: usize,
    },
    /// An id or a handle names nothing that exists.
    #[error("there is no {name} {id}")]
    #[non_exhaustive]
    Unknown {
        /// What the id should name.
        name: &'static str,
        /// The id given.
        id: u64,
    },
    /// A pool has reached the cap that the game gave it.
    #[error("no room for more {name}: the cap is {cap}")]
    #[non_exhaustive]
    Full {
        /// What the pool holds.
        name: &'static str,
        /// The cap.
        cap: usize,
    },
    /// A point that must be on free ground is in a wall or off the map.
    #[error("{name} ({}, {}) is inside a wall or off the map", .point[0], .point[1])]
    #[non_exhaustive]
    InWall {
        /// What the point is.
        name: &'static str,
        /// The point given.
        point: [f32; 2],
    },
    /// A definition or a request makes no sense, for the reason given.
    #[error("{0}")]
    Invalid(String),
    /// A save cannot be read, for the reason given.
    #[error("the save cannot be read: {0}")]
    BadSave(String),
}

fn of_item(item: Option<usize>) -> String {
    item.map_or(String::new(), |item| format!(" of item {item}"))
}

impl Error {
    /// Notes which item of a batch was at fault.
    pub(crate) fn at(mut self, place: usize) -> Self {
        if let Self::BadNumber { item, .. } = &mut self {
            *item = Some(place);
        }
        self
    }
}

/// Refuses `value` unless `holds`. Write the test so that NaN fails it.
#[inline]
pub(crate) fn check(holds: bool, name: &'static str, value: f32, rule: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::BadNumber { name, item: None, value, rule }) }
}

/// A type of field that a definition can give a range.
pub(crate) trait Bounded: Copy {
    fn check_bounds(self, name: &'static str, bounds: [f32; 2], rule: &'static str) -> Result<(), Error>;
}

impl Bounded for f32 {
    #[inline]
    fn check_bounds(self, name: &'static str, [least, most]: [f32; 2], rule: &'static str) -> Result<(), Error> {
        check((least..=most).contains(&self), name, self, rule)
    }
}

impl Bounded for [f32; 2] {
    #[inline]
    fn check_bounds(self, name: &'static str, bounds: [f32; 2], rule: &'static str) -> Result<(), Error> {
        self.into_iter().try_for_each(|value| value.check_bounds(name, bounds, rule))
    }
}

impl<T: Bounded> Bounded for Option<T> {
    fn check_bounds(self, name: &'static str, bounds: [f32; 2], rule: &'static str) -> Result<(), Error> {
        self.map_or(Ok(()), |value| value.check_bounds(name, bounds, rule))
    }
}

macro_rules! bounded_counts {
    ($($count:ty),*) => {$(
        /// A bound is exact up to 2^24.
        impl Bounded for $count {
            fn check_bounds(self, name: &'static str, bounds: [f32; 2], rule: &'static str) -> Result<(), Error> {
                check_at_most(name, self as usize, bounds[1] as usize)?;
                (self as f32).check_bounds(name, bounds, rule)
            }
        }
    )*};
}

bounded_counts!(u8, u32, usize);

/// A position, a velocity or an offset.
#[inline]
pub(crate) fn check_point(name: &'static str, point: [f32; 2]) -> Result<(), Error> {
    point.into_iter().try_for_each(|value| check_signed(name, value))
}

/// A batch of points. The error says which.
pub(crate) fn check_points(name: &'static str, points: &[[f32; 2]]) -> Result<(), Error> {
    points.iter().enumerate().try_for_each(|(place, &point)| check_point(name, point).map_err(|error| error.at(place)))
}

/// A coordinate, an angle or any other number that may be negative.
#[inline]
pub(crate) fn check_signed(name: &'static str, value: f32) -> Result<(), Error> {
    check(value.abs() <= MAX_COORDINATE, name, value, "between -1e9 and 1e9")
}

/// A length, a speed, a time or an amount.
#[inline]
pub(crate) fn check_size(name: &'static str, value: f32) -> Result<(), Error> {
    check((0.0..=MAX_COORDINATE).contains(&value), name, value, "between 0 and 1e9")
}

/// A range or a time that may be endless.
#[inline]
pub(crate) fn check_range(name: &'static str, value: f32) -> Result<(), Error> {
    check(value >= 0.0, name, value, "0 or more")
}

/// An id or a count.
#[inline]
pub(crate) fn check_count(name: &'static str, value: usize) -> Result<(), Error> {
    check_at_most(name, value, ID_LIMIT - 1)
}

#[inline]
pub(crate) fn check_at_most(name: &'static str, value: usize, limit: usize) -> Result<(), Error> {
    if value <= limit { Ok(()) } else { Err(Error::TooLarge { name, value: value as u64, limit: limit as u64 }) }
}

#[inline]
pub(crate) fn check_length(name: &'static str, len: usize, expected: usize) -> Result<(), Error> {
    if len == expected { Ok(()) } else { Err(Error::WrongLength { name, len, expected }) }
}

/// Refuses loaded state unless `holds`. A save passes its checksum whoever wrote it, so every index in it is checked.
#[inline]
pub(crate) fn check_saved(holds: bool, what: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::BadSave(format!("it is damaged in its {what}"))) }
}
