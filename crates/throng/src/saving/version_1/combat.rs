//! Combat's parts, and what a world adds to them.

use super::definitions::{
    Area, Behavior, Contact, EffectKind, End, Magnet, Phase, Pickup, Priority, Projectile, Source, Steering, Vitals,
    Weapon,
};
use super::{Handle, Id, Instant, Part, Point};

sections! {
    pub(super) struct Combat {
        loadouts: Vec<Loadout> => section,
        healths: Part<Healths> => section,
        behaviors: Part<Behaviors> => section,
        state_weapons: Vec<Vec<Option<Id>>> => value,
        armory: Armory => section,
        facings: Facings => section,
        projectiles: Part<Projectiles> => section,
        areas: Part<Areas> => section,
        contacts: Part<Contacts> => section,
        pickups: Part<Pickups> => section,
        reports: Reports => section,
    }
    struct Loadout { vitals: Option<Id> => value, behavior: Option<Id> => value, weapons: Option<Vec<Id>> => value }
    struct Armory {
        rigs as "weapons": Vec<Rig> => section,
        mounts: Vec<Mount> => table,
        needs_sweeping: bool => value,
        now: Instant => value,
    }
    struct Rig { weapon: Weapon => value, projectile: Option<Id> => value, area: Option<Id> => value }
    struct Facings { by_slot as "slots": Vec<Facing> => table }
    pub(super) struct Reports {
        hits: Vec<Hit> => table,
        deaths: Vec<Death> => table,
        attacks: Vec<Attack> => table,
        endings: Vec<Ending> => table,
        state_changes: Vec<StateChange> => table,
        collections: Vec<Collection> => table,
        dropped: u64 => value,
    }
    pub(crate) struct Healths {
        definitions: Vec<Vitals> => value,
        lives as "slots": Vec<Life> => table,
        groups as "effects": Vec<Afflicted> => section,
        now: Instant => value,
        random: u64 => value,
        notes_paces: bool => value,
    }
    struct Afflicted {
        kind: EffectKind => value,
        statuses: u32 => value,
        members: Vec<Affliction> => table,
        due: Vec<Instant> => column("members"),
        places: Vec<u32> => table,
    }
    pub(crate) struct Behaviors {
        definitions: Vec<Behavior> => value,
        minds as "slots": Vec<Mind> => table,
        thinkers as "slot": Vec<u32> => column("thinkers"),
        due: Vec<Instant> => column("thinkers"),
        now: Instant => value,
        seed: u64 => value,
    }
    pub(crate) struct Projectiles {
        definitions: Vec<Projectile> => value,
        ledger: Ledger => section,
        motions: Vec<Motion> => column("flights"),
        ends_at: Vec<Instant> => column("flights"),
        cargo: Vec<Cargo> => column("flights"),
        memories: Memories => section,
        endings: Vec<Ending> => table,
        now: Instant => value,
    }
    pub(crate) struct Areas {
        definitions: Vec<Area> => value,
        ledger: Ledger => section,
        casts: Vec<Cast> => table,
        memories: Memories => section,
        now: Instant => value,
    }
    struct Ledger {
        serials as "serial": Vec<u64> => column("rows"),
        live as "is_live": Vec<bool> => column("rows"),
        ended: u32 => value,
        last_serial: u64 => value,
        cap: u32 => value,
        refused: u64 => value,
    }
    struct Memories { entries: Vec<Spared> => table, kept: u32 => value }
    pub(crate) struct Contacts { rules: Vec<Contact> => value, cooling: Vec<Bite> => table, now: Instant => value }
    pub(crate) struct Pickups {
        definitions: Vec<Pickup> => value,
        loot: Vec<Option<Loot>> => sparse,
        free: Vec<u32> => table,
        drawn: Vec<Drawn> => table,
        magnets: Vec<(Handle, Magnet)> => value,
        cap: u32 => value,
        refused: u64 => value,
    }
}

records! {
    struct Mount {
        owner: Handle, ready_at: Instant, target: Handle, weapon: Id, priority: Option<Priority>, minds_facing: bool,
        is_discarded: bool,
    }
    struct Facing { direction: Point, is_fixed: bool }
    struct Life {
        agent: Handle, health: f32, maximum: f32, since: Instant, safe_until: Instant, hurt_at: Instant, vitals: Id,
        statuses: u32, pace: f32,
    }
    struct Affliction {
        agent: Handle, attacker: Handle, data: u64, until: Instant, dosed_at: Instant, interval: f32, strength: f32,
        shove: Point, stacks: u32, damage_type: u8,
    }
    struct Mind {
        agent: Handle, target: Handle, entered_at: Instant, attacks_at: Instant, behavior: Id, state: u32,
        forced_from: Option<u32>, orders: Steering, steering: Option<Steering>, is_entering: bool, place: Option<u32>,
    }
    struct Motion { position: Point, previous: Point, heading: Point, speed: f32, kind: Id }
    struct Cargo {
        owner: Handle, target: Handle, data: u64, launched_at: Instant, memory: Span, power: f32, pierce: u32,
        bounces: u32, chains: u32, phase: Phase,
    }
    struct Cast {
        kind: Id, shot: Shot, angle: f32, cast_at: Instant, looks_at: Instant, ends_at: Instant, is_settled: bool,
        has_looked: bool, memory: Span,
    }
    struct Shot { from: Point, direction: Point, owner: Handle, target: Handle, power: f32, data: u64 }
    struct Span { memory_start: u32, memory_len: u32 }
    struct Spared { victim: Handle, until: Instant }
    struct Bite { attacker: Handle, victim: Handle, rule: Id, until: Instant }
    struct Loot { kind: Id, sprite: u32, value: u64, position: Point, previous_position: Point }
    struct Drawn { id: u32, collector: Handle, speed: f32 }

    struct Hit {
        victim: Handle, attacker: Handle, source: Source, position: Point, direction: Point, time: f32, damage: f32,
        critical: bool, fatal: bool, data: u64,
    }
    struct Death {
        agent: Handle, kind: Id, position: Point, killer: Handle, source: Source, hit_data: u64, user_data: u64,
    }
    struct Attack { attacker: Handle, weapon: Id, target: Handle, from: Point, to: Point, direction: Point, data: u64 }
    struct Ending { projectile: u64, kind: Id, cause: End, position: Point, owner: Handle, data: u64 }
    struct StateChange { agent: Handle, kind: Id, from: u32, to: u32 }
    struct Collection { collector: Handle, kind: Id, value: u64, position: Point }
}
