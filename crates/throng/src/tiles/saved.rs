//! How walls are saved.

use super::cover::WATER;
use super::obstacle::{Obstacle, ObstacleId, ObstacleSet, Placed};
use super::{Frame, MAX_CLEARANCE, Walls};
use crate::Error;
use crate::error::check_saved;
use crate::saving::Checked;
use crate::saving::fields::{column, table, value};
use crate::saving::{Load, Save, Section};

impl Save for Frame {
    fn save(&self, saved: &mut Section) {
        value::put(saved, "columns", &self.columns);
        value::put(saved, "rows", &self.rows);
        value::put(saved, "tile_size", &self.tile_size);
        value::put(saved, "origin", &self.origin);
        value::put(saved, "open_outside", &self.open_outside);
    }
}

impl Load for Frame {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let (columns, rows) = (value::take(saved, "columns")?, value::take(saved, "rows")?);
        let frame = Self::new(columns, rows, value::take(saved, "tile_size")?, value::take(saved, "origin")?)?;
        Ok(Self { open_outside: value::take(saved, "open_outside")?, ..frame })
    }
}

impl Save for Walls {
    fn save(&self, saved: &mut Section) {
        let is_solid: Vec<_> = (0..self.clearances.len()).map(|index| self.is_filled(index)).collect();
        saved.put("frame", &self.frame);
        column::put(saved, "is_solid", &is_solid, "tiles");
        column::put(saved, "cost", &self.costs, "tiles");
        table::put(saved, "paces", &self.paces);
        value::put(saved, "revision", &self.revision);
        table::put(saved, "claims", &self.claims);
        table::put(saved, "obstacle_claims", &self.obstacle_claims);
        if !self.marks.is_empty() {
            column::put(saved, "is_water", &Vec::from_iter(self.marks.iter().map(|mark| mark & WATER != 0)), "tiles");
            let obstacles = self.obstacles.iter().map(|(id, placed)| (id, &placed.obstacle, placed.outlives_map));
            value::put(saved, "obstacles", &Vec::from_iter(obstacles));
        }
        if self.has_had_obstacles() {
            value::put(saved, "next_obstacle", &self.obstacles.next_id);
        }
    }
}

impl Load for Walls {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let (frame, is_solid): (Frame, Vec<bool>) = (saved.take("frame")?, column::take(saved, "is_solid", "tiles")?);
        check_saved(is_solid.len() == frame.tile_count(), "walls")?;
        let mut walls = Self {
            frame,
            clearances: is_solid.into_iter().map(|is_solid| if is_solid { 0 } else { MAX_CLEARANCE }).collect(),
            costs: column::take(saved, "cost", "tiles")?,
            paces: table::take(saved, "paces")?,
            revision: value::take(saved, "revision")?,
            claims: table::take(saved, "claims")?,
            obstacle_claims: table::take(saved, "obstacle_claims")?,
            marks: Vec::new(),
            obstacles: ObstacleSet::starting_at(value::take(saved, "next_obstacle")?),
            overhanging: 0,
            pyramid: Vec::new(),
            log: Default::default(),
        };
        walls.measure_clearances([0, 0], frame.last_tile());
        if let Some(obstacles) = saved.take_value("obstacles")? {
            walls.load_cover(&column::take(saved, "is_water", "tiles")?, obstacles)?;
        }
        walls.checked()
    }
}

impl Walls {
    fn load_cover(&mut self, is_water: &[bool], obstacles: Vec<(ObstacleId, Obstacle, bool)>) -> Result<(), Error> {
        let is_solid = is_water.iter().zip(&self.clearances).all(|(&is_water, &clearance)| !is_water || clearance == 0);
        check_saved(is_solid && is_water.len() == self.clearances.len(), "water")?;
        self.marks = is_water.iter().map(|&is_water| if is_water { WATER } else { 0 }).collect();
        for (id, obstacle, outlives_map) in obstacles {
            self.obstacles.insert_loaded(id, Placed::new(obstacle, outlives_map)?)?;
        }
        self.cover_all();
        Ok(())
    }
}
