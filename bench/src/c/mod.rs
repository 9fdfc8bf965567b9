//! What the C ABI adds to a call in bulk.

use crate::kit::{Benchmark, Report, cpu_seconds, medians, percentile, ratio, time};
use std::hint::black_box;
use std::mem::MaybeUninit;
use throng::combat::{Aim, Damage, Projectile, ProjectileKind, Seeker, Shot};
use throng::draw::{Camera, DrawList, Frame, Instance, Look, Sprite, TextureId};
use throng::{
    Handle, Kind, KindId, Looks, Selection, Settings, Shape, Snapshot, Steering, World, crowd::Separator, exec::Serial,
};
use throng_c::*;

pub const BENCHMARKS: &[Benchmark] = &[("bulk", bulk)];

const AGENTS: usize = 10_000;
const ROUNDS: usize = 101;
/// Where a world's pages fall in the caches moves its times by up to a tenth, so several pairs of worlds race.
const RACES: usize = 7;
const CEILING: f64 = 1.1;
/// The agents fill a circle of this radius, and a view of twice this across holds them all.
const REACH: f32 = 1000.0;
const TOWERS: usize = 1000;
const TOWER_RANGE: f32 = 150.0;
const KIND: KindId = KindId(0);

/// Lends a value or a list to the one call that follows.
macro_rules! lend {
    (mut $items:expr) => {
        // SAFETY: the call is given this memory's true length.
        unsafe { Out::new(std::ptr::from_mut($items).cast()) }
    };
    ($items:expr) => {
        // SAFETY: as above.
        unsafe { In::new(std::ptr::from_ref($items).cast()) }
    };
}

fn share<T>(object: &Object<T>) -> Object<T> {
    // SAFETY: no object here is freed, and there is one thread.
    unsafe { object.share() }
}

fn done(status: ThrongStatus) {
    assert_eq!(status, ThrongStatus::Ok);
}

fn defaults<T>(init: extern "C" fn(Out<T>, usize) -> ThrongStatus) -> T {
    let mut value = MaybeUninit::<T>::uninit();
    done(init(lend!(mut &mut value), size_of::<T>()));
    // SAFETY: `init` has written all of it.
    unsafe { value.assume_init() }
}

/// Room for an item for each agent. It is never freed, so that each race has pages of its own.
fn buffer<T>() -> &'static mut [MaybeUninit<T>] {
    Vec::from_iter(std::iter::repeat_with(MaybeUninit::zeroed).take(AGENTS)).leak()
}

/// One world twice, as Rust and as C hold it, and the times of the same calls on each.
struct Race {
    rust: World,
    c: Object<ThrongWorld>,
    /// What each round of the next run begins from, if its call cannot be repeated.
    start: Option<(Snapshot, Object<ThrongSnapshot>)>,
    rows: Vec<(&'static str, [f64; 2])>,
}

impl Race {
    fn new() -> Self {
        let mut world = World::new(Settings::default().seed(7)).expect("sound settings");
        world.add_kind(Kind::default().steering(Steering::seek([0.0, 0.0]))).expect("a sound kind");
        world.spawn_in(KIND, AGENTS, Shape::circle([0.0, 0.0], REACH)).expect("free ground");
        world.projectiles_mut().define(Projectile::default()).expect("a sound projectile");
        world.step(&Serial);
        let (save, mut c) = (world.save(), Object::<ThrongWorld>::NULL);
        done(throng_world_load(lend!(&save[..]), save.len(), lend!(mut &mut c), Out::NULL));
        Self { rust: World::load(&save).expect("its own save"), c, start: None, rows: Vec::new() }
    }

    fn keep_start(&mut self) {
        let (mut rust, mut c) = (Snapshot::default(), Object::<ThrongSnapshot>::NULL);
        self.rust.snapshot(&mut rust);
        done(throng_snapshot_new(lend!(mut &mut c), Out::NULL));
        done(throng_world_snapshot(share(&self.c), share(&c)));
        self.start = Some((rust, c));
    }

