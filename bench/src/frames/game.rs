//! A game as the benchmarks drive it, and how one is made of a `World`.

use throng::draw::{Camera, Clip, DrawList, Facing, Frame, Look, Pose, TextureId};
use throng::exec::Executor;
use throng::{Error, KindId, Looks, World};

/// The `sprite` numbers that have a look.
pub const SHOT: u32 = 1;
pub const GEM: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Work {
    pub hits: usize,
    pub deaths: usize,
    pub sprites: usize,
}

pub trait Game {
    fn step(&mut self);
    fn draw(&mut self);
    /// What it has done since this was last called.
    fn take_work(&mut self) -> Work;

    fn frame(&mut self) {
        self.step();
        self.draw();
    }
}

/// The game's own code, run before each step.
pub type Rules = Box<dyn FnMut(&mut World, &mut Camera) -> Result<(), Error>>;

pub struct Scene<E> {
    pub world: World,
    pub list: DrawList,
    looks: Looks,
    camera: Camera,
    rules: Rules,
    executor: E,
    work: Work,
}

impl<E: Executor> Scene<E> {
    pub fn new(set_up: impl FnOnce(&mut World) -> Result<(Camera, Rules), Error>, executor: E) -> Self {
        let mut world = World::default();
        let (camera, rules) = set_up(&mut world).expect("a valid scene");
        let (looks, list) = dress(&world).expect("valid looks");
        Self { world, list, looks, camera, rules, executor, work: Work::default() }
    }
}

/// Every kind is animated, in four poses, and faces the way that it goes.
fn dress(world: &World) -> Result<(Looks, DrawList), Error> {
    let (mut looks, mut list) = (Looks::default(), DrawList::default());
    let row = |y| Clip::new((0..6).map(|n| Frame::new(TextureId(0), [n * 16, y, 16, 16])), 10.0);
    let walker = Look::new(row(0)).pose(Pose::MOVE, row(16)).facing(Facing::Right);
    let fighter = walker.pose(Pose::ATTACK, row(32).looping(false)).pose(Pose::DEATH, row(48).looping(false));
    for kind in 0..world.kinds().len() as u32 {
        looks.set_kind(KindId(kind), list.add_look(fighter.clone())?)?;
    }
    looks.set_sprite(SHOT, list.add_look(Look::new(row(64)).facing(Facing::Turn).layer(120))?)?;
    looks.set_sprite(GEM, list.add_look(Look::new(row(80)).layer(60))?)?;
    Ok((looks, list))
}

impl<E: Executor> Game for Scene<E> {
    fn step(&mut self) {
        (self.rules)(&mut self.world, &mut self.camera).expect("valid rules");
        self.world.step(&self.executor);
        self.work.hits += self.world.events().hits().len();
        self.work.deaths += self.world.events().deaths().len();
    }

    fn draw(&mut self) {
        self.list.begin(&self.camera, 0.5).expect("a valid camera");
        self.world.draw_on(&mut self.looks, &mut self.list, &self.executor).expect("the list has every look");
        self.work.sprites += self.list.finish_on(&self.executor).instances as usize;
        std::hint::black_box(self.list.instances());
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }
}
