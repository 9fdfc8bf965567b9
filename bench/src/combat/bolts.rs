//! Bolts swept among moving agents, against a swept cast for each bolt through parry2d's BVH.

use crate::kit::{Report, cpu_seconds, grouped, percentile, ratio, time};
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::Ray;
use throng::combat::{Arena, Hit, Projectile, ProjectileKind, Projectiles, Shot};
use throng::exec::Serial;
use throng::index::{Body, FlatGrid, SpatialIndex};
use throng::random::Random;

const AGENTS: usize = 20_000;
const BOLTS: usize = 50_000;
const AGENT_RADIUS: f32 = 8.0;
const BOLT_RADIUS: f32 = 2.0;
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// Ten units a step.
const BOLT_SPEED: f32 = 600.0;
const WARM_STEPS: usize = 6;
const TIMED_STEPS: usize = 9;

/// Agents walk straight, at one to two units a step, and each bolt that hits is replaced by another somewhere.
struct Scene {
    side: f32,
    random: Random,
    positions: Vec<[f32; 2]>,
    motions: Vec<[f32; 2]>,
}

/// A bolt's path in one step, and its number.
#[derive(Clone, Copy)]
struct Bolt {
    from: Vector,
    to: Vector,
    number: u64,
}

impl Scene {
    /// `cover` is the share of the ground that agents stand on.
    fn new(cover: f32) -> Self {
        let side = (AGENTS as f32 * std::f32::consts::PI * AGENT_RADIUS * AGENT_RADIUS / cover).sqrt();
        let mut scene = Self { side, random: Random::new(1), positions: Vec::new(), motions: Vec::new() };
        for _ in 0..AGENTS {
            let (position, speed) = (scene.anywhere(), scene.random.between(1.0, 2.0));
            scene.positions.push(position);
            scene.motions.push(scene.random.direction().map(|part| part * speed));
        }
        scene
    }

    fn anywhere(&mut self) -> [f32; 2] {
        [0; 2].map(|_| self.random.between(0.0, self.side))
    }

    fn walk(&mut self) {
        for (position, motion) in self.positions.iter_mut().zip(&self.motions) {
            *position = [position[0] + motion[0], position[1] + motion[1]];
        }
    }

    fn swept_box(&self, id: usize) -> Aabb {
        let (end, motion) = (Vector::from(self.positions[id]), Vector::from(self.motions[id]));
        Aabb::new(end.min(end - motion), end.max(end - motion)).loosened(AGENT_RADIUS + BOLT_RADIUS)
    }

    /// When in the step a bolt first touches an agent, as a game would work it out.
    fn touch(&self, bolt: &Bolt, id: u32) -> Option<f32> {
        let (end, motion) = (Vector::from(self.positions[id as usize]), Vector::from(self.motions[id as usize]));
        let (start, travel) = (bolt.from - end + motion, bolt.to - bolt.from - motion);
        let outside = start.length_squared() - (AGENT_RADIUS + BOLT_RADIUS) * (AGENT_RADIUS + BOLT_RADIUS);
        let (closing, travel_squared) = (-start.dot(travel), travel.length_squared());
        let discriminant = closing * closing - travel_squared * outside;
        if outside <= 0.0 {
            return Some(0.0);
        }
        (closing > 0.0 && discriminant >= 0.0)
            .then(|| (closing - discriminant.sqrt()) / travel_squared)
            .filter(|&time| time <= 1.0)
    }

    fn first_of(&self, bolt: &Bolt, ids: impl Iterator<Item = u32>) -> Option<u32> {
        ids.filter_map(|id| Some((self.touch(bolt, id)?.to_bits(), id))).min().map(|(_, id)| id)
    }
}

#[derive(Default)]
struct Ours {
    bodies: Vec<Body>,
    index: FlatGrid,
    projectiles: Projectiles,
    hits: Vec<Hit>,
    launched: u64,
}

impl Ours {
    /// Gives the seconds that launching took.
    fn top_up(&mut self, kind: ProjectileKind, scene: &mut Scene) -> f64 {
        let numbers = self.launched..self.launched + (BOLTS - self.projectiles.len()) as u64;
        self.launched = numbers.end;
        let shots: Vec<_> =
            numbers.map(|number| Shot::new(scene.anywhere(), scene.random.direction()).data(number)).collect();
        cpu_seconds(|| self.projectiles.launch_many(kind, &shots).unwrap())
    }

    fn step(&mut self, scene: &Scene) {
        self.bodies.clear();
        self.bodies.extend(scene.positions.iter().map(|&position| Body::circle(position, AGENT_RADIUS)));
        self.index.rebuild(&self.bodies).unwrap();
        self.hits.clear();
        let arena = Arena::new(&self.index).motions(&scene.motions).unwrap();
        self.projectiles.step(&arena, STEP_SECONDS, &Serial, &mut self.hits).unwrap();
    }

    fn coming_paths(&self) -> Vec<Bolt> {
        let path = |flight: throng::combat::Flight| {
            let from = Vector::from(flight.position);
            Bolt { from, to: from + Vector::from(flight.direction) * flight.speed * STEP_SECONDS, number: flight.data }
        };
        self.projectiles.iter().map(path).collect()
    }
}

