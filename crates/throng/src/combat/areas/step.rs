//! Areas following, hitting and ending.

use super::Areas;
use super::search::Pool;
use crate::combat::ledger::move_down;
use crate::combat::stage::Stage;
use crate::combat::time::Tick;
use crate::combat::{Arena, Hit, Shot, Source};
use crate::exec::{Simd, Workers};
use crate::index::SpatialIndex;
use crate::store::Handle;
use crate::{Error, Layers};
use std::f32::consts::TAU;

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
        self.advance(arena, Tick::checked(seconds)?, Workers::serial(Simd::auto()), hits);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, workers: Workers<'_>, hits: &mut Vec<Hit>) {
        self.follow(stage, tick);
        let Self { definitions, casts, memories, now, searches, .. } = self;
        searches.0.run(&Pool { definitions, casts, memories, now: *now, tick }, stage, workers);
        self.strike(stage, tick, hits);

        if let Some(rows) = self.ledger.tidy(|from, live, to| _ = move_down(&mut self.casts, from, live, to)) {
            self.casts.truncate(rows);
        }
        let casts = self.casts.iter_mut().zip(self.ledger.live());
        self.memories.tidy(self.now, stage, casts.filter_map(|(cast, &live)| live.then_some(&mut cast.memory)));
    }

    /// Lets time pass, moves each area with its anchor, and lists those that look in this step.
    fn follow(&mut self, stage: &impl Stage, tick: Tick) {
        let start = self.now;
        let now = tick.advance(&mut self.now);
        self.searches.0.begin(self.casts.capacity());
        for (row, cast) in self.casts.iter_mut().enumerate() {
            if !self.ledger.live()[row] {
                continue;
            }
            let area = &self.definitions[cast.kind.index()];
            let Some(travel) = cast.follow(area.anchor, stage) else {
                self.ledger.end(row);
                continue;
            };
            if area.beam.is_none() || cast.has_looked {
                cast.angle = (cast.angle + area.spin * tick.seconds) % TAU;
            }
            if let Some(beam) = &area.beam {
                cast.reach = beam.reach(
                    cast.shot.from,
                    cast.direction(),
                    stage,
                    stage.vantage(cast.shot.owner, area.layers.unwrap_or(Layers::ALL)),
                );
            }
            let is_over = cast.ends_at <= now;
            if cast.looks_at <= start || is_over && !cast.has_looked {
                cast.has_looked = true;
                cast.looks_at = tick.next_due(cast.looks_at, start, area.pulse);
                let is_swept = area.pulse <= tick.seconds && cast.looked_along != [0.0; 2];
                self.searches.0.add(row, is_swept.then_some(travel));
            }
            // Its row stays until the pool is tidied, so it still strikes.
            if is_over {
                self.ledger.end(row);
            }
        }
    }

    fn strike(&mut self, stage: &impl Stage, tick: Tick, hits: &mut Vec<Hit>) {
        for (row, victims) in self.searches.0.results() {
            let (cast, now) = (&mut self.casts[row], self.now);
            let area = &self.definitions[cast.kind.index()];
            (cast.looked_from, cast.looked_along) = (cast.shot.from, cast.shot.heading().into());
            if victims.is_empty() {
                continue;
            }
            let Shot { owner: attacker, from, data, power, .. } = cast.shot;
            let (source, damage, direction) = (Source::Area(cast.kind), area.damage.amount * power, cast.direction());
            let blow = Hit { attacker, source, data, direction: direction.into(), ..Hit::new(Handle::NONE, damage) };
            for victim in victims {
                let (times, until) = tick.repeats(victim.due, now, area.rehit);
                let hit = blow.on(victim.handle, stage.mark(victim.id, from.into()), from.into());
                hits.extend(std::iter::repeat_n(hit, times as usize));
                if cast.ends_at > now && area.rehit > area.pulse {
                    self.memories.remember(&mut cast.memory, now, victim.handle, until);
                }
            }
        }
    }
}
