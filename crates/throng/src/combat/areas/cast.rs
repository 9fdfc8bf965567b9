//! One area in play, and how it keeps to its anchor.

use super::Anchor;
use crate::combat::memory::Span;
use crate::combat::stage::Stage;
use crate::combat::time::Instant;
use crate::combat::{AreaKind, Shot};
use crate::geometry::turn;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Cast {
    pub(super) kind: AreaKind,
    /// Its position and its direction before any spin, kept up to date.
    pub(super) shot: Shot,
    /// Radians that it has spun.
    pub(super) angle: f32,
    /// How far a beam reaches.
    pub(super) reach: f32,
    pub(super) cast_at: Instant,
    pub(super) looks_at: Instant,
    pub(super) ends_at: Instant,
    /// Whether it has had a step, in which to find its target.
    pub(super) is_settled: bool,
    /// Whether it has looked for victims, as it does once however short its life.
    pub(super) has_looked: bool,
    pub(super) memory: Span,
    /// The shot's position and direction when it last looked. The direction is zero until then.
    pub(super) looked_from: [f32; 2],
    pub(super) looked_along: [f32; 2],
}

/// The cosine of just under a quarter turn. A sharper turn than that within a step is a jump, as a whip changes sides.
const SHARPEST_SWEEP: f32 = 0.01;

impl Cast {
    #[inline]
    pub(super) fn direction(&self) -> Vec2 {
        if self.angle == 0.0 { self.shot.heading() } else { turn(self.angle).rotate(self.shot.heading()) }
    }

    /// Radians that it has been turned since it last looked, spin aside.
    pub(super) fn turned(&self) -> f32 {
        let (before, now) = (Vec2::from(self.looked_along), self.shot.heading());
        let is_swept = before != now && before.dot(now) > SHARPEST_SWEEP;
        if is_swept { libm::atan2f(before.perp_dot(now), before.dot(now)) } else { 0.0 }
    }

    /// How far it has travelled in this step, or `None` once the agent that it is fixed to is gone.
    pub(super) fn follow(&mut self, anchor: Anchor, stage: &impl Stage) -> Option<Vec2> {
        let shot = &mut self.shot;
        let is_new = !std::mem::replace(&mut self.is_settled, true);
        let carrier = match anchor {
            Anchor::Owner | Anchor::Facing | Anchor::Aimed => Some(stage.fighter(shot.owner)?),
            Anchor::Target => Some(stage.fighter(shot.target)?),
            Anchor::UnderTarget if is_new => stage.id_of(shot.target),
            Anchor::UnderTarget | Anchor::Ground => None,
        };
        if let Some(carrier) = carrier {
            let is_on_target = matches!(anchor, Anchor::Target | Anchor::UnderTarget);
            let position = if is_on_target { stage.mark(carrier, shot.from.into()) } else { stage.position(carrier) };
            shot.from = position.into();
            let target = stage.fighter(shot.target).filter(|_| anchor == Anchor::Aimed);
            if let Some(direction) = target.and_then(|target| (stage.mark(target, position) - position).try_normalize())
            {
                shot.direction = direction.into();
            } else if anchor == Anchor::Facing {
                let facing = stage.facing(carrier);
                if is_new {
                    // Keeps the angle that it was cast at, so that a second whip can crack behind.
                    self.angle = libm::atan2f(facing.perp_dot(shot.heading()), facing.dot(shot.heading()));
                }
                shot.direction = facing.into();
            }
        }
        Some(carrier.map_or(Vec2::from(shot.from) - Vec2::from(self.looked_from), |carrier| stage.motion(carrier)))
    }
}
