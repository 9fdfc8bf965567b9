//! The discs that one part of a sort takes.

use super::GROUP;
use super::set_bits;
use std::ops::Range;

/// The discs of the input whose keys are among `buckets`.
pub(super) struct Members<'a> {
    pub(super) keys: &'a [u32],
    /// The lowest and highest key in each group of the input.
    pub(super) key_ranges: &'a [[u32; 2]],
    pub(super) buckets: Range<u32>,
}

impl Members<'_> {
    /// Visits them in order, in runs that lie together in the input. `values` has one for each member, and a visit is
    /// given its run's first place in the input, keys and values.
    #[inline(always)]
    pub(super) fn each_run(&self, values: &mut [u32], mut visit: impl FnMut(usize, &[u32], &mut [u32])) {
        self.try_each_run(values, |first, keys, values| {
            visit(first, keys, values);
            Some(())
        });
    }

    /// As `each_run`, until a visit gives `None`.
    #[inline(always)]
    pub(super) fn try_each_run(
        &self,
        mut values: &mut [u32],
        mut visit: impl FnMut(usize, &[u32], &mut [u32]) -> Option<()>,
    ) -> Option<()> {
        let (Range { start, end }, mut group) = (self.buckets.clone(), 0);
        let mut visit = |first: usize, keys: &[u32]| {
            visit(first, keys, values.split_off_mut(..keys.len()).expect("a value for each member"))
        };
        while let Some(&[low, high]) = self.key_ranges.get(group) {
            let first = group * GROUP;
            let whole = self.key_ranges[group..].iter().take_while(|&&[low, high]| start <= low && high < end).count();
            group += whole.max(1);
            let keys = &self.keys[first..self.keys.len().min(group * GROUP)];
            if whole > 0 {
                visit(first, keys)?;
            } else if low < end && start <= high {
                let members = keys.iter().rfold(0, |bits: u64, key| bits << 1 | u64::from((start..end).contains(key)));
                set_bits(members).try_for_each(|member| visit(first + member, &keys[member..=member]))?;
            }
        }
        Some(())
    }
}
