//! The way in to each search. The kernels behind these are not generic, so they are compiled once and not for each
//! of a host's closures.

use super::FlatGrid;
use crate::geometry::{Body, Bounds, Layers, Shape, Sweep};
use crate::index::cells::{GROUP, members_on, set_bits};
use crate::index::{Cell, Search};
use std::ops::ControlFlow;

impl FlatGrid {
    pub(super) fn each_body(&self, layers: Layers, mut visit: impl FnMut(u32, &Body)) {
        for (rows, len) in [(self.sorted_rows(), self.cells.len()), (self.side_rows(), self.side.len())] {
            for (group, first) in rows.discs.layers[..len].chunks(GROUP).zip((0..).step_by(GROUP)) {
                for row in set_bits(members_on(group, layers.0)).map(|member| first + member) {
                    rows.body(row).iter().for_each(|body| visit(rows.id(row), body));
                }
            }
        }
    }

    /// Each cell in use, and then the side list as a cell of a level of its own.
    pub(super) fn list_cells(&self) -> Vec<Cell> {
        let (mut listed, discs, side) = (Vec::new(), self.rows(), self.side_rows());
        for (class, level) in self.cells.classes().iter().zip(0..) {
            let live = class.rows().filter(|&row| discs.radius[row] >= 0.0);
            let mut cells: Vec<_> = live.map(|row| class.cell_of([discs.x[row], discs.y[row]])).collect();
            cells.sort_unstable();
            listed.extend(cells.chunk_by(PartialEq::eq).map(|same| {
                let Bounds { min, max } = class.centers_in([same[0]; 2]);
                Cell { min, max, bodies: same.len(), level }
            }));
        }
        if self.side.len() > 0 {
            let bodies = (0..self.side.len()).filter_map(|place| side.body(place));
            let Bounds { min, max } = bodies.fold(Bounds::EMPTY, |all, body| all.joined(&body.enclosure()));
            listed.push(Cell { min, max, bodies: self.side.len(), level: self.cells.classes().len() as u32 });
        }
        listed
    }
}

impl Search for FlatGrid {
    #[inline]
    fn find_overlapping(
        &self,
        shape: &Shape,
        layers: Layers,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // With `move`, what the host's closure changes can stay in registers for a whole batch.
        let mut visit_all = move |ids: &[u32]| ids.iter().try_for_each(|&id| visit(id));
        self.visit_overlapping(shape, Some(layers), self.side.len(), &mut visit_all).map_continue(drop)
    }

    #[inline]
    fn find_near(&self, point: [f32; 2], layers: Layers, limit: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        self.offer_near(point, layers, limit, &mut offer);
    }

    #[inline]
    fn find_along(&self, sweep: &Sweep, layers: Layers, limit: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        self.offer_along(sweep, layers, limit, &mut offer);
    }

    fn find_all(&self, layers: Layers, visit: impl FnMut(u32, &Body)) {
        self.each_body(layers, visit);
    }

    fn count_on(&self, layers: Layers) -> usize {
        let count = |column: &[u32]| column.iter().map(|&own| u32::from(own & layers.0 != 0)).sum::<u32>() as usize;
        count(self.rows().layers) + count(self.side.columns.discs().layers)
    }

    #[inline]
    fn find_pairs(&self, mut visit: impl FnMut(u32, u32)) {
        self.visit_pairs(&mut move |[firsts, seconds]| firsts.iter().zip(seconds).for_each(|(&a, &b)| visit(a, b)));
    }
}
