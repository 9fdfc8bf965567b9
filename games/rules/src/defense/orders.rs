//! What a player can do: build, upgrade, turn, aim and sell.

use super::battle::{Battle, Defender, Mode, class_kind, tile_center};
use crate::Error;
use crate::kit::timeline_of;
use serde::{Deserialize, Serialize};
use throng::combat::Priority;

/// Tiles round the portal and the keep that stay clear.
const CLEARING: u32 = 1;

pub(super) const PRIORITIES: [(Priority, &str); 6] = [
    (Priority::First, "First"),
    (Priority::Last, "Last"),
    (Priority::Nearest, "Nearest"),
    (Priority::Farthest, "Farthest"),
    (Priority::Strongest, "Strongest"),
    (Priority::Densest, "Densest"),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Order {
    Build { class: u8, tile: [u32; 2], turn: u8 },
    Upgrade([u32; 2]),
    Turn([u32; 2]),
    NextPriority([u32; 2]),
    Sell([u32; 2]),
    CallWave,
}

/// The unit vector that is `turn` eighths of a turn from east.
pub(super) fn direction(turn: u8) -> [f32; 2] {
    let (sin, cos) = libm::sincosf(f32::from(turn % 8) * std::f32::consts::FRAC_PI_4);
    [cos, sin]
}

impl Battle {
    pub(super) fn defender_on(&self, tile: [u32; 2]) -> Option<&Defender> {
        self.state.defenders.iter().find(|defender| defender.tile == tile)
    }

    /// Why a defender of `class` cannot be built on `tile`, if it cannot.
    pub(super) fn objection(&self, class: u8, tile: [u32; 2]) -> Option<&'static str> {
        let (walls, data) = (self.world.walls()?, &self.data);
        let is_near = |letter| (0..2).all(|axis| tile[axis].abs_diff(data.find(letter)[axis]) <= CLEARING);
        let cuts_off = || {
            let marching = self
                .world
                .agents()
                .filter(|agent| agent.steering != throng::Steering::Host)
                .map(|agent| agent.position);
            let mut starts: Vec<_> = marching.filter(|&point| walls.tile_at(point) != Some(tile)).collect();
            starts.push(self.portal());
            walls.would_cut_off(&[tile], &starts, &[tile_center(data.find('K'))]).unwrap_or(true)
        };
        match data.classes.get(usize::from(class)) {
            _ if self.state.defenders.len() >= data.max_defenders => {
                Some("You have all the defenders that you can lead")
            }
            Some(class) if class.price * 10 > self.state.gold => Some("Not enough gold"),
            _ if walls.is_solid_tile(tile[0], tile[1]) || is_near('P') || is_near('K') => {
                Some("There is no room there")
            }
            _ if self.state.mode != Mode::Pileup && cuts_off() => Some("That would block the way"),
            Some(_) => None,
            None => Some("There is no such defender"),
        }
    }

    /// The price of a defender's next level, if it has one.
    pub(super) fn upgrade_price(&self, defender: &Defender) -> Option<u64> {
        let class = &self.data.classes[usize::from(defender.class)];
        (defender.level + 1 < self.data.max_level).then(|| class.upgrade_price(defender.level))
    }

    /// An order that is not allowed is ignored.
    pub(super) fn obey(&mut self, order: Order) -> Result<(), Error> {
        let tile = match order {
            Order::Build { class, tile, turn } if self.objection(class, tile).is_none() => {
                self.state.gold -= self.data.classes[usize::from(class)].price * 10;
                return self.build(class, tile, turn);
            }
            Order::Build { .. } => return Ok(()),
            Order::CallWave => {
                if let Some(timeline) = timeline_of(&self.world).filter(|_| self.is_resting()) {
                    self.world.call_wave(timeline)?;
                }
                return Ok(());
            }
            Order::Upgrade(tile) | Order::Turn(tile) | Order::NextPriority(tile) | Order::Sell(tile) => tile,
        };
        let Some(place) = self.state.defenders.iter().position(|defender| defender.tile == tile) else { return Ok(()) };
        let mut defender = self.state.defenders[place];
        match order {
            Order::Upgrade(_) => {
                let Some(left) =
                    self.upgrade_price(&defender).and_then(|price| self.state.gold.checked_sub(price * 10))
                else {
                    return Ok(());
                };
                self.world.disarm(defender.agent, self.weapon(defender.class, defender.level))?;
                (self.state.gold, defender.level) = (left, defender.level + 1);
                self.world.arm(defender.agent, self.weapon(defender.class, defender.level))?;
            }
            Order::Turn(_) => {
                defender.turn = defender.turn.wrapping_add(1) % 8;
                self.world.face(defender.agent, Some(direction(defender.turn)))?;
            }
            Order::NextPriority(_) => {
                let now = PRIORITIES.iter().position(|&(priority, _)| priority == defender.priority).unwrap_or(0);
                defender.priority = PRIORITIES[(now + 1) % PRIORITIES.len()].0;
            }
            _ => {
                self.state.gold += self.data.classes[usize::from(defender.class)].refund(defender.level) * 10;
                self.state.defenders.remove(place);
                self.world.despawn(defender.agent);
                return self.set_solid(tile, false);
            }
        }
        self.world.set_priority(defender.agent, defender.priority);
        self.state.defenders[place] = defender;
        Ok(())
    }

    pub(super) fn build(&mut self, class: u8, tile: [u32; 2], turn: u8) -> Result<(), Error> {
        let (agent, definition) =
            (self.world.spawn(class_kind(class), tile_center(tile))?, &self.data.classes[usize::from(class)]);
        let priority = definition.weapon.aim.priority;
        if definition.turns {
            self.world.face(agent, Some(direction(turn)))?;
        }
        self.world.arm(agent, self.weapon(class, 0))?;
        self.state.defenders.push(Defender { agent, class, level: 0, tile, turn, priority });
        self.set_solid(tile, true)
    }

    fn set_solid(&mut self, [column, row]: [u32; 2], is_solid: bool) -> Result<(), Error> {
        self.world.set_solid(column, row, is_solid)?;
        self.world.finish_fields();
        Ok(())
    }

    /// What a steady player would do now: follow the plan, and upgrade when that is the better buy.
    pub(super) fn suggestion(&self) -> Option<Order> {
        let defenders = &self.state.defenders;
        let mut plan = self.data.autopilot.plan.iter();
        let unbuilt = plan.find(|&&(_, column, row, _)| self.defender_on([column, row]).is_none());
        let cheapest =
            defenders.iter().filter_map(|defender| Some((self.upgrade_price(defender)?, defender.tile))).min();
        let upgrades: u32 = defenders.iter().map(|defender| defender.level).sum();
        match (unbuilt, cheapest) {
            (Some(&(class, column, row, turn)), _) if upgrades as usize + 7 > defenders.len() => {
                let can_pay = self.data.classes[usize::from(class)].price * 10 <= self.state.gold;
                can_pay.then_some(Order::Build { class, tile: [column, row], turn })
            }
            (_, Some((price, tile))) if price * 10 <= self.state.gold => Some(Order::Upgrade(tile)),
            _ => None,
        }
    }
}
