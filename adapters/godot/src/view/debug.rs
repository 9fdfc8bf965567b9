//! Lines that show what the simulation sees.

use crate::convert::{corners, vector};
use godot::classes::RenderingServer;
use godot::prelude::*;
use throng::{Layers, Shape, World};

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
pub fn draw_overlays(item: Rid, chosen: i64, world: &World, view: Rect2) {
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
        let Lines(ends) = trace(overlay, world, view);
        if !ends.is_empty() {
            server.canvas_item_add_multiline(item, &ends.into(), &PackedColorArray::from([color]));
        }
    }
}

fn trace(overlay: Overlay, world: &World, view: Rect2) -> Lines {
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
        Overlay::Walls => {
            let Some(walls) = world.obstacles().walls() else { return lines };
            walls.outline(min, max, |from, to| lines.0.extend([from, to].map(vector)));
        }
        Overlay::Fields => {
            let Some(walls) = world.obstacles().walls() else { return lines };
            for (_, field) in world.fields() {
                for center in walls.tiles_in(min, max).map(|[column, row]| walls.tile_center(column, row)) {
                    let Some(way) = field.direction(center) else { continue };
                    lines.0.extend([vector(center), vector(center) + vector(way) * walls.tile_size() / 2.0]);
                }
            }
        }
    }
    lines
}
