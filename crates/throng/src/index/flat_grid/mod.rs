//! The index for scenes in which everything moves: its storage and its edits.

mod bodies;
mod queries;
mod side_list;

use super::cells::{Cells, Discs, reserve_total};
use super::{Body, Cell, SpatialIndex, check_bodies, check_body};
use crate::error::{Error, check, check_count};
use crate::exec::{Simd, Workers};
use crate::geometry::{Layers, Shape};
use crate::macros::heap_bytes;
use bodies::{ABSENT, Bodies};
use side_list::SideList;

/// Marks a place as one in the side list.
const ON_SIDE: u32 = 1 << 31;

state! {
    /// A grid that is sorted anew on each [`rebuild`](SpatialIndex::rebuild). It is the quickest index when most
    /// bodies move every step, and needs no bounds and no cell size.
    ///
    /// `set` and `remove` show at once. A body that is set goes to a short side list that every query reads, and the
    /// call that would overfill that list sorts the grid again.
    ///
    /// ```
    /// use throng::index::{Body, FlatGrid, SpatialIndex};
    ///
    /// let bodies: Vec<Body> = (0..100).map(|place| Body::circle([place as f32 * 15.0, 0.0], 8.0)).collect();
    /// let mut grid = FlatGrid::default();
    /// grid.rebuild(&bodies)?;
    ///
    /// let mut touching = 0;
    /// grid.pairs(|_, _| touching += 1);
    /// assert_eq!(touching, 99);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Default)]
    pub struct FlatGrid {
        cells: Cells,
        side: SideList,
        /// Ids below this are their own rows, and have no entry in `bodies` or `places`. It is 0, or every row.
        row_ids: usize,
        /// By id, from `row_ids` on.
        bodies: Vec<Body>,
        /// The row of each of `bodies`, or its place in the side list with `ON_SIDE`. Filled at the first edit.
        places: Vec<u32>,
        /// Whether any sorted row is a box, for which the row holds only a circle round it.
        has_boxes: bool,
        len: usize,
        simd: Simd,
    }
}

impl FlatGrid {
    /// A grid whose cells are `size` wide, in place of the size it would choose. Bodies wider than that still get
    /// cells that fit them.
    ///
    /// # Errors
    /// If `size` is not above 0, or is over 1e9.
    pub fn with_cell_size(size: f32) -> Result<Self, Error> {
        check(size > 0.0 && size <= crate::error::MAX_COORDINATE, "cell size", size, "above 0 and at most 1e9")?;
        Ok(Self { cells: Cells::with_cell_size(size), ..Self::default() })
    }

    /// Chooses the vector instructions, which changes the speed and no answer. The default is the widest set.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// Sorts discs stably into cell order, dropping those whose x is NaN. Each one's id becomes its row.
    ///
    /// Given its own output, any grid makes the same cells and keeps the order. Queries then use `workers.simd`.
    pub(crate) fn rebuild_rows(&mut self, discs: Discs<'_>, workers: Workers<'_>) {
        let survey = self.cells.survey(&discs, workers);
        self.cells.sort(&discs, &survey, workers);
        self.bodies.clear();
        (self.row_ids, self.has_boxes, self.simd) = (self.cells.len(), false, workers.simd);
        self.finish_sort();
    }

    /// The place in the input of `rebuild_rows` that each row came from.
    #[inline]
    pub(crate) fn order(&self) -> &[u32] {
        self.cells.order()
    }

