//! Who stands where, and where each must go. A usual walker has radius 8 and speed 60.

use throng::random::Random;
use throng::tiles::Walls;

pub type Point = [f32; 2];

pub const TILE: f32 = 32.0;
pub const SPEED: f32 = 60.0;
pub const AVENUE: &str = "The same, between walls 36 bodies apart";

/// A name, the seconds in which all must arrive, and the scene.
type Trial = (&'static str, f32, fn() -> Scene);

pub const SCENES: [Trial; 15] = [
    ("Two meet head-on", 9.0, || {
        Scene::open([Walker::going([-100.0, 0.0], [200.0, 0.0]), Walker::going([100.0, 0.0], [-200.0, 0.0])])
    }),
    ("One meets a post", 9.0, || {
        Scene::open([
            Walker::going([-100.0, 0.0], [200.0, 0.0]),
            Walker { mass: f32::INFINITY, ..Walker::idle([0.0; 2]) },
        ])
    }),
    ("250 cross a circle", 70.0, circle),
    ("400 cross 400", 52.0, || Scene::open(stream(20, 1, |at| at).chain(stream(20, 2, |[x, y]| [y, x])))),
    ("400 meet 400", 50.0, || counterflow(20)),
    (AVENUE, 70.0, avenue),
    ("50 meet 50 in a passage 6 bodies wide", 60.0, alley),
    ("One through 400 idlers", 22.0, || through_idlers(1, 8.0)),
    ("49 through 400 idlers", 32.0, || through_idlers(7, 8.0)),
    ("A giant through 400 idlers", 26.0, || through_idlers(1, 40.0)),
    ("200 through a door 2 bodies wide", 60.0, || door(8.0)),
    ("The same, at 10 steps a second", 60.0, || Scene { hertz: 10.0, ..door(8.0) }),
    ("A door 1.5 bodies wide", 110.0, || door(10.6)),
    ("A door 1.1 bodies wide", 180.0, || door(14.5)),
    ("A door, for radii of 5, 8 and 14", 110.0, mixed_door),
];

#[derive(Clone, Copy)]
pub struct Walker {
    pub start: Point,
    pub goal: Option<Point>,
    pub radius: f32,
    pub mass: f32,
}

impl Walker {
    fn idle(start: Point) -> Self {
        Self { start, goal: None, radius: 8.0, mass: 1.0 }
    }

    fn going(start: Point, goal: Point) -> Self {
        Self { goal: Some(goal), ..Self::idle(start) }
    }

    fn sized(self, radius: f32) -> Self {
        Self { radius, mass: radius * radius / 64.0, ..self }
    }
}

pub struct Scene {
    pub hertz: f32,
    pub walkers: Vec<Walker>,
    /// Columns and rows, and blocks of solid tiles: left, top, right and bottom, the last two excluded.
    pub map: Option<([u32; 2], [[u32; 4]; 2])>,
    /// Whether the walkers follow flow fields, and are done 5 tiles from their goal. Otherwise they go straight, and
    /// are done a diameter from it.
    pub is_routed: bool,
}

impl Scene {
    fn open(walkers: impl IntoIterator<Item = Walker>) -> Self {
        Self { hertz: 60.0, walkers: walkers.into_iter().collect(), map: None, is_routed: false }
    }

    pub fn blocks(&self) -> &[[u32; 4]] {
        self.map.as_ref().map_or(&[], |(_, blocks)| blocks)
    }

    pub fn walls(&self, scale: f32) -> Option<Walls> {
        let is_solid = |x, y| self.blocks().iter().any(|it| (it[0]..it[2]).contains(&x) && (it[1]..it[3]).contains(&y));
        self.map.map(|([columns, rows], _)| Walls::from_fn(columns, rows, TILE * scale, is_solid).expect("a small map"))
    }

    pub fn reach(&self, walker: &Walker) -> f32 {
        if self.is_routed { 5.0 * TILE } else { 2.0 * walker.radius }
    }
}

/// A block round a point, a little out of true.
fn block(seed: u64, center: Point, [columns, rows]: [u32; 2], spacing: f32) -> impl Iterator<Item = Point> {
    let mut random = Random::new(seed);
    let offset = move |place: u32, count: u32| (place as f32 + 0.5 - count as f32 / 2.0) * spacing;
    (0..columns * rows).map(move |place| {
        let at = [center[0] + offset(place / rows, columns), center[1] + offset(place % rows, rows)];
        random.in_circle(at, spacing / 10.0)
    })
}

fn circle() -> Scene {
    let mut random = Random::new(1);
    Scene::open((0..250).map(|place| {
        let (y, x) = (std::f32::consts::TAU * place as f32 / 250.0).sin_cos();
        Walker::going(random.in_circle([1067.0 * x, 1067.0 * y], 1.0), [-1067.0 * x, -1067.0 * y])
    }))
}

/// A square that walks 1,200 along x, as `turn` maps it.
fn stream(side: u32, seed: u64, turn: fn(Point) -> Point) -> impl Iterator<Item = Walker> {
    block(seed, [-534.0, 0.0], [side; 2], 28.0).map(move |[x, y]| Walker::going(turn([x, y]), turn([x + 1200.0, y])))
}

pub fn counterflow(side: u32) -> Scene {
    Scene::open(stream(side, 1, |at| at).chain(stream(side, 2, |[x, y]| [-x, y])))
}

fn avenue() -> Scene {
    let east = stream(20, 1, |[x, y]| [1600.0 + x, 320.0 + y]);
    let walkers = east.chain(stream(20, 2, |[x, y]| [1600.0 - x, 320.0 + y]));
    Scene { map: Some(([100, 20], [[0, 0, 100, 1], [0, 19, 100, 20]])), ..Scene::open(walkers) }
}

fn alley() -> Scene {
    let group =
        |seed, from, to| block(seed, [from, 240.0], [5, 10], 28.0).map(move |at| Walker::going(at, [to, 240.0]));
    let walkers = group(1, 300.0, 1240.0).chain(group(2, 980.0, 40.0));
    Scene { map: Some(([40, 15], [[15, 0, 25, 6], [15, 9, 25, 15]])), is_routed: true, ..Scene::open(walkers) }
}

pub fn through_idlers(side: u32, radius: f32) -> Scene {
    let squad =
        block(1, [-400.0, 0.0], [side; 2], 22.0).map(|[x, y]| Walker::going([x, y], [x + 800.0, y]).sized(radius));
    Scene::open(squad.chain(block(2, [0.0; 2], [20, 20], 20.0).map(Walker::idle)))
}

fn mixed_door() -> Scene {
    let (mut scene, mut random) = (door(8.0), Random::new(2));
    scene.walkers.iter_mut().for_each(|it| *it = it.sized([5.0, 8.0, 8.0, 14.0][random.below(4) as usize]));
    scene
}

pub fn door(radius: f32) -> Scene {
    let walkers = block(1, [260.0, 464.0], [10, 20], 38.0).map(|at| Walker::going(at, [800.0, 464.0]).sized(radius));
    Scene { map: Some(([30, 29], [[15, 0, 16, 14], [15, 15, 16, 29]])), is_routed: true, ..Scene::open(walkers) }
}