    fn run<T>(
        &mut self,
        name: &'static str,
        mut rust: impl FnMut(&mut World) -> T,
        mut c: impl FnMut(&Object<ThrongWorld>) -> ThrongStatus,
    ) {
        let start = self.start.take();
        let mut rust = || {
            start.iter().for_each(|(snapshot, _)| self.rust.restore(snapshot));
            cpu_seconds(|| black_box(rust(&mut self.rust)))
        };
        let mut c = || {
            start.iter().for_each(|(_, snapshot)| done(throng_world_restore(share(&self.c), share(snapshot))));
            cpu_seconds(|| done(c(&self.c)))
        };
        let times = medians(ROUNDS, [&mut rust, &mut c]);
        let mut hash = 0_u64;
        done(throng_world_hash(share(&self.c), lend!(mut &mut hash)));
        assert_eq!(hash, self.rust.hash(), "the two worlds part in {name}");
        self.rows.push((name, times));
    }

    fn reads(&mut self, all: &ThrongSelection) {
        let (mut found, out) = (Vec::new(), buffer::<ThrongHandle>());
        self.run(
            "`overlapping`",
            |world| world.overlapping_into(Shape::circle([0.0; 2], REACH), throng::Layers::ALL, &mut found),
            |world| {
                let circle = throng_shape_circle([0.0; 2].into(), REACH);
                throng_world_overlapping(share(world), circle, In::NULL, lend!(mut &mut out[..]), AGENTS, Out::NULL)
            },
        );
        let (agents, out, size) = (Box::leak(Box::default()), buffer::<ThrongAgent>(), size_of::<ThrongAgent>());
        self.run(
            "`read`",
            |world| world.read(Selection::all(), agents),
            |world| throng_world_read(share(world), lend!(all), lend!(mut &mut out[..]), size, AGENTS, Out::NULL),
        );
    }

    fn columns(&mut self) {
        fn lent<T>(
            column: extern "C" fn(Object<ThrongWorld>, Out<In<T>>, Out<usize>) -> ThrongStatus,
            world: &Object<ThrongWorld>,
        ) -> ThrongStatus {
            let mut first = In::<T>::NULL;
            column(share(world), lend!(mut &mut first), Out::NULL)
        }
        self.run(
            "all six columns",
            |world| {
                let columns = world.columns();
                black_box((columns.x(), columns.y(), columns.velocities()));
                black_box((columns.health(), columns.kinds(), columns.handles()));
            },
            |world| {
                [throng_world_column_x, throng_world_column_y, throng_world_column_health]
                    .into_iter()
                    .for_each(|column| done(lent(column, world)));
                done(lent(throng_world_column_velocities, world));
                done(lent(throng_world_column_kinds, world));
                lent(throng_world_column_handles, world)
            },
        );
    }

    fn pairs(&mut self) {
        let (mut pairs, out, mut count) = (Vec::new(), buffer::<[ThrongPair; 2]>(), 0_usize);
        self.run(
            "`pairs`",
            |world| {
                pairs.clear();
                world.pairs(throng::Layers::ALL, |first, second| pairs.push([first, second]));
            },
            |world| {
                throng_world_pairs(share(world), In::NULL, lend!(mut &mut out[..]), 2 * AGENTS, lend!(mut &mut count))
            },
        );
        assert_eq!(count, pairs.len());
    }

