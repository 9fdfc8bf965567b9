//! Where C puts each field of a struct.

use crate::abi::Abi;

/// In bytes.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) size: usize,
    pub(crate) alignment: usize,
    /// For a struct, one for each field.
    pub(crate) offsets: Vec<usize>,
}

impl Layout {
    /// With pointers of `pointer` bytes. A `u64` is aligned to 8, as on wasm32 and every 64-bit target.
    pub(crate) fn of(abi: &Abi, type_name: &str, pointer: usize) -> Self {
        let scalar = |size: usize| Self { size, alignment: size, offsets: Vec::new() };
        if let Some((item, count)) = type_name.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.split_once(';')) {
            let item = Self::of(abi, item, pointer);
            return Self { size: item.size * count.parse::<usize>().expect("a length is a number"), ..item };
        }
        match abi.unaliased(type_name).split('<').next().unwrap_or_default() {
            "u8" | "c_char" | "Flag" => scalar(1),
            "u16" => scalar(2),
            "u32" | "i32" | "f32" | "Unchecked" => scalar(4),
            "u64" | "i64" | "f64" => scalar(8),
            "usize" | "In" | "Out" | "Object" => scalar(pointer),
            name => {
                let fields = &abi.find_struct(name).unwrap_or_else(|| panic!("C has no type {name}")).fields;
                Self::of_fields(abi, fields.iter().map(|field| field.type_name.as_str()), pointer)
            }
        }
    }

    /// Of a struct whose fields have these types.
    pub(crate) fn of_fields<'a>(abi: &Abi, types: impl IntoIterator<Item = &'a str>, pointer: usize) -> Self {
        let mut whole = Self { alignment: 1, ..Self::default() };
        for field in types.into_iter().map(|type_name| Self::of(abi, type_name, pointer)) {
            let offset = whole.size.next_multiple_of(field.alignment);
            whole.offsets.push(offset);
            (whole.size, whole.alignment) = (offset + field.size, whole.alignment.max(field.alignment));
        }
        whole.size = whole.size.next_multiple_of(whole.alignment);
        whole
    }
}
