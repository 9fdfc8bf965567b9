//! State that a game can put in its own saves, and that so cannot be trusted when it comes back.

use serde::{Serialize, Serializer};

/// A part's fields just as they lie in memory, which is what a world hashes.
pub(crate) trait Raw {
    fn raw<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

/// For `serde(serialize_with)`, on each field of a world's state that holds a part.
pub(crate) fn raw<S: Serializer>(part: &impl Raw, serializer: S) -> Result<S::Ok, S::Error> {
    part.raw(serializer)
}

pub(crate) struct AsRaw<'a, T>(pub(crate) &'a T);

impl<T: Raw> Serialize for AsRaw<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.raw(serializer)
    }
}

impl<T: Raw> Raw for Option<T> {
    fn raw<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(AsRaw).serialize(serializer)
    }
}

impl<T: Raw> Raw for Vec<T> {
    fn raw<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(AsRaw))
    }
}

/// As `state!`, for a public type with a `check_loaded(&self)` and a saved form. Serde writes and reads that form.
macro_rules! checked_state {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:expr])* $(#[serde($skip:ident)])? $visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        state! {
            $(#[$meta])*
            pub struct $name {
                $($(#[doc = $doc])* $visibility $field: $type,)*
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::saving::versions::write_part(self, serializer)
            }
        }

        impl $crate::loading::Raw for $name {
            fn raw<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                #[derive(serde::Serialize)]
                #[allow(dead_code, reason = "skipped fields are never read")]
                struct Fields<'a> {
                    $($(#[serde($skip)])? $field: &'a $type,)*
                }

                // The 0 marks where a part begins.
                serde::Serialize::serialize(&(0_u8, Fields { $($field: &self.$field,)* }), serializer)
            }
        }

        impl $crate::saving::Checked for $name {
            fn checked(self) -> Result<Self, $crate::Error> {
                self.check_loaded().map(|()| self)
            }
        }

        /// Refuses state that does not hold together, or is from a newer version.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::saving::versions::read_part::<Self, $crate::saving::versions::first::$name, D>(deserializer)
            }
        }
    };
}