    fn targets(&mut self, points: &[[f32; 2]]) {
        let (aim, damage) = (Aim::within(TOWER_RANGE, throng::Layers::ALL), Damage::new(5.0));
        let c_aim = ThrongAim { shape: throng_shape_circle([0.0; 2].into(), TOWER_RANGE), ..defaults(throng_aim_init) };
        let c_damage = ThrongDamage { amount: damage.amount, ..defaults(throng_damage_init) };
        let tower = ThrongSeeker { aim: lend!(&c_aim), damage: lend!(&c_damage), ..defaults(throng_seeker_init) };
        let places = points.iter().step_by(AGENTS / TOWERS);
        let seekers: Vec<_> = places.clone().map(|&point| Seeker::new(aim, point).damage(&damage)).collect();
        let c_seekers: Vec<_> = places.map(|&point| ThrongSeeker { position: point.into(), ..tower }).collect();
        let (mut choices, out, mut count) = (Vec::new(), buffer::<ThrongChoice>(), 0_usize);
        self.run(
            "`choose_targets`, for 1,000 towers",
            |world| world.choose_targets(&seekers, &mut choices).expect("sound seekers"),
            |world| {
                let (seekers, out, size) = (lend!(&c_seekers[..]), lend!(mut &mut out[..]), size_of::<ThrongChoice>());
                throng_world_choose_targets(share(world), seekers, TOWERS, out, size, AGENTS, lend!(mut &mut count))
            },
        );
        assert_eq!([count, choices.len()], [TOWERS; 2]);
    }

    fn edits(&mut self, all: &ThrongSelection, points: &[[f32; 2]]) {
        let (mut handles, mut marked) = (Vec::<Handle>::new(), vec![0_u64; AGENTS]);
        self.rust.select(Selection::all(), &mut handles);
        done(throng_world_select(share(&self.c), lend!(all), lend!(mut &mut marked[..]), AGENTS, Out::NULL));
        self.run(
            "`move_many`",
            |world| world.move_many(&handles, points).expect("sound points"),
            |world| throng_world_move_many(share(world), lend!(&marked[..]), AGENTS, lend!(points), AGENTS, Out::NULL),
        );
        self.run(
            "`set_velocities`",
            |world| world.set_velocities(&handles, points).expect("sound velocities"),
            |world| {
                throng_world_set_velocities(share(world), lend!(&marked[..]), AGENTS, lend!(points), AGENTS, Out::NULL)
            },
        );
        self.keep_start();
        self.run(
            "`despawn`",
            |world| world.despawn(Selection::all()),
            |world| throng_world_despawn(share(world), lend!(all), Out::NULL),
        );
        self.keep_start();
        self.run(
            "`spawn_many`",
            |world| world.spawn_many(KIND, points).expect("sound points").len(),
            |world| {
                let out = lend!(mut &mut marked[..]);
                throng_world_spawn_many(share(world), KIND.0, lend!(points), AGENTS, out, AGENTS, Out::NULL)
            },
        );
    }

