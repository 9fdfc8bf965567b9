//! How things look. None of it is saved or hashed, or can change a step.

use super::*;
use throng::combat::Statuses;
use throng::draw::LookId;
use throng::{FogId, KindId};

/// Makes a look known for as long as the list lives, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_add_look(
    list: Object<ThrongDrawList>,
    look: In<ThrongLook>,
    out: Out<u32>,
) -> ThrongStatus {
    list.call(|it| Ok(it.list.add_look(required(look, "look", Context::default())?).map(|id| out.offer(id.0))?))
}

/// Changes a look for all that name it. It takes as long as adding every look did, so call it between frames.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_replace_look(
    list: Object<ThrongDrawList>,
    id: u32,
    look: In<ThrongLook>,
) -> ThrongStatus {
    list.call(|it| Ok(it.list.replace_look(LookId(id), required(look, "look", Context::default())?)?))
}

/// Tints each agent by the first of these statuses that it has any of, with the tint at the same place, on top of its
/// style's tint.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_status_tints(
    list: Object<ThrongDrawList>,
    statuses: In<u32>,
    status_count: usize,
    tints: In<ThrongColor>,
    tint_count: usize,
) -> ThrongStatus {
    list.call(|it| {
        if status_count != tint_count {
            return Err(Failure::invalid(format!("there are {tint_count} tints for {status_count} statuses")));
        }
        let pairs = statuses.list("statuses", status_count)?.iter().zip(tints.list("tints", tint_count)?);
        it.looks.set_status_tints(&Vec::from_iter(pairs.map(|(&own, it)| (Statuses(own), [it.r, it.g, it.b, it.a]))));
        Ok(())
    })
}

impl ThrongDrawList {
    /// Refuses an unknown look now, which would otherwise fail every frame.
    pub(super) fn known_look(&self, look: u32) -> Outcome<Option<LookId>> {
        match look.import("look", Context::default())? {
            Some(id) if self.list.look(id).is_none() => Err(Failure::unknown("look", look)),
            id => Ok(id),
        }
    }
}

/// Gives a look to the agents of a kind, and of the kinds below it that have none. With `THRONG_NONE` it has none.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_kind(list: Object<ThrongDrawList>, kind: u32, look: u32) -> ThrongStatus {
    list.call(|it| Ok(it.looks.set_kind(KindId(kind), it.known_look(look)?)?))
}

/// Gives a look to the projectiles, areas and pickups whose definitions have this `sprite` number.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_sprite(list: Object<ThrongDrawList>, sprite: u32, look: u32) -> ThrongStatus {
    list.call(|it| Ok(it.looks.set_sprite(sprite, it.known_look(look)?)?))
}

/// Draws the world as the side of a fog sees it: other agents show only on its visible tiles, or if nothing can push
/// them on explored ones too. With `THRONG_NONE`, as at first, all show.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_fog(list: Object<ThrongDrawList>, fog: u32) -> ThrongStatus {
    list.call(|it| fog.import("fog", Context::default()).map(|fog: Option<FogId>| it.looks.set_fog(fog)))
}
