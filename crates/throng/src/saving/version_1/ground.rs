//! Walls, flow fields and paths.

use super::definitions::{FieldOptions, Target};
use super::{Part, Point};
use crate::saving::fields::{column, table, value};
use crate::saving::{Save, Section};
use serde::Deserialize;

sections! {
    pub(super) struct Ground {
        walls: Option<Part<Walls>> => section,
        fields: Vec<Option<Field>> => section,
        paths: Vec<Option<Part<Path>>> => section,
    }
    struct Field { flow: Part<FlowField> => section, targets: Vec<Target> => value }
    struct Frame {
        columns: u32 => value,
        rows: u32 => value,
        tile_size: f32 => value,
        origin: Point => value,
        open_outside: bool => value,
        tiles_per_unit: f32 => skip,
        skin: f32 => skip,
    }
    struct Chart {
        frame: Frame => section,
        span_width_and_height: [u32; 3] => skip,
        shift_and_first_center: [f32; 3] => skip,
        distances as "distance": Vec<u32> => column("cells"),
        aims as "aim": Vec<u32> => column("cells"),
        goals: Vec<Goal> => table,
    }
}

records! {
    struct Goal { point: Point, home: [i32; 2], seed: [i32; 2] }
}

#[derive(Deserialize)]
pub(crate) struct Walls {
    frame: Frame,
    clearances: Vec<u8>,
    costs: Vec<u8>,
    revision: u64,
}

impl Save for Walls {
    fn save(&self, saved: &mut Section) {
        let solid_tiles: Vec<_> = self.clearances.iter().map(|&clearance| clearance == 0).collect();
        column::put(saved, "is_solid", &solid_tiles, "tiles");
        column::put(saved, "cost", &self.costs, "tiles");
        saved.put("frame", &self.frame);
        value::put(saved, "revision", &self.revision);
    }
}

#[derive(Deserialize)]
pub(crate) struct Path {
    points: Vec<Point>,
    lengths: Vec<f32>,
}

impl Save for Path {
    fn save(&self, saved: &mut Section) {
        table::put(saved, "points", &self.points);
        value::put(saved, "is_looped", &(self.lengths.len() > self.points.len()));
    }
}

#[derive(Deserialize)]
pub(crate) struct FlowField {
    options: FieldOptions,
    goals: Vec<Point>,
    chart: Chart,
    stage: Stage,
    _search: Search,
    revision: u64,
    goals_moved: bool,
}

#[derive(PartialEq, Deserialize)]
enum Stage {
    Idle,
    LayOut(u32),
    Seed(u32),
    Spread,
    LeadBack(u32),
    LeadBackDeeper,
}

#[derive(Deserialize)]
struct Search {
    _chart: Chart,
    _costs: Vec<u8>,
    _is_even: bool,
    _front: (Vec<u32>, Vec<u32>, u32),
    _queue: (Vec<u32>, Vec<[u32; 2]>, u32, u32),
}

impl Save for FlowField {
    fn save(&self, saved: &mut Section) {
        value::put(saved, "needs_search", &(self.goals_moved || self.stage != Stage::Idle));
        value::put(saved, "revision", &self.revision);
        value::put(saved, "options", &self.options);
        table::put(saved, "goals", &self.goals);
        saved.put("chart", &self.chart);
    }
}
