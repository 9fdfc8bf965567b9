use serde::{Deserialize, Serialize};

/// A set of up to 32 layers, one to a bit. Two sets match when they share a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer: matches nothing.
    pub const NONE: Self = Self(0);

    /// Whether the two sets share a layer.
    #[inline]
    pub const fn matches(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    /// The first layer alone.
    fn default() -> Self {
        Self(1)
    }
}

impl std::ops::BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
