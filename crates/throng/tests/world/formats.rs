//! What a stored file depends on, and a kept sample may not show.

use throng::combat::*;
use throng::nav::Path;
use throng::{FieldId, Handle, Offscreen, PathId, Presence, Shape, Steering, Target};

/// In a column or a game's own postcard, a variant is stored as its place in the enum, so a new one goes last.
fn assert_numbered_in_order<T: serde::Serialize + std::fmt::Debug>(variants: &[T]) {
    for (variant, number) in variants.iter().zip(0..) {
        assert_eq!(postcard::to_allocvec(variant).unwrap()[0], number, "{variant:?}");
    }
}

macro_rules! in_order {
    ($($type:ident: $($variant:ident$(($($value:expr),*))?),*;)*) => {
        $(assert_numbered_in_order(&[$($type::$variant$(($($value),*))?),*]);)*
    };
}

#[test]
fn saved_variants_keep_their_numbers() {
    let (target, bolt) = (Target::Agent(Handle::NONE), ProjectileKind(0));
    in_order! {
        Target: Point([0.0; 2]), Agent(Handle::NONE);
        Steering: Idle, Seek(target), Flee(target), KeepDistance(target, 0.0), Path(PathId(0)), Field(FieldId(0)),
            Velocity([0.0; 2]), Host, Wander(0.0);
        Offscreen: Stay, Sleep, Slow(1), Despawn, Recycle;
        Presence: Awake, Asleep, Any;
        Anchor: Ground, UnderTarget, Owner, Facing, Aimed, Target;
        EffectKind: Mark, DamageOverTime, Regeneration, Stun, Slow, Knockback;
        End: Hit, Wall, Expired, Returned;
        Movement: Ordered, Stand, Chase, Flee, KeepDistance(0.0), Charge, Steer(Steering::Idle);
        Pointing: Target, Lead, Facing, Random;
        Priority: Nearest, Farthest, First, Last, Strongest, Weakest, Densest, Random;
        Source: Host, Projectile(bolt), Splash(bolt), Area(AreaKind(0)), Strike(WeaponId(0)), Contact(ContactId(0)),
            Effect;
        Stacking: Strongest, Replace, Extend, Stack, Ignore;
    }
}

#[test]
fn saved_shapes_keep_their_numbers_and_the_order_of_their_fields() {
    let shapes: [(Shape, &[f32]); 6] = [
        (Shape::circle([1.0, 2.0], 3.0), &[1.0, 2.0, 3.0]),
        (Shape::rect([1.0, 2.0], [3.0, 4.0]), &[1.0, 2.0, 3.0, 4.0]),
        (Shape::turned_rect([2.0, 3.0], [4.0, 5.0], [0.0, 1.0]), &[2.0, 3.0, 4.0, 5.0, 0.0, 1.0]),
        (Shape::ring([1.0, 2.0], 3.0, 4.0), &[1.0, 2.0, 3.0, 4.0]),
        (Shape::cone([2.0, 3.0], [0.0, 1.0], 0.5, 4.0), &[2.0, 3.0, 0.0, 1.0, 0.5, 4.0]),
        (Shape::capsule([1.0, 2.0], [3.0, 4.0], 5.0), &[1.0, 2.0, 3.0, 4.0, 5.0]),
    ];
    let mut in_order = Vec::new();
    for (shape, numbers) in shapes {
        let expected: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        assert_eq!(postcard::to_allocvec(&shape).unwrap()[1..], expected, "{shape:?}");
        in_order.push(shape);
    }
    in_order.push(Shape::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).unwrap());
    assert_numbered_in_order(&in_order);
}

#[test]
fn a_part_from_a_newer_version_is_refused() {
    let path = Path::new(&[[0.0, 0.0], [3.0, 4.0]]).unwrap();
    let mut bytes = postcard::to_allocvec(&path).unwrap();
    assert_eq!(postcard::from_bytes::<Path>(&bytes).unwrap(), path);
    bytes[0] += 1;
    assert!(postcard::from_bytes::<Path>(&bytes).is_err());
}
