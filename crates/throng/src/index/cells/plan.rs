//! Chooses the size classes and their cells from a survey.

use super::class::{Class, MAX_BUCKETS_PER_DISC, MIN_BUCKETS};
use super::survey::{Bin, Survey};

/// Room is reserved for this many classes, which span radii from 1 to over 10,000.
pub(crate) const USUAL_CLASSES: usize = 16;
/// One sort makes no more classes than this: after half as many, each takes in an octave at least.
pub(crate) const MAX_CLASSES: usize = 128;
/// The spacing of a tight crowd, in radii.
const PACKED_SPACING: f32 = 1.7;
/// Sizes share a class only while its cells are expected to hold at most this many discs.
const MAX_LOAD: f32 = 6.0;
/// Cells that hold fewer discs than this are no cheaper to search.
const LEAST_LOAD: f32 = 0.5;
/// What it costs a disc to search another class, against one more disc in each cell of its own.
const SEARCH_COST: f32 = 25.0;
/// A cell grows past its discs only once they lie this many diameters apart.
const ROOMY: f32 = 3.0;
/// A class of fewer discs is not worth a second survey.
const MIN_FITTED: usize = 4096;
/// Squared distances under about the square of this are lost to underflow.
const MIN_CELL: f32 = 1e-15;
/// Keeps every cell's number under 2^46, which `Class::cell_of` needs.
const MIN_CELL_PER_COORDINATE: f32 = 1.0 / (1_u64 << 46) as f32;

/// The most buckets that `discs` discs in the usual number of classes can need.
pub(super) fn most_buckets(discs: usize) -> usize {
    MAX_BUCKETS_PER_DISC * discs + 2 * MIN_BUCKETS * USUAL_CLASSES
}

/// Adds them after those that `classes` has.
pub(super) fn choose_classes(
    survey: &Survey,
    spacing: Option<f32>,
    chosen_size: Option<f32>,
    classes: &mut Vec<Class>,
) {
    let spacing = chosen_size.or(spacing);
    let (mut bins, first) = (survey.bins().peekable(), classes.len());
    while let Some(mut sizes) = bins.next() {
        let must_join = classes.len() - first >= MAX_CLASSES / 2;
        while let Some(larger) = bins.next_if(|&larger| {
            should_join(sizes, larger, spacing.unwrap_or(0.0))
                || must_join && larger.max_radius < 2.5 * sizes.min_radius
        }) {
            sizes.absorb(larger);
        }
        classes.push(Class::new(sizes, cell_size(sizes, spacing, chosen_size, survey), survey.bounds, classes.last()));
    }
}

/// Gives a class that holds most discs its own bounds, if those of all would make it share buckets. So a far base or
/// goal of another size costs a horde little. `bounds_of` reads the input for the discs from one radius to another.
pub(super) fn fit_main_class(classes: &mut [Class], first: usize, bounds_of: impl FnOnce([f32; 2]) -> [[f32; 2]; 2]) {
    let discs = classes[first..].iter().map(|class| class.rows().len()).sum::<usize>();
    let is_main = |class: &Class| (MIN_FITTED.max(discs - discs / 8)..discs).contains(&class.rows().len());
    if let Some(main) =
        (first..classes.len()).find(|&number| is_main(&classes[number]) && classes[number].shares_buckets())
    {
        classes[main].narrow_to(bounds_of([classes[main].min_radius, classes[main].max_radius]));
        (main + 1..classes.len()).for_each(|later| classes[later].first_bucket = classes[later - 1].end_bucket());
    }
}

/// Whether the spacing cannot matter, since even spread evenly over their bounds the discs would lie close.
pub(super) fn is_one_dense_size(survey: &Survey) -> bool {
    let ([low, high], mut bins) = (survey.bounds, survey.bins());
    let (Some(only), None) = (bins.next(), bins.next()) else { return false };
    let (diameter, room) = (2.0 * only.max_radius, ROOMY * 2.0 * only.max_radius);
    let [width, height] = [0, 1].map(|axis| high[axis] - low[axis] + diameter);
    width.max(height) * width.max(height) < room * room * survey.count as f32
}

