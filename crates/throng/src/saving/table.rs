//! Many records as named columns. A column is its values as postcard, end to end, or one value that every row has.

use super::{gather, unreadable};
use crate::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Records are split into columns this many at a time, so that they are read from memory once.
const BATCH_ROWS: usize = 1024;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Table(BTreeMap<String, Column>);

#[derive(Serialize, Deserialize)]
struct Column {
    form: Form,
    rows: usize,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// While writing: `bytes` is one value, which all rows so far have.
    #[serde(skip)]
    is_uniform: bool,
    #[serde(skip)]
    is_read: bool,
}

/// What a reader must know to widen a column. Postcard writes all unsigned integers but `u8` alike.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    U8,
    F32,
    F64,
    Other,
}

/// A value that fills one column. Its fields, and its variants' numbers, are fixed for good: what may gain a field
/// belongs in [`saved_columns!`].
pub(crate) trait Cell: Copy + Serialize + DeserializeOwned {
    const FORM: Form = Form::Other;
}

macro_rules! cells {
    ($($type:ty),* $(,)?) => { $(impl $crate::saving::Cell for $type {})* };
}
pub(crate) use cells;

cells!(bool, u16, u32, u64, i32, (u16, u32));

impl Cell for u8 {
    const FORM: Form = Form::U8;
}

impl Cell for f32 {
    const FORM: Form = Form::F32;
}

impl Cell for f64 {
    const FORM: Form = Form::F64;
}

impl<T: Cell> Cell for [T; 2] {}

impl<T: Cell> Cell for Option<T> {}

/// A cell fills the column `name`. A record fills one for each field, and ignores `name`, so a field can move from
/// one record to another in the same table without changing a save.
pub(crate) trait WriteColumns: Copy {
    fn write(rows: &[Self], table: &mut Table, name: &str);
}

pub(crate) trait ReadColumns: Copy {
    /// Gives [`Table::rows`] values. A missing column has `default`, or else zero, `None` or the first variant.
    fn read(table: &mut Table, name: &str, default: Option<Self>) -> Result<Vec<Self>, Error>;
}

impl Table {
    /// Adds whole columns, as long as those that it has.
    pub(crate) fn put<T: WriteColumns>(&mut self, name: &str, rows: &[T]) {
        rows.chunks(BATCH_ROWS).for_each(|batch| T::write(batch, self, name));
        self.back_row_count();
    }

    /// As [`put`](Self::put), for records that are made on the way.
    pub(crate) fn put_each<T: WriteColumns>(&mut self, name: &str, mut rows: impl Iterator<Item = T>) {
        let mut batch = Vec::new();
        loop {
            batch.clear();
            batch.extend(rows.by_ref().take(BATCH_ROWS));
            if batch.is_empty() {
                return self.back_row_count();
            }
            T::write(&batch, self, name);
        }
    }

    pub(crate) fn get<T: ReadColumns>(&mut self, name: &str) -> Result<Vec<T>, Error> {
        T::read(self, name, None)
    }

    /// A table has at least a byte for each row, so a short file cannot ask for much memory.
    pub(crate) fn rows(&self) -> Result<usize, Error> {
        let rows = self.0.values().map(|column| column.rows).max().unwrap_or(0);
        let is_backed = self.0.values().any(|column| column.bytes.len() >= rows);
        match self.0.iter().find(|(_, column)| column.rows != rows || !is_backed) {
            Some((name, _)) => Err(unreadable(name, "its count of rows is wrong")),
            None => Ok(rows),
        }
    }

    /// Writes the narrowest column out in full, if that is what it takes to satisfy [`rows`](Self::rows).
    fn back_row_count(&mut self) {
        if self.0.values().all(|column| column.bytes.len() < column.rows) {
            self.0.values_mut().min_by_key(|column| column.bytes.len()).into_iter().for_each(Column::write_out);
        }
    }

    pub(super) fn check_all_read(&self) -> Result<(), Error> {
        let unread = self.0.iter().find(|(_, column)| !column.is_read);
        unread.map_or(Ok(()), |(name, _)| Err(unreadable(name, "no such column is known")))
    }

    fn column(&mut self, name: &str, form: Form) -> &mut Column {
        let empty = Column { form, rows: 0, bytes: Vec::new(), is_uniform: true, is_read: false };
        self.0.entry(name.into()).or_insert(empty)
    }
}

impl Column {
    fn append<T: Serialize>(&mut self, values: &[T]) {
        gather::encode(values, &mut |bytes| self.bytes.extend_from_slice(bytes));
    }

    /// Counts `rows` values that were appended after the first `start` bytes, and drops them if they only repeat.
    fn count_appended(&mut self, start: usize, rows: usize) {
        if self.is_uniform {
            let (len, width) = (self.bytes.len(), start);
            if len == (rows + 1) * width && self.bytes[width..] == self.bytes[..len - width] {
                self.bytes.truncate(width);
            } else {
                let appended = self.bytes.split_off(start);
                self.write_out();
                self.bytes.extend(appended);
            }
        }
        self.rows += rows;
    }

