use crate::Throng;
use crate::cameras::Cameras;
use bevy::camera::CameraUpdateSystems;
use bevy::color::palettes::css;
use bevy::prelude::*;
use std::collections::BTreeSet;
use throng::tiles::Walls;
use throng::{Filter, Presence, Shape, Steering};

/// Curves are drawn as finely as a circle of this many sides.
const SIDES: u32 = 16;
/// A velocity is drawn as the way that it covers in this many seconds.
const VELOCITY_SECONDS: f32 = 0.25;

/// Outlines what the simulation holds within the 2D cameras' view. [`ThrongGizmos`] says what.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThrongGizmosPlugin;

impl Plugin for ThrongGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ThrongGizmos>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate).after(CameraUpdateSystems));
    }
}

/// The colour of each thing that is outlined, or `None` to leave it out. Change it in Bevy's [`GizmoConfigStore`].
///
/// Things are drawn where the last step left them, which is up to a step ahead of what interpolation shows.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ThrongGizmos {
    /// The discs of those awake.
    pub agents: Option<Color>,
    /// The discs of those asleep.
    pub sleepers: Option<Color>,
    /// A line for a quarter of a second of each agent's motion. Off by default.
    pub velocities: Option<Color>,
    /// The cells of the index. Off by default.
    pub cells: Option<Color>,
    /// The edges between solid and free tiles.
    pub walls: Option<Color>,
    /// An arrow on each tile, for the flow fields that agents in view follow. Off by default.
    pub fields: Option<Color>,
    /// The paths that agents in view follow.
    pub paths: Option<Color>,
    /// The last step of each projectile's flight.
    pub projectiles: Option<Color>,
    /// The shapes of areas.
    pub areas: Option<Color>,
}

impl Default for ThrongGizmos {
    fn default() -> Self {
        Self {
            agents: Some(css::LIME.into()),
            sleepers: Some(css::GRAY.into()),
            velocities: None,
            cells: None,
            walls: Some(css::AQUA.into()),
            fields: None,
            paths: Some(css::VIOLET.into()),
            projectiles: Some(css::YELLOW.into()),
            areas: Some(css::ORANGE.into()),
        }
    }
}

type Pen<'w, 's> = Gizmos<'w, 's, ThrongGizmos>;

fn draw(mut pen: Pen, throng: If<Res<Throng>>, cameras: Cameras, mut agents: Local<Vec<throng::Agent>>) {
    let Some(view) = cameras.bounds(&pen.config.render_layers).filter(|_| pen.config.enabled) else { return };
    agents.clear();
    let everyone = Filter::default().presence(Presence::Any);
    throng.overlapping(Shape::rect(view.min, view.max), everyone, |agent| agents.extend(throng.agent(agent)));

    draw_cells(&mut pen, &throng, view);
    if let Some(walls) = throng.walls() {
        draw_walls(&mut pen, walls, view);
        draw_fields(&mut pen, &throng, &agents, walls, view);
    }
    draw_paths(&mut pen, &throng, &agents);
    draw_agents(&mut pen, &agents);
    draw_attacks(&mut pen, &throng, view);
}

fn outline(pen: &mut Pen, shape: Shape, color: Color) {
    shape.outline(SIDES, |from, to| pen.line_2d(from.into(), to.into(), color));
}

fn touches(view: Rect, a: [f32; 2], b: [f32; 2]) -> bool {
    let other = Rect::from_corners(a.into(), b.into());
    other.min.cmple(view.max).all() && view.min.cmple(other.max).all()
}

fn draw_agents(pen: &mut Pen, agents: &[throng::Agent]) {
    let colors = pen.config_ext;
    for agent in agents {
        let position = Vec2::from(agent.position);
        if let Some(color) = if agent.is_awake { colors.agents } else { colors.sleepers } {
            outline(pen, Shape::circle(position, agent.radius), color);
        }
        if let Some(color) = colors.velocities {
            pen.line_2d(position, position + Vec2::from(agent.velocity) * VELOCITY_SECONDS, color);
        }
    }
}

fn draw_cells(pen: &mut Pen, throng: &Throng, view: Rect) {
    let Some(color) = pen.config_ext.cells else { return };
    throng.index_cells(|cell| {
        if touches(view, cell.min, cell.max) {
            outline(pen, Shape::rect(cell.min, cell.max), color);
        }
    });
}

fn draw_walls(pen: &mut Pen, walls: &Walls, view: Rect) {
    let Some(color) = pen.config_ext.walls else { return };
    walls.outline(view.min, view.max, |from, to| pen.line_2d(from.into(), to.into(), color));
}

fn draw_fields(pen: &mut Pen, throng: &Throng, agents: &[throng::Agent], walls: &Walls, view: Rect) {
    let Some(color) = pen.config_ext.fields else { return };
    let followed =
        agents.iter().filter_map(|agent| if let Steering::Field(id) = agent.steering { Some(id) } else { None });
    for field in followed.collect::<BTreeSet<_>>().into_iter().filter_map(|id| throng.field(id)) {
        for [column, row] in
            walls.tiles_in(view.min, view.max).filter(|&[column, row]| !walls.is_solid_tile(column, row))
        {
            let center = Vec2::from(walls.tile_center(column, row));
            let Some(direction) = field.direction(center) else { continue };
            let reach = Vec2::from(direction) * walls.tile_size() * 0.3;
            pen.line_2d(center - reach, center + reach, color);
            pen.linestrip_2d([reach.perp() / 2.0, reach, -reach.perp() / 2.0].map(|point| center + point), color);
        }
    }
}

fn draw_paths(pen: &mut Pen, throng: &Throng, agents: &[throng::Agent]) {
    let Some(color) = pen.config_ext.paths else { return };
    let followed =
        agents.iter().filter_map(|agent| if let Steering::Path(id) = agent.steering { Some(id) } else { None });
    for path in followed.collect::<BTreeSet<_>>().into_iter().filter_map(|id| throng.path(id)) {
        for (waypoint, &from) in path.points().iter().enumerate() {
            if let Some(next) = path.after(waypoint) {
                pen.line_2d(from.into(), path.points()[next].into(), color);
            }
        }
    }
}

fn draw_attacks(pen: &mut Pen, throng: &Throng, view: Rect) {
    if let Some(color) = pen.config_ext.projectiles {
        for flight in
            throng.projectiles().iter().filter(|flight| touches(view, flight.previous_position, flight.position))
        {
            pen.line_2d(flight.previous_position.into(), flight.position.into(), color);
        }
    }
    if let Some(color) = pen.config_ext.areas {
        throng.areas().iter().for_each(|zone| outline(pen, zone.shape, color));
    }
}
