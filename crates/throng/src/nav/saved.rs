//! How flow fields and paths are saved.

use super::build::Build;
use super::chart::{Aim, Chart};
use super::front::Front;
use super::goal::Goal;
use super::lattice::Lattice;
use super::queue::{BucketQueue, Entry};
use super::{FieldOptions, FlowField, Path};
use crate::Error;
use crate::error::check_saved;
use crate::saving::Checked;
use crate::saving::fields::{column, required, table, value};
use crate::saving::{Load, Save, Section, cells, saved, saved_columns};

cells!(Aim);
saved_columns!(Goal { point, home, seed, is_far_side });
saved_columns!(Entry { item, next });
saved!(Front { this_round: table, next_round: table, bucket: value });
saved!(BucketQueue { heads: table, entries: table, len: value, current: value });

impl Save for Path {
    fn save(&self, saved: &mut Section) {
        table::put(saved, "points", self.points());
        value::put(saved, "is_looped", &self.is_looped());
    }
}

impl Load for Path {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let points = table::take(saved, "points")?;
        check_saved(!points.is_empty(), "paths")?;
        if value::take(saved, "is_looped")? { Self::looped(&points) } else { Self::new(&points) }?.checked()
    }
}

/// The whole chart is kept even where it is out of date, since it is what the field answers with until the next is
/// done. The search for that one is the solver's.
impl Save for FlowField {
    fn save(&self, saved: &mut Section) {
        value::put(saved, "options", &self.options);
        table::put(saved, "goals", &self.goals);
        saved.put("chart", &self.chart);
        value::put(saved, "revision", &self.revision);
        value::put(saved, "needs_search", &(self.goals_moved || !self.next.is_idle()));

        let (mut solver, Build { stage, chart, costs, is_even, front, queue }) = (Section::default(), &self.next);
        value::put(&mut solver, "goals_moved", &self.goals_moved);
        value::put(&mut solver, "stage", stage);
        solver.put("chart", chart);
        table::put(&mut solver, "costs", costs);
        value::put(&mut solver, "is_even", is_even);
        solver.put("front", front);
        solver.put("queue", queue);
        saved.put_solver(solver);
    }
}

impl Load for FlowField {
    fn load(saved: &mut Section) -> Result<Self, Error> {
        let options: FieldOptions = value::take(saved, "options")?;
        check_saved(options.clearance >= 0.0, "flow field")?;
        let (chart, needs_search) = (take_chart(saved, &options)?, value::take(saved, "needs_search")?);
        let (next, goals_moved) = match saved.take_solver()? {
            Some(solver) => solver.read(|it| Ok((take_search(it, &options)?, value::take(it, "goals_moved")?)))?,
            None => (Build::idle(chart.lattice), needs_search),
        };
        let (goals, revision) = (table::take(saved, "goals")?, value::take(saved, "revision")?);
        Self { options, goals, chart, next, revision, goals_moved }.checked()
    }
}

fn take_search(solver: &mut Section, options: &FieldOptions) -> Result<Build, Error> {
    Ok(Build {
        stage: required::take(solver, "stage")?,
        chart: take_chart(solver, options)?,
        costs: table::take(solver, "costs")?,
        is_even: value::take(solver, "is_even")?,
        front: solver.take("front")?,
        queue: solver.take("queue")?,
    })
}

impl Save for Chart {
    fn save(&self, saved: &mut Section) {
        saved.put("frame", &self.lattice.frame);
        column::put(saved, "distance", &self.distances, "cells");
        column::put(saved, "aim", &self.aims, "cells");
        table::put(saved, "goals", &self.goals);
    }
}

fn take_chart(saved: &mut Section, options: &FieldOptions) -> Result<Chart, Error> {
    saved.take_section("chart")?.read(|chart| {
        Ok(Chart {
            lattice: Lattice::new(&chart.take("frame")?, options.clearance).breaking(options.breaks),
            distances: column::take(chart, "distance", "cells")?,
            aims: column::take(chart, "aim", "cells")?,
            goals: table::take(chart, "goals")?,
        })
    })
}
