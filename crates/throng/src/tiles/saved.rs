//! How walls are saved.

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
        let is_solid: Vec<_> = self.clearances.iter().map(|&clearance| clearance == 0).collect();
        saved.put("frame", &self.frame);
        column::put(saved, "is_solid", &is_solid, "tiles");
        column::put(saved, "cost", &self.costs, "tiles");
        table::put(saved, "paces", &self.paces);
        value::put(saved, "revision", &self.revision);
        table::put(saved, "claims", &self.claims);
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
            pyramid: Vec::new(),
            log: Default::default(),
        };
        walls.measure_clearances([0, 0], frame.last_tile());
        walls.checked()
    }
}