    /// The sorted columns. A removed row keeps its centre, and has a negative radius and no layers.
    #[inline]
    pub(crate) fn rows(&self) -> Discs<'_> {
        self.cells.rows()
    }

    #[inline]
    pub(crate) fn sorted(&self) -> &Cells {
        &self.cells
    }

    /// Makes room for `rebuild_rows` with this many discs, and for a full side list after it.
    pub(crate) fn reserve(&mut self, bodies: usize) {
        let side = SideList::limit(bodies);
        self.cells.reserve(bodies);
        self.side.reserve(side);
        reserve_total(&mut self.bodies, side);
        reserve_total(&mut self.places, side);
    }

    /// How many more bodies `set` takes before it sorts the grid again, which ends the match of ids and rows.
    pub(crate) fn side_room(&self) -> usize {
        SideList::limit(self.cells.len()).saturating_sub(self.side.len())
    }

    fn finish_sort(&mut self) {
        self.side.clear();
        self.places.clear();
        self.len = self.cells.len();
    }

    /// Sorts the side list in.
    fn reindex(&mut self) {
        self.list_rows_by_id();
        let (source, workers) = (Bodies(&self.bodies), Workers::serial(self.simd));
        let survey = self.cells.survey(&source, workers);
        self.cells.sort(&source, &survey, workers);
        self.has_boxes = self.bodies.iter().any(|body| body.is_valid() && !body.is_circle());
        self.finish_sort();
    }

    /// Gives the ids that were rows entries of their own, so that they can move.
    fn list_rows_by_id(&mut self) {
        let (discs, rows) = (self.cells.rows(), std::mem::take(&mut self.row_ids));
        if rows > 0 {
            self.bodies.splice(..0, (0..rows).map(|row| circle_in(discs, row).unwrap_or(ABSENT)));
            self.places.splice(..0, 0..rows as u32);
            self.cells.forget_order();
        }
    }

    fn find_places(&mut self) {
        if self.places.len() < self.bodies.len() {
            self.places.resize(self.bodies.len(), 0);
            (0..).zip(self.cells.order()).for_each(|(row, &id)| self.places[id as usize] = row);
        }
    }

    #[inline(always)]
    fn id_of(&self, row: usize) -> u32 {
        if self.row_ids > 0 { row as u32 } else { self.cells.order()[row] }
    }
}

/// The circle in a row, unless it was removed.
#[inline(always)]
fn circle_in(discs: Discs<'_>, row: usize) -> Option<Body> {
    let radius = discs.radius[row];
    (radius >= 0.0).then(|| Body::circle([discs.x[row], discs.y[row]], radius).on(Layers(discs.layers[row])))
}

impl SpatialIndex for FlatGrid {
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error> {
        check_count("the count of bodies", bodies.len())?;
        let (are_valid, has_boxes) = bodies::inspect(bodies, self.simd);
        if !are_valid {
            check_bodies(bodies)?;
        }
        let (source, workers) = (Bodies(bodies), Workers::serial(self.simd));
        let survey = self.cells.survey(&source, workers);
        self.cells.sort(&source, &survey, workers);
        bodies.clone_into(&mut self.bodies);
        (self.row_ids, self.has_boxes) = (0, has_boxes);
        self.finish_sort();
        Ok(())
    }

    fn set(&mut self, id: u32, body: Body) -> Result<(), Error> {
        check_body(id, &body)?;
        if (id as usize) < self.row_ids {
            self.list_rows_by_id();
        }
        self.remove(id);
        if self.side_room() == 0 {
            self.reindex();
        }
        self.find_places();
        let entry = id as usize - self.row_ids;
        if entry >= self.bodies.len() {
            self.bodies.resize(entry + 1, ABSENT);
            self.places.resize(entry + 1, 0);
        }
        (self.bodies[entry], self.places[entry]) = (body, ON_SIDE | self.side.len() as u32);
        self.side.push(id, &body);
        self.len += 1;
        Ok(())
    }

    fn remove(&mut self, id: u32) -> bool {
        if self.get(id).is_none() {
            return false;
        }
        let place = (id as usize).checked_sub(self.row_ids).map_or(id, |entry| {
            self.find_places();
            self.bodies[entry] = ABSENT;
            self.places[entry]
        });
        if place & ON_SIDE == 0 {
            self.cells.remove(place as usize);
        } else if let Some(moved) = self.side.swap_remove((place & !ON_SIDE) as usize) {
            self.places[moved as usize - self.row_ids] = place;
        }
        self.len -= 1;
        true
    }

    #[inline]
    fn get(&self, id: u32) -> Option<Body> {
        match (id as usize).checked_sub(self.row_ids) {
            Some(entry) => self.bodies.get(entry).copied().filter(|body| !body.radius.is_nan()),
            None => circle_in(self.rows(), id as usize),
        }
    }

    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    fn cells(&self, visit: impl FnMut(Cell)) {
        self.list_cells().into_iter().for_each(visit);
    }

    fn count_tests(&self, shape: Shape) -> usize {
        self.candidates(&shape)
    }
}

impl FlatGrid {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.cells.heap_bytes() + self.side.heap_bytes() + heap_bytes(&self.bodies) + heap_bytes(&self.places)
    }
}
