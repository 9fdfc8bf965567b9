//! Godot's values to the library's and back, and the checks on the way in.

use crate::definitions::Mirror;
use crate::given::Maybe;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use throng::{Error, Handle, HandleMark};

pub type Result<T> = std::result::Result<T, Error>;

pub fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(reason.into()))
}

pub fn required<T>(value: impl Maybe<T>, name: &str) -> Result<T> {
    value.or_refuse(name)
}

/// An object, or `null`, as one of a class.
pub fn of_class<T: GodotClass>(value: &Variant, name: &str) -> Result<Option<Gd<T>>> {
    value.try_to().or_else(|_| {
        let found = value.try_to::<Gd<Object>>().map_or(value.to_string(), |it| format!("a {}", it.get_class()));
        let class = T::class_id().to_string();
        let name = if name.ends_with(&class) { "the argument" } else { name };
        refuse(format!("{name} is {found}, but must be a {class}"))
    })
}

/// One of GDScript's integers as a narrower one.
pub fn whole<T: TryFrom<i64>>(value: i64, name: &str) -> Result<T> {
    T::try_from(value).or_else(|_| refuse(format!("{name} is {value}, which is out of range")))
}

/// Refuses a NaN where the library would only find nothing.
pub fn number(value: f32, name: &str) -> Result<f32> {
    if value.is_nan() { refuse(format!("{name} is NaN")) } else { Ok(value) }
}

/// A length that the library will take.
pub fn size(value: f32, name: &str) -> Result<f32> {
    if (0.0..=1e9).contains(&value) {
        Ok(value)
    } else {
        refuse(format!("{name} is {value}, but must be from 0 to 1e9"))
    }
}

pub fn point(value: Vector2, name: &str) -> Result<[f32; 2]> {
    Ok([number(value.x, name)?, number(value.y, name)?])
}

pub fn points(values: &PackedVector2Array) -> Vec<[f32; 2]> {
    values.as_slice().iter().map(|value| value.to_array()).collect()
}

pub fn vector(value: [f32; 2]) -> Vector2 {
    Vector2::from_array(value)
}

pub fn corners(rect: Rect2) -> [[f32; 2]; 2] {
    [rect.position.to_array(), rect.end().to_array()]
}

pub fn rgba(color: Color, name: &str) -> Result<[u8; 4]> {
    let channels = [color.r, color.g, color.b, color.a];
    channels.iter().try_for_each(|&channel| number(channel, name).map(drop))?;
    Ok(channels.map(|channel| (channel * 255.0).round() as u8))
}

pub fn dictionary<const N: usize>(entries: [(&str, Variant); N]) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in entries {
        dictionary.set(key, &value);
    }
    dictionary
}

/// An object that may have been freed since its id was taken.
pub fn alive<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// A loosely typed value as a `T`, by GDScript's own rules: an `int` will do for a `float`.
pub fn typed<T: FromGodot>(value: &Variant, name: &str) -> Result<T> {
    value.try_to_relaxed().or_else(|_| refuse(format!("{name} is {value}, which is of the wrong type")))
}

/// An argument of any type that may be left out, and is then `null`.
#[derive(Clone, Debug, Default)]
pub struct Optional(pub Variant);

impl GodotConvert for Optional {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Optional {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Optional {
    fn try_from_godot(via: Variant) -> std::result::Result<Self, ConvertError> {
        Ok(Self(via))
    }
}

// SAFETY: the only default that is ever registered is `null`, which no caller can change.
unsafe impl GodotImmutable for Optional {}

/// Named arguments in a `Dictionary`.
pub struct Options(Vec<(String, Variant)>);

impl Options {
    /// `null` holds none. A key that is not among `known` is refused.
    pub fn new(options: &Variant, known: &[&str]) -> Result<Self> {
        if options.is_nil() {
            return Ok(Self(Vec::new()));
        }
        let options: AnyDictionary = typed(options, "the options")?;
        let entries: Vec<_> = options.iter_shared().map(|(key, value)| (key.to_string(), value)).collect();
        match entries.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => refuse(format!("there is no option {key:?}; there are {}", known.join(", "))),
            None => Ok(Self(entries)),
        }
    }

    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn get<T: FromGodot>(&self, name: &str) -> Result<Option<T>> {
        self.variant(name).map(|value| typed(value, name)).transpose()
    }

    /// Replaces a field of a definition, if the option of that name is given.
    pub fn fill<T: Mirror<Shown: FromGodot>>(&self, name: &str, field: &mut T) -> Result<()> {
        self.get(name)?.map_or(Ok(()), |shown| T::read(&shown, name).map(|value| *field = value))
    }
}

/// The key that marks every handle that leaves a world, so that another world's handles name no one in it.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Stamp(u16);

impl Stamp {
    /// It follows from the node's path and from a key. With 0 for that, each world to start at a path takes the next.
    pub fn of(path: &str, key: i64) -> Self {
        static STARTS: Mutex<BTreeMap<u16, u16>> = Mutex::new(BTreeMap::new());
        let first = xxhash_rust::xxh3::xxh3_64_with_seed(path.as_bytes(), key.cast_unsigned()) as u16;
        if key != 0 {
            return Self(first);
        }
        let mut starts = STARTS.lock().unwrap_or_else(PoisonError::into_inner);
        Self(*starts.entry(first).and_modify(|last| *last = last.wrapping_add(1)).or_insert(first))
    }

    pub fn mark(self) -> HandleMark {
        HandleMark::new(self.0.into())
    }

    pub fn show(self, handle: Handle) -> i64 {
        self.mark().apply(handle).cast_signed()
    }

    pub fn show_all(self, handles: impl IntoIterator<Item = Handle>) -> PackedInt64Array {
        handles.into_iter().map(|handle| self.show(handle)).collect()
    }

    pub fn read(self, number: i64) -> Handle {
        self.mark().remove(number.cast_unsigned())
    }

    pub fn read_all(self, numbers: &PackedInt64Array) -> Vec<Handle> {
        numbers.as_slice().iter().map(|&number| self.read(number)).collect()
    }
}
