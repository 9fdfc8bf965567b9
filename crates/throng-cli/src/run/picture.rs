//! Draws the map, the crowd and the fighting, with no GPU.

use crate::failure::Failure;
use crate::scenario::spans;
use throng::draw::Camera;
use throng::tiles::Walls;
use throng::{Agent, Handle, KindId, Shape, World};
use throng_assets::Image;

/// In pixels.
const LONGEST_SIDE: f64 = 1600.0;
const SHORTEST_SIDE: f64 = 256.0;
/// A larger viewport is drawn at a smaller scale.
const LONGEST_VIEWPORT: f64 = 4096.0;
/// The view is never so close that the usual disc has a larger radius, which bounds the time for a pile.
const LARGEST_USUAL_RADIUS: f64 = 12.0;
/// Smaller discs are drawn this large, so that a lone agent on a big map still shows.
const SMALLEST_RADIUS: f64 = 0.6;
/// The width of the outline round an agent that carries a weapon.
const OUTLINE: f64 = 1.5;
/// An agent shows as hurt for this many steps.
const HURT_STEPS: u64 = 20;
/// A projectile's trail is where it flew in this many seconds.
const TRAIL_SECONDS: f32 = 0.1;
const LONGEST_TRAIL: f64 = 64.0;

type Color = [u8; 3];
const GROUND: Color = [22, 25, 32];
const WALL: Color = [74, 81, 96];
const ARMED: Color = [255, 255, 255];
const HURT: Color = [255, 24, 24];
const SHOT: Color = [255, 255, 200];
const AREA: Color = [150, 220, 255];
const CROWDS: [Color; 8] = [
    [255, 146, 43],
    [77, 171, 247],
    [105, 219, 124],
    [247, 131, 172],
    [255, 224, 102],
    [177, 151, 252],
    [56, 217, 200],
    [190, 160, 120],
];

/// What the output files need of an agent. It is packed, since a list of these stands beside the whole world.
#[repr(C, packed)]
pub(super) struct Disc {
    pub(super) point: [f32; 2],
    pub(super) radius: f32,
    /// A place in `CROWDS`, or past its end for one that was just hurt.
    color: u8,
}

/// All that the output files show of a world.
pub(super) struct Still {
    /// In spawn order.
    pub(super) discs: Vec<Disc>,
    /// Those that carry a weapon, again. They keep their colours, since one that holds a post is hurt all the time.
    armed: Vec<Disc>,
    walls: Option<Walls>,
    /// The tail and the head of each projectile.
    trails: Vec<[[f32; 2]; 2]>,
    areas: Vec<Shape>,
}

impl Still {
    pub(super) fn of(world: &World) -> Self {
        let colors = colors_of_kinds(world);
        let unhurt =
            |agent: Agent| Disc { point: agent.position, radius: agent.radius, color: colors[agent.kind.0 as usize] };
        let disc = |agent: Agent| {
            let is_hurt = world.last_hurt(agent.handle).is_some_and(|step| world.steps() < step + HURT_STEPS);
            if is_hurt { Disc { color: u8::MAX, ..unhurt(agent) } } else { unhurt(agent) }
        };
        let armed =
            world.agents().filter(|agent| world.weapons_of(agent.handle).next().is_some()).map(unhurt).collect();
        let mut discs = Vec::with_capacity(world.len());
        // Only a world with reused slots needs the memory for a sort.
        if world.agents().is_sorted_by_key(|agent| agent.handle.to_bits()) {
            discs.extend(world.agents().map(disc));
        } else {
            let mut agents = Vec::new();
            world.read(throng::Selection::all(), &mut agents);
            discs.extend(agents.into_iter().map(disc));
        }
        let trails = world.projectiles().iter().map(|flight| {
            let length = flight.speed * flight.age.min(TRAIL_SECONDS);
            [[0, 1].map(|axis| flight.position[axis] - flight.direction[axis] * length), flight.position]
        });
        let screens = world.screens().filter_map(|screen| {
            let anchor = if screen.follows == Handle::NONE { [0.0; 2] } else { world.position(screen.follows)? };
            let half = screen.size.map(|side| side / 2.0);
            Some(Shape::rect(half.map(|reach| -reach), half).moved(screen.center).moved(anchor))
        });
        let areas = world.areas().iter().map(|zone| zone.shape).chain(screens).collect();
        Self { discs, armed, walls: world.walls().cloned(), trails: trails.collect(), areas }
    }

    /// A PNG of what the camera sees; with none, of the whole map, or else of the whole crowd.
    pub(super) fn png(&self, camera: Option<Camera>) -> Result<Vec<u8>, Failure> {
        let view = camera.map_or_else(|| View::of_all(self), View::of_camera);
        let ([width, height], y_up) = (view.size, camera.is_some_and(|camera| camera.y_up));
        let backdrop = |index: u32| {
            let point = view.to_world([index % width, index / width]);
            if self.walls.as_ref().is_some_and(|walls| walls.is_solid(point)) { WALL } else { GROUND }
        };
        let mut picture = Picture { pixels: (0..width * height).map(backdrop).collect(), view };
        self.discs.iter().for_each(|disc| picture.agent(disc, false));
        self.areas.iter().for_each(|area| picture.area(area));
        self.armed.iter().for_each(|disc| picture.agent(disc, true));
        self.trails.iter().for_each(|&trail| picture.trail(trail));
        let pixel = |x, y| {
            let [red, green, blue] = picture.pixels[((if y_up { height - 1 - y } else { y }) * width + x) as usize];
            [red, green, blue, 255]
        };
        Ok(Image::from_fn("the picture", [width, height], pixel)?.to_png()?)
    }
}

