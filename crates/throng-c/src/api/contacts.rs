//! Damage by touch.

use super::*;
use throng::combat::ContactId;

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
