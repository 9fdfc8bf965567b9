//! Pair each type of the ABI with the library's, field by field and variant by variant. They match by name, so none
//! can be crossed with another, and the defaults are the library's own.

/// Types that convert both ways and cannot fail.
macro_rules! conversions {
    ($($c:ty as $rust:ty: $import:expr, $export:expr;)*) => {$(
        impl $crate::convert::Import<$rust> for $c {
            #[inline]
            fn import(self, _: &str, _: $crate::context::Context) -> $crate::failure::Outcome<$rust> {
                let convert: fn($c) -> $rust = $import;
                Ok(convert(self))
            }
        }

        impl $crate::convert::Export<$rust> for $c {
            #[inline]
            fn export(value: &$rust, _: $crate::context::Context) -> Self {
                let convert: fn($rust) -> $c = $export;
                convert(*value)
            }
        }
    )*};
}

/// An enum. `Name { .. }` lets it be checked, and `Name as Other { .. }` also pairs it with the library's.
macro_rules! choices {
    ($c:ident { $($variant:ident),* }) => {
        impl From<$c> for $crate::Unchecked<$c> {
            #[inline]
            fn from(choice: $c) -> Self {
                match choice {
                    $($c::$variant => Self::new($c::$variant as u32),)*
                }
            }
        }

        impl $crate::convert::Import<$c> for $crate::Unchecked<$c> {
            fn import(self, name: &str, _: $crate::context::Context) -> $crate::failure::Outcome<$c> {
                let known = [$($c::$variant),*].into_iter().find(|&choice| choice as u32 == self.0);
                known.ok_or_else(|| self.refusal(name, stringify!($c)))
            }
        }
    };
    ($c:ident as $rust:ident { $($variant:ident),* }) => {
        choices!($c { $($variant),* });

        impl $crate::convert::Import<$rust> for $crate::Unchecked<$c> {
            fn import(self, name: &str, context: $crate::context::Context) -> $crate::failure::Outcome<$rust> {
                Ok(match $crate::convert::Import::<$c>::import(self, name, context)? {
                    $($c::$variant => $rust::$variant,)*
                })
            }
        }

        impl $crate::convert::Export<$rust> for $crate::Unchecked<$c> {
            #[inline]
            fn export(value: &$rust, _: $crate::context::Context) -> Self {
                let pair = [$(($rust::$variant, $c::$variant)),*].into_iter().find(|(known, _)| known == value);
                pair.map_or(Self::UNKNOWN, |(_, choice)| choice.into())
            }
        }
    };
}

/// A struct that only goes out. Fields with no namesake in the library's follow, each with its value.
macro_rules! record {
    (
        $c:ident from $rust:ty { $($field:ident),* }
        $(|$from:pat_param, $context:pat_param| { $($other:ident: $value:expr),* })?
    ) => {
        impl $crate::convert::Export<$rust> for $c {
            #[inline(always)]
            fn export(value: &$rust, context: $crate::context::Context) -> Self {
                $(let ($from, $context) = (value, context);)?
                Self { $($field: $crate::convert::Export::export(&value.$field, context),)* $($($other: $value,)*)? }
            }
        }
    };
}

/// Gives a struct that begins with its size its defaults.
macro_rules! defaults {
    ($c:ident, $defaults:expr) => {
        const _: () = assert!(std::mem::offset_of!($c, size) == 0);

        // SAFETY: the ABI's structs are `repr(C)`, and hold `Flag` and `Unchecked` in place of bools and enums.
        unsafe impl $crate::pointer::Definition for $c {
            const NAME: &str = stringify!($c);

            fn defaults() -> Self {
                $defaults
            }
        }
    };
}

/// Lets a definition that converts both ways have the library's defaults, and be passed by pointer.
macro_rules! definition {
    ($c:ident as $rust:ty) => {
        defaults!($c, $crate::convert::Export::export(&<$rust>::default(), Default::default()));

        impl $crate::convert::Import<Option<$rust>> for $crate::In<$c> {
            fn import(self, name: &str, context: $crate::context::Context) -> $crate::failure::Outcome<Option<$rust>> {
                (!self.is_null()).then(|| $crate::convert::required(self, name, context)).transpose()
            }
        }

        impl $crate::convert::Import<$rust> for $crate::In<$c> {
            fn import(self, name: &str, context: $crate::context::Context) -> $crate::failure::Outcome<$rust> {
                $crate::convert::Import::<Option<$rust>>::import(self, name, context).map(Option::unwrap_or_default)
            }
        }

        impl $crate::convert::ImportList<$rust> for $crate::In<$c> {
            fn import_list(
                self,
                name: &str,
                count: usize,
                context: $crate::context::Context,
            ) -> $crate::failure::Outcome<Vec<$rust>> {
                let items = $crate::pointer::definitions(self, name, count)?;
                items.map(|item| $crate::convert::Import::import(item, name, context)).collect()
            }
        }
    };
}

macro_rules! field_name {
    ($c:ident, $field:ident) => {
        concat!(stringify!($c), ".", stringify!($field))
    };
}

/// A definition whose fields lie as the library's do, so that a list of it needs no translating.
macro_rules! in_place {
    ($c:ident as $rust:ident { $first:ident, $($field:ident),* } flags { $($flag:ident),* }) => {
        // SAFETY: the offsets and the size are checked below, and each field but the flags takes any bytes.
        unsafe impl $crate::pointer::InPlace<$rust> for $c {
            const OFFSET: usize = std::mem::offset_of!($c, $first);

            #[inline(always)]
            fn has_plain_flags(&self) -> bool {
                $(self.$flag.is_plain())&&*
            }
        }

        const _: () = {
            use std::mem::offset_of;
            let offset = offset_of!($c, $first);
            assert!(offset_of!($rust, $first) == 0 && offset + size_of::<$rust>() == size_of::<$c>());
            assert!(align_of::<$rust>() <= align_of::<$c>() && offset.is_multiple_of(align_of::<$rust>()));
            $(assert!(offset + offset_of!($rust, $field) == offset_of!($c, $field));)*
            $(assert!(offset + offset_of!($rust, $flag) == offset_of!($c, $flag));)*
        };
    };
}

/// Each struct with the last field of its first release, which gives its size for any width of pointer.
macro_rules! first_released {
    ($($c:ident: $last:ident,)*) => {$(
        impl $crate::released::Growing for $c {
            const FIRST_SIZE: usize = $crate::released::size_up_to(std::mem::offset_of!($c, $last), |it: &$c| &it.$last);
        }
    )*};
}
