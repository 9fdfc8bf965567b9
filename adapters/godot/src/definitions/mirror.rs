//! How each type in the library's definitions appears in Godot.

use crate::convert::{Result, points, refuse, vector, whole};
use godot::prelude::*;
use std::mem::discriminant;
use throng::Layers;
use throng::combat::Statuses;

/// The layer of the agents that stand in for goals and obstacles. They push, but nothing finds or hits them.
pub const NODE_LAYER: Layers = Layers(1 << 31);

pub trait Mirror: Sized {
    type Shown;

    fn show(self) -> Self::Shown;

    /// `name` is for the error.
    fn read(shown: &Self::Shown, name: &str) -> Result<Self>;
}

macro_rules! mirrors {
    ($($library:ty: $godot:ty, $show:expr, $read:expr;)*) => {$(
        impl Mirror for $library {
            type Shown = $godot;

            fn show(self) -> $godot {
                let show: fn(Self) -> $godot = $show;
                show(self)
            }

            fn read(shown: &$godot, name: &str) -> Result<Self> {
                let read: fn(&$godot, &str) -> Result<Self> = $read;
                read(shown, name)
            }
        }
    )*};
}

mirrors! {
    bool: bool, |value| value, |&value, _| Ok(value);
    f32: f32, |value| value, |&value, _| Ok(value);
    i64: i64, |value| value, |&value, _| Ok(value);
    u8: i64, i64::from, |&value, name| whole(value, name);
    u64: i64, u64::cast_signed, |value, _| Ok(value.cast_unsigned());
    u32: i64,
        |value| if value == u32::MAX { -1 } else { value.into() },
        |&value, name| if value == -1 { Ok(u32::MAX) } else { whole(value, name) };
    Option<u8>: i64,
        |value| value.map_or(-1, i64::from),
        |&value, name| (value != -1).then(|| whole(value, name)).transpose();
    Option<u32>: i64,
        |value| value.map_or(-1, i64::from),
        |&value, name| (value != -1).then(|| whole(value, name)).transpose();
    Layers: i64,
        |layers| (layers.0 & !NODE_LAYER.0).into(),
        |value, name| Ok(Layers(u32::read(value, name)? & !NODE_LAYER.0));
    Option<Layers>: i64,
        |layers| layers.map_or(0, Layers::show),
        |value, name| (*value != 0).then(|| Layers::read(value, name)).transpose();
    Statuses: i64, |statuses| statuses.0.into(), |value, name| u32::read(value, name).map(Statuses);
    [f32; 2]: Vector2, vector, |value, _| Ok(value.to_array());
    String: GString, |text| text.as_str().into(), |text, _| Ok(text.to_string());
    Vec<[f32; 2]>: PackedVector2Array, |all| all.into_iter().map(vector).collect(), |all, _| Ok(points(all));
    Vec<f32>: PackedFloat32Array, PackedFloat32Array::from, |values, _| Ok(values.to_vec());
}

/// An enum that Godot sees as integer constants.
pub trait Choice: Copy + 'static {
    /// Each constant's name, number and meaning.
    const ALL: &[(&str, i64, Self)];

    /// The entries of the inspector's menu: the names without their first word, which they share.
    fn menu() -> GString {
        let entry = |(name, number, _): &(&str, i64, Self)| {
            let name = name.split_once('_').map_or(*name, |(_, rest)| rest);
            format!("{}{}:{number}", &name[..1], name[1..].to_lowercase().replace('_', " "))
        };
        Self::ALL.iter().map(entry).collect::<Vec<_>>().join(",").as_str().into()
    }
}

impl<T: Choice> Mirror for T {
    type Shown = i64;

    fn show(self) -> i64 {
        Self::ALL.iter().find(|choice| discriminant(&choice.2) == discriminant(&self)).map_or(-1, |choice| choice.1)
    }

    fn read(shown: &i64, name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|choice| choice.1 == *shown) {
            Some(choice) => Ok(choice.2),
            None => refuse(format!("{name} is {shown}, but must be one of {}", Self::menu())),
        }
    }
}

/// The inspector's check boxes for a set of statuses.
pub fn status_menu() -> GString {
    let kinds = [
        ("Mark", Statuses::MARK),
        ("Damage over time", Statuses::DAMAGE_OVER_TIME),
        ("Regeneration", Statuses::REGENERATION),
        ("Stun", Statuses::STUN),
        ("Slow", Statuses::SLOW),
        ("Knockback", Statuses::KNOCKBACK),
    ];
    let tags = (0..24).map(|tag| format!("Tag {tag}:{}", Statuses::tag(tag).0));
    let entries: Vec<_> = kinds.iter().map(|(name, status)| format!("{name}:{}", status.0)).chain(tags).collect();
    entries.join(",").as_str().into()
}
