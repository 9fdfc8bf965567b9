//! Active regions and time slices.

use super::ThrongWorld2D;
use crate::convert::{Result, corners, dictionary, typed, whole};
use godot::prelude::*;
use throng::SliceId;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Sets up to 256 `Rect2`s in which agents stay awake, with `active_padding` round each. With none, everywhere is
    /// active. `active_size` replaces them.
    #[func]
    fn set_active_regions(&mut self, regions: AnyArray) -> bool {
        let padding = self.active_padding;
        self.does("set_active_regions", |game| {
            let regions =
                regions.iter_shared().map(|it| typed(&it, "a region").map(corners)).collect::<Result<Vec<_>>>()?;
            game.set_active_regions(&regions, padding)
        })
    }

    /// With `false`, everywhere is active from the next step on, whatever regions are set.
    #[func]
    fn set_sleeping_allowed(&mut self, allowed: bool) {
        self.does("set_sleeping_allowed", |game| {
            game.world.set_sleeping_allowed(allowed);
            Ok(())
        });
    }

    /// Wakes agents, and lets them ignore the active regions for a time. `INF` pins them awake, and 0 ends that.
    #[func]
    fn keep_awake(&mut self, agents: Variant, seconds: f32) -> i64 {
        self.edit("keep_awake", &agents, |game, agents| game.world.keep_awake(agents, seconds))
    }

    /// Gives each agent that passes a filter one turn in every `period` steps, and returns an id for `get_turns`.
    #[func]
    fn add_slice(&mut self, filter: Variant, period: i64) -> i64 {
        self.add("add_slice", |game| {
            game.define_kind_in(&filter)?;
            Ok(game.world.add_slice(game.filter(&filter)?, whole(period, "period")?)?.0)
        })
    }

    /// Whose turn came in the last step, as `agents`, and in `elapsed` the seconds since each one's turn before.
    #[func]
    fn get_turns(&mut self, slice: i64) -> VarDictionary {
        self.attempt("get_turns", |game| {
            let turns = game.world.turns(SliceId(whole(slice, "the slice")?));
            Ok(dictionary([
                ("agents", game.stamp.show_all(turns.iter().map(|turn| turn.agent)).to_variant()),
                ("elapsed", turns.iter().map(|turn| turn.elapsed).collect::<PackedFloat32Array>().to_variant()),
            ]))
        })
    }
}
