//! Adds projectiles to the pool.

use super::columns::{Payload, Phase, Row};
use super::{End, KIND, Projectile, Projectiles};
use crate::Error;
use crate::combat::memory::Span;
use crate::combat::time::{NEVER, after};
use crate::combat::{ProjectileHandle, ProjectileKind, Shot};
use crate::geometry::within_limits;
use glam::Vec2;
use std::borrow::Borrow;

impl Projectiles {
    /// Launches one. An orbiting one starts on its circle, in the shot's direction from the shot's position.
    ///
    /// # Errors
    /// There is no such kind, a value of the shot is out of range, or the pool is at its cap.
    pub fn launch(&mut self, kind: ProjectileKind, shot: Shot) -> Result<ProjectileHandle, Error> {
        self.definitions.find(KIND, kind.0)?;
        shot.check_ranges()?;
        self.ledger.make_room("projectiles", 1)?;
        Ok(self.add(kind, &shot))
    }

    /// Launches all, or none. Gives the handle of the first, from which the others count up.
    ///
    /// # Errors
    /// As for [`launch`](Self::launch); the error names the shot.
    pub fn launch_many(
        &mut self,
        kind: ProjectileKind,
        shots: impl IntoIterator<Item: Borrow<Shot>, IntoIter: ExactSizeIterator>,
    ) -> Result<Option<ProjectileHandle>, Error> {
        let (shots, rows, mut first) = (shots.into_iter(), self.ledger.live().len(), None);
        let count = shots.len();
        self.definitions.find(KIND, kind.0)?;
        self.ledger.make_room("projectiles", count)?;
        for (place, shot) in shots.take(count).enumerate() {
            if let Err(error) = shot.borrow().check_ranges() {
                self.take_back(rows);
                return Err(error.at(place));
            }
            first = first.or(Some(self.add(kind, shot.borrow())));
        }
        Ok(first)
    }

    /// Launches a weapon's shot, just after a step. In a full pool the oldest that would have expired anyway makes way,
    /// and if there is none the shot is refused.
    #[inline]
    pub(crate) fn launch_over(&mut self, kind: ProjectileKind, shot: &Shot) {
        let is_sound = self.definition(kind).is_some() && shot.check_ranges().is_ok();
        if is_sound && (self.room() == 0 && self.expire_oldest() || self.ledger.make_room("projectiles", 1).is_ok()) {
            self.add(kind, shot);
        }
    }

    #[cold]
    fn expire_oldest(&mut self) -> bool {
        let (live, columns, first) = (self.ledger.live(), &self.columns, &mut self.work.0.first_expendable);
        *first = (*first..live.len()).find(|&row| live[row] && columns.ends_at[row] != NEVER).unwrap_or(live.len());
        let row = *first;
        let has_flown = columns.launched_at.get(row).is_some_and(|&launched_at| launched_at < self.now);
        if has_flown {
            self.endings.push(columns.get(row).ending(self.ledger.serial(row), End::Expired));
            self.ledger.end(row);
        }
        has_flown
    }

    /// Undoes the launches since there were `rows` rows.
    fn take_back(&mut self, rows: usize) {
        self.columns.truncate(rows);
        self.ledger.take_back(rows);
    }

    #[inline(always)]
    fn add(&mut self, kind: ProjectileKind, shot: &Shot) -> ProjectileHandle {
        let Projectile { speed, lifetime, orbit, pierce, bounces, chains, .. } = self.definitions[kind.index()];
        let Shot { owner, target, data, power, .. } = *shot;
        let position = within_limits(Vec2::from(shot.from) + shot.heading() * orbit.abs()).into();
        let heading = if orbit == 0.0 { shot.heading() } else { shot.heading().perp() * orbit.signum() }.into();
        let payload =
            Payload { owner, data, memory: Span::default(), power, pierce, bounces, chains, phase: Phase::Outward };
        let (previous, kind, launched_at, ends_at) = (position, kind.0, self.now, after(self.now, lifetime));
        self.columns.push(Row { position, previous, heading, speed, kind, ends_at, target, launched_at, payload });
        ProjectileHandle(self.ledger.open())
    }
}
