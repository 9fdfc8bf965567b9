//! A steady player, who builds and mends by a plan, and raids nests while there is time.

use super::commands::{Command, March};
use super::data::{Project, Work};
use super::land::{CENTER, MIDDLE, tile_near};
use super::town::{COIN, NEST, Town, YARD};
use crate::Error;
use crate::kit::{skip_waves, steps_in, waves};

/// Steps between its looks at the plan, and at the squad.
const BUILDING_BEAT: u64 = 20;
const MARCHING_BEAT: u64 = 300;
/// The most that it builds at one look, as a player would with one drag.
const BATCH: usize = 12;
/// It raids with no fewer.
const RAIDERS: usize = 12;
/// Seconds that the finale leaves before the last wave.
const RESPITE: u64 = 30;

impl Town {
    pub(super) fn suggestions(&self) -> Vec<Command> {
        let is_due = |beat| self.world.steps().is_multiple_of(beat);
        let mut commands = if is_due(BUILDING_BEAT) { self.next_works() } else { Vec::new() };
        commands.extend(is_due(MARCHING_BEAT).then(|| self.next_march()));
        commands
    }

    /// The first things in the plan that are missing and can be built, as far as the gold goes.
    fn next_works(&self) -> Vec<Command> {
        let (mut gold, mut commands) = (self.state.gold, Vec::new());
        for project in &self.data.autopilot.plan {
            let Some((tool, place)) = self.data.tools.iter().zip(0..).find(|(tool, _)| tool.title == project.tool)
            else {
                continue;
            };
            let missing: Vec<_> = match (tool.work, self.data.made_by(tool)) {
                (Work::Recruit, Some((kind, _))) => {
                    vec![[MIDDLE; 2]; project.count.saturating_sub(self.world.count(kind))]
                }
                _ => {
                    let is_bare = |&tile: &[u32; 2]| {
                        !self.walls().is_solid_tile(tile[0], tile[1]) && self.building_on(tile).is_none()
                    };
                    sites(project, self.plot(tool, [0; 2])[1][0]).filter(is_bare).collect()
                }
            };
            for tile in missing.into_iter().filter(|&tile| self.objection(tool, tile).is_none()) {
                let Some(left) = gold.checked_sub(tool.price * COIN).filter(|_| commands.len() < BATCH) else {
                    return commands;
                };
                gold = left;
                commands.push(Command::Use { tool: place, from: tile, to: tile });
            }
        }
        commands
    }

    fn next_march(&self) -> Command {
        let squad = self.soldiers();
        let raids = squad.len() >= RAIDERS && self.now() < self.data.autopilot.raids_until * 60;
        let nest = self.world.nearest(CENTER, f32::INFINITY, NEST).filter(|_| raids);
        // Beside the nest, so that they fight their way there.
        let to = nest.and_then(|nest| self.world.position(nest.id)).map_or(YARD, |[x, y]| [x, y + 40.0]);
        Command::Send { squad, to: tile_near(to), march: March::default() }
    }

    /// Spends the finale's gold by the plan, and puts the clock just before the last wave.
    pub(super) fn skip_to_finale(&mut self) -> Result<(), Error> {
        let last = waves(&self.world).last().map_or(0, |(wave, _)| steps_in(wave.at));
        (self.state.gold, self.state.skipped) = (self.data.finale_gold * COIN, last.saturating_sub(RESPITE * 60));
        skip_waves(&mut self.world, self.state.skipped)?;
        while let works @ [_, ..] = &self.next_works()[..] {
            works.iter().try_for_each(|command| self.obey(command.clone()))?;
        }
        Ok(())
    }
}

/// The first tiles of a project's buildings on all four sides of the town. `extra` is a building's side, less one.
fn sites(project: &Project, extra: u32) -> impl Iterator<Item = [u32; 2]> {
    let ([[left, top], [right, bottom]], every, extra) = (project.tiles, project.every.unwrap_or(1), extra as i32);
    let tiles = (top..=bottom).step_by(every).flat_map(move |y| (left..=right).step_by(every).map(move |x| (x, y)));
    let turned = tiles.flat_map(move |(x, y)| [[x, y], [-y - extra, x], [-x - extra, -y - extra], [y, -x - extra]]);
    turned.map(|tile| tile.map(|offset| MIDDLE.saturating_add_signed(offset)))
}
