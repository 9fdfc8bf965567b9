//! Areas following, hitting and ending.

use super::Areas;
use crate::combat::ledger::move_down;
use crate::combat::stage::{Stage, placed};
use crate::combat::sweep::Sweep;
use crate::combat::time::Tick;
use crate::combat::{Arena, Hit, Shot, Source};
use crate::exec::{Simd, Workers};
use crate::index::SpatialIndex;
use crate::store::Handle;
use crate::{Error, Layers};
use glam::Vec2;
use std::f32::consts::TAU;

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
        let mut are_movers_measured = false;
        for row in 0..self.casts.len() {
            if !self.ledger.live()[row] {
                continue;
            }
            let cast = &mut self.casts[row];
            let area = &self.definitions[cast.kind.index()];
            let Some(travel) = cast.follow(area.anchor, stage) else {
                self.ledger.end(row);
                continue;
            };
            cast.angle = (cast.angle + area.spin * tick.seconds) % TAU;
            let is_over = cast.ends_at <= now;
            if cast.looks_at <= start || is_over && !cast.has_looked {
                cast.has_looked = true;
                cast.looks_at = tick.next_due(cast.looks_at, start, area.pulse);
                let is_swept = area.pulse <= tick.seconds && cast.looked_along != [0.0; 2];
                if is_swept && !std::mem::replace(&mut are_movers_measured, true) {
                    self.movers.0.measure(stage, Workers::serial(Simd::auto()));
                }
                self.find_victims(row, stage, tick, is_swept.then_some(travel));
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

    /// Lists them in the order of their hits. With its `travel` in this step, it is swept.
    fn find_victims(&mut self, row: usize, stage: &impl Stage, tick: Tick, travel: Option<Vec2>) {
        let (cast, victims) = (&self.casts[row], &mut self.victims.0);
        let area = &self.definitions[cast.kind.index()];
        let (origin, direction, most) = (Vec2::from(cast.shot.from), cast.direction(), area.max_victims as usize);

        victims.clear();
        self.memories.recall(cast.memory, stage, tick, self.now, &mut self.recall.0);
        let offer = |id| {
            if self.recall.0.spares(id) {
                return;
            }
            let victim = stage.handle(id);
            if stage.may_hit(cast.shot.owner, victim) && (!area.line_of_sight || stage.sees(origin, id)) {
                let distance = if area.max_victims == u32::MAX { 0.0 } else { stage.body(id).distance(origin) };
                victims.push((distance.abs().to_bits(), victim, id));
            }
        };
        let (shape, layers) = (&area.shape, area.layers.unwrap_or(Layers::ALL));
        if let Some(travel) = travel {
            let turned = (cast.turned() + area.spin * tick.seconds).clamp(-TAU, TAU);
            Sweep { shape, origin, direction, travel, turned }.find(stage, &self.movers.0, layers, offer);
        } else {
            stage.index().overlapping(placed(shape, origin, direction), layers, offer);
        }
        if victims.len() > most {
            victims.select_nth_unstable(most);
            victims.truncate(most);
        }
        if area.max_victims == u32::MAX {
            victims.sort_unstable_by_key(|&(_, victim, _)| victim);
        } else {
            victims.sort_unstable();
        }
    }

    fn strike(&mut self, row: usize, stage: &impl Stage, tick: Tick, hits: &mut Vec<Hit>) {
        let (cast, now) = (&mut self.casts[row], self.now);
        let area = &self.definitions[cast.kind.index()];
        (cast.looked_from, cast.looked_along) = (cast.shot.from, cast.shot.heading().into());
        if self.victims.0.is_empty() {
            return;
        }
        let Shot { owner: attacker, from, data, power, .. } = cast.shot;
        let (source, damage) = (Source::Area(cast.kind), area.damage.amount * power);
        let blow = Hit { attacker, source, data, direction: cast.direction().into(), ..Hit::new(Handle::NONE, damage) };
        for &(_, victim, id) in &self.victims.0 {
            let (times, until) = tick.repeats(self.recall.0.due(id).unwrap_or(now), now, area.rehit);
            hits.extend(std::iter::repeat_n(blow.on(victim, stage.position(id), from.into()), times as usize));
            if cast.ends_at > now && area.rehit > area.pulse {
                self.memories.remember(&mut cast.memory, now, victim, until);
            }
        }
    }
}
