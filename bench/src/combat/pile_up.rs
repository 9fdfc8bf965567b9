//! 36 towers and 5,000 enemies in one lane: in a heap, and spread along it.

use crate::kit::{Report, cpu_seconds, grouped, medians, ratio, time};
use throng::combat::{Aim, Area, Damage, Effect, Priority, Projectile, Seeker, Vitals, Weapon};
use throng::exec::Serial;
use throng::nav::Path;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Layers, Shape, Steering, World};

const ENEMIES: usize = 5000;
const TOWERS: usize = 36;
const ENEMY: Layers = Layers(2);
/// The width of the lane, and of the heap.
const LANE: f32 = 128.0;
/// Long enough for the enemies to lie side by side.
const LANE_LENGTH: f32 = 16_000.0;
const RANGE: f32 = 300.0;
const DEAD_ZONE: f32 = 110.0;
const HALF_ANGLE: f32 = 0.9;
const ENEMY_RADIUS: f32 = 8.0;
const WARM_STEPS: usize = 90;
const STEPS_A_ROUND: usize = 60;
const ROUNDS: usize = 7;
const PRIORITIES: [Priority; 7] = {
    use Priority::{Farthest, First, Last, Nearest, Random, Strongest, Weakest};
    [Nearest, Farthest, First, Last, Strongest, Weakest, Random]
};

struct Lane {
    world: World,
    enemy: KindId,
    /// Each with the way that it faces.
    towers: Vec<(Handle, [f32; 2])>,
}

fn has_ring(tower: usize) -> bool {
    tower.is_multiple_of(2)
}

/// Rings and cones by turns. In the heap, dead zones and the edges of cones cut through the enemies.
fn range_of(tower: usize) -> Shape {
    if has_ring(tower) {
        Shape::ring([0.0; 2], DEAD_ZONE, RANGE)
    } else {
        Shape::cone([0.0; 2], [1.0, 0.0], HALF_ANGLE, RANGE)
    }
}

impl Lane {
    /// The enemies, and the towers on both sides of them, cover `stretch` units of the lane.
    fn new(stretch: f32) -> Self {
        let mut world = World::default();
        world.set_walls(Walls::from_fn((LANE_LENGTH / 32.0) as u32, (LANE / 32.0) as u32, 32.0, |_, _| false).unwrap());
        let path = world.add_path(Path::new(&[[0.0, LANE / 2.0], [LANE_LENGTH, LANE / 2.0]]).unwrap()).unwrap();
        let walker = Kind::default()
            .radius(ENEMY_RADIUS)
            .layers(ENEMY)
            .collides(Layers::NONE)
            .speed(20.0)
            .steering(Steering::Path(path));
        let enemy = world.add_kind(walker).unwrap();
        world.set_vitals(enemy, Vitals::new(1e5).regeneration(10.0)).unwrap();
        let start = (LANE_LENGTH - stretch) / 2.0;
        for agent in
            world.spawn_in(enemy, ENEMIES, Shape::rect([start, 0.0], [start + stretch, LANE])).unwrap().to_vec()
        {
            let health = world.random().between(5e4, 9e4);
            world.set_health(agent, health, 1e5).unwrap();
        }
        let tower = Kind::default().mass(f32::INFINITY).collides(Layers::NONE).stops_at_walls(false);
        let tower = world.add_kind(tower).unwrap();
        let place = |number: usize| {
            let side = if (number / 2).is_multiple_of(2) { -1.0 } else { 1.0 };
            let along = stretch.max(2.0 * LANE) * ((number as f32 + 0.5) / TOWERS as f32 - 0.5);
            let agent = world.spawn(tower, [LANE_LENGTH / 2.0 + along, LANE / 2.0 + side * 140.0]).unwrap();
            world.face(agent, Some([0.0, -side])).unwrap();
            (agent, [0.0, -side])
        };
        let towers = (0..TOWERS).map(place).collect();
        Self { world, enemy, towers }
    }

