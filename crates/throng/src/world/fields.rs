//! A world's flow fields. The first few, and any with many followers or with goals that move, chart the whole map. The
//! rest are sparse: their followers are led by routes, and a chart is made only for a game that asks to see one.

use super::World;
use super::field::Field;
use super::ground::{Ground, no_walls, unknown_field};
use crate::Error;
use crate::exec::Workers;
use crate::macros::Scratch;
use crate::nav::{FieldOptions, FlowField, Heading};
use crate::store::{Agents, FieldId, Flags, Mover, Steering, Target};
use crate::tiles::Walls;
use glam::Vec2;

/// Fields after the first are sparse once all charts together would have more tiles than this.
const CHARTED_TILES: usize = 1 << 20;
/// A sparse field is charted once it has a follower for every so many tiles of the map.
const TILES_PER_FOLLOWER: usize = 256;
/// Tiles by which a field's goals must jump for its old ways to be worse than none.
const NEW_ORDER: f32 = 8.0;

/// Such a field is never sparse, or a game that read it in each step would pay for a whole search in each.
fn may_move(goals: &[Target]) -> bool {
    goals.iter().any(|goal| matches!(goal, Target::Agent(_)))
}

fn tile_count(walls: &Walls) -> usize {
    walls.columns() as usize * walls.rows() as usize
}

impl Ground {
    /// Which way a chart leads a disc, on a tile that it shares with an obstacle too.
    #[inline]
    pub(super) fn heading(&self, chart: &FlowField, position: Vec2, radius: f32) -> Option<Heading> {
        chart.heading_among(self.walls.as_ref()?, position.into(), radius)
    }

    /// A field's chart, if that leads those followers that fit its ways.
    #[inline]
    pub(super) fn leading_chart(&self, id: FieldId) -> Option<&FlowField> {
        Some(&self.fields.get(id.0)?.flow).filter(|flow| flow.is_charted() && !flow.options().avoids_jams)
    }

    /// A field's chart, if that leads this agent. Otherwise a route does.
    #[inline]
    pub(super) fn chart_for(&self, id: FieldId, mover: &Mover, radius: f32) -> Option<&FlowField> {
        self.leading_chart(id).filter(|flow| radius <= flow.widest() || !mover.flags.has(Flags::STOPS_AT_WALLS))
    }

    /// The chart that leads an agent, if one does.
    #[inline]
    pub(super) fn chart_of(&self, mover: &Mover, radius: f32) -> Option<&FlowField> {
        let Steering::Field(id) = mover.steering else { return None };
        self.chart_for(id, mover, radius)
    }

    pub(super) fn goals(&self, id: FieldId) -> &[[f32; 2]] {
        self.fields.get(id.0).map_or(&[], |field| field.flow.goals())
    }

    #[inline]
    pub(super) fn targets(&self, id: FieldId) -> &[Target] {
        self.fields.get(id.0).map_or(&[], |field| &field.targets)
    }

    /// For an agent with no way to a field's goals, the offset to what it should make for.
    pub(super) fn approach(&self, id: FieldId, position: Vec2) -> Option<Vec2> {
        Some(self.heading(self.fields.get(id.0)?.approach.as_ref()?, position, 0.0)?.offset.into())
    }

    pub(super) fn plan_approach(&mut self, id: FieldId, position: Vec2) {
        if let (Some(field), Some(walls)) = (self.fields.get_mut(id.0), &self.walls) {
            field.flow.plan_approach(walls, position.into(), &mut field.approach);
        }
    }

    /// For a survey of routes.
    pub(super) fn count_followers(&mut self, id: FieldId, count: u32) {
        self.fields.get_mut(id.0).into_iter().for_each(|field| field.followers.0 += count as usize);
    }

    /// Ends that survey.
    pub(super) fn chart_popular_fields(&mut self) {
        let many = self.walls.as_ref().map_or(0, tile_count) / TILES_PER_FOLLOWER;
        for field in self.fields.iter_mut() {
            field.is_sparse &= std::mem::take(&mut field.followers.0) <= many || field.flow.options().avoids_jams;
        }
    }
}

/// Where the targets are now. One that is an agent may stand in a wall; a field leads as near to it as it can.
fn locate(targets: &[Target], agents: &Agents, walls: &Walls, out: &mut Vec<[f32; 2]>) -> Result<(), Error> {
    out.clear();
    for &target in targets {
        out.push(match target {
            Target::Point(point) => walls.check_free("goal", point).map(|()| point)?,
            Target::Agent(agent) => agents.disc(agent).ok_or(Error::Unknown { name: "agent", id: agent.to_bits() })?.0,
        });
    }
    Ok(())
}

impl World {
    /// Adds a flow field to the nearest of `goals`, to be followed at once. It follows goals that are agents by itself, and
    /// keeps to the last place of one that is gone.
    ///
    /// # Errors
    /// There are no walls; a point is in a wall; an agent is gone; or an option is out of range.
    pub fn add_field(&mut self, goals: &[Target], options: FieldOptions) -> Result<FieldId, Error> {
        let Ground { walls, fields, goals: Scratch(points), .. } = &mut self.state.ground;
        let walls = walls.as_ref().ok_or_else(no_walls)?;
        locate(goals, &self.state.agents, walls, points)?;
        let charted = fields.iter().filter(|field| !field.is_sparse).count();
        let is_sparse = !may_move(goals) && charted > 0 && (charted + 1) * tile_count(walls) > CHARTED_TILES;
        let (flow, (approach, followers, exact)) = (FlowField::uncharted(walls, options)?, Default::default());
        let mut field = Field { flow, targets: goals.to_vec(), approach, is_sparse, followers, exact };
        field.flow.chase(points);
        field.finish(walls);
        fields.add("flow fields", field).map(FieldId)
    }

