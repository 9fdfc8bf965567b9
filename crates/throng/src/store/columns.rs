//! The hot columns. They are declared once, here; spawning, reordering, sleeping and saving follow from that.

use super::permute::{ReorderScratch, Request, Skip, each_stray, each_swap, permute, uniform_run};
use super::{Flags, Mover};
use crate::error::{check, check_point, check_size};
use crate::exec::{Shares, Staggered, Workers, prefetch_at};
use crate::geometry::Body;
use crate::index::cells::Uniform;
use crate::{Error, Layers};
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const NO_STRAY: u32 = u32::MAX;

/// `indexed` columns are sorted by the index and copied back from it; `carried` ones follow the order it found, and
/// so do `usually_uniform` ones but where their values are the same.
macro_rules! columns {
    (
        indexed { $($(#[$indexed_doc:meta])* $indexed:ident: $indexed_type:ty,)* }
        usually_uniform { $($(#[$uniform_doc:meta])* $uniform:ident: $uniform_type:ty,)* }
        carried { $($(#[$carried_doc:meta])* $carried:ident: $carried_type:ty,)* }
    ) => {
        columns!(@all $($(#[$indexed_doc])* $indexed: $indexed_type,)* $($(#[$uniform_doc])* $uniform: $uniform_type,)* $($(#[$carried_doc])* $carried: $carried_type,)*);

        /// The carried values that must be copied out before rows are reordered, and the row that they go to.
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct Stray {
            /// `NO_STRAY` ends a task's list.
            row: u32,
            $($uniform: $uniform_type,)*
            $($carried: $carried_type,)*
        }

        impl RowsMut<'_> {
            /// Makes row `i` what row `order[i]` was, counting from the first of these, and tells `placed` the row at
            /// which each batch of movers now starts. Each indexed column comes sorted, with the rows that hold their
            /// values already, of which `x` has none. Of the rows that were uniform, the `kept` will be so again.
            /// `aside` is run once, beside this work.
            pub(super) fn reorder(
                self,
                (order, [was_uniform, kept]): (&[u32], [Uniform; 2]),
                ($($indexed,)*): ($((&[$indexed_type], Uniform),)*),
                scratch: &mut ReorderScratch<Stray>,
                (workers, aside): (Workers<'_>, &mut (dyn FnMut() + Send)),
                placed: impl Fn(usize, &[Mover]) + Sync,
            ) {
                let (base, shares, overflowed) = (self.first, workers.shares(self.x.len()), AtomicBool::new(false));
                workers.for_each(scratch.lists(shares).zip(shares.ranges()), |(strays, rows)| {
                    if overflowed.load(Relaxed) {
                        return;
                    }
                    let mut count = 0;
                    each_stray(order, rows, |row, from| {
                        // Field by field: a whole one is built on the stack, and its copy waits for those stores.
                        if let Some(stray) = strays.get_mut(count) {
                            stray.row = row as u32;
                            $(stray.$uniform = self.$uniform[was_uniform.stand_in_row(from)];)*
                            $(stray.$carried = self.$carried[from];)*
                        }
                        count += 1;
                    });
                    strays.get_mut(count).into_iter().for_each(|end| end.row = NO_STRAY);
                    overflowed.fetch_or(count > strays.len(), Relaxed);
                });
                let overflowed = overflowed.into_inner();
                if overflowed {
                    // The x column is free until it is copied back from the index.
                    each_swap(order, bytemuck::cast_slice_mut(self.x), |request| match request {
                        Request::Swap(a, b) => {
                            $(self.$uniform.swap(a, b);)*
                            $(self.$carried.swap(a, b);)*
                        }
                        Request::Prefetch(row) => {
                            $(prefetch_at(self.$uniform, row);)*
                            $(prefetch_at(self.$carried, row);)*
                        }
                    });
                }
                let chunks = self.shared(shares).zip(scratch.lists(shares));
                workers.for_each_and(aside, chunks, |(chunk, strays)| {
                    let first = chunk.first - base;
                    let rows = first.min(order.len())..(first + chunk.x.len()).min(order.len());
                    $(let (sorted, held) = $indexed;
                    for part in held.within(rows.clone()).others(rows.len()) {
                        chunk.$indexed[part.clone()].copy_from_slice(&sorted[rows.clone()][part]);
                    })*
                    let placed = |row: usize, movers: &[Mover]| placed(base + row, movers);
                    if overflowed {
                        return placed(first, &chunk.movers[..rows.len()]);
                    }
                    let strays = strays.iter().take_while(|stray| stray.row != NO_STRAY);
                    let kept = kept.within(rows);
                    let skip = if kept.is_empty() {
                        Skip::Alike(Uniform::new(0..usize::MAX)$(.and(Uniform::new(uniform_run(chunk.$uniform))))*)
                    } else {
                        Skip::Kept(kept)
                    };
                    let values = strays.clone().map(|stray| (stray.row as usize, columns!(@pairs $(stray.$uniform),*)));
                    permute((first, columns!(@pairs $(chunk.$uniform),*)), (order, skip), values, |_, _| ());
                    let values = strays.map(|stray| (stray.row as usize, columns!(@pairs $(stray.$carried),*)));
                    permute((first, columns!(@pairs $(chunk.$carried),*)), (order, Skip::NONE), values, |rows, batch| {
                        placed(rows.start, &columns!(@last batch, $($carried),*).0[..rows.len()]);
                    });
                });
            }
        }
    };
    (@pairs $last:expr) => { $last };
    (@pairs $first:expr, $($rest:expr),*) => { ($first, columns!(@pairs $($rest),*)) };
    (@last $pairs:expr, movers) => { $pairs };
    (@last $pairs:expr, $first:ident, $($rest:tt)*) => { columns!(@last $pairs.1, $($rest)*) };
    (@all $($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// One agent's hot values.
        #[derive(Clone, Copy, Debug, Default, Serialize)]
        pub(crate) struct Row {
            $($(#[$doc])* pub(crate) $field: $type,)*
        }

        state! {
            /// The awake agents, a row each.
            #[derive(Debug, Default, Serialize)]
            pub(crate) struct Rows {
                $($(#[$doc])* pub(crate) $field: Staggered<$type>,)*
                /// Rows that are known to have one radius, mass and pair of layers. See `horde.rs`.
                #[serde(skip)]
                pub(crate) uniform: Uniform,
            }
        }

        /// A run of rows that one task may write.
        pub(crate) struct RowsMut<'a> {
            pub(crate) first: usize,
            $(pub(crate) $field: &'a mut [$type],)*
        }

        impl<'a> RowsMut<'a> {
            pub(crate) fn chunks(mut self, rows: usize) -> impl Iterator<Item = RowsMut<'a>> {
                std::iter::from_fn(move || self.take(rows))
            }

            pub(crate) fn shared(mut self, shares: Shares) -> impl Iterator<Item = RowsMut<'a>> {
                shares.ranges().map_while(move |share| self.take(share.len()))
            }

            /// Takes away up to `rows` of the first rows.
            #[inline]
            fn take(&mut self, rows: usize) -> Option<Self> {
                let (first, len) = (self.first, rows.min(self.x.len()));
                self.first += len;
                Some(RowsMut { first, $($field: self.$field.split_off_mut(..len)?,)* }).filter(|_| len > 0)
            }
        }

        impl Rows {
            pub(crate) fn push(&mut self, row: Row) {
                $(self.$field.push(row.$field);)*
            }

            #[inline(always)]
            pub(crate) fn get(&self, row: usize) -> Row {
                Row { $($field: self.$field[row],)* }
            }

            pub(crate) fn set(&mut self, row: usize, values: Row) {
                let old = self.build_in(row);
                $(self.$field[row] = values.$field;)*
                if self.uniform.rows().contains(&row) && self.build_in(row) != old {
                    self.uniform = Uniform::NONE;
                }
            }

            /// The rows from `first` on. Only a reordering may change what `uniform` vouches for.
            pub(crate) fn tail_mut(&mut self, first: usize) -> RowsMut<'_> {
                RowsMut { first, $($field: &mut self.$field[first..],)* }
            }

            pub(super) fn truncate(&mut self, len: usize) {
                $(self.$field.resize(len);)*
            }

            /// Makes room for `rows` in all.
            pub(crate) fn reserve(&mut self, rows: usize) {
                $(self.$field.reserve(rows);)*
            }

            pub(crate) fn columns_agree_in_length(&self) -> bool {
                true $(&& self.$field.len() == self.len())*
            }
        }
    };
}

columns! {
    indexed {
        x: f32,
        y: f32,
        radius: f32,
        layers: u32,
    }
    usually_uniform {
        /// Infinite for an agent that nothing can push.
        mass: f32,
        /// The layers that push it.
        collides: u32,
    }
    carried {
        /// Where it was when the last step began.
        previous: [f32; 2],
        /// World units a step, without the last push.
        momentum: [f32; 2],
        movers: Mover,
    }
}

impl Rows {
    /// Vacant rows included.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.x.len()
    }

    #[inline]
    pub(crate) fn position(&self, row: usize) -> [f32; 2] {
        [self.x[row], self.y[row]]
    }
}

impl Row {
    #[inline]
    pub(crate) fn position(&self) -> [f32; 2] {
        [self.x, self.y]
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        Body::circle(self.position(), self.radius).on(Layers(self.layers))
    }

    /// Puts it somewhere with no motion to interpolate.
    pub(crate) fn teleport(&mut self, to: [f32; 2]) {
        ([self.x, self.y], self.previous, self.momentum) = (to, to, [0.0; 2]);
        self.movers.start_afresh();
        self.movers.flags.set(Flags::JOSTLED, false);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        [self.position(), self.previous, self.momentum]
            .into_iter()
            .try_for_each(|point| check_point("a position", point))?;
        check_size("radius", self.radius)?;
        check(self.mass >= MIN_MASS && (self.mass <= 1e9 || self.mass == f32::INFINITY), "mass", self.mass, MASS_RULE)?;
        check(self.layers != 0, "layers", 0.0, "at least one layer")?;
        check_size("speed", self.movers.speed)?;
        check_size("pace", self.movers.pace)?;
        self.movers.steering.check()
    }
}

const MIN_MASS: f32 = 1e-9;
const MASS_RULE: &str = "between 1e-9 and 1e9, or infinite";
