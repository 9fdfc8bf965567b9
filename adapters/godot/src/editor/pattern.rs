//! The preview of a `ThrongPattern` or a `ThrongWeapon`: it plays in a small world, at a target that sways.

use super::preview::{Panel, Subject, fit};
use crate::convert::{Result, vector};
use crate::definitions::{Nesting, ThrongPattern, ThrongWeapon, mix};
use crate::game::{Game, Reach, Watch};
use godot::prelude::*;
use throng::combat::{Aim, Pattern, Pointing, Projectile, Statuses, Weapon};
use throng::exec::Serial;
use throng::{Handle, Kind, Layers, Shape, World};

/// In pixels of the game, and in seconds.
const TARGET_DISTANCE: f32 = 140.0;
const TARGET_RADIUS: f32 = 6.0;
const LONGEST_COOLDOWN: f32 = 3.0;
/// Of the projectile that stands in where a pattern names none.
const PLAIN_SPEED: f32 = 100.0;
/// The picture takes in what this many steps send, up to so far from the owner.
const STEPS_TO_FIT: u32 = 90;
const WIDEST_REACH: f32 = 320.0;
/// It then begins again.
const STEPS_OF_A_LOOP: u64 = 600;
/// So that a dense pattern does not slow the editor.
const MOST_PROJECTILES: usize = 2000;
const MOST_AREAS: usize = 200;
const MOST_STEPS_A_FRAME: u64 = 4;
const SIDES: u32 = 32;
/// One for each kind of projectile, in turn.
const INKS: [Color; 4] = [
    Color::from_rgb(0.55, 0.8, 1.0),
    Color::from_rgb(1.0, 0.75, 0.4),
    Color::from_rgb(0.6, 1.0, 0.6),
    Color::from_rgb(1.0, 0.6, 0.9),
];
const TARGET_INK: Color = Color::from_rgb(1.0, 0.45, 0.4);

/// A world in which one agent, at the origin, has the weapon.
struct Range {
    world: World,
    target: Handle,
    distance: f32,
}

impl Range {
    fn new(mut weapon: Weapon) -> Result<Self> {
        const TARGETS: Layers = Layers(u32::MAX >> 1);
        let reach = weapon.aim.shape.bounds().map_or(f32::INFINITY, |[_, max]| max[0]);
        let distance = TARGET_DISTANCE.min(0.7 * reach).max(TARGET_RADIUS);
        weapon.aim = weapon.aim.layers(TARGETS).with(Statuses::default());
        if weapon.cooldown.is_finite() {
            weapon.cooldown = weapon.cooldown.min(LONGEST_COOLDOWN);
        }
        let mut world = World::default();
        world.projectiles_mut().set_cap(MOST_PROJECTILES)?;
        world.areas_mut().set_cap(MOST_AREAS)?;
        let owner = world.add_kind(Kind::default().layers(Layers(!TARGETS.0)).collides(Layers::NONE))?;
        let target = world.add_kind(Kind::default().layers(TARGETS).radius(TARGET_RADIUS).collides(Layers::NONE))?;
        let weapon = world.add_weapon(weapon)?;
        world.set_weapons(owner, &[weapon])?;
        world.spawn(owner, [0.0; 2])?;
        let target = world.spawn(target, [distance, 0.0])?;
        Ok(Self { world, target, distance })
    }

    fn step(&mut self) {
        let seconds = self.world.steps() as f32 * self.world.settings().step_seconds;
        let place = Vector2::from_angle(0.3 * seconds.sin()) * self.distance;
        _ = self.world.teleport(self.target, place.to_array());
        self.world.step(&Serial);
    }

    /// Round the owner, the target and what the first steps send.
    fn bounds(mut self) -> Rect2 {
        let mut bounds = Rect2::default().expand(Vector2::RIGHT * self.distance).grow(0.3 * self.distance);
        for _ in 0..STEPS_TO_FIT {
            self.step();
            let corners = self.world.areas().iter().filter_map(|zone| zone.shape.bounds()).flatten();
            let points = self.world.projectiles().iter().map(|flight| flight.position).chain(corners);
            bounds = points.map(vector).filter(|point| point.is_finite()).fold(bounds, Rect2::expand);
        }
        bounds.intersect(Rect2::default().grow(WIDEST_REACH)).unwrap_or(bounds)
    }
}

