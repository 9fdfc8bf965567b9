//! A grid of only the cells in use, under coarser grids that hold the large bodies and mark where space is empty.

mod lattice;
mod lookup;
mod sizing;
mod table;

use super::block::{Entry, NONE};
use super::buckets::{Buckets, Place};
use super::walk::Nested;
use crate::error::{Error, MAX_COORDINATE, check};
use crate::geometry::{Body, Bounds, Shape};
use crate::index::{Cell, SpatialIndex, check_bodies, check_body};
use crate::macros::Scratch;
use lattice::{Key, LEVEL_BITS, LEVELS, Lattice, TOP_LEVEL};
use table::Table;

/// In world units.
const SMALLEST_CELL: f32 = 1e-6;

state! {
    /// A grid that is kept up to date by moving a body between cells, for large worlds where little moves.
    ///
    /// [`set`](SpatialIndex::set) and [`remove`](SpatialIndex::remove) take constant time on average. The grid sizes
    /// its cells from the bodies it holds, and files them all again on the rare edit that finds that size far off.
    /// [`with_cell_size`](Self::with_cell_size) rules that out.
    ///
    /// ```
    /// use throng::index::{Body, HashGrid, SpatialIndex};
    /// use throng::{Layers, Shape};
    ///
    /// let mut pickups = HashGrid::default();
    /// pickups.set(7, Body::circle([-5000.0, 120.0], 4.0))?;
    /// let magnet = Shape::circle([-4980.0, 120.0], 30.0);
    /// assert_eq!(pickups.any_overlapping(magnet, Layers::ALL, |_| true), Some(7));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Default)]
    pub struct HashGrid {
        buckets: Buckets,
        table: Table,
        lattice: Lattice,
        levels: [Level; LEVELS],
        /// The finest cell that holds everything.
        root: Option<Key>,
        is_size_fixed: bool,
        /// Since the cell size was last reviewed.
        edits: usize,
        /// Empty, but while the bodies are filed again.
        refiling: Scratch<Vec<(u32, Body)>>,
    }
}

/// The bodies of one size class.
#[derive(Clone, Copy, Debug, Default)]
struct Level {
    bodies: u32,
    /// The largest reach that it has held since it was last empty.
    reach: f32,
    /// The largest `reach` of this level and the finer ones.
    reach_with_finer: f32,
}

impl HashGrid {
    /// An empty grid whose finest cells stay `cell_size` world units wide. `throng tune` tells whether that pays.
    ///
    /// # Errors
    /// Refuses a size that is not between 1e-6 and 1e9.
    pub fn with_cell_size(cell_size: f32) -> Result<Self, Error> {
        check((SMALLEST_CELL..=MAX_COORDINATE).contains(&cell_size), "cell size", cell_size, "between 1e-6 and 1e9")?;
        Ok(Self { lattice: Lattice::new(cell_size), is_size_fixed: true, ..Self::default() })
    }

    /// The side of the finest cells at present, in world units.
    pub fn cell_size(&self) -> f32 {
        self.lattice.cell_size
    }

    fn clear(&mut self) {
        self.buckets.clear();
        self.table.clear();
        (self.levels, self.root) = Default::default();
    }

    fn add(&mut self, id: u32, body: &Body) {
        let entry = self.buckets.admit(id, body);
        self.insert(entry);
    }

    fn insert(&mut self, entry: Entry) {
        let home = self.lattice.home(&entry);
        let level = &mut self.levels[home.level() as usize];
        level.bodies += 1;
        if entry.reach() > level.reach {
            self.set_reach(home.level(), entry.reach());
        }

        let mut slot = self.table.entry(home);
        let mut is_new = slot.is_empty();
        self.buckets.push(&mut slot.bucket, NONE, entry);
        // Ancestors learn of a new cell or a new layer, up to the first that knew already.
        let mut cell = home;
        while is_new || slot.layers | entry.layers != slot.layers {
            slot.layers = slot.layers | entry.layers;
            let Some(parent) = cell.parent() else { break };
            slot = self.table.entry(parent);
            is_new = slot.is_empty();
            slot.children |= cell.bit();
            cell = parent;
        }
        self.update_root(cell);
    }

