//! Damage by touch.

use super::*;
use throng::combat::{Contact, ContactId};

/// A rule that agents on some layers hurt those on others by touching them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongContact {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The layers of those who hurt.
    pub attackers: ThrongLayers,
    /// The layers of those who are hurt.
    pub victims: ThrongLayers,
    /// Only attackers of this kind or of a kind below it, unless it is `THRONG_NONE`.
    pub kind: u32,
    /// What a touch does.
    pub damage: In<ThrongDamage>,
    /// The game's own number, which its hits carry.
    pub data: u64,
    /// Seconds until the same attacker can hurt the same victim again.
    pub cooldown: f32,
}

definition!(ThrongContact as Contact { attackers, victims, kind, damage, data, cooldown });

/// Fills a `ThrongContact` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_contact_init(out: Out<ThrongContact>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Adds a rule of damage by touch, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_contact(
    world: Object<ThrongWorld>,
    contact: In<ThrongContact>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_contact(required(contact, "contact", context)?)?.0))
}

/// Changes a rule of damage by touch. One with no victims is off.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_contact(
    world: Object<ThrongWorld>,
    id: u32,
    contact: In<ThrongContact>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_contact(ContactId(id), required(contact, "contact", context)?)?))
}
