use serde::{Deserialize, Serialize};
use std::fmt;

pub(super) const SLOT_BITS: u32 = 24;

/// Names one agent for as long as it lives, and no other agent ever. Handles order as their agents were spawned.
// The low 24 bits are a slot. The other 40 count the world's spawns, and serve as the slot's generation.
// Aligned to 4 so that a `Steering` that holds one stays at 16 bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(C, packed(4))]
pub struct Handle(u64);

impl Handle {
    /// Names no agent. Its bits are 0, and it is the default.
    pub const NONE: Self = Self(0);

    pub(crate) const SERIAL_LIMIT: u64 = 1 << (u64::BITS - SLOT_BITS);

    pub(crate) fn new(serial: u64, slot: u32) -> Self {
        Self(serial << SLOT_BITS | u64::from(slot))
    }

    /// The handle as a number, to store or to pass to another language.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave. Any other number is safe, and is treated as a stale handle.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// A small index that stays the same for the agent's life and is then reused, for a host's own arrays.
    #[inline]
    pub const fn slot(self) -> u32 {
        (self.0 & ((1 << SLOT_BITS) - 1)) as u32
    }

    /// How many spawns came before this one, plus one.
    #[inline]
    pub(crate) const fn serial(self) -> u64 {
        self.0 >> SLOT_BITS
    }

    /// The low bits of how many spawns came before it, which nearly always tell it from others that had its slot.
    #[inline]
    pub(crate) const fn generation(self) -> u16 {
        self.serial().wrapping_sub(1) as u16
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Handle({} in slot {})", self.serial(), self.slot())
    }
}