    /// Half of the towers blast their whole range, a quarter strike and a quarter shoot. All stun and knock back.
    fn armed(mut self, most_victims: u32, blast_cooldown: f32) -> Self {
        let damage = Damage::new(5.0).effect(Effect::stun(0.4)).effect(Effect::knockback(3.0));
        for (number, &(tower, _)) in self.towers.iter().enumerate() {
            let aim = Aim::inside(range_of(number), ENEMY).priority(PRIORITIES[number % PRIORITIES.len()]);
            // Unequal, so that they do not all attack in one step.
            let beat = 0.8 + 0.4 * number as f32 / TOWERS as f32;
            let weapon = match number % 8 {
                0..4 => Weapon::casting(
                    blast_cooldown * beat,
                    aim,
                    Area::new(aim.shape, damage.clone()).max_victims(most_victims),
                ),
                4..6 => Weapon::striking(0.2 * beat, aim.count(3), damage.clone()),
                _ => Weapon::launching(
                    0.2 * beat,
                    aim,
                    Projectile::new(600.0, damage.clone()).homing(20.0).passes_walls(true),
                ),
            };
            let weapon = self.world.add_weapon(weapon).unwrap();
            self.world.arm(tower, weapon).unwrap();
        }
        self.run(WARM_STEPS);
        self
    }

    /// Gives the number of hits.
    fn run(&mut self, steps: usize) -> usize {
        (0..steps)
            .map(|_| {
                self.world.step(&Serial);
                self.world.events().hits().len()
            })
            .sum()
    }
}

/// A tower that lists and sorts, written as tightly as that allows. What it reads of each enemy is worked out
/// beforehand, at no cost to it.
struct Listing {
    handles: Vec<Handle>,
    positions: Vec<[f32; 2]>,
    healths: Vec<f32>,
    distances_left: Vec<f32>,
    /// A score's bits, which order as it does, and then the enemy's place.
    list: Vec<u64>,
    random: Random,
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

impl Listing {
    fn of(lane: &Lane) -> Self {
        let mut handles = Vec::new();
        lane.world.select(lane.enemy, &mut handles);
        let positions: Vec<_> = handles.iter().map(|&enemy| lane.world.position(enemy).unwrap()).collect();
        let healths = handles.iter().map(|&enemy| lane.world.health(enemy).unwrap().current).collect();
        let distances_left = positions.iter().map(|&position| distance(position, [LANE_LENGTH, LANE / 2.0])).collect();
        Self { handles, positions, healths, distances_left, list: Vec::new(), random: Random::new(1) }
    }

    /// Lists the enemies in a tower's range, and sorts them.
    fn choose(&mut self, tower: usize, seeker: &Seeker<'_>) {
        let ([x, y], [ahead_x, ahead_y], (sin, cos)) = (seeker.position, seeker.facing, HALF_ANGLE.sin_cos());
        self.list.clear();
        for (place, &position) in self.positions.iter().enumerate() {
            let (away, [dx, dy]) = (distance(position, seeker.position), [position[0] - x, position[1] - y]);
            let past_the_edge = (dx * ahead_y - dy * ahead_x).abs() * cos - (dx * ahead_x + dy * ahead_y) * sin;
            let is_covered =
                if has_ring(tower) { away + ENEMY_RADIUS >= DEAD_ZONE } else { past_the_edge <= ENEMY_RADIUS };
            if is_covered && away - ENEMY_RADIUS <= RANGE {
                let score = match seeker.aim.priority {
                    Priority::Nearest => away.to_bits(),
                    Priority::Farthest => !away.to_bits(),
                    Priority::First => self.distances_left[place].to_bits(),
                    Priority::Last => !self.distances_left[place].to_bits(),
                    Priority::Strongest => !self.healths[place].to_bits(),
                    Priority::Weakest => self.healths[place].to_bits(),
                    _ => self.random.bits() as u32,
                };
                self.list.push(u64::from(score) << 32 | place as u64);
            }
        }
        self.list.sort_unstable();
    }

