//! Areas following, hitting and ending.

use super::Areas;
use crate::combat::ledger::move_down;
use crate::combat::stage::{Stage, placed};
use crate::combat::time::{Tick, after};
use crate::combat::{Arena, Hit, Shot, Source};
use crate::index::SpatialIndex;
use crate::store::Handle;
use crate::{Error, Layers};
use glam::Vec2;

/// A victim's place in the order of hits: the bits of its distance where that matters, then its handle.
pub(super) type Victim = (u32, Handle, u32);

impl Areas {
    /// Lets `seconds` pass, and adds to `hits`: by area in the order of casting, and for each by handle, or nearest
    /// first where it limits its victims.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, hits);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, hits: &mut Vec<Hit>) {
        let start = self.now;
        let now = tick.advance(&mut self.now);
        for row in 0..self.casts.len() {
            if !self.ledger.live()[row] {
                continue;
            }
            let cast = &mut self.casts[row];
            let area = &self.definitions[cast.kind.index()];
            if cast.follow(area.anchor, stage).is_none() {
                self.ledger.end(row);
                continue;
            }
            cast.angle = (cast.angle + area.spin * tick.seconds) % std::f32::consts::TAU;
            let is_over = cast.ends_at <= now;
            if cast.looks_at <= start || is_over && !cast.has_looked {
                cast.has_looked = true;
                cast.looks_at = tick.next_due(cast.looks_at, start, area.pulse);
                self.strike(row, stage, tick, hits);
            }
            if is_over {
                self.ledger.end(row);
            }
        }
        if let Some(rows) = self.ledger.tidy(|from, live, to| _ = move_down(&mut self.casts, from, live, to)) {
            self.casts.truncate(rows);
        }
        let casts = self.casts.iter_mut().zip(self.ledger.live());
        self.memories.tidy(now, stage, casts.filter_map(|(cast, &live)| live.then_some(&mut cast.memory)));
    }

    fn strike(&mut self, row: usize, stage: &impl Stage, tick: Tick, hits: &mut Vec<Hit>) {
        let (cast, victims, now) = (&mut self.casts[row], &mut self.victims.0, self.now);
        let area = &self.definitions[cast.kind.index()];
        let Shot { owner: attacker, data, power, .. } = cast.shot;
        let (origin, direction, most) = (Vec2::from(cast.shot.from), cast.direction(), area.max_victims as usize);

        victims.clear();
        self.memories.recall(cast.memory, stage, tick, now, &mut self.recall.0);
        stage.index().overlapping(placed(&area.shape, origin, direction), area.layers.unwrap_or(Layers::ALL), |id| {
            if self.recall.0.spares(id) {
                return;
            }
            let victim = stage.handle(id);
            if stage.may_hit(attacker, victim) && (!area.line_of_sight || stage.sees(origin, id)) {
                let distance = if area.max_victims == u32::MAX { 0.0 } else { stage.body(id).distance(origin) };
                victims.push((distance.abs().to_bits(), victim, id));
            }
        });
        if victims.len() > most {
            victims.select_nth_unstable(most);
            victims.truncate(most);
        }
        if area.max_victims == u32::MAX {
            victims.sort_unstable_by_key(|&(_, victim, _)| victim);
        } else {
            victims.sort_unstable();
        }

        let (source, damage) = (Source::Area(cast.kind), area.damage.amount * power);
        let blow = Hit { attacker, source, data, direction: direction.into(), ..Hit::new(Handle::NONE, damage) };
        hits.extend(victims.iter().map(|&(_, victim, id)| blow.on(victim, stage.position(id), origin)));
        if cast.ends_at > now && area.rehit > area.pulse {
            let until = after(now, area.rehit);
            victims.iter().for_each(|&(_, victim, _)| self.memories.remember(&mut cast.memory, now, victim, until));
        }
    }
}
