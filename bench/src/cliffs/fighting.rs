//! Searches that find nothing, one outlier among many, and full pools.

use super::{Cliff, FOES, FRIENDS, arm, crowd, ground_for, mean_step};
use crate::kit::{cpu_seconds, grouped};
use throng::combat::{
    Aim, Behavior, Effect, Movement, Pickup, PickupKind, Pickups, Priority, Projectile, Shot, State, Statuses, Weapon,
};
use throng::exec::Serial;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Error, Kind, KindId, Layers, Shape, Steering, World};

pub(super) fn cliffs() -> Result<Vec<Cliff>, Error> {
    let mut cliffs = Vec::new();
    let (straight, ragged, with_door): (Wall, Wall, Wall) = (
        |column, _| column == 32,
        |column, row| column == 32 + row / 2 % 2,
        |column, row| column == 32 && row / 2 != 25,
    );
    for (name, wall, sight, by_weapons) in [
        ("watch across a wall", straight, 400.0, false),
        ("watch across a wall", straight, 800.0, false),
        ("aim across a ragged wall", ragged, 800.0, true),
        ("aim across a wall with a door", with_door, 400.0, true),
    ] {
        let armies = |line_of_sight| armies(wall, Aim::within(sight, FOES).line_of_sight(line_of_sight), by_weapons);
        let name = format!("Two armies {name}, and see {sight}");
        cliffs.push(Cliff::between(name, 4.0, [armies(false)?, armies(true)?], mean_step));
    }
    for (name, is_shoved) in [("One agent moves 300 a step", false), ("One agent is shoved 300 a step", true)] {
        let [mut ordinary, mut odd] = [Barrage::new(1.0, is_shoved)?, Barrage::new(300.0, is_shoved)?];
        cliffs.push(Cliff::measure(name, 1.5, &mut || ordinary.mean_step(), &mut || odd.mean_step()));
    }
    let worlds = [auras(60.0)?, auras(18_000.0)?];
    cliffs.push(Cliff::between("One agent moves 300 a step, far from 2,000 auras", 1.5, worlds, mean_step));
    let aim = Aim::within(300.0, FOES);
    let frost = Aim::inside(Shape::ring([0.0; 2], 40.0, 220.0), FOES).priority(Priority::First);
    for (name, aims, slowed) in [
        ("Towers want the slowed, and none is", [aim, aim.with(Statuses::SLOW)], 0),
        ("Towers want the slowed, and ten are", [aim, aim.with(Statuses::SLOW)], 10),
        ("Frost towers want the unslowed, and none is", [frost, frost.without(Statuses::SLOW)], 100_000),
    ] {
        cliffs.push(Cliff::between(name, 2.0, [towers(aims[0], slowed)?, towers(aims[1], slowed)?], mean_step));
    }
    let worlds = [with_sniper(300.0)?, with_sniper(f32::INFINITY)?];
    cliffs.push(Cliff::between("One tower's range has no end", 2.0, worlds, mean_step));
    let worlds = [garrison(false)?, garrison(true)?];
    cliffs.push(Cliff::between("The worst step of 20,000 armed together, with no foe near", 2.0, worlds, worst_step));
    for (name, common_merges) in [("merge", true), ("do not merge", false)] {
        let [mut ordinary, mut odd] = [Hoard::new(true)?, Hoard::new(common_merges)?];
        let name = format!("A rare drop among {} that {name}", grouped(Hoard::CAP));
        cliffs.push(Cliff::measure(name, 2.0, &mut || ordinary.drop(false), &mut || odd.drop(true)));
    }
    Ok(cliffs)
}

/// Whether a tile is solid.
type Wall = fn(u32, u32) -> bool;

/// 5,000 on each side of a wall, who look for the others with a weapon or a behaviour.
fn armies(wall: Wall, aim: Aim, by_weapons: bool) -> Result<World, Error> {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(66, 100, 32.0, wall)?);
    for (own, other, left) in [(FRIENDS, FOES, 0.0), (FOES, FRIENDS, 1088.0)] {
        let kind = world.add_kind(Kind::default().layers(own).steering(Steering::Wander(20.0)))?;
        let states =
            [State::new("watch", Movement::Ordered).within(4.0, "fight"), State::new("fight", Movement::Chase)];
        if by_weapons {
            arm(&mut world, kind, Weapon::striking(0.2, aim.layers(other), 1.0))?;
        } else {
            world.set_behavior(kind, Behavior::new(aim.layers(other), states))?;
        }
        world.spawn_in(kind, 5000, Shape::rect([left, 0.0], [left + 1024.0, 3200.0]))?;
    }
    Ok(world)
}

fn wanderers(layers: Layers, count: usize) -> Result<(World, KindId), Error> {
    crowd(Kind::default().layers(layers).steering(Steering::Wander(100.0)), count)
}

/// 2,000 auras among 20,000, and one far agent of this speed.
fn auras(speed: f32) -> Result<World, Error> {
    let (mut world, foe) = wanderers(FOES, 20_000)?;
    let priest = world.add_kind(world.derive_kind(foe)?.layers(FRIENDS))?;
    arm(&mut world, priest, Weapon::aura(40.0, FOES, 0.5, 1.0))?;
    world.spawn_in(priest, 2000, ground_for(20_000))?;
    let runner = world.add_kind(world.derive_kind(foe)?.steering(Steering::Velocity([speed, 0.0])))?;
    world.spawn(runner, [0.0, 5000.0])?;
    Ok(world)
}