    /// Both sides end with the quads in memory of the caller's, as for an upload.
    fn frame(&mut self, points: &[[f32; 2]]) {
        let (mut list, mut looks, mut uploaded) = (DrawList::default(), Looks::default(), Vec::<Instance>::new());
        let look = list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 16, 16]))).expect("a sound look");
        looks.set_kind(KIND, look).expect("a small kind");
        let camera = Camera::new([0.0; 2], [2.0 * REACH; 2]);

        let (mut c_list, quads) = (Object::<ThrongDrawList>::NULL, buffer::<ThrongInstance>());
        done(throng_draw_list_new(In::NULL, lend!(mut &mut c_list), Out::NULL));
        let frame = throng_frame_of(0, 0, 0, 16, 16);
        let clip = ThrongClip { frames: lend!(&frame), frame_count: 1, ..defaults(throng_clip_init) };
        let c_look = ThrongLook { clips: lend!(&clip), clip_count: 1, ..defaults(throng_look_init) };
        done(throng_draw_list_add_look(share(&c_list), lend!(&c_look), Out::NULL));
        done(throng_draw_list_set_kind(share(&c_list), KIND.0, look.0));
        let (c_camera, mut count) =
            (ThrongCamera { viewport: camera.viewport.into(), ..defaults(throng_camera_init) }, 0_usize);
        self.run(
            "a frame of the draw list, copied out",
            |world| {
                list.begin(&camera, 1.0).and_then(|()| world.draw(&mut looks, &mut list)).expect("a sound frame");
                list.finish();
                list.instances().clone_into(&mut uploaded);
            },
            |world| {
                done(throng_draw_list_begin(share(&c_list), lend!(&c_camera), 1.0));
                done(throng_draw_list_add_world(share(&c_list), share(world)));
                done(throng_draw_list_finish(share(&c_list)));
                throng_draw_list_instances(share(&c_list), lend!(mut &mut quads[..]), AGENTS, lend!(mut &mut count))
            },
        );
        assert_eq!([count, uploaded.len()], [AGENTS; 2]);

        let sprites: Vec<_> = points.iter().map(|&point| Sprite::new(look, point)).collect();
        let c_sprite = |&point: &[f32; 2]| ThrongSprite { position: point.into(), ..defaults(throng_sprite_init) };
        let c_sprites: Vec<_> = points.iter().map(c_sprite).collect();
        self.run(
            "the draw list's `add_all`",
            |_| list.begin(&camera, 1.0).and_then(|()| list.add_all(&sprites)).expect("sound sprites"),
            |_| {
                done(throng_draw_list_begin(share(&c_list), lend!(&c_camera), 1.0));
                throng_draw_list_add_all(share(&c_list), lend!(&c_sprites[..]), AGENTS)
            },
        );
    }

    fn launches(&mut self, points: &[[f32; 2]]) {
        let shots: Vec<_> = points.iter().map(|&point| Shot::default().from(point)).collect();
        let c_shot = |&point: &[f32; 2]| ThrongShot { from: point.into(), ..defaults(throng_shot_init) };
        let c_shots: Vec<_> = points.iter().map(c_shot).collect();
        self.keep_start();
        self.run(
            "`launch_many`",
            |world| world.projectiles_mut().launch_many(ProjectileKind(0), &shots).expect("sound shots"),
            |world| throng_world_launch_many(share(world), 0, lend!(&c_shots[..]), AGENTS, Out::NULL),
        );
    }

    fn separator(&mut self, points: &[[f32; 2]]) {
        let (mut separator, mut c) = (Separator::default(), Object::<ThrongSeparator>::NULL);
        done(throng_separator_new(lend!(mut &mut c), Out::NULL));
        let (radii, mut pushes, mut c_pushes) = (vec![8.0_f32; AGENTS], vec![[0.0; 2]; AGENTS], vec![[0.0; 2]; AGENTS]);
        self.run(
            "the separator's `pushes`",
            |_| separator.pushes(points, &radii, &mut pushes).expect("sound discs"),
            |_| {
                let (radii, out) = (lend!(&radii[..]), lend!(mut &mut c_pushes[..]));
                throng_separator_pushes(
                    share(&c),
                    lend!(points),
                    AGENTS,
                    radii,
                    AGENTS,
                    In::NULL,
                    out,
                    AGENTS,
                    Out::NULL,
                )
            },
        );
        assert_eq!(pushes, c_pushes);
    }
}

fn race() -> Race {
    let (mut race, all) = (Race::new(), defaults(throng_selection_init));
    let points: Vec<[f32; 2]> = race.rust.agents().map(|agent| agent.position).collect();
    race.reads(&all);
    race.columns();
    race.pairs();
    race.targets(&points);
    race.frame(&points);
    race.separator(&points);
    race.run("`step`", |world| world.step(&Serial), |world| throng_world_step(share(world)));
    race.edits(&all, &points);
    race.launches(&points);
    race
}

fn bulk(report: &mut Report) {
    let races: [Race; RACES] = std::array::from_fn(|_| race());
    let median = |row: usize, side: usize| percentile(&races.each_ref().map(|race| race.rows[row].1[side]), 50);
    let rows = races[0].rows.iter().enumerate().map(|(row, &(name, _))| (name, median(row, 0), median(row, 1)));
    let cells = rows.clone().map(|(name, rust, c)| [name.into(), time(rust), time(c), ratio(c / rust)]);
    report.table(["10,000 agents, one thread", "Rust", "C", "C over Rust"], cells);
    report.at_most("The worst of these", rows.map(|(_, rust, c)| c / rust).fold(0.0, f64::max), CEILING);
}
