//! Sparks, dust and blood.

use glam::Vec2;

use super::pool::Pool;
use crate::clock::EffectsBudget;
use crate::draw::instance::mix;
use crate::draw::{DrawList, LookId, Sprite};
use crate::error::{Error, check_point, check_size};
use crate::geometry::turn;
use crate::geometry::within_limits;
use crate::random::Random;

definition! {
    /// A puff of particles.
    #[derive(Copy)]
    pub struct Burst {
        /// How each is drawn. Its first clip plays from the particle's birth.
        pub look: LookId = LookId(0),
        /// How many, before the budget thins them.
        pub count: u32 = 8,
        /// The middle of the fan that they fly out in, at any length.
        #[range("a burst's direction", -1e9, 1e9)]
        pub direction: [f32; 2] = [1.0, 0.0] => into,
        /// Radians to either side of `direction`. π is all round.
        #[range("a burst's spread", 0, 1e9)]
        pub spread: f32 = std::f32::consts::PI,
        /// The least and the most speed at birth, in world units a second.
        pub speed: [f32; 2] = [30.0, 90.0],
        /// The least and the most seconds that one lasts.
        pub lifetime: [f32; 2] = [0.2, 0.5],
        /// Gravity or wind, in world units a second squared.
        #[range("a burst's acceleration", -1e9, 1e9)]
        pub acceleration: [f32; 2] = [0.0; 2] => into,
        /// How fast speed is lost, as a share a second.
        #[range("a burst's drag", 0, 1e9)]
        pub drag: f32 = 0.0,
        /// The scale at birth and at the end.
        pub scale: [f32; 2] = [1.0; 2],
        /// The tint at birth and at the end, as red, green, blue and alpha.
        pub tint: [[u8; 4]; 2] = [[255; 4], [255, 255, 255, 0]],
    }
}

impl Burst {
    /// Eight particles that fly out all round and fade.
    pub fn new(look: LookId) -> Self {
        Self::default().look(look)
    }

    fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        [("a burst's speed", self.speed), ("a burst's lifetime", self.lifetime), ("a burst's scale", self.scale)]
            .into_iter()
            .try_for_each(|(name, ends)| ends.into_iter().try_for_each(|end| check_size(name, end)))
    }
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    look: LookId,
    position: Vec2,
    velocity: Vec2,
    acceleration: Vec2,
    drag: f32,
    scale: [f32; 2],
    tint: [[u8; 4]; 2],
}

/// A pool of particles. It allocates only when made; once it is full, the oldest make way.
#[derive(Clone, Debug)]
pub struct Particles {
    pool: Pool<Particle>,
    random: Random,
}

impl Particles {
    /// A pool with room for `cap` particles.
    ///
    /// # Errors
    /// `cap` is 2^24 or more.
    pub fn new(cap: usize) -> Result<Self, Error> {
        Ok(Self { pool: Pool::new(cap)?, random: Random::default() })
    }

    /// Starts as much of a burst as the budget allows, and says how many particles that was.
    ///
    /// # Errors
    /// The point, or a value of the burst, is out of range.
    pub fn emit(
        &mut self,
        burst: &Burst,
        point: impl Into<[f32; 2]>,
        budget: &mut EffectsBudget,
    ) -> Result<u32, Error> {
        let point = point.into();
        check_point("a burst's position", point)?;
        burst.check()?;
        let count = budget.allow_many(burst.count).min(self.pool.cap as u32);
        let Burst { look, spread, speed, lifetime, drag, scale, tint, .. } = *burst;
        let (direction, acceleration) = (Vec2::from(burst.direction).normalize_or(Vec2::X), burst.acceleration.into());
        for _ in 0..count {
            let random = &mut self.random;
            let velocity = turn(random.between(-spread, spread)).rotate(direction) * random.between(speed[0], speed[1]);
            let particle = Particle { look, position: point.into(), velocity, acceleration, drag, scale, tint };
            self.pool.push(particle, random.between(lifetime[0], lifetime[1]));
        }
        Ok(count)
    }

    /// Moves them on by a frame's time.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 1e9.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        self.pool.advance(seconds, |particle| {
            let pushed = particle.velocity + particle.acceleration * seconds;
            particle.velocity = within_limits(pushed / (1.0 + particle.drag * seconds));
            particle.position = within_limits(particle.position + particle.velocity * seconds);
        })
    }

    /// Adds those in view to a frame. They are never buried.
    ///
    /// # Errors
    /// A particle's look is not in the list. Nothing is added.
    pub fn draw(&self, list: &mut DrawList) -> Result<(), Error> {
        list.add_all(self.pool.living.iter().map(|living| {
            let (Particle { look, position, velocity, scale, tint, .. }, progress) = (living.effect, living.progress());
            Sprite::new(look, position)
                .heading(velocity)
                .time(living.age)
                .scale(scale[0] + (scale[1] - scale[0]) * progress)
                .tint(mix(tint[0], tint[1], progress))
                .never_buried(true)
        }))
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.pool.living.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.pool.living.is_empty()
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.pool.living.clear();
    }
}
