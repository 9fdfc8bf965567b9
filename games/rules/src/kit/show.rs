use super::Picture;
use crate::art::Art;
use crate::{Error, STEP, Scene};
use glam::Vec2;
use throng::draw::{Burst, DamageNumbers, LookId, Particles, Popup};
use throng::{Handle, KindId, Looks, World};

/// More than this many numbers cannot be read.
const MAX_NUMBERS: usize = 40;
const MAX_PARTICLES: usize = 1500;
/// A step's hits and deaths get at most this many effects each, spread over the list.
const EFFECTS_A_STEP: usize = 3;
const PARTICLE_LAYER: u8 = 150;
/// The width of the picture called `blast`.
const BLAST_WIDTH: f32 = 48.0;

/// Shows a world: its agents and shots, and the sparks and numbers of its hits. It never changes the world.
pub(crate) struct Show {
    pub(crate) looks: Looks,
    particles: Particles,
    numbers: DamageNumbers,
    spark: LookId,
    blast: LookId,
}

impl Show {
    /// `kinds` are in the order of their ids, and `sprites` by their numbers from 1.
    pub(crate) fn new<'a>(
        scene: &mut Scene,
        kinds: impl IntoIterator<Item = (KindId, &'a Picture)>,
        sprites: &[Picture],
    ) -> Result<Self, Error> {
        let (art, mut looks) = (Art::get(), Looks::default());
        for (kind, picture) in kinds {
            looks.set_kind(kind, scene.list.add_look(picture.look()?)?)?;
        }
        for (picture, number) in sprites.iter().zip(1..) {
            looks.set_sprite(number, scene.list.add_look(picture.look()?)?)?;
        }
        let mut effect = |name| Ok::<_, Error>(scene.list.add_look(art.look(name, "")?.layer(PARTICLE_LAYER))?);
        Ok(Self {
            looks,
            particles: Particles::new(MAX_PARTICLES)?,
            numbers: DamageNumbers::new(art.numbers(), MAX_NUMBERS)?,
            spark: effect("spark")?,
            blast: effect("blast")?,
        })
    }

    /// Moves clips, sparks and numbers on by the step just played.
    pub(crate) fn advance(&mut self, world: &World, scene: &Scene) -> Result<(), Error> {
        self.looks.observe(world, &scene.list);
        self.numbers.advance(STEP)?;
        Ok(self.particles.advance(STEP)?)
    }

    /// As [`advance`](Self::advance), and shows the step's fighting. Hits on `player` are shown in red.
    pub(crate) fn observe(&mut self, world: &World, player: Handle, scene: &mut Scene) -> Result<(), Error> {
        self.advance(world, scene)?;
        let events = world.events();
        for hit in a_few(events.hits()).filter(|hit| hit.damage >= 1.0) {
            let tint = match (hit.victim == player, hit.critical) {
                (true, _) => [255, 80, 80, 255],
                (false, true) => [255, 215, 94, 255],
                (false, false) => [255; 4],
            };
            if self.numbers.len() < MAX_NUMBERS || hit.victim == player {
                self.number(hit.position, hit.damage, tint, scene)?;
            }
        }
        for death in a_few(events.deaths()) {
            self.sparks(death.position, [255, 240, 200], scene)?;
        }
        for ending in events.endings() {
            let splash = world.projectiles().definition(ending.kind).map_or(0.0, |shot| shot.splash);
            if splash > 0.0 {
                self.blast(ending.position, splash, [255, 190, 110], scene)?;
            }
        }
        Ok(())
    }

    pub(crate) fn number(&mut self, at: [f32; 2], amount: f32, tint: [u8; 4], scene: &mut Scene) -> Result<(), Error> {
        self.numbers.show(Popup::new([at[0], at[1] - 14.0], amount).tint(tint), &mut scene.effects)?;
        Ok(())
    }

    pub(crate) fn sparks(&mut self, at: [f32; 2], color: [u8; 3], scene: &mut Scene) -> Result<(), Error> {
        self.emit(Burst::new(self.spark).count(4).speed([20.0, 60.0]), at, color, scene)
    }

    /// Sparks that fill a cone: `reach` long, and `half_angle` radians to either side of `direction`.
    pub(crate) fn flames(
        &mut self,
        at: [f32; 2],
        direction: [f32; 2],
        [reach, half_angle]: [f32; 2],
        scene: &mut Scene,
    ) -> Result<(), Error> {
        let burst = Burst::new(self.spark).count(10).direction(direction).spread(half_angle).scale([1.0, 2.5]);
        self.emit(burst.speed([reach, 2.5 * reach]).lifetime([0.3, 0.4]), at, [255, 150, 50], scene)
    }

    pub(crate) fn blast(&mut self, at: [f32; 2], radius: f32, color: [u8; 3], scene: &mut Scene) -> Result<(), Error> {
        let burst = Burst::new(self.blast).count(1).speed([0.0; 2]).lifetime([0.27; 2]);
        self.emit(burst.scale([2.0 * radius / BLAST_WIDTH; 2]), at, color, scene)
    }

    fn emit(
        &mut self,
        burst: Burst,
        at: [f32; 2],
        [red, green, blue]: [u8; 3],
        scene: &mut Scene,
    ) -> Result<(), Error> {
        self.particles.emit(&burst.tint([[red, green, blue, 255], [red, green, blue, 90]]), at, &mut scene.effects)?;
        Ok(())
    }

    pub(crate) fn draw(&mut self, world: &World, scene: &mut Scene) -> Result<(), Error> {
        world.draw(&mut self.looks, &mut scene.list)?;
        self.particles.draw(&mut scene.list)?;
        Ok(self.numbers.draw(&mut scene.list)?)
    }
}

fn a_few<T>(events: &[T]) -> impl Iterator<Item = &T> {
    events.iter().step_by(events.len().div_ceil(EFFECTS_A_STEP).max(1))
}

/// Where an agent is drawn, `alpha` of the way through the latest step.
pub(crate) fn shown_position(world: &World, agent: Handle, alpha: f32) -> [f32; 2] {
    world
        .agent(agent)
        .map_or([0.0; 2], |agent| Vec2::from(agent.previous_position).lerp(agent.position.into(), alpha).into())
}
