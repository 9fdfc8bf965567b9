//! The index for scenes in which everything moves: its storage and its edits.

mod bodies;
mod limits;
mod overlapping;
mod pairs;
mod queries;
mod ranked;
mod rows;
mod seekers;
mod side_list;
mod tile;
mod tiles;
mod tree;
mod verdicts;

use super::cells::{Cells, Columns, Discs, Spacing, Survey, Uniform};
use super::{Body, Cell, SpatialIndex, check_bodies, check_body};
use crate::error::{Error, MAX_COORDINATE, check, check_count};
use crate::exec::{Simd, Workers};
use crate::geometry::{Layers, Shape};
use crate::macros::{Scratch, reserve_total};
use bodies::{NOT_A_BOX, copy_circles, disc_of};
use fearless_simd::dispatch;
use side_list::SideList;
use std::ops::ControlFlow;
use tiles::Tiles;

/// Marks a place as one in the side list.
const ON_SIDE: u32 = 1 << 31;
/// The place of an id that has no body.
const NOWHERE: u32 = u32::MAX;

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
        tiles: Tiles,
        side: SideList,
        /// Ids below this are their own rows, and have no entry in `places`. It is 0, or every row.
        row_ids: usize,
        /// By id, from `row_ids` on: a row, a place in the side list with `ON_SIDE`, or `NOWHERE`.
        places: Vec<u32>,
        /// By id, as far as the last box. The disc of a box is only a circle round it.
        boxes: Vec<Body>,
        /// Discs by id, on their way to be sorted.
        input: Scratch<Columns>,
        len: usize,
        removed_frozen: usize,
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
        check(size > 0.0 && size <= MAX_COORDINATE, "cell size", size, "above 0 and at most 1e9")?;
        Ok(Self { cells: Cells::with_cell_size(size), ..Self::default() })
    }

    /// Chooses the vector instructions, which changes the speed and no answer. The default is the widest set.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// Sorts discs stably into cell order, dropping those whose x is NaN. Each one's id becomes its row.
    ///
    /// Given its own output and `spacing`, any grid makes the same cells and keeps the order. Queries then use `workers.simd`.
    pub(crate) fn rebuild_rows(&mut self, discs: Discs<'_>, spacing: &mut Spacing, workers: Workers<'_>) {
        self.sort_rows((discs, Uniform::NONE), spacing, workers);
        self.tiles.rebuild(&self.cells, self.simd);
    }

    /// The second part of `rebuild_rows` is for one thread. `with` is given it, to run once beside work of its own.
    pub(crate) fn finish_rows_with(&mut self, with: impl FnOnce(&Cells, &mut (dyn FnMut() + Send))) {
        let (cells, tiles, simd) = (&self.cells, &mut self.tiles, self.simd);
        with(cells, &mut || tiles.rebuild(cells, simd));
    }

    /// The first part of `rebuild_rows`, which `finish_rows_with` must follow. `uniform` is as in a [`Survey`].
    pub(crate) fn sort_rows(
        &mut self,
        (discs, uniform): (Discs<'_>, Uniform),
        spacing: &mut Spacing,
        workers: Workers<'_>,
    ) {
        let survey = Survey::knowing(&discs, uniform, workers);
        self.cells.sort(&discs, &survey, spacing, &mut [], workers);
        self.boxes.clear();
        (self.row_ids, self.simd) = (self.cells.len(), workers.simd);
        self.places.clear();
        self.side.clear();
        self.len = self.cells.len() - self.removed_frozen;
    }

    /// Makes `rebuild_rows` keep the rows that it has just sorted, and put its own after them. One must follow.
    pub(crate) fn freeze(&mut self) {
        self.cells.freeze();
        self.tiles.freeze();
    }

    /// Lets the next `rebuild_rows` replace every row.
    pub(crate) fn thaw(&mut self) {
        self.cells.thaw();
        self.removed_frozen = 0;
    }

    /// How many frozen rows have been removed.
    pub(crate) fn removed_frozen(&self) -> usize {
        self.removed_frozen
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
        self.tiles.reserve(bodies);
        self.side.reserve(side);
        reserve_total(&mut self.places, side);
    }

    /// How many more bodies `set` takes before it sorts the grid again, which ends the match of ids and rows.
    pub(crate) fn side_room(&self) -> usize {
        SideList::limit(self.cells.len()).saturating_sub(self.side.len())
    }

    fn finish_sort(&mut self) {
        self.tiles.rebuild(&self.cells, self.simd);
        self.side.clear();
        self.len = self.cells.len();
    }

    /// Sorts `input`, of which `survey` was just taken.
    fn sort_input(&mut self, survey: &Survey) {
        if survey.count != self.input.0.len() {
            self.places.clear();
        }
        self.places.resize(self.input.0.len(), NOWHERE);
        self.cells.sort(
            &self.input.0.discs(),
            survey,
            &mut Spacing::default(),
            &mut self.places,
            Workers::serial(self.simd),
        );
        self.row_ids = 0;
        self.finish_sort();
    }

    fn survey_input(&self) -> Survey {
        Survey::of(&self.input.0.discs(), Workers::serial(self.simd))
    }

    /// Sorts the side list in.
    fn reindex(&mut self) {
        let ids = self.row_ids + self.places.len();
        self.input.0.resize(ids);
        for id in 0..ids {
            let (disc, layers) =
                self.get(id as u32).map_or(([f32::NAN; 3], !0), |body| (disc_of(&body), body.layers.0));
            self.input.0.set(id, disc, layers);
        }
        let survey = self.survey_input();
        self.sort_input(&survey);
    }

    /// Gives the ids that were rows entries of their own, so that they can move.
    fn list_row_ids(&mut self) {
        let rows = self.cells.rows().radius.iter().zip(0..std::mem::take(&mut self.row_ids) as u32);
        self.places.splice(..0, rows.map(|(&radius, row)| if radius >= 0.0 { row } else { NOWHERE }));
        self.cells.forget_order();
    }

    #[inline]
    fn place_of(&self, id: u32) -> u32 {
        (id as usize).checked_sub(self.row_ids).map_or(id, |entry| self.places.get(entry).copied().unwrap_or(NOWHERE))
    }
}