    fn take_out(&mut self, place: Place) {
        let home = self.lattice.home(&self.buckets.entry(place));
        let level = &mut self.levels[home.level() as usize];
        level.bodies -= 1;
        if level.bodies == 0 {
            self.set_reach(home.level(), 0.0);
        }

        let mut slot = self.table.entry(home);
        self.buckets.remove(&mut slot.bucket, place);
        let mut cell = home;
        while slot.is_empty() {
            self.table.remove(cell);
            let Some(parent) = cell.parent() else { break };
            slot = self.table.entry(parent);
            slot.children &= !cell.bit();
            cell = parent;
        }
        self.update_root(cell);
    }

    /// After an edit that reached up as far as `changed`.
    fn update_root(&mut self, changed: Key) {
        if self.root.is_some_and(|root| changed.level() < root.level()) {
            return;
        }
        let mut root = Key::new(TOP_LEVEL, [0, 0]);
        while let slot = self.table.get(root)
            && slot.bucket.len == 0
            && slot.children.is_power_of_two()
        {
            root = root.child(slot.children.trailing_zeros());
        }
        self.root = (!self.table.get(root).is_empty()).then_some(root);
    }

    fn set_reach(&mut self, level: u32, reach: f32) {
        self.levels[level as usize].reach = reach;
        let mut largest = 0.0;
        for level in &mut self.levels {
            largest = level.reach.max(largest);
            level.reach_with_finer = largest;
        }
    }

    fn visit_cells(&self, cell: Key, visit: &mut impl FnMut(Cell)) {
        let slot = self.table.get(cell);
        let Bounds { min, max } = self.lattice.ground(cell.corner(), 1 << (cell.level() * LEVEL_BITS));
        visit(Cell { min, max, bodies: slot.bucket.len as usize, level: cell.level() });
        let mut children = slot.children;
        while children != 0 {
            self.visit_cells(cell.child(children.trailing_zeros()), visit);
            children &= children - 1;
        }
    }
}

impl SpatialIndex for HashGrid {
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error> {
        check_bodies(bodies)?;
        self.guess_cell_size(bodies);
        self.clear();
        (0..).zip(bodies).for_each(|(id, body)| self.add(id, body));
        self.review_cell_size();
        Ok(())
    }

    #[inline]
    fn set(&mut self, id: u32, body: Body) -> Result<(), Error> {
        check_body(id, &body)?;
        let entry = self.buckets.admit(id, &body);
        match self.buckets.place(id) {
            Some(place) => {
                let (old, home) = (self.buckets.entry(place), self.lattice.home(&entry));
                let is_covered =
                    entry.reach() <= self.levels[home.level() as usize].reach && entry.layers == old.layers;
                if is_covered && home == self.lattice.home(&old) {
                    self.buckets.overwrite(place, entry);
                } else {
                    self.take_out(place);
                    self.insert(entry);
                }
            }
            None => self.insert(entry),
        }
        self.count_edit();
        Ok(())
    }

    fn remove(&mut self, id: u32) -> bool {
        let Some(place) = self.buckets.place(id) else { return false };
        self.take_out(place);
        self.count_edit();
        true
    }

    fn get(&self, id: u32) -> Option<Body> {
        self.buckets.get(id)
    }

    fn len(&self) -> usize {
        self.buckets.len()
    }

    fn cells(&self, mut visit: impl FnMut(Cell)) {
        if let Some(root) = self.root {
            self.visit_cells(root, &mut visit);
        }
    }

    fn count_tests(&self, shape: Shape) -> usize {
        self.count_candidates(&shape)
    }
}
