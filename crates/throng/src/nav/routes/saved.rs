//! How routes are saved. They are the solver's, so a later version drops them and searches again.

use super::jams::{Jam, Jams};
use super::sheet::{SectorCells, Sheet};
use super::{Route, Routes};
use crate::Error;
use crate::error::check_saved;
use crate::saving::{cells, saved, saved_columns};

cells!(i8);
saved_columns!(Jam { tile, delay });
saved_columns!(SectorCells { sector, number, known, trusted, fresh, odometer });
saved!(Jams { all: table, seen: skip });
saved!(Sheet { blocks: table, ways: table, lengths: table, odometer: value, has_dead_end: value, is_roundabout: value, table: skip } then Sheet::finish_loading);
saved!(Route {
    key: required,
    goals: table,
    sheet: section,
    spoiled_from: value,
    spoiled_at: value,
    jammed_from: value,
    jammed: value,
    kept_until: value,
});
saved!(Routes { all: section, jams: section, debt: value, frame: section, revision: value, work: skip } then checked);

fn checked(routes: Routes) -> Result<Routes, Error> {
    let is_sound = |route: &Route| crate::error::check_points("a goal", &route.goals).is_ok();
    let is_ordered = routes.all.is_sorted_by(|a, b| a.key < b.key);
    check_saved(is_ordered && routes.all.iter().all(is_sound) && routes.debt < 1 << 40, "routes").map(|()| routes)
}
