//! The refusal of a timeline that cannot be played.

use crate::Error;

pub(super) fn require(holds: bool, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid(fault.into())) }
}
