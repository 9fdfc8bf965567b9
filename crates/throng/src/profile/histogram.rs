//! Percentiles of any number of times, in fixed memory.

/// Each doubling is cut into 2^7 buckets, so a bucket's middle is within 0.4% of all that it holds.
const PRECISION_BITS: u32 = 7;
/// Times from 2^36 nanoseconds, about a minute, share the last bucket.
const LONGEST: u64 = (1 << 36) - 1;
const BUCKETS: usize = bucket_of(LONGEST) + 1;

const fn bucket_of(nanoseconds: u64) -> usize {
    let shift = (nanoseconds | 1).ilog2().saturating_sub(PRECISION_BITS);
    ((shift as usize) << PRECISION_BITS) + (nanoseconds >> shift) as usize
}

fn middle_of(bucket: usize) -> u64 {
    let shift = (bucket >> PRECISION_BITS).saturating_sub(1);
    let lowest = ((bucket - (shift << PRECISION_BITS)) as u64) << shift;
    lowest + (1 << shift) / 2
}

#[derive(Clone)]
pub(super) struct Histogram {
    counts: Box<[u32]>,
}

heap_bytes!(Histogram { counts });

impl Default for Histogram {
    fn default() -> Self {
        Self { counts: vec![0; BUCKETS].into() }
    }
}

impl Histogram {
    pub(super) fn add(&mut self, nanoseconds: u64) {
        let count = &mut self.counts[bucket_of(nanoseconds.min(LONGEST))];
        *count = count.saturating_add(1);
    }

    pub(super) fn clear(&mut self) {
        self.counts.fill(0);
    }

    /// The least time that `percent` of the times do not exceed, or 0 if there are none.
    pub(super) fn percentile(&self, percent: u64) -> u64 {
        let total: u64 = self.counts.iter().map(|&count| u64::from(count)).sum();
        let (rank, mut seen) = ((total * percent).div_ceil(100), 0);
        let bucket = self.counts.iter().position(|&count| {
            seen += u64::from(count);
            seen >= rank
        });
        bucket.map_or(0, middle_of)
    }
}