pub struct Volleys {
    resource: Gd<Resource>,
    watch: Watch,
    /// The weapon, where it is played, and the part of that which is shown.
    play: Option<Result<(Weapon, Range, Rect2)>>,
    /// The panel's time, in steps, when it was last moved on.
    now: u64,
    changes: u64,
}

impl<T: Inherits<Resource>> From<Gd<T>> for Volleys {
    fn from(resource: Gd<T>) -> Self {
        let (resource, mut watch) = (resource.upcast(), Watch::default());
        watch.add(&resource);
        Self { resource, watch, play: None, now: 0, changes: 0 }
    }
}

impl Volleys {
    fn weapon(&self) -> Result<Weapon> {
        let game = &mut Game::rehearsing(Vec::new());
        let pattern: Option<Pattern> = match self.resource.clone().try_cast::<ThrongWeapon>() {
            Ok(weapon) => return weapon.bind().translate(game),
            Err(other) => {
                let pattern = other.try_cast::<ThrongPattern>().ok();
                pattern.map(|pattern| pattern.bind().translate(game, &mut Nesting::default())).transpose()?
            }
        };
        let aim = Aim::default().shape(Shape::circle([0.0; 2], f32::INFINITY));
        let plain = Weapon::launching(1.0, aim, Projectile::default().speed(PLAIN_SPEED));
        Ok(plain.pointing(Pointing::Facing).pattern(pattern))
    }

    fn begin(&self) -> Result<(Weapon, Range, Rect2)> {
        let weapon = self.weapon()?;
        Ok((weapon.clone(), Range::new(weapon.clone())?, Range::new(weapon)?.bounds()))
    }
}

impl Subject for Volleys {
    fn height(&self) -> f32 {
        220.0
    }

    fn revision(&mut self, seconds: f32) -> u64 {
        if !self.watch.edited(Reach::All).is_empty() || self.play.is_none() {
            (self.play, self.changes) = (Some(self.begin()), self.changes + 1);
        }
        let Some(Ok((weapon, range, _))) = &mut self.play else { return self.changes };
        let now = (seconds / range.world.settings().step_seconds) as u64;
        let due = now.saturating_sub(std::mem::replace(&mut self.now, now));
        (0..due.min(MOST_STEPS_A_FRAME)).for_each(|_| range.step());
        if range.world.steps() >= STEPS_OF_A_LOOP
            && let Ok(anew) = Range::new(weapon.clone())
        {
            *range = anew;
        }
        let sends_any = weapon.projectile.is_some() || weapon.area.is_some() || weapon.pattern.is_some();
        mix([self.changes, if sends_any { range.world.steps() } else { 0 }])
    }

    fn draw(&mut self, panel: &mut Panel, _: f32) -> Result<()> {
        let Some(play) = &self.play else { return Ok(()) };
        let (_, Range { world, target, .. }, bounds) = play.as_ref().map_err(Clone::clone)?;
        let more = if world.projectiles().len() >= MOST_PROJECTILES { " or more" } else { "" };
        let caption =
            format!("{}{more} in play, over {:.0} px", world.projectiles().len() + world.areas().len(), bounds.size.x);
        let room = panel.caption(&caption, panel.room);
        let (zoom, origin) = fit(*bounds, room, |zoom| zoom);
        let shown = |point: [f32; 2]| origin + vector(point) * zoom;
        panel.axes(origin, room);
        let target = shown(world.position(*target).unwrap_or_default());
        panel.control.draw_circle(target, (TARGET_RADIUS * zoom).max(3.0 * panel.scale), TARGET_INK);

        // Each projectile is a dash, so that all are one command.
        let (mut ends, mut inks, size) = (Vec::new(), Vec::new(), 1.5 * panel.scale);
        for flight in world.projectiles().iter().filter(|flight| room.contains_point(shown(flight.position))) {
            ends.extend([-size, size].map(|along| shown(flight.position) + vector(flight.direction) * along));
            inks.push(INKS[flight.kind.0 as usize % INKS.len()]);
        }
        panel.lines(ends, inks, 2.0 * size);
        let (mut ends, mut inks) = (Vec::new(), Vec::new());
        for zone in world.areas().iter() {
            zone.shape.outline(SIDES, |from, to| {
                if shown(from).is_finite() && shown(to).is_finite() {
                    ends.extend([from, to].map(shown));
                    inks.push(INKS[1].with_alpha(if zone.is_warning { 0.35 } else { 1.0 }));
                }
            });
        }
        panel.lines(ends, inks, size);
        Ok(())
    }
}
