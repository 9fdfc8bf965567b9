//! The game's own columns. They are indexed by slot, so reordering and sleep never touch them.

use super::Handle;
use crate::Error;
use crate::error::check_saved;
use crate::macros::reserve_total;
use serde::Serialize;
use std::marker::PhantomData;

/// The most 32-bit words in one value.
const MAX_WORDS: usize = 16;

mod sealed {
    /// A value as 32-bit words, which are the same on every platform.
    pub trait Words: Copy {
        const WORDS: usize;
        /// Tells types of one size apart in a save.
        const TAG: u8;
        fn write(self, words: &mut [u32]);
        fn read(words: &[u32]) -> Self;
    }
}

/// What a game's column can hold: `bool`, `u32`, `i32`, `f32`, `u64`, `i64`, [`Handle`], or an array of one of
/// them, of up to 64 bytes.
pub trait ColumnValue: sealed::Words {}

impl<T: sealed::Words> ColumnValue for T {}

macro_rules! column_values {
    ($($type:ty: $tag:literal, $words:literal, $to_bits:expr, $from_bits:expr;)*) => {$(
        impl sealed::Words for $type {
            const WORDS: usize = $words;
            const TAG: u8 = $tag;

            #[inline]
            fn write(self, words: &mut [u32]) {
                let bits: u64 = $to_bits(self);
                words.copy_from_slice(&[bits as u32, (bits >> 32) as u32][..$words]);
            }

            #[inline]
            fn read(words: &[u32]) -> Self {
                $from_bits(words.iter().rev().fold(0, |bits: u64, &word| bits << 32 | u64::from(word)))
            }
        }
    )*};
}

column_values! {
    bool: 0, 1, u64::from, |bits| bits != 0;
    u32: 1, 1, u64::from, |bits| bits as u32;
    i32: 2, 1, |value| value as u64, |bits| bits as i32;
    f32: 3, 1, |value: f32| value.to_bits().into(), |bits| f32::from_bits(bits as u32);
    u64: 4, 2, u64::from, u64::from;
    i64: 5, 2, i64::cast_unsigned, u64::cast_signed;
    Handle: 6, 2, Handle::to_bits, Handle::from_bits;
}

impl<T: sealed::Words, const N: usize> sealed::Words for [T; N] {
    const WORDS: usize = N * T::WORDS;
    const TAG: u8 = T::TAG;

    fn write(self, words: &mut [u32]) {
        self.into_iter().zip(words.chunks_exact_mut(T::WORDS)).for_each(|(value, words)| value.write(words));
    }

    fn read(words: &[u32]) -> Self {
        std::array::from_fn(|place| T::read(&words[place * T::WORDS..][..T::WORDS]))
    }
}

/// Names a column of the game's own, from [`World::add_column`](crate::World::add_column).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column<T> {
    index: u32,
    value: PhantomData<fn() -> T>,
}

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Stored {
        pub(super) name: String,
        pub(super) tag: u8,
        pub(super) initial: Vec<u32>,
        pub(super) words: Vec<u32>,
    }
}

impl Stored {
    #[inline]
    fn holds<T: ColumnValue>(&self) -> bool {
        (self.tag, self.initial.len()) == (T::TAG, T::WORDS)
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(crate) struct GameColumns {
        pub(super) all: Vec<Stored>,
    }
}

impl GameColumns {
    pub(crate) fn add<T: ColumnValue>(&mut self, name: &str, initial: T, slots: usize) -> Result<Column<T>, Error> {
        if self.all.iter().any(|column| column.name == name) {
            return Err(Error::Invalid(format!("there is already a column named {name:?}")));
        }
        if !(1..=MAX_WORDS).contains(&T::WORDS) {
            return Err(Error::Invalid(format!("a value of column {name:?} must take 4 to 64 bytes")));
        }
        let mut words = vec![0; T::WORDS];
        initial.write(&mut words);
        self.all.push(Stored { name: name.into(), tag: T::TAG, words: words.repeat(slots), initial: words });
        Ok(Column { index: self.all.len() as u32 - 1, value: PhantomData })
    }

    pub(crate) fn find<T: ColumnValue>(&self, name: &str) -> Option<Column<T>> {
        let index = self.all.iter().position(|column| column.name == name && column.holds::<T>())?;
        Some(Column { index: index as u32, value: PhantomData })
    }

    /// Gives a new agent its initial values. `slot` is an old one, or the first past the end.
    pub(crate) fn reset(&mut self, slot: u32) {
        for Stored { initial, words, .. } in &mut self.all {
            match words.chunks_exact_mut(initial.len()).nth(slot as usize) {
                Some(old) => old.copy_from_slice(initial),
                None => words.extend_from_slice(initial),
            }
        }
    }

    /// `None` for another world's column.
    #[inline]
    pub(crate) fn get<T: ColumnValue>(&self, column: Column<T>, slot: u32) -> Option<T> {
        let stored = self.all.get(column.index as usize).filter(|stored| stored.holds::<T>())?;
        Some(T::read(&stored.words[slot as usize * T::WORDS..][..T::WORDS]))
    }

    pub(crate) fn check<T: ColumnValue>(&self, column: Column<T>) -> Result<(), Error> {
        let is_ours = self.all.get(column.index as usize).is_some_and(Stored::holds::<T>);
        if is_ours { Ok(()) } else { Err(Error::Unknown { name: "column", id: column.index.into() }) }
    }

    /// `column` must have passed `check`.
    #[inline]
    pub(crate) fn set<T: ColumnValue>(&mut self, column: Column<T>, slot: u32, value: T) {
        value.write(&mut self.all[column.index as usize].words[slot as usize * T::WORDS..][..T::WORDS]);
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        for Stored { initial, words, .. } in &mut self.all {
            reserve_total(words, slots * initial.len());
        }
    }

    pub(crate) fn check_loaded(&self, slots: usize) -> Result<(), Error> {
        let is_sound = |Stored { initial, words, .. }: &Stored| {
            (1..=MAX_WORDS).contains(&initial.len()) && words.len() == slots * initial.len()
        };
        check_saved(self.all.iter().all(is_sound), "game columns")
    }
}
