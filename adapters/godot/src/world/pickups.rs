//! Pickups and magnets.

use super::ThrongWorld2D;
use super::agents::selected;
use crate::convert::{point, points, whole};
use crate::definitions::{ThrongMagnet, ThrongPickup};
use crate::given::{Given, Maybe};
use godot::prelude::*;
use throng::Handle;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Drops a pickup worth `value`. Over the cap its value goes to the nearest of its kind, if that `merges`.
    #[func]
    fn drop_at(&mut self, pickup: Given<ThrongPickup>, position: Vector2, #[opt(default = 1)] value: i64) -> bool {
        self.does("drop_at", |game| {
            let (at, value, kind) = (point(position, "the position")?, whole(value, "value")?, game.given(pickup)?);
            game.world.pickups_mut().drop_at(kind, at, value)
        })
    }

    /// `drop_at`, for each position. Returns how many were dropped or merged, which only the cap makes fewer than all.
    #[func]
    fn drop_many(
        &mut self,
        pickup: Given<ThrongPickup>,
        positions: PackedVector2Array,
        #[opt(default = 1)] value: i64,
    ) -> i64 {
        self.attempt("drop_many", |game| {
            let places = points(&positions);
            // On no one first, so that a bad position is refused before anything is dropped.
            places.iter().try_for_each(|&at| game.world.teleport(Handle::NONE, at).map(drop))?;
            let (value, kind) = (whole(value, "value")?, game.given(pickup)?);
            Ok(places.into_iter().filter(|&at| game.world.pickups_mut().drop_at(kind, at, value).is_ok()).count()
                as i64)
        })
    }

    /// Takes every pickup away.
    #[func]
    fn clear_pickups(&mut self) {
        self.started().into_iter().for_each(|game| game.world.pickups_mut().clear());
    }

    /// Lets agents collect pickups, or with `null` stops them. They follow later edits of the magnet.
    #[func]
    fn set_magnet(&mut self, agents: Variant, magnet: Given<ThrongMagnet>) -> i64 {
        self.edit("set_magnet", &agents, |game, agents| game.set_magnet(agents, magnet.or_null("the magnet")?.as_ref()))
    }

    /// Sends every pickup that the agents' magnets take flying to them, however far away.
    #[func]
    fn attract_all(&mut self, agents: Variant) -> i64 {
        self.attempt("attract_all", |game| {
            let collectors = selected(game, &agents)?;
            collectors.iter().for_each(|&agent| game.world.pickups_mut().attract_all(agent));
            Ok(collectors.len() as i64)
        })
    }
}
