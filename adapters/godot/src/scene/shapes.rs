//! Godot's collision shapes as obstacles.

use godot::classes::collision_polygon_2d::BuildMode;
use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionPolygon2D, ConcavePolygonShape2D, ConvexPolygonShape2D, Geometry2D,
    RectangleShape2D, SegmentShape2D, Shape2D, StaticBody2D,
};
use godot::prelude::*;
use std::f32::consts::PI;
use throng::Shape;
use throng::tiles::{Obstacle, Walls};

/// The sides of each half of a circle that is stretched, and so is no circle. It is then within 0.5% of its radius.
const ARC_SIDES: u16 = 16;

/// A transform, as the turn and the move that an obstacle has, and the rest, which its outline must take up.
pub struct Placing {
    position: [f32; 2],
    angle: f32,
    stretch: Transform2D,
}

impl Placing {
    pub fn new(transform: Transform2D) -> Self {
        let along = transform.a.normalized_or_zero();
        // Rounded, so that a body keeps its outline as it turns.
        let unturned = |it: Vector2| (Vector2::new(along.dot(it), along.cross(it)) * 65536.0).round() / 65536.0;
        let stretch = Transform2D::from_cols(unturned(transform.a), unturned(transform.b), Vector2::ZERO);
        Self { position: transform.origin.to_array(), angle: along.y.atan2(along.x), stretch }
    }

    fn put(&self, outline: Obstacle) -> Obstacle {
        outline.position(self.position).angle(self.angle)
    }

    fn point(&self, point: Vector2) -> [f32; 2] {
        (self.stretch * point).to_array()
    }

    pub fn polygon(&self, corners: &[Vector2]) -> Obstacle {
        let mut corners: Vec<_> = corners.iter().map(|&corner| self.point(corner)).collect();
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        self.put(Obstacle::polygon(corners))
    }

    fn segment(&self, from: Vector2, to: Vector2) -> Obstacle {
        self.put(Obstacle::new(Shape::capsule(self.point(from), self.point(to), 0.0)))
    }

    fn rect(&self, half: Vector2) -> Obstacle {
        if self.stretch.b.x != 0.0 {
            return self.polygon(&corners_of(Rect2::new(-half, 2.0 * half)));
        }
        let [x, y] = self.point(half).map(f32::abs);
        self.put(Obstacle::new(Shape::rect([-x, -y], [x, y])))
    }

    /// It stands upright, with `reach` from its middle to the middle of each end.
    fn capsule(&self, radius: f32, reach: f32) -> Obstacle {
        let (Transform2D { a, b, .. }, end) = (self.stretch, Vector2::new(0.0, reach));
        if b.x != 0.0 || a.x != b.y.abs() {
            let arc = (0..=ARC_SIDES).map(|side| Vector2::from_angle(PI * f32::from(side) / f32::from(ARC_SIDES)));
            let half = arc.take(usize::from(ARC_SIDES) + usize::from(reach > 0.0)).map(|way| end + radius * way);
            return self.polygon(&Vec::from_iter(half.clone().chain(half.map(|corner| -corner))));
        }
        self.put(Obstacle::new(if reach > 0.0 {
            Shape::capsule(self.point(-end), self.point(end), radius * a.x)
        } else {
            Shape::circle([0.0; 2], radius * a.x)
        }))
    }

    /// A world boundary, which has no end, and a separation ray give none.
    fn shape(&self, shape: Gd<Shape2D>) -> Vec<Obstacle> {
        match_class! { shape,
            it @ CircleShape2D => vec![self.capsule(it.get_radius(), 0.0)],
            it @ CapsuleShape2D => vec![self.capsule(it.get_radius(), it.get_height() / 2.0 - it.get_radius())],
            it @ RectangleShape2D => vec![self.rect(it.get_size() / 2.0)],
            it @ ConvexPolygonShape2D => vec![self.polygon(it.get_points().as_slice())],
            it @ SegmentShape2D => vec![self.segment(it.get_a(), it.get_b())],
            it @ ConcavePolygonShape2D => {
                it.get_segments().as_slice().chunks_exact(2).map(|ends| self.segment(ends[0], ends[1])).collect()
            },
            _ => Vec::new(),
        }
    }
}

pub fn corners_of(rect: Rect2) -> [Vector2; 4] {
    let (low, high) = (rect.position, rect.end());
    [low, Vector2::new(high.x, low.y), high, Vector2::new(low.x, high.y)]
}

/// The shapes of a body that are not disabled, and the nodes that hold any of its shapes.
pub fn shapes_of(body: &mut Gd<StaticBody2D>, placement: Transform2D) -> (Vec<Obstacle>, Vec<Gd<Node2D>>) {
    let (mut obstacles, mut holders) = (Vec::new(), Vec::new());
    for owner in body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()) {
        let holder = body.shape_owner_get_owner(owner).and_then(|holder| holder.try_cast::<Node2D>().ok());
        holders.extend(holder.clone());
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let placing = Placing::new(placement * body.shape_owner_get_transform(owner));
        // Godot has cut a solid polygon into convex parts, and a structure needs it whole.
        match holder.and_then(|holder| holder.try_cast::<CollisionPolygon2D>().ok()) {
            Some(polygon) if polygon.get_build_mode() == BuildMode::SOLIDS => {
                obstacles.push(placing.polygon(polygon.get_polygon().as_slice()));
            }
            _ => {
                let shapes =
                    (0..body.shape_owner_get_shape_count(owner)).map(|it| body.shape_owner_get_shape(owner, it));
                obstacles.extend(shapes.flatten().flat_map(|shape| placing.shape(shape)));
            }
        }
    }
    (obstacles, holders)
}

pub fn have_one_outline(a: &Obstacle, b: &Obstacle) -> bool {
    a.shape == b.shape && a.corners == b.corners && a.stops_shots == b.stops_shots
}

/// What the library takes in place of an obstacle. It refuses a polygon that touches itself, as a ring drawn in one
/// line does, so that becomes its triangles, or else its edges. One with no area becomes nothing.
pub fn mended(obstacle: &Obstacle) -> Vec<Obstacle> {
    let is_sound = |it: &Obstacle| {
        Walls::from_fn(1, 1, 1.0, |_, _| false).and_then(|mut walls| walls.add_obstacle(it.clone())).is_ok()
    };
    if is_sound(obstacle) {
        return vec![obstacle.clone()];
    }
    let corners = &obstacle.corners;
    let points: PackedVector2Array = corners.iter().copied().map(Vector2::from_array).collect();
    let places = Geometry2D::singleton().triangulate_polygon(&points);
    let triangle = |places: &[i32]| Obstacle::polygon(places.iter().map(|&place| corners[place as usize]));
    let mut parts: Vec<_> = places.as_slice().chunks_exact(3).map(triangle).collect();
    if parts.is_empty() && corners.len() > 2 {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        parts.extend(edges.map(|(&from, &to)| Obstacle::new(Shape::capsule(from, to, 0.0))));
    }
    let put = |it: Obstacle| it.position(obstacle.position).angle(obstacle.angle).stops_shots(obstacle.stops_shots);
    parts.into_iter().map(put).filter(is_sound).collect()
}
