//! The library's definitions as Resources. Each keeps the name, the fields and the defaults of the library's own.

/// Declares a Resource by its own fields. The generator reads this, and adds the library's other fields, `except` those
/// that are filled in by hand or left out. The ones in the last braces lead in the inspector, with their attributes.
macro_rules! resource {
    (
        $(#[$($doc:tt)*])*
        $class:ident $own:tt
        mirrors $library:ident $(except $by_hand:tt)? { $($leading:tt)* }
    ) => {
        mirrored! { $library, $(#[$($doc)*])* $class $own }
    };
}

/// A Resource: first its own fields, then any that mirror the library's field of the same name.
///
/// Worlds follow the edits of every class that is declared with this, at any depth, and saves hold its values. Its
/// methods go in a `#[godot_api(secondary)]` block.
macro_rules! class {
    ($(#[$($doc:tt)*])* $class:ident { $($fields:tt)* }) => {
        watched! { $(#[$($doc)*])* $class { $($fields)* } }
    };
    (
        $(#[$($doc:tt)*])*
        $class:ident { $($own:tt)* }
        mirrors $library:ty { $($(#[$($attribute:tt)*])* $field:ident: $type:ident,)* }
    ) => {
        class! {
            $(#[$($doc)*])*
            $class {
                $($own)*
                $(
                    $(#[$($attribute)*])*
                    #[init(val = Mirror::show(<$library>::default().$field))]
                    pub $field: $type,
                )*
            }
        }

        impl $class {
            /// The library's definition with the mirrored fields filled in.
            pub fn mirrored(&self) -> Result<$library> {
                let mut made = <$library>::default();
                $(made.$field = Mirror::read(&self.$field, stringify!($field))?;)*
                Ok(made)
            }
        }
    };
}

/// Gives a class a constant for each value of an enum. The numbers are kept in users' files, so they never change.
macro_rules! choices {
    ($class:ident, $enum:ty { $($(#[$($doc:tt)*])* $name:ident = $number:tt => $value:expr,)* }) => {
        #[godot_api(secondary)]
        impl $class {
            $($(#[$($doc)*])* #[constant] pub const $name: i64 = $number;)*
        }

        impl $crate::definitions::Choice for $enum {
            const ALL: &[(&str, i64, Self)] = &[$((stringify!($name), $class::$name, $value),)*];
        }
    };
}
pub(crate) use choices;

#[macro_use]
mod watched;
#[macro_use]
#[rustfmt::skip]
mod mirrored;

mod animations;
mod behavior;
mod damage;
mod effects;
mod idle;
mod kind;
mod look;
mod mirror;
mod order;
mod pattern;
mod pickups;
mod shape;
mod shots;
mod steering;
mod waves;
mod weapon;

pub use damage::{ThrongContact, ThrongDamage, ThrongEffect};
pub use effects::{ThrongBurst, ThrongLightning, ThrongNumbers, ThrongStatusTint};
pub use idle::{Scene, idle_settings};
pub use kind::ThrongKind;
pub use look::ThrongLook;
pub use mirror::{Choice, Mirror, NODE_LAYER};
pub use order::ThrongOrder;
pub use pattern::{Nesting, ThrongManeuver, ThrongPattern, ThrongProjectileBurst};
pub use pickups::{ThrongMagnet, ThrongPickup};
pub use shape::{ThrongShape, shape_of};
pub use shots::{ThrongArea, ThrongProjectile};
pub use steering::ThrongSteering;
pub use watched::{Field, Inbox, Watched, Watchers, mix};
pub use waves::{ThrongTimeline, ThrongWave};
pub use weapon::{ThrongAim, ThrongWeapon};

use crate::convert::Result;
use godot::obj::{Bounds, NewGd, bounds, cap};
use godot::prelude::*;

/// Its class, and its path or its name if it has one.
pub fn title(resource: &Gd<Resource>) -> String {
    let name = [resource.get_path(), resource.get_name()].into_iter().find(|name| !name.is_empty());
    format!("{}{}", resource.get_class(), name.map_or(String::new(), |name| format!(" {name}")))
}

/// A new Resource, changed from its defaults.
fn made<T>(change: impl FnOnce(&mut T)) -> Gd<T>
where
    T: cap::GodotDefault + Bounds<Declarer = bounds::DeclUser, Memory = bounds::MemRefCounted>,
{
    let mut resource = T::new_gd();
    change(&mut resource.bind_mut());
    resource
}

/// Translates a Resource that may be unset.
fn if_set<T, Made>(resource: &Option<Gd<T>>, translate: impl FnOnce(&T) -> Result<Made>) -> Result<Option<Made>>
where
    T: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    resource.as_ref().map(|resource| translate(&resource.bind())).transpose()
}

/// Translates a list, but for the empty places that the inspector leaves.
fn each<T, Made>(list: &Array<Option<Gd<T>>>, mut translate: impl FnMut(&T) -> Result<Made>) -> Result<Vec<Made>>
where
    T: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    list.iter_shared().flatten().map(|resource| translate(&resource.bind())).collect()
}
