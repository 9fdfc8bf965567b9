use super::Steering;
use serde::{Deserialize, Serialize};

/// One bit for each yes-or-no fact about an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flags(u16);

impl Flags {
    pub(crate) const SLOWS_WHEN_BLOCKED: Self = Self(1);
    pub(crate) const STOPS_AT_WALLS: Self = Self(1 << 1);
    pub(crate) const DESPAWNS_ON_ARRIVAL: Self = Self(1 << 2);
    /// Its arrival has been reported, and it has not left since.
    pub(crate) const ARRIVED: Self = Self(1 << 3);
    /// The host has moved it since the last step, which already set its previous position.
    pub(crate) const MOVED_BY_HOST: Self = Self(1 << 4);
    /// Its kind does something on leaving the active regions.
    pub(crate) const MINDS_REGIONS: Self = Self(1 << 5);
    /// It arrived in this step, and the event has yet to be written.
    pub(crate) const JUST_ARRIVED: Self = Self(1 << 6);
    /// It has touched others lately, and so moves with momentum.
    pub(crate) const JOSTLED: Self = Self(1 << 7);
    /// Its behaviour steers it for now, and not the game, so reaching that target is no arrival.
    pub(crate) const OFF_ORDERS: Self = Self(1 << 8);
    /// It rests, and what kept it still has changed, so the next step sets it going.
    pub(crate) const DISTURBED: Self = Self(1 << 9);
    /// It has long been stuck, and is first in line among its neighbours, who give way to it.
    pub(crate) const INSISTS: Self = Self(1 << 10);
    /// Its waypoint is from when it last followed a path, and only a hint of where to join one.
    pub(crate) const LEFT_PATH: Self = Self(1 << 11);
    /// It follows the rule for passing in its next step.
    pub(crate) const PASSING: Self = Self(1 << 12);
    /// It has stalled and looked round, and has not got under way since.
    pub(crate) const WAITING: Self = Self(1 << 13);
    /// It waits behind one that has arrived at its goal, or behind another that does so.
    pub(crate) const SETTLED: Self = Self(1 << 14);
    /// Its progress has been noted since it was given its steering.
    pub(crate) const TRACKED: Self = Self(1 << 15);

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flag: Self, on: bool) {
        self.0 = if on { self.0 | flag.0 } else { self.0 & !flag.0 };
    }
}

/// What only scalar code reads of an agent, kept as one 32-byte record so that reordering moves it in one go.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Mover {
    pub(crate) steering: Steering,
    /// World units a second.
    pub(crate) speed: f32,
    /// Multiplies the speed: under 1 when slowed, 0 when stunned.
    pub(crate) pace: f32,
    /// [`Mover::VACANT`] in a row whose agent has left it.
    pub(crate) slot: u32,
    /// On a path, the point it heads for; [`Mover::NO_WAYPOINT`] until it has joined the path.
    pub(crate) waypoint: u16,
    pub(crate) flags: Flags,
}

const _: () = assert!(size_of::<Mover>() == 32);

impl Mover {
    pub(crate) const VACANT: u32 = u32::MAX;
    pub(crate) const NO_WAYPOINT: u16 = u16::MAX;

    #[inline]
    pub(crate) fn is_vacant(&self) -> bool {
        self.slot == Self::VACANT
    }

    /// Giving the steering that it has already changes nothing, so a host may repeat an order every step.
    #[inline]
    pub(crate) fn steer(&mut self, steering: Steering) {
        if self.steering != steering {
            match (std::mem::replace(&mut self.steering, steering), steering) {
                (Steering::Velocity(_), Steering::Velocity(_)) => {}
                (Steering::Path(_), Steering::Path(_)) => self.start_afresh(),
                (Steering::Path(_), _) if self.flags.has(Flags::ARRIVED) => self.start_afresh(),
                _ => self.keep_place(self.waypoint),
            }
            self.flags.set(Flags::ARRIVED, false);
            self.flags.set(Flags::OFF_ORDERS, false);
        }
    }

    /// Forgets its progress, and its place on any path.
    #[inline]
    pub(crate) fn start_afresh(&mut self) {
        self.keep_place(Self::NO_WAYPOINT);
    }

    /// Forgets its progress. On a path it will go on to `waypoint`, if it is still near the stretch that ends there.
    #[inline]
    pub(crate) fn keep_place(&mut self, waypoint: u16) {
        self.waypoint = waypoint;
        self.flags.set(Flags::LEFT_PATH, waypoint != Self::NO_WAYPOINT);
        self.flags.set(Flags::SETTLED, false);
        self.flags.set(Flags::TRACKED, false);
    }
}
