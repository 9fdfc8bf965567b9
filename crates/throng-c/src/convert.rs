//! How each type of field becomes the library's, and comes back.

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::pointer::{Definition, definition};
use crate::{In, THRONG_NONE, ThrongPoint};
use std::ffi::c_char;
use std::marker::PhantomData;
use throng::combat::{AreaHandle, AreaKind, PickupKind, ProjectileHandle, ProjectileKind, Statuses, WeaponId};
use throng::draw::{Flips, LookId, PaletteId, Pose, TextureId};
use throng::tiles::ObstacleId;
use throng::{FogId, Handle, KindId, Layers, OrderId, TimelineId};

/// Turns the caller's value, called `name`, into the library's `R`.
pub(crate) trait Import<R> {
    fn import(self, name: &str, context: Context) -> Outcome<R>;
}

/// Turns the library's `R` into the caller's value.
pub(crate) trait Export<R> {
    fn export(value: &R, context: Context) -> Self;
}

/// Turns the caller's array into the library's list of `R`.
pub(crate) trait ImportList<R> {
    fn import_list(self, name: &str, count: usize, context: Context) -> Outcome<Vec<R>>;
}

/// A C `bool` from the caller, which may be any byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Flag(u8);

impl Flag {
    /// Whether its byte is also a Rust `bool`.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.0 <= 1
    }
}

impl From<bool> for Flag {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag.0 != 0
    }
}

/// A C enum, which may be any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Unchecked<E>(pub(crate) u32, PhantomData<E>);

impl<E> Unchecked<E> {
    /// For a variant that the library has gained and the header has not.
    pub(crate) const UNKNOWN: Self = Self::new(THRONG_NONE);

    pub(crate) const fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub(crate) fn refusal(self, name: &str, type_name: &str) -> Failure {
        Failure::new(crate::ThrongStatus::BadEnum, format!("{name} is {}, which is no {type_name}", self.0))
    }
}

conversions! {
    f32 as f32: |value| value, |value| value;
    u8 as u8: |value| value, |value| value;
    u32 as u32: |value| value, |value| value;
    u64 as u64: |value| value, |value| value;
    u32 as usize: |value| value as usize, |value| value as u32;
    u64 as usize: |value| value as usize, |value| value as u64;
    Flag as bool: bool::from, Flag::from;
    u32 as Option<u32>: |value| (value != THRONG_NONE).then_some(value), |value| value.unwrap_or(THRONG_NONE);
    u32 as Option<Layers>:
        |bits| (bits != 0).then_some(Layers(bits)), |layers: Option<Layers>| layers.map_or(0, |it| it.0);
}

macro_rules! newtypes {
    ($($number:ty: $($newtype:ident)*;)*) => {
        conversions! { $($($number as $newtype: $newtype, |value: $newtype| value.0;)*)* }
    };
}

newtypes! {
    u8: Flips Pose;
    u32: Layers Statuses KindId WeaponId ProjectileKind AreaKind PickupKind LookId TextureId OrderId TimelineId;
    u64: ProjectileHandle AreaHandle;
}

macro_rules! optional_ids {
    ($($id:ident)*) => {
        conversions! {$(
            u32 as Option<$id>:
                |id| (id != THRONG_NONE).then_some($id(id)), |id: Option<$id>| id.map_or(THRONG_NONE, |id| id.0);
        )*}
    };
}

optional_ids!(PickupKind LookId PaletteId FogId ObstacleId ProjectileKind WeaponId);

/// A filter with an unknown kind would find no one, so it is refused here.
impl Import<Option<KindId>> for u32 {
    #[inline]
    fn import(self, _: &str, context: Context) -> Outcome<Option<KindId>> {
        (self != THRONG_NONE).then(|| context.kind(self)).transpose()
    }
}

impl Export<Option<KindId>> for u32 {
    fn export(kind: &Option<KindId>, _: Context) -> Self {
        kind.map_or(THRONG_NONE, |kind| kind.0)
    }
}

macro_rules! optional_bytes {
    ($($type:ty: $wrap:expr, $unwrap:expr;)*) => {$(
        impl Import<Option<$type>> for u32 {
            fn import(self, name: &str, _: Context) -> Outcome<Option<$type>> {
                if self == THRONG_NONE {
                    return Ok(None);
                }
                Ok(Some($wrap(crate::failure::at_most(name, self as usize, u8::MAX.into())? as u8)))
            }
        }

        impl Export<Option<$type>> for u32 {
            fn export(value: &Option<$type>, _: Context) -> Self {
                value.map_or(THRONG_NONE, $unwrap)
            }
        }
    )*};
}

optional_bytes! {
    u8: u8::from, u32::from;
    Pose: Pose, |pose| pose.0.into();
}

impl Import<Handle> for u64 {
    #[inline]
    fn import(self, name: &str, context: Context) -> Outcome<Handle> {
        context.import(name, self)
    }
}

impl Export<Handle> for u64 {
    #[inline]
    fn export(agent: &Handle, context: Context) -> Self {
        context.export(*agent)
    }
}

impl Import<String> for In<c_char> {
    fn import(self, name: &str, _: Context) -> Outcome<String> {
        Ok(if self.is_null() { "" } else { self.text(name)? }.into())
    }
}

impl ImportList<f32> for In<f32> {
    fn import_list(self, name: &str, count: usize, _: Context) -> Outcome<Vec<f32>> {
        Ok(self.list(name, count)?.to_vec())
    }
}

impl ImportList<[f32; 2]> for In<ThrongPoint> {
    fn import_list(self, name: &str, count: usize, _: Context) -> Outcome<Vec<[f32; 2]>> {
        Ok(self.twins(name, count)?.to_vec())
    }
}

/// A struct that goes out never points at the library's memory. Null stands for the default.
impl<T, R> Export<R> for In<T> {
    fn export(_: &R, _: Context) -> Self {
        Self::NULL
    }
}

impl<D> In<D> {
    /// Replaces a field's default, unless this is null.
    pub(crate) fn replace<R>(self, default: &mut R, name: &str, context: Context) -> Outcome
    where
        Self: Import<Option<R>>,
    {
        if let Some(given) = self.import(name, context)? {
            *default = given;
        }
        Ok(())
    }
}

/// The definition at a pointer that must not be null.
pub(crate) fn required<D: Definition + Import<R>, R>(pointer: In<D>, name: &str, context: Context) -> Outcome<R> {
    definition(pointer, name)?.import(name, context)
}

/// The values, each as the ABI has it.
pub(crate) fn exported<R, C: Export<R>>(values: &[R], context: Context) -> impl ExactSizeIterator<Item = C> {
    values.iter().map(move |value| C::export(value, context))
}

/// Makes a call in a function of its own. As its arguments the two are known not to overlap, so a loop need not read
/// every field of an item before its first store.
#[inline(never)]
pub(crate) fn apart<T, D, R>(target: &mut T, items: &[D], call: impl FnOnce(&mut T, &[D]) -> R) -> R {
    call(target, items)
}

/// Makes the choice of this value a branch, so that reading the usual one need not wait for the test.
#[cold]
#[inline(never)]
pub(crate) fn rarely<T>(value: T) -> T {
    std::hint::black_box(value)
}
