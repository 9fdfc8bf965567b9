//! The map: laying it by a plan, keeping the game's own edits of it, and growing it to hold the obstacles.

use super::plan::MAX_SIDE;
use super::{Cell, Fill, Game, Plan};
use crate::convert::{Result, refuse, vector};
use godot::prelude::*;
use std::sync::Arc;
use throng::Shape;
use throng::nav::{FieldOptions, FlowField};
use throng::tiles::{Obstacle, Walls};

/// A map grows to no more cells than this for the sake of obstacles, which stop agents beyond it all the same.
const MAX_GROWN: i32 = 2048 * 2048;
/// The least room, in cells, that a growing map leaves round an obstacle. A large one leaves more, to grow seldom.
const MARGIN: i32 = 4;
const USUAL_CELL: f32 = 16.0;

/// Walls that stop no one. The library's fields need some, and its ids of fields are never used again.
fn free_ground(tile_size: f32) -> Result<Walls> {
    Ok(Walls::from_fn(1, 1, tile_size, |_, _| false)?.with_open_outside(true))
}

pub fn bounds_of(obstacle: &Obstacle) -> Rect2 {
    let placing = Transform2D::from_angle_origin(obstacle.angle, vector(obstacle.position));
    let of_shape = obstacle.shape.bounds().filter(|_| obstacle.corners.is_empty()).into_iter().flatten();
    let corners = of_shape.chain(obstacle.corners.iter().copied()).map(|it| Rect2::new(vector(it), Vector2::ZERO));
    placing * corners.reduce(|all, corner| all.merge(corner)).unwrap_or_default()
}

