//! Gravity and homing, with their acceleration, for the projectiles of one kind at a time, in lanes.

use super::Context;
use super::chunk::{CHUNK, LINE_ROWS, SEEKS, prefetch_line};
use super::columns::ProjectileRows;
use super::courses::Courses;
use super::guidance::Guidance;
use crate::combat::stage::Stage;
use crate::exec::prefetch_at;
use crate::store::Handle;
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// Targets whose places are kept. A volley shares a target, and a bullet hell has only a few.
const KEPT_TARGETS: usize = 16;
/// Loops run in whole vectors of the widest kind, and the spare lanes are ignored.
const WIDEST_VECTOR: usize = 16;

pub(super) struct Steerer {
    /// Where in its chunk each lane's row is.
    places: [u8; CHUNK],
    heading_x: [f32; CHUNK],
    heading_y: [f32; CHUNK],
    speed: [f32; CHUNK],
    /// The way to the target, or zero if there is none.
    offset_x: [f32; CHUNK],
    offset_y: [f32; CHUNK],
    slack: [f32; CHUNK],
    /// By the low bits of the slot.
    targets: [(Handle, Option<(Vec2, f32)>); KEPT_TARGETS],
}

impl Steerer {
    pub(super) fn new() -> Self {
        let [heading_x, heading_y, speed, offset_x, offset_y, slack] = [[0.0; CHUNK]; _];
        let targets = [(Handle::NONE, None); _];
        Self { places: [0; _], heading_x, heading_y, speed, offset_x, offset_y, slack, targets }
    }

    /// Sets the headings and speeds of the rows at `places`, and flags those that look for a target.
    #[inline(never)]
    pub(super) fn steer(
        &mut self,
        context: &Context<'_, impl Stage>,
        rows: &mut ProjectileRows<'_>,
        (serials, courses): (&[u64], &Courses),
        mut places: &mut [u8],
        flags: &mut [u8; CHUNK],
    ) {
        while let Some(&first) = places.first() {
            let guides = courses.guides(rows.kind);
            let (kind, mut len, mut others) = (guides[usize::from(first)], 0, 0);
            if places.iter().fold(true, |all, &place| all & (guides[usize::from(place)] == kind)) {
                len = places.len();
                self.places[..len].copy_from_slice(places);
            } else {
                for turn in 0..places.len() {
                    let place = places[turn];
                    let is_of_kind = guides[usize::from(place)] == kind;
                    (self.places[len % CHUNK], places[others]) = (place, place);
                    (len, others) = (len + usize::from(is_of_kind), others + usize::from(!is_of_kind));
                }
            }
            places = &mut places[..others];

            let (guidance, len) = (&context.guidance[kind as usize], len.min(CHUNK));
            for lane in 0..len {
                if lane < CHUNK / LINE_ROWS {
                    prefetch_line(rows.heading, lane);
                    prefetch_line(rows.previous, lane);
                    prefetch_line(rows.speed, lane);
                }
                let place = usize::from(self.places[lane]);
                ([self.heading_x[lane], self.heading_y[lane]], self.speed[lane]) =
                    (rows.heading[place], rows.speed[place]);
                let (Some(homing), target) = (&guidance.homing, rows.target[place]) else { continue };
                // Only some rows are steered, which the CPU does not take for a stream.
                prefetch_at(rows.target, place + CHUNK);
                prefetch_at(rows.ends_at, place + CHUNK);
                let kept = &mut self.targets[target.slot() as usize % KEPT_TARGETS];
                if kept.0 != target {
                    *kept = (target, context.locate(target));
                }
                let from = Vec2::from(rows.previous[place]);
                let (to, radius) = kept.1.unwrap_or((from, 0.0));
                if kept.1.is_none() && context.looks_now(target, rows.launched_at[place], serials[place]) {
                    flags[place] |= SEEKS;
                }
                [self.offset_x[lane], self.offset_y[lane]] = (to - from).into();
                self.slack[lane] = homing.slack(radius + guidance.radius, context.now, rows.ends_at[place]);
            }
            self.steer_lanes(context.level, guidance, len);
            for lane in 0..len {
                let place = usize::from(self.places[lane]);
                (rows.heading[place], rows.speed[place]) =
                    ([self.heading_x[lane], self.heading_y[lane]], self.speed[lane]);
            }
        }
    }

    #[inline(never)]
    fn steer_lanes(&mut self, level: Level, &Guidance { thrust, homing, .. }: &Guidance, len: usize) {
        dispatch!(level, _simd => {
            // In here, or the loops keep their bounds checks and do their last vector one lane at a time.
            let len = len.next_multiple_of(WIDEST_VECTOR).min(CHUNK);
            if thrust.accelerates() {
                for lane in 0..len {
                    self.speed[lane] = thrust.accelerate(self.speed[lane]);
                }
            }
            if thrust.falls() {
                for lane in 0..len {
                    let (heading, speed) = thrust.fall(self.heading(lane), self.speed[lane]);
                    (self.heading_x[lane], self.heading_y[lane], self.speed[lane]) = (heading.x, heading.y, speed);
                }
            }
            if let Some(homing) = homing {
                for lane in 0..len {
                    let offset = Vec2::new(self.offset_x[lane], self.offset_y[lane]);
                    let heading = homing.steer(self.heading(lane), self.speed[lane], offset, self.slack[lane]);
                    (self.heading_x[lane], self.heading_y[lane]) = (heading.x, heading.y);
                }
            }
        });
    }

    #[inline(always)]
    fn heading(&self, lane: usize) -> Vec2 {
        Vec2::new(self.heading_x[lane], self.heading_y[lane])
    }
}
