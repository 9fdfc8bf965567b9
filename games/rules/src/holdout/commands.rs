//! What a player can do.

use super::building::sites;
use super::data::Work;
use super::land::tile_center;
use super::town::{NEST, SOLDIER, Town};
use crate::Error;
use serde::{Deserialize, Serialize};
use throng::{Formation, Handle, Order, Selection};

/// How a squad goes where it is sent.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Stance {
    /// It stops to fight whatever it meets.
    #[default]
    Fight,
    Run,
    Patrol,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct March {
    pub(super) stance: Stance,
    /// In a line abreast, and not a block.
    pub(super) is_line: bool,
    /// After the orders that the squad has already.
    pub(super) is_queued: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Command {
    /// A drag with a tool, from one tile to another.
    Use {
        tool: u8,
        from: [u32; 2],
        to: [u32; 2],
    },
    Sell {
        from: [u32; 2],
        to: [u32; 2],
    },
    Send {
        squad: Vec<Handle>,
        to: [u32; 2],
        march: March,
    },
    Hold(Vec<Handle>),
}

impl Town {
    /// A command that is not allowed is ignored.
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Use { tool, from, to } => {
                let Some(work) = self.data.tools.get(usize::from(tool)).map(|tool| tool.work) else { return Ok(()) };
                sites(work, from, to).try_for_each(|tile| self.use_tool(tool, tile))?;
            }
            Command::Sell { from, to } => sites(Work::Flood, from, to).for_each(|tile| self.sell(tile)),
            Command::Send { squad, to, march } => {
                let point = tile_center(to);
                let order = match (march.stance, self.world.nearest(point, 12.0, NEST)) {
                    (Stance::Fight, Some(nest)) => Order::attack(nest.id),
                    (Stance::Fight, None) => Order::attack_move(point),
                    (Stance::Run, _) => Order::move_to(point),
                    (Stance::Patrol, _) => Order::patrol(point),
                };
                let formation = if march.is_line { Formation::Line } else { Formation::Block };
                self.give(&squad, &order.formation(formation).queued(march.is_queued));
            }
            Command::Hold(squad) => self.give(&squad, &Order::hold()),
        }
        Ok(())
    }

    /// Only soldiers take orders. The world refuses one to a squad that has died, or to a place beyond its limits.
    fn give(&mut self, squad: &[Handle], order: &Order) {
        _ = self.world.order(Selection::from(squad).kind(SOLDIER), order);
    }
}
