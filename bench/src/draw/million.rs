//! Drawing a small part of a large world.

use throng::combat::Vitals;
use throng::draw::{Camera, DrawList, LookId};
use throng::exec::Serial;
use throng::random::Random;
use throng::{Error, Kind, Looks, Steering, World};

use super::horde::{ALPHA, with_looks};
use crate::kit::{Report, cpu_seconds, grouped, medians, ratio, time};

/// World units of ground for each agent, along each axis.
const SPACING: f32 = 24.0;
const IN_VIEW: f32 = 10_000.0;

struct Scene {
    world: World,
    looks: Looks,
    list: DrawList,
}

impl Scene {
    fn new(positions: &[[f32; 2]], with_health: bool) -> Result<Self, Error> {
        let (mut world, mut looks) = (World::default(), Looks::default());
        let kind = world.add_kind(Kind::default().steering(Steering::Velocity([6.0, 3.0])))?;
        if with_health {
            world.set_vitals(kind, Vitals::new(10.0))?;
        }
        looks.set_kind(kind, LookId(0))?;
        world.spawn_many(kind, positions)?;
        Ok(Self { world, looks, list: with_looks(DrawList::default()) })
    }

    /// Seconds for the frame after a step, which leaves the caches as a game would find them.
    fn next_frame(&mut self, camera: &Camera) -> f64 {
        self.world.step(&Serial);
        cpu_seconds(|| {
            self.list.begin(camera, ALPHA).expect("the camera is sound");
            self.world.draw(&mut self.looks, &mut self.list).expect("the look exists");
            self.list.finish()
        })
    }
}

pub fn million(report: &mut Report) {
    let camera = Camera::new([0.0, 0.0], [IN_VIEW.sqrt() * SPACING; 2]);
    for count in report.sizes(&[1_000_000]) {
        // Spawned in no order, so that those in view are scattered over every column that is kept by slot.
        let (mut random, half) = (Random::new(1), (count as f32).sqrt() * SPACING / 2.0);
        let all: Vec<_> = (0..count).map(|_| [(); 2].map(|()| random.between(-half, half))).collect();
        let edge = camera.bounds()[1][0];
        let seen: Vec<_> = all.iter().copied().filter(|point| point.iter().all(|part| part.abs() <= edge)).collect();
        let mut worst = 0.0f64;
        let rows = [("bare", false), ("with health", true)].map(|(name, with_health)| {
            let [mut large, mut small] = [&all, &seen].map(|points| Scene::new(points, with_health).expect("sound"));
            let [among, alone] = medians(15, [&mut || large.next_frame(&camera), &mut || small.next_frame(&camera)]);
            worst = worst.max(among / alone);
            let [in_large, in_small] = [large, small].map(|scene| grouped(scene.list.stats().visible as usize));
            [
                name.into(),
                format!("{} for {in_large}", time(among)),
                format!("{} for {in_small}", time(alone)),
                ratio(among / alone),
            ]
        });
        report.table(["agents in view", &format!("among {}", grouped(count)), "alone", "ratio"], rows);
        report.at_most("The frame in the large world over the frame alone, at worst", worst, 2.0);
    }
}
