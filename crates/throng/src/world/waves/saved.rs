//! How waves are saved.

use super::run::NEVER;
use super::schedule::Schedule;
use super::screens::MAX_SCREENS;
use super::{MAX_TIMELINES, Member, TimelineId, WaveStage, Waves};
use crate::Error;
use crate::error::check_saved;
use crate::saving::{cells, saved, saved_columns};
use crate::store::Agents;
use crate::world::saved::registry;

cells!(TimelineId, WaveStage);
saved_columns!(Member { timeline, wave });
saved!(Schedule { timeline: value, now: value, round: value, runs: value, first_served: value, is_finished: value });
saved!(Waves { schedules as "timelines": registry, sights as "screens": value, members: sparse });

impl Waves {
    /// Checks what was loaded, and counts each wave's members afresh.
    pub(in crate::world) fn finish_loading(&mut self, agents: &Agents) -> Result<(), Error> {
        check_saved(self.sights.len() <= MAX_SCREENS && self.schedules.iter().count() <= MAX_TIMELINES, "waves")?;
        self.sights.iter().try_for_each(|sight| sight.check())?;
        for Schedule { timeline, now, runs, first_served, .. } in self.schedules.iter_mut() {
            timeline.check(&agents.kinds)?;
            let is_sound = (0..NEVER).contains(now)
                && runs.len() == timeline.waves.len()
                && *first_served as usize <= runs.len()
                && runs.iter().zip(&timeline.waves).all(|(run, wave)| run.is_sound(wave) && run.began <= Some(*now));
            check_saved(is_sound, "waves")?;
            runs.iter_mut().for_each(|run| run.alive = 0);
        }
        let living = agents.handles().filter(|agent| self.member(*agent).is_some()).count();
        check_saved(living == self.members.iter().flatten().count(), "waves' agents")?;
        for slot in 0..self.members.len() {
            if let Some(member) = self.members[slot] {
                let is_known = self.run_of(member).map(|run| run.alive += 1).is_some();
                check_saved(is_known, "waves' agents")?;
            }
        }
        Ok(())
    }
}
