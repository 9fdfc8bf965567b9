//! Separation on a host's own arrays.

use super::Crowd;
use super::push_rules::{ByMass, Halves};
use super::traversal::sum_contacts;
use crate::Error;
use crate::error::MAX_COORDINATE;
use crate::exec::{Executor, Serial, Simd, Workers};
use crate::index::cells::{Cells, Spacing, Survey};

/// Finds the pushes that part overlapping discs, of any mix of sizes, with no bounds and no cell size to choose.
///
/// It keeps only working memory: the same input gives the same bits whatever it was used for before, and once it
/// has seen as many discs it allocates nothing.
///
/// Pushes are exact but in a heap, where a disc has over 100 others in the cells around it (a packed crowd has about
/// 13). There a push comes from a sample of the neighbours, so that the work for each disc is bounded.
#[derive(Debug, Default)]
pub struct Separator {
    simd: Simd,
    cells: Cells,
    /// These are by row.
    pushes: [Vec<f32>; 2],
    mass: Vec<f32>,
    collides: Vec<u32>,
    pair_tests: u64,
}

impl Separator {
    /// Sets `out[i]` to the sum, over every disc that overlaps disc `i`, of half the overlap, pointing away from
    /// that disc. Discs on one spot part in directions that follow from the input alone.
    ///
    /// # Errors
    /// If the slices differ in length or hold 2^24 items or more, or a position or radius is NaN or out of range.
    pub fn pushes(&mut self, positions: &[[f32; 2]], radii: &[f32], out: &mut [[f32; 2]]) -> Result<(), Error> {
        self.separate_on(Crowd::new(positions, radii), &Serial, out)
    }

    /// Like [`pushes`](Self::pushes), with masses, immovable discs and layers, and on the host's threads.
    ///
    /// # Errors
    /// As for `pushes`, or if a mass is not above 0.
    pub fn separate(&mut self, crowd: Crowd<'_>, executor: &impl Executor, out: &mut [[f32; 2]]) -> Result<(), Error> {
        self.separate_on(crowd, executor, out)
    }

    /// Chooses the vector instructions, which changes the speed and no result. The default is the widest set.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// The pairs of discs that the last call tested, counting each lane of each vector.
    pub fn pair_tests(&self) -> u64 {
        self.pair_tests
    }

    /// Not generic, so that the kernels are compiled once, here, and not in each host.
    fn separate_on(&mut self, crowd: Crowd<'_>, executor: &dyn Executor, out: &mut [[f32; 2]]) -> Result<(), Error> {
        let workers = Workers { executor, simd: self.simd };
        crowd.check_columns(out.len())?;
        let survey = Survey::of(&crowd, workers);
        if !survey.all_within(out.len(), MAX_COORDINATE) {
            crowd.check_discs()?;
        }
        self.cells.sort(&crowd, &survey, &mut Spacing::default(), &mut [], workers);

        let (cells, order) = (&self.cells, self.cells.order());
        let sums = self.pushes.each_mut().map(|column| {
            column.resize(order.len(), 0.0);
            column.as_mut_slice()
        });
        self.pair_tests = if crowd.is_plain() {
            sum_contacts(cells, Halves, crowd.step, workers, sums)
        } else {
            let layers = cells.rows().layers;
            self.mass.clear();
            self.mass.extend(order.iter().map(|&place| crowd.masses.map_or(1.0, |masses| masses[place as usize])));
            self.collides.clear();
            self.collides
                .extend(crowd.collides.iter().flat_map(|all| order.iter().map(|&place| all[place as usize].0)));
            let collides = if crowd.collides.is_some() { &self.collides } else { layers };
            sum_contacts(cells, ByMass { mass: &self.mass, layers, collides }, crowd.step, workers, sums)
        };
        for ((&place, &x), &y) in order.iter().zip(&self.pushes[0]).zip(&self.pushes[1]) {
            out[place as usize] = [x, y];
        }
        Ok(())
    }
}
