//! Arguments that are objects.

use crate::convert::{Result, of_class, refuse};
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use std::marker::PhantomData;

/// An argument of class `T`, as the editor and the help see it. Any object gets through, to be refused in plain words.
pub struct Given<T>(Option<Gd<Object>>, PhantomData<T>);

/// A value that may be missing. [`required`](crate::convert::required) takes any of these.
pub trait Maybe<T> {
    /// `name` is for the error.
    fn or_null(self, name: &str) -> Result<Option<T>>;

    fn or_refuse(self, name: &str) -> Result<T>
    where
        Self: Sized,
    {
        self.or_null(name)?.map_or_else(|| refuse(format!("{name} is null")), Ok)
    }
}

impl<T> Maybe<T> for Option<T> {
    fn or_null(self, _: &str) -> Result<Option<T>> {
        Ok(self)
    }
}

impl<T: GodotClass + Inherits<Object>> Maybe<Gd<T>> for Given<T> {
    fn or_null(self, name: &str) -> Result<Option<Gd<T>>> {
        self.0
            .map_or(Ok(None), |object| object.try_cast().map(Some).or_else(|other| of_class(&other.to_variant(), name)))
    }
}

impl<T: GodotClass + Inherits<Object>> From<Gd<T>> for Given<T> {
    fn from(object: Gd<T>) -> Self {
        Self(Some(object.upcast()), PhantomData)
    }
}

impl<T> Clone for Given<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> std::fmt::Debug for Given<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: GodotClass> GodotConvert for Given<T> {
    type Via = Option<Gd<Object>>;

    fn godot_shape() -> GodotShape {
        Option::<Gd<T>>::godot_shape()
    }
}

impl<T: GodotClass> ToGodot for Given<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}

impl<T: GodotClass> FromGodot for Given<T> {
    fn try_from_godot(via: Self::Via) -> std::result::Result<Self, ConvertError> {
        Ok(Self(via, PhantomData))
    }
}
