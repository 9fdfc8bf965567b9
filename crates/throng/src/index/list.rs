use super::{Body, Cell, Search, SpatialIndex, check_bodies, check_body};
use crate::error::Error;
use crate::geometry::{Bounds, Layers, Shape, Sweep};
use std::ops::ControlFlow;

state! {
    /// An index that checks every body. It is the quickest for a few dozen, and the reference for the other indexes.
    #[derive(Debug, Default)]
    pub struct List {
        entries: Vec<(u32, Body)>,
        /// By id: the place in `entries` plus one, or 0 for none.
        places: Vec<u32>,
    }
}

impl List {
    fn place(&self, id: u32) -> Option<usize> {
        (*self.places.get(id as usize)? as usize).checked_sub(1)
    }

    fn on(&self, layers: Layers) -> impl Iterator<Item = &(u32, Body)> {
        self.entries.iter().filter(move |(_, body)| body.layers.matches(layers))
    }
}

impl SpatialIndex for List {
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error> {
        check_bodies(bodies)?;
        self.entries.clear();
        self.entries.extend((0..).zip(bodies.iter().copied()));
        self.places.clear();
        self.places.extend(1..=bodies.len() as u32);
        Ok(())
    }

    fn set(&mut self, id: u32, body: Body) -> Result<(), Error> {
        check_body(id, &body)?;
        if let Some(place) = self.place(id) {
            self.entries[place].1 = body;
        } else {
            self.entries.push((id, body));
            self.places.resize(self.places.len().max(id as usize + 1), 0);
            self.places[id as usize] = self.entries.len() as u32;
        }
        Ok(())
    }

    fn remove(&mut self, id: u32) -> bool {
        let Some(place) = self.place(id) else { return false };
        self.entries.swap_remove(place);
        if let Some(&(moved, _)) = self.entries.get(place) {
            self.places[moved as usize] = place as u32 + 1;
        }
        self.places[id as usize] = 0;
        true
    }

    fn get(&self, id: u32) -> Option<Body> {
        self.place(id).map(|place| self.entries[place].1)
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn cells(&self, mut visit: impl FnMut(Cell)) {
        if !self.is_empty() {
            let all = self.entries.iter().fold(Bounds::EMPTY, |all, (_, body)| all.joined(&body.enclosure()));
            visit(Cell { min: all.min, max: all.max, bodies: self.len(), level: 0 });
        }
    }

    fn count_tests(&self, _: Shape) -> usize {
        self.len()
    }
}

impl Search for List {
    fn find_overlapping(
        &self,
        shape: &Shape,
        layers: Layers,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.on(layers).filter(|(_, body)| shape.overlaps(*body)).try_for_each(|(id, _)| visit(*id))
    }

    fn find_near(&self, _: [f32; 2], layers: Layers, _: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        self.find_all(layers, |id, body| _ = offer(id, body));
    }

    fn find_along(&self, _: &Sweep, layers: Layers, _: f32, mut offer: impl FnMut(u32, &Body) -> f32) {
        self.find_all(layers, |id, body| _ = offer(id, body));
    }

    fn find_all(&self, layers: Layers, mut visit: impl FnMut(u32, &Body)) {
        self.on(layers).for_each(|(id, body)| visit(*id, body));
    }

    fn find_pairs(&self, mut visit: impl FnMut(u32, u32)) {
        for (place, (id, body)) in self.entries.iter().enumerate() {
            let earlier = self.entries[..place].iter();
            earlier.filter(|(_, other)| body.overlaps(*other)).for_each(|(other, _)| visit(*other, *id));
        }
    }
}