    /// Gives a field other goals. If all are over 8 tiles from all the old ones, it is a new order, and the field is
    /// made whole at once, as a new one is. Otherwise it follows them over the next steps.
    ///
    /// # Errors
    /// There is no such field, a point is in a wall, or an agent is gone.
    pub fn set_field_goals(&mut self, field: FieldId, goals: &[Target]) -> Result<(), Error> {
        let Ground { walls, fields, goals: Scratch(points), .. } = &mut self.state.ground;
        let found = fields.get_mut(field.0).ok_or(unknown_field(field))?;
        let walls = walls.as_ref().ok_or_else(no_walls)?;
        locate(goals, &self.state.agents, walls, points)?;
        let is_far = |new: Vec2, old: &[f32; 2]| new.distance((*old).into()) > NEW_ORDER * walls.tile_size();
        let is_new_order = points.iter().all(|&new| found.flow.goals().iter().all(|old| is_far(new.into(), old)));
        found.is_sparse &= !may_move(goals) && (is_new_order || points == found.flow.goals());
        found.flow.chase(points);
        if is_new_order || !found.flow.is_charted() {
            found.finish(walls);
            found.approach = None;
        }
        goals.clone_into(&mut found.targets);
        Ok(())
    }

    /// Brings every field up to date now, whatever it costs.
    pub fn finish_fields(&mut self) {
        self.chase_goals();
        let Ground { walls: Some(walls), fields, .. } = &mut self.state.ground else { return };
        let outdated = fields.iter_mut().filter(|field| !field.is_sparse && !field.flow.is_current(walls));
        for Field { flow, approach, .. } in outdated {
            flow.finish(walls);
            approach.iter_mut().for_each(|approach| flow.close_in(walls, approach));
        }
    }

    /// A flow field, to ask for distances and directions.
    ///
    /// A world keeps whole fields for about a million tiles in all, and any with many followers or with goals that
    /// move. Another one is searched when it is asked for, and again after its goals or the walls have changed.
    pub fn field(&self, field: FieldId) -> Option<&FlowField> {
        Some(self.state.ground.fields.get(field.0)?.shown(self.state.ground.walls.as_ref()?))
    }

    /// Every flow field, in the order of adding.
    pub fn fields(&self) -> impl Iterator<Item = (FieldId, &FlowField)> {
        self.state.ground.fields.with_ids().filter_map(|(id, _)| Some((FieldId(id), self.field(FieldId(id))?)))
    }

    /// Removes a field, and returns whether it was there. Its followers stand still, and its id is never reused.
    pub fn remove_field(&mut self, field: FieldId) -> bool {
        self.state.ground.fields.remove(field.0)
    }

    /// Each field that has work to do is a task. Together they keep to the world's budget, or to that of the greediest.
    pub(super) fn follow_goals(&mut self, workers: Workers<'_>) {
        self.chase_goals();
        let Ground { walls: Some(walls), fields, .. } = &mut self.state.ground else { return };
        let is_stale =
            |field: &&mut Field| field.exact.charts().any(|flow| !flow.is_current(walls) || field.flow.is_charted());
        fields.iter_mut().filter(is_stale).for_each(Field::forget_exact);
        let wishes = fields
            .iter()
            .filter(|field| field.has_work(walls))
            .map(|field| u64::from(field.flow.options().work_per_step));
        let (total, most) = wishes.fold((0, 0), |(total, most), wish| (total + wish, wish.max(most)));
        let budget = total.min(most.max(self.state.settings.route_work.into()));
        workers.for_each(fields.iter_mut().filter(|field| field.has_work(walls)), |field| {
            let share = (u64::from(field.flow.options().work_per_step) * budget).div_ceil(total);
            field.flow.advance_with(walls, field.approach.as_mut(), share as i64);
        });
        // One a step, and each in turn may be first.
        let first = (self.state.steps % fields.iter().count().max(1) as u64) as usize;
        let mut patch = |field: &mut Field| field.flow.is_charted() && field.flow.patch(walls, &mut self.work.patch);
        _ = fields.iter_mut().skip(first).any(&mut patch) || fields.iter_mut().take(first).any(patch);
    }

    /// Tells each field where the agents among its goals are.
    fn chase_goals(&mut self) {
        let Ground { fields, goals: Scratch(points), .. } = &mut self.state.ground;
        for Field { flow, targets, .. } in fields.iter_mut() {
            points.clear();
            points.extend(targets.iter().zip(flow.goals()).map(|(target, &last)| match *target {
                Target::Agent(agent) => self.state.agents.disc(agent).map_or(last, |(position, _)| position),
                Target::Point(_) => last,
            }));
            if points != flow.goals() {
                flow.chase(points);
            }
        }
    }
}
