//! Keeps the discs of a crowd apart.
//!
//! ```
//! use throng::crowd::Separator;
//!
//! let (positions, radii) = ([[0.0, 0.0], [12.0, 0.0]], [8.0, 8.0]);
//! let mut pushes = [[0.0; 2]; 2];
//! Separator::default().pushes(&positions, &radii, &mut pushes)?;
//! assert_eq!(pushes, [[-2.0, 0.0], [2.0, 0.0]]);
//! # Ok::<(), throng::Error>(())
//! ```

mod arrays;
mod contact_rule;
mod motion;
mod pair;
mod passing;
mod push_rules;
mod queue;
mod row_pairs;
mod search;
mod separator;
mod sums;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod traversal;

pub use arrays::Crowd;
pub(crate) use contact_rule::{Contacts, Walkers, contact_between, gather_contacts};
pub(crate) use motion::{Forces, Gait, Motion, Rates, along_wall};
pub(crate) use passing::{
    Encounters, MARGIN, MAX_NEIGHBOURS, ONE_WAY, Role, STALLED, Situation, UNDER_WAY, Walker, maneuver,
};
pub(crate) use queue::{Fellow, queue_up};
pub use separator::Separator;
