//! Waking, dying, arming, spawning and removing, each for a crowd and for one ten times as large.

use super::{Cliff, FOES, arm, crowd, ground_for};
use crate::kit::{cpu_seconds, grouped};
use throng::combat::{Aim, Effect, Magnet, Pickup, Pointing, Projectile, Statuses, Vitals, Weapon, WeaponId};
use throng::exec::Serial;
use throng::nav::Path;
use throng::random::Random;
use throng::{Error, Handle, Kind, KindId, Offscreen, PathId, Snapshot, World};

const CEILING: f64 = 15.0;
/// More than the last cache of a common CPU holds.
const BALLAST_BYTES: usize = 64 << 20;
const KIND: KindId = KindId(0);

pub(super) fn cliffs() -> Result<Vec<Cliff>, Error> {
    let aura = Weapon::aura(20.0, FOES, 0.5, 1.0);
    let book = Projectile::new(100.0, 1.0).orbit(20.0).lifetime(f32::INFINITY);
    let orbit = Weapon::launching(f32::INFINITY, Aim::within(20.0, FOES), book).pointing(Pointing::Facing);
    let sword = Weapon::striking(1.0, Aim::within(20.0, FOES), 1.0);
    let wake = |world: &mut World, _: &[Handle]| world.set_active_regions(&[], 0.0);
    let kill = |world: &mut World, _: &[Handle]| world.damage(KIND, 1e3).map(drop);
    let nothing = |_: &mut World| Ok(());
    let carrying = |world: &mut World| arm(world, KIND, aura.clone());
    let spare_weapon = |world: &mut World| arm(world, KIND, sword.clone()).and(world.add_weapon(sword.clone()));
    let magnets =
        |world: &mut World| world.set_vitals(KIND, Vitals::default()).and(world.set_magnet(KIND, Magnet::default()));
    let loot = |world: &mut World| {
        let (cap, gem) = (world.len() / 10, world.pickups_mut().define(Pickup::default())?);
        world.pickups_mut().set_cap(cap).and(world.set_vitals(KIND, Vitals::default().loot(gem)))
    };
    let paths = |world: &mut World| {
        (0..world.len()).try_for_each(|_| world.add_path(Path::new(&[[0.0; 2], [9.0; 2]])?).map(drop))
    };
    [
        scaling("wake with an aura", 2000, |world| fall_asleep(world, &aura), wake),
        scaling("wake with an orbit", 2000, |world| fall_asleep(world, &orbit), wake),
        scaling("lose their auras to a bomb", 2000, carrying, |world, _| {
            world.areas_mut().remove_where(|_| true);
            Ok(())
        }),
        scaling("are armed, one in 50, singly", 5000, spare_weapon, |world, agents| {
            agents[..agents.len() / 50].iter().try_for_each(|&agent| world.arm(agent, WeaponId(1)).map(drop))
        }),
        scaling("lose an aura singly", 2000, carrying, singly(|world, agent| world.disarm(agent, WeaponId(0)))),
        scaling(
            "get a magnet singly",
            2000,
            nothing,
            singly(|world, agent| world.set_magnet(agent, Magnet::default())),
        ),
        scaling("die with a magnet", 10_000, magnets, kill),
        scaling("die with loot, at its cap", 5000, loot, kill),
        scaling("are stunned and cured", 10_000, nothing, |world, _| {
            world.apply_effect(KIND, Effect::stun(1.0)).map(|_| _ = world.cure(KIND, Statuses::ALL))
        }),
        scaling("are despawned singly", 5000, carrying, singly(|world, agent| Ok(world.despawn(agent)))),
        scaling("have their paths removed", 10_000, paths, |world, agents| {
            (0..agents.len() as u32).for_each(|path| _ = world.remove_path(PathId(path)));
            Ok(())
        }),
        scaling("are joined by as many", 100_000, nothing, |world, agents| {
            world.spawn_in(KIND, agents.len(), ground_for(agents.len())).map(drop)
        }),
    ]
    .into_iter()
    .collect()
}

/// Times `change` and the step after it, in a crowd of `few` and in one ten times as large, each as `prepare` left it.
/// `change` is given the agents in a shuffled order.
fn scaling<T>(
    name: &str,
    few: usize,
    prepare: impl Fn(&mut World) -> Result<T, Error>,
    change: impl Fn(&mut World, &[Handle]) -> Result<(), Error>,
) -> Result<Cliff, Error> {
    let change = &change;
    let contender = |count| {
        let ((mut world, _), mut start) =
            (crowd(Kind::default().offscreen(Offscreen::Sleep), count)?, Snapshot::default());
        prepare(&mut world)?;
        world.step(&Serial);
        world.snapshot(&mut start);
        let mut agents: Vec<_> = world.agents().map(|agent| agent.handle).collect();
        agents.sort_by_cached_key(|agent| Random::new(agent.to_bits()).bits());
        let mut ballast = vec![0; BALLAST_BYTES];
        Ok::<_, Error>(move || {
            world.restore(&start);
            evict_caches(&mut ballast);
            cpu_seconds(|| {
                change(&mut world, &agents).expect("a valid change");
                world.step(&Serial);
            })
        })
    };
    Ok(Cliff::measure(format!("{} {name}", grouped(few)), CEILING, &mut contender(few)?, &mut contender(10 * few)?))
}

/// Both crowds then start from memory. Otherwise the ratio would show that only the small one fits in a cache.
fn evict_caches(ballast: &mut [u8]) {
    std::hint::black_box(ballast).iter_mut().step_by(64).for_each(|byte| *byte = byte.wrapping_add(1));
}

fn singly(
    call: impl Fn(&mut World, Handle) -> Result<usize, Error>,
) -> impl Fn(&mut World, &[Handle]) -> Result<(), Error> {
    move |world, agents| agents.iter().try_for_each(|&agent| call(world, agent).map(drop))
}

fn fall_asleep(world: &mut World, weapon: &Weapon) -> Result<(), Error> {
    arm(world, KIND, weapon.clone())?;
    world.step(&Serial);
    world.set_active_regions(&[[[1e6; 2]; 2]], 0.0)
}