/// One way to use parry2d. Its leaves hold each agent's whole motion, widened by a bolt's radius.
struct Parry {
    /// `None` refits the tree that it has.
    rebuild: Option<BvhBuildStrategy>,
    casts_rays: bool,
    bvh: Bvh,
    workspace: BvhWorkspace,
    hits: Vec<(u64, u32)>,
    seconds: Vec<f64>,
}

impl Parry {
    fn all() -> Vec<Self> {
        let updates = [None, Some(BvhBuildStrategy::Binned), Some(BvhBuildStrategy::Ploc)];
        let new = |rebuild, casts_rays| {
            let (bvh, workspace, hits, seconds) = Default::default();
            Self { rebuild, casts_rays, bvh, workspace, hits, seconds }
        };
        updates.into_iter().flat_map(|rebuild| [new(rebuild, false), new(rebuild, true)]).collect()
    }

    fn name(&self) -> String {
        let update = self.rebuild.map_or("refit".into(), |strategy| format!("{strategy:?} rebuild"));
        format!("{update}, {}", if self.casts_rays { "ray casts" } else { "swept boxes" })
    }

    fn step(&mut self, scene: &Scene, bolts: &[Bolt]) {
        if self.rebuild.is_some() || self.bvh.is_empty() {
            self.bvh =
                Bvh::from_iter(self.rebuild.unwrap_or_default(), (0..AGENTS).map(|id| (id, scene.swept_box(id))));
        } else {
            (0..AGENTS).for_each(|id| _ = self.bvh.insert_or_update_partially(scene.swept_box(id), id as u32, 0.0));
            self.bvh.optimize_incremental(&mut self.workspace);
            self.bvh.refit(&mut self.workspace);
        }
        self.hits.clear();
        for bolt in bolts {
            let first = if self.casts_rays {
                self.bvh
                    .cast_ray(&Ray::new(bolt.from, bolt.to - bolt.from), 1.0, |id, _| scene.touch(bolt, id))
                    .map(|hit| hit.0)
            } else {
                scene
                    .first_of(bolt, self.bvh.intersect_aabb(&Aabb::new(bolt.from.min(bolt.to), bolt.from.max(bolt.to))))
            };
            self.hits.extend(first.map(|id| (bolt.number, id)));
        }
    }
}

/// Every bolt against every agent. Only those that are plainly too far away are spared the whole test.
fn brute_force(scene: &Scene, bolts: &[Bolt]) -> Vec<(u64, u32)> {
    let first = |bolt: &Bolt| {
        let near = scene.positions.iter().zip(0..).filter(|(position, _)| (position[0] - bolt.from.x).abs() < 30.0);
        Some((bolt.number, scene.first_of(bolt, near.map(|(_, id)| id))?))
    };
    bolts.iter().filter_map(first).collect()
}

pub fn race(report: &mut Report) {
    let mut rows = Vec::new();
    let mut checks = Vec::new();
    for percent in [5, 20] {
        let (mut scene, mut ours, mut rivals) = (Scene::new(percent as f32 / 100.0), Ours::default(), Parry::all());
        let bolt = Projectile::new(BOLT_SPEED, 1.0).radius(BOLT_RADIUS).lifetime(60.0);
        let kind = ours.projectiles.define(bolt).unwrap();
        let (mut seconds, mut bolts) = (Vec::new(), Vec::new());
        for _ in 0..WARM_STEPS + TIMED_STEPS {
            scene.walk();
            let launching = ours.top_up(kind, &mut scene);
            bolts = ours.coming_paths();
            seconds.push(launching + cpu_seconds(|| ours.step(&scene)));
            for rival in &mut rivals {
                let seconds = cpu_seconds(|| rival.step(&scene, &bolts));
                rival.seconds.push(seconds);
            }
        }
        let median = |seconds: &[f64]| percentile(&seconds[WARM_STEPS..], 50);
        let best = rivals.iter().min_by(|a, b| median(&a.seconds).total_cmp(&median(&b.seconds))).unwrap();
        let (our_time, their_time) = (median(&seconds), median(&best.seconds));
        let our_hits: Vec<_> = ours.hits.iter().map(|hit| (hit.data, hit.victim.slot())).collect();
        let agrees = our_hits == brute_force(&scene, &bolts) && best.hits.len() == our_hits.len();
        let (cover, hits) = (format!("{percent}%"), grouped(our_hits.len()));
        rows.push([cover, hits, time(our_time), time(their_time), best.name(), ratio(their_time / our_time)]);
        checks.push((percent, their_time / our_time, agrees));
    }
    report.note(
        "50,000 bolts that move 10 units a step among 20,000 moving agents, with the index's update, on one thread.",
    );
    report.table(["ground covered", "hits a step", "Throng", "parry2d", "at its best with", "ratio"], rows);
    for (percent, speedup, agrees) in checks {
        report.at_least(&format!("Bolts over parry2d's BVH, {percent}% covered"), speedup, 3.0);
        report.require(&format!("The same hits as brute force, {percent}% covered"), agrees);
    }
}