impl Game {
    /// Follows what a layer now has, or with `None` that it has gone. Only the cells that it paints otherwise than
    /// it did are changed, so the game's own walls, water, costs, paces and structures stay.
    pub fn follow_plan(&mut self, new: Option<&Arc<Plan>>) -> Result<()> {
        let old = self.level.plan.clone();
        let Some(new) = new.cloned().or_else(|| old.as_ref().map(|old| Arc::new(old.emptied()))) else { return Ok(()) };
        if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, &new) || *old == new) {
            self.level.plan = Some(new);
            return Ok(());
        }
        let lines_up = self.world.walls().is_some_and(|walls| new.lines_up_with(walls, self.first_cell));
        match old {
            Some(old) if lines_up || !new.cells().has_area() => self.amend_map(&old, &new)?,
            // The first version's saves have a map and no plan.
            None if lines_up && self.level.is_unplanned => {}
            _ if new.cells().has_area() => self.replace_map(new.walls()?, new.cells().position),
            _ => return self.clear_map(),
        }
        (self.level.plan, self.level.is_unplanned) = (Some(new), false);
        self.hold_all_obstacles()
    }

    fn amend_map(&mut self, old: &Plan, new: &Plan) -> Result<()> {
        let before = self.map_cells()?;
        let kept = [self.edited_cells(old)?, Some(new.cells()), self.obstacle_cells().filter(|_| new.is_open)];
        let all = kept.into_iter().flatten().filter(|it| it.has_area()).reduce(|all, cells| all.merge(cells));
        self.resize_map(all.unwrap_or(Rect2i::new(before.position, Vector2i::ONE)))?;
        for cell in Plan::each(self.map_cells()?) {
            let (was, now) = (if before.contains_point(cell) { old.at(cell) } else { Cell::FREE }, new.at(cell));
            let [column, row] = (cell - self.first_cell).to_array().map(i32::cast_unsigned);
            // Both are refused under a structure, which stays.
            _ = match now.fill {
                fill if fill == was.fill => Ok(()),
                Fill::Water => self.world.obstacles_mut().set_water(column, row, true),
                fill => self.world.set_solid(column, row, fill == Fill::Wall),
            };
            if now.cost != was.cost {
                self.world.set_cost(column, row, now.cost)?;
            }
        }
        if self.walls()?.is_open_outside() != new.is_open {
            self.world.set_walls(self.walls()?.clone().with_open_outside(new.is_open));
        }
        Ok(())
    }

    /// The box of the cells that are not as `plan` left them.
    fn edited_cells(&self, plan: &Plan) -> Result<Option<Rect2i>> {
        let walls = self.walls()?;
        let is_edited = |&cell: &Vector2i| {
            let ([x, y], Cell { fill, cost }) =
                ((cell - self.first_cell).to_array().map(i32::cast_unsigned), plan.at(cell));
            (walls.is_solid_tile(x, y), walls.is_water(x, y), walls.cost(x, y), walls.pace(x, y))
                != (fill != Fill::Free, fill == Fill::Water, cost, 1.0)
        };
        let edits = Plan::each(self.map_cells()?).filter(is_edited).map(|cell| Rect2i::new(cell, Vector2i::ONE));
        let fixed = self.world.agents().filter(|agent| agent.mass == f32::INFINITY);
        let footprints = fixed.filter_map(|agent| self.footprint(agent.handle));
        Ok(edits.chain(footprints).reduce(|all, cells| all.merge(cells)))
    }

    pub fn footprint(&self, structure: throng::Handle) -> Option<Rect2i> {
        let [first, size] = self.world.footprint(structure)?.map(|it| Vector2i::from_array(it.map(u32::cast_signed)));
        Some(Rect2i::new(self.first_cell + first, size))
    }

    fn map_cells(&self) -> Result<Rect2i> {
        let size = self.walls().map(|walls| [walls.columns(), walls.rows()].map(u32::cast_signed))?;
        Ok(Rect2i::new(self.first_cell, Vector2i::from_array(size)))
    }

    fn resize_map(&mut self, cells: Rect2i) -> Result<()> {
        if cells != self.map_cells()? {
            let first = (cells.position - self.first_cell).to_array();
            self.world.resize_walls(first, cells.size.to_array().map(i32::cast_unsigned))?;
            self.first_cell = cells.position;
        }
        Ok(())
    }

    fn cells_under(&self, walls: &Walls, area: Rect2) -> Rect2i {
        let under = Plan::cells_under(area, vector(walls.origin()), walls.tile_size());
        Rect2i::new(under.position + self.first_cell, under.size)
    }

    /// The box of the map's cells that obstacles lie on.
    fn obstacle_cells(&self) -> Option<Rect2i> {
        let (walls, map) = (self.world.walls()?, self.map_cells().ok()?);
        let under = |(_, obstacle)| self.cells_under(walls, bounds_of(obstacle)).intersect(map);
        self.world.obstacles().iter().filter_map(under).reduce(|all, cells| all.merge(cells))
    }

    fn hold_all_obstacles(&mut self) -> Result<()> {
        self.hold(&Vec::from_iter(self.world.obstacles().iter().map(|(_, obstacle)| bounds_of(obstacle))))
    }

    /// Grows a map with an open outside to hold some areas, since ways go round only what is on it.
    pub fn hold(&mut self, areas: &[Rect2]) -> Result<()> {
        let Some(walls) = self.world.walls().filter(|walls| walls.is_open_outside()) else { return Ok(()) };
        let mut all = self.map_cells()?;
        let margin = MARGIN + all.size.x.min(all.size.y) / 8;
        for under in areas.iter().map(|&area| self.cells_under(walls, area)) {
            let grown = all.merge(under.grow(margin));
            let Vector2i { x, y } = grown.size;
            if !all.encloses(under) && x.max(y) <= MAX_SIDE && x * y <= MAX_GROWN {
                all = grown;
            }
        }
        self.resize_map(all)
    }

    fn replace_map(&mut self, walls: Walls, first_cell: Vector2i) {
        self.world.set_walls(walls);
        self.first_cell = first_cell;
    }

    /// Sets walls that no layer has. They stay until the game asks for others.
    pub fn give_map(&mut self, walls: Walls, first_cell: Vector2i) -> Result<()> {
        self.replace_map(walls, first_cell);
        (self.level.plan, self.level.is_given, self.level.is_unplanned) = (None, true, false);
        self.hold_all_obstacles()
    }

    /// Makes all of the map free ground, for the next plan to replace.
    pub fn clear_map(&mut self) -> Result<()> {
        if let Some(old) = self.world.walls() {
            self.replace_map(free_ground(old.tile_size())?, Vector2i::ZERO);
        }
        (self.level.plan, self.level.is_given, self.level.is_unplanned) = (None, false, false);
        self.hold_all_obstacles()
    }

    pub fn walls(&self) -> Result<&Walls> {
        self.world.walls().map_or_else(|| refuse("there are no walls"), Ok)
    }

    /// What fields lead over: the map, or with none the grid that holds the obstacle shapes.
    pub fn ground(&self) -> Result<&Walls> {
        self.world.obstacles().walls().map_or_else(|| self.walls(), Ok)
    }

    /// Refuses what adding a field would, before any stand-in is spawned for its goals.
    pub fn field_options(&self, clearance: f32) -> Result<FieldOptions> {
        let options = || FieldOptions::default().clearance(clearance);
        let tile_size = self.ground().map_or(USUAL_CELL, Walls::tile_size);
        FlowField::with_options(&free_ground(tile_size)?, &[], options()).map(|_| options())
    }

    /// Gives fields something to lead over before there is any wall: the grid that the library makes for obstacles.
    pub fn lay_ground(&mut self) -> Result<()> {
        if self.world.obstacles().walls().is_none() {
            let mut obstacles = self.world.obstacles_mut();
            // Far out, so that it moves no agent. Until there are kinds, a cell is a quarter as wide as it is.
            let passing = obstacles.add(Obstacle::new(Shape::circle([-1e5; 2], 2.0 * USUAL_CELL)))?;
            obstacles.remove(passing);
        }
        Ok(())
    }

    /// The walls' column and row for a cell of the layer.
    pub fn tile(&self, cell: Vector2i) -> Result<[u32; 2]> {
        let walls = self.walls()?;
        if self.level.plan.as_ref().is_some_and(|plan| plan.is_fine) {
            return refuse("only upright square tiles can be named by their cells");
        }
        let place =
            |cell: i32, first: i32, count| u32::try_from(cell.checked_sub(first)?).ok().filter(|&at| at < count);
        match (place(cell.x, self.first_cell.x, walls.columns()), place(cell.y, self.first_cell.y, walls.rows())) {
            (Some(column), Some(row)) => Ok([column, row]),
            _ => refuse(format!("the cell {cell} is off the map")),
        }
    }
}
