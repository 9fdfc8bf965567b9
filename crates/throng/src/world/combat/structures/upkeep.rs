//! What structures need in each step. It costs a few reads for each, and nothing for other agents.

use crate::store::Handle;
use crate::{Layers, World};

/// A breach cost follows health in this many stages, since each change sets the routes searching.
const STAGES: f32 = 4.0;

impl World {
    /// The layers of a structure and its breach cost, which is 0 if it cannot die. `None` if it is dead.
    pub(super) fn wanted_claim(&self, agent: Handle) -> Option<(Layers, u8)> {
        let (agents, healths) = (&self.state.agents, &self.state.combat.healths);
        let row = agents.row_of(agent).filter(|_| !healths.is_dead(agent))?;
        let cost = healths.health(agent).filter(|health| health.maximum.is_finite()).map_or(0, |health| {
            let rate = agents.kinds.all()[agents.kind_of(agent.slot()).index()].cost_per_health;
            // Casts, because `ceil` is a library call on baseline x86-64.
            let lost = f32::from(((1.0 - health.share()) * STAGES).min(STAGES - 1.0) as u8) / STAGES;
            ((1.5 + (1.0 - lost) * health.maximum * rate) as u8).max(2)
        });
        Some((Layers(agents.rows.layers[row]), cost))
    }

    /// Tells the walls of changes to health and layers, and raises again those that were revived or shut.
    pub(in crate::world) fn keep_up_structures(&mut self) {
        let mut layers = 0;
        for place in 0..self.state.combat.structures.all.len() {
            let Some((owner, cost)) = self.wanted_claim(self.state.combat.structures.all[place].agent) else {
                continue;
            };
            let Some(walls) = &mut self.state.ground.walls else { break };
            let structure = &mut self.state.combat.structures.all[place];
            layers |= owner.0;
            if !structure.stands {
                if !structure.is_open && structure.obstacle.is_none() && walls.first_taken(structure.tiles()).is_none()
                {
                    self.raise(place);
                }
            } else if (structure.owner, structure.cost) != (owner.0, cost) {
                structure.claim(walls, owner, cost);
            }
            self.follow_margin(place);
        }
        self.state.combat.structures.layers = layers;
    }

    /// An outline's margin follows the size of a tile, and an obstacle may outlast its grid.
    fn follow_margin(&mut self, place: usize) {
        let structure = self.state.combat.structures.all[place];
        let footprint = structure.obstacle().and_then(|id| self.state.ground.walls.as_ref()?.obstacle_footprint(id));
        if let Some(footprint) = footprint
            && let Some((center, radius)) = self.state.agents.disc(structure.agent)
            && footprint.radius_from(center.into()) > radius
        {
            self.fit_to_footprint(structure.agent);
        }
    }

    /// Between steering and moving, structures have no stride and are on no layer, so that nobody feels their discs.
    /// `show_structures` must follow before rows are sorted.
    pub(in crate::world) fn hide_structures(&mut self) {
        let (agents, structures) = (&mut self.state.agents, &mut self.state.combat.structures);
        for structure in &structures.all {
            let Some(row) = agents.row_of(structure.agent) else { continue };
            structures.hidden.0.push((row, agents.rows.layers[row]));
            agents.rows.set_layers(row, 0);
            self.work.stride[row] = 0.0;
        }
    }

    pub(in crate::world) fn show_structures(&mut self) {
        let rows = &mut self.state.agents.rows;
        self.state.combat.structures.hidden.0.drain(..).for_each(|(row, layers)| rows.set_layers(row, layers));
    }
}
