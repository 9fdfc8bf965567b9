//! What lets a world see that a Resource was edited. `class!` gives it to each class.

use godot::meta::{Element, PackedElement};
use godot::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Any of the add-on's Resources.
pub trait Watched {
    /// The names of its properties.
    fn fields(&self) -> &'static [&'static str];

    /// A number that changes with any property, and with the items of a list, but not with what is inside those.
    fn fingerprint(&self) -> u64;

    fn watchers(&self) -> &Watchers;
}

/// Declares a Resource that is [`Watched`], whose setters tell its watchers.
///
/// gdext allows a field one `#[var]`, so the attributes are taken apart to put `set` in that.
macro_rules! watched {
    (
        $(#[$($class_doc:tt)*])*
        $class:ident {$(
            $(#[
                $(doc = $doc:tt)?
                $(export_group $group:tt)?
                $(export_subgroup $subgroup:tt)?
                $(var($($var:tt)*))?
                $(init $init:tt)?
                $(export $(($($hint:tt)*))?)?
            ])*
            $visibility:vis $field:ident: $type:ty,
        )*}
    ) => {
        pastey::paste! {
            $(#[$($class_doc)*])*
            #[derive(GodotClass)]
            #[class(init, tool, base = Resource)]
            pub struct $class {
                base: Base<Resource>,
                watchers: $crate::definitions::Watchers,
                $(
                    $(
                        $(#[doc = $doc])?
                        $(#[export_group $group])?
                        $(#[export_subgroup $subgroup])?
                        $(#[init $init])?
                        $(#[export $(($($hint)*))?])?
                    )*
                    #[var(set $($(, $($var)*)?)*)]
                    $visibility $field: $type,
                )*
            }

            #[godot_api]
            impl $class {$(
                #[func]
                fn [<set_ $field>](&mut self, $field: $type) {
                    self.$field = $field;
                    self.watchers.tell();
                }
            )*}
        }

        #[godot_dyn]
        impl $crate::definitions::Watched for $class {
            fn fields(&self) -> &'static [&'static str] {
                &[$(stringify!($field)),*]
            }

            fn fingerprint(&self) -> u64 {
                $crate::definitions::mix([$($crate::definitions::Field::bits(&self.$field)),*])
            }

            fn watchers(&self) -> &$crate::definitions::Watchers {
                &self.watchers
            }
        }

        #[godot_api]
        impl IResource for $class {
            // Godot calls this before a setter, which is then left out if the value is refused.
            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                if value.get_type() != VariantType::OBJECT {
                    return false;
                }
                let checks = [$((stringify!($field), <$type as $crate::definitions::Field>::check as fn(&_, &_) -> _)),*];
                let refusal = checks.iter().find(|(name, _)| property == *name).map(|(name, check)| check(&value, *name));
                let Some(Err(error)) = refusal else { return false };
                godot_error!("{}: {error}", stringify!($class));
                true
            }
        }
    };
}

/// The Resources that have said that they changed, since a world last looked.
#[derive(Default)]
pub struct Inbox(Mutex<Vec<InstanceId>>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Inbox {
    pub fn post(&self, resource: InstanceId) {
        let mut posted = lock(&self.0);
        if !posted.contains(&resource) {
            posted.push(resource);
        }
    }

    pub fn take(&self) -> Vec<InstanceId> {
        std::mem::take(&mut lock(&self.0))
    }
}

/// The inboxes of the worlds that use a Resource, each with the Resource's own id.
#[derive(Default)]
pub struct Watchers(Mutex<Vec<(Weak<Inbox>, InstanceId)>>);

impl Watchers {
    pub fn add(&self, inbox: &Arc<Inbox>, resource: InstanceId) {
        let (mut all, inbox) = (lock(&self.0), Arc::downgrade(inbox));
        all.retain(|(known, _)| known.strong_count() > 0 && !known.ptr_eq(&inbox));
        all.push((inbox, resource));
    }

    pub fn tell(&self) {
        for (inbox, resource) in lock(&self.0).iter() {
            inbox.upgrade().inspect(|inbox| inbox.post(*resource));
        }
    }
}

/// Each round can be undone, so a change of any one part always shows.
pub fn mix(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(1, |all: u64, part| (all ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

/// The type of a property.
pub trait Field {
    /// Equal values give equal bits, and so does a NaN.
    fn bits(&self) -> u64;

    /// Refuses an object of the wrong class, in plainer words than gdext's.
    fn check(_object: &Variant, _name: &str) -> crate::convert::Result<()> {
        Ok(())
    }
}

macro_rules! fields {
    ($($($type:ty),+ => |$value:ident| $bits:expr;)*) => {$($(
        impl Field for $type {
            fn bits(&self) -> u64 {
                let $value = self;
                $bits
            }
        }
    )+)*};
}

fields! {
    bool, u32 => |value| (*value).into();
    i32, i64 => |value| *value as u64;
    f32 => |value| value.to_bits().into();
    f64 => |value| value.to_bits();
    Vector2, Vector2i => |value| mix([value.x.bits(), value.y.bits()]);
    Rect2, Rect2i => |value| mix([value.position.bits(), value.size.bits()]);
    Color => |value| mix([value.r, value.g, value.b, value.a].map(|channel| channel.bits()));
    GString, StringName, NodePath, VarDictionary, Variant => |value| value.hash_u32().into();
}

impl<T: GodotClass> Field for Option<Gd<T>> {
    fn bits(&self) -> u64 {
        self.as_ref().map_or(0, |object| object.instance_id_unchecked().to_i64().cast_unsigned())
    }

    fn check(object: &Variant, name: &str) -> crate::convert::Result<()> {
        crate::convert::of_class::<T>(object, name).map(drop)
    }
}

impl<T: Element> Field for Array<T> {
    fn bits(&self) -> u64 {
        self.hash_u32().into()
    }
}

impl<T: PackedElement + Field> Field for PackedArray<T> {
    fn bits(&self) -> u64 {
        mix(self.as_slice().iter().map(Field::bits))
    }
}
