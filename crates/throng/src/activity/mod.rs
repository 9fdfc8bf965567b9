//! Active regions: the parts of the world where agents stay awake.

mod regions;

pub(crate) use regions::Regions;