    /// Whether `target` is in the last list, and within a few last bits of its first.
    fn agrees(&self, target: Handle, priority: Priority) -> bool {
        let entry = self.list.iter().find(|&&entry| self.handles[entry as u32 as usize] == target);
        entry.is_some_and(|entry| priority == Priority::Random || (entry >> 32) - (self.list[0] >> 32) <= 4)
    }
}

pub fn targeting(report: &mut Report) {
    let mut lane = Lane::new(LANE);
    lane.run(1);
    let (mut listing, mut choices, mut rows, mut worst, mut all_agree) =
        (Listing::of(&lane), Vec::new(), Vec::new(), f64::MAX, true);
    for priority in PRIORITIES.map(Some).into_iter().chain([None]) {
        let seeker = |(number, &(tower, facing)): (usize, &(Handle, [f32; 2]))| {
            let priority = priority.unwrap_or(PRIORITIES[number % PRIORITIES.len()]);
            Seeker::new(Aim::inside(range_of(number), ENEMY).priority(priority), lane.world.position(tower).unwrap())
                .facing(facing)
        };
        let seekers: Vec<_> = lane.towers.iter().enumerate().map(seeker).collect();
        let [ours, theirs] = medians(
            21,
            [&mut || cpu_seconds(|| lane.world.choose_targets(&seekers, &mut choices).unwrap()), &mut || {
                cpu_seconds(|| seekers.iter().enumerate().for_each(|(tower, seeker)| listing.choose(tower, seeker)))
            }],
        );
        all_agree &= choices.len() == TOWERS
            && seekers.iter().zip(&choices).all(|(seeker, choice)| {
                listing.choose(choice.seeker as usize, seeker);
                listing.agrees(choice.target, seeker.aim.priority)
            });
        let name = priority.map_or("all seven, mixed".into(), |priority| format!("{priority:?}").to_lowercase());
        rows.push([name, time(ours), time(theirs), ratio(theirs / ours)]);
        worst = worst.min(theirs / ours);
    }
    report.note("36 towers with rings and cones each choose a target in a heap of 5,000, 128 units across.");
    report.table(["priority", "Throng", "listing and sorting", "ratio"], rows);
    report.at_least("Targeting over listing and sorting, for the worst priority", worst, 10.0);
    report.require("Both choose equally good targets", all_agree);
}

pub fn step(report: &mut Report) {
    const BLAST_COOLDOWN: f32 = 1.0;
    let spread_out = || Lane::new(LANE_LENGTH * 0.9);
    let mut rows = Vec::new();
    let mut checks = Vec::new();
    for (name, most_victims) in [("the nearest 50", 50), ("all in range", u32::MAX)] {
        let mut heap = Lane::new(LANE).armed(most_victims, BLAST_COOLDOWN);
        // A blast with no limit finds fewer victims among the spread out, so there it comes more often.
        let mut cooldown = BLAST_COOLDOWN;
        if most_victims == u32::MAX {
            let wanted = Lane::new(LANE).armed(most_victims, cooldown).run(ROUNDS * STEPS_A_ROUND) as f32;
            for _ in 0..2 {
                cooldown *= spread_out().armed(most_victims, cooldown).run(ROUNDS * STEPS_A_ROUND) as f32 / wanted;
            }
        }
        let mut spread = spread_out().armed(most_victims, cooldown);
        let (mut heap_hits, mut spread_hits, mut steps) = (0, 0, 0);
        let mut time_heap = || {
            steps += STEPS_A_ROUND;
            cpu_seconds(|| heap_hits += heap.run(STEPS_A_ROUND))
        };
        let seconds =
            medians(ROUNDS, [&mut time_heap, &mut || cpu_seconds(|| spread_hits += spread.run(STEPS_A_ROUND))]);
        let [in_heap, spread_out] = seconds.map(|round| round / STEPS_A_ROUND as f64);
        let hits = [heap_hits, spread_hits].map(|hits| grouped(hits / steps));
        rows.push([name.into(), hits.join(" and "), time(in_heap), time(spread_out), ratio(in_heap / spread_out)]);
        checks.push((name, in_heap / spread_out, (0.9..1.1).contains(&(spread_hits as f64 / heap_hits as f64))));
    }
    report.note("A whole step in which 36 towers stun and knock back 5,000 regenerating enemies in one lane.");
    report.table(["a blast hits", "hits a step", "in a heap", "spread out", "ratio"], rows);
    for (name, cost, hits_match) in checks {
        report.at_most(&format!("A step of the heap over one of the spread out, where blasts hit {name}"), cost, 4.0);
        report.require(&format!("Both take as many hits, within a tenth, where blasts hit {name}"), hits_match);
    }
}
