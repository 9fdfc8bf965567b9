//! What a side knows of a tile.

use serde::{Deserialize, Serialize};

/// What a side knows of a tile. As bytes, the three are 0, 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, bytemuck::NoUninit)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Visibility {
    /// It has never been seen.
    #[default]
    Unseen,
    /// It was seen once, and is not now.
    Explored,
    /// It is seen now.
    Visible,
}
