use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        /// They count up from 0 in the order of adding, and are the same after a load.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// Names one of a world's kinds.
    KindId,
    /// Names one of a world's flow fields.
    FieldId,
    /// Names one of a world's paths.
    PathId,
    /// Names one of a world's time-sliced systems.
    SliceId,
}