/// 2,000 bolts among 20,000 wanderers, and far from them one agent that goes to and fro.
struct Barrage {
    world: World,
    outlier: throng::Handle,
    stride: f32,
    is_shoved: bool,
    random: Random,
}

impl Barrage {
    const FAR: f32 = 50_000.0;

    fn new(stride: f32, is_shoved: bool) -> Result<Self, Error> {
        let (mut world, _) = wanderers(FOES, 20_000)?;
        let kind = Kind::default().layers(FOES).steering(if is_shoved { Steering::Idle } else { Steering::Host });
        let outlier = world.add_kind(kind).and_then(|kind| world.spawn(kind, [Self::FAR, 0.0]))?;
        world.projectiles_mut().define(Projectile::new(400.0, 1.0))?;
        Ok(Self { world, outlier, stride, is_shoved, random: Random::new(1) })
    }

    fn prepare(&mut self) -> Result<(), Error> {
        let Self { world, outlier, stride, random, .. } = self;
        while world.projectiles().len() < 2000 {
            let shot = Shot::new(random.in_circle([0.0; 2], 1600.0), random.direction());
            world.projectiles_mut().launch(throng::combat::ProjectileKind(0), shot)?;
        }
        *stride = -*stride;
        let [x, y] = world.position(*outlier).unwrap_or_default();
        if self.is_shoved {
            let shove = Effect::knockback(stride.abs()).seconds(1.0 / 60.0);
            world.damage_from(*outlier, &shove.into(), Shot::default().from([x - *stride, y])).map(drop)
        } else {
            world.move_to(*outlier, [x + *stride, y]).map(drop)
        }
    }

    fn mean_step(&mut self) -> f64 {
        let step = |_| {
            self.prepare().expect("valid edits");
            cpu_seconds(|| self.world.step(&Serial))
        };
        (0..12).map(step).sum::<f64>() / 12.0
    }
}

/// 1,000 towers among 100,000, which look for a target equally often whether or not they find one.
fn towers(aim: Aim, slowed: usize) -> Result<World, Error> {
    let (mut world, _) = wanderers(FOES, 100_000)?;
    let slowed: Vec<_> =
        world.agents().map(|agent| agent.handle).filter(|agent| (agent.slot() as usize) < slowed).collect();
    world.apply_effect(&slowed[..], Effect::slow(0.25, 1e6))?;
    add_towers(&mut world, aim, 1000)?;
    Ok(world)
}

fn add_towers(world: &mut World, aim: Aim, count: usize) -> Result<(), Error> {
    let tower = world.add_kind(Kind::default().layers(FRIENDS).mass(f32::INFINITY))?;
    arm(world, tower, Weapon::striking(Weapon::default().retry, aim, 1.0))?;
    world.spawn_in(tower, count, ground_for(100_000)).map(drop)
}

fn with_sniper(range: f32) -> Result<World, Error> {
    let mut world = towers(Aim::within(100.0, FOES).priority(Priority::Weakest), 0)?;
    add_towers(&mut world, Aim::within(range, FOES), 1)?;
    Ok(world)
}

/// 20,000 with foes all round them, out of range.
fn garrison(is_armed: bool) -> Result<World, Error> {
    let (mut world, kind) = wanderers(FRIENDS, 20_000)?;
    if is_armed {
        arm(&mut world, kind, Weapon::launching(1.0, Aim::within(200.0, FOES), Projectile::new(400.0, 1.0)))?;
    }
    let foe = world.add_kind(Kind::default().layers(FOES))?;
    world.spawn_in(foe, 200, Shape::ring([0.0; 2], 3000.0, 3200.0))?;
    Ok(world)
}

fn worst_step(world: &mut World) -> f64 {
    (0..4).map(|_| cpu_seconds(|| world.step(&Serial))).fold(0.0, f64::max)
}

/// Pickups at their cap, nearly all of one kind.
struct Hoard {
    pickups: Pickups,
    random: Random,
}

impl Hoard {
    const CAP: usize = 65_536;
    const RADIUS: f32 = 20_000.0;
    const RARE_KINDS: u32 = 20;

    fn new(common_merges: bool) -> Result<Self, Error> {
        let (mut pickups, mut random) = (Pickups::default(), Random::new(1));
        pickups.define(Pickup::default().merges(common_merges))?;
        for _ in 0..Self::RARE_KINDS {
            let rare = pickups.define(Pickup::default())?;
            pickups.drop_at(rare, random.in_circle([0.0; 2], Self::RADIUS), 1)?;
        }
        while pickups.len() < Self::CAP {
            pickups.drop_at(PickupKind(0), random.in_circle([0.0; 2], Self::RADIUS), 1)?;
        }
        Ok(Self { pickups, random })
    }

    /// The time of one drop.
    fn drop(&mut self, is_rare: bool) -> f64 {
        let drop_one = |number| {
            let kind = PickupKind(if is_rare { 1 + number % Self::RARE_KINDS } else { 0 });
            self.pickups.drop_at(kind, self.random.in_circle([0.0; 2], Self::RADIUS), 1).expect("a kind that merges");
        };
        cpu_seconds(|| (0..100).for_each(drop_one)) / 100.0
    }
}
