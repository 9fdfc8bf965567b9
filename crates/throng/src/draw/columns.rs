//! The staged items and what they are sorted by, a column for each field.

use std::ops::Range;

use super::buffer::fit;
use super::item::{Detail, Item};
use super::sort::{GAP, Keys, ordered};
use super::view::View;
use crate::macros::{heap_bytes, reserve_total};

/// A sprite or a ready-made instance that is in view.
#[derive(Clone, Copy)]
pub(super) struct Staged {
    pub(super) item: Item,
    /// Counts only if the item is `DETAILED`.
    pub(super) detail: Detail,
    pub(super) layer: u8,
    /// The world's y that it is sorted by.
    pub(super) y: f32,
    pub(super) id: u64,
}

macro_rules! columns {
    ($($field:ident: $type:ty,)*) => {
        /// 52 bytes an item. Each column is as long as any frame has needed.
        #[derive(Clone, Debug, Default)]
        pub(super) struct Columns {
            $(pub(super) $field: Vec<$type>,)*
        }

        /// A run of items that one task may write.
        pub(super) struct ColumnsMut<'a> {
            $(pub(super) $field: &'a mut [$type],)*
        }

        impl Columns {
            /// The items from `start` to `end`, for which it grows.
            pub(super) fn fit(&mut self, start: usize, end: usize) -> ColumnsMut<'_> {
                ColumnsMut { $($field: &mut fit(&mut self.$field, end)[start..],)* }
            }

            #[inline(always)]
            pub(super) fn all_mut(&mut self) -> ColumnsMut<'_> {
                ColumnsMut { $($field: &mut self.$field,)* }
            }

            pub(super) fn reserve(&mut self, total: usize) {
                $(reserve_total(&mut self.$field, total);)*
            }

            pub(super) fn heap_bytes(&self) -> usize {
                0 $(+ heap_bytes(&self.$field))*
            }
        }

        impl ColumnsMut<'_> {
            #[inline(always)]
            pub(super) fn part(&mut self, places: Range<usize>) -> ColumnsMut<'_> {
                ColumnsMut { $($field: &mut self.$field[places.clone()],)* }
            }

            /// Takes the first `len` items.
            pub(super) fn split_off(&mut self, len: usize) -> Option<Self> {
                Some(Self { $($field: self.$field.split_off_mut(..len)?,)* })
            }
        }
    };
}

columns! {
    items: Item,
    details: Detail,
    coarse: u32,
    depths: u32,
    ids: u64,
}

impl Columns {
    pub(super) fn keys(&self, len: usize) -> Keys<'_> {
        Keys { coarse: &self.coarse[..len], depths: &self.depths[..len], ids: &self.ids[..len] }
    }
}

impl ColumnsMut<'_> {
    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, staged: &Staged, view: &View) {
        let depth = staged.y * view.down;
        self.items[place] = staged.item;
        if staged.item.has(Item::DETAILED) {
            self.details[place] = staged.detail;
        }
        self.coarse[place] = view.depth_scale.key(staged.layer, depth);
        (self.depths[place], self.ids[place]) = (ordered(depth), staged.id);
    }

    /// Makes a place one that holds no item.
    #[inline(always)]
    pub(super) fn leave_gap(&mut self, place: usize) {
        self.coarse[place] = GAP;
    }
}
