//! Reads the library's definitions by their own serde keys, with names in place of ids and a line on every fault.

use super::document::Entry;
use crate::failure::Failure;
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::fmt::{self, Display};

/// What a scenario has given names to, each in file order.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) layers: Vec<&'a str>,
    pub(super) kinds: Vec<Entry<'a>>,
    pub(super) weapons: Vec<Entry<'a>>,
    pub(super) behaviors: Vec<Entry<'a>>,
}

impl<'a> Names<'a> {
    pub(super) fn read<T: DeserializeOwned>(&'a self, entry: Entry<'a>) -> Result<T, Failure> {
        T::deserialize(Reader { entry, names: self, inherited: &[], extra_keys: &[] }).map_err(|fault| fault.at(entry))
    }

    /// Reads a table that takes what it lacks from `inherited`, and may have `extra_keys` beside those of `T`.
    pub(super) fn read_derived<T: DeserializeOwned>(
        &'a self,
        entry: Entry<'a>,
        inherited: &'a [Entry<'a>],
        extra_keys: &'a [&'a str],
    ) -> Result<T, Failure> {
        T::deserialize(Reader { entry, names: self, inherited, extra_keys }).map_err(|fault| fault.at(entry))
    }

    /// The place of the definition that `entry` names.
    pub(super) fn find(entry: Entry, noun: &str, definitions: &[Entry]) -> Result<usize, Failure> {
        entry.choice(noun, &Vec::from_iter(definitions.iter().map(|definition| definition.key())))
    }
}

#[derive(Debug)]
enum Fault {
    Placed(Failure),
    /// From a definition's own code, which knows no lines.
    Unplaced(String),
}

impl Fault {
    fn at(self, entry: Entry) -> Failure {
        match self {
            Self::Placed(failure) => failure,
            Self::Unplaced(cause) => entry.fault(format_args!("{}: {cause}", entry.key())),
        }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Placed(failure)
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placed(failure) => failure.fmt(formatter),
            Self::Unplaced(cause) => cause.fmt(formatter),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Unplaced(cause.to_string())
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    entry: Entry<'a>,
    names: &'a Names<'a>,
    inherited: &'a [Entry<'a>],
    extra_keys: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn inner(self, entry: Entry<'a>) -> Self {
        Self { entry, inherited: &[], extra_keys: &[], ..self }
    }

    fn fields(self, entries: Vec<Entry<'a>>) -> Fields<'a> {
        Fields { table: self, entries: entries.into_iter(), value: self.entry }
    }

    /// The bits of one layer's name, or of a list of them.
    fn layers(self) -> Result<u32, Failure> {
        let names = self.entry.items().map_or(vec![self.entry], Vec::from_iter);
        names.into_iter().try_fold(0, |bits, name| Ok(bits | 1 << name.choice("layer", &self.names.layers)?))
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.visit_u64(self.entry.whole(<$type>::MAX as u64)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let entry = self.entry;
        if let Some(entries) = entry.entries() {
            visitor.visit_map(self.fields(entries))
        } else if entry.items().is_some() {
            self.deserialize_seq(visitor)
        } else if let Some(text) = entry.text() {
            visitor.visit_str(text)
        } else if let Some(integer) = entry.integer().and_then(|integer| integer.try_into().ok()) {
            visitor.visit_i64(integer)
        } else if let Some(float) = entry.float() {
            visitor.visit_f64(float)
        } else {
            self.deserialize_bool(visitor)
        }
    }

    whole_numbers! {
        deserialize_u8: u8,
        deserialize_u16: u16,
        deserialize_u32: u32,
        deserialize_u64: u64,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // Adding zero turns -0 into 0, so that the two spellings give one hash.
        visitor.visit_f32(self.entry.float().ok_or_else(|| self.entry.must_be("a number"))? as f32 + 0.0)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.entry.flag()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.entry.name()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Fault> {
        let id = match name {
            "KindId" => Names::find(self.entry, "kind", &self.names.kinds)? as u32,
            "Layers" if self.entry.float().is_none() => self.layers()?,
            _ => return visitor.visit_newtype_struct(self),
        };
        visitor.visit_newtype_struct(id.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.entry.items().ok_or_else(|| self.entry.must_be("a list in square brackets"))?;
        SeqDeserializer::new(items.map(|item| self.inner(item))).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        if self.entry.items().map(Iterator::count) != Some(len) {
            return Err(self.entry.must_be(format_args!("a list of {len}")).into());
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, keys: &[&str], visitor: V) -> Result<V::Value, Fault> {
        let named = |noun, definitions: &[_]| Names::find(self.entry, noun, definitions).map(|at| definitions[at]);
        let table = match (name, self.entry.text()) {
            ("Weapon", Some(_)) => named("weapon", &self.names.weapons)?,
            ("Behavior", Some(_)) => named("behavior", &self.names.behaviors)?,
            _ => self.entry,
        };
        let form = format!("a table, with keys such as `{}`", keys.first().unwrap_or(&""));
        let mut entries = table.known_entries(&[keys, self.extra_keys].concat(), &form)?;
        entries.extend(self.inherited.iter().filter(|entry| table.get(entry.key()).is_none()));
        entries.retain(|entry| keys.contains(&entry.key()));
        visitor.visit_map(self.fields(entries))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: &[&str], visitor: V) -> Result<V::Value, Fault> {
        let entry = self.entry;
        if let Some(word) = entry.text() {
            entry.choice(entry.key(), variants)?;
            return visitor
                .visit_enum(StrDeserializer::<Fault>::new(word))
                .map_err(|_| entry.must_be(format_args!("a table that gives it a value: {{ {word} = ... }}")).into());
        }
        let form = format!("one of {}", variants.join(", "));
        match entry.known_entries(variants, &form)?[..] {
            [variant] => visitor.visit_enum(self.inner(variant)),
            _ => Err(entry.must_be(form).into()),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f64 char str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A variant is a table's only entry.
impl<'de> de::EnumAccess<'de> for Reader<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(self.entry.key()))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        Err(self.entry.fault(format_args!("`{0}` takes no value; write \"{0}\"", self.entry.key())).into())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_struct("", keys, visitor)
    }
}

struct Fields<'a> {
    table: Reader<'a>,
    entries: std::vec::IntoIter<Entry<'a>>,
    /// The entry whose key was read last.
    value: Entry<'a>,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(entry) = self.entries.next() else { return Ok(None) };
        self.value = entry;
        seed.deserialize(entry.key().into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self.table.inner(self.value)).map_err(|fault| fault.at(self.value).into())
    }
}