/// Kinds take the colours in turn, but for those that others derive from, so the first crowd has the first colour.
fn colors_of_kinds(world: &World) -> Vec<u8> {
    let mut colors = vec![1; world.kinds().len()];
    world.kinds().iter().filter_map(|kind| kind.parent).for_each(|KindId(parent)| colors[parent as usize] = 0);
    let mut next = 0;
    for color in &mut colors {
        (*color, next) = (next, (next + *color) % CROWDS.len() as u8);
    }
    colors
}

/// The part of the world that is shown.
struct View {
    corner: [f64; 2],
    /// Pixels to a world unit.
    scale: f64,
    size: [u32; 2],
}

impl View {
    fn of_all(still: &Still) -> Self {
        let spans = spans(still.walls.as_ref(), || still.discs.iter().map(|disc| (disc.point, disc.radius)));
        let extents = spans.map(|(low, high)| high - low);
        let squares: f64 = still.discs.iter().map(|disc| f64::from(disc.radius).powi(2)).sum();
        let usual_radius = (squares / still.discs.len().max(1) as f64).sqrt();
        let scale = (LONGEST_SIDE / extents[0].max(extents[1])).min(LARGEST_USUAL_RADIUS / usual_radius);
        let size = extents.map(|extent| (extent * scale).round().max(SHORTEST_SIDE));
        let corner = [0, 1].map(|axis| spans[axis].0 - (size[axis] / scale - extents[axis]) / 2.0);
        Self { corner, scale, size: size.map(|side| side as u32) }
    }

    fn of_camera(camera: Camera) -> Self {
        let viewport = camera.viewport.map(f64::from);
        let shrink = (LONGEST_VIEWPORT / viewport[0].max(viewport[1])).min(1.0);
        let size = viewport.map(|side| (side * shrink).round().max(1.0) as u32);
        Self { corner: camera.bounds()[0].map(f64::from), scale: f64::from(camera.zoom) * shrink, size }
    }

    fn to_pixels(&self, point: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (f64::from(point[axis]) - self.corner[axis]) * self.scale)
    }

    /// The world point in the middle of a pixel.
    fn to_world(&self, pixel: [u32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (self.corner[axis] + (f64::from(pixel[axis]) + 0.5) / self.scale) as f32)
    }

    /// The pixels that touch a box.
    fn covered(&self, [low, high]: [[f64; 2]; 2]) -> impl Iterator<Item = [u32; 2]> + use<> {
        let [columns, rows] = [0, 1].map(|axis| low[axis] as u32..((high[axis] + 1.0) as u32).min(self.size[axis]));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }
}

struct Picture {
    view: View,
    pixels: Vec<Color>,
}

impl Picture {
    fn agent(&mut self, disc: &Disc, is_outlined: bool) {
        let center = self.view.to_pixels(disc.point);
        let radius = (f64::from(disc.radius) * self.view.scale).max(SMALLEST_RADIUS);
        if is_outlined {
            self.disc(center, radius + OUTLINE, ARMED, 0.0);
        }
        let color = *CROWDS.get(usize::from(disc.color)).unwrap_or(&HURT);
        self.disc(center, radius, color, ((radius - 1.0) / 4.0).clamp(0.0, 0.5));
    }

    /// A disc with a smooth edge, darker by `rim_shade` at its rim so that each shows in a packed crowd.
    fn disc(&mut self, center: [f64; 2], radius: f64, color: Color, rim_shade: f64) {
        for pixel in self.view.covered([-radius - 0.5, radius + 0.5].map(|reach| center.map(|middle| middle + reach))) {
            let [across, down] = [0, 1].map(|axis| f64::from(pixel[axis]) + 0.5 - center[axis]);
            let distance = (across * across + down * down).sqrt();
            let light = 1.0 - rim_shade * (distance / radius).min(1.0).powi(3);
            self.blend(pixel, color.map(|part| f64::from(part) * light), (radius + 0.5 - distance).clamp(0.0, 1.0));
        }
    }

    fn area(&mut self, area: &Shape) {
        let Some(bounds) = area.bounds() else { return };
        for pixel in self.view.covered(bounds.map(|corner| self.view.to_pixels(corner))) {
            if area.contains(self.view.to_world(pixel)) {
                self.blend(pixel, AREA.map(f64::from), 0.3);
            }
        }
    }

    /// Dots a pixel apart, which shrink from the head to the tail.
    fn trail(&mut self, ends: [[f32; 2]; 2]) {
        let [tail, head] = ends.map(|end| self.view.to_pixels(end));
        let length = (head[0] - tail[0]).hypot(head[1] - tail[1]).max(1.0);
        let dots = length.min(LONGEST_TRAIL);
        for dot in (0..dots as u32).map(f64::from) {
            let center = [0, 1].map(|axis| head[axis] + (tail[axis] - head[axis]) * dot / length);
            self.disc(center, 1.2 - dot / dots, SHOT, 0.0);
        }
    }

    fn blend(&mut self, [x, y]: [u32; 2], color: [f64; 3], cover: f64) {
        for (under, over) in self.pixels[(y * self.view.size[0] + x) as usize].iter_mut().zip(color) {
            *under = (f64::from(*under) * (1.0 - cover) + over * cover).round() as u8;
        }
    }
}
