//! State that a game can put in its own saves, and that so cannot be trusted when it comes back.

/// As `state!`, for a public type with a `check_loaded(&self)`: deserialising refuses what that refuses.
macro_rules! checked_state {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* $visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        state! {
            $(#[$meta])*
            #[derive(serde::Serialize)]
            pub struct $name {
                $($(#[$field_meta])* $visibility $field: $type,)*
            }
        }

        /// Refuses state that does not hold together.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // The unchecked twin has the same name, for formats that write it.
                #[derive(serde::Deserialize)]
                struct $name {
                    $($(#[$field_meta])* $field: $type,)*
                }

                let $name { $($field,)* } = serde::Deserialize::deserialize(deserializer)?;
                let loaded = Self { $($field,)* };
                loaded.check_loaded().map_err(serde::de::Error::custom)?;
                Ok(loaded)
            }
        }
    };
}