impl SpatialIndex for FlatGrid {
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error> {
        check_count("the count of bodies", bodies.len())?;
        let are_circles = dispatch!(self.simd.level(), _simd => copy_circles(bodies, &mut self.input.0));
        if !are_circles {
            check_bodies(bodies)?;
            bodies.iter().enumerate().for_each(|(id, body)| self.input.0.set(id, disc_of(body), body.layers.0));
        }
        let survey = self.survey_input();
        if are_circles && !survey.all_within(bodies.len(), MAX_COORDINATE) {
            check_bodies(bodies)?;
        }
        bodies[..if are_circles { 0 } else { bodies.len() }].clone_into(&mut self.boxes);
        self.sort_input(&survey);
        Ok(())
    }

    fn set(&mut self, id: u32, body: Body) -> Result<(), Error> {
        check_body(id, &body)?;
        self.remove(id);
        if self.side_room() == 0 {
            self.reindex();
        } else if (id as usize) < self.row_ids {
            self.list_row_ids();
        }
        let entry = id as usize - self.row_ids;
        self.places.resize(self.places.len().max(entry + 1), NOWHERE);
        self.places[entry] = ON_SIDE | self.side.len() as u32;
        if !body.is_circle() {
            self.boxes.resize(self.boxes.len().max(id as usize + 1), NOT_A_BOX);
        }
        if let Some(listed) = self.boxes.get_mut(id as usize) {
            *listed = body;
        }
        self.side.push(id, &body);
        self.len += 1;
        Ok(())
    }

    fn remove(&mut self, id: u32) -> bool {
        let place = self.place_of(id);
        if place == NOWHERE || place & ON_SIDE == 0 && self.cells.rows().radius[place as usize] < 0.0 {
            return false;
        }
        if place & ON_SIDE == 0 {
            self.cells.remove(place as usize);
            self.removed_frozen += usize::from((place as usize) < self.cells.frozen_rows());
        } else if let Some(moved) = self.side.swap_remove((place & !ON_SIDE) as usize) {
            self.places[moved as usize - self.row_ids] = place;
        }
        if let Some(entry) = (id as usize).checked_sub(self.row_ids) {
            self.places[entry] = NOWHERE;
        }
        self.len -= 1;
        true
    }

    #[inline]
    fn get(&self, id: u32) -> Option<Body> {
        match self.place_of(id) {
            NOWHERE => None,
            row @ ..ON_SIDE => self.sorted_rows().body(row as usize),
            place => self.side_rows().body((place & !ON_SIDE) as usize),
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
        self.visit_overlapping(&shape, Some(Layers::ALL), self.side.len(), &mut |_| ControlFlow::Continue(()))
            .continue_value()
            .unwrap_or(0)
    }
}
