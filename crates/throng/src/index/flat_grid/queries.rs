//! The searches of `FlatGrid`.

use super::FlatGrid;
use crate::geometry::{Body, Bounds, Layers, Shape, Sweep};
use crate::index::{Cell, Search, SpatialIndex};
use std::ops::ControlFlow;

impl FlatGrid {
    /// The bodies that may reach into `bounds`.
    fn around(&self, bounds: Bounds) -> impl Iterator<Item = (u32, Body)> {
        let runs = self.cells.classes().iter().flat_map(move |class| self.cells.runs_over(class, &bounds));
        let live = runs.flatten().filter(|&row| self.rows().radius[row] >= 0.0).map(|row| self.id_of(row));
        live.chain(self.side.ids.iter().copied()).filter_map(|id| Some((id, self.get(id)?)))
    }

    pub(super) fn candidates(&self, shape: &Shape) -> usize {
        shape.search_bounds().map_or(0, |bounds| self.around(bounds).count())
    }

    pub(super) fn list_cells(&self) -> Vec<Cell> {
        let mut listed = Vec::new();
        for (class, level) in self.cells.classes().iter().zip(0..) {
            let discs = self.rows();
            let live = class.rows().filter(|&row| discs.radius[row] >= 0.0);
            let mut cells: Vec<_> = live.map(|row| class.cell_of([discs.x[row].into(), discs.y[row].into()])).collect();
            cells.sort_unstable();
            listed.extend(cells.chunk_by(PartialEq::eq).map(|same| {
                let Bounds { min, max } = class.bounds_of(same[0], same[0]);
                Cell { min, max, bodies: same.len(), level }
            }));
        }
        if self.side.len() > 0 {
            let bodies = self.side.ids.iter().filter_map(|&id| self.get(id));
            let Bounds { min, max } = bodies.fold(Bounds::EMPTY, |all, body| all.joined(&body.enclosure()));
            listed.push(Cell { min, max, bodies: self.side.len(), level: self.cells.classes().len() as u32 });
        }
        listed
    }
}

impl Search for FlatGrid {
    fn find_overlapping(
        &self,
        shape: &Shape,
        layers: Layers,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let near = shape.search_bounds().into_iter().flat_map(|bounds| self.around(bounds));
        near.filter(|(_, body)| body.layers.matches(layers) && shape.overlaps(*body)).try_for_each(|(id, _)| visit(id))
    }

    fn find_near(&self, point: [f32; 2], layers: Layers, limit: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        let near = self.around(Bounds { min: point, max: point }.grown(limit));
        near.filter(|(_, body)| body.layers.matches(layers)).for_each(|(id, body)| _ = offer(id, &body));
    }

    fn find_along(&self, _: &Sweep, layers: Layers, _: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        self.find_all(layers, |id, body| _ = offer(id, body));
    }

    fn find_all(&self, layers: Layers, mut visit: impl FnMut(u32, &Body)) {
        let all = self.around(Bounds { min: [f32::NEG_INFINITY; 2], max: [f32::INFINITY; 2] });
        all.filter(|(_, body)| body.layers.matches(layers)).for_each(|(id, body)| visit(id, &body));
    }

    fn find_pairs(&self, mut visit: impl FnMut(u32, u32)) {
        for (id, body) in self.around(Bounds { min: [f32::NEG_INFINITY; 2], max: [f32::INFINITY; 2] }) {
            let near = self.around(body.enclosure());
            near.filter(|(other, near)| *other > id && body.overlaps(*near)).for_each(|(other, _)| visit(id, other));
        }
    }

    fn heap_bytes(&self) -> usize {
        FlatGrid::heap_bytes(self)
    }
}
