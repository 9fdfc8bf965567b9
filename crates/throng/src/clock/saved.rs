//! How a slicer is saved.

use super::slicer::{Member, Slicer};
use crate::saving::{saved, saved_columns};

saved!(checked Slicer { slices: jagged, places: table, len: value, next: value, filling: value, now: value });
saved_columns!(Member { id, last_turn });
