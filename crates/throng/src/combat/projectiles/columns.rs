//! The projectiles' columns. A step streams through the first few, and reads a payload only when something happens.

use crate::Layers;
use crate::combat::memory::Span;
use crate::combat::time::Instant;
use crate::combat::{End, Ending, Projectile, ProjectileHandle, ProjectileKind};
use crate::error::MAX_COORDINATE;
use crate::exec::prefetch_stream;
use crate::macros::reserve_total;
use crate::store::Handle;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The room past the last row is cold, so a fan asks for that of the fans which follow, this many rows on.
const PUSHES_AHEAD: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Outward,
    Chaining,
    Returning,
}

/// What only hits, orbits, chains, returns and slowing read.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Payload {
    pub(super) data: u64,
    pub(super) memory: Span,
    pub(super) power: f32,
    pub(super) pierce: u32,
    pub(super) bounces: u32,
    pub(super) chains: u32,
    pub(super) phase: Phase,
    /// Whether it has grazed or hit anyone.
    pub(super) has_touched: bool,
    /// The share of time that it lives through, until `slowed_until`.
    pub(super) pace: f32,
    pub(super) slowed_until: Instant,
}

macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        state! {
            #[derive(Debug, Default, Serialize)]
            pub(super) struct Columns {
                $($(#[$doc])* pub(super) $name: Vec<$type>,)*
            }
        }

        /// One projectile, copied out for scalar code.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Row {
            $(pub(super) $name: $type,)*
        }

        /// A range of rows, lent to one task.
        pub(super) struct ProjectileRows<'a> {
            $(pub(super) $name: &'a mut [$type],)*
        }

        impl Columns {
            #[inline(always)]
            pub(super) fn push(&mut self, row: Row) {
                $(self.$name.push(row.$name);)*
            }

            #[inline(always)]
            pub(super) fn push_copies(&mut self, row: Row, count: usize) {
                $(prefetch_stream(&self.$name, self.$name.len() + PUSHES_AHEAD, count);)*
                $(self.$name.extend(std::iter::repeat_n(row.$name, count));)*
            }

            #[inline(always)]
            pub(super) fn get(&self, row: usize) -> Row {
                Row { $($name: self.$name[row],)* }
            }

            #[inline(always)]
            pub(super) fn rows(&mut self) -> ProjectileRows<'_> {
                ProjectileRows { $($name: &mut self.$name,)* }
            }

            /// Copies the rows of `from` that are `live` to `to` and onward.
            pub(super) fn move_down(&mut self, from: Range<usize>, live: &[bool], to: usize) {
                $(crate::combat::ledger::move_down(&mut self.$name, from.clone(), live, to);)*
            }

            pub(super) fn truncate(&mut self, rows: usize) {
                $(self.$name.truncate(rows);)*
            }

            pub(super) fn reserve(&mut self, rows: usize) {
                $(reserve_total(&mut self.$name, rows);)*
            }

            pub(super) fn lengths(&self) -> impl AsRef<[usize]> {
                [$(self.$name.len(),)*]
            }
        }

        impl<'a> ProjectileRows<'a> {
            #[inline(always)]
            pub(super) fn get(&self, row: usize) -> Row {
                Row { $($name: self.$name[row],)* }
            }

            #[inline(always)]
            pub(super) fn set(&mut self, row: usize, values: Row) {
                $(self.$name[row] = values.$name;)*
            }

            /// `size` rows at a time, and then what is left.
            pub(super) fn chunks(mut self, size: usize) -> impl Iterator<Item = ProjectileRows<'a>> {
                std::iter::from_fn(move || {
                    let len = size.min(self.kind.len());
                    Some(ProjectileRows { $($name: self.$name.split_off_mut(..len)?,)* }).filter(|_| len > 0)
                })
            }
        }
    };
}

columns! {
    position: [f32; 2],
    previous: [f32; 2],
    /// Of length 1, and kept apart from the speed so that it outlasts a stop.
    heading: [f32; 2],
    speed: f32,
    kind: u32,
    ends_at: Instant,
    target: Handle,
    launched_at: Instant,
    owner: Handle,
    /// In place of its kind's, unless it is empty.
    layers: Layers,
    /// How many maneuvers it has begun.
    begun: u8,
    payload: Payload,
}

impl Row {
    /// The layers that it hits.
    #[inline(always)]
    pub(super) fn hits(&self, kind: &Projectile) -> Layers {
        if self.layers == Layers::NONE { kind.hits() } else { self.layers }
    }

    #[inline(always)]
    pub(super) fn velocity(&self) -> Vec2 {
        Vec2::from(self.heading) * self.speed
    }

    #[inline(always)]
    pub(super) fn ending(&self, serial: u64, cause: End) -> Ending {
        let (projectile, kind) = (ProjectileHandle(serial), ProjectileKind(self.kind));
        Ending { projectile, kind, cause, position: self.position, owner: self.owner, data: self.payload.data }
    }
}

#[inline(always)]
pub(super) fn is_in_the_world(point: Vec2) -> bool {
    (point.x.abs() <= MAX_COORDINATE) & (point.y.abs() <= MAX_COORDINATE)
}
