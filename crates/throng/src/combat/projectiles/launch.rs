//! Adds projectiles to the pool.

use super::columns::{Columns, Payload, Phase, Row};
use super::kinds::KIND;
use super::pattern::Launch;
use super::{End, Projectile, Projectiles};
use crate::combat::memory::Span;
use crate::combat::time::{NEVER, after};
use crate::combat::{ProjectileHandle, ProjectileKind, Shot};
use crate::error::MAX_COORDINATE;
use crate::geometry::within_limits;
use crate::{Error, Layers};
use glam::Vec2;
use std::borrow::Borrow;

/// Fewer shots than this are launched as fast one by one.
const MIN_FAN: usize = 3;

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
    /// and if there is none the shot is refused. Tells whether it was launched.
    #[inline]
    pub(crate) fn launch_over(&mut self, kind: ProjectileKind, shot: &Shot) -> bool {
        let is_sound = self.definition(kind).is_some() && shot.check_ranges().is_ok();
        let has_room =
            is_sound && (self.room() == 0 && self.expire_oldest() || self.ledger.make_room("projectiles", 1).is_ok());
        has_room.then(|| self.add(kind, shot)).is_some()
    }

    /// The same for each of several `directions`, which are finite. The columns are filled one at a time.
    #[inline]
    pub(crate) fn launch_fan(&mut self, kind: ProjectileKind, shot: &Shot, directions: &[[f32; 2]]) {
        let (first, count) = (self.row_count(), directions.len());
        if count < MIN_FAN || count > self.room() || self.definition(kind).is_none() || shot.check_ranges().is_err() {
            return directions.iter().for_each(|&direction| _ = self.launch_over(kind, &shot.direction(direction)));
        }
        self.columns.push_copies(self.new_row(kind, shot), count);
        self.ledger.open_many(count);
        let (orbit, Columns { position, previous, heading, .. }) =
            (self.definitions[kind.index()].orbit, &mut self.columns);
        for ((position, heading), &direction) in position[first..].iter_mut().zip(&mut heading[first..]).zip(directions)
        {
            [*position, *heading] = start_of(&shot.direction(direction), orbit);
        }
        previous[first..].copy_from_slice(&position[first..]);
    }

    /// The same for a shot of a pattern, which has its owner and the like from `shot`. It sets off within the next step,
    /// at its very time, so a figure is the same at any step rate.
    pub(crate) fn launch_from_pattern(&mut self, kind: ProjectileKind, shot: &Shot, launch: &Launch) -> bool {
        let is_launched = self.launch_over(kind, &shot.from(launch.from.origin).direction(launch.from.direction));
        if is_launched {
            let (row, columns) = (self.row_count() - 1, &mut self.columns);
            columns.speed[row] = (columns.speed[row] * launch.from.speed).min(MAX_COORDINATE);
            columns.launched_at[row] = columns.launched_at[row].saturating_add(launch.delay).min(NEVER - 1);
            columns.ends_at[row] = columns.ends_at[row].saturating_add(launch.delay);
        }
        is_launched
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
        self.columns.push(self.new_row(kind, shot));
        ProjectileHandle(self.ledger.open())
    }

    #[inline(always)]
    fn new_row(&self, kind: ProjectileKind, shot: &Shot) -> Row {
        let Projectile { speed, lifetime, orbit, pierce, bounces, chains, .. } = self.definitions[kind.index()];
        let Shot { owner, target, data, power, .. } = *shot;
        let [position, heading] = start_of(shot, orbit);
        let (memory, phase, has_touched, pace, slowed_until) = (Span::default(), Phase::Outward, false, 1.0, 0);
        let payload = Payload { data, memory, power, pierce, bounces, chains, phase, has_touched, pace, slowed_until };
        Row {
            position,
            previous: position,
            heading,
            speed,
            kind: kind.0,
            ends_at: after(self.now, lifetime),
            target,
            launched_at: self.now,
            owner,
            layers: Layers::NONE,
            begun: 0,
            payload,
        }
    }
}

/// A new projectile's position and heading.
#[inline(always)]
fn start_of(shot: &Shot, orbit: f32) -> [[f32; 2]; 2] {
    let way = shot.heading();
    let heading = if orbit == 0.0 { way } else { way.perp() * orbit.signum() };
    [within_limits(Vec2::from(shot.from) + way * orbit.abs()).into(), heading.into()]
}
