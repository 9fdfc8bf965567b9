//! What a host can choose about a draw list, and what it learns of each frame.

use super::{Burying, Sorting};
use crate::error::Error;

definition! {
    /// How a draw list works.
    #[derive(Copy)]
    pub struct DrawSettings {
        /// Drops sprites that are all but hidden. It is off by default, because it changes the picture a little.
        pub burying: Option<Burying> = None => into,
        /// Shadows are drawn first in this layer.
        pub shadow_layer: u8 = 50,
        /// Bars are drawn last in this layer.
        pub bar_layer: u8 = 200,
        /// Lets a batch run on through several layers, so that only cuts and changes of state end it.
        pub join_layers: bool = false,
        /// A step's motion longer than this along either axis, in world units, is a jump and is not interpolated.
        #[range("teleport_distance", 0)]
        pub teleport_distance: f32 = f32::INFINITY,
        /// Which sort is used.
        pub sorting: Sorting = Sorting::Auto,
    }
}

impl DrawSettings {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.burying.iter().try_for_each(Burying::check_ranges)
    }
}

/// The counts of one frame. A ready-made instance counts as a sprite; shadows and bars count only as instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawStats {
    /// Sprites that were not culled.
    pub visible: u32,
    /// Visible sprites that were buried.
    pub buried: u32,
    /// Visible sprites that were not.
    pub drawn: u32,
    /// Quads to upload.
    pub instances: u32,
    /// Draw calls.
    pub batches: u32,
    /// The sort that gave the order.
    pub sorted_by: Sorting,
}
