//! Lines that show what the simulation sees.

use crate::convert::{corners, vector};
use godot::classes::RenderingServer;
use godot::prelude::*;
use throng::{FieldId, Layers, Shape, World};

const SIDES: u32 = 12;

/// The bits of the world's `debug_draw`.
#[derive(Clone, Copy)]
pub enum Overlay {
    Bodies = 1,
    Walls = 2,
    Fields = 4,
    Cells = 8,
    Attacks = 16,
}

#[derive(Default)]
struct Lines(Vec<Vector2>);

impl Lines {
    fn shape(&mut self, shape: Shape) {
        shape.outline(SIDES, |from, to| self.0.extend([from, to].map(vector)));
    }
}

/// Replaces what `item` shows with the overlays whose bits are in `chosen`.
pub fn draw_overlays(item: Rid, chosen: i64, world: &World, fields: &[FieldId], view: Rect2) {
    let mut server = RenderingServer::singleton();
    server.canvas_item_clear(item);
    let colors = [
        (Overlay::Cells, Color::GRAY),
        (Overlay::Fields, Color::SKY_BLUE),
        (Overlay::Walls, Color::ORANGE),
        (Overlay::Bodies, Color::GREEN),
        (Overlay::Attacks, Color::RED),
    ];
    for (overlay, color) in colors.into_iter().filter(|&(overlay, _)| chosen & overlay as i64 != 0) {
        let Lines(ends) = trace(overlay, world, fields, view);
        if !ends.is_empty() {
            server.canvas_item_add_multiline(item, &ends.into(), &PackedColorArray::from([color]));
        }
    }
}

fn trace(overlay: Overlay, world: &World, fields: &[FieldId], view: Rect2) -> Lines {
    let (mut lines, [min, max]) = (Lines::default(), corners(view));
    match overlay {
        Overlay::Bodies => world.overlapping(Shape::rect(min, max), Layers::ALL, |agent| {
            world.agent(agent).into_iter().for_each(|agent| lines.shape(Shape::circle(agent.position, agent.radius)));
        }),
        Overlay::Cells => world.index_cells(|cell| {
            if view.intersects(Rect2::from_position_end(vector(cell.min), vector(cell.max))) {
                lines.shape(Shape::rect(cell.min, cell.max));
            }
        }),
        Overlay::Attacks => {
            world
                .projectiles()
                .iter()
                .for_each(|flight| lines.0.extend([flight.previous_position, flight.position].map(vector)));
            world.areas().iter().for_each(|zone| lines.shape(zone.shape));
        }
        Overlay::Walls => each_tile(world, view, |center, half, is_solid| {
            if is_solid {
                lines.shape(Shape::turned_rect(center, [half; 2], [1.0, 0.0]));
            }
        }),
        Overlay::Fields => each_tile(world, view, |center, half, _| {
            for way in fields.iter().filter_map(|&field| world.field(field)?.direction(center)) {
                lines.0.extend([vector(center), vector(center) + vector(way) * half]);
            }
        }),
    }
    lines
}

/// Visits the centre of each tile in view, with half its edge and whether it is solid.
fn each_tile(world: &World, view: Rect2, mut visit: impl FnMut([f32; 2], f32, bool)) {
    let Some(walls) = world.walls() else { return };
    let [first, last] = [view.position, view.end()].map(|corner| (corner - vector(walls.origin())) / walls.tile_size());
    for row in first.y as u32..(last.y.ceil() as u32).min(walls.rows()) {
        for column in first.x as u32..(last.x.ceil() as u32).min(walls.columns()) {
            visit(walls.tile_center(column, row), walls.tile_size() / 2.0, walls.is_solid_tile(column, row));
        }
    }
}
