//! A small world that the topics share.

use throng::combat::{Aim, Hit, Projectile, ProjectileHandle, Shot, Vitals, Weapon, WeaponId};
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{Events, Handle, Kind, KindId, Layers, World};

pub(crate) const PLAYER: Layers = Layers(1);
pub(crate) const ENEMIES: Layers = Layers(2);
pub(crate) const ORIGIN: [f32; 2] = [0.0; 2];

/// A hero at the origin, and a kind of enemy with 100 health. All have radius 8, stand still and pass through each other.
pub(crate) struct Field {
    pub(crate) world: World,
    pub(crate) hero: Handle,
    pub(crate) enemy: KindId,
}

impl Field {
    pub(crate) fn new() -> Self {
        Self::in_world(World::default())
    }

    pub(crate) fn in_world(mut world: World) -> Self {
        let ghost = Kind::default().collides(Layers::NONE);
        let hero = world.add_kind(ghost.clone().layers(PLAYER)).unwrap();
        let enemy = world.add_kind(ghost.layers(ENEMIES)).unwrap();
        world.set_vitals(enemy, Vitals::new(100.0)).unwrap();
        world.set_vitals(hero, Vitals::new(100.0).despawns(false)).unwrap();
        Self { hero: world.spawn(hero, ORIGIN).unwrap(), world, enemy }
    }

    /// A wall whose near face is the line x = 96.
    pub(crate) fn walled() -> Self {
        let mut field = Self::new();
        let walls = Walls::from_fn(40, 40, 32.0, |column, _| column == 23).unwrap();
        field.world.set_walls(walls.with_origin([-640.0; 2]).unwrap());
        field
    }

    pub(crate) fn enemies<const N: usize>(&mut self, positions: [[f32; 2]; N]) -> [Handle; N] {
        positions.map(|position| self.world.spawn(self.enemy, position).unwrap())
    }

    pub(crate) fn arm(&mut self, weapon: Weapon) -> WeaponId {
        let weapon = self.world.add_weapon(weapon).unwrap();
        self.world.arm(self.hero, weapon).unwrap();
        weapon
    }

    /// From the hero, along +x.
    pub(crate) fn launch(&mut self, projectile: Projectile, target: Handle) -> ProjectileHandle {
        let kind = self.world.projectiles_mut().define(projectile).unwrap();
        self.world.projectiles_mut().launch(kind, Shot::default().owner(self.hero).target(target)).unwrap()
    }

    /// One sort of event of the coming steps, each with its step counted from 1.
    pub(crate) fn watch<T: Copy>(&mut self, steps: usize, events: impl Fn(&Events) -> &[T]) -> Vec<(usize, T)> {
        let mut seen = Vec::new();
        for step in 1..=steps {
            self.world.step(&Serial);
            seen.extend(events(self.world.events()).iter().map(|&event| (step, event)));
        }
        seen
    }

    pub(crate) fn run(&mut self, steps: usize) -> Vec<Hit> {
        self.watch(steps, Events::hits).into_iter().map(|(_, hit)| hit).collect()
    }

    pub(crate) fn victims(&mut self, steps: usize) -> Vec<Handle> {
        self.run(steps).iter().map(|hit| hit.victim).collect()
    }

    pub(crate) fn steps_of_hits(&mut self, steps: usize) -> Vec<usize> {
        self.watch(steps, Events::hits).into_iter().map(|(step, _)| step).collect()
    }

    pub(crate) fn health(&self, agent: Handle) -> f32 {
        self.world.health(agent).unwrap().current
    }

    pub(crate) fn position(&self, agent: Handle) -> [f32; 2] {
        self.world.position(agent).unwrap()
    }
}

pub(crate) fn aim() -> Aim {
    Aim::within(300.0, ENEMIES)
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}
