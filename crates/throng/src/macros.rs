//! Declarations that several modules share, so that a field is written in one place.

/// Declares a public definition: fields with defaults, a chained setter for each, and serde for data files and
/// saves. A field marked `=> into` gets a setter that takes `impl Into<_>`; use it for points and options.
///
/// `#[range("name", least, most)]` after a field's docs is enforced by `check_ranges`, whose error uses the name. With
/// no most, the field may be infinite. The bindings are generated from these declarations.
macro_rules! definition {
    (
        $(#[doc = $about:expr])*
        $(#[derive($copy:ident)])?
        $(#[repr($repr:ident)])?
        pub struct $name:ident {
            $(
                $(#[doc = $doc:expr])*
                $(#[range($noun:literal, $($bound:literal),+)])?
                pub $field:ident: $type:ty = $default:expr $(=> $into:ident)?,
            )*
        }
    ) => {
        $(#[doc = $about])*
        $(#[derive($copy)])?
        $(#[repr($repr)])?
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $doc])*
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`")]
                $(#[doc = concat!("\n\nRange: ", definition!(@rule $($bound),+))])?
                pub $field: $type,
            )*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(definition!(@setter $(#[doc = $doc])* $field: $type $(=> $into)?);)*
            definition!(@ranges $($($field($noun, $($bound),+))?)*);
        }

        definition!(@heap $(#[$copy])? $name { $($field),* });
    };
    (@heap #[Copy] $name:ident $fields:tt) => {};
    (@heap $name:ident $fields:tt) => { heap_bytes!($name $fields); };
    (@ranges) => {};
    (@ranges $($field:ident($noun:literal, $($bound:literal),+))+) => {
        #[inline]
        pub(crate) fn check_ranges(&self) -> Result<(), $crate::Error> {
            use $crate::error::Bounded;
            $(self.$field.check_bounds($noun, definition!(@bounds $($bound),+), definition!(@rule $($bound),+))?;)+
            Ok(())
        }
    };
    (@bounds $least:literal) => { [$least as f32, f32::INFINITY] };
    (@bounds $least:literal, $most:literal) => { [$least as f32, $most as f32] };
    (@rule $least:literal) => { concat!(stringify!($least), " or more") };
    (@rule $least:literal, $most:literal) => { concat!("between ", stringify!($least), " and ", stringify!($most)) };
    (@setter $(#[$doc:meta])* $field:ident: $type:ty) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $field(mut self, value: $type) -> Self {
            self.$field = value;
            self
        }
    };
    (@setter $(#[$doc:meta])* $field:ident: $type:ty => into) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $field(mut self, value: impl Into<$type>) -> Self {
            self.$field = value.into();
            self
        }
    };
}

/// Declares a struct whose `clone_from` goes field by field. The derived one allocates anew, which a snapshot
/// taken every step cannot afford. Its `heap_bytes` goes field by field too.
macro_rules! state {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }

        heap_bytes!($name { $($field),* });
    };
}

/// Declares the ids of things that are added once and never renumbered.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        /// They count up from 0 in the order of adding, and are the same after a load.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            #[allow(dead_code, reason = "not every id is a place in a list")]
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

/// Working memory inside a `state!` struct: kept warm, but neither copied nor saved. Mark the field `serde(skip)`.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(pub(crate) T);

heap_bytes!(Scratch<T>(value));

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

/// Grows a vector's capacity to at least `total`.
pub(crate) fn reserve_total<T>(vector: &mut Vec<T>, total: usize) {
    vector.reserve(total.saturating_sub(vector.len()));
}
