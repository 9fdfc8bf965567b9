//! Reading routes, for agent after agent. Neighbours mostly share a route and a sector, so it remembers the last of each.

use glam::Vec2;

use super::reading::{Lead, Reading, read_cell, read_unknown};
use super::sheet::{SectorCells, Sheet};
use super::{RouteKey, Routes};
use crate::nav::lattice::Lattice;
use crate::tiles::Walls;

pub(crate) struct Reader<'a> {
    routes: &'a Routes,
    route: Option<(RouteKey, Lattice, Option<&'a Sheet>)>,
    block: (u32, Option<&'a SectorCells>),
}

impl<'a> Reader<'a> {
    pub(crate) fn new(routes: &'a Routes) -> Self {
        Self { routes, route: None, block: (u32::MAX, None) }
    }

    #[inline]
    pub(crate) fn read(&mut self, walls: &Walls, key: RouteKey, point: [f32; 2]) -> Reading {
        let (_, lattice, sheet) = match &mut self.route {
            Some(known) if known.0 == key => &*known,
            other => {
                let is_alike = |known: &RouteKey| (known.span, known.breaks) == (key.span, key.breaks);
                let lattice =
                    other.filter(|known| is_alike(&known.0)).map_or_else(|| key.lattice(walls), |known| known.1);
                self.block.0 = u32::MAX;
                other.insert((key, lattice, self.routes.get(key).map(|route| &route.sheet)))
            }
        };
        let cell = lattice.cell_at(point);
        if !lattice.contains(cell) {
            return Reading { lead: Lead::ToGoal, left: None, wants_search: false };
        }
        let spot = lattice.spot(cell);
        if self.block.0 != spot.sector {
            self.block = (spot.sector, sheet.and_then(|sheet| sheet.block(spot.sector)));
        }
        let known = sheet.zip(self.block.1).and_then(|(sheet, block)| read_cell(lattice, sheet, block, (cell, spot)));
        match (known, *sheet) {
            (Some(reading), _) => reading.off_edges(Vec2::from(lattice.center(cell)) - Vec2::from(point), lattice),
            (None, Some(sheet)) => read_unknown(lattice, walls, sheet, point),
            (None, None) => Reading { lead: Lead::ToGoal, left: None, wants_search: true },
        }
    }
}
