//! Times one index after another.

use super::workload::{Workload, two_figures};
use serde::Serialize;
use std::hint::black_box;
use std::time::{Duration, Instant};
use throng::index::{FlatGrid, HashGrid, List, Quadtree, SpatialIndex};
use throng::{Error, Layers, Shape};

/// Frames are run until this much time has gone, and at least twice.
const TIME_EACH: Duration = Duration::from_millis(100);
const MOST_FRAMES: usize = 200;
/// A longer list is timed on a sample, since its pairs take time as the square of its length.
const LONGEST_LIST: usize = 2000;

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Timing {
    pub(super) index: &'static str,
    /// `None` for the index's own choice.
    pub(super) cell_size: Option<f32>,
    /// `rebuild` or `set`.
    pub(super) moved_by: &'static str,
    pub(super) frame_ms: f64,
    pub(super) update_ms: f64,
    pub(super) pairs_ms: f64,
    pub(super) queries_ms: f64,
    pub(super) estimated: bool,
}

impl Timing {
    pub(super) fn constructor(&self) -> String {
        let call = self.cell_size.map_or("default()".into(), |size| format!("with_cell_size({size:?})"));
        format!("{}::{call}", self.index)
    }

    fn with_parts(self, [update_ms, pairs_ms, queries_ms]: [f64; 3]) -> Self {
        Self { frame_ms: update_ms + pairs_ms + queries_ms, update_ms, pairs_ms, queries_ms, ..self }
    }
}

pub(super) fn time_every_index(workload: &Workload) -> Result<Vec<Timing>, Error> {
    let mut timings = vec![time_list(workload)?, time("Quadtree", Quadtree::default(), Update::Set, workload)?];
    timings.push(time("HashGrid", HashGrid::default(), Update::Set, workload)?);
    timings.push(time("FlatGrid", FlatGrid::default(), Update::Rebuild, workload)?);
    if workload.movers.len() < workload.bodies() {
        timings.push(time("FlatGrid", FlatGrid::default(), Update::Set, workload)?);
    }
    // Bodies that all lie on one point give nothing to size cells by.
    let spacing = if workload.spacing > 0.0 { workload.spacing.clamp(1e-3, 1e7) } else { 1.0 };
    for size in [1.0, 2.0, 4.0, 8.0].map(|factor| two_figures(spacing * factor)) {
        let flat = time("FlatGrid", FlatGrid::with_cell_size(size)?, Update::Rebuild, workload)?;
        let hashed = time("HashGrid", HashGrid::with_cell_size(size)?, Update::Set, workload)?;
        timings.extend([flat, hashed].map(|timing| Timing { cell_size: Some(size), ..timing }));
    }
    Ok(timings)
}

fn time_list(workload: &Workload) -> Result<Timing, Error> {
    let sample = workload.thinned(workload.bodies().div_ceil(LONGEST_LIST));
    let (timing, factor) =
        (time("List", List::default(), Update::Set, &sample)?, workload.bodies() as f64 / sample.bodies() as f64);
    let parts = [timing.update_ms * factor, timing.pairs_ms * factor * factor, timing.queries_ms * factor];
    Ok(Timing { estimated: factor > 1.0, ..timing.with_parts(parts) })
}

#[derive(Clone, Copy, PartialEq)]
enum Update {
    Rebuild,
    Set,
}

/// Each part's quickest frame counts, since whatever else the machine does can only add time.
fn time(
    name: &'static str,
    mut index: impl SpatialIndex,
    update: Update,
    workload: &Workload,
) -> Result<Timing, Error> {
    index.rebuild(&workload.frames[1])?;
    let (start, mut quickest) = (Instant::now(), [f64::INFINITY; 3]);
    for frame in (0..MOST_FRAMES).take_while(|&frame| frame < 2 || start.elapsed() < TIME_EACH) {
        let (bodies, mut last) = (&workload.frames[frame % 2], Instant::now());
        let mut end_part = |part: usize| {
            let started = std::mem::replace(&mut last, Instant::now());
            quickest[part] = quickest[part].min((last - started).as_secs_f64() * 1000.0);
        };
        match update {
            Update::Rebuild => index.rebuild(bodies)?,
            Update::Set => workload.movers.iter().try_for_each(|&id| index.set(id, bodies[id as usize]))?,
        }
        end_part(0);
        if workload.finds_pairs {
            index.pairs(|a, b| _ = black_box((a, b)));
        }
        end_part(1);
        for &point in &workload.query_points {
            index.overlapping(Shape::circle(point, workload.range), Layers::ALL, |id| _ = black_box(id));
            black_box(index.nearest(point, f32::INFINITY, Layers::ALL));
        }
        end_part(2);
    }
    let moved_by = if update == Update::Set { "set" } else { "rebuild" };
    Ok(Timing { index: name, moved_by, ..Timing::default() }.with_parts(quickest))
}
