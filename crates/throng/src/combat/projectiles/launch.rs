//! Adds projectiles to the pool.

use super::{Cargo, KIND, Motion, Phase, Projectile, Projectiles};
use crate::Error;
use crate::combat::memory::Span;
use crate::combat::time::after;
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
        shot.check()?;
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
        let (shots, rows, mut first) = (shots.into_iter(), self.motions.len(), None);
        let count = shots.len();
        self.definitions.find(KIND, kind.0)?;
        self.ledger.make_room("projectiles", count)?;
        for (place, shot) in shots.take(count).enumerate() {
            if let Err(error) = shot.borrow().check() {
                self.take_back(rows);
                return Err(error.at(place));
            }
            first = first.or(Some(self.add(kind, shot.borrow())));
        }
        Ok(first)
    }

    /// Undoes the launches since there were `rows` rows.
    fn take_back(&mut self, rows: usize) {
        self.motions.truncate(rows);
        self.ends_at.truncate(rows);
        self.cargo.truncate(rows);
        self.ledger.take_back(rows);
    }

    #[inline(always)]
    fn add(&mut self, kind: ProjectileKind, shot: &Shot) -> ProjectileHandle {
        let Projectile { speed, lifetime, orbit, pierce, bounces, chains, .. } = self.definitions[kind.index()];
        let Shot { owner, target, data, power, .. } = *shot;
        let position = within_limits(Vec2::from(shot.from) + shot.heading() * orbit.abs()).into();
        let heading = if orbit == 0.0 { shot.heading() } else { shot.heading().perp() * orbit.signum() }.into();
        let (memory, phase, launched_at) = (Span::default(), Phase::Outward, self.now);
        let (previous, seeks) = (position, false);
        self.motions.push(Motion { position, previous, heading, speed, kind: kind.0 });
        self.ends_at.push(after(self.now, lifetime));
        self.cargo.push(Cargo {
            owner,
            target,
            data,
            launched_at,
            memory,
            power,
            pierce,
            bounces,
            chains,
            phase,
            seeks,
        });
        ProjectileHandle(self.ledger.open())
    }
}
