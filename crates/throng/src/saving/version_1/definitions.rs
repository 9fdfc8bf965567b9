//! The definitions, and the enums.

use super::{Handle, Id, Point};

values! {
    pub(super) struct Settings { seed: u64, step_seconds: f32, max_agents: u64, max_events: u64 }
    pub(super) struct Kind {
        name: String, parent: Option<Id>, radius: f32, mass: f32, speed: f32, layers: u32, collides: u32,
        steering: Steering, slows_when_blocked: bool, stops_at_walls: bool, despawns_on_arrival: bool,
        offscreen: Offscreen,
    }
    pub(super) struct Filter { layers: u32, kind: Option<Id>, presence: Presence }
    pub(super) struct FieldOptions { clearance: f32, work_per_step: u32 }
    struct Effect {
        kind: EffectKind, strength: f32, seconds: f32, tag: Option<u8>, stacking: Stacking, max_stacks: u32,
        chance: f32, interval: f32, damage_type: u8, backward: bool,
    }
    struct Damage {
        amount: f32, damage_type: u8, critical_chance: f32, critical_multiplier: f32, ignores_armor: bool,
        effects: Vec<Effect>,
    }
    pub(super) struct Vitals {
        health: f32, regeneration: f32, armor: f32, resistances: Vec<f32>, immunities: u32, invulnerability: f32,
        despawns: bool, loot: Option<Id>, loot_value: u32, loot_chance: f32, splits_into: Option<Id>, pieces: u32,
    }
    struct Aim {
        shape: Shape, layers: u32, priority: Priority, count: u32, sticky: bool, with: u32, without: u32,
        line_of_sight: bool, skips_doomed: bool, cluster_radius: f32,
    }
    pub(super) struct Projectile {
        speed: f32, radius: f32, lifetime: f32, damage: Damage, layers: Option<u32>, pierce: u32, rehit: f32,
        falloff: f32, acceleration: f32, max_speed: f32, gravity: Point, homing: f32, seek_range: f32, orbit: f32,
        returns_after: f32, bounces: u32, passes_walls: bool, chains: u32, splash: f32, splash_power: f32, sprite: u32,
    }
    pub(super) struct Area {
        shape: Shape, damage: Damage, layers: Option<u32>, anchor: Anchor, delay: f32, lifetime: f32, rehit: f32,
        pulse: f32, max_victims: u32, spin: f32, line_of_sight: bool, sprite: u32,
    }
    pub(super) struct Weapon {
        cooldown: f32, aim: Aim, pointing: Pointing, retry: f32, shots: u32, spread: f32, scatter: f32,
        projectile: Option<Projectile>, area: Option<Area>, strike: Option<Damage>, data: u64,
    }
    struct Transition { to: String, after: f32, within: f32, beyond: f32, health_below: f32, health_above: f32 }
    struct State {
        name: String, movement: Movement, speed: f32, animation: u32, attack: Option<Weapon>, windup: f32, jitter: f32,
        transitions: Vec<Transition>,
    }
    pub(super) struct Behavior { aim: Aim, reaction: f32, states: Vec<State> }
    pub(super) struct Contact {
        attackers: u32, kind: Option<Id>, victims: u32, damage: Damage, cooldown: f32, data: u64,
    }
    pub(super) struct Pickup { layers: u32, radius: f32, magnetic: bool, merges: bool, sprite: u32 }
    pub(super) struct Magnet { range: f32, layers: u32, speed: f32, acceleration: f32 }
}

values! {
    enum Shape {
        Circle { center: Point, radius: f32 },
        Rect { min: Point, max: Point },
        TurnedRect { center: Point, half_size: Point, direction: Point },
        Ring { center: Point, inner: f32, outer: f32 },
        Cone { apex: Point, direction: Point, half_angle: f32, range: f32 },
        Capsule { a: Point, b: Point, radius: f32 },
        Polygon(Vec<Point>),
    }
    enum Offscreen { Stay, Sleep, Slow(u32), Despawn, Recycle }
    enum Presence { Awake, Asleep, Any }
    enum Anchor { Ground, UnderTarget, Owner, Facing, Aimed, Target }
    enum Movement { Ordered, Stand, Chase, Flee, KeepDistance(f32), Charge, Steer(Steering) }
    enum Pointing { Target, Lead, Facing, Random }
    enum Stacking { Strongest, Replace, Extend, Stack, Ignore }
    pub(super) enum EffectKind { Mark, DamageOverTime, Regeneration, Stun, Slow, Knockback }

    #[derive(Clone, Copy)]
    pub(super) enum Target { Point(Point), Agent(Handle) }
    #[derive(Clone, Copy)]
    pub(super) enum Steering {
        Idle, Seek(Target), Flee(Target), KeepDistance(Target, f32), Path(Id), Field(Id), Velocity(Point), Host,
        Wander(f32),
    }
    #[derive(Clone, Copy)]
    pub(super) enum Priority { Nearest, Farthest, First, Last, Strongest, Weakest, Densest, Random }
    #[derive(Clone, Copy)]
    pub(super) enum Source { Host, Projectile(Id), Splash(Id), Area(Id), Strike(Id), Contact(Id), Effect }
    #[derive(Clone, Copy)]
    pub(super) enum Phase { Outward, Chaining, Returning }
    #[derive(Clone, Copy)]
    pub(super) enum End { Hit, Wall, Expired, Returned }
}

crate::saving::cells!(Steering, Priority, Source, Phase, End);
