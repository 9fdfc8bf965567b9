//! What each sort of event tells.

use super::*;
use throng::combat::{Attack, Collection, Death, End, Ending, Hit, Source, StateChange};
use throng::{Arrival, Waking};

/// The sorts of thing that deal hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongSourceKind {
    /// The game, by a call.
    Host = 0,
    /// A projectile, by touch.
    Projectile = 1,
    /// A projectile's splash.
    Splash = 2,
    /// An area.
    Area = 3,
    /// A weapon's strike.
    Strike = 4,
    /// Contact with the attacker.
    Contact = 5,
    /// A dose of damage over time.
    Effect = 6,
}

choices!(ThrongSourceKind { Host, Projectile, Splash, Area, Strike, Contact, Effect });

/// What dealt a hit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSource {
    /// Its sort.
    pub kind: Unchecked<ThrongSourceKind>,
    /// The kind of the projectile or area, or the id of the weapon or rule; otherwise `THRONG_NONE`.
    pub id: u32,
}

impl Export<Source> for ThrongSource {
    #[inline]
    fn export(source: &Source, _: Context) -> Self {
        let (kind, id) = match *source {
            Source::Host => (ThrongSourceKind::Host, THRONG_NONE),
            Source::Projectile(kind) => (ThrongSourceKind::Projectile, kind.0),
            Source::Splash(kind) => (ThrongSourceKind::Splash, kind.0),
            Source::Area(kind) => (ThrongSourceKind::Area, kind.0),
            Source::Strike(weapon) => (ThrongSourceKind::Strike, weapon.0),
            Source::Contact(rule) => (ThrongSourceKind::Contact, rule.0),
            Source::Effect => (ThrongSourceKind::Effect, THRONG_NONE),
            _ => return Self { kind: Unchecked::UNKNOWN, id: THRONG_NONE },
        };
        Self { kind: kind.into(), id }
    }
}

/// One blow on one agent.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongHit {
    /// Who was hit. It may be dead by now.
    pub victim: ThrongHandle,
    /// Who is credited, or 0.
    pub attacker: ThrongHandle,
    /// The game's own number, from the shot, weapon or contact.
    pub data: u64,
    /// What dealt it.
    pub source: ThrongSource,
    /// Where the projectile was when it touched; for other sources, where the victim was.
    pub position: ThrongPoint,
    /// The way the blow went, of length 1, or zero if it had none.
    pub direction: ThrongPoint,
    /// How far through the step it landed, from 0 to 1. Only projectiles land before 1.
    pub time: f32,
    /// The damage dealt.
    pub damage: f32,
    /// Whether it was critical.
    pub critical: Flag,
    /// Whether it killed.
    pub fatal: Flag,
}

record!(ThrongHit from Hit { victim, attacker, data, source, position, direction, time, damage, critical, fatal });

/// An agent whose health ran out.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongDeath {
    /// Who. The handle is stale by now, unless its vitals keep it.
    pub agent: ThrongHandle,
    /// Who is credited with the last hit, or 0.
    pub killer: ThrongHandle,
    /// The game's own number on that hit.
    pub hit_data: u64,
    /// The game's own number on the agent.
    pub user_data: u64,
    /// What dealt that hit.
    pub source: ThrongSource,
    /// Where.
    pub position: ThrongPoint,
    /// Its kind.
    pub kind: u32,
}

record!(ThrongDeath from Death { agent, killer, hit_data, user_data, source, position, kind });

/// A weapon going off at one target, for a sound, a recoil or a tracer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongAttack {
    /// Who carries it.
    pub attacker: ThrongHandle,
    /// Its target, or 0.
    pub target: ThrongHandle,
    /// The weapon's own number.
    pub data: u64,
    /// Where the attacker stood.
    pub from: ThrongPoint,
    /// Where the target stood; with none, the same as `from`.
    pub to: ThrongPoint,
    /// The way it pointed, of length 1.
    pub direction: ThrongPoint,
    /// Which weapon. The attack of a state is a weapon that the world added for it.
    pub weapon: u32,
}

record!(ThrongAttack from Attack { attacker, target, data, from, to, direction, weapon });

/// Why a projectile ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongEnd {
    /// An agent stopped it.
    Hit = 0,
    /// A wall stopped it.
    Wall = 1,
    /// Its time ran out, or it left the range of coordinates.
    Expired = 2,
    /// It came back to its owner.
    Returned = 3,
}

choices!(ThrongEnd as End { Hit, Wall, Expired, Returned });

/// A projectile that ended by itself.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongEnding {
    /// Its name, now stale.
    pub projectile: u64,
    /// See `ThrongShot`.
    pub owner: ThrongHandle,
    /// The game's own number.
    pub data: u64,
    /// Where.
    pub position: ThrongPoint,
    /// Its definition.
    pub kind: u32,
    /// Why.
    pub cause: Unchecked<ThrongEnd>,
}

record!(ThrongEnding from Ending { projectile, owner, data, position, kind, cause });

/// An agent going from one state of its behaviour to another, or to the same again.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongStateChange {
    /// Who.
    pub agent: ThrongHandle,
    /// Its kind.
    pub kind: u32,
    /// The place of the state that it left.
    pub from: u32,
    /// The place of the state that it is now in.
    pub to: u32,
}

record!(ThrongStateChange from StateChange { agent, kind, from, to });

/// A pickup that reached a collector.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongCollection {
    /// Who has it.
    pub collector: ThrongHandle,
    /// What it was worth.
    pub value: u64,
    /// Where it was.
    pub position: ThrongPoint,
    /// Its definition.
    pub kind: u32,
}

record!(ThrongCollection from Collection { collector, value, position, kind });

/// An agent that reached its goal. It is told again only after it has left and come back.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongArrival {
    /// Stale already if the agent despawns on arrival.
    pub agent: ThrongHandle,
    /// What `throng_world_set_user_data` gave it.
    pub user_data: u64,
    /// Where it was.
    pub position: ThrongPoint,
    /// Its kind.
    pub kind: u32,
}

record!(ThrongArrival from Arrival { agent, user_data, position, kind });

/// A sleeper that woke.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongWaking {
    /// Who.
    pub agent: ThrongHandle,
    /// How many steps it missed.
    pub slept_steps: u64,
    /// The same, in seconds.
    pub slept: f32,
}

record!(ThrongWaking from Waking { agent, slept_steps, slept });
