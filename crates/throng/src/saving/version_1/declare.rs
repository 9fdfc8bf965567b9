//! Each old type is declared once, with how it is written into a section.

/// Structs that become sections. After each `=>` is what `saved!` would have after the field's name.
macro_rules! sections {
    ($($visibility:vis struct $type:ident {
        $($field:ident $(as $name:literal)?: $field_type:ty => $way:ident $(($table:literal))?),* $(,)?
    })*) => {$(
        #[derive(serde::Deserialize)]
        $visibility struct $type { $($field: $field_type,)* }

        crate::saving::saved!(@save $type { $($field $(as $name)?: $way $(($table))?),* });
    )*};
}

/// Structs that become a column for each field.
macro_rules! records {
    ($($visibility:vis struct $type:ident { $($field:ident: $field_type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Copy, serde::Deserialize)]
        $visibility struct $type { $($field: $field_type,)* }

        crate::saving::saved_columns!(@write $type { $($field),* });
    )*};
}

/// Types that become values, with named keys and variants.
macro_rules! values {
    ($($item:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}