    fn write_out(&mut self) {
        if std::mem::take(&mut self.is_uniform) {
            self.bytes = self.bytes.repeat(self.rows);
        }
    }

    fn decode<T: Cell>(&self) -> postcard::Result<Vec<T>> {
        if let (only, []) = postcard::take_from_bytes(&self.bytes)? {
            return Ok(vec![only; self.rows]);
        }
        let mut deserializer = postcard::Deserializer::from_bytes(&self.bytes);
        let mut values = Vec::with_capacity(self.rows);
        for _ in 0..self.rows {
            values.push(T::deserialize(&mut deserializer)?);
        }
        if deserializer.finalize()?.is_empty() { Ok(values) } else { Err(postcard::Error::DeserializeBadEncoding) }
    }

    /// Rewrites the numbers in another form, if that loses nothing.
    fn convert(&mut self, to: Form) -> postcard::Result<()> {
        fn rewrite<Old: Cell, New: Cell + TryFrom<Old>>(column: &mut Column) -> postcard::Result<()> {
            let values: Result<Vec<_>, _> = column.decode::<Old>()?.into_iter().map(New::try_from).collect();
            (column.form, column.bytes) = (New::FORM, Vec::new());
            column.append(&values.map_err(|_| postcard::Error::DeserializeBadVarint)?);
            Ok(())
        }

        match (self.form, to) {
            (from, to) if from == to => Ok(()),
            (Form::F32, Form::F64) => rewrite::<f32, f64>(self),
            (Form::U8, Form::Other) => rewrite::<u8, u64>(self),
            (Form::Other, Form::U8) => rewrite::<u64, u8>(self),
            _ => Err(postcard::Error::DeserializeBadEncoding),
        }
    }
}

impl<T: Cell> WriteColumns for T {
    fn write(mut rows: &[Self], table: &mut Table, name: &str) {
        let column = table.column(name, T::FORM);
        // The first value goes alone, which shows how wide one is.
        if column.rows == 0
            && let Some(first) = rows.split_off(..1)
        {
            column.append(first);
            column.rows = 1;
        }
        let start = column.bytes.len();
        column.append(rows);
        column.count_appended(start, rows.len());
    }
}

impl<T: Cell> ReadColumns for T {
    fn read(table: &mut Table, name: &str, default: Option<Self>) -> Result<Vec<Self>, Error> {
        let rows = table.rows()?;
        let values = match table.0.get_mut(name) {
            Some(column) => {
                column.is_read = true;
                column.convert(T::FORM).and_then(|()| column.decode())
            }
            None => default.map_or_else(|| postcard::from_bytes(&[0; 64]), Ok).map(|value| vec![value; rows]),
        };
        values.map_err(|_| unreadable(name, "its values are of another type, or too few or too many"))
    }
}

/// Saves a record as a column for each field: `saved_columns!(Life { agent, health as "hp", pace = 1.0; skip cache })`.
///
/// `as` gives the column's name, where that is not the field's. `=` gives the value for a save that lacks the column.
/// A field that is itself such a record adds its own columns. A skipped one loads as its default.
macro_rules! saved_columns {
    ($type:ident { $($field:ident $(as $name:literal)? $(= $default:expr)?),* $(,)? $(; skip $($skipped:ident),*)? }) => {
        $crate::saving::saved_columns!(@write $type { $($field $(as $name)?),* });

        impl $crate::saving::ReadColumns for $type {
            fn read(table: &mut $crate::saving::Table, _: &str, _: Option<Self>) -> Result<Vec<Self>, $crate::Error> {
                $(
                    let name = $crate::saving::saved!(@name $field $($name)?);
                    let default = $crate::saving::saved_columns!(@default $($default)?);
                    let $field = $crate::saving::ReadColumns::read(table, name, default)?;
                )*
                let record = |row: usize| Self { $($field: $field[row],)* $($($skipped: Default::default(),)*)? };
                Ok((0..table.rows()?).map(record).collect())
            }
        }
    };
    (@write $type:ident { $($field:ident $(as $name:literal)?),* }) => {
        impl $crate::saving::WriteColumns for $type {
            fn write(rows: &[Self], table: &mut $crate::saving::Table, _: &str) {
                $(
                    let values: Vec<_> = rows.iter().map(|row| row.$field).collect();
                    $crate::saving::WriteColumns::write(&values, table, $crate::saving::saved!(@name $field $($name)?));
                )*
            }
        }
    };
    (@default) => { None };
    (@default $default:expr) => { Some($default) };
}
pub(crate) use saved_columns;