/// Whether widening a class's cells for some larger discs is cheaper than giving those a class of their own.
fn should_join(sizes: Bin, larger: Bin, spacing: f32) -> bool {
    let spacing = spacing.max(PACKED_SPACING * sizes.min_radius).max(MIN_CELL);
    let load = |bin: Bin| (2.0 * bin.max_radius / spacing) * (2.0 * bin.max_radius / spacing);
    let added_work = (load(larger) - load(sizes).max(LEAST_LOAD)) * sizes.count as f32;
    load(larger) <= MAX_LOAD && added_work <= SEARCH_COST * sizes.count.min(larger.count) as f32
}

/// One diameter, or more for discs so far apart that a query would cross mostly empty cells.
fn cell_size(sizes: Bin, spacing: Option<f32>, chosen_size: Option<f32>, survey: &Survey) -> f32 {
    let ([low, high], diameter) = (survey.bounds, 2.0 * sizes.max_radius);
    let extent = (high[0] - low[0]).max(high[1] - low[1]);
    let spacing = spacing.unwrap_or(if diameter > 0.0 { 0.0 } else { extent / (survey.count as f32).sqrt() });
    // A power of two, so that noise in the estimate seldom changes the cells from one step to the next.
    let roomy = if spacing > ROOMY * diameter { power_of_two_below(spacing) } else { 0.0 };
    // The spacing is that of all sizes. Cells that would only just share buckets are doubled, to keep far discs out of a search.
    let cells = |size: f32| ((high[0] - low[0]) / size + 4.0) * ((high[1] - low[1]) / size + 4.0);
    let most = (MAX_BUCKETS_PER_DISC * sizes.count as usize) as f32;
    let roomy = if roomy > 0.0 && cells(roomy) > most && cells(2.0 * roomy) <= most { 2.0 * roomy } else { roomy };
    let farthest = low.into_iter().chain(high).map(f32::abs).fold(0.0, f32::max);
    diameter.max(chosen_size.unwrap_or(roomy)).max(MIN_CELL).max(power_of_two_below(farthest * MIN_CELL_PER_COORDINATE))
}

fn power_of_two_below(value: f32) -> f32 {
    f32::from_bits(value.to_bits() & f32::INFINITY.to_bits())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Body, Layers, Shape};
    use crate::index::{FlatGrid, SpatialIndex};
    use crate::random::Random;

    #[test]
    fn far_discs_of_other_sizes_leave_a_horde_a_bucket_for_each_cell() {
        let (mut random, mut grid) = (Random::new(1), FlatGrid::default());
        for far in [1e4, -3e5, 2e7] {
            let mut bodies: Vec<Body> =
                (0..MIN_FITTED).map(|_| Body::circle(random.in_circle([50.0; 2], 500.0), 6.0)).collect();
            for radius in [20.0, 90.0] {
                bodies.push(Body::circle([far, 0.0], radius));
                bodies.extend((0..50).map(|_| Body::circle(random.in_circle([50.0; 2], 600.0), radius)));
            }
            grid.rebuild(&bodies).unwrap();
            let horde = grid.sorted().classes().iter().find(|class| class.rows().len() >= MIN_FITTED).unwrap();
            assert!(grid.sorted().classes().len() > 1 && !horde.shares_buckets());
            for center in (0..100).map(|_| random.in_circle([50.0; 2], 700.0)).chain([[far, 0.0]]) {
                let (shape, mut found) = (Shape::circle(center, 30.0), Vec::new());
                grid.overlapping(shape, Layers::ALL, |id| found.push(id));
                found.sort_unstable();
                assert!(
                    found.into_iter().eq((0..bodies.len() as u32).filter(|&id| shape.overlaps(bodies[id as usize])))
                );
            }
        }
    }
}
