//! Lines that flash from an attacker to its target, or from victim to victim.

use crate::convert::{Result, vector};
use godot::prelude::*;
use std::collections::VecDeque;
use throng::Handle;
use throng::combat::{Hit, Source};
use throng::draw::{DrawList, Frame, Instance};
use throng::random::Random;

pub const MOST_BOLTS: usize = 128;
/// A bolt bends about once in this many times its jitter, up to a limit.
const STRIDE: f32 = 2.5;
const MOST_BENDS: f32 = 24.0;
/// It takes a new shape this often in a second.
const FLICKER: f32 = 20.0;
/// A hit comes from a point if the blow's direction leads from there, to within this cosine.
const LEAST_ALIGNMENT: f32 = 0.7;
/// Seconds for which a chain may go on from a hit.
const LONGEST_LEAP: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Lightning {
    pub white: Frame,
    /// Of the whole, and of the core.
    pub colors: [[u8; 4]; 2],
    pub width: f32,
    pub jitter: f32,
    pub lifetime: f32,
    pub offset: Vector2,
    pub sky_height: f32,
    pub layer: u8,
}

struct Bolt {
    style: Lightning,
    ends: [Vector2; 2],
    seed: u64,
    age: f32,
}

/// Where a chain last hit.
struct Link {
    source: Source,
    attacker: Handle,
    position: Vector2,
    age: f32,
}

#[derive(Default)]
pub struct Bolts {
    /// Oldest first, as are the links.
    bolts: VecDeque<Bolt>,
    links: VecDeque<Link>,
    count: u64,
    quads: Vec<Instance>,
}

impl Bolts {
    pub fn len(&self) -> usize {
        self.bolts.len()
    }

    pub fn strike(&mut self, style: Lightning, from: Vector2, to: Vector2) {
        let from = if style.sky_height > 0.0 { to - Vector2::new(0.0, style.sky_height) } else { from };
        if self.bolts.len() == MOST_BOLTS {
            self.bolts.pop_front();
        }
        self.count += 1;
        self.bolts.push_back(Bolt {
            style,
            ends: [from, to].map(|end| end + style.offset),
            seed: self.count,
            age: 0.0,
        });
    }

    /// Joins a projectile's hit to its last one, or else to its owner. A hit does not name its projectile, so that is
    /// the one of those points from which the blow came most directly.
    pub fn chain(&mut self, style: Lightning, hit: &Hit, owner: Option<Vector2>) {
        let (position, direction) = (vector(hit.position), vector(hit.direction));
        let is_own = |link: &Link| link.source == hit.source && link.attacker == hit.attacker;
        let links = self.links.iter().enumerate().filter(|(_, link)| is_own(link));
        let starts = owner.map(|from| (None, from)).into_iter().chain(links.map(|(at, it)| (Some(at), it.position)));
        let alignment = |from: Vector2| (position - from).normalized_or_zero().dot(direction);
        let best = starts.max_by(|a, b| alignment(a.1).total_cmp(&alignment(b.1)));
        match best.filter(|&(_, from)| alignment(from) >= LEAST_ALIGNMENT) {
            Some((link, from)) => {
                link.and_then(|place| self.links.remove(place));
                self.strike(style, from, position);
            }
            None if style.sky_height > 0.0 => self.strike(style, position, position),
            None => {}
        }
        if self.links.len() == MOST_BOLTS {
            self.links.pop_front();
        }
        self.links.push_back(Link { source: hit.source, attacker: hit.attacker, position, age: 0.0 });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.bolts.iter_mut().for_each(|bolt| bolt.age += seconds);
        self.bolts.retain(|bolt| bolt.age < bolt.style.lifetime);
        self.links.iter_mut().for_each(|link| link.age += seconds);
        self.links.retain(|link| link.age < LONGEST_LEAP);
    }

    pub fn draw(&mut self, list: &mut DrawList) -> Result<()> {
        for bolt in &self.bolts {
            let Lightning { white, colors, width, lifetime, layer, .. } = bolt.style;
            // It fades through the second half of its life.
            let strength = (2.0 - 2.0 * bolt.age / lifetime).min(1.0);
            self.quads.clear();
            for ([red, green, blue, alpha], width) in colors.into_iter().zip([width, width / 3.0]) {
                let tint = [red, green, blue, (f32::from(alpha) * strength) as u8];
                self.quads.extend(bolt.segments().map(|[from, to]| {
                    let quad =
                        Instance::new(((from + to) / 2.0).to_array(), [from.distance_to(to), width], white.source);
                    Instance { rotation: (to - from).angle(), tint, ..quad }
                }));
            }
            list.add_instances(layer, white.texture, bolt.ends[1].to_array(), &self.quads)?;
        }
        Ok(())
    }
}

impl Bolt {
    /// From its last end.
    fn segments(&self) -> impl Iterator<Item = [Vector2; 2]> {
        let (back, jitter) = (self.ends[0] - self.ends[1], self.style.jitter);
        let count = if jitter > 0.0 { (back.length() / (STRIDE * jitter)).ceil().clamp(2.0, MOST_BENDS) } else { 1.0 };
        let mut random = Random::new(self.seed << 16 ^ (self.age * FLICKER) as u64);
        let (side, count, mut last) = (back.normalized_or_zero().orthogonal(), count as u32, Vector2::ZERO);
        (1..=count).map(move |bend| {
            let stray = if bend < count { random.between(-jitter, jitter) } else { 0.0 };
            let next = back * (bend as f32 / count as f32) + side * stray;
            [std::mem::replace(&mut last, next), next]
        })
    }
}
